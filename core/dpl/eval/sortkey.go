package eval

import (
	"math"
	"slices"

	"forebay/core/dpl/bound"
	"forebay/core/dpl/eval/loose"
	"forebay/core/expr"
	"forebay/core/query"
	"forebay/core/swar"
	"forebay/core/table"
)

// SortKey lowers one term of an order. Under bound.Auto, the key must be evaluated on all rows at once.
func (l Lowering) SortKey(k bound.SortKey) (query.SortKey, error) {
	key := query.SortKey{Descending: k.Descending, NullsFirst: !k.Descending}
	value, err := l.Value(k.Value)
	if err != nil {
		return key, err
	}
	switch kind := value.Kind(); {
	case k.Collation == bound.Address:
		key.Value, key.Compare = value, loose.IP
	case k.Collation == bound.Textual:
		key.Value, err = l.Value(call("tostring", k.Value.Span(), k.Value))
	case kind == table.Timestamp || kind == table.Int || kind == table.Long || kind == table.Double,
		kind == table.String && k.Collation == bound.Stored:
		key.Value = value
	case k.Collation == bound.Stored:
		key.Value, key.Compare, key.Plain = value, loose.Stored, ofOneKind
	default:
		key.Value, key.Compare, key.Plain = collated{value, k.Collation}, loose.Stored, ofOneKind
	}
	return key, err
}

// ofOneKind types a column whose cells are all texts, all times, all integers, or all numbers that doubles tell apart.
func ofOneKind(column *table.Column) (typed table.Column, found bool) {
	if column.Kind == table.Long || column.Kind == table.String || column.Kind == table.Timestamp {
		return *column, true
	}
	values := column.PlainValues()
	first := slices.IndexFunc(values, func(v table.Value) bool { return !v.IsNull() })
	if first < 0 {
		return typed, false
	}
	switch kind := values[first].Kind(); kind {
	case table.String, table.Timestamp:
		return allOf(kind, values)
	case table.Int, table.Long:
		if typed, found = allOf(table.Long, values); found {
			return typed, true
		}
	}
	return asDoubles(values)
}

func allOf(kind table.Kind, values []table.Value) (typed table.Column, found bool) {
	typed = table.Blank(kind, len(values))
	for row, v := range values {
		if own := v.Kind(); own != kind && own != table.Null && (own != table.Int || kind != table.Long) {
			return typed, false
		}
		typed.Set(row, v)
	}
	return typed, true
}

// asDoubles relies on two numbers of at most 15 digits never being the same double.
func asDoubles(values []table.Value) (typed table.Column, fits bool) {
	typed = table.Blank(table.Double, len(values))
	for row, v := range values {
		var f float64
		switch fits = false; v.Kind() {
		case table.Null:
			typed.Nulls.Add(row)
			continue
		case table.Int, table.Long:
			f, fits = float64(v.Int()), -1e15 < v.Int() && v.Int() < 1e15
		case table.Double:
			f, fits = v.Float(), math.Abs(v.Float()) <= math.MaxFloat64
		case table.Decimal:
			f, fits = swar.Decimal(v.Text())
		}
		if !fits {
			return typed, false
		}
		typed.Floats[row] = f + 0 // -0 becomes 0
	}
	return typed, true
}

// collated reads each key once, as the number or the text by which it sorts.
type collated struct {
	expr.Expr
	collation bound.Collation
}

func (collated) Kind() table.Kind { return table.Mixed }

func (c collated) Eval(rows expr.Selection) expr.Result {
	values := c.Expr.Eval(rows)
	if values.Kind.IsNumber() || (values.Kind == table.String && c.collation == bound.Auto && startsWithWord(&values.Column)) {
		return values
	}
	if values.Values != nil && !slices.ContainsFunc(values.Values, isUnread) {
		return values
	}
	keys := table.Blank(table.Mixed, values.Len())
	asText := false
	for row := 0; row < values.Len() && !asText; row++ {
		v := values.Value(row)
		if isUnread(v) {
			n, isNumber := loose.NumberOf(v)
			if v, asText = (table.Value{}), !isNumber && c.collation == bound.Auto; isNumber {
				v = n.Value()
			}
		}
		keys.Values[row] = v
	}
	for row := 0; row < values.Len() && asText; row++ {
		if !values.IsNull(row) {
			keys.Values[row] = table.OfString(loose.Text(values.Value(row)))
		}
	}
	return expr.Result{Column: keys, Errors: values.Errors}
}

func isUnread(v table.Value) bool { return !v.IsNull() && !loose.IsStoredNumber(v) }

func startsWithWord(texts *table.Column) bool {
	if texts.Len() == 0 || texts.IsNull(0) {
		return false
	}
	_, isNumber := loose.ParseNumber(texts.Text(0))
	return !isNumber
}
