package ingest

import (
	"slices"

	"forebay/core/api"
	"forebay/core/druid/value"
	"forebay/core/expr"
	"forebay/core/query"
	"forebay/core/table"
)

// sorted gives the rows by time and then by each dimension, as a segment holds them, and the place that each had.
// Ranking a dimension's texts is slow, so each column orders only the rows that those before it leave tied.
func (g *segment) sorted() (api.Table, []int32) {
	order := table.RowRange(0, g.Data.Rows)
	tied := ties{slots: table.RowRange(0, g.Data.Rows), runs: make([]int64, g.Data.Rows)}
	for i := 0; i <= len(g.dimensions) && len(tied.slots) > 1; i++ {
		tied.settle(order, &g.Data.Columns[i])
	}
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

// settle orders each run by a column, and keeps the ties that are left.
func (t *ties) settle(order []int32, column *table.Column) {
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
