// Package swar reads text eight bytes at a time. In WebAssembly the standard library goes byte by byte.
package swar

import (
	"math/bits"
	"runtime"
	"strings"
)

const (
	// EveryByte times a byte repeats it through a word.
	EveryByte = 0x0101010101010101
	// HighBits holds the top bit of each byte.
	HighBits = 0x80 * EveryByte
	lowBits  = 0x7f * EveryByte

	inWasm = runtime.GOARCH == "wasm"
	// stride is four words, which share one turn of a loop and one check of bounds.
	stride = 32
)

// HalfWord reads four bytes.
func HalfWord(text string, at int) uint64 {
	text = text[at : at+4]
	return uint64(uint32(text[0]) | uint32(text[1])<<8 | uint32(text[2])<<16 | uint32(text[3])<<24)
}

// Zeros sets the top bit of a word's first zero byte, and of none before it.
func Zeros(word uint64) uint64 { return (word - EveryByte) &^ word & HighBits }

// allZeros sets the top bit of every zero byte.
func allZeros(word uint64) uint64 {
	return ^((word&lowBits + lowBits) | word | lowBits)
}

// First gives the place of the first byte that has a bit set.
func First(marks uint64) int { return int(uint(bits.TrailingZeros64(marks)) / 8) }

// Window is how many bytes Either looks at.
const Window = 64

// Either sets a bit for each byte at the start of a text that is one of two ASCII characters.
// A loop over the bits need not wait for one search to end before it starts the next.
func Either(text string, one, other byte) (marks uint64) {
	text = text[:Window]
	ones, others := uint64(one)*EveryByte, uint64(other)*EveryByte
	in := func(at int) uint64 {
		const gather = 0x0002040810204081 // moves the top bit of each byte into the last byte
		word := Word(text, at)
		low := word & lowBits
		return (HighBits &^ (((low^ones)+lowBits)&((low^others)+lowBits) | word)) * gather >> 56 << at
	}
	return in(0) | in(8) | in(16) | in(24) | in(32) | in(40) | in(48) | in(56)
}

// IndexByte is strings.IndexByte.
func IndexByte(text string, c byte) int {
	if inWasm {
		return indexByte(text, c)
	}
	return strings.IndexByte(text, c)
}

func indexByte(text string, c byte) int {
	at, repeated := 0, uint64(c)*EveryByte
	for ; at+stride < len(text); at += stride {
		four := text[at : at+stride]
		if Zeros(Word(four, 0)^repeated)|Zeros(Word(four, 8)^repeated)|Zeros(Word(four, 16)^repeated)|Zeros(Word(four, 24)^repeated) != 0 {
			break
		}
	}
	for ; at+8 < len(text); at += 8 {
		if marks := Zeros(Word(text, at) ^ repeated); marks != 0 {
			return at + First(marks)
		}
	}
	if last := len(text) - 8; last >= 0 {
		if marks := Zeros(Word(text, last) ^ repeated); marks != 0 {
			return last + First(marks)
		}
		return -1
	}
	for ; at < len(text); at++ {
		if text[at] == c {
			return at
		}
	}
	return -1
}

// Count counts a byte.
func Count(text string, c byte) int {
	if inWasm {
		return count(text, c)
	}
	return strings.Count(text, string([]byte{c}))
}

func count(text string, c byte) (found int) {
	at, repeated := 0, uint64(c)*EveryByte
	for ; at+stride <= len(text); at += stride {
		four := text[at : at+stride]
		found += bits.OnesCount64(allZeros(Word(four, 0)^repeated) | allZeros(Word(four, 8)^repeated)>>1 |
			allZeros(Word(four, 16)^repeated)>>2 | allZeros(Word(four, 24)^repeated)>>3)
	}
	for ; at < len(text); at++ {
		if text[at] == c {
			found++
		}
	}
	return found
}
