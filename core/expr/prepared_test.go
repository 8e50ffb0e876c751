package expr

import (
	"errors"
	"slices"
	"testing"

	"forebay/core/table"
)

func TestSettingsAreReadWhenTheyChange(t *testing.T) {
	errUnit, prepared := errors.New("no such unit"), 0
	kernel := Prepared(1, 2, func(settings []string) (func(int64) (int64, error), error) {
		prepared++
		if factor := map[string]int64{"s": 1, "m": 60}[settings[0]]; factor != 0 {
			return func(n int64) (int64, error) { return n * factor, nil }, nil
		}
		return nil, errUnit
	})
	rows := All(table.Batch{Rows: 5, Columns: []table.Column{
		{Kind: table.String, Texts: []string{"m", "m", "", "s", "m"}}, {Kind: table.Long, Ints: []int64{1, 2, 3, 4, 5}},
	}})
	numbers := Field{1, table.Long}
	got := Apply(kernel, Field{0, table.String}, numbers).Eval(rows)
	if !slices.Equal(got.Ints, []int64{60, 120, 0, 4, 300}) || !slices.Equal(got.Errors, Errors{nil, nil, errUnit, nil, nil}) || prepared != 4 {
		t.Errorf("got %v and %v after %d readings", got.Ints, got.Errors, prepared)
	}
	if got = Apply(kernel, Literal(table.OfString("m")), numbers).Eval(rows); got.Ints[4] != 300 || prepared != 5 {
		t.Errorf("got %v after %d readings", got.Ints, prepared)
	}
}
