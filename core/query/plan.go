// Package query is the one engine that every query language lowers to: a small plan of operators that push
// batches of columns to each other. Like core/expr it knows no dialect, and columns have positions, not names.
//
// Work that needs no state is handed down to the source, which may do it on all cores; everything else sees
// batches in input order. So the same input gives the same rows, in the same order, on any machine.
package query

import (
	"cmp"
	"errors"
	"slices"
	"sync/atomic"

	"forebay/core/diag"
	"forebay/core/expr"
	"forebay/core/limits"
	"forebay/core/parallel"
	"forebay/core/table"
)

// Plan is an operator with its inputs. A dialect may add operators of its own. A plan can run many times.
type Plan interface {
	// Kinds are those of the columns that Run gives.
	Kinds() []table.Kind
	Run(x *Execution, sink Sink) error
}

// Sink takes an operator's output.
type Sink struct {
	// Stage, if set, changes each batch before Accept. It has no state, so a source may run it in parallel.
	Stage  Stage
	Accept func(table.Batch) error
	// Whole says that all rows will be held anyway, so a source that has them need not cut them up.
	Whole bool
	// Borrows says that nothing of a batch but its dictionaries is read once Accept has returned, so a source may
	// use the memory of its cells and texts again.
	Borrows bool
	// BorrowsNumbers says the same of the columns' slices alone, and not of the texts and lists that they point to.
	// The slices may then lie in a table.Scratch.
	BorrowsNumbers bool
	// Expect, if set, hears how many batches are coming from a source that knows.
	Expect func(batches int)
}

// Through gives a sink for an operator that keeps nothing itself, and passes rows on to this one.
func (s Sink) Through(accept func(table.Batch) error) Sink {
	s.Stage, s.Accept = nil, accept
	return s
}

// copying is Through for an operator that copies the numbers of the rows that it passes on, but not their texts.
func (s Sink) copying(accept func(table.Batch) error) Sink {
	return Sink{Accept: accept, Borrows: s.Borrows, BorrowsNumbers: true, Expect: s.Expect}
}

// grouping gives the sink with a grouper, which will number each batch, as one more to hear of them.
func (s Sink) grouping(grouper *Grouper) Sink {
	later := s.Expect
	s.Expect = func(batches int) {
		if grouper.Expect(batches); later != nil {
			later(batches)
		}
	}
	return s
}

func (s Sink) keepsNumbers() bool { return !s.Borrows && !s.BorrowsNumbers }

// Stage is a step that treats each row by itself.
type Stage func(table.Batch) (table.Batch, error)

// Prepare runs the sink's stage, if it has one.
func (s Sink) Prepare(batch table.Batch) (table.Batch, error) {
	if s.Stage == nil {
		return batch, nil
	}
	return s.Stage(batch)
}

// Push passes a batch through the stage and on.
func (s Sink) Push(batch table.Batch) error {
	batch, err := s.Prepare(batch)
	if err != nil {
		return err
	}
	return s.Accept(batch)
}

// Scratch gives one that the caller returns once Accept has, or nil if the sink may keep its batches.
func (s Sink) Scratch() *table.Scratch {
	if s.keepsNumbers() {
		return nil
	}
	return table.BorrowScratch()
}

// After gives the sink with an earlier stage in front of its own.
func (s Sink) After(earlier Stage) Sink {
	later := s
	s.Stage = func(batch table.Batch) (table.Batch, error) {
		batch, err := earlier(batch)
		if err != nil {
			return batch, err
		}
		return later.Prepare(batch)
	}
	return s
}

// Execution is one run of a plan. It counts work, since timers do not fire in WebAssembly.
type Execution struct {
	read        atomic.Int64
	rows, cells int64
}

// NoteRead tells of rows that a source has read; the budget grows with them.
func (x *Execution) NoteRead(rows int) { x.read.Add(int64(rows)) }

// Spend takes rows of a width from the budget, before they are made. What names the operator for the user.
func (x *Execution) Spend(what string, rows int64, width int) error {
	x.rows += rows
	x.cells += rows * int64(width)
	earned := limits.QueryGrowth * x.read.Load()
	if x.rows <= int64(limits.QueryRows)+earned && x.cells <= int64(limits.QueryCells)+earned*int64(width) {
		return nil
	}
	return diag.Errorf("limit/query-rows", "the %s makes more than the budget of %s rows or %s cells",
		what, diag.Thousands(limits.QueryRows), diag.Thousands(limits.QueryCells)).
		WithFix("Filter its input first, or join on a column with fewer repeats.")
}

// Collect runs a plan and gives all its rows. The first row that fails in an expression fails the plan.
func (x *Execution) Collect(plan Plan) (table.Batch, error) {
	var batches []table.Batch
	err := plan.Run(x, Sink{Whole: true, Accept: func(batch table.Batch) error {
		if batch.Rows > 0 {
			batches = append(batches, batch)
		}
		return nil
	}})
	if err != nil {
		return table.Batch{}, err
	}
	return table.Concat(plan.Kinds(), batches), nil
}

// Evaluate gives a column for each expression.
func Evaluate(exprs []expr.Expr, rows expr.Selection) ([]table.Column, error) {
	columns := make([]table.Column, len(exprs))
	for i, e := range exprs {
		result := e.Eval(rows)
		if err := result.Errors.First(); err != nil {
			return nil, err
		}
		columns[i] = result.Column
	}
	return columns, nil
}

// Fields gives an expression for each column of a plan.
func Fields(plan Plan) []expr.Expr {
	var fields []expr.Expr
	for i, kind := range plan.Kinds() {
		fields = append(fields, expr.Field{Index: i, Type: kind})
	}
	return fields
}

func kindsOf(exprs []expr.Expr) []table.Kind {
	kinds := make([]table.Kind, len(exprs))
	for i, e := range exprs {
		kinds[i] = e.Kind()
	}
	return kinds
}

// trueRows takes a batch that has no scratch in parts, so that what the condition computes on the way stays in cache.
func trueRows(condition expr.Expr, batch table.Batch) ([]int32, error) {
	if batch.Scratch != nil {
		result := condition.Eval(expr.All(batch))
		return result.TrueRowsIn(batch.Scratch), result.Errors.First()
	}
	count := (batch.Rows + batchRows - 1) / batchRows
	parts, errs := make([][]int32, count), make([]error, count)
	parallel.Each(count, func(i int) {
		part := batch.Slice(i*batchRows, min((i+1)*batchRows, batch.Rows))
		part.Scratch = table.BorrowScratch()
		defer part.Scratch.Return()
		var rows []int32
		rows, errs[i] = trueRows(condition, part)
		parts[i] = make([]int32, len(rows))
		for at, row := range rows {
			parts[i][at] = row + int32(i*batchRows)
		}
	})
	return slices.Concat(parts...), cmp.Or(errs...)
}

// take spares the copy when rows, which ascend, are all of the batch.
func take(batch table.Batch, rows []int32) table.Batch {
	if len(rows) == batch.Rows {
		return batch
	}
	return batch.TakeIn(batch.Scratch, rows)
}

// without gives the rows that are not in a set.
func without(scratch *table.Scratch, rows []int32, set table.Bitmap) []int32 {
	if len(set) == 0 {
		return rows
	}
	kept, count := table.Room[int32](scratch, len(rows)), 0
	for _, row := range rows {
		kept[count] = row
		count += int(table.OfBool(!set.Has(int(row))).Int())
	}
	return kept[:count]
}

// Stop is the error with which a sink ends its input early. A source returns it like any other.
type Stop struct{ _ byte }

func (*Stop) Error() string { return "the query has the rows that it needs" }

// Absorb gives err, or nil if it is this Stop.
func (s *Stop) Absorb(err error) error {
	if errors.Is(err, s) {
		return nil
	}
	return err
}
