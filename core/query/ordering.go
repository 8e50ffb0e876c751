package query

import (
	"math"
	"math/bits"
	"slices"
	"unsafe"

	"forebay/core/expr"
	"forebay/core/table"
)

// SortKey is one term of an order.
type SortKey struct {
	Value      expr.Expr
	Descending bool
	// NullsFirst holds in either direction.
	NullsFirst bool
	// Compare, if set, replaces the order of Compare. It is not asked about nulls.
	Compare func(a, b table.Value) int
	// Plain, if set, may give a column whose default order is the one that Compare gives the key's, which is faster.
	Plain func(*table.Column) (table.Column, bool)
}

// rankColumn is an unsigned integer per row, at most highest. Every sort turns its keys into these,
// so that one radix sort serves all kinds.
type rankColumn struct {
	ranks   []uint64
	highest uint64
}

// ranksOf gives columns that, compared in turn, order rows as the keys do.
func ranksOf(keys []SortKey, batch table.Batch) ([]rankColumn, error) {
	columns := make([]table.Column, len(keys))
	for i, key := range keys {
		evaluated, err := Evaluate([]expr.Expr{key.Value}, expr.All(batch))
		if err != nil {
			return nil, err
		}
		columns[i] = evaluated[0]
	}
	ranks := make([][]rankColumn, len(keys))
	inTurnOrAtOnce(len(keys), batch.Rows, func(i int) { ranks[i] = keys[i].ranks(&columns[i]) })
	return slices.Concat(ranks...), nil
}

// plain gives the key and its column without a Compare of their own, if it can.
func (k SortKey) plain(column *table.Column) (SortKey, *table.Column) {
	if k.Plain != nil {
		if plain, found := k.Plain(column); found {
			column, k.Compare = &plain, nil
		}
	}
	return k, column
}

// roughRanks never put rows in the wrong order, but may tie some that differ.
func (k SortKey) roughRanks(scratch *table.Scratch, column *table.Column) []int64 {
	var signed []int64
	if k, column = k.plain(column); k.Compare == nil && column.Kind == table.String {
		signed = textPrefixes(scratch, column)
	} else {
		signed = k.signedRanks(scratch, column)
	}
	ranks, turn, null := table.Room[int64](scratch, len(signed)), -table.OfBool(k.Descending).Int(), int64(math.MaxInt64)
	for row, n := range signed {
		ranks[row] = n ^ turn
	}
	if k.NullsFirst {
		null = math.MinInt64
	}
	for row := range column.NullRows().All() {
		ranks[row] = null
	}
	return ranks
}

func (k SortKey) ranks(column *table.Column) []rankColumn {
	k, column = k.plain(column)
	nulls := column.NullRows()
	signed := k.signedRanks(nil, column)
	if column.Ints != nil && k.Compare == nil { // the column's own cells
		signed = slices.Clone(signed)
	}
	values := rebase(signed, nulls, k.Descending)
	if len(nulls) == 0 {
		return []rankColumn{values}
	}
	if values.highest == math.MaxUint64 { // no room for null beside the values
		flags := rankColumn{ranks: make([]uint64, len(values.ranks))}
		flags.placeNulls(nulls, k.NullsFirst)
		return []rankColumn{flags, values}
	}
	values.placeNulls(nulls, k.NullsFirst)
	return []rankColumn{values}
}

func (k SortKey) signedRanks(scratch *table.Scratch, column *table.Column) []int64 {
	if k.Compare == nil && column.Kind.Storage().HoldsNumbers() {
		return NumberRanks(scratch, column)
	}
	if k.Compare == nil && column.Kind == table.String && column.Codes == nil && seldomRepeats(column) {
		return k.rankDistinct(column)
	}
	var grouper Grouper
	groups := grouper.Number([]table.Column{*column}, column.Len())
	distinct := column.Take(firstRows(scratch, groups, 0, grouper.Count()))
	return table.Gather(k.rankDistinct(&distinct), groups)
}

// NumberRanks gives integers in the order of Compare for a column stored InInts or InFloats. They must not be changed.
func NumberRanks(scratch *table.Scratch, column *table.Column) []int64 {
	if column.Floats == nil {
		return column.Ints
	}
	ranks := table.Room[int64](scratch, len(column.Floats))
	for row, f := range column.Floats {
		ranks[row] = floatOrder(f)
	}
	return ranks
}

// rebase makes the ranks as small as their order allows, which saves passes. Null rows get 0. It works in place.
func rebase(signed []int64, nulls table.Bitmap, descending bool) rankColumn {
	low, high := int64(math.MaxInt64), int64(math.MinInt64)
	var differing, first int64
	for row, n := range signed {
		if nulls.Has(row) {
			continue
		}
		if low > high {
			first = n
		}
		low, high, differing = min(low, n), max(high, n), differing|(n^first)
	}
	ranks := unsafe.Slice((*uint64)(unsafe.Pointer(unsafe.SliceData(signed))), len(signed))
	if low >= high {
		clear(ranks)
		return rankColumn{ranks: ranks}
	}
	shift := bits.TrailingZeros64(uint64(differing)) & 63
	origin, sign := low, int64(1)
	if descending {
		origin, sign = high, -1
	}
	for row, n := range signed {
		ranks[row] = uint64(sign*(n-origin)) >> shift
	}
	for row := range nulls.All() {
		ranks[row] = 0
	}
	return rankColumn{ranks, uint64(high-low) >> shift}
}

func (r *rankColumn) placeNulls(nulls table.Bitmap, first bool) {
	r.highest++
	null := r.highest
	if first {
		null = 0
		for row := range r.ranks {
			r.ranks[row]++
		}
	}
	for row := range nulls.All() {
		r.ranks[row] = null
	}
}
