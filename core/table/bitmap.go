package table

import (
	"iter"
	"math"
	"math/bits"
	"slices"
)

// Bitmap is a set of row numbers. It grows as rows are added, so nil is the empty set.
type Bitmap []uint64

// Has reports whether row is in the set.
func (b Bitmap) Has(row int) bool {
	word := uint(row) / 64
	return word < uint(len(b)) && b[word]&(1<<(uint(row)%64)) != 0
}

// Add puts row in the set.
func (b *Bitmap) Add(row int) {
	word := row / 64
	for len(*b) <= word {
		*b = append(*b, 0)
	}
	(*b)[word] |= 1 << (row % 64)
}

// Remove takes row out of the set.
func (b Bitmap) Remove(row int) {
	if word := row / 64; word < len(b) {
		b[word] &^= 1 << (row % 64)
	}
}

// Count gives the size of the set.
func (b Bitmap) Count() int {
	count := 0
	for _, word := range b {
		count += bits.OnesCount64(word)
	}
	return count
}

// Union gives a new set with the rows of both.
func (b Bitmap) Union(other Bitmap) Bitmap {
	if len(b) < len(other) {
		b, other = other, b
	}
	union := slices.Clone(b)
	for i, word := range other {
		union[i] |= word
	}
	return union
}

// All yields the rows in ascending order.
func (b Bitmap) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range b {
			for ; word != 0; word &= word - 1 {
				if !yield(i*64 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// Take gives the positions in rows whose row is in the set.
func (b Bitmap) Take(rows []int32) Bitmap { return takeBits(b, rows) }

func takeBits[P Position](b Bitmap, rows []P) Bitmap {
	if len(b) == 0 {
		return nil
	}
	taken := make(Bitmap, (len(rows)+63)/64)
	for at := range taken {
		var word uint64
		for i, row := range rows[64*at : min(64*at+64, len(rows))] {
			if from := uint(row) / 64; from < uint(len(b)) {
				word |= b[from] >> (uint(row) % 64) & 1 << (i & 63)
			}
		}
		taken[at] = word
	}
	return taken.trimmed()
}

func (b Bitmap) slice(start, end int) Bitmap {
	if end = min(end, 64*len(b)); start >= end {
		return nil
	}
	part, from, shift := make(Bitmap, (end-start+63)/64), b[start/64:], start%64
	for i := range part {
		if part[i] = from[i] >> shift; i+1 < len(from) {
			part[i] |= from[i+1] << (64 - shift)
		}
	}
	part[len(part)-1] &= math.MaxUint64 >> (64*len(part) - (end - start))
	return part.trimmed()
}

// addFrom adds the rows of another set, moved up by first.
func (b *Bitmap) addFrom(first int, other Bitmap) {
	if other = other.trimmed(); other == nil {
		return
	}
	shift := first % 64
	*b = append(*b, make(Bitmap, max(0, first/64+len(other)+1-len(*b)))...)
	into := (*b)[first/64:]
	for i, word := range other {
		into[i] |= word << shift
		into[i+1] |= word >> (64 - shift)
	}
}

// trimmed makes the empty set nil.
func (b Bitmap) trimmed() Bitmap {
	for len(b) > 0 && b[len(b)-1] == 0 {
		b = b[:len(b)-1]
	}
	if len(b) == 0 {
		return nil
	}
	return b
}
