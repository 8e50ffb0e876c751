package table

import (
	"sync"
	"unsafe"
)

// mostScratchWords bounds what a long expression holds on to. Past it, the garbage collector takes over.
const mostScratchWords = 1 << 19

// Scratch is memory for the numbers that live no longer than one batch. Used again for the next, it is still in
// the processor's cache and needs no clearing. A nil Scratch allocates.
type Scratch struct {
	words []uint64
	used  int
}

var scratches = sync.Pool{New: func() any { return new(Scratch) }}

// BorrowScratch gives a Scratch for one goroutine at a time.
func BorrowScratch() *Scratch { return scratches.Get().(*Scratch) }

// Return ends the life of all that was made in the scratch.
func (s *Scratch) Return() {
	if s != nil {
		s.used = 0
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
		s.words, s.used = make([]uint64, min(4*max(len(s.words), words), mostScratchWords)), 0
	}
	s.used += words
	return unsafe.Pointer(&s.words[s.used-words])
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
