package table

import (
	"sync"
	"unsafe"
)

// mostScratchWords bounds what a long expression holds on to. Past it, the garbage collector takes over.
const mostScratchWords = 1 << 19

// Scratch is memory for the cells that live no longer than one batch. Used again for the next, it is still in
// the processor's cache and needs no clearing. A nil Scratch allocates.
type Scratch struct {
	words  []uint64
	used   int
	values pile[Value]
	texts  pile[string]
}

var scratches = sync.Pool{New: func() any { return new(Scratch) }}

// BorrowScratch gives a Scratch for one goroutine at a time.
func BorrowScratch() *Scratch { return scratches.Get().(*Scratch) }

// Return ends the life of all that was made in the scratch.
func (s *Scratch) Return() {
	if s != nil {
		s.used, s.values.used, s.texts.used = 0, 0, 0
		scratches.Put(s)
	}
}

// Number lists the cells that a Scratch can hold.
type Number interface {
	~int32 | ~uint32 | ~int64 | ~uint64 | ~float32 | ~float64
}

// Room gives cells that hold anything until they are written.
func Room[Cell Number](s *Scratch, count int) []Cell {
	if first := s.take((count*int(unsafe.Sizeof(Cell(0))) + 7) / 8); first != nil {
		return unsafe.Slice((*Cell)(first), count)
	}
	return make([]Cell, count)
}

func (s *Scratch) take(words int) unsafe.Pointer {
	if s == nil || words == 0 {
		return nil
	}
	if s.used+words > len(s.words) {
		if len(s.words) == mostScratchWords || words > mostScratchWords/4 {
			return nil
		}
		s.words, s.used = make([]uint64, min(2*max(len(s.words), words), mostScratchWords)), 0
	}
	s.used += words
	return unsafe.Pointer(&s.words[s.used-words])
}

// pile is a Scratch's memory for cells that hold pointers.
type pile[Cell any] struct {
	cells []Cell
	used  int
}

func (p *pile[Cell]) take(count int) []Cell {
	const most = mostScratchWords / 4
	if p.used+count > len(p.cells) {
		if len(p.cells) == most || count > most/2 {
			return make([]Cell, count)
		}
		p.cells, p.used = make([]Cell, min(2*max(len(p.cells), count), most)), 0
	}
	p.used += count
	return p.cells[p.used-count : p.used : p.used]
}

// Unwritten makes a column whose cells hold anything until they are written.
func Unwritten(s *Scratch, kind Kind, rows int) Column {
	if s == nil || rows == 0 {
		return Blank(kind, rows)
	}
	c := Column{Kind: kind}
	switch kind.Storage() {
	case InInts:
		c.Ints = Room[int64](s, rows)
	case InFloats:
		c.Floats = Room[float64](s, rows)
	case InTexts:
		c.Texts = s.texts.take(rows)
	case InValues:
		c.Values = s.values.take(rows)
	}
	return c
}

// BlankIn is Blank for a column that lives in a scratch.
func BlankIn(s *Scratch, kind Kind, rows int) Column {
	c := Unwritten(s, kind, rows)
	if s != nil {
		clear(c.Ints)
		clear(c.Floats)
		clear(c.Texts)
		clear(c.Values)
	}
	return c
}

// Fill writes one cell everywhere.
func Fill[Cell any](cells []Cell, cell Cell) []Cell {
	const byHand = 32
	for i := range cells[:min(len(cells), byHand)] {
		cells[i] = cell
	}
	for done := byHand; done < len(cells); done *= 2 {
		copy(cells[done:], cells[:done])
	}
	return cells
}
