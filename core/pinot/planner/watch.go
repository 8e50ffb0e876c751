package planner

import (
	"errors"
	"slices"
	"sync/atomic"

	"forebay/core/diag"
	"forebay/core/expr"
	"forebay/core/query"
	"forebay/core/table"
)

// warning is given only if the rows raise it.
type warning struct {
	diag.Diagnostic
	raised atomic.Bool
}

func (b *binder) pending(at diag.Span, d diag.Diagnostic) *warning {
	d = b.source.Place(at, d)
	i := slices.IndexFunc(b.warnings, func(w *warning) bool { return w.Range == d.Range && w.Message == d.Message })
	if i < 0 {
		i, b.warnings = len(b.warnings), append(b.warnings, &warning{Diagnostic: d})
	}
	return b.warnings[i]
}

func (b *binder) warn(at diag.Span, d diag.Diagnostic) { b.pending(at, d).raised.Store(true) }

func (b *binder) raisedWarnings() (raised diag.List) {
	for _, w := range b.warnings {
		if w.raised.Load() {
			raised.Add(w.Diagnostic)
		}
	}
	return raised
}

// watch raises a warning if a row that passes meets a condition.
type watch struct {
	node
	condition *term
	warning   *warning
}

func (w *watch) lower(b *binder, needed table.Bitmap) layout {
	input := b.lower(w.node, needed.Union(w.condition.uses))
	return layout{watching{input.Plan, b.compile(input.columns, w.condition)[0], w.warning}, input.columns}
}

type watching struct {
	query.Plan
	condition expr.Expr
	warning   *warning
}

func (w watching) Run(x *query.Execution, sink query.Sink) error {
	return w.Plan.Run(x, sink.After(func(batch table.Batch) (table.Batch, error) {
		if !w.warning.raised.Load() {
			if met := w.condition.Eval(expr.All(batch)); len(met.TrueRowsIn(batch.Scratch)) > 0 {
				w.warning.raised.Store(true)
			}
		}
		return batch, nil
	}))
}

// counted hands each batch that goes past a number of rows to beyond, with how many of its rows are within it.
type counted struct {
	query.Plan
	most   int
	beyond func(batch table.Batch, room int) (table.Batch, error)
}

func (c counted) Run(x *query.Execution, sink query.Sink) error {
	seen := 0
	return c.Plan.Run(x, sink.Through(func(batch table.Batch) (err error) {
		room := max(c.most-seen, 0)
		if seen += batch.Rows; batch.Rows > room {
			if batch, err = c.beyond(batch, room); err != nil {
				return err
			}
		}
		return sink.Push(batch)
	}))
}

// holding fails an operator that Pinot would not let hold so many rows.
func (b *binder) holding(input query.Plan, at diag.Span, what, option string, most int) query.Plan {
	return counted{input, most, func(batch table.Batch, _ int) (table.Batch, error) {
		return batch, &placedError{at, diag.Errorf("pinot/row-limit", "the %s holds more than the %s that a Pinot server allows it", what, diag.Plural(most, "row")).
			WithFix("Filter its input first, or raise the limit with SET %s.", option)}
	}}
}

// placedPlan gives a place to the errors that have none yet, such as that of a spent budget.
type placedPlan struct {
	query.Plan
	at diag.Span
}

func (p placedPlan) Run(x *query.Execution, sink query.Sink) error {
	err := p.Plan.Run(x, sink)
	if _, unplaced := errors.AsType[diag.Diagnostic](err); unplaced {
		return &placedError{p.at, err}
	}
	return err
}
