package pinot

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"forebay/conformance/pinot/casefile"
	"forebay/core/api"
	"forebay/core/pinot/ingest"
)

const sparseColumns, sparseEvents = 400, 20_000

// sparseInput has events of one field each, which go round the columns. The even columns hold text.
func sparseInput() casefile.Input {
	var dimensions, events strings.Builder
	for column := range sparseColumns {
		fmt.Fprintf(&dimensions, "c%03d:%s ", column, []string{"STRING", "INT"}[column%2])
	}
	for i := range sparseEvents {
		fmt.Fprintf(&events, `{"ts": %d, "c%03d": %d}`+"\n", 1700000000000+i, i%sparseColumns, i)
	}
	return configs{dimensions: dimensions.String()}.input(events.String())
}

func TestAbsentCellsTakeNoRoom(t *testing.T) {
	input := sparseInput()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	rows := allRows(ingestTexts(t, input, ingest.Options{}).Table, nil)
	runtime.ReadMemStats(&after)
	if perCell := float64(after.TotalAlloc-before.TotalAlloc) / (sparseColumns * sparseEvents); perCell > 3 {
		t.Errorf("%.1f bytes for each cell", perCell)
	}
	got := fmt.Sprint(rows.Shown(802, 1), rows.Shown(802, 2), rows.Shown(803, 2), rows.Shown(803, 3))
	if want := `-2147483648 "802" "null" 803`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// A query of all columns reads them in windows, and one of few spreads them for good.
func TestSparseColumnsReadAlikeInWindows(t *testing.T) {
	input, cache := sparseInput(), new(api.Cache)
	for _, options := range []string{"", "SET enableNullHandling = true; "} {
		const rest = " FROM t WHERE ts % 400 < 3 ORDER BY ts LIMIT 1000"
		all := ask(input, cache, options+"SELECT *"+rest).Tables[0]
		all.Columns, all.Data.Columns = all.Columns[:3], all.Data.Columns[:3]
		few := ask(input, cache, options+"SELECT c000, c001, c002"+rest).Tables[0]
		if got, want := shownRows(&all), shownRows(&few); len(got) != 150 || !slices.Equal(got, want) {
			t.Errorf("%sgot %s, want %s", options, got, want)
		}
	}
}
