package query

import (
	"forebay/core/expr"
	"forebay/core/table"
)

// Unnest gives a row for each element of a list, with the element and its position from 1 as two more columns.
// A cell that is no list counts as a list of itself, and null as an empty one.
type Unnest struct {
	Input   Plan
	List    expr.Expr
	Element table.Kind
	// KeepEmpty gives one row, null in both new columns, for an empty list.
	KeepEmpty bool
}

// Kinds implements Plan.
func (u Unnest) Kinds() []table.Kind { return append(u.Input.Kinds(), u.Element, table.Int) }

// Run implements Plan.
func (u Unnest) Run(x *Execution, sink Sink) error {
	return u.Input.Run(x, sink.copying(func(batch table.Batch) error {
		lists, err := Evaluate([]expr.Expr{u.List}, expr.All(batch))
		if err != nil {
			return err
		}
		cells, rows := lists[0].PlainValues(), 0
		for row := range cells {
			rows += len(u.elements(cells, row))
		}
		if err := x.Spend("unnest", int64(rows), len(batch.Columns)+1); err != nil {
			return err
		}
		scratch := sink.Scratch()
		defer scratch.Return()
		return sink.Push(u.expand(scratch, batch, cells, rows))
	}))
}

var onlyNull = make([]table.Value, 1)

func (u *Unnest) elements(cells []table.Value, row int) []table.Value {
	switch elements := cells[row].Elements(); {
	case len(elements) > 0:
		return elements
	case cells[row].Kind() != table.List && !cells[row].IsNull():
		return cells[row : row+1]
	case u.KeepEmpty:
		return onlyNull
	}
	return nil
}

func (u *Unnest) expand(scratch *table.Scratch, batch table.Batch, cells []table.Value, rows int) table.Batch {
	origins, at := table.Room[int32](scratch, rows), 0
	elements, positions := table.NewFiller(scratch, u.Element, rows), table.RepeatIn(scratch, table.OfInt(0), rows)
	for row := range cells {
		listed := u.elements(cells, row)
		for i, element := range listed {
			elements.Add(element)
			if origins[at] = int32(row); &listed[0] == &onlyNull[0] {
				positions.Nulls.Add(at)
			} else {
				positions.Ints[at] = int64(i + 1)
			}
			at++
		}
	}
	return batch.TakeIn(scratch, origins).Beside(elements.Column(), positions)
}
