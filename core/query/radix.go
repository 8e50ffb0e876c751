package query

import (
	"math/bits"
	"slices"

	"forebay/core/parallel"
)

// mostDigitBits keeps a pass's buckets in the fastest cache.
const mostDigitBits = 11

// worthSharing is how many rows are worth another core.
const worthSharing = 64 << 10

// inTurnOrAtOnce does some jobs over so many rows.
func inTurnOrAtOnce(jobs, rows int, work func(job int)) {
	if rows >= worthSharing {
		parallel.Each(jobs, work)
		return
	}
	for job := range jobs {
		work(job)
	}
}

// sortedRows lists the rows in the order of their ranks. Equal rows keep their order.
//
// It is a least-significant-digit radix sort of words that hold a row number in their low bits and,
// above it, as much of a rank as fits.
func sortedRows(columns []rankColumn, rows int) []int32 {
	rowBits := bits.Len(uint(rows)) & 63
	rowMask := uint64(1)<<rowBits - 1
	digitLimit := min(max(rowBits, 4), mostDigitBits) // no more buckets than rows
	words, spare := make([]uint64, rows), make([]uint64, rows)
	for row := range words {
		words[row] = uint64(row)
	}
	starts := make([][]int32, max(1, rows/worthSharing))
	for i := range starts {
		starts[i] = make([]int32, 1<<digitLimit)
	}
	for _, column := range slices.Backward(columns) {
		ranks, rankBits := column.ranks, bits.Len64(column.highest)
		for done := 0; done < rankBits; done += 64 - rowBits {
			inStretches(words, len(starts), func(_ int, stretch []uint64) { loadRanks(stretch, ranks, done, rowBits) })
			width := min(rankBits-done, 64-rowBits)
			passes := (width + digitLimit - 1) / digitLimit
			digitBits := (width + passes - 1) / passes
			for shift := rowBits; shift < rowBits+width; shift += digitBits {
				distribute(words, spare, starts, shift, digitBits)
				words, spare = spare, words
			}
		}
	}
	order := make([]int32, rows)
	for i, word := range words {
		order[i] = int32(word & rowMask)
	}
	return order
}

// inStretches cuts words into so many stretches, and works on them on all cores.
func inStretches(words []uint64, count int, work func(index int, stretch []uint64)) {
	parallel.Each(count, func(i int) { work(i, words[len(words)*i/count:len(words)*(i+1)/count]) })
}

func loadRanks(words, ranks []uint64, doneBits, rowBits int) {
	for i, word := range words {
		row := word & (1<<(rowBits&63) - 1)
		words[i] = ranks[row]>>(doneBits&63)<<(rowBits&63) | row
	}
}

// distribute keeps in starts where the next word of each stretch goes, by its digit.
func distribute(from, to []uint64, starts [][]int32, shift, digitBits int) {
	digits := 1 << digitBits
	inStretches(from, len(starts), func(i int, stretch []uint64) { countDigits(stretch, starts[i][:digits], shift) })
	var start int32
	for digit := range digits {
		for i := range starts {
			starts[i][digit], start = start, start+starts[i][digit]
		}
	}
	inStretches(from, len(starts), func(i int, stretch []uint64) { placeByDigit(stretch, to, starts[i][:digits], shift) })
}

func countDigits(words []uint64, counts []int32, shift int) {
	clear(counts)
	for _, word := range words {
		counts[int(word>>(shift&63))&(len(counts)-1)]++
	}
}

func placeByDigit(words, to []uint64, starts []int32, shift int) {
	for _, word := range words {
		next := &starts[int(word>>(shift&63))&(len(starts)-1)]
		to[*next] = word
		*next++
	}
}

// byGroup brings the rows of each group together, in their order; rows[i] is in groups[i].
// A group's are members[starts[group]:starts[group+1]].
func byGroup(rows []int32, groups []uint32, count int) (members, starts []int32) {
	starts = make([]int32, count+2)
	for _, group := range groups {
		starts[group+2]++
	}
	for i := 2; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	members = make([]int32, len(rows))
	for i, group := range groups {
		members[starts[group+1]] = rows[i]
		starts[group+1]++
	}
	return members, starts[:count+1]
}
