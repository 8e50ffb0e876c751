package dpl

import (
	"time"

	"forebay/core/api"
	"forebay/core/diag"
	"forebay/core/dpl/bound"
	"forebay/core/table"
)

func stepsTable(source *diag.Source, steps bound.Pipeline) api.Table {
	names := []string{"step", "command", "mode", "text", "line", "column", "endLine", "endColumn"}
	rows := table.Batch{Rows: len(steps)}
	for range names {
		rows = rows.Beside(table.Blank(table.Mixed, len(steps)))
	}
	number := func(n int) table.Value { return table.OfLong(int64(n)) }
	for row, step := range steps {
		at := source.Range(step.At)
		for i, cell := range []table.Value{
			number(row + 1), table.OfString(step.Command), table.OfString(string(step.Mode)), table.OfString(source.Text[step.At.Start:step.At.End]),
			number(at.Line), number(at.Column), number(at.EndLine), number(at.EndColumn),
		} {
			rows.Columns[i].Set(row, cell)
		}
	}
	result := rowsTable(names, rows, time.UTC)
	result.Name = "steps"
	return result
}

func rowsTable(names []string, rows table.Batch, zone *time.Location) api.Table {
	result := api.Table{Name: "rows", Data: rows}
	show := func(cell table.Value, room *api.Room) table.Value { return withTimesAsText(cell, zone, room) }
	for i, name := range names {
		column := api.Column{Name: name, Type: typeOf(&rows.Columns[i])}
		if column.Type == typeNames[table.Timestamp] || column.Type == typeNames[table.List] || column.Type == typeNames[table.Mixed] {
			column.Show = show
		}
		result.Columns = append(result.Columns, column)
	}
	return result
}

func withTimesAsText(cell table.Value, zone *time.Location, room *api.Room) table.Value {
	switch cell.Kind() {
	case table.Timestamp:
		return table.OfString(room.Keep(time.UnixMicro(cell.Int()).In(zone).AppendFormat(room.Bytes, time.RFC3339Nano)))
	case table.List:
		elements := make([]table.Value, len(cell.Elements()))
		for i, element := range cell.Elements() {
			elements[i] = withTimesAsText(element, zone, room)
		}
		return table.OfList(elements)
	default:
		return cell
	}
}

var typeNames = [...]string{
	table.Null: "null", table.Bool: "boolean", table.Int: "long", table.Long: "long", table.Timestamp: "timestamp",
	table.Float: "double", table.Double: "double", table.Decimal: "decimal", table.String: "string", table.Bytes: "string",
	table.List: "multivalue", table.Object: "object", table.Mixed: "mixed",
}

// typeOf names what a column's cells are. Numbers of several kinds are named by the widest.
func typeOf(column *table.Column) string {
	kind := column.Kind
	if kind != table.Mixed {
		return typeNames[kind]
	}
	kind = table.Null
	for row := range column.Len() {
		switch cell := column.Value(row).Kind(); {
		case cell == table.Null || cell == kind:
		case kind == table.Null || (kind.IsNumber() && cell.IsNumber()):
			kind = max(kind, cell)
		default:
			return typeNames[table.Mixed]
		}
	}
	return typeNames[kind]
}
