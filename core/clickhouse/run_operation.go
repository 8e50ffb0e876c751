package clickhouse

import (
	"cmp"
	"io"
	"slices"

	"forebay/core/api"
	"forebay/core/clickhouse/build"
	"forebay/core/clickhouse/manifest"
	"forebay/core/diag"
	"forebay/core/explain"
	"forebay/core/limits"
	"forebay/core/records"
	"forebay/core/table"
)

// Run builds the parts as Build does, but keeps only what is in them, and goes on after a record that does not fit.
var Run = api.Operation{
	Name:    "clickhouse/run",
	Summary: "Show the rows, parts and granules that a build would make",
	Description: "Builds the parts in memory and writes nothing. It prints the rows in the order in which they are stored, " +
		"then the parts, the partitions, the primary index and each column's size. " +
		"A record that would stop a build is left out, with a warning.",
	Examples: []string{"forebay clickhouse run --ddl table.sql events.csv", "forebay clickhouse run --ddl table.sql --follow 12 events.csv"},
	Files:    []api.FileSpec{ddlFile, {Name: api.Events.Name, Doc: api.Events.Doc, Required: true, Many: true, Positional: true, Reread: true}},
	Options: slices.Concat(planOptions,
		[]api.OptionSpec{{Name: "trace", Type: api.Switch, Doc: "add a table of what became of each event"}}, explain.Options),
	Run: dryRun,
}

// rehearsal is a build without its zips. It has no plan if it failed.
type rehearsal struct {
	plan  *build.Plan
	built *manifest.Manifest
	// rows has the table's columns, and then those that say where a row is.
	rows api.Table
	// layout is the tables of the parts, the partitions, the granules and the columns.
	layout []api.Table
	// events are in the order of the input, except among those that share a line.
	events []event
	found  diag.List
}

// event is a record that became a row, or else has a refusal.
type event struct {
	explain.Place
	row     int
	refusal *diag.Diagnostic
}

// The columns that say where a row is, in their order after the table's own.
const (
	partCell = iota
	granuleCell
	fileCell
	lineCell
	placeCells
)

func dryRun(request *api.Request) api.Response {
	question, problems := explain.Asked(request)
	if problems != nil {
		return api.Failure(problems...)
	}
	var settings []string
	for _, option := range planOptions {
		settings = append(settings, option.Name)
	}
	r := request.Derive([]string{ddlFile.Name, api.Events.Name}, settings, nil, func() any { return rehearse(request) }).(*rehearsal)
	switch {
	case r.plan == nil:
		return api.Failure(r.found...)
	case question != nil:
		return r.answer(question, request)
	}
	tables := []api.Table{r.rows}
	if request.Switch("trace") {
		tables = append(tables, r.trace())
	}
	return api.Response{Tables: append(tables, r.layout...), Diagnostics: r.found}
}

func rehearse(request *api.Request) *rehearsal {
	plan, found := readPlan(request)
	if plan == nil {
		return &rehearsal{found: found}
	}
	r, files, parts := &rehearsal{plan: plan}, request.Files[api.Events.Name], 0
	inside := newInside(plan, files, true)
	built, ofRun := plan.Run(build.Job{
		Files: files, Reading: request.Host.Reading, Observer: inside.observer(),
		CreateZip: func(string) (io.WriteCloser, error) {
			if parts++; parts > limits.PartsInMemory {
				return nil, tooManyParts()
			}
			return nowhere{}, nil
		},
		Reject: func(rejected build.Rejection) error {
			r.events = append(r.events, event{Place: explain.Place{File: rejected.Cause.File, Line: rejected.Line}, refusal: &rejected.Cause})
			return nil
		},
	})
	if r.found = slices.Concat(found, ofRun); built == nil {
		if r.found[len(r.found)-1].Code != "clickhouse/all-rejected" {
			return &rehearsal{found: r.found}
		}
		built = &manifest.Manifest{}
	} else if len(r.events) > 0 {
		r.found.Add(diag.Warningf("clickhouse/would-stop", "a build would stop, since it cannot store %s", diag.Plural(len(r.events), "record")).
			WithFix("Change the table or the records. On the command line, --rejects sets them aside."))
	}
	tables := inside.tables(built)
	r.built, r.layout = built, tables[:len(tables)-1]
	r.takeRows(tables[len(tables)-1], files)
	return r
}

type nowhere struct{}

func (nowhere) Write(data []byte) (int, error) { return len(data), nil }

func (nowhere) Close() error { return nil }

func (r *rehearsal) takeRows(rows api.Table, files []records.File) {
	rows.Columns = slices.Concat(rows.Columns[placeCells:], rows.Columns[:placeCells])
	rows.Data.Columns = slices.Concat(rows.Data.Columns[placeCells:], rows.Data.Columns[:placeCells])
	r.rows = rows
	for row := range rows.Data.Rows {
		r.events = append(r.events, r.eventOf(row))
	}
	order := map[string]int{}
	for i, file := range slices.Backward(files) {
		order[file.Name] = i
	}
	slices.SortFunc(r.events, func(a, b event) int {
		if a.File != b.File {
			return order[a.File] - order[b.File]
		}
		return cmp.Or(a.Line-b.Line, a.row-b.row)
	})
}

func (r *rehearsal) placeOf(row, cell int) table.Value {
	return r.rows.Shown(row, len(r.rows.Columns)-placeCells+cell)
}

func (r *rehearsal) eventOf(row int) event {
	return event{Place: explain.Place{File: r.placeOf(row, fileCell).Text(), Line: int(r.placeOf(row, lineCell).Int())}, row: row}
}

func (r *rehearsal) trace() api.Table {
	t := api.NewTable("trace", slices.Concat(counts("line"), texts("outcome", "detail", "file"))...)
	// The page shows few details, so each is worded only when it is shown.
	t.Columns[2].Show = func(index table.Value, _ *api.Room) table.Value {
		return table.OfString(r.told(r.events[index.Int()]).Detail)
	}
	for i, e := range r.events {
		t.AddRow(count(e.Line), table.OfString(e.outcome()), count(i), table.OfString(e.File))
	}
	return t
}
