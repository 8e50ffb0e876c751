package functions

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"forebay/core/dpl/eval/loose"
	"forebay/core/dpl/eval/pattern"
	"forebay/core/dpl/eval/spath"
	"forebay/core/dpl/events/logline"
	"forebay/core/java/regex"
	"forebay/core/table"
)

// addExtraction declares what commands take text apart with. A function that finds several things at once gives
// a tuple or an object, which its command keeps in a temporary column and reads with element or member.
func addExtraction(r *registry) {
	r.hide("tuple([value, ...])", "Gives a list of the values as they are, nulls and multivalues too.",
		lenient(table.List, func(r *row) table.Value { return r.list(r.args) }))
	r.hide("element(tuple, position)", "Gives the value at a position from 0, or null.", strict(table.Mixed, func(r *row) table.Value {
		if elements, at := r.values(0), r.count(1, 0); at >= 0 && at < len(elements) {
			return elements[at]
		}
		return null
	}))
	r.hide("member(object, key)", "Gives the value of a key, or null.", strict(table.Mixed, func(r *row) table.Value {
		value, _ := r.args[0].Lookup(r.text(1))
		return value
	}))
	r.hide("keys(object)", "Gives the keys as a multivalue.", strict(table.List, func(r *row) table.Value {
		r.flat = r.flat[:0]
		for _, member := range r.args[0].Members() {
			r.flat = append(r.flat, table.OfString(member.Key))
		}
		return r.list(r.flat)
	}))
	r.hide("groups(text, regex, most)", "Gives a tuple of the whole match and each group, over the first `most` matches (0 is all) "+
		"in each element. Each is null, a text, or a multivalue if there are several.", compiling(table.List, 1, compileRegex, groups))
	r.hide("groupoffsets(text, regex)", "Gives `name=first-last` for the named groups of the first match, in characters from 0, joined by &.",
		compiling(table.String, 1, compileRegex, groupOffsets))
	r.hide("spathfields(text)", "Gives an object of the top-level keys of JSON, or of the texts of XML by their paths.",
		strict(table.Mixed, func(r *row) table.Value {
			pairs, ok := spath.Fields(r.text(0))
			if !ok {
				return r.fail(errNotAnObject)
			}
			return r.object(pairs)
		}))
	r.hide("xmlfields(text)", "Gives an object of the texts of XML by their tags.",
		strict(table.Mixed, func(r *row) table.Value { return r.object(spath.XMLPairs(r.text(0))) }))
	r.hide("keyvalues(text, pairdelim, kvdelim, clean, repeats, most)",
		"Gives an object of the pairs in a text: as in a log line if both sets of delimiters are empty.", strict(table.Mixed, keyValues))
	r.hide("cut(text, delimiter, keepempty)", "Cuts each element at a plain delimiter.", strict(table.List, func(r *row) table.Value {
		r.flat = r.flat[:0]
		for _, v := range r.values(0) {
			for piece := range strings.SplitSeq(r.textOf(v), r.text(1)) {
				if piece != "" || r.args[2].Bool() {
					r.flat = append(r.flat, table.OfString(piece))
				}
			}
		}
		r.require(len(r.flat) > 0)
		return r.list(r.flat)
	}))
	r.hide("tokens(text)", "Gives the distinct words of a text, each followed by its parts.", strict(table.List, tokens))
}

// several gives null for no value, one as it is, and more as a multivalue.
func (r *row) several(values []table.Value) table.Value {
	switch len(values) {
	case 0:
		return null
	case 1:
		return values[0]
	}
	return r.list(values)
}

func groups(r *row, e *pattern.Expression) table.Value {
	width, most := e.Groups()+1, r.count(2, 1)
	r.flat = r.flat[:0]
	for _, v := range r.values(0) {
		left := most
		err := e.Each(r.textOf(v), func(m regex.Match) bool {
			for group := range width {
				if text, took := m.Group(group); took {
					r.flat = append(r.flat, table.OfString(text))
				} else {
					r.flat = append(r.flat, null)
				}
			}
			left--
			return left != 0 && r.grow(width*valueBytes)
		})
		if err != nil {
			return r.fail(err)
		}
	}
	found := len(r.flat)
	if found <= width {
		return r.list(r.flat)
	}
	tuple := r.arena.Elements(width)
	for group := range width {
		for at := group; at < found; at += width {
			if !r.flat[at].IsNull() {
				r.flat = append(r.flat, r.flat[at])
			}
		}
		tuple[group], r.flat = r.several(r.flat[found:]), r.flat[:found]
	}
	return table.OfList(tuple)
}

func groupOffsets(r *row, e *pattern.Expression) table.Value {
	text := r.text(0)
	m, found, err := e.Find(text)
	if !found {
		return r.fail(err)
	}
	var offsets []string
	for group, name := range e.Names() {
		if start, end := m.Spans[2*group], m.Spans[2*group+1]; name != "" && start >= 0 {
			offsets = append(offsets, name+"="+strconv.Itoa(utf8.RuneCountInString(text[:start]))+"-"+strconv.Itoa(utf8.RuneCountInString(text[:end])-1))
		}
	}
	return table.OfString(strings.Join(offsets, "&"))
}

func (r *row) object(pairs []spath.Pair) table.Value {
	members := r.arena.Members(len(pairs))
	for i, pair := range pairs {
		members[i] = table.Member{Key: pair.Name, Value: table.OfString(pair.Text)}
	}
	return table.OfObject(members)
}

func keyValues(r *row) table.Value {
	if between, within := r.text(1), r.text(2); between == "" && within == "" {
		r.pairs = logline.AppendPairs(r.pairs[:0], r.text(0))
	} else {
		r.pairs = logline.AppendDelimited(r.pairs[:0], r.text(0), between, within)
	}
	fields := r.pairs
	if most := r.count(5, 0); most > 0 {
		fields = fields[:min(most, len(fields))]
	}
	members := r.arena.Members(len(fields))[:0]
	for _, field := range fields {
		if r.args[3].Bool() {
			field.Name = cleanKey(field.Name)
		}
		switch at := slices.IndexFunc(members, func(m table.Member) bool { return m.Key == field.Name }); {
		case field.Name == "":
		case at < 0:
			members = append(members, table.Member{Key: field.Name, Value: loose.Typed(field.Text)})
		case r.args[4].Bool():
			members[at].Value = r.list(append(slices.Clip(loose.Values(members[at].Value)), loose.Typed(field.Text)))
		}
	}
	return table.OfObject(members)
}

// cleanKey puts underscores for all but letters and digits, and drops the underscores and digits at the start.
func cleanKey(key string) string {
	return strings.TrimLeftFunc(strings.Map(func(c rune) rune {
		if unicode.IsLetter(c) || unicode.IsDigit(c) {
			return c
		}
		return '_'
	}, key), func(c rune) bool { return c == '_' || (c >= '0' && c <= '9') })
}

// The characters that end a word, and those that end a part of one, as in Splunk's segmenters.conf.
const (
	majorBreakers = " \t\r\n[]<>(){}|!;,'\"*&?+"
	minorBreakers = `/:=@.-$#%\_`
)

func tokens(r *row) table.Value {
	seen := map[string]bool{}
	add := func(token string) {
		if !seen[token] {
			seen[token], r.flat = true, append(r.flat, table.OfString(token))
		}
	}
	r.flat = r.flat[:0]
	for word := range strings.FieldsFuncSeq(r.text(0), func(c rune) bool { return strings.ContainsRune(majorBreakers, c) }) {
		add(word)
		for part := range strings.FieldsFuncSeq(word, func(c rune) bool { return strings.ContainsRune(minorBreakers, c) }) {
			add(part)
		}
	}
	return r.list(r.flat)
}
