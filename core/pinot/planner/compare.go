package planner

import (
	"errors"
	"math"
	"slices"

	"forebay/core/diag"
	"forebay/core/expr"
	"forebay/core/pinot/datatype"
	"forebay/core/pinot/functions"
	"forebay/core/pinot/typed"
	"forebay/core/query"
	"forebay/core/table"
)

// outcomes is a set of the ways in which two values can compare.
type outcomes uint8

const (
	less outcomes = 1 << iota
	equal
	greater
	// primitive is no outcome: it says that NaN only differs, as with Java's operators, and is not the greatest.
	primitive
)

type comparison struct {
	name, symbol string
	holds        outcomes
}

var comparisons = []comparison{
	{"equals", "=", equal},
	{"not_equals", "!=", less | greater},
	{"less_than", "<", less},
	{"less_than_or_equal", "<=", less | equal},
	{"greater_than", ">", greater},
	{"greater_than_or_equal", ">=", greater | equal},
}

// comparisonNamed takes a canonical name.
func comparisonNamed(name string) (comparison, bool) {
	i := slices.Index([]string{"equals", "notequals", "lessthan", "lessthanorequal", "greaterthan", "greaterthanorequal"}, name)
	return comparisons[max(i, 0)], i >= 0
}

func comparisonOf(t *term) (comparison, bool) { return comparisonNamed(functions.Canonical(t.name)) }

// mirrored gives the comparison that holds when the sides change places.
func (c comparison) mirrored() comparison {
	holds := c.holds&equal | c.holds&less<<2 | c.holds&greater>>2
	return comparisons[slices.IndexFunc(comparisons, func(other comparison) bool { return other.holds == holds })]
}

func order(a, b table.Value) outcomes { return outcomeOf(query.Compare(a, b)) }

func outcomeOf(difference int) outcomes {
	switch {
	case difference < 0:
		return less
	case difference > 0:
		return greater
	}
	return equal
}

// compare takes two expressions of one storage.
func compare(holds outcomes, left, right expr.Expr) expr.Expr {
	truthOf := func(o outcomes) int64 { return int64(min(holds&o, 1)) }
	const undecided = -1
	byOrder := [4]int64{undecided, truthOf(less), truthOf(greater), truthOf(equal)}
	if holds&primitive != 0 {
		byOrder[0] = truthOf(less) & truthOf(greater)
	}
	return expr.Apply(expr.Kernel{Result: table.Bool, Cheap: true, Apply: func(f *expr.Frame) table.Column {
		a, b, truths := &f.Args[0], &f.Args[1], f.Ints()
		decided := false
		switch {
		case a.Ints != nil:
			compareInts(a.Ints, b.Ints, truths, holds&^primitive)
			decided = true
		case a.Floats != nil:
			decided = compareFloats(a.Floats, b.Floats, truths, &byOrder)
		case a.Kind == table.String && b.Kind == table.String && byOrder[1] == byOrder[2]:
			decided = matchTexts(a, b, truths, f.Skipped, byOrder[3] == 1)
		}
		for row := 0; row < len(truths) && !decided; row++ {
			switch {
			case a.Floats != nil && truths[row] != undecided:
			case f.Skipped.Has(row):
				truths[row] = 0
			default:
				truths[row] = truthOf(order(a.Cell(row), b.Cell(row)))
			}
		}
		return table.Column{Ints: truths}
	}}, left, right)
}

// compareInts asks for one outcome: that which holds or, if two do, the third.
func compareInts(a, b, truths []int64, holds outcomes) {
	var turn int64
	if holds&(holds-1) != 0 {
		holds, turn = holds^(less|equal|greater), 1
	}
	if holds == greater {
		a, b = b, a
	}
	a, b = a[:len(truths)], b[:len(truths)]
	if holds == equal {
		for row := range truths {
			truths[row] = table.OfBool(a[row] == b[row]).Int() ^ turn
		}
		return
	}
	for row := range truths {
		truths[row] = table.OfBool(a[row] < b[row]).Int() ^ turn
	}
}

// compareFloats picks the truth for NaN, less, greater or equal, without a branch that a processor could not predict.
func compareFloats(a, b []float64, truths []int64, byOrder *[4]int64) (decided bool) {
	var all int64
	a, b = a[:len(truths)], b[:len(truths)]
	for row := range truths {
		atMost, atLeast := table.OfBool(a[row] <= b[row]).Int(), table.OfBool(a[row] >= b[row]).Int()
		truth := byOrder[(atMost|atLeast<<1)&3]
		truths[row], all = truth, all|truth
	}
	return all >= 0
}

// matchTexts tells equal texts from others, which needs no order.
func matchTexts(a, b *table.Column, truths []int64, skipped table.Bitmap, wanted bool) (decided bool) {
	for row := range truths {
		truths[row] = table.OfBool(a.Text(row) == b.Text(row) == wanted && !skipped.Has(row)).Int()
	}
	return true
}

// comparedAs gives the type in which two types are compared, or false if they cannot be.
func comparedAs(left, right datatype.Type, multiStage bool) (datatype.Type, bool) {
	leftText, rightText := left.Kind() == table.String, right.Kind() == table.String
	switch {
	case left == right || left == 0 || right == 0:
		return max(left, right), left != datatype.Map
	case left == datatype.Map || right == datatype.Map || !multiStage && (left == datatype.Bytes || right == datatype.Bytes):
		return 0, false
	case leftText && (rightText || !multiStage):
		return datatype.String, true
	case leftText:
		return right, true
	case rightText && !multiStage && left.IsNumber():
		return datatype.BigDecimal, true
	case rightText:
		return left, true
	case left == datatype.Bytes || right == datatype.Bytes:
		return 0, false
	case left == datatype.BigDecimal || right == datatype.BigDecimal:
		return datatype.BigDecimal, true
	case left.Kind().Storage() == table.InInts && right.Kind().Storage() == table.InInts:
		return datatype.Long, true
	}
	return datatype.Double, true
}

// comparable converts the first argument and another to the type in which they are compared.
func (c call) comparable(other int) (left, right expr.Expr, err error) {
	if err := c.requireSingle(); err != nil {
		return nil, nil, err
	}
	a, b := c.readAsOther(0, other), c.readAsOther(other, 0)
	common, found := comparedAs(a.Type.Type, b.Type.Type, c.MultiStage)
	if !found {
		return nil, nil, wrongType("%s cannot be compared with %s", a.Type, b.Type)
	}
	if common == datatype.BigDecimal { // an infinite null default is no decimal
		if a.Kind().Storage() == table.InFloats || b.Kind().Storage() == table.InFloats {
			common = datatype.Double
		}
	}
	return a.As(common, c.Zone).Expr, b.As(common, c.Zone).Expr, nil
}

// readAsOther casts text to the declared type of what it is compared with, as the multi-stage planner does.
func (c call) readAsOther(i, other int) typed.Expr {
	to := c.terms[other].Type
	if c.MultiStage && isText(c.Args[i].Type) && !isText(to) && to.Type != 0 {
		return cast(c.Args[i], to.Type, c.Environment, false)
	}
	return c.Args[i]
}

// compareValues is a comparison outside a filter, or one that a filter has no rule of its own for.
func compareValues(c call) (typed.Expr, error) {
	compared, _ := comparisonNamed(c.name)
	if c.onLeaf && c.Args[0].Kind() == table.Long && c.Args[1].Kind().Storage() == table.InFloats {
		return c.compareLongWithFloat(compared.holds, 0, 1)
	} else if c.onLeaf && c.Args[1].Kind() == table.Long && c.Args[0].Kind().Storage() == table.InFloats {
		return c.compareLongWithFloat(compared.mirrored().holds, 1, 0)
	}
	return c.compare(compared.holds, 1)
}

var errNoDecimal = errors.New("a LONG above 2^53 is compared as a decimal, which an infinity or NaN cannot be")

// compareLongWithFloat keeps the digits of a large LONG, as a leaf does. The least LONG does not count as large.
func (c call) compareLongWithFloat(holds outcomes, long, float int) (typed.Expr, error) {
	return boolean(expr.Apply(expr.Try2(func(n int64, f float64) (bool, error) {
		switch {
		case n >= -exactIntegers && n <= exactIntegers || n == math.MinInt64:
			return order(table.OfDouble(float64(n)), table.OfDouble(f))&holds != 0, nil
		case math.IsInf(f, 0) || math.IsNaN(f):
			return false, errNoDecimal
		}
		return compareExactly(table.OfLong(n), table.OfDouble(f))&holds != 0, nil
	}), c.Args[long].Expr, c.Arg(float, datatype.Double).Expr))
}

// compare sets the first argument against another. A literal that cannot be converted fails without a row.
func (c call) compare(holds outcomes, other int) (typed.Expr, error) {
	left, right, err := c.comparable(other)
	fails := func(position int, e expr.Expr) bool {
		return c.terms[position].isConstant() && e.Eval(expr.All(table.Batch{Rows: 1})).Errors != nil
	}
	switch {
	case err != nil:
		return typed.Expr{}, err
	case fails(0, left):
		return typed.Expr{}, c.unreadable(0, c.terms[other].Type.Type)
	case fails(other, right):
		return typed.Expr{}, c.unreadable(other, c.terms[0].Type.Type)
	}
	return boolean(compare(holds, left, right))
}

func betweenValues(c call) (typed.Expr, error) {
	low, err := c.compare(greater|equal, 1)
	if err != nil {
		return low, err
	}
	high, err := c.compare(less|equal, 2)
	return typed.Of(expr.Junction{Operands: []expr.Expr{low.Expr, high.Expr}}), err
}

// amongValues is IN outside a filter, for which there is no scalar function.
func amongValues(c call) (typed.Expr, error) {
	if c.onBroker() {
		return typed.Expr{}, diag.Errorf("pinot/unsupported-function", "the single-stage engine has IN only over the table's rows, and in HAVING").
			WithFix("Write it with = and OR.")
	}
	return among(c)
}

// among is IN and NOT IN with a list.
func among(c call) (typed.Expr, error) {
	result, err := c.amongLiterals()
	if !c.literalsFollow() || c.MultiStage && !c.Args[0].Type.Array && (err != nil || !c.followersAre(c.Args[0].Type)) {
		alternatives := expr.Junction{Decisive: true}
		for i := 1; i < len(c.Args); i++ {
			test, err := c.compare(equal, i)
			if err != nil {
				return test, err
			}
			alternatives.Operands = append(alternatives.Operands, test.Expr)
		}
		result, err = alternatives, nil
	}
	if err == nil && c.name == "notin" {
		result = not(result)
	}
	return typed.Expr{Expr: result, Type: typed.Single(datatype.Boolean)}, err
}

func (c call) literalsFollow() bool {
	return !slices.ContainsFunc(c.terms[1:], func(t *term) bool { return !t.isConstant() || t.isNull() })
}

// followersAre reports whether the other arguments widen to a type.
func (c call) followersAre(t typed.Type) bool {
	return !slices.ContainsFunc(c.Args[1:], func(arg typed.Expr) bool {
		wider, found := widest(t.Type, arg.Type.Type)
		return !found || wider != t.Type
	})
}

func (c call) amongLiterals() (expr.Expr, error) {
	subject, err := c.subject()
	if err != nil || !c.literalsFollow() {
		return nil, err
	}
	wanted := make([]table.Value, len(c.Args)-1)
	for i := range wanted {
		if wanted[i], err = c.literalAs(i+1, subject.Type.Type); err != nil {
			return nil, err
		}
	}
	isWanted := memberOf(subject.Type.Type.Kind(), wanted)
	return anyElement(subject, func(element expr.Expr) expr.Expr { return expr.Apply(isWanted, element) }), nil
}
