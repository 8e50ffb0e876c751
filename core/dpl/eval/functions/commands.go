package functions

import (
	"slices"
	"strings"

	"forebay/core/dpl/eval/loose"
	"forebay/core/dpl/times"
	"forebay/core/table"
	"forebay/core/timetext"
)

// addCommandParts declares what commands build their steps from.
func addCommandParts(r *registry) {
	r.hide("same(a, b)", "Tests whether two values are one key of a group: both null, or alike in print.",
		lenient(table.Bool, func(r *row) table.Value { return table.OfBool(loose.Same(r.args[0], r.args[1])) }))
	r.hide("matchkey(value)", "Gives a text that is equal for equal numbers and for equal texts.", strict(table.String, func(r *row) table.Value {
		v := r.args[0]
		if n, ok := loose.NumberOf(v); ok {
			v = n.ValueIn(&r.arena)
		}
		return table.OfString(r.textOf(v))
	}))
	r.hide("number(value)", "Reads a value as an exact number.", strict(table.Mixed, func(r *row) table.Value { return r.number(0).ValueIn(&r.arena) }))
	r.hide("double(value)", "Reads a value as a double.", strict(table.Double, func(r *row) table.Value { return table.OfDouble(r.float(0)) }))
	r.hide("epoch(value)", "Gives the epoch seconds of a timestamp, and any other value as it is.", strict(table.Mixed, func(r *row) table.Value {
		if r.args[0].Kind() == table.Timestamp {
			return r.number(0).ValueIn(&r.arena)
		}
		return r.args[0]
	}))
	r.hide("totime(value)", "Reads a timestamp, epoch seconds or the text of a time as a timestamp.", strict(table.Timestamp, toTime))
	r.hide("bintime(time, count, unit, align)",
		"Gives the start of a bucket: of `us` or `s` from the epoch plus `align` microseconds, or of calendar months for `mon`.",
		strict(table.Timestamp, binTime))
	r.hide("searchterm(name, value, separator)", "Writes the search for a field's value, or for each of its values.", strict(table.String, searchTerm))
	r.hide("mvflat([value, ...])", "Gives the texts of all values and elements that are not null.", lenient(table.List, func(r *row) table.Value {
		texts := slices.DeleteFunc(r.flattened(), table.Value.IsNull)
		for i, v := range texts {
			texts[i] = table.OfString(r.textOf(v))
		}
		return r.list(texts)
	}))
}

func toTime(r *row) table.Value {
	instant, ok := loose.Instant(r.args[0])
	if !ok {
		reading, ok := timetext.Parse(r.text(0))
		r.require(ok)
		instant = reading.Time.UnixMicro()
	}
	return table.OfInts(table.Timestamp, instant)
}

func binTime(r *row) table.Value {
	instant, count, align := r.instant(), max(r.whole(1), 1), r.whole(3)
	switch r.text(2) {
	case "mon":
		return table.OfInts(table.Timestamp, times.FloorMonths(instant, count, r.Clock.Zone))
	case "s":
		count *= times.Second
	}
	return table.OfInts(table.Timestamp, times.Floor(instant-align, count)+align)
}

// searchTerm quotes the values, and a name that needs it, so that whatever they hold stays text.
func searchTerm(r *row) table.Value {
	name := r.text(0)
	if name == "" || strings.ContainsAny(name, " \t\r\n|()[],=!<>\"'\\") {
		name = quoted(name)
	}
	var terms []string
	for _, v := range r.values(1) {
		terms = append(terms, name+"="+quoted(r.textOf(v)))
	}
	r.require(len(terms) > 0)
	if len(terms) == 1 {
		return table.OfString(terms[0])
	}
	return table.OfString("( " + strings.Join(terms, " "+r.text(2)+" ") + " )")
}

func quoted(text string) string {
	return `"` + strings.ReplaceAll(strings.ReplaceAll(text, `\`, `\\`), `"`, `\"`) + `"`
}
