package filter

import (
	"cmp"
	"slices"

	"forebay/core/druid/times"
	"forebay/core/druid/value"
	"forebay/core/java"
	"forebay/core/java/decimal"
	"forebay/core/table"
)

// limits is a lower and an upper end, each null if there is none.
type limits struct {
	lower, upper         table.Value
	lowerOpen, upperOpen bool
}

// hold takes a function that compares the value at hand with an end.
func (l limits) hold(compare func(end table.Value) int) bool {
	within := func(end table.Value, open bool, side int) bool {
		if end.IsNull() {
			return true
		}
		order := side * compare(end)
		return order > 0 || order == 0 && !open
	}
	return within(l.lower, l.lowerOpen, 1) && within(l.upper, l.upperOpen, -1)
}

// predicate tests text by an order of texts or, with none, everything as numbers.
func (l limits) predicate(order func(a, b string) int) predicate {
	if order != nil {
		l.lower, _ = value.Cast(l.lower, value.String)
		l.upper, _ = value.Cast(l.upper, value.String)
		return predicate{text: infallible(func(text string) bool {
			return l.hold(func(end table.Value) int { return order(text, end.Text()) })
		})}
	}
	p := l.predicate(compareNumericTexts)
	numbers := l
	numbers.lower, numbers.upper = value.Number(l.lower), value.Number(l.upper)
	p.number = func(v table.Value) bool {
		// An end that is no number ranks below all numbers.
		return numbers.upper.IsNull() == l.upper.IsNull() && numbers.hold(func(end table.Value) int {
			if v.Kind() == table.Long && end.Kind() == table.Long {
				return cmp.Compare(v.Int(), end.Int())
			}
			return value.Compare(table.OfDouble(v.Nearest()), table.OfDouble(end.Nearest()))
		})
	}
	return p
}

// compareNumericTexts ranks text that is no number below all numbers.
func compareNumericTexts(a, b string) int {
	ofA, errA := decimal.Parse(a)
	ofB, errB := decimal.Parse(b)
	switch {
	case errA == nil && errB == nil:
		return ofA.Compare(ofB)
	case errA == nil:
		return 1
	case errB == nil:
		return -1
	}
	return java.Compare(a, b)
}

func (r reader) requireAnEnd() {
	if !r.At("lower").Exists() && !r.At("upper").Exists() {
		r.Refuse(r.Node, "druid/missing-setting", "the filter needs lower, upper or both")
	}
}

func (r reader) bound() predicate {
	r.requireAnEnd()
	end := func(key string) table.Value {
		if !r.At(key).Exists() {
			return table.Value{}
		}
		return table.OfString(r.String(key, ""))
	}
	l := limits{end("lower"), end("upper"), r.Flag("lowerStrict", false), r.Flag("upperStrict", false)}
	order := java.Compare
	switch ordering := r.ChoiceInAnyCase("ordering", "lexicographic", "lexicographic", "numeric", "strlen", "alphanumeric", "version"); {
	case ordering == "alphanumeric" || ordering == "version" || r.Flag("alphaNumeric", false):
		r.NotSimulated(r.At("ordering"), "the orderings alphanumeric and version")
	case ordering == "numeric":
		order = nil
	case ordering == "strlen":
		order = func(a, b string) int { return cmp.Or(java.Length(a)-java.Length(b), java.Compare(a, b)) }
	}
	p := l.predicate(order)
	p.null = truthOf(l.lower.IsNull())
	return p
}

func (r reader) typedRange() predicate {
	r.requireAnEnd()
	t := r.matchType("matchValueType")
	l := limits{typedValue(r.At("lower"), t), typedValue(r.At("upper"), t), r.Flag("lowerOpen", false), r.Flag("upperOpen", false)}
	if l.lower.IsNull() == r.At("lower").Exists() || l.upper.IsNull() == r.At("upper").Exists() {
		r.Refuse(r.Node, "druid/bad-value", "lower and upper must be values of their matchValueType")
	}
	if t.IsArray() {
		r.NotSimulated(r.At("matchValueType"), "a range of arrays")
	}
	p := l.predicate(java.Compare)
	if t.IsNumeric() {
		p = l.predicate(nil)
	}
	p.array = func(v table.Value) truth {
		return truthOf(l.hold(func(end table.Value) int {
			cast, _ := value.Cast(end, value.TypeOf(v))
			return value.Compare(v, cast)
		}))
	}
	return p
}

func (r reader) interval() predicate {
	r.Require("intervals")
	var ranges []predicate
	for _, node := range r.List("intervals") {
		interval, err := times.ParseInterval(r.TextOf(node, ""))
		r.Check(node, err)
		ranges = append(ranges, limits{table.OfLong(interval.Start), table.OfLong(interval.End), false, true}.predicate(nil))
	}
	return anyOf(ranges)
}

// anyOf holds where one of the choices does.
func anyOf(choices []predicate) predicate {
	holds := func(v table.Value) bool {
		return slices.ContainsFunc(choices, func(choice predicate) bool { holds, _ := choice.test(v); return holds })
	}
	return predicate{null: no, number: holds, text: infallible(func(text string) bool { return holds(table.OfString(text)) })}
}
