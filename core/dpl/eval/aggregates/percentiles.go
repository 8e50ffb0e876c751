package aggregates

import (
	"math"
	"slices"

	"forebay/core/dpl/eval/loose"
	"forebay/core/query"
	"forebay/core/table"
)

// sample is a number in 16 bytes. An integer is exact: its double plus a rest.
type sample struct {
	nearest float64
	rest    int32
	whole   bool
}

func (s sample) compare(other sample) int {
	switch {
	case s.nearest < other.nearest:
		return -1
	case s.nearest > other.nearest:
		return 1
	}
	return int(s.rest - other.rest)
}

func (s sample) value() table.Value {
	if !s.whole {
		return table.OfDouble(s.nearest)
	}
	return table.OfLong(wrapped(s.nearest) + int64(s.rest))
}

// wrapped converts a whole double of at most 2^63, which it takes around to the least integer.
func wrapped(f float64) int64 {
	if f >= 1<<63 {
		return math.MinInt64
	}
	return int64(f)
}

// ranking finds a number by its rank. One question costs a sort. When numbers are added between questions, as in
// a running window, two heaps that meet at the rank make each cost a logarithm.
type ranking struct {
	fresh []sample
	// below has its greatest number on top, and above its least.
	below, above heap
}

func (s Setup) addToRanking(r *ranking, v table.Value) {
	if v.Kind() == table.Double && !math.IsNaN(v.Float()) {
		r.fresh = append(r.fresh, sample{nearest: v.Float()})
	} else if n, ok := loose.NumberOf(v); ok {
		exact := sample{nearest: n.Float()}
		if whole, isWhole := n.Int(); isWhole {
			exact.rest, exact.whole = int32(whole-wrapped(exact.nearest)), true
		}
		r.fresh = append(r.fresh, exact)
	} else {
		s.Skip(v)
	}
}

func (r *ranking) count() int { return len(r.fresh) + len(r.below) + len(r.above) }

// seek puts the number at a position from 0 on top of below, and so the next on top of above.
func (r *ranking) seek(position int) {
	if len(r.below) == 0 {
		slices.SortFunc(r.fresh, sample.compare)
		r.below, r.above, r.fresh = r.fresh[:position+1:position+1], r.fresh[position+1:], nil
		slices.Reverse(r.below)
	}
	for _, s := range r.fresh {
		if s.compare(r.below[0]) <= 0 {
			r.below.push(s, greatestOnTop)
		} else {
			r.above.push(s, leastOnTop)
		}
	}
	for r.fresh = r.fresh[:0]; len(r.below) > position+1; {
		r.above.push(r.below.pop(greatestOnTop), leastOnTop)
	}
	for len(r.below) < position+1 {
		r.below.push(r.above.pop(leastOnTop), greatestOnTop)
	}
}

// heap is a binary heap. Unlike container/heap, it boxes nothing.
type heap []sample

const (
	leastOnTop    = 1
	greatestOnTop = -1
)

func (h *heap) push(s sample, order int) {
	*h = append(*h, s)
	for items, at := *h, len(*h)-1; at > 0 && order*items[at].compare(items[(at-1)/2]) < 0; at = (at - 1) / 2 {
		items[at], items[(at-1)/2] = items[(at-1)/2], items[at]
	}
}

func (h *heap) pop(order int) sample {
	items, last := *h, len(*h)-1
	top := items[0]
	items[0], *h = items[last], items[:last]
	for at, child := 0, 1; child < last; at, child = child, 2*child+1 {
		if child+1 < last && order*items[child+1].compare(items[child]) < 0 {
			child++
		}
		if order*items[child].compare(items[at]) >= 0 {
			break
		}
		items[at], items[child] = items[child], items[at]
	}
	return top
}

func ranked(s Setup, result table.Kind, value func(r *ranking, count int) table.Value) query.Aggregator {
	return query.Fold[ranking]{Result: result, Add: eachElement(s.addToRanking), Value: func(r *ranking) table.Value {
		if r.count() == 0 {
			return table.Value{}
		}
		return value(r, r.count())
	}}.Aggregator()
}

func percentile(s Setup) query.Aggregator {
	return ranked(s, table.Mixed, func(r *ranking, count int) table.Value {
		r.seek(max(int(math.Ceil(s.Constant*float64(count)/100)), 1) - 1)
		return r.below[0].value()
	})
}

func exactPercentile(s Setup) query.Aggregator {
	return ranked(s, table.Double, func(r *ranking, count int) table.Value {
		r.seek(int(math.Ceil(s.Constant*float64(count-1)/100 - 0.5)))
		if count%2 == 0 && len(r.above) > 0 {
			return table.OfDouble((r.below[0].nearest + r.above[0].nearest) / 2)
		}
		return table.OfDouble(r.below[0].nearest)
	})
}
