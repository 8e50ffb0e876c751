package loose

import (
	"strings"

	"forebay/core/records"
	"forebay/core/table"
)

// doubleDigits is how many digits a double is sure to give back.
const doubleDigits = 15

// MayStartNumber reports whether Typed or GroupKey could take a text with this first byte for a number.
func MayStartNumber(first byte) bool { return first-'0' <= 9 || first == '-' }

// Typed gives text as a number if that number prints as the same text, so 007 and 1e5 stay text.
// A fraction is a Double where that prints the same, and else a Decimal.
func Typed(text string) table.Value {
	digits := text
	if text != "" && text[0] == '-' {
		digits = text[1:]
	}
	point, mantissa := -1, int64(0)
	for at := range len(digits) {
		switch c := digits[at]; {
		case c-'0' <= 9:
			mantissa = 10*mantissa + int64(c-'0')
		case c == '.' && point < 0 && at > 0 && at < len(digits)-1:
			point = at
		default:
			return table.OfString(text)
		}
	}
	if digits == "" || (digits[0] == '0' && point != 1 && text != "0") {
		return table.OfString(text)
	}
	if len(digits) < len(text) {
		mantissa = -mantissa
	}
	places := len(digits) - 1 - point
	switch {
	case point < 0 && len(digits) <= doubleDigits:
		return table.OfLong(mantissa)
	case point < 0:
		return records.ParseInteger(text)
	case len(digits) > doubleDigits+1 || (places > 1 && text[len(text)-1] == '0') || point > 7 ||
		(digits[0] == '0' && (strings.HasPrefix(digits, "0.000") || text == "-0.0")):
		return table.OfTexts(table.Decimal, text)
	default:
		return table.OfDouble(float64(mantissa) / float64(powersOfTen[places]))
	}
}
