package infer

import (
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"forebay/core/diag"
	"forebay/core/table"
)

const (
	// exactDistinct is how many values are counted exactly.
	exactDistinct = 32
	// registerBits gives the estimate a standard error of 2.3%.
	registerBits = 11
	registers    = 1 << registerBits
	keptExamples = 3
	// mostMarks take the room of the registers.
	mostMarks = registers / 4
)

// hashSet is open-addressed; 0 marks a free place.
type hashSet [2 * exactDistinct]uint64

// mark is a register of HyperLogLog, and the rank that a value raises it to.
type mark struct {
	register uint16
	rank     uint8
}

func markOf(hash uint64) mark {
	return mark{uint16(hash % registers), uint8(bits.LeadingZeros64(hash) + 1)}
}

func (m mark) raise(ranks *[registers]uint8) {
	rank := &ranks[m.register%registers]
	*rank = max(*rank, m.rank)
}

// Distinct counts different scalars in bounded memory: exactly while they are few, then by HyperLogLog.
// The hash has no seed, so the count is the same in every run.
type Distinct struct {
	// Examples are the first different values, clipped for a message.
	Examples []string
	// count stops when it is past exactDistinct.
	count int
	few   *hashSet
	// marks stand for the registers until there are enough of them. Thousands of fields thus take
	// no more memory than their values, and do not miss the cache for each one.
	marks []mark
	many  *[registers]uint8
}

func (d *Distinct) add(text string) {
	if hash := xxhash.Sum64String(text); d.many != nil {
		markOf(hash).raise(d.many)
	} else if d.addHash(hash) && len(d.Examples) < keptExamples {
		d.Examples = append(d.Examples, strings.Clone(diag.Clip(text)))
	}
}

// addHash reports whether the value is known to be new.
func (d *Distinct) addHash(hash uint64) bool {
	if !d.Exact() {
		d.addMark(markOf(hash))
		return false
	}
	if d.few == nil {
		d.few = new(hashSet)
	}
	at := hash % uint64(len(d.few))
	for ; d.few[at] != 0; at = (at + 1) % uint64(len(d.few)) {
		if d.few[at] == hash {
			return false
		}
	}
	d.few[at] = hash
	if d.count++; !d.Exact() {
		d.estimateFromNowOn()
	}
	return true
}

func (d *Distinct) addMark(m mark) {
	if d.many != nil {
		m.raise(d.many)
	} else if d.marks = append(table.WithRoom(d.marks, 1), m); len(d.marks) >= mostMarks {
		d.many, d.marks = d.ranks(), nil
	}
}

func (d *Distinct) ranks() *[registers]uint8 {
	if d.many != nil {
		return d.many
	}
	ranks := new([registers]uint8)
	for _, m := range d.marks {
		m.raise(ranks)
	}
	return ranks
}

// contains answers only while the count is exact.
func (d *Distinct) contains(text string) bool {
	return d.few != nil && slices.Contains(d.few[:], xxhash.Sum64String(text))
}

func (d *Distinct) estimateFromNowOn() {
	few := d.few
	d.few, d.count, d.marks = nil, exactDistinct+1, slices.Grow(d.marks, len(hashSet{}))
	d.addHashes(few)
}

func (d *Distinct) addHashes(hashes *hashSet) {
	for i := 0; hashes != nil && i < len(hashes); i++ {
		if hashes[i] != 0 {
			d.addHash(hashes[i])
		}
	}
}

func (d *Distinct) merge(later *Distinct) {
	for _, example := range later.Examples {
		if len(d.Examples) < keptExamples && !slices.Contains(d.Examples, example) {
			d.Examples = append(d.Examples, example)
		}
	}
	if d.addHashes(later.few); d.Exact() && !later.Exact() {
		d.estimateFromNowOn()
	}
	for _, m := range later.marks {
		d.addMark(m)
	}
	if later.many == nil {
		return
	}
	d.many, d.marks = d.ranks(), nil
	for i, rank := range later.many {
		d.many[i] = max(d.many[i], rank)
	}
}

// Exact reports whether Count is more than an estimate.
func (d *Distinct) Exact() bool { return d.count <= exactDistinct }

// Count gives the number of different values.
func (d *Distinct) Count() int {
	if d.Exact() {
		return d.count
	}
	sum, empty := 0.0, 0.0
	for _, rank := range d.ranks() {
		sum += 1 / float64(uint64(1)<<min(rank, 63))
		if rank == 0 {
			empty++
		}
	}
	estimate := 0.7213 / (1 + 1.079/registers) * registers * registers / sum
	if estimate <= 2.5*registers && empty > 0 {
		estimate = registers * math.Log(registers/empty)
	}
	return max(exactDistinct+1, int(math.Round(estimate)))
}
