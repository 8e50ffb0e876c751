package expr

import (
	"slices"

	"forebay/core/table"
)

// Case gives the value of the first branch whose condition is true. A row cannot fail in
// another value or in a later condition, since it evaluates those only if all are cheap.
type Case struct {
	Branches []Branch
	// Else has the kind of every branch's value.
	Else Expr
}

// Branch is a Bool condition and the value that it chooses.
type Branch struct{ When, Then Expr }

// Kind implements Expr.
func (c Case) Kind() table.Kind { return c.Else.Kind() }

// Eval implements Expr.
func (c Case) Eval(rows Selection) Result {
	if c.blends() {
		return c.blend(rows)
	}
	var labels table.Dictionary
	scratch, undecided := rows.Batch.Scratch, table.FirstRows(rows.Len())
	result := Result{Column: c.blank(scratch, rows.Len(), &labels)}
	for _, branch := range c.Branches {
		condition := branch.When.Eval(rows.ascending(undecided))
		result.failAt(undecided, condition.Errors)
		truths := condition.truths(scratch, 0)
		chosen := choose(scratch, undecided, truths, true)
		undecided = result.unfailed(choose(scratch, undecided, truths, false))
		if c.takesAll(chosen, rows) {
			return branch.Then.Eval(rows)
		}
		result.fill(chosen, branch.Then.Eval(rows.ascending(chosen)), &labels)
	}
	if c.takesAll(undecided, rows) {
		return c.Else.Eval(rows)
	}
	result.fill(undecided, c.Else.Eval(rows.ascending(undecided)), &labels)
	if result.Codes != nil {
		result.Texts = labels.Texts()
	}
	return result
}

// takesAll reports whether one branch's column can be the result, and so keep its own kind.
func (c Case) takesAll(chosen []int32, rows Selection) bool {
	return len(chosen) == rows.Len() && len(chosen) > 0 && c.Kind() == table.Mixed
}

// blank gives zero cells. Texts that are all constants are coded, so that no later step reads one for each row.
func (c Case) blank(scratch *table.Scratch, rows int, labels *table.Dictionary) table.Column {
	switch kind := c.Kind(); {
	case kind.Storage() == table.InInts:
		return table.RepeatIn(scratch, table.OfInts(kind, 0), rows)
	case kind.Storage() == table.InFloats:
		return table.RepeatIn(scratch, table.OfFloats(kind, 0), rows)
	case kind == table.String && isConstant(c.Else) && !slices.ContainsFunc(c.Branches, func(b Branch) bool { return !isConstant(b.Then) }):
		labels.Code("")
		return table.RepeatIn(scratch, table.OfString(""), rows)
	}
	return table.BlankIn(scratch, c.Kind(), rows)
}

// failAt takes in the errors of the rows at some positions.
func (r *Result) failAt(positions []int32, errors Errors) {
	for i, err := range errors {
		if err != nil {
			r.Nulls.Add(int(positions[i]))
			r.Errors.record(int(positions[i]), r.Len(), err)
		}
	}
}

// unfailed reuses positions for those that have no error.
func (r *Result) unfailed(positions []int32) []int32 {
	if r.Errors == nil {
		return positions
	}
	return slices.DeleteFunc(positions, func(position int32) bool { return r.Errors[position] != nil })
}

func (r *Result) fill(positions []int32, values Result, labels *table.Dictionary) {
	switch storage := r.Kind.Storage(); {
	case len(positions) == 0:
	case r.Codes != nil:
		code := labels.Code(values.Value(0).Text())
		for _, position := range positions {
			r.Codes[position] = code
		}
	case values.Kind == r.Kind && storage == table.InInts:
		scatter(r.Ints, positions, values.Ints, values.Nulls)
	case values.Kind == r.Kind && storage == table.InFloats:
		scatter(r.Floats, positions, values.Floats, values.Nulls)
	default:
		for i, position := range positions {
			r.Set(int(position), values.Value(i))
		}
	}
	for i := range values.Nulls.All() {
		r.Nulls.Add(int(positions[i]))
	}
	r.failAt(positions, values.Errors)
}

// scatter leaves zero under a null, as Set does.
func scatter[Cell int64 | float64](into []Cell, positions []int32, cells []Cell, nulls table.Bitmap) {
	cells = cells[:len(positions)]
	for i, position := range positions {
		into[position] = cells[i]
	}
	for i := range nulls.All() {
		into[positions[i]] = 0
	}
}
