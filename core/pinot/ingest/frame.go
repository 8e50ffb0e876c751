package ingest

import (
	"slices"

	"forebay/core/pinot/stored"
	"forebay/core/table"
)

// frame is rows on their way through the steps.
type frame struct {
	// fields holds the values of each slot.
	fields []fieldValues
	// events gives each row's event, as an index into worker.events. It never decreases.
	events []int32
	// unnested counts the unnest steps behind it.
	unnested int
	starts   []int32
}

// fieldValues leaves out the rows that lack the field, until a step asks for them all.
type fieldValues struct {
	values []table.Value
	// rows gives the row of each value, unless every row has one.
	rows []int32
	// depth is that of the path which gave the last value, in case two paths have one flat name.
	depth int
	// spare is memory for take.
	spareValues []table.Value
	spareRows   []int32
}

func (f *frame) rows() int { return len(f.events) }

// values gives a field's value in every row.
func (f *frame) values(slot int) []table.Value {
	if len(f.fields[slot].values) < f.rows() {
		f.spread(&f.fields[slot])
	}
	return f.fields[slot].values
}

func (f *frame) spread(field *fieldValues) {
	field.values = stored.Spread(field.values, field.rows, f.rows(), table.Value{})
}

func (f *frame) column(slot int) table.Column {
	return table.Column{Kind: table.Mixed, Values: f.values(slot)}
}

// rowOf gives the row of one of a field's values.
func (f *frame) rowOf(field *fieldValues, value int) int {
	if len(field.values) == f.rows() {
		return value
	}
	return int(field.rows[value])
}

// take leaves the chosen rows, which never decrease but may repeat.
func (f *frame) take(rows []int32) {
	// The copies of a row will lie from its start up to that of the next.
	starts, taken := f.starts[:0], 0
	for row := range f.rows() + 1 {
		for taken < len(rows) && int(rows[taken]) < row {
			taken++
		}
		starts = append(starts, int32(taken))
	}
	for slot := range f.fields {
		field := &f.fields[slot]
		expected := len(field.values) * len(rows) / max(f.rows(), 1)
		values, newRows := slices.Grow(field.spareValues[:0], expected), slices.Grow(field.spareRows[:0], expected)
		for i, v := range field.values {
			row := f.rowOf(field, i)
			for newRow := starts[row]; newRow < starts[row+1]; newRow++ {
				values, newRows = append(values, v), append(newRows, newRow)
			}
		}
		field.values, field.rows, field.spareValues, field.spareRows = values, newRows, field.values, field.rows
	}
	f.events, f.starts = table.Gather(f.events, rows), starts
}

// cut splits a frame of several events in two, between events.
func (f *frame) cut() (first, second *frame) {
	middle, _ := slices.BinarySearch(f.events, (f.events[0]+f.events[f.rows()-1]+1)/2)
	second = &frame{fields: make([]fieldValues, len(f.fields)), events: f.events, unnested: f.unnested}
	for slot, field := range f.fields {
		second.fields[slot] = fieldValues{values: slices.Clone(field.values), rows: slices.Clone(field.rows)}
	}
	second.take(table.RowRange(middle, f.rows()))
	f.take(table.RowRange(0, middle))
	return f, second
}
