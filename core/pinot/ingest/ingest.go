// Package ingest simulates how Pinot 1.5.1 turns events into rows.
//
// The stateless steps, from decoding to maxLength, run column by column over blocks of events, in parallel.
// Their rows then meet dedup, upsert or aggregation one at a time, in input order.
package ingest

import (
	"cmp"
	"slices"

	"forebay/core/api"
	"forebay/core/diag"
	"forebay/core/pinot/config"
	"forebay/core/pinot/functions"
	"forebay/core/pinot/stored"
	"forebay/core/records"
)

// Options are the circumstances of a run.
type Options struct {
	// Partitions take the events of a stream in turn. Zero means one.
	Partitions int
	// KeepHidden keeps the rows that only skipUpsert shows, and KeepOrigins says where each row is, as Trace does too.
	KeepHidden, KeepOrigins bool
	// Reads, if set, says which columns the table has to hold. The others are checked all the same.
	Reads func(column string) bool
	// Trace asks for Result.Trace.
	Trace       bool
	Environment functions.Environment
}

// Result is what a run gives. It has no Table if a diagnostic is an error.
type Result struct {
	Table *stored.Table
	// Trace says what became of each event.
	Trace       *api.Table
	Diagnostics diag.List
	traced      tracedRun
}

// Run ingests events under a schema and a table config that have passed the check.
func Run(schema *config.Schema, tableConfig *config.Table, events []records.File, options Options) Result {
	plan := newPlan(schema, tableConfig, options)
	if plan.problems.HasErrors() {
		return Result{Diagnostics: plan.problems}
	}
	sink := newSink(plan)
	found := sink.read(events)
	found.Add(sink.diagnostics()...)
	sortByPlace(found, events)
	if found.HasErrors() {
		return Result{Diagnostics: found}
	}
	result := Result{Table: sink.indexer.Finish(tableConfig.Name.Value), Trace: sink.trace.table(sink.files), Diagnostics: found}
	if options.Trace {
		result.traced = sink.tracedRun
	}
	return result
}

// sortByPlace puts what points into the configs first, and the rest in the order of the events.
func sortByPlace(found diag.List, events []records.File) {
	fileIndex := func(d diag.Diagnostic) int {
		return slices.IndexFunc(events, func(file records.File) bool { return file.Name == d.File })
	}
	slices.SortStableFunc(found, func(a, b diag.Diagnostic) int {
		return cmp.Or(cmp.Compare(fileIndex(a), fileIndex(b)), cmp.Compare(a.Line, b.Line))
	})
}
