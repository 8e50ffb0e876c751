package functions

import (
	"errors"
	"math"
	"slices"

	"forebay/core/dpl/eval/loose"
	"forebay/core/dpl/events/logline"
	"forebay/core/expr"
	"forebay/core/java/decimal"
	"forebay/core/java/regex"
	"forebay/core/limits"
	"forebay/core/table"
)

// valueBytes is the size of one element of a multivalue.
const valueBytes = 24

var null table.Value

// row is the arguments of one call. Reading one as what it is not makes the call's result null.
type row struct {
	*Env
	args []table.Value
	// numbers holds the constant arguments that are numbers.
	numbers []*loose.Number
	spoiled bool
	err     error
	// The rest lasts for a batch.
	arena   table.Arena
	scratch []byte
	flat    []table.Value
	pairs   []logline.Field
	grown   int
}

// scalar is a function of one row.
type scalar func(r *row) table.Value

// strict makes the body of a function that gives null for a null argument.
func strict(result table.Kind, f scalar) Body { return lifted(expr.Kernel{Result: result}, f) }

// lenient makes the body of a function that sees nulls.
func lenient(result table.Kind, f scalar) Body {
	return lifted(expr.Kernel{Result: result, SeesNulls: true}, f)
}

// lifted sets the constant arguments once, and makes columns only of the others.
func lifted(kernel expr.Kernel, f scalar) Body {
	return Body{Lower: func(env Env, args []expr.Expr) expr.Expr {
		c := scalarCall{scalar: f, env: &env, result: kernel.Result, constants: make([]table.Value, len(args)), numbers: make([]*loose.Number, len(args))}
		var varying []expr.Expr
		for i, arg := range args {
			if c.constants[i] = constantOf(arg); c.constants[i].IsNull() {
				c.varying, varying = append(c.varying, i), append(varying, arg)
			} else if n, isNumber := loose.NumberOf(c.constants[i]); isNumber {
				c.numbers[i] = &n
			}
		}
		call := kernel
		call.Apply, call.Costly = c.apply, true
		return expr.Apply(call, varying...)
	}}
}

// scalarCall is a function with its arguments: the constants, and the positions that a frame's columns fill.
type scalarCall struct {
	scalar
	env       *Env
	result    table.Kind
	constants []table.Value
	numbers   []*loose.Number
	varying   []int
}

func (c scalarCall) apply(frame *expr.Frame) table.Column {
	var results table.Column
	r := row{Env: c.env, args: slices.Clone(c.constants), numbers: c.numbers}
	for at := range frame.Rows {
		if frame.Skipped.Has(at) {
			continue
		}
		if r.grown > limits.GrownBytes {
			r.err = expr.ErrTooLarge
		}
		// These end the query, and each further row could cost as much again.
		if r.err != nil && (errors.Is(r.err, expr.ErrTooLarge) || errors.Is(r.err, regex.ErrTimeout)) {
			frame.Fail(at, r.err)
			continue
		}
		for i, position := range c.varying {
			switch column := &frame.Args[i]; { // Column.Value would be two calls for each cell
			case column.Nulls.Has(at):
				r.args[position] = null
			case column.Ints != nil:
				r.args[position] = table.OfInts(column.Kind, column.Ints[at])
			case column.Floats != nil:
				r.args[position] = table.OfFloats(column.Kind, column.Floats[at])
			case column.Values != nil:
				r.args[position] = column.Values[at]
			default:
				r.args[position] = table.OfTexts(column.Kind, column.Text(at))
			}
		}
		r.spoiled, r.err = false, nil
		switch result := c.scalar(&r); {
		case r.err != nil:
			frame.Fail(at, r.err)
		case r.spoiled || result.IsNull():
			frame.Skipped.Add(at)
		default:
			if results.Kind != result.Kind() && results.Kind != c.result {
				results = c.widened(&results, at, result.Kind(), frame)
			}
			switch { // Column.Set would be a call for each cell
			case results.Ints != nil:
				results.Ints[at] = result.Int()
			case results.Values != nil:
				results.Values[at] = result
			default:
				results.Set(at, result)
			}
		}
	}
	if results.Kind == table.Null {
		return table.Blank(c.result, frame.Rows)
	}
	return results
}

// widened gives the results before a row, in a column that also fits a value of some kind.
// Those of a Mixed function are typed while they are of one kind.
func (c scalarCall) widened(results *table.Column, row int, kind table.Kind, frame *expr.Frame) table.Column {
	switch {
	case c.result != table.Mixed:
		kind = c.result
	case results.Kind != table.Null || kind.Storage() == table.InValues:
		kind = table.Mixed
	}
	wider := table.BlankIn(frame.Scratch, kind, frame.Rows)
	for earlier := range min(row, results.Len()) {
		wider.Set(earlier, results.Cell(earlier))
	}
	return wider
}

// compiling makes the body of a strict function, one of whose arguments is a pattern, a path or a format.
func compiling[T any](result table.Kind, position int, compile func(Env, string) (T, error), f func(*row, T) table.Value) Body {
	return Body{
		Lower: func(env Env, args []expr.Expr) expr.Expr {
			cached := expr.Cached(func(text string) (T, error) { return compile(env, text) })
			return strict(result, func(r *row) table.Value {
				compiled, err := cached(r.text(position))
				if err != nil {
					return r.fail(err)
				}
				return f(r, compiled)
			}).Lower(env, args)
		},
		Check: func(env Env, text string) error {
			_, err := compile(env, text)
			return err
		},
		Checked: position,
	}
}

func (r *row) fail(err error) table.Value {
	r.err = err
	return null
}

func (r *row) require(ok bool) { r.spoiled = r.spoiled || !ok }

func (r *row) has(position int) bool { return position < len(r.args) }

func (r *row) text(position int) string { return r.textOf(r.args[position]) }

func (r *row) textOf(v table.Value) string {
	if v.Kind() == table.String {
		return v.Text()
	}
	var room [32]byte
	return r.arena.Text(table.View(loose.AppendText(room[:0], v)))
}

func (r *row) textOr(position int, absent string) string {
	if !r.has(position) {
		return absent
	}
	return r.text(position)
}

func (r *row) number(position int) loose.Number {
	n, ok := r.maybeNumber(position)
	r.require(ok)
	return n
}

func (r *row) maybeNumber(position int) (loose.Number, bool) {
	if constant := r.numbers[position]; constant != nil {
		return *constant, true
	}
	return loose.NumberOf(r.args[position])
}

func (r *row) float(position int) float64 {
	f, ok := loose.Float(r.args[position])
	r.require(ok)
	return f
}

// count reads a position or a length: a number without its fraction, held within 32 bits.
func (r *row) count(position, absent int) int {
	if !r.has(position) {
		return absent
	}
	return int(min(max(r.number(position).Float(), math.MinInt32), math.MaxInt32))
}

func (r *row) whole(position int) int64 {
	if v := r.args[position]; v.Kind() == table.Long {
		return v.Int()
	}
	n, ok := r.number(position).Round(0, decimal.Floor).Int()
	r.require(ok)
	return n
}

// instant reads the first argument as a time.
func (r *row) instant() int64 {
	instant, ok := loose.Instant(r.args[0])
	r.require(ok)
	return instant
}

// values reads a multivalue. Null has no elements, and any other value is its own only element.
func (r *row) values(position int) []table.Value {
	if v := r.args[position]; v.Kind() == table.List || v.IsNull() {
		return v.Elements()
	}
	return r.args[position : position+1]
}

// grow counts bytes before they are made, and fails the row if they are too many.
func (r *row) grow(bytes int) bool {
	if r.grown += bytes; r.grown > limits.GrownBytes {
		r.err = expr.ErrTooLarge
	}
	return r.err == nil
}

// keep makes a text of bytes that were appended to r.scratch[:0].
func (r *row) keep(out []byte) table.Value {
	if r.scratch = out; !r.grow(len(out)) {
		return null
	}
	return table.OfString(r.arena.Text(table.View(out)))
}

// list makes a multivalue of a copy of elements.
func (r *row) list(elements []table.Value) table.Value {
	if !r.grow(valueBytes * len(elements)) {
		return null
	}
	return table.OfList(append(r.arena.Elements(len(elements))[:0], elements...))
}

// join puts a separator between the texts of the values that are not null.
func (r *row) join(values []table.Value, separator string) table.Value {
	out, between := r.scratch[:0], ""
	for _, v := range values {
		if r.grown+len(out)+len(v.Text()) > limits.GrownBytes {
			return r.fail(expr.ErrTooLarge)
		}
		if !v.IsNull() {
			out, between = loose.AppendText(append(out, between...), v), separator
		}
	}
	return r.keep(out)
}

func (r *row) numeric(n loose.Number, ok bool) table.Value {
	if !ok {
		return null
	}
	return n.ValueIn(&r.arena)
}
