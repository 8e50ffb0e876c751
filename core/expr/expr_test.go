package expr

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"

	"forebay/core/limits"
	"forebay/core/table"
)

var errNotNumber = errors.New("not a number")

var parse = Try1(func(text string) (int64, error) {
	if text == "" {
		return 0, ErrNull
	}
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return 0, errNotNumber
	}
	return n, nil
})

// texts makes a batch of one dictionary-coded column, in which "-" is null.
func texts(cells ...string) table.Batch {
	builder := table.NewBuilder(table.String)
	for _, cell := range cells {
		builder.AppendCell(table.OfString(cell), cell == "-")
	}
	return table.Batch{Rows: len(cells), Columns: []table.Column{*builder.Column()}}
}

func show(result Result) string {
	cells := make([]string, result.Len())
	for row := range cells {
		if cells[row] = result.Value(row).String(); result.Errors.At(row) != nil {
			cells[row] += "!"
		}
	}
	return strings.Join(cells, " ")
}

func TestEval(t *testing.T) {
	text := Field{Type: table.String}
	number := Apply(parse, text)
	add := Lift2(func(a, b int64) int64 { return a + b })
	isNull := Lift1(table.Value.IsNull).SeeingNulls()
	isX := Apply(Lift1(func(text string) bool { return text == "x" }), text)
	batch := texts("1", "x", "-", "", "1", "x", "2")
	for _, c := range []struct {
		name string
		expr Expr
		want string
	}{
		{"nulls and errors", number, "1 null! null null 1 null! 2"},
		{"an error passes up", Apply(add, number, Literal(table.OfLong(10))), "11 null! null null 11 null! 12"},
		{"an error is not a null", Apply(isNull, number), "false null! true true false null! false"},
		{"a failing constant fails each row", Apply(parse, Literal(table.OfString("x"))), strings.TrimSpace(strings.Repeat("null! ", 7))},
		{"a typed null", Apply(add, number, Constant{Type: table.Long}), "null null! null null null null! null"},
		{"a branch guards the next", Case{[]Branch{{isX, Literal(table.OfLong(0))}}, number}, "1 0 null null 1 0 2"},
	} {
		if got := show(c.expr.Eval(All(batch))); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
		// One row at a time takes the path that does not use the dictionary.
		for row, want := range strings.Fields(c.want) {
			if got := show(c.expr.Eval(Selection{batch, []int32{int32(row)}})); got != want {
				t.Errorf("%s, row %d alone: got %s, want %s", c.name, row, got, want)
			}
		}
	}
}

func TestDictionaryResultsStayDistinct(t *testing.T) {
	result := Apply(Lift1(strings.ToLower), Field{Type: table.String}).Eval(All(texts("a", "A", "a", "b")))
	if len(result.Texts) != 2 || show(result) != `"a" "a" "a" "b"` {
		t.Errorf("got %s over %q", show(result), result.Texts)
	}
}

func TestCachedCompilesOnce(t *testing.T) {
	compiled := 0
	length := Cached(func(text string) (int, error) {
		compiled++
		return len(text), nil
	})
	for _, text := range []string{"a", "a", "bb", "a"} {
		if n, _ := length(text); n != len(text) {
			t.Errorf("got %d for %q", n, text)
		}
	}
	if compiled != 2 {
		t.Errorf("compiled %d times", compiled)
	}
}

func TestWhatACallMakesIsBounded(t *testing.T) {
	piece := table.OfString(strings.Repeat("x", limits.GrownBytes/64))
	copies := func(n int) table.Value { return table.OfList(slices.Repeat([]table.Value{piece}, n)) }
	shared := table.OfInt(1)
	for range 60 {
		shared = table.OfObject([]table.Member{{Key: "a", Value: shared}, {Key: "b", Value: shared}})
	}
	for name, c := range map[string]struct {
		given, made table.Value
		want        error
	}{
		"under the limit":       {piece, copies(63), nil},
		"over it":               {copies(33), copies(65), ErrTooLarge},
		"large as it came":      {copies(100), copies(101), nil},
		"large, and doubled":    {copies(100), copies(200), ErrTooLarge},
		"small only by sharing": {piece, shared, ErrTooLarge},
	} {
		result := Apply(Lift1(func(table.Value) table.Value { return c.made }), Literal(c.given)).Eval(All(table.Batch{Rows: 1}))
		if err := result.Errors.First(); !errors.Is(err, c.want) || result.IsNull(0) != (c.want != nil) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
