package planner

import (
	"slices"

	"forebay/core/diag"
	"forebay/core/expr"
	"forebay/core/query"
	"forebay/core/table"
)

// rowSets is a server's filter operator: the rows for which it is true, false and null. Only a single test knows
// its null rows, so NOT counts those of a nested AND, OR or NOT as false.
type rowSets struct{ trues, falses, nulls *term }

// filterPlanner builds the operators, taking the table for one segment.
type filterPlanner struct {
	*binder
	at      diag.Span
	isWhere bool
	// fullDictionaries assumes values beyond those of the visible rows, so that no test is dropped.
	fullDictionaries bool
}

func (p filterPlanner) truth(is bool) *term { return constant(p.at, table.OfBool(is)) }

func (p filterPlanner) negated(t *term) *term { return p.apply(p.at, "not", negation, t) }

func (p filterPlanner) twoValued(trues *term) rowSets {
	return rowSets{trues, p.negated(trues), p.truth(false)}
}

func (p filterPlanner) plan(t *term) rowSets {
	if outcome, decided := brokerDecides(t); decided && p.isWhere {
		return p.twoValued(p.truth(outcome))
	}
	switch t.name {
	case "not":
		inner := p.plan(t.args[0])
		return rowSets{inner.falses, inner.trues, p.truth(false)}
	case "and", "or":
		return p.junction(t)
	case "json_match":
		return p.twoValued(p.holds(p.overDefaults(t)))
	case "is_null", "is_not_null":
		sets := p.twoValued(t)
		if t.args[0].column == nil {
			sets.nulls = p.apply(p.at, "is_null", isNull, t.args[0])
		}
		return sets
	}
	return p.test(t, p.usesDictionary(t))
}

// test drops what every value in the column's dictionary passes or fails, and its null rows with it.
func (p filterPlanner) test(t *term, onDictionary bool) rowSets {
	sets := rowSets{p.holds(t), p.holds(p.negated(t)), p.apply(p.at, "is_null", isNull, t)}
	if !onDictionary || p.fullDictionaries {
		return sets
	}
	switch rows, passed := p.table.Rows, p.countPassing(p.overDefaults(t)); passed {
	case 0:
		return p.twoValued(p.truth(false))
	case rows:
		return p.twoValued(sets.trues)
	}
	return sets
}

// overDefaults gives a term that reads the defaults under the nulls.
func (p filterPlanner) overDefaults(t *term) *term {
	return p.rewrite(t, func(part *term) *term {
		if part.column == nil {
			return nil
		}
		plain := part.column.plain().term(part.at)
		plain.leaf = part.leaf
		return plain
	})
}

func (p filterPlanner) countPassing(test *term) int {
	// An error is reported when the query itself runs the test.
	outcomes, err := new(query.Execution).Collect(p.project(test.leaf, []*term{test}))
	if err != nil || outcomes.Rows == 0 {
		return 0
	}
	passed := expr.Field{Type: table.Bool}.Eval(expr.All(outcomes))
	return len(passed.TrueRows())
}

func (p filterPlanner) junction(t *term) rowSets {
	decisive := t.name == "or"
	var kept []rowSets
	for _, operand := range p.operands(t) {
		if outcome, _ := operand.trues.Constant(); !operand.trues.isConstant() {
			kept = append(kept, operand)
		} else if outcome.Bool() == decisive {
			return operand
		}
	}
	switch len(kept) {
	case 0:
		return p.twoValued(p.truth(!decisive))
	case 1:
		return kept[0]
	}
	var trues, notFalses []*term
	for _, operand := range kept {
		trues, notFalses = append(trues, operand.trues), append(notFalses, p.apply(p.at, "or", junction, operand.trues, operand.nulls))
	}
	return rowSets{p.apply(p.at, t.name, junction, trues...), p.negated(p.apply(p.at, t.name, junction, notFalses...)), p.truth(false)}
}

// operands plans those of AND or OR. The broker makes one test of the ranges that AND puts on a column.
func (p filterPlanner) operands(t *term) (planned []rowSets) {
	merges := func(test *term) bool {
		_, decided := brokerDecides(test)
		return p.isWhere && t.name == "and" && !decided && isRange(test) && p.usesDictionary(test) && !test.args[0].Type.Array
	}
	for rest := slices.Clone(t.args); len(rest) > 0; {
		first := rest[0]
		if rest = rest[1:]; !merges(first) {
			planned = append(planned, p.plan(first))
			continue
		}
		merged := first
		rest = slices.DeleteFunc(rest, func(other *term) bool {
			joins := merges(other) && other.args[0].same(first.args[0])
			if joins {
				merged = p.apply(p.at, "and", junction, merged, other)
			}
			return joins
		})
		planned = append(planned, p.test(merged, true))
	}
	return planned
}
