package stored

import (
	"math/bits"

	"forebay/core/table"
)

// NoRow stands for a row that the table does not hold.
const NoRow = -1

// Options say what a table has to hold besides its visible cells.
type Options struct {
	// KeepHidden keeps the rows that only skipUpsert shows, and KeepOrigins fills Table.Origins.
	KeepHidden, KeepOrigins bool
}

// Writer grows a Table batch by batch. As an Indexer it stores every row, and the other indexers build on it.
type Writer struct {
	Options
	Columns Columns
	// Batch is the open one.
	Batch *Batch
	// OnMisfit hears of a row of the open batch whose running total the column's type does not hold.
	OnMisfit func(row int, column *Column)

	// Growth is what Expect has led to.
	Growth Growth

	stores []Store
	rows   int
	// added lists the rows of the open batch that are the table's last.
	added       []int32
	origins     []Address
	hidden      table.Bitmap
	hiddenCount int
	// next holds the segment and doc id of each partition's next row.
	next []Place

	newRows      []int32
	all, present choice
}

// NewWriter starts an empty table.
func NewWriter(columns Columns, partitions int, options Options) *Writer {
	w := &Writer{Options: options, Columns: columns, stores: make([]Store, len(columns)), next: make([]Place, partitions)}
	for i, column := range columns {
		w.stores[i].cells.Kind = column.CellKind()
	}
	return w
}

// Partitions is how many there may be.
func (w *Writer) Partitions() int { return len(w.next) }

// ExpectReplacements says that many rows will not last, so that their strings are best coded only at the end.
func (w *Writer) ExpectReplacements() {
	for i := range w.stores {
		w.stores[i].plain = !w.KeepHidden
	}
}

// Omit leaves a column's cells out of the table, since nothing will read them.
func (w *Writer) Omit(column int) { w.stores[column].omitted = true }

// Omits reports whether a column is left out.
func (w *Writer) Omits(column int) bool { return w.stores[column].omitted }

// Take leaves it to the caller to put the cells of every added row in a column, before Close.
// Lists that it says are shared are never copied.
func (w *Writer) Take(column int, sharesLists bool) *Store {
	s := &w.stores[column]
	s.omitted, s.taken, s.plain, s.shared = false, true, true, sharesLists
	return s
}

// Borrow lets the table point into an input that stays in memory.
func (w *Writer) Borrow(input string) {
	for i := range w.stores {
		w.stores[i].arena.Borrow(input)
		w.stores[i].borrows = input != ""
	}
}

// Expect says how many times the input so far the whole will be, which saves moving the table as it grows.
func (w *Writer) Expect(times float64) {
	// The rest may be unlike the start, so a guess is trusted only so far.
	const mostGrowth, margin = 16, 1.06
	w.Growth = Growth(min(mostGrowth, margin*times))
}

// Open implements Indexer.
func (w *Writer) Open(batch *Batch) { w.Batch = batch }

// Spread gives a column of the open batch with a cell for every row.
func (w *Writer) Spread(column int) *table.Column {
	cells := &w.Batch.Columns[column]
	cells.spread(w.Batch.Rows, w.Columns[column].Default)
	return &cells.Column
}

// Index implements Indexer.
func (w *Writer) Index(row int, origin Origin, _ *Decision) *Failure {
	w.Add(row, origin)
	return nil
}

// Add stores a row of the open batch, and gives its number in the table.
func (w *Writer) Add(row int, origin Origin) int32 {
	next := &w.next[origin.Partition]
	if w.KeepOrigins {
		w.origins = append(WithRoom(w.origins, 1, w.Growth), Address{origin, *next})
	}
	next.Doc++
	w.added = append(w.added, int32(row))
	w.rows++
	return int32(w.rows - 1)
}

// AddHidden is Add for a row that queries do not see. It gives NoRow unless such rows are kept.
func (w *Writer) AddHidden(row int, origin Origin) int32 {
	if !w.KeepHidden {
		w.next[origin.Partition].Doc++
		return NoRow
	}
	added := w.Add(row, origin)
	w.Hide(added)
	return added
}

// Hide hides a visible row, unless that is NoRow.
func (w *Writer) Hide(row int32) {
	if row != NoRow {
		w.hidden.Add(int(row))
		w.hiddenCount++
	}
}

// Docs counts the rows of a partition's consuming segment, hidden ones too.
func (w *Writer) Docs(partition int32) int { return int(w.next[partition].Doc) }

// Seal implements Indexer.
func (w *Writer) Seal(last Origin) Sealing {
	w.next[last.Partition] = Place{Segment: w.next[last.Partition].Segment + 1}
	return Sealing{}
}

// Close implements Indexer. It copies no cells for a row that is replaced already.
func (w *Writer) Close() {
	first := w.rows - len(w.added)
	w.all.restart(first)
	w.newRows = Spread(w.newRows[:0], nil, w.Batch.Rows, NoRow)
	for i, row := range w.added {
		if w.KeepHidden || !w.hidden.Has(first+i) {
			w.all.add(int(row), first+i)
			w.newRows[row] = int32(first + i)
		}
	}
	for i := range w.stores {
		if s := &w.stores[i]; !s.omitted && !s.taken {
			s.add(&w.Batch.Columns[i].Column, w.choose(&w.Batch.Columns[i], first), w.Growth)
		}
	}
	w.added = w.added[:0]
}

// choose picks the cells of the added rows that are not null.
func (w *Writer) choose(cells *Cells, firstRow int) *choice {
	count := cells.Len()
	if count == w.Batch.Rows && len(cells.Nulls) == 0 {
		return &w.all
	}
	w.present.restart(firstRow)
	for cell := range count {
		row := cell
		if count < w.Batch.Rows {
			row = int(cells.Rows[cell])
		}
		if newRow := w.newRows[row]; newRow != NoRow && !cells.Nulls.Has(cell) {
			w.present.add(cell, int(newRow))
		}
	}
	return &w.present
}

// Compact frees the hidden rows between batches, if they outnumber both the visible ones and a floor.
// It then gives the new number of each visible row.
func (w *Writer) Compact(floor int) (newRows []int32) {
	if w.KeepHidden || w.hiddenCount < max(floor, w.rows-w.hiddenCount) {
		return nil
	}
	w.dropHidden()
	for i := range w.stores {
		w.stores[i].ownFrom(0) // which frees the text of the others
	}
	return w.newRows
}

func (w *Writer) dropHidden() {
	w.newRows = table.WithRoom(w.newRows[:0], w.rows)[:w.rows]
	w.hidden = append(w.hidden, make(table.Bitmap, (w.rows+63)/64-len(w.hidden))...)
	visible := table.WithRoom(w.all.cells[:0], w.rows-w.hiddenCount)
	for i, hidden := range w.hidden {
		for rest := ^hidden & (1<<min(64, w.rows-64*i) - 1); rest != 0; rest &= rest - 1 {
			row := 64*i + bits.TrailingZeros64(rest)
			w.newRows[row] = int32(len(visible))
			visible = append(visible, int32(row))
		}
	}
	for i := range w.stores {
		w.stores[i].renumber(w.hidden, w.newRows, &w.present)
	}
	w.origins, w.all.cells = keepChosen(w.origins, visible), visible
	w.rows, w.hidden, w.hiddenCount = len(visible), w.hidden[:0], 0
}

// Finish implements Indexer.
func (w *Writer) Finish(name string) *Table {
	if !w.KeepHidden && w.hiddenCount > 0 {
		w.dropHidden()
	}
	t := &Table{Name: name, Columns: w.Columns, Rows: w.rows, Hidden: w.hidden, Origins: w.origins, stores: w.stores}
	for i := range w.stores {
		s := &w.stores[i]
		s.dictionary = table.Dictionary{}
		s.countUpTo(len(s.filled) - 1) // so that readers on several cores change nothing
	}
	for _, next := range w.next {
		t.Sealed = t.Sealed || next.Segment > 1 || next.Segment == 1 && next.Doc > 0
	}
	return t
}
