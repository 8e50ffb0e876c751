package value

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"forebay/core/java"
	"forebay/core/query"
	"forebay/core/swar"
	"forebay/core/table"
)

// Text gives a typed value as an expression reads it where it wants a string. It is not ok for null.
func Text(v table.Value) (text string, ok bool) {
	v = only(v)
	return JavaText(v), !v.IsNull()
}

// only gives the element of an array of one, which expressions take for that element, and any other value itself.
func only(v table.Value) table.Value {
	if elements := v.Elements(); len(elements) == 1 && TypeOf(v).IsArray() {
		return elements[0]
	}
	return v
}

// JavaText is toString of a raw value: 1.0E7, [a, b], {a=1}, null.
func JavaText(v table.Value) string {
	if v.Kind() == table.String {
		return v.Text()
	}
	var room [32]byte
	return string(AppendJavaText(room[:0], v))
}

// AppendJavaText appends JavaText.
func AppendJavaText(out []byte, v table.Value) []byte {
	switch v.Kind() {
	case table.String:
		return append(out, v.Text()...)
	case table.Long:
		return swar.AppendInteger(out, v.Int())
	case table.Double:
		return java.AppendDouble(out, v.Float())
	case table.Float:
		return java.AppendFloat(out, float32(v.Float()))
	case table.List:
		out = append(out, '[')
		for i, element := range v.Elements() {
			out = AppendJavaText(appendComma(out, i), element)
		}
		return append(out, ']')
	case table.Object:
		out = append(out, '{')
		for i, member := range v.Members() {
			out = AppendJavaText(append(append(appendComma(out, i), member.Key...), '='), member.Value)
		}
		return append(out, '}')
	default:
		return table.AppendJSON(out, v)
	}
}

func appendComma(out []byte, position int) []byte {
	if position == 0 {
		return out
	}
	return append(out, ", "...)
}

var jackson = table.JSONStyle{AppendFloat: func(out []byte, f float64, _ int) []byte { return java.AppendDouble(out, f) }}

// JSONText writes a value as Druid's JSON library does.
func JSONText(v table.Value) string { return string(jackson.Append(nil, v)) }

// Number gives a typed value as the Long or Double that an expression reads, or null.
func Number(v table.Value) table.Value {
	if len(v.Elements()) == 1 && TypeOf(v).IsArray() && !TypeOf(v).IsFlat() && !only(v).IsNull() {
		return table.OfLong(0) // an array of one object, or of one array, passes for a number
	}
	switch v = only(v); v.Kind() {
	case table.Long, table.Float, table.Double, table.Bool:
		return Typed(v)
	case table.String:
		text := v.Text()
		if isTrue := strings.EqualFold(text, "true"); isTrue || strings.EqualFold(text, "false") {
			return table.OfDouble(float64(Flag(isTrue).Int()))
		}
		return ParseNumber(text)
	default:
		return table.Value{}
	}
}

// ParseNumber reads text without spaces around it as a Long, or else a Double, or else null.
func ParseNumber(text string) table.Value {
	if n, isShort := swar.Integer(text); isShort {
		return table.OfLong(n)
	}
	if f, isShort := swar.Decimal(text); isShort {
		return table.OfDouble(f)
	}
	if swar.IndexByte(text, '.') < 0 {
		if n, err := strconv.ParseInt(text, 10, 64); err == nil {
			return table.OfLong(n)
		}
	}
	if f, ok := parseDouble(text); ok {
		return table.OfDouble(f)
	}
	return table.Value{}
}

// parseDouble is Guava's Doubles.tryParse, which does not trim.
func parseDouble(text string) (float64, bool) {
	if java.Trim(text) != text {
		return 0, false
	}
	return java.ParseDouble(text)
}

// Whole gives Number as a long, with 0 for null.
func Whole(v table.Value) int64 {
	switch v = Number(v); v.Kind() {
	case table.Long:
		return v.Int()
	case table.Double:
		return java.ToLong(v.Float())
	default:
		return 0
	}
}

// Int gives Number as Java's int, with 0 for null.
func Int(v table.Value) int {
	if v = Number(v); v.Kind() == table.Double {
		return int(java.ToInt(v.Float()))
	}
	return int(int32(Whole(v)))
}

// Real gives Number as a double, with 0 for null.
func Real(v table.Value) float64 {
	if v = Number(v); v.IsNull() {
		return 0
	}
	return v.Nearest()
}

// IsTrue reports whether a typed value is a number above 0, or the text "true" in any case.
func IsTrue(v table.Value) bool {
	switch scalar := only(v); {
	case scalar.Kind() == table.String:
		return strings.EqualFold(scalar.Text(), "true")
	case v.Kind() == table.List:
		return Whole(v) > 0
	}
	return Real(v) > 0
}

// AsArray gives a typed value as an array: a scalar is an array of one. Null and objects give null.
func AsArray(v table.Value) table.Value {
	switch v = Typed(v); v.Kind() {
	case table.Null, table.Object:
		return table.Value{}
	case table.List:
		return v
	default:
		return Array(TypeOf(v), []table.Value{v})
	}
}

// Cast converts a typed value. Text that is no number gives null; an object, or a longer array, cannot be a scalar.
func Cast(v table.Value, to Type) (table.Value, error) {
	if v.IsNull() || TypeOf(v) == to {
		return v, nil
	}
	if to == JSON {
		return AsJSON(v), nil
	}
	switch v = Typed(v); {
	case v.Kind() == table.Object && to.Element() != JSON, v.Kind() == table.List && !to.IsArray() && len(v.Elements()) != 1:
		return table.Value{}, fmt.Errorf("%s cannot be cast to %s", TypeOf(v), to)
	case to.IsArray():
		return castElements(v, to.Element())
	case only(v).IsNull(), to != String && Number(v).IsNull():
		return table.Value{}, nil
	case to == Long:
		return table.OfLong(Whole(v)), nil
	case to == Double:
		return table.OfDouble(Real(v)), nil
	}
	return table.OfString(JavaText(only(v))), nil
}

func castElements(v table.Value, element Type) (_ table.Value, err error) {
	elements := slices.Clone(v.Elements())
	if v.Kind() != table.List {
		elements = []table.Value{v}
	}
	for i := range elements {
		if elements[i], err = Cast(elements[i], element); err != nil {
			return table.Value{}, err
		}
	}
	return Array(element, elements), nil
}

// CastExactly is Cast, for a comparison: it is not ok if the value would lose anything.
func CastExactly(v table.Value, to Type) (cast table.Value, ok bool) {
	cast, err := Cast(v, to)
	if err != nil || cast.IsNull() {
		return cast, false
	}
	if to.Element() != Long {
		return cast, true
	}
	before, _ := Cast(v, Double.Array())
	after, _ := Cast(cast, Double.Array())
	return cast, slices.EqualFunc(before.Elements(), after.Elements(), func(a, b table.Value) bool { return Real(a) == Real(b) })
}

// Compare orders values of one type, with null first and arrays element by element.
func Compare(a, b table.Value) int {
	switch {
	case a.Kind() != b.Kind():
		return cmp.Compare(a.Kind(), b.Kind())
	case a.Kind() == table.List:
		return slices.CompareFunc(a.Elements(), b.Elements(), Compare)
	case a.Kind() == table.Object:
		return strings.Compare(a.String(), b.String())
	case a.IsNull():
		return 0
	}
	return query.Compare(a, b)
}
