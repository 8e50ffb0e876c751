package run

import (
	"strings"
	"sync/atomic"

	"forebay/core/diag"
	"forebay/core/dpl/bound"
	"forebay/core/dpl/eval"
	"forebay/core/expr"
	"forebay/core/query"
	"forebay/core/table"
)

// watch is a remark that is looked out for.
type watch struct {
	note    diag.Diagnostic
	applies atomic.Bool
}

// Notes gives the remarks that applied to a row of any run so far, and the warnings of measures that skipped a value.
func (r *Runner) Notes() diag.List {
	var notes diag.List
	for _, w := range r.watches {
		if w.applies.Load() {
			notes.Add(w.note)
		}
	}
	for _, s := range r.skips {
		if example := s.example.Load(); example != nil && !r.WarnsOfText(s.field) {
			warning := s.warning
			warning.Message += ", such as " + diag.Quote(*example)
			notes.Add(warning)
		}
	}
	return notes
}

// skipped holds an example of the values that a measure of numbers has passed over.
type skipped struct {
	warning diag.Diagnostic
	field   string
	example atomic.Pointer[string]
}

// watchSkipped gives what a measure calls with each such value.
func (r *Runner) watchSkipped(m bound.Measure) func(table.Value) {
	if m.Skipping == nil {
		return func(table.Value) {}
	}
	field, _ := m.Args[0].(bound.Field)
	s := &skipped{warning: *m.Skipping, field: field.Name}
	r.skips = append(r.skips, s)
	return func(v table.Value) {
		// Empty text stands for no value, as an empty cell does.
		if s.example.Load() == nil && eval.Text(v) != "" {
			s.example.Store(new(strings.Clone(eval.Text(v))))
		}
	}
}

func (r *Runner) remark(op bound.Remark, from input, want demand) relation {
	rows := from(want.reading(op.When))
	w, when := &watch{note: op.Note}, r.over(rows).condition(op.When)
	r.watches = append(r.watches, w)
	rows.plan = observed{rows.plan, func(batch table.Batch) (table.Batch, error) {
		for start := 0; start < batch.Rows && !w.applies.Load(); start += table.BatchRows {
			part := batch.Slice(start, min(start+table.BatchRows, batch.Rows))
			part.Scratch = table.BorrowScratch()
			if met := when.Eval(expr.All(part)); len(met.TrueRowsIn(part.Scratch)) > 0 {
				w.applies.Store(true)
			}
			part.Scratch.Return()
		}
		return batch, nil
	}}
	return rows
}

// observed is an operator that shows each batch to a stage.
type observed struct {
	query.Plan
	stage query.Stage
}

func (o observed) Run(x *query.Execution, sink query.Sink) error {
	return o.Plan.Run(x, sink.After(o.stage))
}
