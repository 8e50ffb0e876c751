package loose

import (
	"math"
	"strconv"
	"strings"

	"forebay/core/java"
	"forebay/core/java/decimal"
	"forebay/core/swar"
	"forebay/core/table"
)

// Number is an exact decimal. Those of up to 18 digits take no allocation. The zero Number is 0.
type Number struct {
	// The number is units × 10^-scale, unless wide is set.
	units int64
	scale int
	wide  *decimal.Decimal
}

const (
	mostScale = 18
	// doubleUnits is the first integer with more digits than every double keeps.
	doubleUnits = 1e15
	// timestampScale says that a timestamp counts millionths of a second.
	timestampScale = 6
)

var powersOfTen = [mostScale + 1]int64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18}

// Integer makes a whole number.
func Integer(n int64) Number { return Number{units: n} }

// Seconds gives the epoch seconds of an instant in microseconds.
func Seconds(instant int64) Number { return Number{units: instant, scale: timestampScale} }

// NumberOf reads a value as a number: a double as the decimal that it prints as, a timestamp as its epoch seconds,
// text if it is a decimal number. Booleans, NaN and the infinities are not numbers.
func NumberOf(v table.Value) (Number, bool) {
	switch v.Kind() {
	case table.Int, table.Long:
		return Number{units: v.Int()}, true
	case table.Timestamp:
		return Seconds(v.Int()), true
	case table.Float, table.Double:
		return fromFloat(v.Float())
	case table.String, table.Decimal:
		return ParseNumber(v.Text())
	case table.List:
		if elements := v.Elements(); len(elements) == 1 {
			return NumberOf(elements[0])
		}
	}
	return Number{}, false
}

// Float reads a value as the nearest double. Unlike NumberOf, it passes on a stored NaN or infinity.
func Float(v table.Value) (float64, bool) {
	if v.Kind().Storage() == table.InFloats {
		return v.Float(), true
	}
	if f, isShort := swar.Decimal(v.Text()); isShort && f != 0 && v.Kind() != table.Bytes {
		return f, true
	}
	n, ok := NumberOf(v)
	return n.Float(), ok
}

func fromFloat(f float64) (Number, bool) {
	for scale, power := range powersOfTen[:8] {
		units := math.RoundToEven(f * float64(power))
		if math.Abs(units) < doubleUnits && units/float64(power) == f {
			return Number{units: int64(units), scale: scale}, true
		}
	}
	var room [32]byte
	if n, ok := parseNarrow(strconv.AppendFloat(room[:0], f, 'f', -1, 64)); ok {
		return n, true
	}
	return ParseNumber(strconv.FormatFloat(f, 'e', -1, 64))
}

// ParseNumber reads a sign, digits with at most one point, and an exponent, within a double's range.
// Blanks around them do not matter.
func ParseNumber(text string) (Number, bool) {
	if n, ok := parseNarrow(text); ok {
		return n, true
	}
	if text = java.Trim(text); !hasNumberSyntax(text) {
		return Number{}, false
	}
	d, err := decimal.Parse(text)
	if err != nil {
		return Number{}, false
	}
	return fromDecimal(d)
}

func parseNarrow[Text string | []byte](text Text) (n Number, ok bool) {
	point, start := -1, 0
	if len(text) > 0 && (text[0] == '-' || text[0] == '+') {
		start = 1
	}
	for i := start; i < len(text); i++ {
		switch digit := int64(text[i] - '0'); {
		case digit <= 9 && (i < mostScale || n.units <= (math.MaxInt64-digit)/10):
			n.units, ok = 10*n.units+digit, true
		case text[i] == '.' && point < 0:
			point, n.scale = i, len(text)-i-1
		default:
			return Number{}, false
		}
	}
	if start == 1 && text[0] == '-' {
		n.units = -n.units
	}
	return n, ok && n.scale <= mostScale
}

// hasNumberSyntax turns away words, addresses and dates before anything is allocated.
func hasNumberSyntax(text string) bool {
	c := java.NewCursor(text)
	digits := func() int {
		count := c.Digits()
		c.Rest = c.Rest[count:]
		return count
	}
	c.Sign()
	count := digits()
	if c.Skip(".") {
		count += digits()
	}
	if c.Require(count > 0); c.SkipFold("e") {
		c.Sign()
		c.Require(digits() > 0)
	}
	return c.Done()
}

// The places of a number's first digit, as powers of ten, that a double can reach.
const (
	highestPlace = 309
	lowestPlace  = -324
)

func fromDecimal(d decimal.Decimal) (Number, bool) {
	if d.Sign() == 0 {
		return Number{}, true
	}
	// Arithmetic on doubles of all 17 digits ends here, and need not print them.
	if bits := d.Bits(); bits >= 64 && bits < highestPlace && d.Scale() >= 0 && d.Scale() < -lowestPlace {
		return Number{wide: &d}, true
	}
	if place := d.Precision() - d.Scale(); place > highestPlace || place < lowestPlace {
		return Number{}, false
	}
	if n, ok := parseNarrow(d.Plain()); ok {
		return n, true
	}
	return Number{wide: &d}, true
}

// Decimal gives the number with the decimal places that it was written with.
func (n Number) Decimal() decimal.Decimal {
	if n.wide != nil {
		return *n.wide
	}
	return decimal.FromUnscaled(n.units, n.scale)
}

// Int gives a whole number that fits 64 bits.
func (n Number) Int() (int64, bool) {
	if n = n.trimmed(); n.wide != nil {
		whole := n.wide.Long()
		return whole, decimal.FromLong(whole).Compare(*n.wide) == 0
	}
	return n.units, n.scale == 0
}

// Float gives the nearest double.
func (n Number) Float() float64 {
	switch {
	case n.wide != nil:
		return n.wide.Double()
	case n.scale == 0:
		return float64(n.units)
	case magnitude(n.units) < 1<<53:
		return float64(n.units) / float64(powersOfTen[n.scale])
	}
	var room [32]byte
	f, _ := strconv.ParseFloat(string(n.appendNarrow(room[:0])), 64) // it is plain digits
	return f
}

// Instant reads epoch seconds as microseconds, rounded down. It fails for more than 100,000 years from the epoch.
func (n Number) Instant() (int64, bool) {
	if math.Abs(n.Float()) > 3e12 {
		return 0, false
	}
	micros, _ := n.Mul(Integer(powersOfTen[timestampScale]))
	return micros.Round(0, decimal.Floor).Int()
}

// Value gives the number as a cell that prints exactly and without trailing zeros: a Long if it is whole,
// a Double if Java prints that double with the same digits and no exponent, and else a Decimal.
func (n Number) Value() table.Value { return n.ValueIn(nil) }

// ValueIn is Value with the text of a Decimal in an arena, if one is given.
func (n Number) ValueIn(arena *table.Arena) table.Value {
	if n = n.trimmed(); n.wide != nil {
		return wideValue(*n.wide)
	}
	if n.scale == 0 {
		return table.OfLong(n.units)
	}
	if f := n.Float(); magnitude(n.units) < doubleUnits && math.Abs(f) >= 1e-3 && math.Abs(f) < 1e7 {
		return table.OfDouble(f)
	}
	var room [32]byte
	digits := n.appendNarrow(room[:0])
	if arena == nil {
		return table.OfTexts(table.Decimal, string(digits))
	}
	return table.OfTexts(table.Decimal, arena.Text(table.View(digits)))
}

func wideValue(d decimal.Decimal) table.Value {
	text := d.Plain()
	if d.Scale() > 0 {
		text = strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	if whole, isWhole := java.ParseLong(text); isWhole {
		return table.OfLong(whole)
	}
	return table.OfTexts(table.Decimal, text)
}

func (n Number) trimmed() Number {
	for n.scale > 0 && n.units%10 == 0 {
		n.units, n.scale = n.units/10, n.scale-1
	}
	return n
}

func (n Number) appendNarrow(out []byte) []byte {
	if n.units < 0 {
		out = append(out, '-')
	}
	power := uint64(powersOfTen[n.scale])
	out = strconv.AppendUint(out, magnitude(n.units)/power, 10)
	if n.scale > 0 {
		point := len(out)
		out = strconv.AppendUint(out, power+magnitude(n.units)%power, 10)
		out[point] = '.' // in place of the 1 that kept the leading zeros
	}
	return out
}

func magnitude(n int64) uint64 {
	if n < 0 {
		return -uint64(n)
	}
	return uint64(n)
}
