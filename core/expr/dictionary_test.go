package expr

import (
	"strconv"
	"testing"

	"forebay/core/table"
)

func TestBatchesThatShareADictionaryShareItsAnswers(t *testing.T) {
	const distinct, batchRows, batches = 1000, 100, 100
	calls := 0
	parse := Apply(Try1(func(text string) (int64, error) {
		calls++
		return strconv.ParseInt(text, 10, 64)
	}), Field{Type: table.String})
	for _, offset := range []int{0, 5000} {
		texts := []string{"none"}
		for code := 1; code < distinct; code++ {
			texts = append(texts, strconv.Itoa(code+offset))
		}
		for batch := range batches {
			column := table.Column{Kind: table.String, Texts: texts}
			for row := range batchRows {
				column.Codes = append(column.Codes, uint32((batch*batchRows+row)*7%distinct))
			}
			column.Nulls.Add(batch)
			result := parse.Eval(All(table.Batch{Rows: batchRows, Columns: []table.Column{column}}))
			for row, code := range column.Codes {
				null, fails := row == batch, code == 0 && row != batch
				if result.IsNull(row) != (null || fails) || (result.Errors.At(row) != nil) != fails ||
					!result.IsNull(row) && result.Ints[row] != int64(int(code)+offset) {
					t.Fatalf("row %d of batch %d is %v for %q", row, batch, result.Value(row), texts[code])
				}
			}
		}
	}
	if calls > 3*distinct {
		t.Errorf("%d calls for two dictionaries of %d", calls, distinct)
	}
}

func TestACostlyKernelComputesEachCombinationOnce(t *testing.T) {
	const rows = 2000
	calls := 0
	kernel := Try2(func(text string, n int64) (int64, error) {
		calls++
		return strconv.ParseInt(text+strconv.FormatInt(n, 10), 10, 64)
	})
	for _, step := range []int64{1, 1 << 61} {
		texts, numbers := table.Column{Kind: table.String, Texts: []string{"", "1", "x"}}, table.Column{Kind: table.Long}
		for row := range rows {
			texts.Codes, numbers.Ints = append(texts.Codes, uint32(row%3)), append(numbers.Ints, int64(row%7-3)*step)
			if row%11 == 0 {
				numbers.Nulls.Add(row)
			}
		}
		eval := func(costly bool) Result {
			calls, kernel.Costly = 0, costly
			call := Apply(kernel, Field{Type: table.String}, Field{Index: 1, Type: table.Long})
			return call.Eval(All(table.Batch{Rows: rows, Columns: []table.Column{texts, numbers}}))
		}
		want, got := eval(false), eval(true)
		for row := range rows {
			if !got.Value(row).Equal(want.Value(row)) || (got.Errors.At(row) == nil) != (want.Errors.At(row) == nil) {
				t.Fatalf("row %d is %v, not %v", row, got.Value(row), want.Value(row))
			}
		}
		if step == 1 && calls != 3*7 {
			t.Errorf("%d calls for 21 combinations", calls)
		}
	}
}
