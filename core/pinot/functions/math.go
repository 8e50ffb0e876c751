package functions

import (
	"fmt"
	"math"
	"math/bits"

	"forebay/core/expr"
	"forebay/core/java"
	"forebay/core/java/decimal"
	"forebay/core/java/precise"
	"forebay/core/pinot/datatype"
	"forebay/core/table"
)

func addMath(g group) {
	addArithmetic(g)
	addRounding(g)
	addPowers(g)
	addTrigonometry(g)
	addIntegerMath(g)
}

func addArithmetic(g group) {
	g.add("plus|add(a, b)", "The operator +, in float64: integers above 2^53 lose digits.",
		"7 + 1", "8.0", expr.Lift2(func(a, b float64) float64 { return a + b }))
	g.add("minus|sub(a, b)", "The operator -, in float64.", "7 - 1", "6.0", expr.Lift2(func(a, b float64) float64 { return a - b }))
	g.add("times|mult(a, b)", "The operator *, in float64.", "7 * 2", "14.0", expr.Lift2(func(a, b float64) float64 { return a * b }))
	g.add("divide|div(a, b)", "The operator /, in float64. Dividing by zero gives an infinity or NaN.",
		"7 / 2", "3.5", expr.Lift2(func(a, b float64) float64 { return a / b }))
	g.add("divide|div(a, b, ifZero)", "Divides, with a value for a zero divisor.",
		"divide(7, 0, -1)", "-1.0", expr.Lift3(func(a, b, ifZero float64) float64 { return choose(b == 0, ifZero, a/b) }))
	g.add("mod(a, b)", "The operator %: the remainder, with the sign of a.", "-7 % 3", "-1.0", expr.Lift2(math.Mod))
	g.add("moduloOrZero(a, b)", "The remainder, or 0 for a zero divisor.",
		"moduloOrZero(7, 0)", "0.0", expr.Lift2(func(a, b float64) float64 { return choose(cannotDivide(a, b), 0, math.Mod(a, b)) }))
	g.add("positiveModulo(a, b)", "The remainder, never negative.", "positiveModulo(-7, 3)", "2.0", expr.Lift2(positiveModulo))
	g.add("negate(x)", "Changes the sign.", "negate(7)", "-7.0", expr.Lift1(func(x float64) float64 { return -x }))
	g.add("abs(x)", "The number without its sign.", "abs(-7)", "7.0", expr.Lift1(math.Abs))
	g.add("sign(x)", "-1, 0 or 1.", "sign(-7)", "-1.0", expr.Lift1(signum))
	g.add("least|min(a, b)", "The smaller of two numbers.", "least(7, 2)", "2.0", expr.Lift2(func(a, b float64) float64 { return min(a, b) }))
	g.add("greatest|max(a, b)", "The larger of two numbers.", "greatest(7, 2)", "7.0", expr.Lift2(func(a, b float64) float64 { return max(a, b) }))
	g.add("ifNotFinite(x, otherwise)", "Replaces NaN and the infinities.",
		"ifNotFinite(1 / 0, -1)", "-1.0", expr.Lift2(func(x, otherwise float64) float64 { return choose(isFinite(x), x, otherwise) }))
	g.add("isFinite(x)", "1 unless x is NaN or an infinity, else 0.", "isFinite(7)", "1", oneIf(isFinite))
	g.add("isInfinite(x)", "1 for an infinity, else 0.", "isInfinite(1 / 0)", "1", oneIf(func(x float64) bool { return math.IsInf(x, 0) }))
	g.add("isNaN(x)", "1 for NaN, else 0.", "isNaN(0 / 0)", "1", oneIf(math.IsNaN))
	g.add("rand(seed)", "A number from 0 up to 1 that depends only on the seed.", "rand(42)", "0.599258445977026", expr.Lift1(seededRandom))
}

func addRounding(g group) {
	g.add("ceil|ceiling(x)", "Rounds up.", "ceil(2.1)", "3.0", expr.Lift1(math.Ceil))
	g.add("floor(x)", "Rounds down.", "floor(-2.1)", "-3.0", expr.Lift1(math.Floor))
	g.add("roundDecimal(x)", "Rounds to a whole number, halves upward.", "roundDecimal(-2.5)", "-2.0", expr.Lift1(roundHalfUp))
	g.add("roundDecimal(x, scale)", "Rounds to a number of decimals, halves away from zero.",
		"roundDecimal(2.345, 2)", "2.35", expr.Try2(func(x float64, scale int32) (float64, error) {
			if !isFinite(x) {
				return x, nil
			}
			return rescale(x, scale, decimal.HalfUp)
		}))
	g.add("truncate(x)", "Drops the fraction.", "truncate(-2.7)", "-2.0", expr.Lift1(math.Trunc))
	g.add("truncate(x, scale)", "Keeps a number of decimals, and drops the rest.",
		"truncate(2.349, 2)", "2.34", expr.Try2(func(x float64, scale int32) (float64, error) { return rescale(x, scale, decimal.Down) }))
}

func addPowers(g group) {
	g.add("power|pow(base, exponent)", "Raises to a power.", "power(2, 10)", "1024.0", expr.Lift2(precise.Pow))
	g.add("sqrt(x)", "The square root.", "sqrt(16)", "4.0", expr.Lift1(math.Sqrt))
	g.add("hypot(a, b)", "The square root of a² + b².", "hypot(3, 4)", "5.0", expr.Lift2(precise.Hypot))
	g.add("exp(x)", "Raises e to a power.", "exp(0)", "1.0", expr.Lift1(precise.Exp))
	g.add("ln|log(x)", "The natural logarithm.", "ln(1)", "0.0", expr.Lift1(precise.Log))
	g.add("log2(x)", "The logarithm to base 2.", "log2(8)", "3.0", expr.Lift1(func(x float64) float64 { return precise.Log(x) / math.Ln2 }))
	g.add("log10(x)", "The logarithm to base 10.", "log10(1000)", "3.0", expr.Lift1(precise.Log10))
}

func addTrigonometry(g group) {
	g.add("sin(radians)", "The sine.", "sin(0)", "0.0", expr.Lift1(precise.Sin))
	g.add("cos(radians)", "The cosine.", "cos(0)", "1.0", expr.Lift1(precise.Cos))
	g.add("tan(radians)", "The tangent.", "tan(0)", "0.0", expr.Lift1(precise.Tan))
	g.add("cot(radians)", "The cotangent.", "cot(0)", `"Infinity"`, expr.Lift1(func(x float64) float64 { return 1 / precise.Tan(x) }))
	g.add("asin(x)", "The arc sine, in radians.", "asin(1)", "1.5707963267948966", expr.Lift1(precise.Asin))
	g.add("acos(x)", "The arc cosine, in radians.", "acos(1)", "0.0", expr.Lift1(precise.Acos))
	g.add("atan(x)", "The arc tangent, in radians.", "atan(1)", "0.7853981633974483", expr.Lift1(precise.Atan))
	g.add("atan2(y, x)", "The angle of a point, in radians.", "atan2(0, -1)", "3.141592653589793", expr.Lift2(precise.Atan2))
	g.add("sinh(x)", "The hyperbolic sine.", "sinh(0)", "0.0", expr.Lift1(math.Sinh))
	g.add("cosh(x)", "The hyperbolic cosine.", "cosh(0)", "1.0", expr.Lift1(math.Cosh))
	g.add("tanh(x)", "The hyperbolic tangent.", "tanh(0)", "0.0", expr.Lift1(math.Tanh))
	g.add("degrees(radians)", "Turns radians into degrees.",
		"degrees(3.141592653589793)", "180.0", expr.Lift1(func(x float64) float64 { return x * (180 / math.Pi) }))
	g.add("radians(degrees)", "Turns degrees into radians.",
		"radians(180)", "3.141592653589793", expr.Lift1(func(x float64) float64 { return x * (math.Pi / 180) }))
}

func addIntegerMath(g group) {
	g.add("intDiv(a, b)", "Divides and rounds down.", "intDiv(-7, 2)", "-4", expr.Lift2(floorDivide))
	g.add("intDivOrZero(a, b)", "Divides and rounds down, or gives 0 for a zero divisor.",
		"intDivOrZero(7, 0)", "0", expr.Lift2(func(a, b float64) int64 { return choose(cannotDivide(a, b), 0, floorDivide(a, b)) }))
	g.add("gcd(a, b)", "The greatest common divisor.", "gcd(12, 18)", "6", expr.Lift2(greatestDivisor))
	g.add("lcm(a, b)", "The least common multiple.", "lcm(4, 6)", "12", expr.Lift2(leastMultiple))
	g.add("byteswapInt(n)", "Reverses the four bytes of an INT.",
		"byteswapInt(1)", "16777216", expr.Lift1(func(n int32) int32 { return int32(bits.ReverseBytes32(uint32(n))) }))
	g.add("byteswapLong(n)", "Reverses the eight bytes of a LONG.",
		"byteswapLong(1)", "72057594037927936", expr.Lift1(func(n int64) int64 { return int64(bits.ReverseBytes64(uint64(n))) }))
}

func choose[N int32 | int64 | float64](condition bool, then, otherwise N) N {
	if condition {
		return then
	}
	return otherwise
}

func oneIf(holds func(float64) bool) expr.Kernel {
	return expr.Lift1(func(x float64) int32 { return choose[int32](holds(x), 1, 0) })
}

func isFinite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

func cannotDivide(a, b float64) bool { return b == 0 || (a == math.MinInt64 && b == -1) }

func floorDivide(a, b float64) int64 { return java.ToLong(math.Floor(a / b)) }

func positiveModulo(a, b float64) float64 {
	remainder := math.Mod(a, b)
	return choose(remainder >= 0, remainder, remainder+math.Abs(b))
}

func signum(x float64) float64 { return choose(x == 0 || math.IsNaN(x), x, math.Copysign(1, x)) }

// roundHalfUp is Math.round, whose result passes through a long.
func roundHalfUp(x float64) float64 {
	whole := math.Floor(x)
	return choose(isFinite(x), float64(java.ToLong(choose(x-whole >= 0.5, whole+1, whole))), x)
}

func rescale(x float64, scale int32, mode decimal.Rounding) (float64, error) {
	if rounded, sure := rescaleRoughly(x, int(scale), mode); sure {
		return rounded, nil
	}
	exact, err := decimal.FromDouble(x)
	if err != nil {
		return 0, fmt.Errorf("%s has no decimals", datatype.Describe(table.OfDouble(x)))
	}
	// No float64 has a digit this far from its point, so a larger scale changes nothing.
	const farthest = 1100
	rounded, err := exact.Rescale(min(max(int(scale), -farthest), farthest), mode)
	return rounded.Double(), err
}

// rescaleRoughly rounds half up or down in float64, and is sure unless an error of that could change the last digit.
func rescaleRoughly(x float64, scale int, mode decimal.Rounding) (rounded float64, sure bool) {
	const mostScale, mostUnits, margin = 15, 1e11, 1e-3
	if scale < 0 || scale > mostScale {
		return 0, false
	}
	unit := math.Pow10(scale)
	units := float64(math.Abs(x)*unit) + choose(mode == decimal.HalfUp, 0.5, 0)
	whole := math.Floor(units)
	return choose(x < 0 && whole > 0, -whole, whole) / unit, units < mostUnits && units-whole > margin && units-whole < 1-margin
}

// seededRandom scrambles the seed with the finalizer of MurmurHash3, and keeps 53 bits.
func seededRandom(seed int64) float64 {
	z := uint64(seed) ^ 0x5DEECE66D
	for _, multiplier := range [...]uint64{0xff51afd7ed558ccd, 0xc4ceb9fe1a85ec53} {
		z = (z ^ z>>33) * multiplier
	}
	return float64((z^z>>33)>>11) / (1 << 53)
}

func greatestDivisor(a, b int64) int64 {
	for a != 0 {
		a, b = b%a, a
	}
	return max(b, -b)
}

func leastMultiple(a, b int64) int64 {
	if a == 0 || b == 0 {
		return 0
	}
	return max(a, -a) / greatestDivisor(a, b) * max(b, -b)
}
