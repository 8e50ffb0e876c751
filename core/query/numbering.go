package query

import (
	"math"
	"math/bits"

	"forebay/core/table"
)

// numbering gives distinct integers the numbers 0, 1, 2… in the order in which it meets them; null gets one too.
// While the integers lie close together it indexes an array by them, and after that it hashes.
type numbering struct {
	// keys lists the integers by their numbers.
	keys        []int64
	nullPlusOne uint32

	// direct holds, at key-lowest, the key's number plus one.
	direct []uint32
	lowest int64
	// slots is an open-addressing table, since Go's map is several times slower in WebAssembly.
	slots []numberingSlot

	// likely is the count to make room for, as foreseen when it was foreseenAt. LikelyHighest is the same for a key.
	likely, foreseenAt int
	likelyHighest      int64
}

// numberingSlot keeps the hash so that growing, and most misses, never read a key.
type numberingSlot struct{ hash, numberPlusOne uint32 }

const (
	// directSpread is how many array entries each known key, and each row of a batch, may justify. Up to
	// cachedDirect entries, it is four times as many.
	directSpread = 16
	cachedDirect = 1 << 19
	mostDirect   = 1 << 22
	// fibonacci is 2^64 divided by the golden ratio; multiplying by it spreads keys over the top bits.
	fibonacci = 0x9e3779b97f4a7c15
)

func (n *numbering) count() int { return len(n.keys) }

// foresee follows each batch.
func (n *numbering) foresee(rows, batchesAhead int) {
	n.likely, n.foreseenAt = forecast(n.count(), n.count()-n.foreseenAt, rows, batchesAhead), n.count()
}

// number writes the number of each key to out.
func (n *numbering) number(keys []int64, nulls table.Bitmap, out []uint32) {
	low, high := int64(math.MaxInt64), int64(math.MinInt64)
	if n.slots == nil {
		for row, key := range keys {
			if (key < low || key > high) && !nulls.Has(row) {
				low, high = min(low, key), max(high, key)
			}
		}
	}
	numberWithin(n, keys, nulls, out, low, high, 0)
}

// numberWithin is number for keys that are known to lie from low to high, as a dictionary's codes are.
// Spare counts the keys that take memory elsewhere already.
func numberWithin[Key int64 | uint32](n *numbering, keys []Key, nulls table.Bitmap, out []uint32, low, high int64, spare int) {
	if n.slots == nil && !n.cover(low, high, len(n.keys)+len(keys)+spare) {
		n.rehash(len(n.keys))
	}
	start := 0
	for null := range nulls.All() {
		numberRun(n, keys[start:null], out[start:null])
		if n.nullPlusOne == 0 {
			n.keys = append(n.keys, 0)
			n.nullPlusOne = uint32(len(n.keys))
		}
		out[null], start = n.nullPlusOne-1, null+1
	}
	numberRun(n, keys[start:], out[start:])
}

// numberRun makes room for a few keys at a time. The loops that number them then hold no call, for which
// WebAssembly would keep their variables in memory.
func numberRun[Key int64 | uint32](n *numbering, keys []Key, out []uint32) {
	const atOnce = 256
	for start := 0; start < len(keys); start += atOnce {
		part := keys[start:min(start+atOnce, len(keys))]
		if n.keys = grownTo(n.keys, len(n.keys)+len(part), n.likely)[:len(n.keys)]; n.slots == nil {
			numberDirectly(n, part, out[start:])
			continue
		}
		if 2*(len(n.keys)+len(part)) > len(n.slots) {
			n.rehash(len(n.keys) + len(part))
		}
		prefetch(n, part)
		numberByHash(n, part, out[start:])
	}
}

func numberDirectly[Key int64 | uint32](n *numbering, keys []Key, out []uint32) {
	direct, lowest, known, count := n.direct, n.lowest, n.keys[:cap(n.keys)], len(n.keys)
	out = out[:len(keys)]
	for i, key := range keys {
		entry := &direct[int64(key)-lowest]
		if *entry == 0 {
			known[count] = int64(key)
			count++
			*entry = uint32(count)
		}
		out[i] = *entry - 1
	}
	n.keys = n.keys[:count]
}

func numberByHash[Key int64 | uint32](n *numbering, keys []Key, out []uint32) {
	slots, shift, known, count := n.slots, shiftFor(n.slots), n.keys[:cap(n.keys)], len(n.keys)
	out = out[:len(keys)]
	for i, key := range keys {
		hash := hashOf(int64(key))
		for at := int(hash >> shift); ; at = (at + 1) & (len(slots) - 1) {
			slot := &slots[at]
			if slot.numberPlusOne == 0 {
				known[count] = int64(key)
				count++
				*slot = numberingSlot{hash, uint32(count)}
			} else if slot.hash != hash || known[slot.numberPlusOne-1] != int64(key) {
				continue
			}
			out[i] = slot.numberPlusOne - 1
			break
		}
	}
	n.keys = n.keys[:count]
}

// prefetch waits for the slots of many keys at once. Its result only keeps the compiler from dropping the reads.
//
//go:noinline
func prefetch[Key int64 | uint32](n *numbering, keys []Key) (sum int64) {
	const fitsTheCache = 16 << 10
	if len(n.keys) < fitsTheCache {
		return 0
	}
	slots, shift, known := n.slots, shiftFor(n.slots), n.keys
	for _, key := range keys {
		hash := hashOf(int64(key))
		slot := slots[hash>>shift]
		sum += known[(max(slot.numberPlusOne, 1)-1)*uint32(table.OfBool(slot.hash == hash).Int())]
	}
	return sum
}

func hashOf(key int64) uint32 { return uint32((uint64(key) ^ uint64(key)>>29) * fibonacci >> 32) }

// shiftFor leaves of a hash the top bits, which say where its slot is. So old slots go to new ones in order.
func shiftFor(slots []numberingSlot) int { return bits.LeadingZeros32(uint32(len(slots)-1)) & 31 }

// rehash makes room for so many keys.
func (n *numbering) rehash(count int) {
	old := n.slots
	if old == nil {
		old = make([]numberingSlot, len(n.keys))
		for number, key := range n.keys {
			if numberPlusOne := uint32(number + 1); numberPlusOne != n.nullPlusOne {
				old[number] = numberingSlot{hashOf(key), numberPlusOne}
			}
		}
	}
	slots := table.Zeros[numberingSlot](1 << bits.Len(uint(max(3*count, 2*n.likely)+63)))
	shift, used := shiftFor(slots), 0
	for _, slot := range old { // without a branch, since half are empty
		old[used] = slot
		used += int(min(slot.numberPlusOne, 1))
	}
	for _, slot := range old[:used] {
		at := int(slot.hash >> shift)
		for slots[at].numberPlusOne != 0 {
			at = (at + 1) & (len(slots) - 1)
		}
		slots[at] = slot
	}
	n.slots, n.direct = slots, nil
}

// cover stretches the array from low to high, and reports whether that was worth its memory.
func (n *numbering) cover(low, high int64, mostKeys int) bool {
	if n.direct != nil {
		low, high = min(low, n.lowest), max(high, n.lowest+int64(len(n.direct))-1)
	}
	spread := uint64(high - low)
	switch {
	case low > high || spread < uint64(len(n.direct)):
		return true
	case spread >= uint64(min(max(directSpread*mostKeys, min(4*directSpread*mostKeys, cachedDirect)), mostDirect)) || low < math.MinInt64/2 || high > math.MaxInt64/2:
		return false
	}
	if n.direct == nil {
		n.direct, n.lowest = table.Zeros[uint32](int(spread+1)), low
		return true
	}
	// Room on the side that grew, so that rising or falling keys do not copy the array for every batch.
	room := int64(min(spread/2, mostDirect-1-spread))
	switch {
	case low < n.lowest:
		low -= room
	case n.likelyHighest > high:
		high = min(max(n.likelyHighest, high+room/2), low+mostDirect-1)
	default:
		high += room
	}
	direct := table.Zeros[uint32](int(high - low + 1))
	copy(direct[n.lowest-low:], n.direct)
	n.direct, n.lowest = direct, low
	return true
}
