package planner

import (
	"slices"

	"forebay/core/diag"
	"forebay/core/expr"
	"forebay/core/java/regex"
	"forebay/core/pinot/check"
	"forebay/core/pinot/datatype"
	"forebay/core/pinot/functions"
	"forebay/core/pinot/sql"
	"forebay/core/pinot/typed"
	"forebay/core/table"
)

// condition binds WHERE, HAVING, ON or FILTER. There a test reads its literals as the type of its subject, and
// holds if it does for any element of a multi-value subject.
func (b *binder) condition(s scope, node sql.Expr) *term {
	if node == nil {
		return nil
	}
	test, isCall := node.(*sql.Call)
	if !isCall || test.Over != nil || subqueryOfIn(test) != nil {
		return b.asCondition(b.value(s, node))
	}
	name, count := functions.Canonical(test.Name.Text), len(test.Args)
	_, isComparison := comparisonNamed(name)
	switch {
	case name == "and" || name == "or" || name == "not":
		args := make([]*term, count)
		for i, arg := range test.Args {
			args[i] = b.condition(s, arg)
		}
		return b.logic(test, args)
	case isComparison && count == 2:
		return b.comparison(test.At, name, b.predicateArguments(s, test, false))
	case name == "between" && count == 3 && b.multiStage:
		return b.between(test, b.values(s, test.Args), compareInFilter)
	case name == "between" && count == 3:
		return b.apply(test.At, name, compareInFilter, b.predicateArguments(s, test, true)...)
	case (name == "in" || name == "notin") && count > 1:
		return b.apply(test.At, spelling(test), among, b.predicateArguments(s, test, true)...)
	case (name == "like" || name == "regexplike") && (count == 2 || count == 3):
		return b.apply(test.At, spelling(test), matchInFilter, b.predicateArguments(s, test, true)...)
	case name == "jsonmatch" && count > 0:
		return b.matchJSON(test, b.values(s, test.Args))
	case name == "isnull" || name == "isnotnull":
		return b.value(s, node)
	}
	return b.asCondition(b.value(s, node))
}

// matchJSON is JSON_MATCH, which only a column's JSON index can answer.
func (b *binder) matchJSON(test *sql.Call, args []*term) *term {
	switch subject := args[0]; {
	case subject.column == nil || subject.leaf == nil:
		b.fail(subject.at, invalid("JSON_MATCH takes a column of the table"))
	case !check.HasJSONIndex(b.table.Config, subject.column.label):
		b.fail(subject.at, diag.Errorf("pinot/index-required", "JSON_MATCH needs a JSON index on %s", subject.column.label).
			WithFix("Add the column to tableIndexConfig.jsonIndexColumns, or use jsonExtractScalar."))
	}
	return b.function(test, args)
}

// asCondition takes a value as a condition. The single-stage engine does so by comparing it with true.
func (b *binder) asCondition(t *term) *term {
	switch {
	case t.isNull():
		return constant(t.at, table.OfBool(false))
	case t.Type.Type != datatype.Boolean:
		return b.fail(t.at, wrongType("a condition must be BOOLEAN, not %s", t.Type))
	case b.multiStage:
		return t
	}
	return b.apply(t.at, "equals", compareInFilter, t, constant(t.at, table.OfBool(true)))
}

// logic merges nested ANDs and ORs, so that each part of a condition can be placed by itself.
func (b *binder) logic(node *sql.Call, args []*term) *term {
	name := functions.Canonical(node.Name.Text)
	var merged []*term
	for _, arg := range args {
		if arg.name == name && name != "not" {
			merged = append(merged, arg.args...)
		} else {
			merged = append(merged, arg)
		}
	}
	return b.function(node, merged)
}

func conjuncts(t *term) []*term {
	if t == nil {
		return nil
	} else if t.name == "and" {
		return t.args
	}
	return []*term{t}
}

func (b *binder) predicateArguments(s scope, test *sql.Call, literalsOnly bool) []*term {
	args := b.values(s, test.Args)
	for i, arg := range args {
		switch {
		case b.multiStage:
		case arg.isNull():
			b.fail(arg.at, invalid("the single-stage engine takes no NULL in a filter's comparison").WithFix("Write IS NULL or IS NOT NULL."))
		case literalsOnly && i > 0 && !arg.isConstant():
			b.fail(arg.at, diag.Errorf("pinot/literal-required", "in the single-stage engine, %s takes only literals after its first operand", sqlWords(spelling(test))))
		}
	}
	return args
}

// comparison puts a literal on the right.
func (b *binder) comparison(at diag.Span, name string, args []*term) *term {
	compared, _ := comparisonNamed(name)
	if args[0].isConstant() && !args[1].isConstant() {
		compared, args = compared.mirrored(), []*term{args[1], args[0]}
	}
	return b.apply(at, compared.name, compareInFilter, args...)
}

// between is the multi-stage planner's, which makes two comparisons of it.
func (b *binder) between(node *sql.Call, args []*term, r rule) *term {
	isTime := func(t *term) bool { return t.Type.Type == datatype.Timestamp }
	if slices.ContainsFunc(args, isTime) && slices.ContainsFunc(args, func(t *term) bool { return t.Type.IsNumber() }) {
		return b.fail(node.Name.At, wrongType("the multi-stage engine's BETWEEN cannot mix TIMESTAMP and numbers").WithFix("Write >= and <=, which can."))
	} else if args[0].spreads(true) {
		return b.apply(node.At, "between", r, args...)
	}
	return b.apply(node.At, "and", junction,
		b.apply(node.At, "greater_than_or_equal", r, args[0], args[1]), b.apply(node.At, "less_than_or_equal", r, args[0], args[2]))
}

// compareInFilter is a comparison or BETWEEN.
func compareInFilter(c call) (typed.Expr, error) {
	tests := []outcomes{greater | equal, less | equal}
	if compared, is := comparisonNamed(c.name); is {
		tests = []outcomes{compared.holds}
	}
	switch subject := c.terms[0]; {
	case subject.isConstant() && c.name == "between":
		return betweenValues(c)
	case c.onLeaf && !c.terms[1].isConstant():
		return compareColumns(c, tests[0])
	case subject.isConstant() || !c.literalsFollow() || c.MultiStage && !subject.spreads(true) && subject.Type.Type != datatype.Float:
		return c.compare(tests[0], 1)
	}
	subject, err := c.subject()
	if err != nil {
		return subject, err
	}
	as, bounds := subject.Type.Type, make([]expr.Expr, len(tests))
	for i := range bounds {
		if bounds[i], err = c.bound(i+1, as); err != nil {
			return subject, err
		}
	}
	// No element may equal the literal for != to hold.
	negated := subject.Type.Array && tests[0] == less|greater
	if negated {
		tests[0] = equal
	}
	result := anyElement(subject, func(element expr.Expr) expr.Expr {
		all := expr.Junction{}
		for i, bound := range bounds {
			side := typed.Expr{Expr: element, Type: typed.Single(as)}.As(datatype.Of(bound.Kind()), c.Zone)
			all.Operands = append(all.Operands, compare(tests[i]|primitive, side.Expr, bound))
		}
		if len(bounds) == 1 {
			return all.Operands[0]
		}
		return all
	})
	if negated {
		result = not(result)
	}
	return boolean(result)
}

// compareColumns is a leaf's comparison of two expressions, which subtracts them unless both are text.
func compareColumns(c call, holds outcomes) (typed.Expr, error) {
	if err := c.requireSingle(); err != nil {
		return typed.Expr{}, err
	} else if isText(c.Args[0].Type) && isText(c.Args[1].Type) || c.has(datatype.BigDecimal) || c.MultiStage && c.has(datatype.String) {
		return c.compare(holds, 1)
	} else if c.has(datatype.Bytes) {
		return typed.Expr{}, wrongType("a filter compares BYTES only with a literal")
	}
	difference := expr.Apply(floatKernel('-'), c.Arg(0, datatype.Double).Expr, c.Arg(1, datatype.Double).Expr)
	return boolean(compare(holds|primitive, difference, expr.Literal(table.OfDouble(0))))
}

func (c call) subject() (typed.Expr, error) {
	if subject := c.terms[0]; subject.Type.Array && !subject.spreads(c.MultiStage) {
		return typed.Expr{}, c.requireSingle()
	} else if subject.Type.Type == datatype.Map {
		return c.refuse(0, wrongType("a MAP cannot be compared"))
	}
	return c.Args[0], nil
}

// bound reads the literal of a comparison. Only against a plain column of integers may a number be of a wider type.
func (c call) bound(position int, as datatype.Type) (expr.Expr, error) {
	subject, literal := c.terms[0], c.Args[position]
	if subject.column != nil && c.onLeaf && !subject.Type.Array && (as == datatype.Int || as == datatype.Long) && literal.Type.IsNumber() {
		common, _ := comparedAs(as, literal.Type.Type, false)
		return c.Arg(position, common).Expr, nil
	}
	value, err := c.literalAs(position, as)
	return expr.Literal(value), err
}

// literalAs parses the text of a literal, as a server does.
func (c call) literalAs(position int, as datatype.Type) (table.Value, error) {
	literal, _ := c.Args[position].Constant()
	if literal.Kind() == as.Kind() || as == 0 {
		return literal, nil
	}
	value, err := as.ParseDefault(literalText(literal), c.Zone)
	if err != nil {
		return value, c.unreadable(position, as)
	}
	return value, nil
}

func (c call) unreadable(position int, as datatype.Type) error {
	literal, _ := c.Args[position].Constant()
	return typed.ArgumentError{Diagnostic: wrongType("%s cannot be read as %s", diag.Quote(literalText(literal)), as), Position: position}
}

// anyElement applies a test to a single value, or to each element of an array until it holds.
func anyElement(subject typed.Expr, test func(element expr.Expr) expr.Expr) expr.Expr {
	if !subject.Type.Array {
		return test(subject.Expr)
	}
	kind := subject.Type.Type.Kind()
	ofElement := test(expr.Field{Type: kind})
	return expr.Apply(expr.Kernel{Result: table.Bool, Apply: func(f *expr.Frame) table.Column {
		elements, owners := table.NewBuilder(kind), []int(nil)
		for row, list := range f.Args[0].Values {
			for _, element := range list.Elements() {
				elements.Append(element)
				owners = append(owners, row)
			}
		}
		tested := ofElement.Eval(expr.All(table.Batch{Rows: len(owners), Columns: []table.Column{*elements.Column()}}))
		truths := table.Blank(table.Bool, f.Rows)
		for i, row := range owners {
			if err := tested.Errors.At(i); err != nil {
				f.Fail(row, err)
			} else if !tested.Nulls.Has(i) {
				truths.Ints[row] |= tested.Ints[i]
			}
		}
		return truths
	}}, subject.Expr)
}

// matchInFilter is LIKE or REGEXP_LIKE with a literal pattern, which a filter takes only on text.
func matchInFilter(c call) (typed.Expr, error) {
	subject, err := c.subject()
	switch {
	case err != nil:
		return subject, err
	case !c.literalsFollow() || c.terms[0].isConstant() || c.MultiStage && !isText(subject.Type):
		return asScalar(c)
	case !isText(subject.Type):
		return c.refuse(0, wrongType("a pattern matches text, not %s", subject.Type).WithFix("Cast it to STRING first."))
	}
	literal, _ := c.Args[1].Constant()
	pattern, flags := literalText(literal), regex.Flags(0)
	if mode, _ := c.Args[len(c.Args)-1].Constant(); c.name == "like" {
		pattern, flags = functions.LikeRegex(pattern), regex.IgnoreCase
	} else if len(c.Args) == 3 && (mode.Text() == "i" || mode.Text() == "I") {
		flags = regex.IgnoreCase
	} else if len(c.Args) == 3 && mode.Text() != "c" && mode.Text() != "C" {
		return c.refuse(2, invalid("the mode of REGEXP_LIKE is 'i' or 'c'"))
	}
	compiled, err := functions.CompileRegex(c.Environment, pattern, flags)
	if err != nil {
		return typed.Expr{}, err
	}
	return boolean(anyElement(subject, func(text expr.Expr) expr.Expr { return expr.Apply(expr.Try1(compiled.Contains), text) }))
}
