package query

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"forebay/core/expr"
	"forebay/core/table"
)

// largeTexts has enough rows for the work to be shared between cores.
func largeTexts() (Plan, []string) {
	random := rand.New(rand.NewPCG(7, 8))
	texts, places := table.Blank(table.String, 3*worthSharing+17), table.Blank(table.Long, 3*worthSharing+17)
	for row := range texts.Texts {
		texts.Texts[row], places.Ints[row] = "key "+strconv.Itoa(random.IntN(50_000)), int64(row)
	}
	return Values{table.Batch{Rows: texts.Len(), Columns: []table.Column{texts, places}}}, texts.Texts
}

func TestManyGroupsComeInTheOrderOfTheirFirstRows(t *testing.T) {
	input, texts := largeTexts()
	var want []string
	counts := map[string]int64{}
	for _, text := range texts {
		if counts[text]++; counts[text] == 1 {
			want = append(want, text)
		}
	}
	got, err := new(Execution).Collect(Aggregate{Input: input, Keys: Fields(input)[:1], Measures: []Measure{{Aggregator: Count()}}})
	if err != nil || !slices.Equal(got.Columns[0].PlainTexts(), want) {
		t.Fatalf("got other keys, and %v", err)
	}
	for group, text := range want {
		if count := got.Columns[1].Ints[group]; count != counts[text] {
			t.Fatalf("%s has %d rows, want %d", text, count, counts[text])
		}
	}
}

func TestALargeSortIsStable(t *testing.T) {
	input, texts := largeTexts()
	want := make([]int64, len(texts))
	for row := range want {
		want[row] = int64(row)
	}
	slices.SortFunc(want, func(a, b int64) int { return cmp.Or(cmp.Compare(texts[a], texts[b]), cmp.Compare(a, b)) })
	got, err := new(Execution).Collect(Sort{Input: input, Keys: []SortKey{{Value: expr.Field{Type: table.String}}}})
	if err != nil || !slices.Equal(got.Columns[1].Ints, want) {
		t.Fatalf("got another order, and %v", err)
	}
}
