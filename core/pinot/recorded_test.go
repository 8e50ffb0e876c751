package pinot

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"forebay/conformance/pinot/casefile"
	"forebay/core/api"
	"forebay/core/diag"
	"forebay/core/java"
	"forebay/core/pinot/check"
	"forebay/core/pinot/datatype"
	"forebay/core/pinot/functions"
	"forebay/core/pinot/ingest"
	"forebay/core/records"
)

var testClock = time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)

// unsimulatedCases are those in which Forebay must say that it does not know Pinot's answer.
var unsimulatedCases = []string{"partial-sorted-column-tie", "upsert-sorted-column-tie"}

var selectsEverything = regexp.MustCompile(`^(SET (enableNullHandling|skipUpsert)=true; )*SELECT \* FROM t LIMIT 1000+$`)

func TestStoredRowsAreThoseOfRealPinot(t *testing.T) {
	answers, _ := filepath.Glob("../../conformance/pinot/*/*/answers.jsonl")
	if len(answers) < 100 {
		t.Fatalf("found only %d cases", len(answers))
	}
	for _, path := range answers {
		t.Run(filepath.Base(filepath.Dir(path)), func(t *testing.T) {
			c, err := casefile.Load(filepath.Dir(path))
			if err != nil {
				t.Fatal(err)
			}
			for _, answer := range c.Answers {
				if selectsEverything.MatchString(answer.SQL) {
					compareStoredRows(t, c, answer)
				}
			}
		})
	}
}

func compareStoredRows(t *testing.T, c *casefile.Case, answer casefile.Answer) {
	result := ingestTexts(t, c.Input, ingest.Options{KeepHidden: strings.Contains(answer.SQL, "skipUpsert"), Trace: true})
	if slices.Contains(unsimulatedCases, filepath.Base(c.Folder)) {
		if !slices.ContainsFunc(result.Diagnostics, func(d diag.Diagnostic) bool { return d.Code == "pinot/not-simulated" }) || result.Table != nil {
			t.Errorf("it is not refused: %v", result.Diagnostics)
		}
		return
	}
	if result.Table == nil {
		t.Fatal(result.Diagnostics)
	}
	response := api.Response{Tables: []api.Table{allRows(result.Table, java.UTC)}}
	if strings.Contains(answer.SQL, "enableNullHandling") {
		for i := range result.Table.Columns {
			cells := *result.Table.Cells(i)
			response.Tables[0].Data.Columns[i], response.Tables[0].Columns[i].Show = cells, datatype.ShowColumn(cells.Kind, java.UTC)
		}
	}
	var text strings.Builder
	if err := response.WriteJSON(&text); err != nil {
		t.Fatal(err)
	}
	if difference := answer.Difference(answer.FromResponse(text.String())); difference != "" {
		t.Errorf("%s\n%s", answer.SQL, difference)
	}
}

func ingestTexts(t *testing.T, input casefile.Input, options ingest.Options) ingest.Result {
	t.Helper()
	schema, table, found := check.Configs(diag.NewSource("schema.json", input.Schema), diag.NewSource("table.json", input.Table), check.ForRun)
	if found.HasErrors() {
		t.Fatal(found)
	}
	options.Partitions, options.Environment = input.Partitions, functions.NewEnvironment(testClock, api.Host{})
	return ingest.Run(schema, table, []records.File{records.TextFile("events.jsonl", input.Events)}, options)
}
