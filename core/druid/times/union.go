package times

import (
	"cmp"
	"slices"
	"sort"
)

// Union is the instants of several intervals, as intervals that are in order and apart.
type Union []Interval

// UnionOf gives nil for no intervals.
func UnionOf(intervals []Interval) (union Union) {
	for _, next := range slices.SortedFunc(slices.Values(intervals), func(a, b Interval) int { return cmp.Compare(a.Start, b.Start) }) {
		if last := len(union) - 1; last >= 0 && next.Start <= union[last].End {
			union[last].End = max(union[last].End, next.End)
		} else {
			union = append(union, next)
		}
	}
	return union
}

// Holds reports whether an instant lies in one of the intervals.
func (u Union) Holds(instant int64) bool {
	at := sort.Search(len(u), func(i int) bool { return u[i].End > instant })
	return at < len(u) && u[at].Holds(instant)
}
