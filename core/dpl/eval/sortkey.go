package eval

import (
	"math"
	"strings"

	"forebay/core/dpl/bound"
	"forebay/core/dpl/eval/loose"
	"forebay/core/expr"
	"forebay/core/query"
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
	kind, fitsDoubles := table.Null, true
	for row := range column.Len() {
		v := column.Value(row)
		own := v.Kind()
		switch own {
		case table.Null:
			continue
		case table.Int, table.Long:
			own, fitsDoubles = table.Long, fitsDoubles && -1e15 < v.Int() && v.Int() < 1e15
		case table.Double:
			fitsDoubles = fitsDoubles && math.Abs(v.Float()) <= math.MaxFloat64
		case table.Decimal:
			// Two numbers of at most 15 digits are never the same double.
			own, fitsDoubles = table.Double, fitsDoubles && len(v.Text()) <= 15 && !strings.ContainsAny(v.Text(), "eE")
		case table.String, table.Timestamp:
		default:
			return typed, false
		}
		if kind != own && kind != table.Null {
			if !kind.IsNumber() || !own.IsNumber() {
				return typed, false
			}
			own = table.Double
		}
		kind = own
	}
	if kind == table.Null || kind == table.Double && !fitsDoubles {
		return typed, false
	}
	typed = table.Blank(kind, column.Len())
	for row := range column.Len() {
		v := column.Value(row)
		if kind == table.Double && !v.IsNull() {
			f, _ := loose.Float(v)
			v = table.OfDouble(f + 0) // -0 becomes 0
		}
		typed.Set(row, v)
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
	keys := table.Blank(table.Mixed, values.Len())
	asText := false
	for row := 0; row < values.Len() && !asText; row++ {
		v := values.Value(row)
		if !v.IsNull() && !loose.IsStoredNumber(v) {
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

func startsWithWord(texts *table.Column) bool {
	if texts.Len() == 0 || texts.IsNull(0) {
		return false
	}
	_, isNumber := loose.ParseNumber(texts.Text(0))
	return !isNumber
}
