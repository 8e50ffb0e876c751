package swar

import (
	"math/bits"
	"slices"
)

// AppendIndexes adds the place of each c in text.
func AppendIndexes(places []int32, text string, c byte) []int32 {
	if len(text) < 8 {
		for at := range len(text) {
			if text[at] == c {
				places = append(places, int32(at))
			}
		}
		return places
	}
	count, repeated := len(places), uint64(c)*EveryByte
	// With a bit for each of 64 bytes, the loop over them most often takes as many turns as it did for the last text.
	for start := 0; start < len(text); start += 64 {
		if places = places[:count]; cap(places)-count < 64 {
			places = slices.Grow(places, 64)
		}
		places = places[:cap(places)]
		var marks uint64
		at, end := start, min(start+64, len(text))
		for ; at+8 <= end; at += 8 {
			marks |= bitForEachByte(allZeros(Word(text, at)^repeated)) << (uint(at) % 64)
		}
		if at < end {
			marks |= bitForEachByte(allZeros(Word(text, end-8)^repeated)) >> (uint(at+8-end) % 64) << (uint(at) % 64)
		}
		for ; marks != 0; marks &= marks - 1 {
			places[count] = int32(start + bits.TrailingZeros64(marks))
			count++
		}
	}
	return places[:count]
}

// bitForEachByte gathers the top bits of a word's bytes, if no others are set.
func bitForEachByte(marks uint64) uint64 { return marks * 0x0002040810204081 >> 56 }
