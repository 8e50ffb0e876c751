package java

import (
	"bytes"
	"math"
	"math/big"
	"math/bits"
	"strconv"
)

// decimalDigits gives the digits that Java 17 prints for a positive f, and the power of ten of the first.
// They are the fewest that identify f, except for large integers, powers of two and subnormal
// numbers, where Java before 19 may print more: 2.0E23 comes out as 1.9999999999999998E23.
func decimalDigits(buffer []byte, f float64, size int) (digits []byte, exponent int) {
	precision, lowestPower := 53, -1074
	if size == 32 {
		precision, lowestPower = 24, -149
	}
	fraction, power := math.Frexp(f)
	switch {
	case power > precision && power < 64:
		return integerDigits(buffer, uint64(f), power-precision-2)
	case power > precision, power-precision < lowestPower, fraction == 0.5 && power < -8:
		return generatedDigits(f, max(power-precision, lowestPower))
	}
	text := strconv.AppendFloat(buffer, f, 'e', -1, size)
	e := bytes.LastIndexByte(text, 'e')
	written, _ := ParseLong(string(text[e+1:]))
	if e == 1 {
		return text[:1], int(written)
	}
	text[1] = text[0]
	return text[1:e], int(written)
}

// integerDigits rounds off only the decimal places that lie wholly within the lowest noiseBits bits.
func integerDigits(buffer []byte, n uint64, noiseBits int) (digits []byte, exponent int) {
	step := uint64(1)
	for noiseBits > 0 && step*10 <= 1<<noiseBits {
		step *= 10
	}
	digits = strconv.AppendUint(buffer, (n+step/2)/step*step, 10)
	exponent = len(digits) - 1
	for len(digits) > 0 && digits[len(digits)-1] == '0' {
		digits = digits[:len(digits)-1]
	}
	return digits, exponent
}

// generatedDigits is Steele and White's method: it writes digits until they are within half a unit in the
// last place, 2^lastPlace, of f. For a power of two, Java takes a quarter on both sides.
func generatedDigits(f float64, lastPlace int) (digits []byte, exponent int) {
	fraction, power := math.Frexp(f)
	marginPower := lastPlace - 1
	if fraction == 0.5 {
		marginPower--
	}
	// Java's estimate is sometimes one too high.
	exponent = int(math.Floor(float64((2*fraction-1.5)*0.289529654) + 0.176091259 + float64(float64(power-1)*0.301029995663981)))
	mantissa := uint64(math.Ldexp(fraction, 53))
	zeros := bits.TrailingZeros64(mantissa)
	mantissa, power = mantissa>>zeros, power-53+zeros

	// f / 10^exponent is rest / scale, in the smallest integers that also hold the margin.
	twos, fives := max(-marginPower, -exponent), max(-exponent, 0)
	rest := scaled(mantissa, power+twos, fives)
	margin := scaled(1, marginPower+twos, fives)
	scale := scaled(1, exponent+twos, exponent+fives)
	whole := scaled(1, exponent+twos+1, exponent+fives+1)
	inLongs := bits.Len64(mantissa)+power+twos < 64 && whole.BitLen() < 64

	var low, high bool
	for first := true; !low && !high; first = false {
		digit, _ := new(big.Int).QuoRem(rest, scale, rest)
		rest.Mul(rest, big.NewInt(10))
		margin.Mul(margin, big.NewInt(10))
		low, high = withinMargin(rest, margin, whole, inLongs)
		if first && digit.Sign() == 0 && !high {
			exponent--
		} else {
			digits = append(digits, '0'+byte(digit.Int64()))
		}
		if first && (exponent < -3 || exponent >= 8) { // an exponent takes two digits
			low, high = false, false
		}
	}
	half := rest.Lsh(rest, 1).Cmp(whole)
	if high && (!low || half > 0 || half == 0 && digits[len(digits)-1]%2 == 1) {
		return roundedUp(digits, exponent)
	}
	return digits, exponent
}

// withinMargin says whether the digits may stop as they are, and whether rounded up. Where Java
// computes in longs, its sums overflow.
func withinMargin(rest, margin, whole *big.Int, inLongs bool) (low, high bool) {
	if !inLongs {
		return rest.Cmp(margin) < 0, new(big.Int).Add(rest, margin).Cmp(whole) >= 0
	}
	wrapped := int64(new(big.Int).And(margin, new(big.Int).SetUint64(math.MaxUint64)).Uint64())
	return wrapped <= 0 || rest.Int64() < wrapped, wrapped <= 0 || rest.Int64()+wrapped > whole.Int64()
}

func scaled(n uint64, twos, fives int) *big.Int {
	result := new(big.Int).Exp(big.NewInt(5), big.NewInt(int64(fives)), nil)
	return result.Lsh(result.Mul(result, new(big.Int).SetUint64(n)), uint(twos))
}

func roundedUp(digits []byte, exponent int) ([]byte, int) {
	for i := len(digits) - 1; i >= 0; i-- {
		if digits[i] != '9' {
			digits[i]++
			return digits, exponent
		}
		digits[i] = '0'
	}
	digits[0] = '1'
	return digits, exponent + 1
}
