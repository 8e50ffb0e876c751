package swar

import (
	"encoding/binary"
	"math"
	"slices"
)

// These functions write whole words, and so may change the spare capacity of a slice beyond what they add.

// AppendPlain copies text up to its first byte that is a, b or below a space, and gives the text from there on.
func AppendPlain(out []byte, text string, a, b byte) (_ []byte, rest string) {
	if cap(out)-len(out) < len(text)+8 {
		out = slices.Grow(out, len(text)+8)
	}
	room, everyA, everyB := out[len(out):cap(out)], uint64(a)*EveryByte, uint64(b)*EveryByte
	for at := 0; ; at += 8 {
		// The zeros after the last byte are below a space, and so end the loop.
		var word uint64
		switch left := len(text) - at; {
		case left >= 8:
			word = Word(text, at)
		case at > 0:
			word = Word(text, len(text)-8) >> 8 >> (uint(56-8*left) % 64)
		case left >= 4:
			word = HalfWord(text, 0) | HalfWord(text, left-4)<<(uint(8*left-32)%64)
		case left > 0:
			word = uint64(text[0]) | uint64(text[left/2])<<(uint(left/2*8)%64) | uint64(text[left-1])<<(uint(8*left-8)%64)
		}
		binary.LittleEndian.PutUint64(room[at:], word)
		if marks := (word-' '*EveryByte)&^word&HighBits | Zeros(word^everyA) | Zeros(word^everyB); marks != 0 {
			at += First(marks)
			return out[:len(out)+at], text[at:]
		}
	}
}

// AppendInteger is strconv.AppendInt in base 10.
func AppendInteger(out []byte, n int64) []byte {
	size := uint64(n)
	if n < 0 {
		out, size = append(out, '-'), -size
	}
	if size < 10 {
		return append(out, '0'+byte(size))
	}
	if size >= 1e8 {
		return binary.LittleEndian.AppendUint64(AppendInteger(out, int64(size/1e8)), eightDigits(size%1e8)|'0'*EveryByte)
	}
	digits := eightDigits(size)
	zeros := First(digits)
	return binary.LittleEndian.AppendUint64(out, (digits|'0'*EveryByte)>>(uint(8*zeros)%64))[:len(out)+8-zeros]
}

// eightDigits puts a digit in each byte: it splits a number into two of four digits, four of two, and eight of one.
func eightDigits(n uint64) uint64 {
	high := n * 109951163 >> 40
	fours := high | (n-high*1e4)<<32
	high = fours * 10486 >> 20 & 0x0000007f0000007f
	twos := high | (fours-high*100)<<16
	high = twos * 103 >> 10 & 0x000f000f000f000f
	return high | (twos-high*10)<<8
}

// AppendDecimal writes a double such as -12.5 or 3, if it is not 0 and has at most four decimals and 15 digits, as most
// have. No fewer digits give the same double.
func AppendDecimal(out []byte, f float64) (_ []byte, ok bool) {
	const scale = 1e4
	size := math.Abs(f)
	units := int64(size*scale + 0.5)
	if units <= 0 || units >= 1e15 || float64(units)/scale != size {
		return out, false
	}
	if f < 0 {
		out = append(out, '-')
	}
	out = AppendInteger(out, units/scale)
	if decimals := eightDigits(uint64(units%scale)) >> 32; decimals != 0 {
		for out = append(out, '.'); decimals != 0; decimals >>= 8 {
			out = append(out, '0'+byte(decimals))
		}
	}
	return out, true
}
