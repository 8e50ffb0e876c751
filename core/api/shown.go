package api

import "forebay/core/table"

// Show turns a cell that is not null into what an engine prints. It may put the text that it makes in the room.
type Show func(cell table.Value, room *Room) table.Value

// Room holds the texts that are made for a row, so that they need no allocation each.
type Room struct{ Bytes []byte }

// Keep takes Bytes with something appended, and gives that as a text.
func (r *Room) Keep(longer []byte) string {
	added := longer[len(r.Bytes):]
	r.Bytes = longer
	return table.View(added)
}

// Shown gives a cell as its engine prints it.
func (t *Table) Shown(row, column int) table.Value {
	v := t.Data.Columns[column].Value(row)
	if show := t.Columns[column].Show; show != nil && !v.IsNull() {
		return show(v, new(Room))
	}
	return v
}

// stretch holds some rows of a table, row after row.
type stretch struct {
	*Table
	first int
	cells []table.Value
	room  Room
}

func (s *stretch) read(first, end int) {
	width := len(s.Columns)
	if s.first = first; len(s.cells) < (end-first)*width {
		s.cells = make([]table.Value, (end-first)*width)
	}
	for i := range width {
		s.Data.Columns[i].Prefetch(first, end)
		interleave(&s.Data.Columns[i], first, end, s.cells[i:], width)
	}
}

// interleave puts some of a column's values so many cells apart.
func interleave(column *table.Column, first, end int, cells []table.Value, stride int) {
	storage := column.Kind.Storage()
	for row, at := first, 0; row < end; row, at = row+1, at+stride {
		switch {
		case column.Nulls.Has(row):
			cells[at] = table.Value{}
		case storage == table.InInts:
			cells[at] = table.OfInts(column.Kind, column.Ints[row])
		case storage == table.InTexts:
			cells[at] = table.OfTexts(column.Kind, column.Text(row))
		case storage == table.InFloats:
			cells[at] = table.OfFloats(column.Kind, column.Floats[row])
		default:
			cells[at] = column.Values[row]
		}
	}
}

// shown gives a row as its engine prints it, once. Its texts last until the next call.
func (s *stretch) shown(row int) []table.Value {
	cells := s.cells[(row-s.first)*len(s.Columns):][:len(s.Columns)]
	s.room.Bytes = s.room.Bytes[:0]
	for i := range s.Columns {
		if show := s.Columns[i].Show; show != nil && !cells[i].IsNull() {
			cells[i] = show(cells[i], &s.room)
		}
	}
	return cells
}
