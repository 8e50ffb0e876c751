package events

import (
	"cmp"
	"strings"
	"time"

	"forebay/core/api"
	"forebay/core/diag"
	"forebay/core/dpl/bound"
	"forebay/core/limits"
	"forebay/core/query"
	"forebay/core/records"
)

// Files is what a query may read besides the events. Each file is read when it is first asked for.
type Files struct {
	// Lookups are tables. GeoIP holds at most one MaxMind database.
	Lookups, GeoIP []records.File
	Host           api.Host

	read      map[string]bound.Table
	found     diag.List
	locations string
}

// LookupNames lists what the tables are called.
func (f *Files) LookupNames() []string {
	names := make([]string, len(f.Lookups))
	for i, file := range f.Lookups {
		names[i] = cmp.Or(file.Alias, withoutExtensions(baseName(file.Name)))
	}
	return names
}

// Diagnostics gives the warnings of reading the tables that were asked for.
func (f *Files) Diagnostics() diag.List { return f.found }

// Lookup gives the table of a name, which may have an extension, as in users.csv.
func (f *Files) Lookup(name string) (rows bound.Table, found bool, err error) {
	for _, wanted := range []string{name, withoutExtensions(name)} {
		for i, known := range f.LookupNames() {
			if known == wanted || withoutExtensions(known) == wanted {
				rows, err = f.table(known, f.Lookups[i])
				return rows, true, err
			}
		}
	}
	return rows, false, nil
}

func (f *Files) table(name string, file records.File) (bound.Table, error) {
	if rows, isRead := f.read[name]; isRead {
		return rows, nil
	}
	e := newEvents([]records.File{file}, records.Options{MaxBytes: f.Host.Reading.MaxBytes}, time.Time{})
	columns, _ := e.ownColumns(true)
	if len(e.ofColumns.list) > 0 {
		return bound.Table{}, e.ofColumns.list[0]
	}
	data, err := new(query.Execution).Collect(e.Plan(columns))
	if err != nil {
		return bound.Table{}, err
	}
	for i := range data.Columns {
		data.Columns[i] = data.Columns[i].AsMixed() // a table's kinds are those of its plan
	}
	if f.read == nil {
		f.read = map[string]bound.Table{}
	}
	f.read[name] = bound.Table{Lookup: name, Columns: columns, Data: data}
	f.found.Add(e.ForNextQuery().Diagnostics()...) // a table is read whole, whichever columns the query uses
	return f.read[name], nil
}

// Locations gives the content of the MaxMind database.
func (f *Files) Locations() (content string, found bool, err error) {
	if len(f.GeoIP) > 0 && f.locations == "" {
		f.locations, err = records.ReadBytes(f.GeoIP[0], limits.PageInputBytes)
	}
	return f.locations, len(f.GeoIP) > 0, err
}

func withoutExtensions(name string) string {
	for _, extension := range []string{".gz", ".csv", ".tsv", ".jsonl", ".json"} {
		name = strings.TrimSuffix(name, extension)
	}
	return name
}
