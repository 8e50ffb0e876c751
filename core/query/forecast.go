package query

import "math"

// mostForeseen bounds the room that a wrong forecast takes, as a multiple of the keys that there are.
const mostForeseen = 8

// forecast guesses how many distinct keys will come, so that their tables grow in a step or two, and not in ten.
// The last batch brought fresh keys in so many rows, which made count. The guess takes the rows ahead to be drawn
// evenly from as many keys as would have repeated so often. It decides only what is allocated.
func forecast(count, fresh, rows, batchesAhead int) int {
	if fresh == 0 || rows == 0 {
		return count
	}
	all := float64(count-fresh/2) * float64(rows) / float64(max(rows-fresh, 1))
	more := max(all-float64(count), 0) * -math.Expm1(-float64(rows)*float64(batchesAhead)/all)
	return min(count+int(more*1.125), mostForeseen*count)
}
