package run

import (
	"slices"

	"forebay/core/expr"
	"forebay/core/query"
	"forebay/core/table"
)

// copiedOut borrows what its plan reads, and copies the rows that come out for a sink that keeps them.
// So the memory of a search follows its matches, and not the files.
type copiedOut struct{ query.Plan }

func (c copiedOut) Run(x *query.Execution, sink query.Sink) error {
	if !sink.Borrows {
		sink = sink.After(func(batch table.Batch) (table.Batch, error) { return batch.Detached(new(table.Arena)), nil })
		sink.Borrows = true
	}
	return c.Plan.Run(x, sink)
}

// isReadFromFiles reports whether a plan gives only fields of events that are not in memory anyway.
func isReadFromFiles(plan query.Plan) bool {
	switch p := plan.(type) {
	case copiedOut:
		return true
	case observed:
		return isReadFromFiles(p.Plan)
	case query.Filter:
		return isReadFromFiles(p.Input)
	case query.Project:
		return !slices.ContainsFunc(p.Columns, isComputed) && isReadFromFiles(p.Input)
	case interface{ ReadsFiles() bool }:
		return p.ReadsFiles()
	}
	return false
}

func isComputed(e expr.Expr) bool {
	_, isField := e.(expr.Field)
	return !isField
}
