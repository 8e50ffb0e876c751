package functions

import (
	"math"
	"slices"
	"strings"

	"forebay/core/dpl/eval/loose"
	"forebay/core/dpl/eval/pattern"
	"forebay/core/dpl/times"
	"forebay/core/expr"
	"forebay/core/java/decimal"
	"forebay/core/java/regex"
	"forebay/core/limits"
	"forebay/core/table"
)

func addMultivalues(r *registry) {
	r.add("split(text, regex)", "Cuts a text at each match of a regular expression. An empty one cuts between characters.",
		`split("a.b.c", "\.")`, `["a","b","c"]`, compiling(table.List, 1, compileSplitter, func(r *row, split scalar) table.Value { return split(r) }))
	r.add("mvappend(value, ...)", "Makes one multivalue of values and of the elements of multivalues. Nulls are kept.",
		`mvappend("a", split("b,c", ","))`, `["a","b","c"]`, lenient(table.List, func(r *row) table.Value { return r.list(r.flattened()) }))
	r.add("mvcount(values)", "Counts elements. It is 1 for a single value, and null for none.", `mvcount(split("a,b", ","))`, `2`,
		strict(table.Long, func(r *row) table.Value {
			r.require(len(r.values(0)) > 0)
			return table.OfLong(int64(len(r.values(0))))
		}))
	r.add("mvindex(values, first[, last])",
		"Gives the elements from `first` to `last`, counted from 0, or from the end if negative. Out of range it gives an empty multivalue.",
		`mvindex(split("a,b,c", ","), -1)`, `"c"`, strict(table.Mixed, mvIndex))
	r.add("mvfind(values, regex)", "Gives the position from 0 of the first element that has a match, or null.", `mvfind(split("a,b1", ","), "\d")`, `1`,
		compiling(table.Long, 1, compileRegex, func(r *row, e *pattern.Expression) table.Value {
			position := slices.IndexFunc(r.values(0), func(v table.Value) bool { return r.finds(e, v) })
			r.require(position >= 0)
			return table.OfLong(int64(position))
		}))
	r.add("mvjoin(values, separator)", "Joins the elements that are not null.", `mvjoin(mvappend(1, 2), "; ")`, `"1; 2"`,
		strict(table.String, func(r *row) table.Value { return r.join(r.values(0), r.text(1)) }))
	r.add("mvdedup(values)", "Keeps the first of the elements with the same text.", `mvdedup(split("b,a,b", ","))`, `["b","a"]`, strict(table.List, mvDedup))
	r.add("mvsort(values)", "Sorts elements as text.", `mvsort(split("9,10,b,A", ","))`, `["10","9","A","b"]`,
		rearranging(func(elements []table.Value) { slices.SortStableFunc(elements, loose.Str) }))
	r.add("mvreverse(values)", "Gives the elements last first.", `mvreverse(mvappend(1, 2))`, `[2,1]`, rearranging(slices.Reverse))
	r.add("mvzip(left, right[, separator])", "Joins elements in pairs, by a comma or the separator, as far as the shorter goes.",
		`mvzip(split("a,b", ","), mvappend(1, 2, 3), "=")`, `["a=1","b=2"]`, strict(table.List, mvZip))
	r.add("mvrange(from, to[, step])", "Counts up or down to just before `to`. A step may be a span such as `\"1h\"`, and then `to` counts too.",
		`mvrange(1, 10, 4)`, `[1,5,9]`, strict(table.List, mvRange))
	r.add("mvfilter(condition)", "Keeps the elements of the one field in the condition for which it is true. It is null if there are none.",
		`mvfilter(ports > 100)`, `[443,8080]`, Body{})
	r.add("mvmap(values, expression)", "Evaluates an expression for each element, which it knows by the multivalue field's name. Nulls are dropped.",
		`mvmap(ports, ports + 1)`, `[81,444,8081]`, Body{})
	r.add("commands(query)", "Gives the first word of each part of a pipeline.", `commands("search x | stats count")`, `["search","stats"]`,
		strict(table.List, func(r *row) table.Value {
			r.flat = r.flat[:0]
			for part := range strings.SplitSeq(r.text(0), "|") {
				if words := strings.Fields(part); len(words) > 0 {
					r.flat = append(r.flat, table.OfString(words[0]))
				}
			}
			return r.list(r.flat)
		}))
}

// flattened gives the single arguments and the elements of the others, in memory that the next row reuses.
func (r *row) flattened() []table.Value {
	r.flat = r.flat[:0]
	for _, v := range r.args {
		if v.Kind() != table.List {
			r.flat = append(r.flat, v)
		} else if len(r.flat) <= limits.GrownBytes/valueBytes {
			r.flat = append(r.flat, v.Elements()...)
		}
	}
	return r.flat
}

func rearranging(rearrange func([]table.Value)) Body {
	return strict(table.List, func(r *row) table.Value {
		elements := r.flattened()
		rearrange(elements)
		return r.list(elements)
	})
}

// RegexSigns are the characters that mean something in a regular expression.
const RegexSigns = `\.+*?()|[{^$`

func compileSplitter(env Env, separator string) (scalar, error) {
	if !strings.ContainsAny(separator, RegexSigns) {
		return func(r *row) table.Value {
			r.flat = r.flat[:0]
			for piece := range strings.SplitSeq(r.text(0), separator) {
				r.flat = append(r.flat, table.OfString(piece))
			}
			return r.list(r.flat)
		}, nil
	}
	compiled, err := compileRegex(env, separator)
	return func(r *row) table.Value {
		text, start := r.text(0), 0
		r.flat = r.flat[:0]
		r.err = compiled.Each(text, func(m regex.Match) bool {
			if m.Spans[1] > 0 { // as in Java, an empty match at the start cuts nothing off
				r.flat, start = append(r.flat, table.OfString(text[start:m.Spans[0]])), m.Spans[1]
			}
			return true
		})
		return r.list(append(r.flat, table.OfString(text[start:])))
	}, err
}

func mvIndex(r *row) table.Value {
	elements := r.values(0)
	fromStart := func(position int) int {
		if position < 0 {
			return position + len(elements)
		}
		return position
	}
	first := fromStart(r.count(1, 0))
	last := min(fromStart(r.count(2, first)), len(elements)-1)
	switch {
	case first < 0 || first > last:
		return table.OfList(nil)
	case first == last:
		return elements[first]
	}
	return table.OfList(elements[first : last+1])
}

func mvDedup(r *row) table.Value {
	seen := map[string]bool{}
	return r.list(slices.DeleteFunc(r.flattened(), func(v table.Value) bool {
		text := r.textOf(v)
		repeated := seen[text]
		seen[text] = true
		return repeated
	}))
}

func mvZip(r *row) table.Value {
	left, right, separator := r.values(0), r.values(1), r.textOr(2, ",")
	r.flat = r.flat[:0]
	for i := 0; i < min(len(left), len(right)) && r.err == nil; i++ {
		r.flat = append(r.flat, r.keep(loose.AppendText(append(loose.AppendText(r.scratch[:0], left[i]), separator...), right[i])))
	}
	return r.list(r.flat)
}

// rangePlaces is where mvrange rounds its numbers, so that each of its elements stays small.
const rangePlaces = 6

func mvRange(r *row) table.Value {
	read := func(position int) loose.Number {
		n := r.number(position).Round(rangePlaces, decimal.HalfUp)
		r.require(math.Abs(n.Float()) <= math.MaxInt64)
		return n
	}
	at, end, step, withEnd := read(0), read(1), loose.Integer(1), false
	if r.has(2) {
		if _, isNumber := loose.NumberOf(r.args[2]); isNumber {
			step = read(2)
		} else if span, err := times.ParseSpan(r.text(2)); err == nil {
			step, withEnd = loose.Seconds(span.Micros()), true
		} else {
			return null
		}
	}
	if r.spoiled || step.Sign() == 0 {
		return null
	}
	if width, _ := end.Sub(at); width.Float()/step.Float() > float64(limits.GrownBytes/valueBytes) {
		return r.fail(expr.ErrTooLarge)
	}
	for r.flat = r.flat[:0]; end.Compare(at) == step.Sign() || withEnd && end.Compare(at) == 0; at, _ = at.Add(step) {
		r.flat = append(r.flat, at.ValueIn(&r.arena))
	}
	return r.list(r.flat)
}
