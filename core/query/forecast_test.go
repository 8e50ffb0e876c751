package query

import (
	"math/rand/v2"
	"testing"

	"forebay/core/table"
)

func TestForecastComesCloseAndStaysBounded(t *testing.T) {
	const batches = 6
	random := rand.New(rand.NewPCG(5, 6))
	for _, keys := range []int64{100, 20_000, 100_000, 1 << 50} {
		var grouper Grouper
		grouper.Expect(batches)
		foreseen := 0
		for batch := range batches {
			column := table.Blank(table.Long, batchRows)
			for row := range column.Ints {
				column.Ints[row] = random.Int64N(keys)
			}
			if grouper.Number([]table.Column{column}, batchRows); batch == 0 {
				foreseen = grouper.likely()
			}
		}
		if count := grouper.Count(); foreseen < count*9/10 || foreseen > count*5/4 {
			t.Errorf("foresaw %d of %d keys, and %d came", foreseen, keys, count)
		}
	}
	if got := forecast(1000, 1000, 1000, 1<<20); got != mostForeseen*1000 {
		t.Errorf("foresaw %d keys from 1000", got)
	}
}
