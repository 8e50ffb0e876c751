package query

import (
	"slices"

	"forebay/core/expr"
	"forebay/core/table"
)

// Running adds a column for each measure, over the row and the earlier rows of its partition. It is a Window without
// an order whose frames end at the current row, in memory that follows the partitions and not the input.
type Running struct {
	Input     Plan
	Partition []expr.Expr
	Measures  []Measure
}

// Kinds implements Plan.
func (r Running) Kinds() []table.Kind {
	kinds := r.Input.Kinds()
	for _, measure := range r.Measures {
		kinds = append(kinds, measure.Aggregator.Result)
	}
	return kinds
}

// Run implements Plan.
func (r Running) Run(x *Execution, sink Sink) error {
	var grouper Grouper
	exprs, totals := slices.Concat(Fields(r.Input), r.Partition), make([]runningTotal, len(r.Measures))
	for i, measure := range r.Measures {
		exprs, totals[i] = append(exprs, measure.inputs()...), runningTotal{Measure: measure, x: x, accumulator: measure.Aggregator.start()}
	}
	width := len(r.Input.Kinds())
	sink.BorrowsNumbers, sink.Borrows = !sink.keepsNumbers(), false // a state may keep a text
	return Project{r.Input, exprs}.Run(x, sink.Through(func(batch table.Batch) error {
		groups, inputs := grouper.Number(batch.Columns[width:width+len(r.Partition)], batch.Rows), batch.Columns[width+len(r.Partition):]
		batch.Columns = slices.Clip(batch.Columns[:width])
		for i := range totals {
			results, err := totals[i].advance(groups, grouper.Count(), inputs)
			if err != nil {
				return err
			}
			batch.Columns, inputs = append(batch.Columns, results), inputs[len(totals[i].inputs()):]
		}
		return sink.Push(batch)
	}))
}

type runningTotal struct {
	Measure
	x           *Execution
	accumulator accumulator
	// longTexts has the last long result of each group.
	longTexts []string
}

func (t *runningTotal) advance(groups []uint32, count int, inputs []table.Column) (table.Column, error) {
	t.accumulator.grow(count)
	args, counted := inputs[:len(t.Args)], t.counted(nil, inputs, len(groups))
	results := table.NewFiller(nil, t.Aggregator.Result, len(groups))
	for row, group := range groups {
		if len(counted) > 0 && int(counted[0]) == row {
			t.accumulator.add(groups, args, counted[:1])
			counted = counted[1:]
		}
		result := t.accumulator.value(int(group))
		if results.Add(result); len(result.Text()) > longResult {
			t.longTexts = grown(t.longTexts, count)
			if err := t.x.spendOnText(&t.longTexts[group], result.Text()); err != nil {
				return table.Column{}, err
			}
		}
	}
	return results.Column(), nil
}
