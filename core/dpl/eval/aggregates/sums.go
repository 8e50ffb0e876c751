package aggregates

import (
	"math"
	"math/big"
	"math/bits"

	"forebay/core/dpl/eval/loose"
	"forebay/core/query"
	"forebay/core/swar"
	"forebay/core/table"
)

// total adds integers in 128 bits, and other numbers as doubles in the order of the rows.
type total struct {
	low       uint64
	high      int64
	fractions float64
	count     int64
	inexact   bool
}

func (t *total) addInteger(n int64) {
	var carry uint64
	t.low, carry = bits.Add64(t.low, uint64(n), 0)
	t.high += n>>63 + int64(carry)
	t.count++
}

func (t *total) addFloat(f float64) {
	t.fractions += f
	t.count++
	t.inexact = true
}

func (t *total) add(v table.Value, skip func(table.Value)) {
	if v.Kind() == table.List {
		for _, element := range v.Elements() {
			t.add(element, skip)
		}
	} else if v.Kind() == table.Double {
		t.addFloat(v.Float())
	} else if n, ok := loose.NumberOf(v); ok {
		if whole, isWhole := n.Int(); isWhole {
			t.addInteger(whole)
		} else {
			t.addFloat(n.Float())
		}
	} else {
		skip(v)
	}
}

func (s Setup) addToTotals(totals []total, groups []uint32, args []table.Column, rows []int32) {
	switch column := &args[0]; column.Kind {
	case table.Int, table.Long:
		for _, row := range rows {
			totals[groups[row]].addInteger(column.Ints[row])
		}
	case table.Double:
		for _, row := range rows {
			totals[groups[row]].addFloat(column.Floats[row])
		}
	case table.Mixed:
		for _, row := range rows {
			switch t, v := &totals[groups[row]], &column.Values[row]; v.Kind() {
			case table.Int, table.Long:
				t.addInteger(v.Int())
			case table.Double:
				t.addFloat(v.Float())
			case table.Decimal: // such as a price of 9.50
				if f, isShort := swar.Decimal(v.Text()); !isShort {
					t.add(*v, s.Skip)
				} else if whole := int64(f); float64(whole) == f {
					t.addInteger(whole)
				} else {
					t.addFloat(f)
				}
			default:
				t.add(*v, s.Skip)
			}
		}
	default:
		for _, row := range rows {
			totals[groups[row]].add(column.Value(int(row)), s.Skip)
		}
	}
}

func (t *total) merge(later *total) {
	var carry uint64
	t.low, carry = bits.Add64(t.low, later.low, 0)
	t.high += later.high + int64(carry)
	t.fractions += later.fractions
	t.count += later.count
	t.inexact = t.inexact || later.inexact
}

func (t *total) integers() table.Value {
	if t.high == int64(t.low)>>63 {
		return table.OfLong(int64(t.low))
	}
	wide := new(big.Int).Lsh(big.NewInt(t.high), 64)
	return table.OfTexts(table.Decimal, wide.Add(wide, new(big.Int).SetUint64(t.low)).String())
}

func (t *total) float() float64 { return t.integers().Nearest() + t.fractions }

func totalling(result table.Kind, add func([]total, []uint32, []table.Column, []int32), value func(*total) table.Value) query.Aggregator {
	return query.Fold[total]{Result: result, Add: add, Merge: (*total).merge, Value: func(t *total) table.Value {
		if t.count == 0 {
			return table.Value{}
		}
		return value(t)
	}}.Aggregator()
}

func sum(s Setup) query.Aggregator {
	return totalling(table.Mixed, s.addToTotals, func(t *total) table.Value {
		if t.inexact {
			return table.OfDouble(t.float())
		}
		return t.integers()
	})
}

func mean(s Setup) query.Aggregator {
	return totalling(table.Double, s.addToTotals, func(t *total) table.Value { return table.OfDouble(t.float() / float64(t.count)) })
}

func sumOfSquares(s Setup) query.Aggregator {
	return totalling(table.Double, eachFloat(s, func(t *total, f float64) { t.addFloat(float64(f * f)) }),
		func(t *total) table.Value { return table.OfDouble(t.fractions) })
}

func per(unitSeconds float64) func(Setup) query.Aggregator {
	return func(s Setup) query.Aggregator {
		return totalling(table.Double, s.addToTotals, func(t *total) table.Value { return table.OfDouble(t.float() * unitSeconds / s.Constant) })
	}
}

func spread(sample, root bool) func(Setup) query.Aggregator {
	return func(s Setup) query.Aggregator {
		return query.Fold[query.Moments]{
			Result: table.Double,
			Add:    eachFloat(s, (*query.Moments).Add),
			Merge:  (*query.Moments).Merge,
			Value: func(m *query.Moments) table.Value {
				variance := m.Variance(sample)
				if root && !variance.IsNull() {
					return table.OfDouble(math.Sqrt(variance.Float()))
				}
				return variance
			},
		}.Aggregator()
	}
}
