// Package pinot holds the operations that infer, check and simulate Apache Pinot tables.
package pinot

import (
	"slices"
	"strconv"
	"strings"

	"forebay/core/api"
	"forebay/core/diag"
	"forebay/core/java"
	"forebay/core/limits"
	"forebay/core/pinot/config"
	"forebay/core/pinot/datatype"
	"forebay/core/pinot/functions"
	"forebay/core/pinot/ingest"
	"forebay/core/pinot/stored"
	"forebay/core/table"
)

// Run ingests events into a simulated table, and gives its rows.
var Run = api.Operation{
	Name:    "pinot/run",
	Summary: "Show the rows that Pinot would store for these events",
	Description: "Checks the schema and the table config, takes the events through Pinot's ingestion, upsert and dedup, " +
		"and prints the rows of a query or, without one, the visible rows with their columns sorted by name. " +
		"What Pinot would silently change or drop is a warning.",
	Examples: []string{
		"forebay pinot run --schema schema.json --table table.json events.jsonl",
		`forebay pinot run --schema schema.json --table table.json --sql "SELECT COUNT(*) FROM events" events.jsonl`,
		"forebay pinot run --schema schema.json --table table.json --partitions 4 --trace events.jsonl",
		"forebay pinot run --schema schema.json --table table.json --why 3:price events.jsonl",
	},
	Files: []api.FileSpec{schemaFile, tableFile, api.Events},
	Options: slices.Concat(inquiryOptions, []api.OptionSpec{
		{
			Name: "partitions", Type: api.Integer, Default: "1", Least: 1, Most: limits.Partitions,
			Doc: "the stream's partitions, which take the events in turn, as from a producer without keys; an envelope of kcat -J names its own",
		},
		{Name: "trace", Type: api.Switch, Doc: "add a table that says what became of each event, and which setting decided"},
		api.NowOption,
		api.ZoneOption,
	}),
	Run: run,
}

// inquiry is what is asked of the table, in a form that run can use without importing the planner.
type inquiry struct {
	skipsUpsert, readsOrigins bool
	// reads, if set, picks the columns to store. A table that is kept for later queries needs them all.
	reads  func(column string) bool
	answer func(ingest.Result, functions.Environment) (*api.Table, diag.List)
	// explain, if set, gives an explanation in place of the answer.
	explain func(ingest.Result, *api.Table) api.Response
}

func storedRows(ingested ingest.Result, environment functions.Environment) (*api.Table, diag.List) {
	return new(allRows(ingested.Table, environment.Zone)), nil
}

func run(request *api.Request) api.Response {
	schema, tableConfig, found := readConfigs(request)
	if found.HasErrors() {
		return api.Failure(found...)
	}
	asked, ofQuery := parseInquiry(request, schema, tableConfig)
	if ofQuery.HasErrors() {
		return api.Failure(append(found, ofQuery...)...)
	}
	environment := functions.NewEnvironment(request.Clock, request.Host)
	result := ingestOnce(request, schema, tableConfig, ingest.Options{
		Partitions: request.Integer("partitions"), Trace: request.Switch("trace") || asked.explain != nil, Environment: environment,
		KeepHidden: asked.skipsUpsert, KeepOrigins: asked.readsOrigins, Reads: asked.reads,
	})
	response := api.Response{Diagnostics: slices.Concat(found, result.Diagnostics, ofQuery)}
	if result.Table == nil {
		return response
	}
	rows, ofRun := asked.answer(result, environment)
	if response.Diagnostics.Add(ofRun...); rows == nil {
		return response
	}
	if asked.explain != nil {
		return asked.explain(result, rows)
	}
	response.Tables = append(response.Tables, *rows)
	if result.Trace != nil {
		response.Tables = append(response.Tables, *result.Trace)
	}
	return response
}

// ingestOnce lets a host with a cache keep the table while only the query changes. Unless the clock is set, the
// table is then one that was ingested a while before the query, as a real one is.
func ingestOnce(request *api.Request, schema *config.Schema, tableConfig *config.Table, options ingest.Options) ingest.Result {
	files := []string{schemaFile.Name, tableFile.Name, api.Events.Name}
	settings := []string{"partitions", api.NowOption.Name, api.ZoneOption.Name}
	keeps := []string{strconv.FormatBool(options.KeepHidden), strconv.FormatBool(options.KeepOrigins), strconv.FormatBool(options.Trace)}
	result, _ := request.Derive(files, settings, keeps, func() any {
		return ingest.Run(schema, tableConfig, request.Files[api.Events.Name], options)
	}).(ingest.Result)
	return result
}

// allRows gives every stored row as the broker answers SELECT *, which shows a null as its default
// and leaves out names that start with $.
func allRows(t *stored.Table, server *java.Zone) api.Table {
	rows := api.Table{Name: "rows", Data: table.Batch{Rows: t.Rows}}
	var numbers []int64
	for i, column := range t.Columns {
		if strings.HasPrefix(column.Name.Value, "$") {
			continue
		}
		show, cells := datatype.ShowColumn(column.CellKind(), server), table.Column{Kind: table.Long}
		if t.IsSparse(i) {
			// Such columns share one that numbers the rows.
			for row := len(numbers); row < t.Rows; row++ {
				numbers = append(numbers, int64(row))
			}
			show, cells.Ints = lookingUp(t, i, show), numbers
		} else {
			cells = *t.Cells(i)
			cells.Nulls = nil
		}
		rows.Columns = append(rows.Columns, api.Column{Name: column.Name.Value, Type: column.TypeName(), Show: show})
		rows.Data.Columns = append(rows.Data.Columns, cells)
	}
	return rows
}

// lookingUp shows, for the number of a row, its cell in a column.
func lookingUp(t *stored.Table, column int, show api.Show) api.Show {
	return func(row table.Value, room *api.Room) table.Value {
		cell := t.Cell(int(row.Int()), column)
		if show == nil {
			return cell
		}
		return show(cell, room)
	}
}
