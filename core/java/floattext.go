package java

import (
	"math"
	"strconv"

	"forebay/core/swar"
)

// FormatDouble is Double.toString: 1.0, 0.001, 1.0E7, 1.0E-4, NaN, -Infinity.
func FormatDouble(f float64) string {
	var buffer [32]byte
	return string(AppendDouble(buffer[:0], f))
}

// AppendDouble appends the text of [FormatDouble].
func AppendDouble(dst []byte, f float64) []byte {
	return appendFloating(dst, f, 64)
}

// AppendFloat is Float.toString.
func AppendFloat(dst []byte, f float32) []byte {
	return appendFloating(dst, float64(f), 32)
}

func appendFloating(dst []byte, f float64, size int) []byte {
	if math.IsNaN(f) {
		return append(dst, "NaN"...)
	}
	if math.Signbit(f) {
		dst, f = append(dst, '-'), -f
	}
	switch {
	case f == 0:
		return append(dst, "0.0"...)
	case math.IsInf(f, 0):
		return append(dst, "Infinity"...)
	}
	if size == 64 && f >= 1e-3 && f < 1e7 {
		if short, ok := swar.AppendDecimal(dst, f); ok && f == math.Trunc(f) {
			return append(short, ".0"...)
		} else if ok {
			return short
		}
	}
	var buffer [32]byte
	digits, exponent := decimalDigits(buffer[:0], f, size)
	switch {
	case exponent < -3 || exponent >= 7:
		dst = append(appendWithPoint(dst, digits, 1), 'E')
		return strconv.AppendInt(dst, int64(exponent), 10)
	case exponent < 0:
		return append(append(dst, "0.00"[:1-exponent]...), digits...)
	}
	return appendWithPoint(dst, digits, exponent+1)
}

// appendWithPoint puts the point after the first whole digits, with at least one digit behind it.
func appendWithPoint(dst, digits []byte, whole int) []byte {
	if len(digits) > whole {
		return append(append(append(dst, digits[:whole]...), '.'), digits[whole:]...)
	}
	dst = append(dst, digits...)
	return append(append(dst, "000000"[:whole-len(digits)]...), ".0"...)
}
