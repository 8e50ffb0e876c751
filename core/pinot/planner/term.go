package planner

import (
	"errors"
	"slices"

	"forebay/core/diag"
	"forebay/core/expr"
	"forebay/core/limits"
	"forebay/core/pinot/datatype"
	"forebay/core/pinot/functions"
	"forebay/core/pinot/typed"
	"forebay/core/table"
)

// column is one column of one node. Two readings of the table have different columns.
type column struct {
	id   int
	Type typed.Type
	// label is its name in the single-stage engine.
	label string
	// written, if set, replaces the label inside an expression.
	written string
	// cells is set for a column of the table.
	cells *cells
}

func (b *binder) newColumn(t typed.Type, label string) *column {
	b.columns++
	return &column{id: b.columns, Type: t, label: label}
}

// term is a bound expression: a constant, a column, or a rule applied to arguments. Its Expr tells type and
// constants apart while binding; it can be evaluated only once lowering has rebuilt it over positions.
type term struct {
	typed.Expr
	at     diag.Span
	column *column
	// name is the function as the single-stage engine spells it.
	name string
	args []*term
	rule rule
	// subquery stands until it is joined to the rows. The args are what it reads of them.
	subquery *subquery

	// leaf is the reading of the table whose stage computes the term, or nil for a later stage.
	leaf *scan
	// shipped keeps what is computed from the term out of its leaf.
	shipped bool
	// keepsNulls lets the null flags through although null handling is off.
	keepsNulls bool
	// full says that the multi-stage planner believes the term is never null.
	full   bool
	digits digits
	uses   table.Bitmap
	size   int
}

// rule computes a term from its arguments.
type rule func(call) (typed.Expr, error)

// call is the arguments of a rule, as its stage has them.
type call struct {
	typed.Call
	name  string
	terms []*term
	// onLeaf asks for the behaviour of a server's transform function, and not of the scalar function.
	onLeaf bool
}

// onBroker says that the single-stage engine computes the call on literals or on the results of aggregates.
func (c call) onBroker() bool { return !c.MultiStage && !c.onLeaf }

func (c call) refuse(position int, d diag.Diagnostic) (typed.Expr, error) {
	return typed.Expr{}, typed.ArgumentError{Diagnostic: d, Position: position}
}

func constant(at diag.Span, v table.Value) *term {
	if v.IsNull() {
		return &term{Expr: typed.Null(typed.Type{}), at: at}
	}
	return &term{Expr: typed.Of(expr.Literal(v)), at: at, full: true}
}

func (c *column) term(at diag.Span) *term {
	t := &term{Expr: typed.Expr{Expr: expr.Field{Type: c.Type.Kind()}, Type: c.Type}, at: at, column: c}
	t.uses.Add(c.id)
	return t
}

func (t *term) clone() *term {
	copied := *t
	return &copied
}

func (t *term) placed(at diag.Span) *term {
	t = t.clone()
	t.at = at
	return t
}

// ship gives the term as later stages get it.
func (t *term) ship() *term {
	t = t.clone()
	t.Expr, t.leaf, t.shipped = t.Settled(), nil, true
	return t
}

func (t *term) isConstant() bool {
	_, is := t.Constant()
	return is && t.args == nil
}

func (t *term) isNull() bool {
	value, is := t.Constant()
	return is && value.IsNull()
}

// same reports whether two terms are the same expression.
func (t *term) same(other *term) bool {
	switch {
	case t.column != nil || other.column != nil:
		return t.column != nil && other.column != nil && t.column.plain() == other.column.plain()
	case t.isConstant() && other.isConstant():
		a, _ := t.Constant()
		b, _ := other.Constant()
		return a.Equal(b)
	}
	return t.subquery == other.subquery && functions.Canonical(t.name) == functions.Canonical(other.name) &&
		slices.EqualFunc(t.args, other.args, (*term).same)
}

// walk visits the term and, wherever visit returns true, its arguments.
func (t *term) walk(visit func(*term) bool) {
	if visit(t) {
		for _, arg := range t.args {
			arg.walk(visit)
		}
	}
}

func (t *term) contains(wanted func(*term) bool) bool {
	return wanted(t) || slices.ContainsFunc(t.args, func(arg *term) bool { return arg.contains(wanted) })
}

func usesOf(terms ...*term) (uses table.Bitmap) {
	for _, t := range terms {
		if t != nil {
			uses = uses.Union(t.uses)
		}
	}
	return uses
}

func (b *binder) apply(at diag.Span, name string, r rule, args ...*term) *term {
	return b.build(&term{at: at, name: name, rule: r, args: args})
}

// rewrite rebuilds a term around the parts that replace gives another term for.
func (b *binder) rewrite(t *term, replace func(*term) *term) *term {
	if t == nil {
		return nil
	} else if replacement := replace(t); replacement != nil {
		return replacement
	} else if t.args == nil {
		return t
	}
	t = t.clone()
	t.args = b.rewriteAll(t.args, replace)
	return b.build(t)
}

func (b *binder) rewriteAll(terms []*term, replace func(*term) *term) []*term {
	terms = slices.Clone(terms)
	for i, t := range terms {
		terms[i] = b.rewrite(t, replace)
	}
	return terms
}

// build decides a term's stage from its arguments, and runs its rule.
func (b *binder) build(t *term) *term {
	if b.failure != nil {
		return constant(t.at, table.Value{})
	}
	t.uses, t.size, t.leaf = usesOf(t.args...), 1, commonLeaf(t.args)
	for _, arg := range t.args {
		t.size += arg.size
	}
	if t.size > limits.QuerySteps {
		return b.fail(t.at, tooLarge())
	} else if t.subquery != nil {
		t.leaf = nil
		return t
	}
	c := call{Call: b.callOf(t.args, t.leaf != nil), name: functions.Canonical(t.name), terms: t.args, onLeaf: t.leaf != nil}
	for i := range c.Args {
		c.Args[i] = c.Args[i].Computed()
	}
	computed, err := t.rule(c)
	if err != nil {
		return b.refuse(t.at, t.args, err)
	}
	folds := !slices.ContainsFunc(t.args, func(arg *term) bool { return !arg.isConstant() })
	if _, is := computed.Constant(); !is {
		computed.Expr = placedExpr{computed.Expr, t.at, c.onLeaf && !b.nullHandling && !t.keepsNulls}
	}
	if t.Expr, t.full = computed, believedFull(c); b.multiStage {
		b.declare(t, c, folds)
	}
	if folds {
		return b.fold(t)
	} else if t.shipped || !c.onLeaf {
		t.Expr, t.leaf = t.Settled(), nil
	}
	return t
}

// commonLeaf finds the one reading of the table that all terms but the constants are computed on.
func commonLeaf(terms []*term) (leaf *scan) {
	for _, t := range terms {
		switch {
		case t.isConstant():
		case t.leaf == nil || (leaf != nil && t.leaf != leaf):
			return nil
		default:
			leaf = t.leaf
		}
	}
	return leaf
}

func (b *binder) callOf(args []*term, onLeaf bool) typed.Call {
	c := typed.Call{Environment: b.env, MultiStage: b.multiStage, NullHandling: b.nullHandling}
	for _, arg := range args {
		if onLeaf {
			c.Args = append(c.Args, arg.Expr)
		} else {
			c.Args = append(c.Args, arg.Settled())
		}
	}
	return c
}

// refuse fails with the error of a function, at the argument that it blames.
func (b *binder) refuse(at diag.Span, args []*term, err error) *term {
	if blame, is := errors.AsType[typed.ArgumentError](err); is && blame.Position < len(args) {
		at, err = args[blame.Position].at, blame.Diagnostic
	}
	return b.fail(at, b.explain(at, err))
}

// fold computes a call on constants while planning, as both engines do. So its error needs no row.
func (b *binder) fold(t *term) *term {
	result := t.Eval(expr.All(table.Batch{Rows: 1}))
	if err := result.Errors.First(); err != nil {
		return b.refuse(t.at, nil, err)
	} else if len(t.args) == 0 && t.name == "rand" {
		return t
	}
	value := result.Value(0)
	if t.Type.Type == 0 && !t.Type.Array || !b.multiStage && value.IsNull() {
		return constant(t.at, value)
	}
	if !b.multiStage && t.Type == typed.Single(datatype.Timestamp) {
		return constant(t.at, table.OfLong(value.Int()))
	}
	folded := typed.Expr{Expr: expr.Constant{Value: value, Type: t.Type.Kind()}, Type: t.Type}
	return &term{Expr: folded, at: t.at, full: !value.IsNull(), digits: t.digits}
}

// placedExpr gives a place to the errors that have none yet.
type placedExpr struct {
	expr.Expr
	at diag.Span
	// fillsNulls puts a zero in place of null, as a leaf does without null handling.
	fillsNulls bool
}

type placedError struct {
	at    diag.Span
	cause error
}

func (e *placedError) Error() string { return e.cause.Error() }

func (p placedExpr) Cheap() bool { return expr.IsCheap(p.Expr) }

func (p placedExpr) Eval(rows expr.Selection) expr.Result {
	result := p.Expr.Eval(rows)
	for row, err := range result.Errors {
		if _, placed := errors.AsType[*placedError](err); err != nil && !placed {
			result.Errors[row] = &placedError{p.at, err}
		}
	}
	if p.fillsNulls && result.Errors == nil && result.Kind != table.Mixed && len(result.Nulls) > 0 {
		filled := table.Blank(result.Kind, result.Len())
		for row := range result.Len() {
			if result.Nulls.Has(row) {
				filled.Set(row, zero(result.Kind))
			} else {
				filled.Set(row, result.Cell(row))
			}
		}
		result.Column = filled
	}
	return result
}

func zero(kind table.Kind) table.Value {
	switch kind {
	case table.Decimal:
		return table.OfTexts(kind, "0")
	case table.List:
		return table.OfList(nil)
	}
	blank := table.Blank(kind, 1)
	return blank.Cell(0)
}
