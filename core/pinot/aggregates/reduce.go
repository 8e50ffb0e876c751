package aggregates

import (
	"math"

	"forebay/core/java/decimal"
	"forebay/core/query"
	"forebay/core/table"
)

var (
	infinity      = table.OfDouble(math.Inf(1))
	minusInfinity = table.OfDouble(math.Inf(-1))
	notANumber    = table.OfDouble(math.NaN())
)

// state is a group's state in every aggregate that core/query lacks. They share one type, since each
// further one would add its own copy of the generic code to the page's module.
type state struct {
	// count includes the value that is being added.
	count   float64
	numbers [4]float64
	whole   int64
	exact   decimal.Sum
	values  []table.Value
	counts  []float64
	seen    map[identity]int
}

// reduce makes an aggregator that is null over no rows. Add gets the row's first argument, or each
// of its elements. Its second value is the last argument, or the position of the element.
func reduce(result table.Kind, add func(s *state, v, second table.Value), value func(*state) table.Value) query.Aggregator {
	return query.Fold[state]{
		Result: result,
		Add: func(states []state, groups []uint32, args []table.Column, rows []int32) {
			for _, row := range rows {
				s, v := &states[groups[row]], args[0].Value(int(row))
				second := v
				if len(args) > 1 {
					second = args[len(args)-1].Value(int(row))
				}
				if v.Kind() != table.List {
					s.count++
					add(s, v, second)
				}
				for i, element := range v.Elements() {
					s.count++
					add(s, element, table.OfInt(int32(i)))
				}
			}
		},
		Value: func(s *state) table.Value {
			if s.count == 0 {
				return table.Value{}
			}
			return value(s)
		},
	}.Aggregator()
}

func keep(s *state, v, _ table.Value) { s.values = append(s.values, v) }

// identity is equal for equal values of one kind.
type identity struct {
	bits uint64
	text string
}

// tally keeps each distinct value once, with the number of its rows.
func tally(s *state, v, _ table.Value) {
	key := identity{text: v.Text()}
	switch v.Kind().Storage() {
	case table.InInts:
		key.bits = uint64(v.Int())
	case table.InFloats:
		key.bits = math.Float64bits(v.Float())
	}
	at, known := s.seen[key]
	if !known {
		if s.seen == nil {
			s.seen = map[identity]int{}
		}
		at = len(s.values)
		s.seen[key], s.values, s.counts = at, append(s.values, v), append(s.counts, 0)
	}
	s.counts[at]++
}

func doubleOf(number table.Value) float64 {
	if number.Kind().Storage() == table.InInts {
		return float64(number.Int())
	}
	return number.Float()
}
