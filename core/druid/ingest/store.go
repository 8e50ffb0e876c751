package ingest

import (
	"slices"

	"forebay/core/table"
)

// store grows a dimension's column. That is typed for as long as its values are scalars of one kind, since it then
// takes less memory, and sorts and prints faster.
type store struct {
	cells table.Column
	count int
}

// addRows copies some rows of a column. Expected guesses how many there will be in all.
func (s *store) addRows(from *table.Column, rows []int32, expected int, arena *table.Arena) {
	for _, row := range rows {
		s.add(from.Value(int(row)), expected, arena)
	}
}

func (s *store) add(v table.Value, expected int, arena *table.Arena) {
	c := &s.cells
	if v.IsNull() {
		c.Nulls.Add(s.count)
	} else if v.Kind() != c.Kind && c.Kind != table.Mixed {
		s.widen(v.Kind())
	}
	switch room := max(1, expected-s.count); c.Kind {
	case table.Null:
	case table.Mixed:
		c.Values = append(withRoom(c.Values, room), arena.Copy(v))
	case table.String:
		c.Texts = append(withRoom(c.Texts, room), arena.Text(v.Text()))
	case table.Float, table.Double:
		c.Floats = append(withRoom(c.Floats, room), v.Float())
	default:
		c.Ints = append(withRoom(c.Ints, room), v.Int())
	}
	s.count++
}

// withRoom grows only a slice that is full.
func withRoom[Cell any](cells []Cell, more int) []Cell {
	if len(cells) < cap(cells) {
		return cells
	}
	return table.WithRoom(cells, more)
}

// widen lets the column hold values of another kind.
func (s *store) widen(kind table.Kind) {
	if s.cells.Kind != table.Null {
		s.cells = s.cells.AsMixed()
		return
	}
	if kind != table.String && kind.Storage() != table.InInts && kind.Storage() != table.InFloats {
		kind = table.Mixed
	}
	nulls := s.cells.Nulls
	s.cells = table.Blank(kind, s.count)
	s.cells.Nulls = nulls
}

// respell puts a double in place of a number that rollup takes for the same, since that decides the column's type.
func (s *store) respell(row int, double table.Value) {
	if s.cells.Kind == table.Double {
		return
	}
	if s.cells.Kind != table.Mixed {
		s.widen(table.Double)
	}
	s.cells.Values[row] = double
}

func (s *store) column() table.Column {
	if s.cells.Kind == table.Null {
		return table.Blank(table.Mixed, s.count)
	}
	return s.cells
}

// sparseStore holds a discovered dimension, which may have values in few of the stored rows.
type sparseStore struct {
	store
	// rows holds the stored row of each value, in ascending order.
	rows []int32
}

func (s *sparseStore) respell(row int, double table.Value) {
	if s.cells.Kind != table.Double {
		at, _ := slices.BinarySearch(s.rows, int32(row))
		s.store.respell(at, double)
	}
}

// column gives a cell for each of so many stored rows.
func (s *sparseStore) column(rows int) table.Column {
	values := s.store.column()
	if s.count == rows {
		return values
	}
	spread := table.Blank(values.Kind, rows)
	spread.Nulls = table.Fill(make(table.Bitmap, rows/64), ^uint64(0))
	for row := rows / 64 * 64; row < rows; row++ {
		spread.Nulls.Add(row)
	}
	for at, row := range s.rows {
		spread.Nulls.Remove(int(row))
		spread.Set(int(row), values.Value(at))
	}
	return spread
}
