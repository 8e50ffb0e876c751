package eval_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"forebay/core/diag"
	"forebay/core/dpl/bound"
	"forebay/core/dpl/eval"
	"forebay/core/dpl/eval/aggregates"
	"forebay/core/dpl/parser"
	"forebay/core/query"
	"forebay/core/records"
	"forebay/core/table"
)

// scopeOf holds a JSON array as the column x, newest first and ten seconds apart.
func scopeOf(t *testing.T, text, values string) *scope {
	t.Helper()
	list, _, err := records.ParseJSON(values)
	if err != nil {
		t.Fatal(err)
	}
	instants := table.Blank(table.Timestamp, len(list.Elements()))
	for row := range instants.Ints {
		instants.Ints[row] = environment.Now.UnixMicro() - int64(row)*10e6
	}
	batch := table.Batch{Rows: instants.Len()}.Beside(instants, table.Column{Kind: table.Mixed, Values: list.Elements()})
	return &scope{text: text, names: []string{bound.Time, "x"}, batch: batch}
}

func (s *scope) measure(t *testing.T) (measure query.Measure, ok bool) {
	t.Helper()
	name, _, _ := strings.Cut(s.text, "(")
	m, found := eval.BindMeasure(s, parser.Word{Node: parser.Node{At: diag.Span{End: len(name)}}, Text: name}, bound.Field{Name: "x"}, "x")
	if !found {
		t.Fatalf("there is no aggregate %s", name)
	}
	measure, err := s.lowering().Measure(eval.WithSpan(m, 40), func(table.Value) {})
	if err != nil {
		t.Fatal(err)
	}
	return measure, !s.failed
}

func lastColumn(t *testing.T, plan query.Plan) *table.Column {
	t.Helper()
	result, err := new(query.Execution).Collect(plan)
	if err != nil {
		t.Fatal(err)
	}
	return &result.Columns[len(result.Columns)-1]
}

func aggregate(t *testing.T, rows table.Batch, measure query.Measure) table.Value {
	t.Helper()
	return lastColumn(t, query.Aggregate{Input: query.Values{Batch: rows}, Measures: []query.Measure{measure}}).Value(0)
}

func measured(t *testing.T, call, values string) string {
	t.Helper()
	s := scopeOf(t, call, values)
	measure, ok := s.measure(t)
	if !ok {
		return s.reports[0]
	}
	return aggregate(t, s.batch, measure).String()
}

func TestAggregateExamples(t *testing.T) {
	for _, a := range aggregates.All() {
		for _, name := range append([]string{a.Name}, a.Aliases...) {
			if a.Has(aggregates.Hidden) {
				continue
			}
			call := strings.Replace(a.Example, a.Name, name, 1)
			if got := measured(t, call, "[4, 1, 4, 11]"); got != a.Result {
				t.Errorf("%s gives %s, want %s", call, got, a.Result)
			}
		}
	}
}

func TestAggregates(t *testing.T) {
	eachCase(t, "aggregates.txt", func(s *scope) string {
		call, values, _ := strings.Cut(s.text, " of ")
		return measured(t, call, values)
	})
}

func TestWindowsAgreeWithGroups(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	cells := make([]string, 80)
	for i := range cells {
		cells[i] = []string{fmt.Sprint(random.IntN(20)), fmt.Sprintf(`"%d.5"`, random.IntN(9)), "null", "[1, 2]"}[random.IntN(7)%4]
	}
	for _, a := range aggregates.All() {
		for _, start := range []int{query.UnboundedPreceding, -6} {
			if a.Has(aggregates.Hidden) {
				continue
			}
			s := scopeOf(t, a.Example, "["+strings.Join(cells, ",")+"]")
			measure, _ := s.measure(t)
			over := query.Over{Measure: measure, Frame: query.Frame{Start: start}}
			running := lastColumn(t, query.Window{Input: query.Values{Batch: s.batch}, Functions: []query.WindowFunction{over}})
			for row := range cells {
				got, want := running.Value(row), aggregate(t, s.batch.Slice(max(row+start, 0), row+1), measure)
				if !got.Equal(want) && (got.Kind() != table.Double || fmt.Sprintf("%.9g", got.Float()) != fmt.Sprintf("%.9g", want.Nearest())) {
					t.Fatalf("%s from %d, row %d: the window gives %s, and a group %s", a.Example, start, row, got, want)
				}
			}
		}
	}
}

func TestRunningValuesStopAtTheBudget(t *testing.T) {
	cells := make([]string, 2000)
	for i := range cells {
		cells[i] = fmt.Sprintf(`"%0500d"`, i)
	}
	s := scopeOf(t, "values(x)", "["+strings.Join(cells, ",")+"]")
	measure, _ := s.measure(t)
	over := query.Over{Measure: measure, Frame: query.Frame{Start: query.UnboundedPreceding}}
	_, err := new(query.Execution).Collect(query.Window{Input: query.Values{Batch: s.batch}, Functions: []query.WindowFunction{over}})
	if err == nil || !strings.Contains(err.Error(), "limit/query-rows") {
		t.Errorf("got %v", err)
	}
}

func TestCollations(t *testing.T) {
	eachCase(t, "collations.txt", func(line *scope) string {
		collation, values, _ := strings.Cut(line.text, " of ")
		s := scopeOf(t, "", values)
		key, err := s.lowering().SortKey(bound.SortKey{Value: bound.Field{Name: "x"}, Collation: bound.Collation(strings.TrimPrefix(collation, "stored"))})
		if err != nil {
			t.Fatal(err)
		}
		sorted := lastColumn(t, query.Sort{Input: query.Values{Batch: s.batch}, Keys: []query.SortKey{key}})
		return table.OfList(slices.Clone(sorted.Values)).String()
	})
}
