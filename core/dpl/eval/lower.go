package eval

import (
	"errors"
	"slices"

	"forebay/core/diag"
	"forebay/core/dpl/bound"
	"forebay/core/dpl/eval/aggregates"
	"forebay/core/dpl/eval/functions"
	"forebay/core/expr"
	"forebay/core/query"
	"forebay/core/table"
)

// Lowering turns bound expressions into ones that run. Its errors, and those of rows, are of type Error.
type Lowering struct {
	Environment
	// Column gives a column of the input, of any kind.
	Column func(name string) expr.Expr
}

// Value lowers an expression that has no bound.Scalar left.
func (l Lowering) Value(e bound.Expr) (expr.Expr, error) {
	switch e := e.(type) {
	case bound.Field:
		return l.Column(e.Name), nil
	case bound.Literal:
		return functions.Constant(e.Value), nil
	case bound.Call:
		return l.call(e)
	}
	return nil, Error{diag.Errorf(notSimulated, "a subsearch cannot stand here"), e.Span()}
}

func (l Lowering) values(exprs []bound.Expr) ([]expr.Expr, error) {
	lowered := make([]expr.Expr, len(exprs))
	for i, e := range exprs {
		var err error
		if lowered[i], err = l.Value(e); err != nil {
			return nil, err
		}
	}
	return lowered, nil
}

func (l Lowering) call(c bound.Call) (expr.Expr, error) {
	if c.Function == "mvfilter" || c.Function == "mvmap" {
		return l.perElement(c)
	}
	f, found := functions.Lookup(c.Function)
	if !found || f.Lower == nil {
		return nil, Error{noSuchFunction(c.Function), c.At}
	}
	args, err := l.values(c.Args)
	if err != nil {
		return nil, err
	}
	lowered := f.Lower(l.forCall(c.At), args)
	if _, constant := lowered.(expr.Constant); constant {
		return lowered, nil
	}
	return placed{lowered, c.At}, nil
}

// DrawsRandom reports whether an expression calls random. Runs repeat only if it sees its batches one at a time.
func DrawsRandom(e bound.Expr) bool {
	c, isCall := e.(bound.Call)
	return isCall && (c.Function == "random" || slices.ContainsFunc(c.Args, DrawsRandom))
}

// placed gives the errors of an expression their place in the query.
type placed struct {
	expr.Expr
	at diag.Span
}

func (p placed) Eval(rows expr.Selection) expr.Result {
	result := p.Expr.Eval(rows)
	var last, described error
	for row, err := range result.Errors {
		if err == nil || errors.As(err, new(Error)) {
			continue
		}
		if !errors.Is(err, last) {
			last, described = err, Error{Describe(err), p.at}
		}
		result.Errors[row] = described
	}
	return result
}

// Condition lowers an expression to one of kind Bool.
func (l Lowering) Condition(e bound.Expr) (expr.Expr, error) {
	lowered, err := l.Value(e)
	if err != nil {
		return nil, err
	}
	return functions.Condition(lowered), nil
}

// MatchKey lowers the key of a join, for which 5, 5.0 and "5" are equal.
func (l Lowering) MatchKey(e bound.Expr) (expr.Expr, error) {
	return l.Value(call("matchkey", e.Span(), e))
}

// Measure lowers an aggregate, for groups and for windows. One of numbers calls skip with any other value.
func (l Lowering) Measure(m bound.Measure, skip func(table.Value)) (measure query.Measure, err error) {
	a, found := aggregates.Lookup(m.Function)
	if !found {
		return measure, Error{noSuchFunction(m.Function), m.At}
	}
	setup := aggregates.Setup{Skip: skip}
	if a.Has(aggregates.Ranked | aggregates.Spanned) {
		if len(m.Args) < 2 {
			return measure, Error{diag.Errorf(badArgument, "%s works in timechart only", a.Name), m.At}
		}
		setup.Constant, m.Args = literalOf(m.Args[1]).Nearest(), m.Args[:1]
	}
	measure.Aggregator = a.Fold(setup)
	if measure.Args, err = l.values(m.Args); err == nil && m.Filter != nil {
		measure.Filter, err = l.Condition(m.Filter)
	}
	return measure, err
}
