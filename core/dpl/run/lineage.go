package run

import (
	"slices"

	"forebay/core/dpl/bound"
	"forebay/core/query"
	"forebay/core/syntax"
	"forebay/core/table"
)

// Stage is the rows after a step. Their source rows are those after the step before, or else the events.
type Stage struct {
	Rows table.Batch
	query.Lineage
}

// origin marks the operation whose rows are traced, unlike those of a subsearch.
type origin struct{ bound.Op }

// StepByStep runs each step on the rows that the last one gave.
func (r *Runner) StepByStep(pipeline bound.Pipeline) ([]Stage, error) {
	stages := make([]Stage, len(pipeline))
	for i, step := range pipeline {
		ops := slices.Clone(step.Ops) // none, for a later step that has no effect
		if i > 0 {
			ops = slices.Insert(ops, 0, bound.Op(bound.Table{Columns: pipeline[i-1].Columns, Data: stages[i-1].Rows}))
		}
		ops[0] = origin{ops[0]}
		var plan query.Plan
		if failed := syntax.Catch[*failure](func() { plan = r.exactly(bound.Pipeline{{Ops: ops}}, step.Columns, true).plan }); failed != nil {
			return nil, failed.error
		}
		var err error
		if stages[i].Rows, stages[i].Lineage, err = new(query.Execution).Trace(plan); err != nil {
			return nil, err
		}
		for column, kind := range plan.Kinds() {
			if cells := &stages[i].Rows.Columns[column]; kind == table.Mixed {
				*cells = cells.AsMixed() // the next step takes its kinds from the cells
			}
		}
	}
	return stages, nil
}

func (w wholeBatch) Wrapping(change func(query.Plan) query.Plan) query.Plan {
	return wholeBatch{change(w.Plan), w.change}
}

func (o observed) Wrapping(change func(query.Plan) query.Plan) query.Plan {
	return observed{change(o.Plan), o.stage}
}

func (l lag) Wrapping(change func(query.Plan) query.Plan) query.Plan {
	l.Plan = change(l.Plan)
	return l
}

func (n newest) Wrapping(change func(query.Plan) query.Plan) query.Plan {
	n.Plan = change(n.Plan)
	return n
}
