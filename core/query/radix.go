package query

import (
	"math/bits"
	"slices"
)

// mostDigitBits keeps a pass's buckets in the fastest cache.
const mostDigitBits = 11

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
	for _, column := range slices.Backward(columns) {
		ranks, rankBits := column.ranks, bits.Len64(column.highest)
		for done := 0; done < rankBits; done += 64 - rowBits {
			for i, word := range words {
				row := word & rowMask
				words[i] = ranks[row]>>(done&63)<<rowBits | row
			}
			width := min(rankBits-done, 64-rowBits)
			passes := (width + digitLimit - 1) / digitLimit
			digitBits := (width + passes - 1) / passes
			for shift := rowBits; shift < rowBits+width; shift += digitBits {
				distribute(words, spare, shift, digitBits)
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

func distribute(from, to []uint64, shift, digitBits int) {
	var starts [1 << mostDigitBits]int32
	shift &= 63
	mask := (uint64(1)<<digitBits - 1) & uint64(len(starts)-1)
	for _, word := range from {
		starts[word>>shift&mask]++
	}
	var start int32
	for digit, count := range starts[:mask+1] {
		starts[digit], start = start, start+count
	}
	for _, word := range from {
		next := &starts[word>>shift&mask]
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
