package table

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestNullsFollowTheirRows(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		rows, oneIn := r.IntN(300), 1+r.IntN(100)
		whole := Batch{Rows: rows, Columns: []Column{Blank(Long, rows)}}
		for row := range rows {
			if r.IntN(oneIn) == 0 {
				whole.Columns[0].Nulls.Add(row)
			}
		}
		cut := r.IntN(rows + 1)
		turned := Concat([]Kind{Long}, []Batch{whole.Slice(cut, rows), NullBatch([]Kind{Long}, cut).Slice(0, 0), whole.Slice(0, cut)})
		order := slices.Concat(RowRange(cut, rows), RowRange(0, cut))
		var want []int
		for at, row := range order {
			if whole.Columns[0].IsNull(int(row)) {
				want = append(want, at)
			}
		}
		for _, got := range []Batch{turned, whole.Take(order)} {
			if nulls := got.Columns[0].Nulls; !slices.Equal(slices.Collect(nulls.All()), want) || (nulls == nil) != (want == nil) {
				t.Fatalf("%d rows turned at %d have the nulls %b, want %v", rows, cut, nulls, want)
			}
		}
		if count := NullColumn(Long, rows).Nulls.Count(); count != rows {
			t.Fatalf("%d of %d rows are null", count, rows)
		}
	}
}
