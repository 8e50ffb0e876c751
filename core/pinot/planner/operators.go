package planner

import (
	"math"
	"slices"
	"strings"
	"sync"

	"forebay/core/diag"
	"forebay/core/expr"
	"forebay/core/pinot/datatype"
	"forebay/core/pinot/functions"
	"forebay/core/pinot/sql"
	"forebay/core/pinot/typed"
	"forebay/core/table"
)

// operator is a function whose type follows its arguments'. It has a rule, or a way of its own to be bound.
type operator struct {
	least, most int
	rule        rule
	bind        func(*binder, *sql.Call, []*term) *term
}

const many = math.MaxInt

var operators func() map[string]operator

func init() { operators = sync.OnceValue(listOperators) }

func listOperators() map[string]operator {
	all := map[string]operator{}
	add := func(names string, op operator) {
		for name := range strings.FieldsSeq(names) {
			all[name] = op
		}
	}
	add("plus add times mult", operator{2, many, arithmetic, nil})
	add("minus sub divide div mod", operator{2, 2, arithmetic, nil})
	add("abs ceil ceiling floor", operator{1, 1, roundOff, nil})
	add("least greatest", operator{2, many, extreme, nil})
	add("equals notequals lessthan lessthanorequal greaterthan greaterthanorequal", operator{2, 2, compareValues, nil})
	add("between", operator{3, 3, betweenValues, nil})
	add("in notin", operator{2, many, amongValues, nil})
	add("and or", operator{2, many, junction, nil})
	add("not", operator{1, 1, negation, nil})
	add("istrue isnottrue isfalse isnotfalse", operator{1, 1, testTruth, nil})
	add("like", operator{2, 3, asScalar, nil})
	add("isnull isnotnull", operator{1, 1, nil, (*binder).testNull})
	add("isdistinctfrom isnotdistinctfrom", operator{2, 2, nil, (*binder).testDistinct})
	add("coalesce", operator{1, many, nil, (*binder).coalesce})
	add("nullif", operator{2, 2, nil, (*binder).nullIf})
	add("minusprefix plusprefix ||", operator{1, 2, nil, (*binder).standardOnly})
	add("arraytomv", operator{1, 1, arrayToMV, nil})
	add("arrayvalueconstructor", operator{0, many, arrayOf, nil})
	add("row dot item attimezone", operator{0, many, nil, func(b *binder, node *sql.Call, _ []*term) *term {
		return b.fail(node.At, notSimulated("the expression "+b.text(node.At)))
	}})
	return all
}

func operatorNamed(name string) (op operator, found bool) {
	op, found = operators()[name]
	return op, found
}

// standardOnly binds the operators that the single-stage engine parses but cannot run.
func (b *binder) standardOnly(node *sql.Call, args []*term) *term {
	refuse := func(what, fix string) *term {
		return b.fail(node.Name.At, diag.Errorf("pinot/unsupported-function", "%s", what).WithFix("%s", fix))
	}
	operand := b.text(args[0].at)
	switch name := node.Name.Text; {
	case name == sql.OpConcat && b.multiStage:
		concat, _ := namedFunction("concat", 2)
		return b.apply(node.At, "concat", concat, args...)
	case name == sql.OpConcat:
		return refuse("the single-stage engine has no operator ||", "Write concat("+operand+", "+b.text(args[1].at)+").")
	case name == sql.OpPositive && b.multiStage:
		return args[0]
	case name == sql.OpPositive:
		return refuse("the single-stage engine has no unary plus", "Leave it out.")
	case b.multiStage && args[0].isConstant():
		return b.apply(node.At, "minus", arithmetic, constant(node.At, table.OfInt(0)), args[0])
	}
	return refuse("Pinot cannot negate an expression with a minus sign", "Write 0 - "+operand+".")
}

func boolean(e expr.Expr) (typed.Expr, error) { return typed.Of(e), nil }

func not(e expr.Expr) expr.Expr { return expr.Apply(testFor(false, false), e) }

// testFor compares a truth with the wanted one. Its second argument is what a null row holds.
func testFor(wanted, ofNull bool) expr.Kernel {
	return expr.Kernel{Result: table.Bool, Apply: func(f *expr.Frame) table.Column { return truthsAre(f, wanted, ofNull) }}
}

func truthsAre(f *expr.Frame, wanted, ofNull bool) table.Column {
	truths := table.Column{Kind: table.Bool, Ints: f.Ints()}
	for row, truth := range f.Args[0].Ints {
		truths.Ints[row] = table.OfBool(truth != 0 == wanted).Int()
	}
	truths.SetRows(f.Args[0].NullRows(), table.OfBool(ofNull))
	return truths
}

func isText(t typed.Type) bool { return t.Type == datatype.String || t.Type == datatype.JSON }

// requireSingle refuses a multi-value argument.
func (c call) requireSingle() error {
	for i, arg := range c.Args {
		if arg.Type.Array {
			d := wrongType("this needs a single value, not %s", arg.Type)
			if c.MultiStage {
				d = d.WithFix("In WHERE and GROUP BY, wrap the column in ARRAY_TO_MV(…).")
			}
			return typed.ArgumentError{Diagnostic: d, Position: i}
		}
	}
	return nil
}

// truths reads the arguments as conditions. The single-stage engine takes numbers too.
func (c call) truths(positions ...int) (truths []expr.Expr, err error) {
	for _, i := range positions {
		t := c.Args[i].Type
		if t.Array || t.Type != datatype.Boolean && t.Type != 0 && (c.MultiStage || !t.IsNumber()) {
			return nil, typed.ArgumentError{Diagnostic: wrongType("a condition must be BOOLEAN, not %s", t), Position: i}
		}
		truths = append(truths, c.Arg(i, datatype.Boolean).Expr)
	}
	return truths, nil
}

func junction(c call) (typed.Expr, error) {
	positions := make([]int, len(c.Args))
	for i := range positions {
		positions[i] = i
	}
	operands, err := c.truths(positions...)
	return typed.Of(expr.Junction{Decisive: c.name == "or", Operands: operands}), err
}

func negation(c call) (typed.Expr, error) {
	operand, err := c.truths(0)
	if err != nil {
		return typed.Expr{}, err
	}
	return boolean(not(operand[0]))
}

func testTruth(c call) (typed.Expr, error) {
	operand, err := c.truths(0)
	wanted, negated := strings.HasSuffix(c.name, "true"), strings.HasPrefix(c.name, "isnot")
	if err != nil {
		return typed.Expr{}, err
	}
	return boolean(expr.Apply(testFor(wanted != negated, negated).SeeingNulls(), operand[0]))
}

// choose is CASE: conditions and values in turn, then the value for ELSE.
func choose(c call) (typed.Expr, error) {
	if c.onBroker() {
		return asScalar(c)
	}
	last := len(c.Args) - 1
	var values []int
	for i := 1; i < last; i += 2 {
		values = append(values, i)
	}
	common, err := c.branchType(append(values, last))
	if err != nil {
		return typed.Expr{}, err
	}
	result := expr.Case{Else: c.Arg(last, common).Expr}
	for _, i := range values {
		when, err := c.truths(i - 1)
		if err != nil {
			return typed.Expr{}, err
		}
		if c.onLeaf && c.Args[i-1].Type.IsNumber() { // only 1 is true here
			when[0] = compare(equal, c.Arg(i-1, datatype.Int).Expr, expr.Literal(table.OfInt(1)))
		}
		result.Branches = append(result.Branches, expr.Branch{When: when[0], Then: c.Arg(i, common).Expr})
	}
	return typed.Expr{Expr: result, Type: typed.Single(common)}, nil
}

// branchType gives the type of a CASE. In the single-stage engine a text literal takes the others' type.
func (c call) branchType(positions []int) (common datatype.Type, err error) {
	var texts []int
	for _, i := range positions {
		t := c.Args[i].Type
		_, literal := c.Args[i].Constant()
		switch wider, found := widest(common, t.Type); {
		case t.Array:
			_, err = c.refuse(i, wrongType("CASE gives single values, not %s", t))
		case literal && isText(t) && !c.MultiStage:
			texts = append(texts, i)
		case found:
			common = wider
		case c.MultiStage && (isText(t) || common == datatype.String):
			common = datatype.String
		default:
			_, err = c.refuse(i, wrongType("CASE cannot give both %s and %s", common, t).WithFix("Cast one to the other's type."))
		}
	}
	if common == 0 && texts != nil {
		return datatype.String, err
	}
	for _, i := range texts {
		if _, unreadable := c.literalAs(i, common); unreadable != nil {
			return 0, unreadable
		}
	}
	return common, err
}

// widest gives the type that two types meet in without parsing text. The zero type is that of NULL.
func widest(a, b datatype.Type) (datatype.Type, bool) {
	switch {
	case a == b || a == 0 || b == 0 || a.IsNumber() && b.IsNumber():
		return max(a, b), true
	case a.Kind() == table.String && b.Kind() == table.String:
		return datatype.String, true
	}
	return 0, false
}

func arrayToMV(c call) (typed.Expr, error) {
	if !c.MultiStage {
		return typed.Expr{}, functions.Missing("ARRAY_TO_MV", 1).WithFix("The single-stage engine takes a multi-value column as it is.")
	} else if !c.Args[0].Type.Array {
		return c.refuse(0, wrongType("ARRAY_TO_MV takes an array, not %s", c.Args[0].Type))
	}
	return c.Args[0], nil
}

// spreads reports whether a filter or a GROUP BY goes through the elements of a term.
func (t *term) spreads(multiStage bool) bool {
	return t.Type.Array && (!multiStage || t.name == "arraytomv")
}

func arrayOf(c call) (typed.Expr, error) {
	var common datatype.Type
	for i, arg := range c.Args {
		wider, found := widest(common, arg.Type.Type)
		if _, literal := arg.Constant(); !literal && c.onLeaf {
			return c.refuse(i, diag.Errorf("pinot/literal-required", "over a table, ARRAY[…] holds only literals"))
		} else if !found || arg.Type.Array {
			return c.refuse(i, wrongType("an array cannot hold both %s and %s", common, arg.Type))
		}
		common = wider
	}
	elements := make([]expr.Expr, len(c.Args))
	for i := range elements {
		elements[i] = c.Arg(i, common).Expr
	}
	list := expr.TryAll(func(values []table.Value) ([]table.Value, error) { return slices.Clone(values), nil })
	return typed.Expr{Expr: expr.Apply(list, elements...), Type: typed.Type{Type: common, Array: true}}, nil
}
