package expr

import (
	"errors"

	"forebay/core/table"
)

// ErrNull is what a scalar function returns to give null without failing.
var ErrNull = errors.New("null")

// Kernel is a function over columns. Most are scalar functions raised by Lift or Try.
type Kernel struct {
	// Params are the kinds that the binder must cast the arguments to. Mixed takes any column.
	// They are nil for a kernel that takes any number of arguments.
	Params []table.Kind
	Result table.Kind
	// SeesNulls passes null arguments on. Otherwise a null argument gives null.
	SeesNulls bool
	// Volatile marks a kernel whose result is not decided by its arguments.
	Volatile bool
	// Cheap marks one that, on numbers, never fails and takes a few instructions for a row.
	Cheap bool
	// Costly says that a row takes much longer than finding an earlier one with the same arguments.
	Costly bool
	// Apply computes all rows. What it leaves in a skipped row does not matter, and it sets no Nulls.
	// If Result is Mixed, it may give a column of any kind.
	Apply func(*Frame) table.Column
}

// SeeingNulls gives the kernel with SeesNulls set. Only its table.Value parameters can tell a null.
func (k Kernel) SeeingNulls() Kernel {
	k.SeesNulls = true
	return k
}

// Frame is one application of a kernel.
type Frame struct {
	Args []table.Column
	Rows int
	// Skipped holds the rows whose result is null already.
	Skipped table.Bitmap
	// Scratch is where the result's numbers may lie. It is nil for a result that is kept.
	Scratch *table.Scratch
	errors  Errors
}

// Ints gives room for a result stored InInts, all of which the kernel must write.
func (f *Frame) Ints() []int64 { return table.Room[int64](f.Scratch, f.Rows) }

// Floats is Ints for a result stored InFloats.
func (f *Frame) Floats() []float64 { return table.Room[float64](f.Scratch, f.Rows) }

// Values gives an argument as values, with null in each null row. They must not be changed.
func (f *Frame) Values(arg int) []table.Value { return cellsOf[table.Value](f, arg) }

// Fail makes a row null and, unless err is ErrNull, keeps its error.
func (f *Frame) Fail(row int, err error) {
	f.Skipped.Add(row)
	if !errors.Is(err, ErrNull) {
		f.errors.record(row, f.Rows, err)
	}
}

// Call applies a kernel to arguments, all of which are evaluated first.
type Call struct {
	Kernel Kernel
	Args   []Expr
	// known is nil unless Apply made the call.
	known *dictionaryAnswers
}

// Apply binds a kernel to arguments of its parameters' kinds. A call on constants becomes a constant,
// unless it fails: then it fails on each row that reaches it.
func Apply(kernel Kernel, args ...Expr) Expr {
	call := Call{kernel, args, new(dictionaryAnswers)}
	if kernel.Volatile || len(call.varying()) > 0 {
		return call
	}
	result := call.Eval(All(table.Batch{Rows: 1}))
	if result.Errors != nil {
		return call
	}
	return Constant{result.Value(0), kernel.Result}
}

// Kind implements Expr.
func (c Call) Kind() table.Kind { return c.Kernel.Result }

// Eval implements Expr.
func (c Call) Eval(rows Selection) Result {
	args := make([]Result, len(c.Args))
	varying := c.varying()
	for _, i := range varying {
		args[i] = c.Args[i].Eval(rows)
	}
	if len(varying) == 1 {
		if answers := c.answersFor(args, varying[0]); answers != nil {
			return answers.spread(rows.Batch.Scratch, &args[varying[0]].Column)
		}
	}
	if c.Kernel.Costly && !c.Kernel.Volatile {
		if result, repeats := c.applyToDistinct(rows.Batch.Scratch, args, varying, rows.Len()); repeats {
			return result
		}
	}
	return c.apply(rows.Batch.Scratch, args, rows.Len())
}

func isConstant(e Expr) bool {
	_, is := e.(Constant)
	return is
}

func (c Call) varying() []int {
	var positions []int
	for i, arg := range c.Args {
		if !isConstant(arg) {
			positions = append(positions, i)
		}
	}
	return positions
}

// apply takes the results of the varying arguments, and fills in the constant ones.
func (c Call) apply(scratch *table.Scratch, args []Result, rows int) Result {
	frame := Frame{Args: make([]table.Column, len(args)), Rows: rows, Scratch: scratch}
	for i := range args {
		if constant, is := c.Args[i].(Constant); is {
			args[i] = constant.Eval(All(table.Batch{Rows: rows, Scratch: scratch}))
		}
		frame.Args[i] = args[i].Column
		if !c.Kernel.SeesNulls {
			frame.Skipped = frame.Skipped.Union(args[i].NullRows())
		}
		for row, err := range args[i].Errors {
			if err != nil {
				frame.Fail(row, err)
			}
		}
	}
	column := c.Kernel.Apply(&frame)
	if outgrows(&column, frame.Args) {
		column = table.Blank(c.Kernel.Result, rows)
		for row := range rows {
			frame.Fail(row, ErrTooLarge)
		}
	}
	if column.Nulls = frame.Skipped; c.Kernel.Result != table.Mixed || column.Kind.Storage() == table.InValues {
		column.Kind = c.Kernel.Result
	}
	return Result{column, frame.errors}
}
