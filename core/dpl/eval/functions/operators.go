package functions

import (
	"cmp"
	"slices"

	"forebay/core/dpl/eval/loose"
	"forebay/core/expr"
	"forebay/core/table"
)

func addOperators(r *registry) {
	r.hide("+(a, b)", "Adds two numbers, or joins the texts if either is not a number.", strict(table.Mixed, plus))
	r.hide("-(a, b)", "Subtracts.", arithmetic(loose.Number.Sub))
	r.hide("*(a, b)", "Multiplies.", arithmetic(loose.Number.Mul))
	r.hide("/(a, b)", "Divides: exactly if that ends, and else to 7 places. Division by zero is null.", arithmetic(loose.Number.Div))
	r.hide("%(a, b)", "Gives the remainder, with the sign of a.", arithmetic(loose.Number.Mod))
	r.hide(".(a, ...)", "Joins texts.", strict(table.String, func(r *row) table.Value { return r.join(r.args, "") }))
	r.hide("=(a, b)", "Tests for equal numbers or equal texts. A multivalue equals each of its elements, and a multivalue with equal elements.",
		predicate(func(r *row) bool { return equal(r.args[0], r.args[1]) }))
	r.hide("!=(a, b)", "Is the opposite of =.", predicate(func(r *row) bool { return !equal(r.args[0], r.args[1]) }))
	for _, o := range orderings {
		r.hide(o.sign+"(a, b)", "Orders two numbers or two texts, and is null for one of each. Any element of a multivalue may do.",
			o.comparing(loose.Compare))
	}
	r.hide("and(a, ...)", "Is three-valued AND.", junction(false))
	r.hide("or(a, ...)", "Is three-valued OR.", junction(true))
	r.hide("xor(a, b)", "Is true if just one side is.", predicate(func(r *row) bool { return r.truth(0) != r.truth(1) }))
	r.hide("not(a)", "Is three-valued NOT.", negation)
}

var negation = predicate(func(r *row) bool { return !r.truth(0) })

func predicate(holds func(*row) bool) Body {
	return strict(table.Bool, func(r *row) table.Value { return table.OfBool(holds(r)) })
}

func (r *row) truth(position int) bool {
	truth, ok := loose.Truth(r.args[position])
	r.require(ok)
	return truth
}

// Condition reads an expression as true, false or null.
func Condition(e expr.Expr) expr.Expr {
	if e.Kind() == table.Bool {
		return e
	}
	return predicate(func(r *row) bool { return r.truth(0) }).Lower(Env{}, []expr.Expr{e})
}

func junction(decisive bool) Body {
	return Body{Lower: func(_ Env, args []expr.Expr) expr.Expr {
		j := expr.Junction{Decisive: decisive}
		for _, arg := range args {
			j.Operands = append(j.Operands, Condition(arg))
		}
		return j
	}}
}

func arithmetic(operate func(a, b loose.Number) (loose.Number, bool)) Body {
	return strict(table.Mixed, func(r *row) table.Value { return r.numeric(operate(r.number(0), r.number(1))) })
}

func plus(r *row) table.Value {
	a, aIsNumber := r.maybeNumber(0)
	b, bIsNumber := r.maybeNumber(1)
	if aIsNumber && bIsNumber {
		return r.numeric(a.Add(b))
	}
	// What is left of two stored numbers is NaN or an infinity, which are not texts to join.
	r.require(!r.args[0].Kind().IsNumber() || !r.args[1].Kind().IsNumber())
	return r.join(r.args, "")
}

func equal(a, b table.Value) bool {
	switch {
	case a.IsNull() || b.IsNull():
		return a.IsNull() && b.IsNull()
	case areLikeIntegers(a, b):
		return a.Int() == b.Int()
	case a.Kind() == table.String && b.Kind() == table.String && a.Text() == b.Text():
		return true
	}
	switch a, b = loose.Single(a), loose.Single(b); {
	case a.Kind() == table.List && b.Kind() == table.List:
		return slices.EqualFunc(a.Elements(), b.Elements(), equal)
	case b.Kind() == table.List:
		return equal(b, a)
	case a.Kind() == table.List:
		return slices.ContainsFunc(a.Elements(), func(element table.Value) bool { return equal(element, b) })
	}
	order, ordered := loose.Compare(a, b)
	return ordered && order == 0
}

func areLikeIntegers(a, b table.Value) bool {
	isInteger := func(v table.Value) bool { return v.Kind() == table.Int || v.Kind() == table.Long }
	return isInteger(a) && isInteger(b) || a.Kind() == table.Timestamp && b.Kind() == table.Timestamp
}

// ordering is an operator that holds for the orders from lowest to highest.
type ordering struct {
	sign            string
	lowest, highest int
}

var orderings = []ordering{{"<", -1, -1}, {"<=", -1, 0}, {">", 1, 1}, {">=", 0, 1}}

func (o ordering) holds(order int) bool { return order >= o.lowest && order <= o.highest }

func (o ordering) comparing(compare func(a, b table.Value) (order int, ordered bool)) Body {
	return predicate(func(r *row) bool {
		if areLikeIntegers(r.args[0], r.args[1]) {
			return o.holds(cmp.Compare(r.args[0].Int(), r.args[1].Int()))
		}
		anyOrdered := false
		for _, a := range r.values(0) {
			for _, b := range r.values(1) {
				if order, ordered := compare(a, b); ordered && !a.IsNull() && !b.IsNull() {
					if anyOrdered = true; o.holds(order) {
						return true
					}
				}
			}
		}
		r.require(anyOrdered)
		return false
	})
}
