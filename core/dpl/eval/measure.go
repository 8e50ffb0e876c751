package eval

import (
	"strconv"
	"strings"

	"forebay/core/diag"
	"forebay/core/dpl/bound"
	"forebay/core/dpl/eval/aggregates"
	"forebay/core/dpl/parser"
	"forebay/core/table"
)

// AggregateNames lists the aggregates that a query may call, with 95 for a percentage.
func AggregateNames() []string {
	var names []string
	for _, a := range aggregates.All() {
		for _, name := range append([]string{a.Name}, a.Aliases...) {
			if a.Has(aggregates.Ranked) {
				name += "95"
			}
			if !a.Has(aggregates.Hidden) {
				names = append(names, name)
			}
		}
	}
	return names
}

// BindMeasure resolves an aggregate by the name that was written. The argument is nil for a bare count, and its
// text goes into the column's name. It is false if there is no such aggregate.
// The caller gives per_second and its like the length of a bucket, with WithSpan.
func BindMeasure(s Scope, name parser.Word, arg bound.Expr, argText string) (bound.Measure, bool) {
	b, written := binder{s}, strings.ToLower(name.Text)
	stem := strings.TrimRight(written, "0123456789.")
	if written == "percint" {
		stem, written = "perc", "perc"
	}
	a, found := aggregates.Lookup(stem)
	if !found || a.Has(aggregates.Hidden) || stem != written && !a.Has(aggregates.Ranked) {
		return bound.Measure{}, false
	}
	m := bound.Measure{Name: name.Text, Function: a.Name, At: name.At}
	if a.Name == "count" || a.Name == "dc" {
		m.Name = a.Name
	}
	if arg == nil && a.Name == "count" {
		return m, true
	}
	if arg == nil {
		arg = b.refuse(name.At, diag.Errorf(badArgument, "%s needs a field", written).WithFix("write %s(field)", written))
	}
	m.Name, m.Args = m.Name+"("+argText+")", []bound.Expr{arg}
	if a.Has(aggregates.Timed) {
		m.Args = append(m.Args, b.Field(bound.Time, name.At))
	} else if a.Has(aggregates.Ranked) {
		m.Args = append(m.Args, b.percentage(written, stem, name.At))
	}
	b.noteAggregate(a, name.At)
	return m, true
}

func (b binder) percentage(name, stem string, at diag.Span) bound.Expr {
	percent, err := strconv.ParseFloat(name[len(stem):], 64)
	if err != nil || percent > 100 {
		return b.refuse(at, diag.Errorf(badArgument, "%s needs a percentage from 0 to 100 in its name", stem).WithFix("write %s95(field)", stem))
	}
	return literal(table.OfDouble(percent), at)
}

func (b binder) noteAggregate(a *aggregates.Aggregate, at diag.Span) {
	switch {
	case a.Name == "values" || a.Name == "list":
		b.onSplunk(at, "%s gives a multivalue; here it gives one text with a value on each line", a.Name)
	case a.Name == "first" || a.Name == "last":
		b.onTeragrep(at, "%s follows the order in which events arrive; here the newest is first", a.Name)
	case a.Has(aggregates.Spanned):
		b.onTeragrep(at, "there is no aggregate %s", a.Name)
	}
}

// WithSpan gives a measure such as per_minute the seconds of its bucket. Other measures stay as they are.
func WithSpan(m bound.Measure, seconds float64) bound.Measure {
	if HasTrait(m, aggregates.Spanned) {
		m.Args = []bound.Expr{m.Args[0], literal(table.OfDouble(seconds), m.At)}
	}
	return m
}

// DependsOnOrder reports whether a measure needs its rows in order.
func DependsOnOrder(m bound.Measure) bool { return HasTrait(m, aggregates.Ordered) }

// SharesValues reports whether a measure holds on to its argument's memory.
func SharesValues(m bound.Measure) bool { return HasTrait(m, aggregates.Sharing) }

// HasTrait reports whether the measure's aggregate is known, and has a trait.
func HasTrait(m bound.Measure, trait aggregates.Traits) bool {
	a, found := aggregates.Lookup(m.Function)
	return found && a.Has(trait)
}
