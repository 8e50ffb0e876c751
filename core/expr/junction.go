package expr

import "forebay/core/table"

// Junction is three-valued AND or OR over Bool operands. A row evaluates none after the one that decides it.
type Junction struct {
	// Decisive is the value that decides a row: false for AND, true for OR.
	Decisive bool
	Operands []Expr
}

// Kind implements Expr.
func (Junction) Kind() table.Kind { return table.Bool }

// Eval implements Expr.
func (j Junction) Eval(rows Selection) Result {
	scratch, neutral := rows.Batch.Scratch, table.OfBool(!j.Decisive).Int()
	result := Result{Column: table.RepeatIn(scratch, table.OfBool(j.Decisive), rows.Len())}
	undecided := table.FirstRows(rows.Len())
	var unknown table.Bitmap
	for _, operand := range j.Operands {
		values := operand.Eval(rows.ascending(undecided))
		for i := range values.Nulls.All() {
			unknown.Add(int(undecided[i]))
		}
		result.failAt(undecided, values.Errors)
		undecided = result.unfailed(choose(scratch, undecided, values.truths(scratch, neutral), !j.Decisive))
	}
	for position := range result.Nulls.All() {
		result.Ints[position] = neutral
	}
	for _, position := range undecided {
		result.Ints[position] = neutral
	}
	for i := range unknown.Take(undecided).All() {
		result.Nulls.Add(int(undecided[i]))
	}
	return result
}
