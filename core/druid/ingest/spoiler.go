package ingest

import (
	"math/bits"

	"github.com/cespare/xxhash/v2"

	"forebay/core/query"
	"forebay/core/table"
)

// spoiler finds the first column without which the fewest distinct rows would be left. It is found only if those are
// at most half. A row's hash is the sum of those of its cells, so that leaving one out is a subtraction.
func spoiler(columns []table.Column, rows int) (place, left int, found bool) {
	totals, rest := make([]int64, rows), make([]int64, rows)
	for i := range columns {
		hashCells(&columns[i], i, rest)
		for row, hash := range rest {
			totals[row] += hash
		}
	}
	seen := make(table.Bitmap, 1<<bits.Len(uint(rows/16)))
	left = rows / 2
	for i := len(columns) - 1; i >= 0; i-- {
		hashCells(&columns[i], i, rest)
		clear(seen)
		for row, total := range totals {
			rest[row] = total - rest[row]
			seen[uint64(rest[row])/64&uint64(len(seen)-1)] |= 1 << (uint64(rest[row]) % 64)
		}
		// Hashes that share a bit count once, so this cheap count is never too high. It rules out most columns.
		if seen.Count() > left {
			continue
		}
		if distinct := countDistinct(rest); distinct <= left {
			place, left, found = i, distinct, true
		}
	}
	return place, left, found
}

func countDistinct(numbers []int64) int {
	const atOnce = 4 << 10
	var distinct query.Grouper
	for start := 0; start < len(numbers); start += atOnce {
		part := numbers[start:min(start+atOnce, len(numbers))]
		distinct.Number([]table.Column{{Kind: table.Long, Ints: part}}, len(part))
	}
	return distinct.Count()
}

// hashCells gives equal cells equal hashes, which differ from those of any other place. A null has 0.
func hashCells(column *table.Column, place int, hashes []int64) {
	var key []byte
	seed := scramble(uint64(place) + 1)
	for row := range hashes {
		var hash uint64
		switch {
		case column.IsNull(row):
			hashes[row] = 0
			continue
		case column.Ints != nil:
			hash = uint64(column.Ints[row])
		case column.Texts != nil:
			hash = xxhash.Sum64String(column.Text(row))
		default:
			key = query.AppendKey(key[:0], column.Cell(row))
			hash = xxhash.Sum64(key)
		}
		hashes[row] = int64(scramble(hash + seed))
	}
}

// scramble is the last step of SplitMix64.
func scramble(n uint64) uint64 {
	n = (n ^ n>>30) * 0xbf58476d1ce4e5b9
	n = (n ^ n>>27) * 0x94d049bb133111eb
	return n ^ n>>31
}
