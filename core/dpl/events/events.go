// Package events gives DPL its rows, from files as people have them: JSON, CSV and plain logs.
// A query reads only the columns that it needs, a block at a time, on all cores.
package events

import (
	"maps"
	"slices"
	"time"

	"forebay/core/api"
	"forebay/core/diag"
	"forebay/core/dpl/bound"
	"forebay/core/query"
	"forebay/core/records"
	"forebay/core/table"
)

// The columns that say where an event came from.
const (
	indexColumn  = "index"
	sourceColumn = "source"
)

// FileColumn and LineColumn can be read to learn where each event starts. No field has their names.
const (
	FileColumn = "\x00file"
	LineColumn = "\x00line"
)

// standardColumns are those that every event has.
var standardColumns = []string{bound.Time, bound.Raw, indexColumn, sourceColumn}

// Events is the input of a query. It is for one goroutine at a time.
type Events struct {
	files   []records.File
	options records.Options
	now     time.Time

	names    []string
	complete bool
	// kept holds the columns that have been read, if they are to stay in memory.
	kept *keptColumns

	ofReading, ofColumns, ofTimes findings
	// numerals has the first formatted number of each column that has been read.
	numerals map[string]diag.Diagnostic
	// asked holds the columns of the current query: what is known of others does not concern it.
	asked     map[string]bool
	dayOrders map[string]func() dayOrder
}

// findings are those of the pass that got furthest.
type findings struct {
	list   diag.List
	blocks int
}

func (f *findings) offer(list diag.List, blocks int) {
	if blocks >= f.blocks && !f.list.HasErrors() {
		f.list, f.blocks = list, blocks
	}
}

// Open reads nothing yet. Each pass opens the files again. The clock gives a year to times that have none.
func Open(files []records.File, clock time.Time, host api.Host) *Events {
	host.Reading.Logs = true
	return newEvents(files, host.Reading, clock)
}

func newEvents(files []records.File, options records.Options, now time.Time) *Events {
	return &Events{
		files: files, options: options, now: now,
		asked: map[string]bool{}, numerals: map[string]diag.Diagnostic{}, dayOrders: dayOrders(files, options),
	}
}

// Diagnostics gives what all passes so far have found, once.
func (e *Events) Diagnostics() diag.List {
	found := slices.Concat(e.ofReading.list, e.ofColumns.list)
	if e.asked[bound.Time] {
		found = append(found, e.ofTimes.list...)
	}
	for _, name := range slices.Sorted(maps.Keys(e.numerals)) {
		if e.asked[name] {
			found.Add(e.numerals[name])
		}
	}
	return found
}

// WarnsOfText reports whether a column's text that looks like a number is among the diagnostics.
func (e *Events) WarnsOfText(column string) bool {
	_, warns := e.numerals[column]
	return warns && e.asked[column]
}

// ForNextQuery forgets what the last query asked for, so that kept events give the diagnostics of fresh ones.
func (e *Events) ForNextQuery() *Events {
	clear(e.asked)
	return e
}

// pass takes every block through a stage on some core, and runs what the stage returns in input order,
// up to the first error.
func (e *Events) pass(options records.Options, newStage func() func(*records.Block) func() error) (blocks int, err error) {
	if len(e.files) == 0 {
		return 0, nil
	}
	found := records.Read(e.files, options, newStage, func(consume func() error) error {
		if err = consume(); err == nil {
			blocks++
		}
		return err
	})
	if err != nil {
		e.ofReading.offer(found[:len(found)-1], blocks) // the last one is err
		return blocks, err
	}
	e.ofReading.offer(found, blocks+1)
	if at := slices.IndexFunc(found, func(d diag.Diagnostic) bool { return d.Severity == diag.Error }); at >= 0 {
		return blocks, found[at]
	}
	return blocks, nil
}

// Plan gives some columns of the events, in file order. _time is a Timestamp of microseconds, and all others are Mixed.
func (e *Events) Plan(columns []string) query.Plan { return scan{e, columns} }

type scan struct {
	events  *Events
	columns []string
}

func (s scan) Kinds() []table.Kind {
	kinds := make([]table.Kind, len(s.columns))
	for i, name := range s.columns {
		if kinds[i] = table.Mixed; name == bound.Time {
			kinds[i] = table.Timestamp
		}
	}
	return kinds
}

// ReadsFiles reports whether each run reads the files, and so has blocks whose memory can be used again.
func (s scan) ReadsFiles() bool { return s.events.kept == nil }

func (s scan) Run(x *query.Execution, sink query.Sink) error {
	for _, name := range s.columns {
		s.events.asked[name] = true
	}
	if s.events.kept != nil {
		return s.events.kept.run(s, x, sink)
	}
	return s.stream(x, sink)
}

func (s scan) stream(x *query.Execution, sink query.Sink) error {
	e := s.events
	var doubts diag.Tally[doubt]
	expect := sink.Expect
	// A few fields are much less than their block, so copying them lets its memory be used again.
	releases := sink.Borrows || !slices.Contains(s.columns, bound.Raw)
	blocks, err := e.pass(e.options, func() func(*records.Block) func() error {
		projector := newProjector(s.columns, e.now)
		projector.timer.orders = e.dayOrders
		return func(block *records.Block) func() error {
			projector.reader.scratch, projector.reader.copies = sink.Scratch(), releases && !sink.Borrows && block.Input == ""
			read := projector.project(block)
			prepared, err := sink.Prepare(read)
			return func() error {
				defer read.Scratch.Return()
				if releases && err == nil {
					defer block.Release()
				}
				if expect != nil {
					expect(1 + block.Ahead/max(1, len(block.Text)))
					expect = nil
				}
				x.NoteRead(read.Rows)
				doubts.Merge(&projector.timer.doubts)
				for _, n := range projector.numerals {
					if _, known := e.numerals[n.column]; !known {
						e.numerals[n.column] = n.warning
					}
				}
				if err != nil {
					return err
				}
				return sink.Accept(prepared)
			}
		}
	})
	if slices.Contains(s.columns, bound.Time) {
		e.ofTimes.offer(doubts.Diagnostics("event"), blocks)
	}
	return err
}
