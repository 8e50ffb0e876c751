package expr

import (
	"slices"

	"forebay/core/table"
)

// IsCheap reports whether an expression gives numbers, never fails, and computes a row faster than it could be picked out.
func IsCheap(e Expr) bool {
	cheap, tells := e.(interface{ Cheap() bool })
	return tells && e.Kind().Storage().HoldsNumbers() && cheap.Cheap()
}

// Cheap serves IsCheap.
func (Field) Cheap() bool { return true }

// Cheap serves IsCheap.
func (Constant) Cheap() bool { return true }

// Cheap serves IsCheap.
func (c Call) Cheap() bool {
	return c.Kernel.Cheap && !slices.ContainsFunc(c.Args, func(arg Expr) bool { return !IsCheap(arg) })
}

// blends reports whether all rows may evaluate all parts. They all evaluate the first condition anyway.
func (c Case) blends() bool {
	for i, branch := range c.Branches {
		if !IsCheap(branch.Then) || i > 0 && !IsCheap(branch.When) {
			return false
		}
	}
	return len(c.Branches) > 0 && IsCheap(c.Else)
}

// blend lays each branch over those after it.
func (c Case) blend(rows Selection) Result {
	scratch, under := rows.Batch.Scratch, c.numbers(c.Else, rows)
	result := Result{Column: table.Unwritten(scratch, c.Kind(), rows.Len())}
	var condition Result
	for _, branch := range slices.Backward(c.Branches) {
		condition = branch.When.Eval(rows)
		truths, over := condition.truths(scratch, 0), c.numbers(branch.Then, rows)
		overlay(result.Ints, under.Ints, over.Ints, truths)
		overlay(result.Floats, under.Floats, over.Floats, truths)
		result.Nulls = nil
		for layer, nulls := range [...]table.Bitmap{under.Nulls, over.Nulls} {
			for row := range nulls.All() {
				if (truths[row] != 0) == (layer == 1) {
					result.Nulls.Add(row)
				}
			}
		}
		under = result.Column
	}
	result.failAt(table.FirstRows(len(condition.Errors)), condition.Errors)
	result.SetRows(result.Nulls, table.OfInts(result.Kind, 0))
	return result
}

// numbers gives a value's cells, even where it is a null of no type.
func (c Case) numbers(value Expr, rows Selection) table.Column {
	values := value.Eval(rows)
	if values.Kind == c.Kind() {
		return values.Column
	}
	typed := Result{Column: c.blank(rows.Batch.Scratch, rows.Len(), nil)}
	typed.fill(table.FirstRows(rows.Len()), values, nil)
	return typed.Column
}

// overlay has no branch that a processor could not predict.
func overlay[Cell int64 | float64](into, under, over []Cell, truths []int64) {
	under, over, truths = under[:len(into)], over[:len(into)], truths[:len(into)]
	for row := range into {
		layers := [2]Cell{under[row], over[row]}
		into[row] = layers[table.OfBool(truths[row] != 0).Int()&1]
	}
}
