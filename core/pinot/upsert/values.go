package upsert

import (
	"cmp"
	"strings"

	"forebay/core/java"
	"forebay/core/java/decimal"
	"forebay/core/table"
)

// compare orders two single values of one column as Java's compareTo does.
func compare(a, b table.Value) int {
	switch a.Kind() {
	case table.Float, table.Double:
		return cmp.Compare(a.Float(), b.Float())
	case table.Decimal:
		if order := cmp.Compare(a.Nearest(), b.Nearest()); order != 0 {
			return order // rounding keeps the order, and is much cheaper
		}
		x, _ := decimal.Parse(a.Text()) // coercion has parsed both
		y, _ := decimal.Parse(b.Text())
		return x.Compare(y)
	case table.String:
		return java.Compare(a.Text(), b.Text())
	case table.Bytes:
		return strings.Compare(a.Text(), b.Text())
	default:
		return cmp.Compare(a.Int(), b.Int())
	}
}

// isNumber reports whether Pinot stores a kind as a Java Number, as it does BOOLEAN and TIMESTAMP.
func isNumber(kind table.Kind) bool { return kind >= table.Bool && kind <= table.Decimal }

func number(v table.Value) (value float64, ok bool) {
	if !isNumber(v.Kind()) {
		return 0, false
	}
	return v.Nearest(), true
}

// meansDelete reads the delete column: a number whose integer part is 1, or the text "true" or "1".
func meansDelete(v table.Value) bool {
	if v.Kind().Storage() == table.InInts {
		return int32(v.Int()) == 1
	}
	if value, ok := number(v); ok {
		return java.ToInt(value) == 1
	}
	return v.Text() == "1" || strings.EqualFold(v.Text(), "true")
}
