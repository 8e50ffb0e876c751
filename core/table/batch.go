package table

import (
	"sync"

	"forebay/core/parallel"
)

// Batch is columns of equal length. Names and engine types belong to whoever made it.
type Batch struct {
	Rows    int
	Columns []Column
	// Scratch, if set, may hold the columns and whatever is computed from them. None of that outlives the batch.
	Scratch *Scratch
}

// Take gives the chosen rows of every column, in that order.
func (b Batch) Take(rows []int32) Batch { return b.TakeIn(nil, rows) }

// TakeIn is Take for a batch that lives in a scratch.
func (b Batch) TakeIn(scratch *Scratch, rows []int32) Batch {
	taken := Batch{Rows: len(rows), Columns: make([]Column, len(b.Columns)), Scratch: scratch}
	taken.fill(func(i int) Column { return TakeIn(scratch, &b.Columns[i], rows) })
	return taken
}

// fill makes the columns of a large batch on all cores.
func (b Batch) fill(column func(index int) Column) {
	const worthSharing = 64 << 10
	if b.Rows < worthSharing || b.Scratch != nil {
		for i := range b.Columns {
			b.Columns[i] = column(i)
		}
		return
	}
	parallel.Each(len(b.Columns), func(i int) { b.Columns[i] = column(i) })
}

// RowRange lists the rows from start up to end.
func RowRange(start, end int) []int32 {
	rows := make([]int32, end-start)
	for i := range rows {
		rows[i] = int32(start + i)
	}
	return rows
}

// BatchRows keeps a few columns of a batch in cache.
const BatchRows = 16 << 10

var firstRows = sync.OnceValue(func() []int32 { return RowRange(0, BatchRows) })

// FirstRows lists the rows from 0 up to count, in a slice that must not be changed.
func FirstRows(count int) []int32 {
	if count > BatchRows {
		return RowRange(0, count)
	}
	return firstRows()[:count:count]
}
