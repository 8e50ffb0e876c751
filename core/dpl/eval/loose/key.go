package loose

import (
	"math"
	"strconv"

	"forebay/core/table"
)

// GroupKey gives one value for all that print alike, such as 5, 5.0 and "5", so that a field which some events
// hold as a number and others as text makes one group. Other spellings, such as "05", stay apart.
func GroupKey(v table.Value) table.Value {
	switch v.Kind() {
	case table.Int:
		return table.OfLong(v.Int())
	case table.Double:
		if f := v.Float(); f == math.Trunc(f) && math.Abs(f) < 1<<53 {
			return table.OfLong(int64(f))
		}
	case table.String, table.Decimal:
		return keyOfText(v.Text())
	case table.Bool:
		return table.OfString(strconv.FormatBool(v.Bool()))
	case table.List:
		if elements := v.Elements(); len(elements) == 1 {
			return GroupKey(elements[0])
		}
	default:
	}
	return v
}

// Same reports whether two values have one GroupKey. Two texts or two integers have only if they are equal.
func Same(a, b table.Value) bool {
	if a.Kind() == b.Kind() && (a.Kind() == table.String || a.Kind() == table.Long) {
		return a.Equal(b)
	}
	return GroupKey(a).Equal(GroupKey(b))
}

func keyOfText(text string) table.Value {
	v := table.OfString(text)
	if text == "" || !MayStartNumber(text[0]) {
		return v
	}
	number, isNumber := NumberOf(v)
	if !isNumber {
		return v
	}
	var room [32]byte
	if n := number.Value(); n.Kind() == table.Int || n.Kind() == table.Long {
		if string(strconv.AppendInt(room[:0], n.Int(), 10)) == text {
			return table.OfLong(n.Int())
		}
	} else if f := number.Float(); f != math.Trunc(f) && string(strconv.AppendFloat(room[:0], f, 'f', -1, 64)) == text {
		return table.OfDouble(f)
	}
	return v
}
