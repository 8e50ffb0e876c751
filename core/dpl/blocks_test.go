package dpl

import (
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"forebay/core/api"
	"forebay/core/diag"
	"forebay/core/dpl/bound"
	"forebay/core/dpl/commands"
	"forebay/core/dpl/eval"
	"forebay/core/dpl/events"
	"forebay/core/dpl/run"
	"forebay/core/query"
	"forebay/core/records"
	"forebay/core/table"
)

// boxedEvents gives all rows in one batch of their own memory, with a Value for each cell.
type boxedEvents struct {
	*events.Events
	t *testing.T
}

func (e boxedEvents) Plan(columns []string) query.Plan {
	rows, err := new(query.Execution).Collect(e.Events.Plan(columns))
	if err != nil {
		e.t.Fatal(err)
	}
	for i, name := range columns {
		if name != bound.Time {
			rows.Columns[i] = rows.Columns[i].AsMixed()
		}
	}
	return query.Values{Batch: rows}
}

// TestStorageChangesNoAnswer reads blocks whose fields change their kind, and whose memory is used again.
func TestStorageChangesNoAnswer(t *testing.T) {
	const stretches, rowsEach = 6, 5000
	random := rand.New(rand.NewPCG(5, 6))
	spellings := []string{"%d", `"w%d"`, "%d.5", `"%d"`, "%d.50", `["x%d","y"]`}
	var text strings.Builder
	for row := range stretches * rowsEach {
		stretch := row / rowsEach
		key, value := fmt.Sprintf(spellings[stretch], random.IntN(9)), fmt.Sprintf(spellings[stretches-1-stretch], random.IntN(9000))
		fmt.Fprintf(&text, `{"ts":%d,"k":%s,"v":%s,"id":"i%d","pad":"%0150d"}`+"\n", 1700000000+random.IntN(500), key, value, random.IntN(9000), 0)
	}
	open := func() *events.Events {
		file := records.File{Name: "app", Open: func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(text.String())), nil }}
		return events.Open([]records.File{file}, time.Time{}, api.Host{})
	}
	kept, boxed := open().Keep(), boxedEvents{open().Keep(), t}
	for _, query := range []string{
		"| stats count, sum(v), min(v), max(id), mode(v), dc(v), median(v), earliest(v), latest(id) by k",
		"| stats first(id), last(v), list(id) by k", "i7 | stats values(k) by id", "| tail 30 | table id k v", "| head 30 | table id k v",
		"| dedup k | table id k", "| eval n = v * 2 | sort 50 -n, id | table n id", "| stats count by k | reverse | head 5",
		"| streamstats sum(v) as n by k | tail 9 | table n", "| chart count over k by id", "| table k | uniq | stats count",
	} {
		want := rowsText(t, boxed, query)
		for name, input := range map[string]run.Events{"streamed": open(), "kept": kept} {
			if got := rowsText(t, input, query); got != want {
				t.Errorf("%s, %s:\n%s\nwant\n%s", query, name, diag.Clip(got), diag.Clip(want))
			}
		}
	}
}

func rowsText(t *testing.T, input run.Events, query string) string {
	t.Helper()
	runner := &run.Runner{Events: input, Environment: eval.Environment{Now: testClock}}
	steps, found := commands.Bind(diag.NewSource("query", query), commands.Host{Environment: runner.Environment, Data: runner})
	rows, err := runner.Collect(steps)
	if err != nil || found.HasErrors() || rows.Rows == 0 {
		t.Fatal(query, err, found)
	}
	var text []byte
	for _, column := range rows.Columns {
		for row := range rows.Rows {
			text = append(table.AppendJSON(text, column.Value(row)), ' ')
		}
	}
	return string(text)
}

// TestDedupNeedsNoSort compares dedup over events in file order with dedup over those that a head has had sorted.
func TestDedupNeedsNoSort(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	var text strings.Builder
	text.WriteString("ts,k,n\n")
	for row := range 150_000 {
		if key := random.IntN(3000); key%50 != 0 && row%9 != 0 {
			fmt.Fprintf(&text, "%d,k%d,r%d\n", 1700000000+random.IntN(9)+row*(key%3-1)/1000, key, row)
		} else {
			fmt.Fprintf(&text, ",k%d,r%d\n", key, row)
		}
	}
	rowsOf := func(query string) string {
		file := records.File{Name: "app.csv", Open: func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(text.String())), nil }}
		return rowsText(t, events.Open([]records.File{file}, time.Time{}, api.Host{}), query)
	}
	if got, want := rowsOf("| dedup k | table k n"), rowsOf("| head 200000 | dedup k | table k n"); got != want {
		t.Errorf("%s\nwant\n%s", diag.Clip(got), diag.Clip(want))
	}
}
