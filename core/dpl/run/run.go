// Package run runs bound DPL locally, by lowering its primitive operations to core/query.
package run

import (
	"fmt"
	"slices"

	"forebay/core/dpl/bound"
	"forebay/core/dpl/eval"
	"forebay/core/query"
	"forebay/core/syntax"
	"forebay/core/table"
)

// Events is what a bound.Source reads.
type Events interface {
	// Columns lists the events' columns: all of them, or cheaply those of the first few events.
	Columns(all bool) (names []string, complete bool)
	// Plan gives some columns of the events, in file order.
	Plan(columns []string) query.Plan
	// WarnsOfText reports whether the events' own diagnostics say that a column holds text in place of numbers.
	WarnsOfText(column string) bool
}

// Runner runs the pipelines of one query.
type Runner struct {
	Events
	Environment eval.Environment

	// scalars holds the value of each subsearch that has run, by its first step.
	scalars map[*bound.Step]table.Value
	watches []*watch
	skips   []*skipped
}

// Collect gives a pipeline's rows.
func (r *Runner) Collect(pipeline bound.Pipeline) (table.Batch, error) {
	return execute(func() query.Plan { return r.exactly(pipeline, pipeline.Columns(), true).plan })
}

// Count gives the number of a pipeline's rows, without computing more than that takes.
func (r *Runner) Count(pipeline bound.Pipeline) (int64, error) {
	counted, err := execute(func() query.Plan {
		return query.Aggregate{Input: r.lower(pipeline.Ops(), demand{}).plan, Measures: []query.Measure{{Aggregator: query.Count()}}, Copies: true}
	})
	if err != nil {
		return 0, err
	}
	return counted.Columns[0].Ints[0], nil
}

// failure ends a lowering.
type failure struct{ error }

func must[T any](value T, err error) T {
	if err != nil {
		panic(&failure{err})
	}
	return value
}

func execute(lower func() query.Plan) (table.Batch, error) {
	var plan query.Plan
	if failed := syntax.Catch[*failure](func() { plan = lower() }); failed != nil {
		return table.Batch{}, failed.error
	}
	rows, err := new(query.Execution).Collect(plan)
	return asPromised(rows, plan.Kinds()), err
}

// asPromised keeps a Mixed column with no values from showing the kind of those that a filter dropped.
func asPromised(rows table.Batch, kinds []table.Kind) table.Batch {
	rows.Columns = slices.Clone(rows.Columns)
	for i := range rows.Columns {
		if column := &rows.Columns[i]; kinds[i] == table.Mixed && column.Nulls.Count() == rows.Rows {
			*column = column.AsMixed()
		}
	}
	return rows
}

// input lowers the operations before the one at hand, for what that one demands of them.
type input func(demand) relation

// lower works from the last operation back, so that each knows what is wanted of it: columns that nothing reads
// are never made, and rows whose order nothing sees are never sorted.
func (r *Runner) lower(ops []bound.Op, want demand) relation {
	syntax.Unwind()
	last := len(ops) - 1
	from := func(want demand) relation { return r.lower(ops[:last], want) }
	switch op := ops[last].(type) {
	case origin:
		rows := r.lower([]bound.Op{op.Op}, want)
		return relation{query.Source{Plan: rows.plan}, rows.names}
	case bound.Source:
		return r.source(op, want)
	case bound.Table:
		return relation{plan: query.Values{Batch: op.Data}, names: op.Columns}
	case bound.Generate:
		return relation{plan: query.Values{Batch: table.Batch{Rows: op.Count}}}
	case bound.Filter:
		return r.filter(op, from, want)
	case bound.Assign:
		return r.assign(op, from, want)
	case bound.Select:
		return r.assign(bound.Assign(op), from, want)
	case bound.Sort:
		return r.sort(op, from, want)
	case bound.Reverse:
		return reverse(from, want)
	case bound.Limit:
		return limit(op, from, want)
	case bound.Distinct:
		return r.distinct(op, from, want)
	case bound.Aggregate:
		return r.aggregate(op, from, want)
	case bound.Window:
		return r.window(op, from, want)
	case bound.Expand:
		return expand(op, from, want)
	case bound.FillGaps:
		return fillGaps(op, from, want)
	case bound.Remark:
		return r.remark(op, from, want)
	case bound.Transactions:
		return r.transactions(op, from, want)
	case bound.Join:
		return r.join(op, from, want)
	case bound.Append:
		return r.append(op, ops[:last], want)
	}
	panic(fmt.Sprintf("no lowering for %T", ops[last]))
}

// exactly lowers a pipeline to these of its columns and no others.
func (r *Runner) exactly(pipeline bound.Pipeline, columns []string, ordered bool) relation {
	return r.lower(pipeline.Ops(), demand{columns: columns, ordered: ordered}).inOrder(0).only(columns)
}
