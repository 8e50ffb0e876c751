// Package decimal is java.math.BigDecimal: an integer of any size and a scale, so 1.50 is not 1.5.
package decimal

import (
	"errors"
	"math/big"
	"strconv"
)

// MaxDigits bounds the digits and the scale of a number that is read or multiplied. Java would accept
// 1e999999999, and run out of memory on printing it.
const MaxDigits = 10_000

// Why there is no number.
var (
	ErrSyntax = errors.New("it is not a decimal number")
	// ErrTooLarge is Forebay's limit, not Java's.
	ErrTooLarge     = errors.New("a decimal may have at most 10,000 digits, and an exponent of at most 10,000")
	ErrDivideByZero = errors.New("division by zero")
	ErrInexact      = errors.New("the result needs rounding")
)

// Decimal is unscaled × 10^-scale. It is immutable, and its zero value is 0.
type Decimal struct {
	unscaled big.Int
	scale    int
}

// FromLong is BigDecimal.valueOf(long).
func FromLong(n int64) (d Decimal) {
	d.unscaled.SetInt64(n)
	return d
}

// FromUnscaled is BigDecimal.valueOf(long, int).
func FromUnscaled(unscaled int64, scale int) Decimal {
	d := FromLong(unscaled)
	d.scale = scale
	return d
}

// Bits is the length of the unscaled value in binary, without its sign. It costs nothing, unlike Precision.
func (d Decimal) Bits() int { return d.unscaled.BitLen() }

// FromBytes reads an unscaled value in big-endian two's complement, as new BigInteger(bytes) does.
func FromBytes(unscaled []byte, scale int) (Decimal, error) {
	if len(unscaled) == 0 {
		return Decimal{}, ErrSyntax
	}
	d := Decimal{scale: scale}
	d.unscaled.SetBytes(unscaled)
	if unscaled[0] >= 0x80 {
		d.unscaled.Sub(&d.unscaled, new(big.Int).Lsh(big.NewInt(1), 8*uint(len(unscaled))))
	}
	return d.bounded()
}

// Bytes is the unscaled value in the fewest bytes of big-endian two's complement.
func (d Decimal) Bytes() []byte {
	if d.Sign() >= 0 {
		return d.unscaled.FillBytes(make([]byte, d.unscaled.BitLen()/8+1))
	}
	inverse := Decimal{}
	inverse.unscaled.Not(&d.unscaled)
	bytes := inverse.Bytes()
	for i := range bytes {
		bytes[i] = ^bytes[i]
	}
	return bytes
}

func (d Decimal) bounded() (Decimal, error) {
	const maxBits = MaxDigits*3322/1000 + 1
	if d.scale > MaxDigits || d.scale < -MaxDigits || d.unscaled.BitLen() > maxBits {
		return Decimal{}, ErrTooLarge
	}
	return d, nil
}

// Scale is the number of digits after the point; it is negative for 1E+3.
func (d Decimal) Scale() int { return d.scale }

// Precision is the number of digits in the unscaled value.
func (d Decimal) Precision() int { return len(d.digits()) }

// Sign is -1, 0 or 1.
func (d Decimal) Sign() int { return d.unscaled.Sign() }

// Long is longValue: the fraction is dropped, and the rest wraps around.
func (d Decimal) Long() int64 {
	whole, _ := d.Rescale(0, Down)
	low := new(big.Int).And(&whole.unscaled, new(big.Int).SetUint64(1<<64-1))
	return int64(low.Uint64())
}

// Double is the nearest float64, or an infinity.
func (d Decimal) Double() float64 { return d.nearest(64) }

// Float is the nearest float32, or an infinity.
func (d Decimal) Float() float32 { return float32(d.nearest(32)) }

func (d Decimal) nearest(bits int) float64 {
	f, _ := strconv.ParseFloat(d.String(), bits)
	return f
}
