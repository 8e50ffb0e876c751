package run

import (
	"slices"

	"forebay/core/dpl/bound"
	"forebay/core/dpl/eval"
	"forebay/core/expr"
	"forebay/core/query"
	"forebay/core/table"
)

// lowering lowers expressions over the columns of a relation.
type lowering struct {
	eval.Lowering
	runner *Runner
}

func (r *Runner) over(rows relation) lowering {
	return lowering{eval.Lowering{Environment: r.Environment, Column: rows.fields()}, r}
}

// resolved gives an expression with the value of each subsearch in its place.
func (l lowering) resolved(e bound.Expr) bound.Expr {
	switch e := e.(type) {
	case bound.Scalar:
		return bound.Literal{Value: l.runner.scalar(e.Pipeline), At: e.At}
	case bound.Call:
		e.Args = l.allResolved(e.Args)
		return e
	}
	return e
}

func (l lowering) allResolved(exprs []bound.Expr) []bound.Expr {
	exprs = slices.Clone(exprs)
	for i, e := range exprs {
		exprs[i] = l.resolved(e)
	}
	return exprs
}

func (r *Runner) scalar(pipeline bound.Pipeline) table.Value {
	value, known := r.scalars[&pipeline[0]]
	if !known {
		value = must(r.Collect(pipeline)).Columns[0].Value(0)
		if r.scalars == nil {
			r.scalars = map[*bound.Step]table.Value{}
		}
		r.scalars[&pipeline[0]] = value
	}
	return value
}

func (l lowering) condition(e bound.Expr) expr.Expr { return must(l.Condition(l.resolved(e))) }

func (l lowering) values(exprs []bound.Expr) []expr.Expr { return l.each(exprs, l.Value) }

// keys lowers the keys of groups. Only a Mixed column can hold one key in several kinds.
func (l lowering) keys(exprs []bound.Expr) []expr.Expr {
	keys := l.values(exprs)
	for i, key := range keys {
		if key.Kind() == table.Mixed {
			keys[i] = groupKey{key}
		}
	}
	return keys
}

func (l lowering) each(exprs []bound.Expr, lower func(bound.Expr) (expr.Expr, error)) []expr.Expr {
	values := make([]expr.Expr, len(exprs))
	for i, e := range l.allResolved(exprs) {
		values[i] = must(lower(e))
	}
	return values
}

func (l lowering) measure(m bound.Measure) query.Measure {
	m.Args, m.Filter = l.allResolved(m.Args), l.resolved(m.Filter)
	return must(l.Measure(m, l.runner.watchSkipped(m)))
}
