// Package expression reads Druid's native expressions, and binds them to the kernels of package functions.
package expression

import (
	"fmt"
	"slices"
	"strings"

	"forebay/core/diag"
	"forebay/core/druid/functions"
	"forebay/core/druid/setting"
	"forebay/core/expr"
	"forebay/core/jsondoc"
	"forebay/core/syntax"
	"forebay/core/table"
)

// Scope gives the raw values that a name stands for in a part of a spec.
type Scope func(name string) expr.Expr

// Read binds the expression of a transform, where a list is one value. After a mistake it gives null.
func Read(r *setting.Reader, source *jsondoc.Node, scope Scope) expr.Expr {
	return read(r, source, scope, (*binder).bind)
}

// ReadSpreading is Read for a filter or an aggregator, where an expression that takes a list for a scalar is
// mapped over its elements.
func ReadSpreading(r *setting.Reader, source *jsondoc.Node, scope Scope) expr.Expr {
	return read(r, source, scope, (*binder).spread)
}

func read(r *setting.Reader, source *jsondoc.Node, scope Scope, bind func(*binder, *node) expr.Expr) expr.Expr {
	b := &binder{reader: r, source: source, scope: scope}
	tokens, skipped := lex(r.TextOf(source, "null"))
	bound := functions.Literal(table.Value{})
	m := syntax.Catch[*mistake](func() { bound = bind(b, (&parser{tokens: tokens}).whole()) })
	if len(skipped) > 0 {
		d := diag.Warningf("druid/expression-trap", "Druid skips %s in the expression", diag.Quote(source.Text[skipped[0].Start:skipped[0].End]))
		if d.Fix = strayFix(source.Text[skipped[0].Start]); m != nil {
			m.span, m.Diagnostic = skipped[0], failing("an expression cannot hold %s", diag.Quote(strings.TrimSpace(source.Text[skipped[0].Start:skipped[0].End]))).WithFix("%s", d.Fix)
		} else {
			b.report(skipped[0], d)
		}
	}
	if m != nil {
		b.report(m.span, m.Diagnostic)
	}
	return bound
}

func strayFix(first byte) string {
	switch first {
	case '=', '&', '|':
		return fmt.Sprintf("Write %c%c.", first, first)
	case '\'', '"':
		return "Close the quote, and double any backslash inside it."
	case '.':
		return "Write 0.5 for .5, and put a name with a dot in double quotes."
	}
	return "Put a name with such a character in double quotes, and text in single quotes."
}

func failing(format string, args ...any) diag.Diagnostic {
	return setting.TaskFails("druid/bad-expression", fmt.Errorf(format, args...))
}

type binder struct {
	scope  Scope
	reader *setting.Reader
	source *jsondoc.Node
	// params are those of the lambdas around the node at hand, the outermost first.
	params     []string
	isInLambda bool
}

func (b *binder) report(span diag.Span, d diag.Diagnostic) {
	b.reader.Found.Add((&setting.Failure{Node: b.source, Span: span}).Place(d))
}

func (b *binder) bind(n *node) expr.Expr {
	switch n.form {
	case literal:
		return functions.Literal(n.value)
	case identifier:
		return b.identifier(n)
	case lambda:
		return b.lambda(n.params, n.args[0])
	default:
		return b.call(n)
	}
}

func (b *binder) identifier(n *node) expr.Expr {
	for i, param := range slices.Backward(b.params) {
		if param == n.name {
			return functions.Param{Later: len(b.params) - 1 - i}
		}
	}
	if written := b.source.Text[n.span.Start:n.span.End]; strings.EqualFold(written, "true") || strings.EqualFold(written, "false") {
		b.report(n.span, diag.Warningf("druid/expression-trap", "%s is the name of a field here, so it is null", written).WithFix("Write 1 or 0."))
	}
	return b.column(n.name)
}

func (b *binder) column(name string) expr.Expr {
	typed := functions.Typed(b.scope(name))
	if _, isConstant := typed.(expr.Constant); b.isInLambda && !isConstant {
		return functions.Captured{Expr: typed, Params: len(b.params)}
	}
	return typed
}

func (b *binder) lambda(params []string, body *node) functions.Lambda {
	outer, isNested := len(b.params), b.isInLambda
	b.params, b.isInLambda = append(b.params, params...), true
	defer func() { b.params, b.isInLambda = b.params[:outer], isNested }()
	return functions.Lambda{Expr: b.bind(body), Params: len(params), IsNested: isNested, OuterParams: outer}
}

func (b *binder) call(n *node) expr.Expr {
	syntax.Unwind()
	f := function(n)
	args := make([]expr.Expr, len(n.args))
	for i, arg := range n.args {
		args[i] = b.bind(arg)
	}
	bound, err := f.Bind(functions.Env{Now: b.reader.Now, Regex: b.reader.Regex, Warn: func(code, message string) {
		b.report(n.span, diag.Warningf(code, "%s", message))
	}}, args)
	// Druid works out a call on constants as it reads the expression, so one that fails does so without any row.
	if err == nil && !slices.ContainsFunc(args, func(arg expr.Expr) bool { _, is := arg.(expr.Constant); return !is }) {
		result := bound.Eval(expr.All(table.Batch{Rows: 1}))
		if err = result.Errors.First(); err == nil {
			return functions.Literal(result.Value(0))
		}
	}
	if err != nil {
		panic(&mistake{n.span, failing("%w", err)})
	}
	return setting.Blamed{Expr: bound, Node: b.source, Span: n.span}
}

// function finds what a call names, and checks the number of its arguments.
func function(n *node) *functions.Function {
	f, found := functions.Lookup(n.name)
	switch {
	case !found:
		var names []string
		for _, known := range functions.All() {
			names = append(names, known.Name)
		}
		d := failing("there is no function %s", diag.Quote(n.name))
		if nearest, found := diag.Nearest(n.name, names); found {
			d = d.WithFix("Did you mean %s?", nearest)
		}
		panic(&mistake{n.span, d})
	case f.Bind == nil:
		panic(&mistake{n.span, failing("%w", setting.Unsupported("the function %s", f.Name))})
	case len(n.args) < f.Least || len(n.args) > f.Most:
		panic(&mistake{n.span, failing("%s cannot take %s", f.Name, diag.Plural(len(n.args), "argument")).WithFix("Write %s.", f.Signature)})
	case len(n.args) > 0 && n.args[0].form == lambda && f.Params[0] != "lambda":
		panic(&mistake{n.span, failing("%s takes no lambda", f.Name)})
	}
	return f
}

// spread binds a tree as a lambda of the names that it never passes as an array.
func (b *binder) spread(tree *node) expr.Expr {
	var scalars, arrays []string
	var visit func(n *node, isArray bool, hidden []string)
	visit = func(n *node, isArray bool, hidden []string) {
		switch {
		case n.form != identifier || slices.Contains(hidden, n.name):
		case isArray:
			arrays = append(arrays, n.name)
		case !slices.Contains(scalars, n.name):
			scalars = append(scalars, n.name)
		}
		for i, arg := range n.args {
			visit(arg, n.form == call && function(n).TakesArray(i), slices.Concat(hidden, n.params))
		}
	}
	visit(tree, false, nil)
	if scalars = slices.DeleteFunc(scalars, func(name string) bool { return slices.Contains(arrays, name) }); len(scalars) == 0 {
		return b.bind(tree)
	}
	inputs := make([]expr.Expr, len(scalars))
	for i, name := range scalars {
		inputs[i] = b.column(name)
	}
	return setting.Blamed{Expr: functions.Spread(b.lambda(scalars, tree), inputs), Node: b.source}
}
