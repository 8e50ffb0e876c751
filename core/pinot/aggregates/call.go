package aggregates

import (
	"errors"
	"slices"
	"strings"

	"forebay/core/expr"
	"forebay/core/pinot/datatype"
	"forebay/core/pinot/typed"
	"forebay/core/query"
	"forebay/core/table"
)

// label names a result column after a function and the first argument alone.
func (c Call) label(name string) string {
	return strings.ToLower(name) + "(" + strings.Join(c.Labels[:min(1, len(c.Labels))], "") + ")"
}

// onColumn reports whether the single-stage engine sees a bare column as the first argument.
func (c Call) onColumn() bool {
	return !c.MultiStage && len(c.Args) > 0 && !isLiteral(c.Args[0]) && !strings.HasSuffix(c.Labels[0], ")")
}

func isLiteral(e typed.Expr) bool {
	_, constant := e.Constant()
	return constant
}

func (c Call) onMultiValueColumn() bool { return c.onColumn() && c.Args[0].Type.Array }

// skipsNulls reports whether Pinot runs the aggregate with null handling, as it always does above the table's stage.
func (c Call) skipsNulls() bool { return c.NullHandling || !c.OnTable }

// ignoringNulls is for the aggregates that have no null handling. They read a null as the column's default value.
func (c Call) ignoringNulls() Call {
	if !c.NullHandling || !c.OnTable {
		return c
	}
	c.NullHandling, c.Args = false, slices.Clone(c.Args)
	for i, arg := range c.Args {
		if !isLiteral(arg) {
			c.Args[i].Expr = withoutNulls(arg.Expr)
		}
	}
	return c
}

// withoutNulls shows the cells under the nulls.
func withoutNulls(e expr.Expr) expr.Expr {
	return expr.Apply(expr.Kernel{Result: e.Kind(), SeesNulls: true, Apply: func(frame *expr.Frame) table.Column {
		cells := frame.Args[0]
		cells.Nulls = nil
		return cells
	}}, e)
}

// takes says which first arguments an aggregate accepts. Numbers, with BOOLEAN and TIMESTAMP, always do.
type takes uint8

const (
	decimals takes = 1 << iota
	texts
	bytes
	arrays
)

// check refuses an argument of another type.
func (c Call) check(position int, allowed takes) error {
	t := c.Args[position].Type
	var needs takes
	switch t.Type {
	case datatype.BigDecimal:
		needs = decimals
	case datatype.String, datatype.JSON:
		needs = texts
	case datatype.Bytes:
		needs = bytes
	case datatype.Map, 0:
		needs = ^needs
	}
	switch {
	case t.Array && allowed&arrays == 0:
		return typed.WrongArgument(position, "this aggregate takes single values, not %s", t)
	case needs&^allowed != 0:
		return typed.WrongArgument(position, "this aggregate does not take a value of type %s", t)
	}
	return nil
}

// read gives an argument as a type, by way of the form in which it is stored.
func (c Call) read(position int, as datatype.Type) expr.Expr {
	return c.Args[position].Stored().As(as, c.Zone).Expr
}

func measure(result datatype.Type, aggregator query.Aggregator, args ...expr.Expr) Bound {
	return Bound{Measure: query.Measure{Aggregator: aggregator, Args: args}, Type: typed.Single(result)}
}

// then adds a step after the measure.
func (b Bound) then(step func(typed.Expr) typed.Expr, result typed.Type) Bound {
	before, from := b.Finish, b.Type
	b.Type, b.Finish = result, func(measured expr.Expr) expr.Expr {
		if before != nil {
			measured = before(measured)
		}
		return step(typed.Expr{Expr: measured, Type: from}).Expr
	}
	return b
}

// as converts the result.
func (b Bound) as(t datatype.Type) Bound {
	return b.then(func(e typed.Expr) typed.Expr { return e.As(t, nil) }, typed.Type{Type: t, Array: b.Type.Array})
}

var errNoRows = errors.New("without null handling, Pinot fails when this aggregate has no rows")

// or gives a value in the place of null. With a null value it fails there.
func (b Bound) or(ofNone table.Value) Bound {
	return b.then(func(e typed.Expr) typed.Expr {
		if kind := e.Type.Kind(); !ofNone.IsNull() {
			e.Expr = expr.Apply(expr.FirstPresent(kind), e.Expr, expr.Constant{Value: ofNone, Type: kind})
			return e
		}
		return typed.ByRow(e.Type, true, func(v []table.Value) (table.Value, error) {
			if v[0].IsNull() {
				return ofNone, errNoRows
			}
			return v[0], nil
		}, e.Expr)
	}, b.Type)
}

// ofNone sets what no rows give without null handling. With it, they give null.
func (c Call) ofNone(b Bound, v table.Value) Bound {
	if c.skipsNulls() {
		return b
	}
	return b.or(v)
}

// declared converts the result to the type that the multi-stage planner declares for it.
func (c Call) declared(b Bound, t datatype.Type) Bound {
	if !c.MultiStage || t == b.Type.Type {
		return b
	}
	return b.as(t)
}

// argumentType is the type of the first argument, or of its elements.
func (c Call) argumentType() datatype.Type { return c.Args[0].Type.Type }

// ownType is the type that the multi-stage planner declares for a minimum, a mode and their like.
func (c Call) ownType() datatype.Type {
	if c.twin || c.Args[0].Stored().Type.Type == datatype.String {
		return datatype.Double
	}
	return c.argumentType()
}

// sumType is the type that the multi-stage planner declares for a sum.
func (c Call) sumType() datatype.Type {
	if t := c.ownType(); t.IsNumber() && t != datatype.Int {
		return t
	}
	return datatype.Long
}
