package query

import (
	"slices"

	"forebay/core/expr"
	"forebay/core/table"
)

// Aggregate gives a row for each group, in the order of their first rows: the keys, then the measures.
// Without keys there is always one row. Its memory follows the groups, not the input.
type Aggregate struct {
	Input    Plan
	Keys     []expr.Expr
	Measures []Measure
	// Shown, if set, is given in place of the keys, as each group's first row has it.
	Shown []expr.Expr
	// Copies says that the aggregators copy any text or list that they keep, which First and Pick do not.
	Copies bool
}

// Measure is an aggregator applied to arguments. Rows whose first argument is null are left out,
// unless the aggregator sees nulls.
type Measure struct {
	Aggregator Aggregator
	Args       []expr.Expr
	// Filter, if set, is a Bool expression that a row must meet.
	Filter expr.Expr
	// Distinct counts equal arguments once per group. A window does not honour it.
	Distinct bool
}

// Kinds implements Plan.
func (a Aggregate) Kinds() []table.Kind {
	kinds := kindsOf(a.shown())
	for _, measure := range a.Measures {
		kinds = append(kinds, measure.Aggregator.Result)
	}
	return kinds
}

func (a Aggregate) shown() []expr.Expr {
	if a.Shown != nil {
		return a.Shown
	}
	return a.Keys
}

// Run implements Plan.
func (a Aggregate) Run(x *Execution, sink Sink) error {
	run := aggregation{Aggregate: a, totals: NewTotals(a.Measures), inputs: slices.Concat(a.Keys, a.Shown)}
	for _, measure := range a.Measures {
		run.inputs = append(run.inputs, measure.inputs()...)
	}
	run.coders = make([]keyCoder, len(a.Keys))
	if len(a.Keys) == 0 {
		run.grouper.Number(nil, 0)
		run.keys = []table.Batch{{Rows: 1}}
	}
	if err := a.Input.Run(x, Sink{Stage: run.evaluate, Accept: run.add, Borrows: a.Copies, BorrowsNumbers: true, Expect: run.expect}); err != nil {
		return err
	}
	groups := run.shownKeys()
	run.totals.grow(groups.Rows, groups.Rows)
	return streamParts(groups.Rows, batchRows, sink, func(scratch *table.Scratch, start, end int) table.Batch {
		part := groups.Slice(start, end)
		part.Scratch = scratch
		return part.Beside(run.totals.results(scratch, start, end)...)
	})
}

type aggregation struct {
	Aggregate
	// inputs are the keys, then Shown, then each measure's.
	inputs  []expr.Expr
	coders  []keyCoder
	grouper Grouper
	keys    []table.Batch
	arena   table.Arena
	totals  *Totals
}

func (a *aggregation) expect(batches int) {
	a.grouper.Expect(batches)
	for i := range a.coders {
		a.coders[i].expect(batches)
	}
	for i := range a.totals.seen {
		a.totals.seen[i].arguments.Expect(batches)
	}
}

// evaluate is the parallel half.
func (a *aggregation) evaluate(batch table.Batch) (table.Batch, error) {
	columns, err := Evaluate(a.inputs, expr.All(batch))
	for i := 0; i < len(a.Keys) && err == nil; i++ {
		if a.Keys[i].Kind() == table.String {
			columns[i] = a.coders[i].encode(batch.Scratch, columns[i], batch.Rows)
		}
	}
	return table.Batch{Rows: batch.Rows, Columns: columns, Scratch: batch.Scratch}, err
}

func (a *aggregation) add(batch table.Batch) error {
	if batch.Rows == 0 {
		return nil
	}
	firstInput := len(a.Keys) + len(a.Shown)
	shown, inputs := table.Batch{Rows: batch.Rows, Columns: batch.Columns[firstInput-len(a.shown()) : firstInput]}, batch.Columns[firstInput:]
	before := a.grouper.Count()
	groups := a.grouper.Number(batch.Columns[:len(a.Keys)], batch.Rows)
	if after := a.grouper.Count(); after > before {
		a.keys = append(a.keys, shown.TakeIn(batch.Scratch, firstRows(batch.Scratch, groups, before, after)).Detached(&a.arena))
	}
	a.totals.grow(a.grouper.Count(), a.grouper.likely())
	a.totals.Add(table.Batch{Rows: batch.Rows, Columns: inputs, Scratch: batch.Scratch}, groups, a.grouper.Count())
	return nil
}

func (a *aggregation) shownKeys() table.Batch {
	kinds := kindsOf(a.shown())
	var coded []int
	for i := range a.coders {
		if a.coders[i].texts != nil && a.Shown == nil {
			kinds[i], coded = table.Long, append(coded, i)
		}
	}
	keys := table.Concat(kinds, a.keys)
	for _, i := range coded {
		keys.Columns[i] = a.coders[i].decode(keys.Columns[i])
	}
	return keys
}

// inputs lists the arguments, then the filter. A row that the filter leaves out cannot fail in an argument.
func (m Measure) inputs() []expr.Expr {
	if m.Filter == nil {
		return m.Args
	}
	var inputs []expr.Expr
	for _, arg := range m.Args {
		if _, plain := arg.(expr.Field); !plain {
			arg = expr.Case{Branches: []expr.Branch{{When: m.Filter, Then: arg}}, Else: expr.Constant{Type: arg.Kind()}}
		}
		inputs = append(inputs, arg)
	}
	return append(inputs, m.Filter)
}

// counted lists the rows that the measure counts, from its evaluated inputs.
func (m Measure) counted(scratch *table.Scratch, inputs []table.Column, count int) []int32 {
	rows := table.FirstRows(count)
	if m.Filter != nil {
		rows = (&expr.Result{Column: inputs[len(m.Args)]}).TrueRowsIn(scratch)
	}
	if len(m.Args) > 0 && !m.Aggregator.SeesNulls {
		return without(scratch, rows, inputs[0].NullRows())
	}
	return rows
}
