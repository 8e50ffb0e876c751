package ingest

import (
	"slices"

	"forebay/core/api"
	"forebay/core/druid/value"
	"forebay/core/expr"
	"forebay/core/parallel"
	"forebay/core/query"
	"forebay/core/table"
)

// sorted gives the rows by time and then by each dimension, as a segment holds them, and the place that each had.
// Ranking a dimension's texts is slow, so each column orders only the rows that those before it leave tied.
func (g *segment) sorted() (api.Table, []int32) {
	order := table.RowRange(0, g.Data.Rows)
	tied := ties{slots: table.RowRange(0, g.Data.Rows), runs: make([]int64, g.Data.Rows)}
	tied.settle(order, &g.Data.Columns[0])
	parts := tied.split()
	parallel.Each(len(parts), func(part int) {
		for i := range g.dimensions {
			parts[part].settle(order, &g.Data.Columns[1+i])
		}
	})
	sorted := g.Table
	if !slices.IsSorted(order) {
		sorted.Data = g.Data.Take(order)
	}
	return sorted, order
}

// ties lists the slots of an order whose rows are still equal to a neighbour. Equal ones have the same run.
type ties struct {
	slots []int32
	runs  []int64
}

// split gives parts that fit the processor's cache, as far as whole runs allow.
func (t *ties) split() (parts []ties) {
	for start, end := 0, 0; end < len(t.slots); start = end {
		for end = min(start+table.BatchRows, len(t.slots)); end < len(t.slots) && t.runs[end] == t.runs[end-1]; {
			end++
		}
		parts = append(parts, ties{t.slots[start:end], t.runs[start:end]})
	}
	return parts
}

// settle orders each run by a column, and keeps the ties that are left.
func (t *ties) settle(order []int32, column *table.Column) {
	if len(t.slots) == 0 {
		return
	}
	rows := table.Gather(order, t.slots)
	cells := objectsAsText(column.Take(rows))
	key := query.SortKey{Value: expr.Field{Index: 1, Type: cells.Kind}, NullsFirst: true}
	if cells.Kind == table.Mixed {
		key.Compare = compareMultiValues
	}
	batch := table.Batch{Rows: len(rows), Columns: []table.Column{{Kind: table.Long, Ints: t.runs}, cells}}
	sorted, repeats, _ := query.Order([]query.SortKey{{Value: expr.Field{Type: table.Long}}, key}, batch) // reading a field cannot fail
	kept, run := 0, int64(0)
	for i, slot := range t.slots {
		order[slot] = rows[sorted[i]]
		if !repeats.Has(i) {
			if !repeats.Has(i + 1) {
				continue
			}
			run++
		}
		t.slots[kept], t.runs[kept] = slot, run
		kept++
	}
	t.slots, t.runs = t.slots[:kept], t.runs[:kept]
}

// objectsAsText writes a column of objects as the JSON that they are compared by, once and not for each comparison.
func objectsAsText(cells table.Column) table.Column {
	if cells.Kind != table.Mixed || slices.ContainsFunc(cells.Values, func(v table.Value) bool { return !v.IsNull() && v.Kind() != table.Object }) {
		return cells
	}
	texts := table.Blank(table.Bytes, cells.Len())
	var room api.Room
	for row := range texts.Texts {
		texts.Texts[row] = room.Keep(table.AppendJSON(room.Bytes, cells.Value(row)))
	}
	texts.Nulls = cells.NullRows()
	return texts
}

// compareMultiValues orders a scalar as a list of one.
func compareMultiValues(a, b table.Value) int {
	listOf := func(v *[1]table.Value) []table.Value {
		if v[0].Kind() == table.List {
			return v[0].Elements()
		}
		return v[:]
	}
	return slices.CompareFunc(listOf(&[1]table.Value{a}), listOf(&[1]table.Value{b}), value.Compare)
}
