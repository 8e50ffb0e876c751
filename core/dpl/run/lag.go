package run

import (
	"slices"

	"forebay/core/expr"
	"forebay/core/query"
	"forebay/core/table"
)

// lag adds a Mixed column with a value from so many rows back, and holds no more rows than that.
type lag struct {
	query.Plan
	value expr.Expr
	back  int
	// place is that of the new column. A lineage may follow it.
	place int
}

func (l lag) Kinds() []table.Kind { return slices.Insert(l.Plan.Kinds(), l.place, table.Mixed) }

func (l lag) Run(x *query.Execution, sink query.Sink) error {
	kinds, held, blanks := []table.Kind{table.Mixed}, table.NullBatch([]table.Kind{table.Null}, 0), l.back
	withValues := query.Project{Input: l.Plan, Columns: slices.Insert(query.Fields(l.Plan), l.place, l.value)}
	return withValues.Run(x, query.Sink{Whole: sink.Whole, Accept: func(batch table.Batch) error {
		nulls := table.NullBatch([]table.Kind{table.Null}, min(blanks, batch.Rows))
		values := table.Concat(kinds, []table.Batch{nulls, held, {Rows: batch.Rows, Columns: batch.Columns[l.place:]}})
		held, blanks = values.Slice(batch.Rows, values.Rows), blanks-nulls.Rows
		batch.Columns[l.place] = values.Columns[0].Slice(0, batch.Rows)
		return sink.Push(batch)
	}})
}
