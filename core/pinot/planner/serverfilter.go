package planner

import (
	"slices"

	"forebay/core/diag"
	"forebay/core/expr"
	"forebay/core/java/decimal"
	"forebay/core/pinot/config"
	"forebay/core/pinot/datatype"
	"forebay/core/pinot/functions"
	"forebay/core/pinot/typed"
	"forebay/core/table"
)

// serverFilter gives the condition that the single-stage engine runs in place of the written one, and adds to the
// rows a warning for where the two differ. The broker simplifies only WHERE.
func (b *binder) serverFilter(rows node, written *term, isWhere bool) (node, *term) {
	if b.multiStage || written == nil || b.failure != nil {
		return rows, written
	}
	watchChange := func(before, after *term, d diag.Diagnostic) {
		changed := b.apply(written.at, "not_equals", compareValues, b.holds(before), b.holds(after))
		rows = &watch{rows, changed, b.pending(written.at, d)}
	}
	run := written
	if written.contains(b.looksUpDecimal) {
		run = b.rewrite(written, b.lookUpDecimal)
		watchChange(written, run, diag.Warningf("pinot/decimal-scale",
			"until its segment is sealed, a BIG_DECIMAL equals only a literal with the same scale, and a stored 100 is 1E+2").
			WithFix("Write BETWEEN with the same number twice, which compares values."))
		if !b.allConsuming() {
			run = written
		}
	}
	if isWhere && !b.nullHandling {
		run = b.rewrite(run, decideTests)
	}
	losesNulls := func(t *term) bool { _, decided := brokerDecides(t); return t.name == "not" || decided && isWhere }
	if b.nullHandling && run.contains(losesNulls) {
		standard := run
		run = filterPlanner{b, written.at, isWhere, false}.plan(run).trues
		watchChange(standard, run, diag.Warningf("pinot/nulls-pass-filter",
			"Pinot keeps rows for which this filter is NULL: it forgets nulls when it simplifies a test or negates nested ones").
			WithFix("Add AND column IS NOT NULL for the columns that it tests."))
		if b.table.Config.Upsert != nil && !b.skipUpsert {
			watchChange(run, filterPlanner{b, written.at, isWhere, true}.plan(standard).trues, diag.Warningf("pinot/replaced-values",
				"Pinot may treat rows for which this filter is NULL otherwise, since that depends on the values of replaced rows").
				WithFix("Add AND column IS NOT NULL for the columns that it tests."))
		}
	}
	return rows, run
}

// holds is false where a condition is null.
func (b *binder) holds(condition *term) *term {
	return b.apply(condition.at, "istrue", testTruth, condition)
}

func (b *binder) allConsuming() bool {
	return !b.table.Sealed && b.table.Config.Type.Value == config.Realtime
}

// usesDictionary reports whether a test is of a column with a dictionary against literals.
func (b *binder) usesDictionary(test *term) bool {
	switch name := functions.Canonical(test.name); {
	case !isRange(test) && !isLookup(test) && name != "like" && name != "regexplike":
		return false
	case test.args[0].column == nil || test.args[0].leaf == nil || !(call{terms: test.args}).literalsFollow():
		return false
	}
	return !slices.Contains(b.table.Config.NoDictionary.Values(), test.args[0].column.label)
}

func isLookup(test *term) bool {
	return slices.Contains([]string{"equals", "notequals", "in", "notin"}, functions.Canonical(test.name))
}

func isRange(test *term) bool {
	_, isComparison := comparisonOf(test)
	return test.name == "between" || isComparison && !isLookup(test)
}

func (b *binder) looksUpDecimal(test *term) bool {
	return isLookup(test) && b.usesDictionary(test) && test.args[0].Type == typed.Single(datatype.BigDecimal)
}

// lookUpDecimal tests as a consuming segment's dictionary does, in which 7 and 7.0 are different keys.
func (b *binder) lookUpDecimal(test *term) *term {
	if isLogic(test) {
		return nil
	} else if !b.looksUpDecimal(test) {
		return test
	}
	var keys []string
	for _, arg := range test.args[1:] {
		literal, _ := arg.Constant()
		if number, err := decimal.Parse(literalText(literal)); err == nil {
			keys = append(keys, number.String())
		}
	}
	return b.apply(test.at, test.name, func(c call) (typed.Expr, error) {
		wanted := c.name == "equals" || c.name == "in"
		return boolean(expr.Apply(expr.Lift1(func(v table.Value) bool { return slices.Contains(keys, v.Text()) == wanted }), c.Args[0].Expr))
	}, test.args...)
}

func isLogic(t *term) bool { return t.name == "and" || t.name == "or" || t.name == "not" }

// brokerDecides gives the outcome of a comparison that the broker can tell without rows, and so for null rows too.
func brokerDecides(test *term) (outcome, decided bool) {
	compared, isComparison := comparisonOf(test)
	if !isComparison {
		return false, false
	}
	subject, other := test.args[0], test.args[1]
	literal, _ := other.Constant()
	switch {
	case isLookup(test) && subject.same(other):
		return compared.holds == equal, true
	case subject.column == nil && subject.name != "cast" || subject.Type.Array || !subject.Type.IsNumber() || !other.isConstant():
		return false, false
	case literal.Kind() != table.Long && (literal.Kind() != table.Double || subject.Kind().Storage() != table.InInts):
		return false, false
	}
	nearest, _ := other.As(subject.Type.Type, nil).Constant()
	if subject.Kind() == table.Int { // a LONG would wrap
		nearest, _ = other.As(datatype.Double, nil).As(datatype.Int, nil).Constant()
	}
	side := compareExactly(literal, nearest)
	if isLookup(test) {
		return compared.holds != equal, side != equal
	}
	outOfRange := subject.Kind().Storage() == table.InInts && max(literal.Nearest()-nearest.Nearest(), nearest.Nearest()-literal.Nearest()) >= 1
	return compared.holds&side == 0, outOfRange
}

// decideTests matters without null handling too, since a float's default is infinite and f - f is then not 0.
func decideTests(t *term) *term {
	if outcome, decided := brokerDecides(t); decided {
		return constant(t.at, table.OfBool(outcome))
	} else if isLogic(t) {
		return nil
	}
	return t
}

func compareExactly(a, b table.Value) outcomes {
	left, _ := decimal.Parse(literalText(a))
	right, _ := decimal.Parse(literalText(b))
	return outcomeOf(left.Compare(right))
}
