// Package expr evaluates expressions over batches of columns. It knows no dialect: a dialect's binder
// picks the kernels and the casts, and decides what a row's error means.
package expr

import "forebay/core/table"

// Expr is a bound expression. It is immutable, and safe to evaluate on several batches at once.
type Expr interface {
	// Kind is the kind of the column that Eval gives.
	Kind() table.Kind
	// Eval gives one row of result for each selected row.
	Eval(rows Selection) Result
}

// Selection is the rows of a batch that an expression is asked for.
type Selection struct {
	Batch table.Batch
	// Rows lists them. Nil selects every row.
	Rows []int32
}

// All selects every row of a batch.
func All(batch table.Batch) Selection { return Selection{Batch: batch} }

// Len counts the selected rows.
func (s Selection) Len() int {
	if s.Rows == nil {
		return s.Batch.Rows
	}
	return len(s.Rows)
}

// Narrow keeps the given positions of the selection.
func (s Selection) Narrow(positions []int32) Selection {
	switch {
	case len(positions) == 0:
		return Selection{s.Batch, []int32{}}
	case s.Rows == nil:
		return Selection{s.Batch, positions}
	default:
		return Selection{s.Batch, table.GatherIn(s.Batch.Scratch, s.Rows, positions)}
	}
}

// ascending is Narrow for positions that ascend, which spares the copies when they are all.
func (s Selection) ascending(positions []int32) Selection {
	if len(positions) == s.Len() {
		return s
	}
	return s.Narrow(positions)
}

// Result is an expression's values. A row that failed is null.
type Result struct {
	table.Column
	Errors Errors
}

// TrueRows lists the rows of a Bool result that are true.
func (r *Result) TrueRows() []int32 { return r.TrueRowsIn(nil) }

// TrueRowsIn is TrueRows for a list that lives in a scratch.
func (r *Result) TrueRowsIn(scratch *table.Scratch) []int32 {
	return choose(scratch, table.FirstRows(r.Len()), r.truths(scratch, 0), true)
}

// truths gives the cells of a Bool result, with the given one for each null.
func (r *Result) truths(scratch *table.Scratch, ofNull int64) []int64 {
	if len(r.Nulls) == 0 && r.Ints != nil {
		return r.Ints
	}
	truths := table.Room[int64](scratch, r.Len())
	clear(truths[copy(truths, r.Ints):]) // a null of no type has no Ints
	for row := range r.Nulls.All() {
		truths[row] = ofNull
	}
	return truths
}

// choose keeps the positions that have the wanted truth, without a branch that a processor could not predict.
func choose(scratch *table.Scratch, positions []int32, truths []int64, wanted bool) []int32 {
	chosen, count, turn := table.Room[int32](scratch, len(positions)), 0, uint64(table.OfBool(!wanted).Int())
	positions = positions[:len(truths)]
	for i, truth := range truths {
		chosen[count] = positions[i]
		count += int(uint64(truth|-truth)>>63 ^ turn)
	}
	return chosen[:count]
}

// Errors holds the error of each row, or is nil when no row failed.
type Errors []error

// At gives a row's error, or nil.
func (e Errors) At(row int) error {
	if e == nil {
		return nil
	}
	return e[row]
}

// First gives the error of the first row that has one.
func (e Errors) First() error {
	for _, err := range e {
		if err != nil {
			return err
		}
	}
	return nil
}

// record keeps a row's first error, as evaluating that row alone from left to right would.
func (e *Errors) record(row, rows int, err error) {
	if *e == nil {
		*e = make(Errors, rows)
	}
	if (*e)[row] == nil {
		(*e)[row] = err
	}
}

// Field reads a column of the batch.
type Field struct {
	Index int
	Type  table.Kind
}

// Kind implements Expr.
func (f Field) Kind() table.Kind { return f.Type }

// Eval implements Expr.
func (f Field) Eval(rows Selection) Result {
	column := &rows.Batch.Columns[f.Index]
	if rows.Rows == nil {
		return Result{Column: *column}
	}
	return Result{Column: table.TakeIn(rows.Batch.Scratch, column, rows.Rows)}
}

// Constant is the same value in every row.
type Constant struct {
	Value table.Value
	// Type is the kind of the column, which differs from the value's when that is null or the column mixed.
	Type table.Kind
}

// Literal makes a constant of the value's own kind.
func Literal(v table.Value) Constant { return Constant{v, v.Kind()} }

// Kind implements Expr.
func (c Constant) Kind() table.Kind { return c.Type }

// Eval implements Expr.
func (c Constant) Eval(rows Selection) Result {
	if c.Value.Kind() == c.Type {
		return Result{Column: table.RepeatIn(rows.Batch.Scratch, c.Value, rows.Len())}
	}
	if c.Value.IsNull() {
		return Result{Column: table.NullColumn(c.Type, rows.Len())}
	}
	column := table.Blank(c.Type, rows.Len())
	for row := range rows.Len() {
		column.Set(row, c.Value)
	}
	return Result{Column: column}
}
