package aggregates

import (
	"math"

	"forebay/core/dpl/eval/loose"
	"forebay/core/dpl/times"
	"forebay/core/query"
	"forebay/core/swar"
	"forebay/core/table"
)

// best is the least or the greatest so far, of the numbers and of the other values.
type best struct {
	rank         loose.Number
	nearest      float64
	number, text table.Value
}

// add takes a direction of -1 for the least and 1 for the greatest.
func (b *best) add(v table.Value, direction int) {
	if n, ok := loose.NumberOf(v); ok {
		if b.number.IsNull() || n.Compare(b.rank) == direction {
			if b.rank, b.nearest, b.number = n, n.Float(), owned(v); v.Kind() == table.String {
				b.number = n.Value()
			}
		}
	} else if !v.IsNull() && (b.text.IsNull() || loose.Str(v, b.text) == direction) {
		b.text = owned(v)
	}
}

// addToBest passes over a number whose nearest double shows that it falls short, as nearly all do.
func addToBest(direction int) func([]best, []uint32, []table.Column, []int32) {
	addExactly := eachElement(func(b *best, v table.Value) { b.add(v, direction) })
	return func(states []best, groups []uint32, args []table.Column, rows []int32) {
		for i, row := range rows {
			b := &states[groups[row]]
			if f, known := nearestAt(&args[0], row); !known || b.number.IsNull() || (f-b.nearest)*float64(direction) >= 0 {
				addExactly(states, groups, args, rows[i:i+1])
			}
		}
	}
}

// nearestAt gives the double of a cell that is plainly a finite number.
func nearestAt(column *table.Column, row int32) (nearest float64, known bool) {
	var v table.Value
	switch {
	case column.Ints != nil:
		v = table.OfInts(column.Kind, column.Ints[row])
	case column.Floats != nil:
		v = table.OfFloats(column.Kind, column.Floats[row])
	case column.Values != nil:
		v = column.Values[row]
	}
	switch v.Kind() {
	case table.Int, table.Long:
		return float64(v.Int()), true
	case table.Timestamp:
		return float64(v.Int()) / float64(times.Second), uint64(v.Int()) < 1<<53
	case table.Double:
		return v.Float(), math.Abs(v.Float()) <= math.MaxFloat64
	case table.Decimal:
		return swar.Decimal(v.Text())
	}
	return 0, false
}

func extreme(direction int) func(Setup) query.Aggregator {
	return plain(query.Fold[best]{
		Result: table.Mixed,
		Add:    addToBest(direction),
		Merge: func(b, later *best) {
			b.add(later.number, direction)
			b.add(later.text, direction)
		},
		Value: func(b *best) table.Value {
			if b.text.IsNull() {
				return b.number
			}
			return b.text
		},
	}.Aggregator)
}

func valueRange(s Setup) query.Aggregator {
	type bounds struct{ least, greatest best }
	return query.Fold[bounds]{
		Result: table.Mixed,
		Add: eachElement(func(b *bounds, v table.Value) {
			if _, isNumber := loose.NumberOf(v); !isNumber {
				s.Skip(v)
				return
			}
			b.least.add(v, -1)
			b.greatest.add(v, 1)
		}),
		Merge: func(b, later *bounds) {
			b.least.add(later.least.number, -1)
			b.greatest.add(later.greatest.number, 1)
		},
		Value: func(b *bounds) table.Value {
			if width, ok := b.greatest.rank.Sub(b.least.rank); ok && !b.least.number.IsNull() {
				return width.Value()
			}
			return table.Value{}
		},
	}.Aggregator()
}

// moment is a value at a time. There is none while the value is null.
type moment struct {
	value   table.Value
	instant int64
}

func (m moment) seconds() table.Value {
	if m.value.IsNull() {
		return m.value
	}
	return table.OfLong(times.Floor(m.instant, times.Second) / times.Second)
}

// ends holds the earliest and the latest value. Of rows with equal times, the first counts.
type ends struct {
	earliest, latest moment
	hasRows          bool
}

func (e *ends) valueAt(m moment) table.Value {
	if !e.hasRows {
		return table.OfString("")
	}
	return m.value
}

func (e *ends) add(m moment) {
	if m.value.IsNull() {
		return
	}
	if e.earliest.value.IsNull() || m.instant < e.earliest.instant {
		e.earliest = moment{owned(m.value), m.instant}
	}
	if e.latest.value.IsNull() || m.instant > e.latest.instant {
		e.latest = moment{owned(m.value), m.instant}
	}
}

func (e *ends) rate() table.Value {
	from, hasFrom := loose.NumberOf(e.earliest.value)
	to, hasTo := loose.NumberOf(e.latest.value)
	change, ok := to.Sub(from)
	if !hasFrom || !hasTo || !ok || e.earliest.instant == e.latest.instant {
		return table.Value{}
	}
	return table.OfDouble(change.Float() / loose.Seconds(e.latest.instant-e.earliest.instant).Float())
}

func inTime(value func(*ends) table.Value) func(Setup) query.Aggregator {
	return plain(query.Fold[ends]{
		Result: table.Mixed,
		Add: func(states []ends, groups []uint32, args []table.Column, rows []int32) {
			for _, row := range rows {
				states[groups[row]].hasRows = true
				if instant, ok := loose.Instant(args[1].Value(int(row))); ok {
					states[groups[row]].add(moment{args[0].Value(int(row)), instant})
				}
			}
		},
		Merge: func(e, later *ends) {
			e.hasRows = e.hasRows || later.hasRows
			e.add(later.earliest)
			e.add(later.latest)
		},
		Value: value,
	}.Aggregator().SeeingNulls)
}
