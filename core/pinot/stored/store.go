package stored

import (
	"math/bits"

	"forebay/core/table"
)

// Store holds a column of a table. A null row takes one bit of it.
type Store struct {
	// cells belong to the rows in filled, in their order.
	cells  table.Column
	filled table.Bitmap
	// before counts the cells ahead of each word of filled, as far as At has needed.
	before []int32

	// plain leaves strings uncoded, and shared leaves lists uncopied.
	plain, shared bool
	// omitted keeps no cells, and taken leaves them to the indexer.
	omitted, taken bool
	// borrows says that the input's text needs no copy.
	borrows    bool
	dictionary table.Dictionary
	arena      table.Arena
}

// mostCoded is the size of a dictionary past which strings are cheaper left as they are: it no longer
// stays in the processor's nearest cache or, for strings that would have to be copied, in the next one.
func (s *Store) mostCoded() int {
	if s.borrows {
		return 2 << 10
	}
	return 16 << 10
}

// Has reports whether a row has a value.
func (s *Store) Has(row int) bool { return s.filled.Has(row) }

// At gives a row's value, or null.
func (s *Store) At(row int) table.Value {
	if !s.filled.Has(row) {
		return table.Value{}
	}
	if row/64 >= len(s.before) {
		s.countUpTo(row / 64)
	}
	return s.cells.Cell(s.cellOf(row))
}

func (s *Store) cellOf(row int) int {
	return int(s.before[uint(row)/64]) + bits.OnesCount64(s.filled[uint(row)/64]&(1<<(uint(row)%64)-1))
}

func (s *Store) countUpTo(word int) {
	if len(s.before) == 0 {
		s.before = append(s.before, 0)
	}
	for last := len(s.before) - 1; last < word; last++ {
		s.before = append(s.before, s.before[last]+int32(bits.OnesCount64(s.filled[last])))
	}
}

// Own gives a value that points into no block of input.
func (s *Store) Own(v table.Value) table.Value { return s.arena.Copy(v) }

// Put gives a row, which comes after all that have one, a value that points into no block of input.
func (s *Store) Put(row int, v table.Value, growth Growth) {
	s.filled.Add(row)
	switch c := &s.cells; c.Kind.Storage() {
	case table.InInts:
		c.Ints = append(WithRoom(c.Ints, 1, growth), v.Int())
	case table.InFloats:
		c.Floats = append(WithRoom(c.Floats, 1, growth), v.Float())
	case table.InTexts:
		c.Texts = append(WithRoom(c.Texts, 1, growth), v.Text())
	case table.InValues:
		c.Values = append(WithRoom(c.Values, 1, growth), v)
	}
}

// choice is some cells of a column, and the rows of the table that they go to.
type choice struct {
	cells []int32
	// rows starts at the table's row 64*firstWord.
	rows      table.Bitmap
	firstWord int
}

func (c *choice) restart(firstRow int) {
	c.cells, c.rows, c.firstWord = c.cells[:0], c.rows[:0], firstRow/64
}

func (c *choice) add(cell, row int) {
	c.cells = append(c.cells, int32(cell))
	c.rows.Add(row - 64*c.firstWord)
}

// add appends chosen cells of a column of the same kind.
func (s *Store) add(from *table.Column, chosen *choice, growth Growth) {
	if len(chosen.cells) == 0 {
		return
	}
	s.filled = append(s.filled, make(table.Bitmap, chosen.firstWord+len(chosen.rows)-len(s.filled))...)
	for i, word := range chosen.rows {
		s.filled[chosen.firstWord+i] |= word
	}
	c, first := &s.cells, s.cells.Len()
	if c.Codes != nil && len(c.Texts) > s.mostCoded() {
		c.Texts, c.Codes, s.plain, s.dictionary = c.PlainTexts(), nil, true, table.Dictionary{}
	}
	switch storage := c.Kind.Storage(); {
	case storage == table.InInts:
		c.Ints = appendChosen(c.Ints, from.Ints, chosen.cells, growth)
	case storage == table.InFloats:
		c.Floats = appendChosen(c.Floats, from.Floats, chosen.cells, growth)
	case storage == table.InValues:
		c.Values = appendChosen(c.Values, from.Values, chosen.cells, growth)
		s.ownFrom(first)
	case s.plain:
		c.Texts = appendChosen(c.Texts, from.Texts, chosen.cells, growth)
		s.ownFrom(first)
	default:
		c.Codes = WithRoom(c.Codes, len(chosen.cells), growth)[:first+len(chosen.cells)]
		texts := from.Texts
		if len(chosen.cells) < len(texts) {
			texts = table.Gather(texts, chosen.cells)
		}
		s.dictionary.CodeAll(texts, c.Codes[first:])
		c.Texts = s.dictionary.Texts()
	}
}

func (s *Store) ownFrom(first int) {
	for texts, i := s.cells.Texts, first; i < len(texts); i++ {
		texts[i] = s.arena.Text(texts[i])
	}
	for values, i := s.cells.Values, first; i < len(values) && !s.shared; i++ {
		values[i] = s.arena.Copy(values[i])
	}
}

// renumber drops the hidden rows of a plain store, and moves the others up to their new numbers.
func (s *Store) renumber(hidden table.Bitmap, newRows []int32, kept *choice) {
	kept.restart(0)
	kept.cells = table.WithRoom(kept.cells, min(s.cells.Len(), len(newRows)))
	before := 0
	for i, filled := range s.filled {
		for rest := filled &^ hidden[i]; rest != 0; rest &= rest - 1 {
			bit := bits.TrailingZeros64(rest)
			kept.add(before+bits.OnesCount64(filled&(1<<bit-1)), int(newRows[64*i+bit]))
		}
		before += bits.OnesCount64(filled)
	}
	s.filled, s.before = append(s.filled[:0], kept.rows...), s.before[:0]
	c := &s.cells
	c.Ints, c.Floats = keepChosen(c.Ints, kept.cells), keepChosen(c.Floats, kept.cells)
	c.Texts, c.Values = keepChosen(c.Texts, kept.cells), keepChosen(c.Values, kept.cells)
}

func keepChosen[Cell any](cells []Cell, chosen []int32) []Cell {
	if len(cells) == 0 {
		return cells
	}
	kept := appendChosen(cells[:0], cells, chosen, 0)
	clear(cells[len(kept):])
	return kept
}

func appendChosen[Cell any](cells, from []Cell, chosen []int32, growth Growth) []Cell {
	first := len(cells)
	cells = WithRoom(cells, len(chosen), growth)[:first+len(chosen)]
	if len(chosen) == len(from) {
		copy(cells[first:], from)
		return cells
	}
	for i, cell := range chosen {
		cells[first+i] = from[cell]
	}
	return cells
}

// Growth is how many times its present size something is expected to reach.
type Growth float32

// WithRoom is table.WithRoom, and goes straight to the expected size if that is more.
func WithRoom[Cell any](cells []Cell, more int, growth Growth) []Cell {
	if needed := len(cells) + more; needed > cap(cells) {
		return table.WithRoom(cells, max(more, int(Growth(needed)*growth)-len(cells)))
	}
	return cells
}
