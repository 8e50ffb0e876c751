package upsert

import (
	"errors"

	"forebay/core/pinot/config"
	"forebay/core/pinot/stored"
	"forebay/core/table"
)

// Why a row cannot be compared.
var (
	notOneComparison = stored.Failure{Err: errors.New("it must set exactly one of the comparison columns")}
	notComparable    = stored.Failure{Err: errors.New("the comparison column has a type that Pinot cannot compare")}
)

// Upsert keeps one visible row for each key. Unless hidden rows are to be kept, its memory follows the keys.
type Upsert struct {
	*stored.Writer
	settings    *config.Upsert
	keys        keyIndex
	comparisons []comparison
	merger      merger
	// update is what a newer row does to its key's row.
	update stored.Outcome
	// The columns with a role are -1 where the config names none.
	deleteColumn, lateColumn, sortedColumn int
	// deletes is the delete column of the open batch, and late holds the rows that came out of order.
	deletes *table.Column
	late    table.Bitmap

	// largest is nil without a TTL.
	largest  watermarks
	segments []segment
}

// New starts with no key known.
func New(settings *config.Upsert, primaryKey, sorted config.Names, writer *stored.Writer) *Upsert {
	writer.ExpectReplacements()
	columns := writer.Columns
	u := &Upsert{
		Writer:       writer,
		settings:     settings,
		keys:         newKeyIndex(columns, primaryKey, settings.HashFunction),
		merger:       merger{writer: writer},
		update:       stored.Replaces,
		deleteColumn: columns.Index(settings.DeleteColumn.Value),
		lateColumn:   columns.Index(settings.OutOfOrderColumn.Value),
		sortedColumn: -1,
		segments:     make([]segment, writer.Partitions()),
	}
	for _, column := range columns.Indexes(settings.ComparisonColumns) {
		u.comparisons = append(u.comparisons, comparison{column: column})
	}
	if settings.MetadataTTL.Value > 0 || settings.DeletedKeysTTL.Value > 0 {
		u.largest = newWatermarks(writer.Partitions())
	}
	// A tie goes to the later row in the sorted segment.
	if len(sorted) > 0 {
		u.sortedColumn = columns.Index(sorted[0].Value)
	}
	if settings.Mode.Value == config.Partial {
		u.update = stored.Merges
		u.merger.plan(settings, primaryKey, u.sortedColumn)
	}
	if u.sortedColumn >= 0 && u.merger.find(u.sortedColumn) == nil {
		u.merger.take(u.sortedColumn, config.Overwrite)
	}
	return u
}

// Open implements stored.Indexer.
func (u *Upsert) Open(batch *stored.Batch) {
	u.Writer.Open(batch)
	u.keys.open(u.Writer)
	for i := range u.comparisons {
		c := &u.comparisons[i]
		c.open(u.Spread(c.column), len(u.keys.states), u.Growth)
	}
	if u.deleteColumn >= 0 {
		u.deletes = u.Spread(u.deleteColumn)
	}
	if u.sortedColumn >= 0 {
		u.Spread(u.sortedColumn)
	}
	u.merger.open(len(u.keys.states))
}

// prefetchedRows is few enough for their keys to stay in the nearest cache.
const prefetchedRows = 128

// prefetch reads what the keys of the next rows remember in one short loop, so that the processor waits for many at once.
// Its result only keeps the compiler from dropping that.
//
//go:noinline
func (u *Upsert) prefetch(first int) (sum int64) {
	states, held := u.keys.states, u.comparisons[0].held.Ints
	for _, key := range u.keys.ofRow[first:min(first+prefetchedRows, len(u.keys.ofRow))] {
		if sum += int64(states[key].row); held != nil {
			sum += held[key]
		}
	}
	return sum
}

// Index implements stored.Indexer.
func (u *Upsert) Index(row int, origin stored.Origin, decision *stored.Decision) *stored.Failure {
	if row%prefetchedRows == 0 {
		u.prefetch(row)
	}
	if len(u.comparisons) > 1 && !u.chooseComparison(row, decision) {
		return &notOneComparison
	}
	compared := &u.comparisons[decision.Compared]
	if !isComparable(compared.held.Kind) {
		return &notComparable
	}
	key, state := u.keys.find(row, decision)
	met, previous := decision.Relation == stored.Met, int32(stored.NoRow)
	if met {
		previous = state.row
	}
	switch decision.Older = compared.holds.Has(key) && compared.isOlder(row, key); {
	case met && decision.Older:
		decision.Outcome = stored.OutOfOrder
		u.storeLate(row, origin)
		return nil
	case u.deletes != nil && meansDelete(u.deletes.Cell(row)):
		decision.Outcome = stored.Deletes
	case previous != stored.NoRow:
		decision.Outcome = u.update
		if u.merger.mayFail {
			if failure := u.merger.failure(row, previous); failure != nil {
				return failure
			}
		}
	}

	arrived := step{row: int32(row), key: int32(key), merged: stored.NoRow}
	if u.Hide(previous); decision.Outcome == stored.Deletes {
		arrived.added = u.AddHidden(row, origin)
	} else {
		arrived.added = u.Add(row, origin)
	}
	if decision.Outcome == stored.Merges {
		arrived.merged = previous
	}
	u.merger.add(arrived)
	outranked := u.sortedColumn >= 0 && previous != stored.NoRow && u.losesTieWhenSorted(arrived, compared)
	if state.accept(origin, arrived.added, decision.Outcome == stored.Deletes); state.deleted {
		state.row = stored.NoRow
	}
	for i := 0; !met && i < len(u.comparisons); i++ {
		u.comparisons[i].holds.Remove(key)
	}
	compared.hold(row, key)
	if u.largest != nil {
		u.noteTime(origin.Partition, arrived, compared, met)
	}
	if outranked || len(u.comparisons) > 1 || compared.arriving.Nulls.Has(row) {
		u.watch(arrived, outranked)
	}
	return nil
}

// chooseComparison picks the comparison column that speaks for a row. A lone one does so even with its default.
func (u *Upsert) chooseComparison(row int, decision *stored.Decision) (isOne bool) {
	set := 0
	for i := range u.comparisons {
		if !u.comparisons[i].arriving.Nulls.Has(row) {
			decision.Compared = int32(i)
			set++
		}
	}
	return set == 1
}

func (u *Upsert) storeLate(row int, origin stored.Origin) {
	if u.settings.DropOutOfOrder.Value {
		return
	}
	if added := u.AddHidden(row, origin); added != stored.NoRow {
		u.late.Add(int(added))
		u.merger.add(step{row: int32(row), key: noKey, added: added, merged: stored.NoRow})
	}
}

// Held gives the value that a row of the open batch has just lost to.
func (u *Upsert) Held(row int, decision *stored.Decision) table.Value {
	return u.comparisons[decision.Compared].heldBy(int(u.keys.ofRow[row]))
}

// Close implements stored.Indexer.
func (u *Upsert) Close() {
	u.merger.catchUp()
	u.Writer.Close()
	// Every key is visited, deleted ones too, so enough rows must have gone to pay for that.
	const fewest = 1 << 10
	if newRows := u.Compact(max(fewest, len(u.keys.states)/4)); newRows != nil {
		for key := range u.keys.states {
			if state := &u.keys.states[key]; state.relation == stored.Met && !state.deleted {
				state.row = newRows[state.row]
			}
		}
	}
}

// Finish implements stored.Indexer.
func (u *Upsert) Finish(name string) *stored.Table {
	finished := u.Writer.Finish(name)
	if u.lateColumn >= 0 && !u.Omits(u.lateColumn) {
		// Pinot leaves the null mark of an event that omitted the column.
		cells := finished.Cells(u.lateColumn)
		clear(cells.Ints)
		cells.SetRows(u.late, table.OfBool(true))
	}
	return finished
}
