package value

import (
	"strconv"
	"strings"

	"forebay/core/diag"
	"forebay/core/java"
	"forebay/core/java/decimal"
	"forebay/core/swar"
	"forebay/core/table"
)

// ParseError is a value that does not fit its column. Druid counts it and goes on; any other error ends the task.
type ParseError struct {
	Value table.Value
	// Wanted completes "… is not".
	Wanted string
}

func (e ParseError) Error() string { return Show(e.Value) + " is not " + e.Wanted }

// Show writes a value for a message.
func Show(v table.Value) string { return diag.Clip(v.String()) }

// LongDimension converts a raw value for a long dimension. A number loses its fraction; text may have none.
func LongDimension(v table.Value) (int64, error) {
	switch v.Kind() {
	case table.Long, table.Float, table.Double, table.Bool:
		return Whole(v), nil
	case table.String:
		if n, exact := ExactLong(v.Text()); exact {
			return n, nil
		}
	}
	return 0, ParseError{v, "a whole number that fits a long"}
}

// ExactLong reads text that is a whole number in range, such as "42", "42.0" or "1e3".
func ExactLong(text string) (n int64, exact bool) {
	if n, isShort := swar.Integer(text); isShort {
		return n, true
	}
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return n, true
	}
	number, err := decimal.Parse(text)
	if err != nil {
		return 0, false
	}
	return number.Long(), decimal.FromLong(number.Long()).Compare(number) == 0
}

// DoubleDimension converts a raw value for a double dimension.
func DoubleDimension(v table.Value) (float64, error) {
	if v.Kind().IsNumber() {
		return v.Nearest(), nil
	}
	if f, ok := parseDouble(v.Text()); ok {
		return f, nil
	}
	return 0, ParseError{v, "a number"}
}

// FloatDimension converts a raw value for a float dimension. It rounds once, not by way of a double.
func FloatDimension(v table.Value) (float32, error) {
	f, err := DoubleDimension(v)
	if v.Kind() == table.String && err == nil {
		exact, _ := java.ParseFloat(v.Text())
		return exact, nil
	}
	if v.Kind() == table.Long {
		return float32(v.Int()), nil
	}
	return float32(f), err
}

// MetricNumber reads a raw value as an aggregator does: text is trimmed, and its commas are dropped.
func MetricNumber(v table.Value) (table.Value, error) {
	if v.IsNull() || v.Kind().IsNumber() {
		return v, nil
	}
	if number := ParseNumber(java.Trim(strings.ReplaceAll(v.Text(), ",", ""))); !number.IsNull() {
		return number, nil
	}
	return table.Value{}, ParseError{v, "a number"}
}

// EachText visits a raw value as filters and sketches read it: nothing for null, and a text for each element of a list.
func EachText(v table.Value, visit func(string)) {
	if v.Kind() != table.List && !v.IsNull() {
		visit(JavaText(v))
	}
	for _, element := range v.Elements() {
		visit(JavaText(element))
	}
}
