package aggregates

import (
	"slices"
	"strings"

	"forebay/core/dpl/eval/loose"
	"forebay/core/java"
	"forebay/core/query"
	"forebay/core/table"
)

// listLength is how many values list keeps.
const listLength = 100

// textSet numbers the distinct texts of values.
type textSet struct {
	texts table.Dictionary
	// counts and commonest are kept by mode, sorted by values, and the result by both.
	counts    []int64
	commonest uint32
	sorted    []string
	result    table.Value
}

func (s *textSet) add(v table.Value) uint32 {
	if v.Kind() == table.String {
		return s.texts.Code(v.Text())
	}
	var room [32]byte
	return s.texts.Code(table.View(loose.AppendText(room[:0], v)))
}

// addTexts takes a column of texts some rows at a time, since large sets are mostly waited for.
func addTexts(sets []textSet, groups []uint32, args []table.Column, rows []int32) {
	if args[0].Kind != table.String || len(rows) == 1 {
		addEachText(sets, groups, args, rows)
		return
	}
	var dictionaries [128]*table.Dictionary
	var texts [len(dictionaries)]string
	for part := range slices.Chunk(rows, len(texts)) {
		for i, row := range part {
			dictionaries[i], texts[i] = &sets[groups[row]].texts, args[0].Text(int(row))
		}
		table.CodeEach(dictionaries[:], texts[:len(part)])
	}
}

var addEachText = eachElement(func(s *textSet, v table.Value) { s.add(v) })

func overTexts(result table.Kind, add func([]textSet, []uint32, []table.Column, []int32), value func(*textSet) table.Value) query.Aggregator {
	return query.Fold[textSet]{Result: result, Add: add, Value: value}.Aggregator()
}

func distinctCount() query.Aggregator {
	return overTexts(table.Long, addTexts, func(s *textSet) table.Value { return table.OfLong(int64(len(s.texts.Texts()))) })
}

func noError() query.Aggregator {
	return overTexts(table.Double, eachElement(func(*textSet, table.Value) {}), func(*textSet) table.Value { return table.OfDouble(0) })
}

func distinctValues() query.Aggregator {
	return overTexts(table.String, addTexts, func(s *textSet) table.Value {
		switch fresh := s.texts.Texts()[len(s.sorted):]; len(fresh) {
		case 0:
			return s.result
		case 1: // as in a running window
			at, _ := slices.BinarySearchFunc(s.sorted, fresh[0], java.Compare)
			s.sorted = slices.Insert(s.sorted, at, fresh[0])
		default:
			s.sorted = append(s.sorted, fresh...)
			slices.SortFunc(s.sorted, java.Compare)
		}
		s.result = table.OfString(strings.Join(s.sorted, "\n"))
		return s.result
	})
}

func mode() query.Aggregator {
	return overTexts(table.Mixed, eachElement(func(s *textSet, v table.Value) {
		code := s.add(v)
		if int(code) == len(s.counts) {
			s.counts = append(s.counts, 0)
		}
		s.counts[code]++
		lead, texts := s.counts[code]-s.counts[s.commonest], s.texts.Texts()
		if s.result.IsNull() || lead > 0 || lead == 0 && java.Compare(texts[code], texts[s.commonest]) < 0 {
			s.commonest, s.result = code, owned(v)
		}
	}), func(s *textSet) table.Value { return s.result })
}

func list() query.Aggregator {
	type lines struct {
		text  []byte
		count int
	}
	return query.Fold[lines]{
		Result: table.String,
		Add: eachElement(func(l *lines, v table.Value) {
			if l.count < listLength {
				l.text, l.count = loose.AppendText(append(l.text, '\n'), v), l.count+1
			}
		}),
		Value: func(l *lines) table.Value {
			if l.count == 0 {
				return table.Value{}
			}
			return table.OfString(table.View(l.text[1:])) // later rows only append
		},
	}.Aggregator()
}

func collect() query.Aggregator {
	return query.Fold[[]table.Value]{
		Result: table.List,
		Add:    eachElement(func(values *[]table.Value, v table.Value) { *values = append(*values, v) }),
		Value: func(values *[]table.Value) table.Value {
			if len(*values) == 0 {
				return table.Value{}
			}
			return table.OfList(slices.Clip(*values))
		},
	}.Aggregator()
}
