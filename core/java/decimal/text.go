package decimal

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"forebay/core/java"
)

// Parse is new BigDecimal(text): a sign, digits with at most one point, and an exponent. It does not trim.
func Parse(text string) (Decimal, error) {
	if n, scale, isShort := parseShort(text); isShort {
		return FromUnscaled(n, scale), nil
	}
	var d Decimal
	if e := strings.IndexAny(text, "eE"); e >= 0 {
		exponent, ok := java.ParseInt(text[e+1:])
		if !ok {
			return d, ErrSyntax
		}
		text, d.scale = text[:e], -int(exponent)
	}
	in := java.NewCursor(text)
	negative := in.Sign() < 0
	digits, afterPoint := make([]byte, 0, 32), false
	for _, r := range in.Rest {
		digit, ok := java.Digit(r)
		switch {
		case r == '.' && !afterPoint:
			afterPoint = true
			continue
		case !ok:
			return Decimal{}, ErrSyntax
		case afterPoint:
			d.scale++
		}
		digits = append(digits, '0'+byte(digit))
	}
	if len(digits) > MaxDigits {
		return Decimal{}, ErrTooLarge
	}
	if _, ok := d.unscaled.SetString(string(digits), 10); !ok {
		return Decimal{}, ErrSyntax
	}
	if negative {
		d = d.Neg()
	}
	return d.bounded()
}

// A short number has no exponent and at most shortLength characters, so its digits stay below shortBound.
const shortLength, shortBound = 18, 1e18

func parseShort(text string) (unscaled int64, scale int, isShort bool) {
	digits, negative := strings.CutPrefix(text, "-")
	if len(digits) > shortLength || digits == "" || digits == "." {
		return 0, 0, false
	}
	point := -1
	for i := range len(digits) {
		switch c := digits[i]; {
		case c-'0' <= 9:
			unscaled = 10*unscaled + int64(c-'0')
		case c == '.' && point < 0:
			point, scale = i, len(digits)-1-i
		default:
			return 0, 0, false
		}
	}
	if negative {
		unscaled = -unscaled
	}
	return unscaled, scale, true
}

// FromDouble is BigDecimal.valueOf(double), which reads the double's text: 0.1 is 0.1, and 2 is 2.0.
// NaN and the infinities are an ErrSyntax.
func FromDouble(f float64) (Decimal, error) {
	return Parse(java.FormatDouble(f))
}

// ExactDouble is new BigDecimal(double), which keeps every binary digit: 0.1 is 0.1000000000000000055….
func ExactDouble(f float64) (Decimal, error) {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return Decimal{}, ErrSyntax
	}
	fractionBits := new(big.Rat).SetFloat64(f).Denom().BitLen() - 1
	return Parse(strconv.FormatFloat(f, 'f', fractionBits, 64))
}

// String is toString, which uses an exponent for a negative scale and below 0.000001.
func (d Decimal) String() string {
	digits := d.digits()
	exponent := len(digits) - 1 - d.scale
	if d.scale >= 0 && exponent >= -6 {
		return d.Plain()
	}
	mark := "E"
	if exponent >= 0 {
		mark = "E+"
	}
	return d.signed(withPoint(digits, len(digits)-1)) + mark + strconv.Itoa(exponent)
}

// Plain is toPlainString, which never uses an exponent.
func (d Decimal) Plain() string {
	if d.Sign() == 0 && d.scale < 0 {
		return "0"
	}
	return d.signed(withPoint(d.digits(), d.scale))
}

func (d Decimal) digits() string {
	if d.unscaled.IsInt64() { // math/big is much slower
		return strings.TrimPrefix(strconv.FormatInt(d.unscaled.Int64(), 10), "-")
	}
	return strings.TrimPrefix(d.unscaled.Text(10), "-")
}

func (d Decimal) signed(text string) string {
	if d.Sign() < 0 {
		return "-" + text
	}
	return text
}

func withPoint(digits string, scale int) string {
	whole := len(digits) - scale
	switch {
	case scale <= 0:
		return digits + strings.Repeat("0", -scale)
	case whole <= 0:
		return "0." + strings.Repeat("0", -whole) + digits
	}
	return digits[:whole] + "." + digits[whole:]
}
