package swar

import (
	"math/bits"
	"slices"
)

// AppendIndexes adds the place of each c in text.
func AppendIndexes(places []int32, text string, c byte) []int32 {
	const chunk = 64
	for start := 0; start < len(text); {
		places, start = fillIndexes(slices.Grow(places, 16*chunk), text, start, c)
	}
	return places
}

// fillIndexes goes on from start while places has room.
func fillIndexes(places []int32, text string, start int, c byte) (_ []int32, end int) {
	const chunk = 64
	count, repeated := len(places), uint64(c)*EveryByte
	places = places[:cap(places)]
	for ; start+chunk <= len(text) && count+chunk <= len(places); start += chunk {
		part := text[start : start+chunk]
		marks := bitsFor(Word(part, 0)^repeated) | bitsFor(Word(part, 8)^repeated)<<8 | bitsFor(Word(part, 16)^repeated)<<16 |
			bitsFor(Word(part, 24)^repeated)<<24 | bitsFor(Word(part, 32)^repeated)<<32 | bitsFor(Word(part, 40)^repeated)<<40 |
			bitsFor(Word(part, 48)^repeated)<<48 | bitsFor(Word(part, 56)^repeated)<<56
		// Writing more places than there are costs less than a loop whose end the processor cannot predict.
		at, next := count, count+bits.OnesCount64(marks)
		for ; at < next || at == count; at += 4 {
			four := places[at : at+4]
			four[0], marks = int32(start+bits.TrailingZeros64(marks)), marks&(marks-1)
			four[1], marks = int32(start+bits.TrailingZeros64(marks)), marks&(marks-1)
			four[2], marks = int32(start+bits.TrailingZeros64(marks)), marks&(marks-1)
			four[3], marks = int32(start+bits.TrailingZeros64(marks)), marks&(marks-1)
		}
		count = next
	}
	for ; start < len(text) && count+chunk <= len(places); start++ {
		if text[start] == c {
			places[count] = int32(start)
			count++
		}
	}
	return places[:count], start
}

// bitsFor gives a bit for each zero byte of a word.
func bitsFor(word uint64) uint64 { return allZeros(word) * 0x0002040810204081 >> 56 }
