package infer

import (
	"strings"

	"forebay/core/diag"
)

// mayBeNumerals says for how long a column's cells of text are worth a closer look.
func (v *Values) mayBeNumerals() bool {
	const patience = 8
	return v.Count(Text) < 2*v.Count(Numeral)+patience
}

// numberDoubts warns of each field that holds mostly numbers and yet is text, or whose points may not be decimal.
func (p *Profile) numberDoubts(row *Field) (doubts diag.List) {
	var decimalComma string
	for f := range row.Leaves() {
		if example := f.Seen(Numeral).Example; strings.LastIndex(example, ",") > max(0, len(example)-len(",000")) {
			decimalComma = example
		}
	}
	for f := range row.Leaves() {
		if doubt, found := p.numberDoubt(f, decimalComma); found && !f.IsTime() && !f.Has(List, Object) {
			doubts.Add(doubt)
		}
	}
	return doubts
}

func (p *Profile) numberDoubt(f *Field, decimalComma string) (doubt diag.Diagnostic, found bool) {
	name, text, numerals, fraction := diag.Quote(f.Name()), f.Seen(Text), f.Seen(Numeral), f.Seen(Fraction)
	numbers := f.Count(Integer) + f.Count(HugeInteger) + fraction.Count + numerals.Count
	// A code such as 00100 or +358401234567 is text on purpose.
	isCode := p.Delimited && strings.Trim(text.Example, "+0123456789") == ""
	_, decimals, _ := strings.Cut(fraction.Example, ".")
	switch {
	case 2*numbers < f.Present():
		return doubt, false
	case numerals.Count > 0:
		return numerals.Mark(diag.Warningf("infer/formatted-number", "%s stays text, since %s is not a plain number", name, diag.Quote(numerals.Example)).
			WithFix("Export the numbers without formatting, as in -1234.5.")), true
	case text.Count > 0 && !isCode:
		fix := "Have the producer write numbers without quotes, and null for a missing one."
		if p.Delimited {
			fix = "Leave a missing value empty, and remove any row of units, headings or totals."
		}
		return text.Mark(diag.Warningf("infer/not-a-number", "%s holds numbers, but stays text because of %s", name, diag.Quote(text.Example)).
			WithFix("%s", fix)), true
	case decimalComma != "" && len(decimals) == len("000"):
		return fraction.Mark(diag.Warningf("infer/ambiguous-number", "the point of %s in %s is read as a decimal point, though %s has a decimal comma",
			fraction.Example, name, diag.Quote(decimalComma)).WithFix("If it separates thousands, export the numbers without formatting.")), true
	default:
		return doubt, false
	}
}
