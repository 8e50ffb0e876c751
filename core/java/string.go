package java

import (
	"unicode/utf16"
	"unicode/utf8"

	"forebay/core/swar"
)

// Trim is String.trim: it removes blanks and control characters up to U+0020, and no other space.
func Trim(s string) string {
	for s != "" && s[0] <= ' ' {
		s = s[1:]
	}
	for s != "" && s[len(s)-1] <= ' ' {
		s = s[:len(s)-1]
	}
	return s
}

// Length is String.length: the number of UTF-16 units, which is never more than len(s).
func Length(s string) int {
	units := 0
	for s != "" {
		ascii := 0
		for ascii+8 <= len(s) {
			plain := swar.First(swar.Word(s, ascii) & swar.HighBits)
			if ascii += plain; plain < 8 {
				break
			}
		}
		if units, s = units+ascii, s[ascii:]; s != "" {
			r, size := utf8.DecodeRuneInString(s)
			units, s = units+utf16.RuneLen(r), s[size:]
		}
	}
	return units
}

// Substring is String.substring, with positions in UTF-16 units clamped to the string. Half of a
// surrogate pair becomes "?", as it does when Java encodes the result.
func Substring(s string, begin, end int) string {
	begin = max(begin, 0)
	if end <= begin {
		return ""
	}
	from, splitsFirst := Offset(s, begin)
	if splitsFirst {
		return "?" + Substring(s[from+utf8.UTFMax:], 0, end-begin-1)
	}
	length, splitsLast := Offset(s[from:], end-begin)
	if splitsLast {
		return s[from:from+length] + "?"
	}
	return s[from : from+length]
}

// Offset turns a position in UTF-16 units into one in bytes, clamped to the string. A position
// inside a surrogate pair gives the start of that character, and split. [Length] of a prefix is the inverse.
func Offset(s string, units int) (offset int, split bool) {
	ascii := asciiPrefix(s[:min(max(units, 0), len(s))])
	units -= ascii
	for i, r := range s[ascii:] {
		if units < utf16.RuneLen(r) {
			return ascii + i, units > 0
		}
		units -= utf16.RuneLen(r)
	}
	return len(s), false
}

// Compare is String.compareTo: the difference of the first unequal UTF-16 units, or else of the
// lengths. Unlike byte order, it puts an emoji before U+E000 to U+FFFF.
func Compare(a, b string) int {
	same := 0
	for same < len(a) && same < len(b) && a[same] == b[same] {
		same++
	}
	switch {
	case same == len(a) && same == len(b):
		return 0
	case same == len(a) || same == len(b):
		return Length(a[same:]) - Length(b[same:])
	case a[same]|b[same] < utf8.RuneSelf:
		return int(a[same]) - int(b[same])
	}
	start := same
	for start > 0 && !utf8.RuneStart(a[start]) {
		start--
	}
	x, _ := utf8.DecodeRuneInString(a[start:])
	y, _ := utf8.DecodeRuneInString(b[start:])
	if x == y { // broken UTF-8 still needs a total order
		return int(a[same]) - int(b[same])
	}
	if firstUnit(x) != firstUnit(y) {
		return int(firstUnit(x) - firstUnit(y))
	}
	return int(x - y)
}

func firstUnit(r rune) rune {
	if r > 0xFFFF {
		r, _ = utf16.EncodeRune(r)
	}
	return r
}

// asciiPrefix counts the leading ASCII bytes, eight at a time.
func asciiPrefix(s string) int {
	rest := s
	for len(rest) >= 8 && rest[0]|rest[1]|rest[2]|rest[3]|rest[4]|rest[5]|rest[6]|rest[7] < utf8.RuneSelf {
		rest = rest[8:]
	}
	for rest != "" && rest[0] < utf8.RuneSelf {
		rest = rest[1:]
	}
	return len(s) - len(rest)
}
