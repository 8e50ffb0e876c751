package planner

import (
	"slices"

	"forebay/core/expr"
	"forebay/core/query"
	"forebay/core/table"
)

// memberOf tests whether a cell is one of some values of its kind.
func memberOf(kind table.Kind, wanted []table.Value) expr.Kernel {
	switch slices.SortFunc(wanted, query.Compare); {
	case kind == table.String:
		var texts table.Dictionary
		for _, v := range wanted {
			texts.Code(v.Text())
		}
		return expr.Lift1(func(text string) bool { _, found := texts.Find(text); return found })
	case kind.Storage().HoldsNumbers():
		column := table.NewFiller(nil, kind, len(wanted))
		for _, v := range wanted {
			column.Add(v)
		}
		ranks := query.NumberRanks(nil, new(column.Column()))
		return expr.Kernel{Result: table.Bool, Apply: func(f *expr.Frame) table.Column {
			return table.Column{Ints: searchRanks(ranks, query.NumberRanks(f.Scratch, &f.Args[0]), f.Ints())}
		}}
	}
	return expr.Lift1(func(v table.Value) bool {
		_, found := slices.BinarySearchFunc(wanted, v, query.Compare)
		return found
	})
}

// searchRanks takes as many steps for every row, so that a processor predicts them.
func searchRanks(ascending, ranks, found []int64) []int64 {
	for row, rank := range ranks {
		at := 0
		for size := len(ascending); size > 1; size -= size >> 1 {
			at += size >> 1 * int(table.OfBool(ascending[at+size>>1] <= rank).Int())
		}
		found[row] = table.OfBool(ascending[at] == rank).Int()
	}
	return found
}
