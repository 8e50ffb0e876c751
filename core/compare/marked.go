package compare

import (
	"slices"

	"forebay/core/api"
	"forebay/core/table"
)

// absent is the position, in a Pair, of what one of the tables lacks.
const absent = -1

// marking lays two tables over each other.
type marking struct {
	*Difference
	before, after *api.Table
	rows          []Pair
	changed       table.Bitmap
	// positions numbers the rows. Every column shows its cells from it, so only those that are read are made.
	positions table.Column
}

// Marked gives the later table with what it lost put back, and the tables that say what differs:
//
//   - "changes" has the cells, and "former" the earlier value of each that changed, or else null;
//   - "rows" has the kind of change of each row, and its number in the table that it is from;
//   - "columns" has the kind of each column, its earlier type if that was another, and how many of its cells changed;
//   - "counts" has one row.
//
// With onlyChanged the rows that stayed the same are left out, unless all did.
func Marked(before, after *api.Table, onlyChanged bool) api.Response {
	m := marking{Difference: Tables(GridOf(before), GridOf(after)), before: before, after: after}
	m.layRows(onlyChanged && len(m.Added)+len(m.Removed)+len(m.Changed) > 0)
	cells, former := m.lazyTable("changes"), m.lazyTable("former")
	columns := api.NewTable("columns", append(api.TextColumns("kind", "formerType"), api.Column{Name: "cells", Type: "LONG"})...)
	for _, column := range m.columns() {
		heading, kind, formerType, count := m.describe(column)
		m.addColumn(&cells, heading, func(row Pair) table.Value { return m.cell(row, column) })
		m.addColumn(&former, heading, func(row Pair) table.Value { return m.formerCell(row, column) })
		columns.AddRow(table.OfString(string(kind)), table.OfString(formerType), number(count))
	}
	return api.Response{Tables: []api.Table{cells, former, m.rowTable(), columns, m.counts()}}
}

func number(n int) table.Value { return table.OfLong(int64(n)) }

// layRows puts each removed row after as many rows as came before it.
func (m *marking) layRows(onlyChanged bool) {
	for _, row := range m.Changed {
		m.changed.Add(row.After)
	}
	removed, passed := m.Removed, 0
	for row, origin := range m.origins() {
		for ; len(removed) > 0 && removed[0] <= passed; passed++ {
			m.rows, removed = append(m.rows, Pair{removed[0], absent}), removed[1:]
		}
		if origin != absent {
			passed++
		}
		if !onlyChanged || m.kindOf(Pair{origin, row}) != "" {
			m.rows = append(m.rows, Pair{origin, row})
		}
	}
	for _, row := range removed {
		m.rows = append(m.rows, Pair{row, absent})
	}
	m.positions = table.Blank(table.Long, len(m.rows))
	for i := range m.rows {
		m.positions.Ints[i] = int64(i)
	}
}

func (m *marking) kindOf(row Pair) Kind {
	switch {
	case row.Before == absent:
		return Added
	case row.After == absent:
		return Removed
	case m.changed.Has(row.After):
		return Changed
	}
	return ""
}

// columns lists the later table's columns, and each removed one near its old place.
func (m *marking) columns() []Pair {
	columns, kept := make([]Pair, len(m.after.Columns)), make([]bool, len(m.before.Columns))
	for i := range columns {
		columns[i] = Pair{absent, i}
	}
	for _, column := range m.Shared {
		columns[column.After], kept[column.Before] = column, true
	}
	for i := range kept {
		if !kept[i] {
			columns = slices.Insert(columns, min(i, len(columns)), Pair{i, absent})
		}
	}
	return columns
}

func (m *marking) describe(column Pair) (heading api.Column, kind Kind, formerType string, changedCells int) {
	if column.After == absent {
		return m.before.Columns[column.Before], Removed, "", 0
	}
	if heading = m.after.Columns[column.After]; column.Before == absent {
		return heading, Added, "", 0
	}
	shared := slices.Index(m.Shared, column)
	for _, row := range m.Changed {
		if m.old.cells[shared][row.Before] != m.current.cells[shared][row.After] {
			kind, changedCells = Changed, changedCells+1
		}
	}
	if was := m.before.Columns[column.Before].Type; was != heading.Type {
		kind, formerType = Changed, was
	}
	return heading, kind, formerType, changedCells
}

func (m *marking) cell(row, column Pair) table.Value {
	switch {
	case row.After != absent && column.After != absent:
		return m.after.Shown(row.After, column.After)
	case row.Before != absent && column.Before != absent:
		return m.before.Shown(row.Before, column.Before)
	}
	return table.OfString("")
}

// formerCell is JSON where plain text would hide the change, as from "1" to 1.
func (m *marking) formerCell(row, column Pair) table.Value {
	if m.kindOf(row) != Changed || column.Before == absent || column.After == absent {
		return table.Value{}
	}
	exact := m.Before.Cell(row.Before, column.Before)
	if exact == m.After.Cell(row.After, column.After) {
		return table.Value{}
	}
	was := m.before.Shown(row.Before, column.Before)
	text := string(api.AppendText(nil, was))
	if was.IsNull() || text == "" || text == string(api.AppendText(nil, m.cell(row, column))) {
		text = exact
	}
	return table.OfString(text)
}

func (m *marking) lazyTable(name string) api.Table {
	return api.Table{Name: name, Data: table.Batch{Rows: len(m.rows)}}
}

func (m *marking) addColumn(t *api.Table, heading api.Column, cell func(row Pair) table.Value) {
	heading.Show = func(position table.Value, _ *api.Room) table.Value { return cell(m.rows[position.Int()]) }
	t.Columns, t.Data.Columns = append(t.Columns, heading), append(t.Data.Columns, m.positions)
}

func (m *marking) rowTable() api.Table {
	t := m.lazyTable("rows")
	m.addColumn(&t, api.Column{Name: "kind", Type: "STRING"}, func(row Pair) table.Value { return table.OfString(string(m.kindOf(row))) })
	m.addColumn(&t, api.Column{Name: "row", Type: "LONG"}, func(row Pair) table.Value {
		if row.After == absent {
			return number(row.Before + 1)
		}
		return number(row.After + 1)
	})
	return t
}

func (m *marking) counts() api.Table {
	var columns []api.Column
	for _, name := range []string{"added", "removed", "changed", "reorderedFrom"} {
		columns = append(columns, api.Column{Name: name, Type: "LONG"})
	}
	t := api.NewTable("counts", columns...)
	t.AddRow(number(len(m.Added)), number(len(m.Removed)), number(len(m.Changed)), number(m.Reordered+1))
	return t
}
