package pinot

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"forebay/conformance/pinot/casefile"
	"forebay/core/api"
	"forebay/core/records"
	"forebay/core/table"
)

var rewriteExplanations = flag.Bool("rewrite-explanations", false, "rewrite the expected texts under testdata/run and testdata/sql")

func runOn(input casefile.Input, events ...records.File) api.Response {
	if events == nil {
		events = []records.File{records.TextFile("events.jsonl", input.Events)}
	}
	return api.Operations{Run}.Run(Run.Name, &api.Request{
		Files: map[string][]records.File{
			"schema": {records.TextFile("schema.json", input.Schema)}, "table": {records.TextFile("table.json", input.Table)}, "events": events,
		},
		Options: map[string]string{"trace": "true", "partitions": strconv.Itoa(max(1, input.Partitions))},
		Clock:   testClock,
	})
}

func shownRows(t *api.Table) []string {
	lines := make([]string, t.Data.Rows)
	for row := range lines {
		cells := make([]table.Value, len(t.Columns))
		for column := range cells {
			cells[column] = t.Shown(row, column)
		}
		lines[row] = table.OfList(cells).String()
	}
	return lines
}

// explanation gives the diagnostics that the run adds to the check's, and the trace.
func explanation(input casefile.Input, response api.Response) string {
	checked := api.Operations{Check}.Run(Check.Name, &api.Request{Files: map[string][]records.File{
		"schema": {records.TextFile("schema.json", input.Schema)}, "table": {records.TextFile("table.json", input.Table)},
	}})
	var text strings.Builder
	for _, d := range response.Diagnostics[len(checked.Diagnostics):] {
		fmt.Fprintf(&text, "%v\n    %s\n", d, d.Fix)
	}
	if len(response.Tables) == 2 {
		trace := &response.Tables[1]
		for row := range trace.Data.Rows {
			fmt.Fprint(&text, trace.Shown(row, 0))
			for column := 1; column < len(trace.Columns); column++ {
				text.WriteString(" | " + trace.Shown(row, column).Text())
			}
			text.WriteByte('\n')
		}
	}
	return text.String()
}

// Each file under testdata/run is named for a recorded case.
func TestWarningsAndTraces(t *testing.T) {
	paths, _ := filepath.Glob("testdata/run/*.txt")
	if len(paths) == 0 {
		t.Fatal("there are no explanations")
	}
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".txt")
		t.Run(name, func(t *testing.T) {
			folders, _ := filepath.Glob("../../conformance/pinot/*/" + name)
			if len(folders) != 1 {
				t.Fatalf("%d cases have this name", len(folders))
			}
			c, err := casefile.Load(folders[0])
			if err != nil {
				t.Fatal(err)
			}
			got := explanation(c.Input, runOn(c.Input))
			if *rewriteExplanations {
				err = os.WriteFile(path, []byte(got), 0o644)
			}
			if want, _ := os.ReadFile(path); err != nil || got != string(want) {
				t.Errorf("got\n%s\nwant\n%s\n%v", got, want, err)
			}
		})
	}
}

const testStream = `"streamIngestionConfig": {"streamConfigMaps": [{"streamType": "kafka", "stream.kafka.topic.name": "t",
	"stream.kafka.decoder.class.name": "org.apache.pinot.plugin.inputformat.json.JSONMessageDecoder",
	"stream.kafka.consumer.prop.auto.offset.reset": "smallest"%s}]}`

// configs is the parts in which the tests' tables differ. Each part that is JSON members starts with a comma.
type configs struct {
	dimensions                       string
	offline                          bool
	schema, table, ingestion, stream string
}

// input has dimensions such as "id:STRING tags:INT[]", and the time column ts in milliseconds.
func (c configs) input(events string) casefile.Input {
	var fields []string
	for dimension := range strings.FieldsSeq(c.dimensions) {
		name, dataType, _ := strings.Cut(dimension, ":")
		dataType, multi := strings.CutSuffix(dataType, "[]")
		fields = append(fields, fmt.Sprintf(`{"name": %q, "dataType": %q, "singleValueField": %t}`, name, dataType, !multi))
	}
	tableType, source := "REALTIME", fmt.Sprintf(testStream, c.stream)
	if c.offline {
		tableType, source = "OFFLINE", `"batchIngestionConfig": {}`
	}
	return casefile.Input{
		Events: events,
		Schema: fmt.Sprintf(`{"schemaName": "t", "dimensionFieldSpecs": [%s],
			"dateTimeFieldSpecs": [{"name": "ts", "dataType": "LONG", "format": "EPOCH", "granularity": "1:SECONDS"}]%s}`,
			strings.Join(fields, ", "), c.schema),
		Table: fmt.Sprintf(`{"tableName": "t", "tableType": %q, "segmentsConfig": {"timeColumnName": "ts", "replication": "1"},
			"tenants": {}, "routing": {"instanceSelectorType": "strictReplicaGroup"}, "tableIndexConfig": {"nullHandlingEnabled": true},
			"ingestionConfig": {%s%s}%s}`, tableType, source, c.ingestion, c.table),
	}
}

const keyedByID = `, "primaryKeyColumns": ["id"]`

func numbers(count int) string { return "[" + strings.Repeat("1,", count-1) + "1]" }

func TestRunsThatNoClusterRecorded(t *testing.T) {
	const csv = "id,tags,ts\n a ,x;;y,1700000000000\n\" b \",,1700000000001\n,;z,1700000000002\n"
	crossed := configs{dimensions: "a:INT b:INT", ingestion: `, "complexTypeConfig": {"fieldsToUnnest": ["a", "b"]}`}
	filtered := crossed
	filtered.ingestion += `, "filterConfig": {"filterFunction": "a IS NOT NULL"}`
	var wide configs
	for i := range 2_000 {
		wide.dimensions += fmt.Sprintf("c%d:INT ", i)
	}
	withIntTime := configs{}.input("{}")
	withIntTime.Schema = strings.Replace(withIntTime.Schema, "LONG", "INT", 1)
	tests := []struct {
		name        string
		input       casefile.Input
		rows, found []string
	}{
		{
			name:  "a stream takes CSV cells as they are",
			input: configs{dimensions: "id:STRING tags:STRING[]"}.input(csv),
			rows:  []string{`[" a ",["x;;y"],1700000000000]`, `[" b ",["null"],1700000000001]`, `["null",[";z"],1700000000002]`},
		},
		{
			name:  "a batch job trims and splits CSV cells",
			input: configs{dimensions: "id:STRING tags:STRING[]", offline: true}.input(csv),
			rows:  []string{`["a",["x","y"],1700000000000]`, `[" b ",["null"],1700000000001]`, `["null",[";z"],1700000000002]`},
		},
		{
			name:  "a bad value fails a batch job",
			input: configs{dimensions: "id:STRING tags:STRING", offline: true}.input(csv),
			found: []string{`events.jsonl:2:1: error: the batch job fails because of the STRING column "tags": ` +
				`["x","y"] holds 2 values where Pinot needs a single one [pinot/job-fails]`},
		},
		{
			name:  "so does a time out of range",
			input: configs{offline: true}.input(`{"ts": 1700000000}`),
			found: []string{`events.jsonl:1:1: error: the batch job fails because of the time column "ts": ` +
				`1700000000 is 1970-01-20 16:13:20.0 UTC, outside the years 1971 to 2070 [pinot/job-fails]`},
		},
		{
			name:  "the clock fills a null time",
			input: configs{}.input("{}\n{}"),
			rows:  []string{`[1798761600000]`, `[1798761600000]`},
			found: []string{`events.jsonl:1:1: warning: the time column "ts" is null, so Pinot stores the clock's time: ` +
				`1798761600000 (first of 2 events) [pinot/time-from-clock]`},
		},
		{
			name:  "a name that starts with $ is not shown",
			input: configs{dimensions: "$os:STRING"}.input(`{"$os": "x", "ts": 1700000000000}`),
			rows:  []string{`[1700000000000]`},
			found: []string{`schema.json:1:54: warning: SELECT * leaves out "$os", as it does every name that starts with $ [pinot/hidden-column]`},
		},
		{
			name:  "case matters",
			input: configs{dimensions: "userid:INT"}.input(`{"userId": 1, "ts": 1700000000000, "empty": null}`),
			rows:  []string{`[1700000000000,-2147483648]`},
			found: []string{
				`schema.json:1:54: warning: "userid" is null in every row: the events spell it "userId", and case matters [pinot/always-null]`,
				`events.jsonl:1:12: warning: no column stores the field "userId" [pinot/field-not-stored]`,
			},
		},
		{
			name:  "one event may not unnest without bound",
			input: crossed.input(`{"a": ` + numbers(50_000) + `, "b": ` + numbers(50_000) + `}`),
			found: []string{`events.jsonl:1:1: error: unnesting "b" makes more than 100,000 rows of one event, ` +
				`which is past Forebay's limit [pinot/unnest-limit]`},
		},
		{
			name:  "nor may all events together",
			input: filtered.input(strings.Repeat(`{"a": `+numbers(300)+`, "b": `+numbers(300)+"}\n", 60)),
			found: []string{`events.jsonl:57:1: error: unnesting has made 5,000,000 rows more than the input has bytes, ` +
				`which is past Forebay's limit [pinot/unnest-limit]`},
		},
		{
			name:  "short events may not fill thousands of columns without bound",
			input: wide.input(strings.Repeat("{}\n", 20_000)),
			found: []string{`events.jsonl:1:1: error: 9,996 short events from here on would fill over 20,000,000 cells, nearly all null, ` +
				`which is past Forebay's limit [limit/sparse-events]`},
		},
		{
			name: "segments that Pinot sizes by bytes are a guess",
			input: configs{
				dimensions: "id:INT", schema: keyedByID, table: `, "upsertConfig": {"metadataTTL": 5, "snapshot": "ENABLE"}`,
				stream: `, "realtime.segment.flush.threshold.rows": "0", "realtime.segment.flush.autotune.initialRows": "1"`,
			}.input(`{"id": 1, "ts": 1700000000000}`),
			rows: []string{`[1,1700000000000]`},
			found: []string{`events.jsonl:1:1: warning: a segment ends here, and Pinot sizes the next ones by their bytes; ` +
				`Forebay assumes 1 row for each, which can change the rows [pinot/segment-size-guessed]`},
		},
		{
			name:  "a time column that cannot hold the clock stops the table",
			input: withIntTime,
			found: []string{`schema.json:2:71: error: Pinot cannot start to ingest: it makes the current time the default of the INT column "ts", ` +
				`and that fails: the text "1798761600000" is not a whole number that fits INT [pinot/time-column-unusable]`},
		},
		{
			name: "a stream adds its metadata",
			input: configs{dimensions: "__metadata$offset:LONG __metadata$partition:INT", stream: `, "stream.kafka.metadata.populate": "true"`}.
				input(`{"ts": 1700000000000}` + "\n" + `{"ts": 1700000000001}`),
			rows: []string{`[0,0,1700000000000]`, `[1,0,1700000000001]`},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			response := runOn(test.input)
			var rows, found []string
			if response.Tables != nil {
				rows = shownRows(&response.Tables[0])
			}
			for _, d := range response.Diagnostics {
				if d.File != "table.json" {
					found = append(found, d.Error())
				}
			}
			if !slices.Equal(rows, test.rows) || !slices.Equal(found, test.found) {
				t.Errorf("rows %s\ndiagnostics %s", rows, strings.Join(found, "\n"))
			}
		})
	}
}

func TestLargeCrossProductsAreTakenInParts(t *testing.T) {
	const events, side = 9, 100
	event := `{"ts": 1700000000000, "a": ` + numbers(side) + `, "b": ` + numbers(side) + "}\n"
	input := configs{dimensions: "a:INT b:INT", ingestion: `, "complexTypeConfig": {"fieldsToUnnest": ["a", "b"]}`}.input(strings.Repeat(event, events))
	response := runOn(input)
	details := map[string]int{}
	for _, detail := range response.Tables[1].Data.Columns[3].Texts {
		details[detail]++
	}
	if rows := response.Tables[0].Data.Rows; rows != events*side*side || !maps.Equal(details, map[string]int{"it is unnested into 10,000 rows": events}) {
		t.Errorf("%d rows, traced as %v", rows, details)
	}
}

func TestTraceNamesTheFileWhenThereAreSeveral(t *testing.T) {
	const event = `{"id": 1, "ts": 1700000000000}`
	input := configs{dimensions: "id:INT", schema: keyedByID, table: `, "upsertConfig": {}`}.input("")
	got := explanation(input, runOn(input, records.TextFile("a.jsonl", event), records.TextFile("b.jsonl", "\n"+event)))
	const want = "1 | replaced | upsertConfig.mode | line 2 of b.jsonl has the same key and takes its place | a.jsonl\n" +
		"2 | stored | upsertConfig.mode | it replaces the row of line 1 of a.jsonl | b.jsonl\n"
	if got != want {
		t.Errorf("got\n%s", got)
	}
}
