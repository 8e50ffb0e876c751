package filter

import (
	"slices"

	"forebay/core/druid/functions"
	"forebay/core/druid/value"
	"forebay/core/java/regex"
	"forebay/core/jsondoc"
	"forebay/core/records"
	"forebay/core/table"
)

func (r reader) isNull() predicate {
	return predicate{null: yes, text: infallible(func(string) bool { return false }), array: func(table.Value) truth { return no }}
}

func (r reader) selector() predicate { return r.oneOf([]*jsondoc.Node{r.At("value")}) }

func (r reader) in() predicate {
	r.Require("values")
	return r.oneOf(r.List("values"))
}

// number is a key that tells kinds apart, and floats by their bits.
type number struct {
	kind table.Kind
	bits int64
}

func numberOf(v table.Value) number { return number{v.Kind(), v.Int()} }

// oneOf matches texts, and the numbers that they spell.
func (r reader) oneOf(nodes []*jsondoc.Node) (p predicate) {
	texts, numbers := map[string]bool{}, map[number]bool{}
	for _, node := range nodes {
		if !node.Exists() {
			p.null = yes
			continue
		}
		text := r.TextOf(node, "")
		texts[text] = true
		if n, exact := value.ExactLong(text); exact {
			numbers[numberOf(table.OfLong(n))] = true
		}
		if f, err := value.DoubleDimension(table.OfString(text)); err == nil {
			numbers[numberOf(table.OfDouble(f))], numbers[numberOf(table.OfFloat(float32(f)))] = true, true
		}
	}
	p.text = infallible(func(text string) bool { return texts[text] })
	p.number = func(v table.Value) bool { return numbers[numberOf(v)] }
	return p
}

// matchType reads the type in which a filter's values are meant.
func (r reader) matchType(key string) value.Type {
	t, known := value.ParseType(r.String(key, ""))
	if r.Require(key) && !known {
		r.Refuse(r.At(key), "druid/unknown-name", "%s is no type", r.At(key).Raw()).Fix("Use STRING, LONG, FLOAT, DOUBLE, or an ARRAY<…> of one.")
	} else if t.Element() == value.JSON {
		r.NotSimulated(r.At(key), "filters that match JSON values")
	}
	return t
}

// typedValue gives null for a value that is absent, or not of the type.
func typedValue(node *jsondoc.Node, t value.Type) table.Value {
	if !node.Exists() {
		return table.Value{}
	}
	raw, _, _ := records.ParseWideJSON(node.Raw())
	if raw.Kind() == table.Bool && t == value.String {
		return table.OfString(node.Text)
	}
	cast, _ := value.Cast(value.Typed(raw), t)
	return cast
}

func (r reader) equals() predicate {
	wanted := typedValue(r.At("matchValue"), r.matchType("matchValueType"))
	if wanted.IsNull() {
		r.Refuse(r.At("matchValue"), "druid/bad-value", "matchValue must be a value of its matchValueType").Fix(`To match null, use the filter "null".`)
	}
	p := equalToAny(wanted)
	p.array = func(v table.Value) truth {
		cast, ok := value.CastExactly(wanted, value.TypeOf(v))
		return truthOf(ok && wanted.Kind() == table.List && value.Compare(v, cast) == 0)
	}
	return p
}

// equalToAny matches scalars. It reads a text in the type of the choices.
func equalToAny(choices ...table.Value) predicate {
	longs, doubles, texts, numbers := map[int64]bool{}, map[float64]bool{}, map[string]bool{}, map[number]bool{}
	for _, wanted := range choices {
		switch asText, isText := value.CastExactly(wanted, value.String); {
		case wanted.Kind() == table.Long:
			longs[wanted.Int()] = true
		case wanted.Kind() == table.Double:
			doubles[wanted.Float()] = true
		case isText:
			texts[asText.Text()] = true
		}
		if asLong, isLong := value.CastExactly(wanted, value.Long); isLong {
			numbers[numberOf(asLong)] = true
		}
		if asDouble, isDouble := value.CastExactly(wanted, value.Double); isDouble {
			numbers[numberOf(asDouble)], numbers[numberOf(table.OfFloat(float32(asDouble.Float())))] = true, true
		}
	}
	return predicate{
		text: infallible(func(text string) bool {
			switch {
			case len(longs) > 0:
				n, exact := value.ExactLong(text)
				return exact && longs[n]
			case len(doubles) > 0:
				f, err := value.DoubleDimension(table.OfString(text))
				return err == nil && doubles[f]
			default:
				return texts[text]
			}
		}),
		number: func(v table.Value) bool { return numbers[numberOf(v)] },
	}
}

func (r reader) inType() predicate {
	t := r.matchType("matchValueType")
	var choices []table.Value
	for _, node := range slices.Concat(r.List("values"), r.List("sortedValues")) {
		choices = append(choices, typedValue(node, t))
	}
	p := equalToAny(choices...)
	if slices.ContainsFunc(choices, table.Value.IsNull) {
		p.null = yes
	}
	if matches := p.text; t == value.Long {
		p.text = func(text string) (bool, error) {
			holds, err := matches(text)
			return holds && value.ParseNumber(text).Kind() == table.Long, err
		}
	}
	return p
}

func (r reader) containsElement() predicate {
	wanted := typedValue(r.At("elementMatchValue"), r.matchType("elementMatchValueType"))
	p := equalToAny(wanted)
	p.array = func(v table.Value) truth {
		cast, ok := value.CastExactly(wanted, value.TypeOf(v).Element())
		return truthOf((ok || wanted.IsNull()) && slices.ContainsFunc(v.Elements(), cast.Equal))
	}
	return p
}

func (r reader) like() predicate {
	r.Require("pattern")
	escape := []rune(r.String("escape", ""))
	if r.At("escape").Exists() && len(escape) != 1 {
		r.Refuse(r.At("escape"), "druid/bad-value", "the escape must be one character")
	}
	matches, err := functions.CompileLike(r.String("pattern", ""), string(escape))
	r.Check(r.At("pattern"), err)
	return predicate{text: infallible(matches)}
}

func (r reader) regex() predicate {
	r.Require("pattern")
	pattern, err := regex.Compile(r.String("pattern", ""), 0, r.Regex)
	r.Check(r.At("pattern"), err)
	return predicate{text: pattern.Contains}
}

func (r reader) search() predicate {
	r.Require("query")
	query := reader{Object: r.Object.Object("query")}
	var needles []string
	kind := query.Choice("type", "", "contains", "insensitive_contains", "fragment", "regex", "all")
	switch kind {
	case "regex":
		return query.regex()
	case "fragment":
		needles = query.Strings("values")
	case "contains", "insensitive_contains":
		needles = []string{query.String("value", "")}
	}
	folded := kind == "insensitive_contains" || !query.Flag("caseSensitive", false)
	return predicate{text: infallible(func(text string) bool {
		return !slices.ContainsFunc(needles, func(needle string) bool { return !functions.Contains(text, needle, folded) })
	})}
}
