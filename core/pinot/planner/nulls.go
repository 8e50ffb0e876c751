package planner

import (
	"slices"
	"strings"

	"forebay/core/diag"
	"forebay/core/expr"
	"forebay/core/pinot/datatype"
	"forebay/core/pinot/sql"
	"forebay/core/pinot/typed"
	"forebay/core/table"
)

// flagged gives a leaf's term with the table's null flags, which the tests for null read even without null handling.
func (b *binder) flagged(t *term) *term {
	if b.nullHandling || t.leaf == nil {
		return t
	}
	t = t.clone()
	if t.column != nil {
		twin := t.column.cells.flagged.term(t.at)
		t.column, t.uses = twin.column, twin.uses
		return t
	}
	t.args, t.keepsNulls = b.allFlagged(t.args), true
	return b.build(t)
}

func (b *binder) allFlagged(terms []*term) []*term {
	return b.rewriteAll(terms, b.flagged)
}

// believedFull says whether the multi-stage planner takes a call to be never null.
func believedFull(c call) bool {
	full := func(t *term) bool { return t.full }
	switch c.name {
	case "coalesce":
		return slices.ContainsFunc(c.terms, full)
	case "nullif":
		return false
	}
	return !slices.ContainsFunc(c.terms, func(t *term) bool { return !full(t) })
}

func (b *binder) testNull(node *sql.Call, args []*term) *term {
	name := spelling(node)
	if b.multiStage && b.nullHandling && args[0].full {
		b.warnOfAssumedValues(node.At, args[0])
		return constant(node.At, table.OfBool(name != "is_null"))
	}
	return b.apply(node.At, name, isNull, b.flagged(args[0]))
}

func isNull(c call) (typed.Expr, error) {
	wanted := c.name == "isnull"
	return boolean(expr.Apply(expr.Kernel{Result: table.Bool, SeesNulls: true, Apply: func(f *expr.Frame) table.Column {
		truths := table.RepeatIn(f.Scratch, table.OfBool(!wanted), f.Rows)
		truths.SetRows(f.Args[0].NullRows(), table.OfBool(wanted))
		return truths
	}}, c.Args[0].Expr))
}

func (b *binder) testDistinct(node *sql.Call, args []*term) *term {
	return b.apply(node.At, spelling(node), func(c call) (typed.Expr, error) {
		left, right, err := c.comparable(1)
		if err != nil {
			return typed.Expr{}, err
		}
		wanted := !strings.HasPrefix(c.name, "isnot")
		unlike := c.onBroker() && c.Args[0].Type != c.Args[1].Type // the scalar function's equality heeds the type
		return boolean(expr.Apply(expr.Lift2(func(a, b table.Value) bool {
			return (a.IsNull() != b.IsNull() || !a.IsNull() && (unlike || order(a, b) != equal)) == wanted
		}).SeeingNulls(), left, right))
	}, b.allFlagged(args)...)
}

// coalesce drops, in the multi-stage engine, what follows an argument that is believed never to be null.
func (b *binder) coalesce(node *sql.Call, args []*term) *term {
	t := b.apply(node.At, "coalesce", firstPresent, b.allFlagged(args)...)
	if b.multiStage && args[0].full && b.failure == nil {
		b.warnOfAssumedValues(node.At, args[0])
		return b.convert(args[0].placed(node.At), t.Type.Type)
	}
	return t
}

func firstPresent(c call) (typed.Expr, error) {
	if c.onBroker() {
		return asScalar(c)
	}
	var common datatype.Type
	for i, arg := range c.Args {
		wider, found := widest(common, arg.Type.Type)
		if !found && !isText(arg.Type) && common != datatype.String {
			return c.refuse(i, wrongType("COALESCE cannot give both %s and %s", common, arg.Type))
		} else if common = wider; !found {
			common = datatype.String
		}
	}
	if !c.MultiStage && common != 0 && !common.IsNumber() && common != datatype.String {
		return c.refuse(0, wrongType("the single-stage engine's COALESCE takes numbers and STRING, not %s", common))
	}
	values, kind := make([]expr.Expr, len(c.Args)), typed.Single(common).Kind()
	for i := range values {
		values[i] = c.Arg(i, common).Expr
	}
	if err := c.requireSingle(); err != nil {
		return typed.Expr{}, err
	}
	return typed.Expr{Expr: expr.Apply(expr.FirstPresent(kind), values...), Type: typed.Single(common)}, nil
}

// nullIf is a CASE in the multi-stage engine. In the other it is a scalar function, whose equality heeds the type.
func (b *binder) nullIf(node *sql.Call, args []*term) *term {
	return b.apply(node.At, "nullif", func(c call) (typed.Expr, error) {
		if !c.MultiStage && c.onLeaf {
			return typed.Expr{}, diag.Errorf("pinot/unsupported-function", "the single-stage engine cannot run NULLIF on a column").
				WithFix("Write CASE WHEN a = b THEN NULL ELSE a END.")
		} else if !c.MultiStage && c.Args[0].Type != c.Args[1].Type {
			return c.Args[0], nil
		}
		left, right, err := c.comparable(1)
		if err != nil {
			return typed.Expr{}, err
		}
		value := c.Args[0]
		null := expr.Branch{When: compare(equal, left, right), Then: typed.Null(value.Type).Expr}
		return typed.Expr{Expr: expr.Case{Branches: []expr.Branch{null}, Else: value.Expr}, Type: value.Type}, nil
	}, args...)
}
