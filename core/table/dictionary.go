package table

import (
	"hash/maphash"
	"math/bits"
	"slices"

	"forebay/core/swar"
)

var (
	dictionarySeed = maphash.MakeSeed()
	digestSeed     = maphash.String(dictionarySeed, "seed")
)

// Dictionary numbers distinct strings from 0, in the order in which it meets them, and keeps its own copies.
// It is an open-addressing table because Go's map is several times slower in WebAssembly.
// The zero Dictionary is ready.
type Dictionary struct {
	texts   []string
	digests []digest
	slots   []dictionarySlot
	arena   Arena
	likely  int
}

// digest is all of a short string with its length, so that it is compared without a call or another cache miss.
// Of a longer one it is the hash.
type digest struct{ head, tail uint64 }

const longestDigested = 15

// dictionarySlot keeps the hash so that growing, and most misses, never read a string.
type dictionarySlot struct {
	hash        uint32
	codePlusOne uint32
}

// Expect tells how many strings to make room for, when more is next needed.
func (d *Dictionary) Expect(count int) { d.likely = count }

// Code gives the number of text, adding it if it is new.
func (d *Dictionary) Code(text string) uint32 {
	var digests [1]digest
	var codes [1]uint32
	d.code([]string{text}, digests[:], codes[:])
	return codes[0]
}

// codedAtOnce is few enough for their slots to stay in the nearest cache.
const codedAtOnce = 128

// CodeAll is Code for many strings. It waits for the memory of many at once, which in a large dictionary is most of the work.
func (d *Dictionary) CodeAll(texts []string, codes []uint32) {
	var digests [codedAtOnce]digest
	for start := 0; start < len(texts); start += len(digests) {
		part := texts[start:min(start+len(digests), len(texts))]
		d.code(part, digests[:len(part)], codes[start:])
	}
}

func (d *Dictionary) code(texts []string, digests []digest, codes []uint32) {
	for 2*(len(d.texts)+len(texts)) > len(d.slots) {
		d.grow()
	}
	const fitsTheCache = 4 << 10
	if digestAll(texts, digests); len(d.texts) > fitsTheCache && len(texts) > 1 {
		d.prefetch(digests)
	}
	for i := 0; i < len(texts); i++ {
		known, free := d.lookUp(texts[i:], digests[i:], codes[i:])
		if i += known; i < len(texts) {
			codes[i] = uint32(len(d.texts))
			d.texts, d.digests = append(d.texts, d.arena.Text(texts[i])), append(d.digests, digests[i])
			*free = dictionarySlot{digests[i].hash(), codes[i] + 1}
		}
	}
}

// CodeEach adds each text to the dictionary beside it. Like CodeAll, it waits for the memory of all at once.
func CodeEach(dictionaries []*Dictionary, texts []string) {
	digests := slices.Grow(make([]digest, 0, 128), len(texts))[:len(texts)]
	digestAll(texts, digests)
	prefetchEach(dictionaries, digests)
	for i, text := range texts {
		dictionaries[i].Code(text)
	}
}

//go:noinline
func prefetchEach(dictionaries []*Dictionary, wanted []digest) (sum uint32) {
	for i, digest := range wanted {
		if slots := dictionaries[i].slots; len(slots) > 0 {
			sum += slots[digest.hash()&uint32(len(slots)-1)].hash
		}
	}
	return sum
}

// prefetch reads what lookUp will, in loops so short that many reads are under way at once.
// Its result only keeps the compiler from dropping them.
//
//go:noinline
func (d *Dictionary) prefetch(wanted []digest) (sum uint64) {
	var room [codedAtOnce]uint32
	places, slots, digests := room[:len(wanted)], d.slots, d.digests
	for i, digest := range wanted {
		places[i] = digest.hash() & uint32(len(slots)-1)
	}
	for i, at := range places {
		places[i] = max(slots[at].codePlusOne, 1) - 1
	}
	for _, code := range places {
		sum += digests[code].head
	}
	return sum
}

// Find gives the number of text, if it has one.
func (d *Dictionary) Find(text string) (code uint32, found bool) {
	if d.slots == nil {
		return 0, false
	}
	texts, digests, codes := []string{text}, make([]digest, 1), make([]uint32, 1)
	digestAll(texts, digests)
	known, _ := d.lookUp(texts, digests, codes)
	return codes[0], known == 1
}

// Texts lists the strings by their numbers.
func (d *Dictionary) Texts() []string { return d.texts }

// lookUp stops at the first new string, and gives the slot for it. Here and in digestAll a short string costs no call.
func (d *Dictionary) lookUp(texts []string, wanted []digest, codes []uint32) (known int, free *dictionarySlot) {
	slots, digests, mask := d.slots, d.digests, uint32(len(d.slots)-1)
	for i, text := range texts {
		hash := wanted[i].hash()
		for at := hash & mask; ; at = (at + 1) & mask {
			slot := slots[at]
			if slot.codePlusOne == 0 {
				return i, &slots[at]
			}
			if code := slot.codePlusOne - 1; slot.hash == hash && digests[code] == wanted[i] && (len(text) <= longestDigested || d.texts[code] == text) {
				codes[i] = code
				break
			}
		}
	}
	return len(texts), nil
}

func digestAll(texts []string, digests []digest) {
	for i, text := range texts {
		var d digest
		switch length := len(text); {
		case length > longestDigested:
			d.head = maphash.String(dictionarySeed, text)
		case length >= 8:
			d.head, d.tail = swar.Word(text, 0), swar.Word(text, length-8)&^0xff
		case length >= 4:
			d.head = swar.HalfWord(text, 0) | swar.HalfWord(text, length-4)<<32
		case length > 0:
			d.head = uint64(text[0]) | uint64(text[length/2])<<8 | uint64(text[length-1])<<16
		}
		d.tail |= uint64(min(len(text), longestDigested+1))
		digests[i] = d
	}
}

func (d digest) hash() uint32 { return uint32(mix(mix(mix(d.head^digestSeed) + d.tail))) }

func mix(word uint64) uint64 {
	word *= 0x9e3779b97f4a7c15
	return word ^ word>>32
}

func (d *Dictionary) grow() {
	slots := Zeros[dictionarySlot](max(16, 2*len(d.slots), 1<<bits.Len(uint(2*d.likely))))
	mask := uint32(len(slots) - 1)
	used := 0
	for _, slot := range d.slots { // without a branch, since half are empty
		d.slots[used] = slot
		used += int(min(slot.codePlusOne, 1))
	}
	for _, slot := range d.slots[:used] {
		at := slot.hash & mask
		for slots[at].codePlusOne != 0 {
			at = (at + 1) & mask
		}
		slots[at] = slot
	}
	more := len(slots)/2 - len(d.texts)
	d.slots, d.texts, d.digests = slots, WithRoom(d.texts, more), WithRoom(d.digests, more)
}
