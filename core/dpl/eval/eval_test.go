package eval_test

import (
	"math"
	"os"
	"strings"
	"testing"

	"forebay/core/diag"
	"forebay/core/dpl/bound"
	"forebay/core/dpl/eval/functions"
	"forebay/core/expr"
	"forebay/core/table"
)

// eachCase reads lines of the form "input => expected". Those that start with # are comments.
func eachCase(t *testing.T, file string, actual func(s *scope) string) {
	t.Helper()
	text, err := os.ReadFile("testdata/" + file)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		input, want, _ := strings.Cut(line, " => ")
		if got := actual(newScope(t, input)); got != want {
			t.Errorf("%s\n got %s\nwant %s", input, got, want)
		}
	}
}

func TestExpressions(t *testing.T) {
	eachCase(t, "expressions.txt", func(s *scope) string { return s.run(s.expression(t)) })
}

func TestSearches(t *testing.T) {
	eachCase(t, "searches.txt", func(s *scope) string { return s.run(s.Search(s.text, diag.Span{End: len(s.text)})) })
}

func TestNotes(t *testing.T) {
	eachCase(t, "notes.txt", func(s *scope) string {
		if search, is := strings.CutPrefix(s.text, "search "); is {
			s.text = search
			s.Search(search, diag.Span{End: len(search)})
		} else {
			s.expression(t)
		}
		if len(s.reports) == 0 {
			return "none"
		}
		return strings.Join(s.reports, " AND ")
	})
}

func TestFunctionExamples(t *testing.T) {
	for _, f := range functions.All() {
		if f.Hidden {
			continue
		}
		if s := newScope(t, f.Example); !strings.Contains(f.Example, f.Name+"(") || s.run(s.expression(t)) != f.Result {
			t.Errorf("%s: %s gives %s, want %s", f.Name, f.Example, s.run(s.expression(t)), f.Result)
		}
	}
}

// Every function takes every kind of value in every place, and gives a value of the kind that it declares.
func TestFunctionsTakeAnything(t *testing.T) {
	awkward := []table.Value{
		{}, table.OfBool(true), table.OfLong(0), table.OfLong(-1), table.OfLong(math.MinInt64), table.OfLong(math.MaxInt64), table.OfDouble(math.NaN()),
		table.OfDouble(math.Inf(1)), table.OfDouble(-1e308), table.OfDouble(5e-324), table.OfString(""), table.OfString("s"), table.OfString("é(%\xff"),
		table.OfInts(table.Timestamp, -1500), table.OfList(nil), table.OfList([]table.Value{{}, table.OfLong(1)}), table.OfObject(nil),
	}
	s := &scope{names: []string{"a", "b", "c"}, batch: table.Batch{Rows: len(awkward) * len(awkward) * len(awkward)}}
	for stride := 1; stride < s.batch.Rows; stride *= len(awkward) {
		column := table.Blank(table.Mixed, s.batch.Rows)
		for row := range s.batch.Rows {
			column.Set(row, awkward[row/stride%len(awkward)])
		}
		s.batch = s.batch.Beside(column)
	}
	for _, f := range functions.All() {
		for count := f.Least; f.Lower != nil && count <= min(f.Most, max(f.Least, 3)); count++ {
			call := bound.Call{Function: f.Name}
			for i := range count {
				call.Args = append(call.Args, bound.Field{Name: s.names[i%len(s.names)]})
			}
			lowered, err := s.lowering().Value(call)
			if err != nil {
				t.Fatal(err)
			}
			rows := int(math.Pow(float64(len(awkward)), float64(min(count, len(s.names)))))
			if result := lowered.Eval(expr.All(s.batch.Slice(0, rows))); result.Len() != rows || (result.Kind != lowered.Kind() && lowered.Kind() != table.Mixed) {
				t.Errorf("%s gives %d rows of %s, want %d of %s", f.Name, result.Len(), result.Kind, rows, lowered.Kind())
			}
		}
	}
}

func TestCommonExpressionsDoNotAllocatePerRow(t *testing.T) {
	const rows = 4096
	for _, text := range []string{`ms * 2 + status / 7`, `status >= 500 AND method = "GET"`, `first . " " . ms`, `searchmatch("*TERROR*")`, `strftime(_time, "%F")`} {
		s := newScope(t, text)
		lowered, err := s.lowering().Value(s.expression(t))
		if err != nil {
			t.Fatal(err)
		}
		batch := s.batch.Take(make([]int32, rows))
		batch.Columns[0] = table.Repeat(table.OfInts(table.Timestamp, 1713263140250000), rows)
		if allocations := testing.AllocsPerRun(1, func() { lowered.Eval(expr.All(batch)) }); allocations > rows/20 {
			t.Errorf("%s makes %v allocations for %d rows", text, allocations, rows)
		}
	}
}
