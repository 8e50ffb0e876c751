package datatype

import (
	"math"

	"forebay/core/swar"
	"forebay/core/table"
)

// StoreFitting fills a column with the values that plainly have its type, or spell one that does, and marks its nulls.
// It adds the other rows to a set, for [Converter.Coerce] to judge. So it does with NaN and -0.0, which ingestion replaces.
func StoreFitting(values []table.Value, t Type, cells *table.Column, others table.Bitmap) table.Bitmap {
	for row := 0; row < len(values); row++ {
		// Each of these goes on to the first value that does not fit.
		switch {
		case cells.Kind == table.List:
			row = storeLists(values, row, t, cells.Values)
		case t == String:
			row = storeTexts(values, row, cells.Texts)
		case t == Int, t == Long, t == Timestamp:
			row = storeIntegers(values, row, t, cells.Ints)
		case t == Double:
			row = storeDoubles(values, row, cells.Floats)
		case t == Boolean:
			row = storeBooleans(values, row, cells.Ints)
		}
		switch {
		case row == len(values):
		case values[row].IsNull():
			cells.Nulls.Add(row)
		default:
			others.Add(row)
		}
	}
	return others
}

func storeTexts(values []table.Value, row int, cells []string) int {
	for ; row < len(values) && values[row].Kind() == table.String; row++ {
		cells[row] = values[row].Text()
	}
	return row
}

func storeIntegers(values []table.Value, row int, t Type, cells []int64) int {
	for ; row < len(values); row++ {
		v := &values[row]
		n, fits := v.Int(), v.Kind() == table.Long || v.Kind() == table.Int && t != Timestamp
		if v.Kind() == table.String && t != Timestamp {
			n, fits = swar.Integer(v.Text())
		}
		if cells[row] = n; !fits || t == Int && n != int64(int32(n)) {
			break
		}
	}
	return row
}

func storeDoubles(values []table.Value, row int, cells []float64) int {
	for ; row < len(values); row++ {
		v := &values[row]
		f, fits := v.Float(), v.Kind() == table.Double
		if v.Kind() == table.String {
			f, fits = swar.Decimal(v.Text())
		} else if v.Kind() == table.Int {
			f, fits = float64(v.Int()), true
		}
		if cells[row] = f; !fits || math.IsNaN(f) || f == 0 && math.Signbit(f) {
			break
		}
	}
	return row
}

func storeBooleans(values []table.Value, row int, cells []int64) int {
	for ; row < len(values) && values[row].Kind() == table.String; row++ {
		text := values[row].Text()
		if cells[row] = table.OfBool(text == "true").Int(); text != "true" && text != "false" {
			break
		}
	}
	return row
}

func storeLists(values []table.Value, row int, t Type, cells []table.Value) int {
	for ; row < len(values) && (t == String || t == Int || t == Long); row++ {
		if cells[row] = values[row]; values[row].Tag() != 0 || !allOfKind(values[row].Elements(), t.Kind()) {
			break
		}
	}
	return row
}

func allOfKind(elements []table.Value, kind table.Kind) bool {
	for i := range elements {
		if elements[i].Kind() != kind {
			return false
		}
	}
	return len(elements) > 0
}
