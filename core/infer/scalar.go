package infer

import (
	"math"
	"strconv"
	"strings"

	"forebay/core/swar"
	"forebay/core/table"
)

func longInteger(text string) (int64, Trait) {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return n, Integer
	}
	return 0, HugeInteger
}

// bound comes before the integer is counted.
func (v *Values) bound(integer int64) {
	if v.counts[Integer] == 0 {
		v.Least, v.Greatest = integer, integer
	}
	v.Least, v.Greatest = min(v.Least, integer), max(v.Greatest, integer)
}

func (v *Values) checkText(text string, at *Place) {
	if beginsAsJSON(text) {
		v.see(JSONText, at, text)
	} else if text == placeholder || text == placeholderBytes {
		v.see(Placeholder, at, text)
	}
}

func (v *Values) checkNUL(text string, at *Place) {
	if swar.IndexByte(text, 0) >= 0 {
		v.see(NUL, at, text)
	}
}

// checkDigits notes a fraction that does not come back from a float64 as it went in.
func (v *Values) checkDigits(text string, at *Place) {
	const alwaysKept = 15 // digits
	if hasExponent(text) {
		v.see(Scientific, at, "")
	} else if len(text) <= alwaysKept+len(".") {
		return
	}
	var room [32]byte
	nearest, _ := strconv.ParseFloat(text, 64) // out of range, it is an infinity
	if math.IsInf(nearest, 0) || !sameDigits(text, table.View(strconv.AppendFloat(room[:0], nearest, 'e', -1, 64))) {
		v.see(Inexact, at, text)
	}
}

func hasExponent(number string) bool {
	for i := range len(number) {
		if number[i] > '9' {
			return true
		}
	}
	return false
}

// sameDigits reports whether two numbers have the same significant digits.
func sameDigits(a, b string) bool {
	for a, b = significand(a), significand(b); a != "" && b != ""; a, b = a[1:], b[1:] {
		if a, b = strings.TrimPrefix(a, "."), strings.TrimPrefix(b, "."); a[0] != b[0] {
			return false
		}
	}
	return a == b
}

// significand cuts a number to the stretch from its first to its last digit that is not zero.
func significand(number string) string {
	start, end := 0, 0
	for i := 0; i < len(number) && number[i] <= '9'; i++ {
		if number[i] > '0' {
			if end == 0 {
				start = i
			}
			end = i + 1
		}
	}
	return number[start:end]
}

// opensJSON marks the bytes that a JSON value, or the blanks before it, can start with.
var opensJSON = func() (opens [256]bool) {
	for _, first := range []byte(" \t\r\n\"[{-0123456789tfn") {
		opens[first] = true
	}
	return opens
}()

func beginsAsJSON(text string) bool {
	if text == "" {
		return true
	}
	return opensJSON[text[0]] && (text[0] < 'f' || text[0] == '{' ||
		strings.HasPrefix(text, "true") || strings.HasPrefix(text, "false") || strings.HasPrefix(text, "null"))
}

func isDigit(b byte) bool { return b-'0' < 10 }

// spelledKind gives the kind that a cell spells. Digits that a number would not print again, as in 007 or
// +358401234567, are text.
func spelledKind(cell string) Trait {
	if cell[0] > '9' {
		if first := cell[0] | 0x20; first == 't' && strings.EqualFold(cell, "true") || first == 'f' && strings.EqualFold(cell, "false") {
			return Bool
		}
		return Text
	}
	digits := cell
	if cell[0] == '-' {
		digits = cell[1:]
	}
	whole := digitsAt(digits)
	switch rest := digits[whole:]; {
	case digits == "" || whole > 1 && digits[0] == '0':
		return Text
	case rest == "":
		return Integer
	case rest[0] == '.' && len(rest) > 1 && isDigit(rest[1]):
		if rest = rest[1+digitsAt(rest[1:]):]; rest == "" {
			return Fraction
		}
		return fractionOrText(cell, rest)
	case whole > 0:
		return fractionOrText(cell, rest)
	default:
		return Text
	}
}

// fractionOrText judges a cell by what follows its digits. An exponent out of all range, as in 12e4567,
// belongs to an identifier.
func fractionOrText(cell, exponent string) Trait {
	if exponent[0]|0x20 != 'e' || len(exponent) > len("e-308") || strings.Contains(exponent, "_") {
		return Text
	}
	if _, err := strconv.ParseFloat(cell, 64); err != nil {
		return Text
	}
	return Fraction
}

func digitsAt(text string) (count int) {
	for count < len(text) && isDigit(text[count]) {
		count++
	}
	return count
}
