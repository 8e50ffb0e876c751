// Package upsert decides what a row with a primary key does to a Pinot table: FULL and PARTIAL upsert, and dedup.
// Like Pinot, it keeps its state per stream partition.
package upsert

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"unicode"

	"forebay/core/pinot/config"
	"forebay/core/pinot/stored"
	"forebay/core/table"
)

// keyState is what a partition remembers of a key, in half a line of the processor's cache.
type keyState struct {
	// origin is the key's latest accepted row, and row its number in the table while it is visible.
	origin stored.Origin
	row    int32
	// relation is what that row is to the next one of the key.
	relation stored.Relation
	deleted  bool
	// stranded and outranked say that sealing the segment will lose the key, or prefer an earlier row of it.
	stranded, outranked bool
}

// keyIndex numbers the primary keys. The same tuple of values is another key in each partition.
type keyIndex struct {
	columns []int
	// asUUIDs says that keys are hashed as UUIDs where they can be, which ignores their case.
	asUUIDs bool
	tuples  table.Dictionary
	states  []keyState
	// ofRow holds the key of each row of the open batch. With one partition, that is its tuple.
	ofRow []uint32

	// With several partitions, pairs numbers the keys, and newest holds each tuple's latest new key plus one.
	pairs      table.Dictionary
	tupleOfRow []uint32
	newest     []uint32
	arrived    table.Bitmap

	spellings []string
	scratch   []byte
}

func newKeyIndex(columns stored.Columns, primaryKey config.Names, hashFunction config.Text) keyIndex {
	return keyIndex{columns: columns.Indexes(primaryKey), asUUIDs: hashFunction.Value == "UUID"}
}

// open numbers the keys of a writer's batch.
func (k *keyIndex) open(writer *stored.Writer) {
	batch := writer.Batch
	for _, column := range k.columns {
		writer.Spread(column)
	}
	k.ofRow = table.WithRoom(k.ofRow[:0], batch.Rows)[:batch.Rows]
	k.tuples.CodeAll(k.spell(batch), k.ofRow)
	keys := len(k.tuples.Texts())
	if writer.Partitions() > 1 {
		k.tupleOfRow, k.newest = append(k.tupleOfRow[:0], k.ofRow...), lengthen(k.newest, keys, writer.Growth)
		k.pairs.CodeAll(k.spellPairs(batch), k.ofRow)
		keys = len(k.pairs.Texts())
	}
	k.states = lengthen(k.states, keys, writer.Growth)
}

// lengthen adds zeros to a slice that never shrinks.
func lengthen[Cell any](cells []Cell, length int, growth stored.Growth) []Cell {
	return table.Lengthened(stored.WithRoom(cells, length-len(cells), growth), length)
}

// spell gives texts that are equal exactly if the rows' tuples are.
func (k *keyIndex) spell(batch *stored.Batch) []string {
	if len(k.columns) == 1 && !k.asUUIDs && batch.Columns[k.columns[0]].Kind.Storage() == table.InTexts {
		return batch.Columns[k.columns[0]].Texts
	}
	k.spellings, k.scratch = k.spellings[:0], k.scratch[:0]
	for row := range batch.Rows {
		start := len(k.scratch)
		k.scratch = batch.AppendKey(k.scratch, row, k.columns)
		spelling := k.scratch[start:]
		if k.asUUIDs && !slices.ContainsFunc(k.columns, func(column int) bool { return !isUUID(batch.Columns[column].Cell(row).Text()) }) {
			for i, c := range spelling {
				spelling[i] = byte(unicode.ToLower(rune(c)))
			}
		}
		k.spellings = append(k.spellings, table.View(spelling))
	}
	return k.spellings
}

func (k *keyIndex) spellPairs(batch *stored.Batch) []string {
	k.spellings, k.scratch = k.spellings[:0], k.scratch[:0]
	for row, tuple := range k.tupleOfRow {
		k.scratch = binary.LittleEndian.AppendUint64(k.scratch, uint64(batch.Partitions[row])<<32|uint64(tuple))
		k.spellings = append(k.spellings, table.View(k.scratch[8*row:]))
	}
	return k.spellings
}

func isUUID(text string) bool {
	return len(text) == 36 && strings.Count(text, "-") == 4 && strings.Trim(text, "0123456789abcdefABCDEF-") == ""
}

// find gives the number of a row's key, and starts a decision with what is remembered of it.
func (k *keyIndex) find(row int, decision *stored.Decision) (key int, state *keyState) {
	key = int(k.ofRow[row])
	state = &k.states[key]
	if decision.Relation = state.relation; state.relation != stored.None {
		decision.Earlier, decision.Deleted = state.origin, state.deleted
	} else if k.newest != nil && !k.arrived.Has(key) {
		k.lookElsewhere(row, key, decision)
	}
	return key, state
}

func (k *keyIndex) lookElsewhere(row, key int, decision *stored.Decision) {
	newest := &k.newest[k.tupleOfRow[row]]
	if *newest != 0 {
		decision.Relation, decision.Earlier = stored.Elsewhere, k.states[*newest-1].origin
	}
	*newest = uint32(key) + 1
	k.arrived.Add(key)
}

func (s *keyState) accept(origin stored.Origin, row int32, deleted bool) {
	s.origin, s.row, s.relation, s.deleted, s.stranded, s.outranked = origin, row, stored.Met, deleted, false, false
}

// watermarks holds the largest time that each partition has seen, from which TTLs are measured.
type watermarks []float64

func newWatermarks(partitions int) watermarks {
	marks := make(watermarks, partitions)
	for i := range marks {
		marks[i] = math.Inf(-1)
	}
	return marks
}

func (w watermarks) see(partition int32, time float64) {
	if time > w[partition] {
		w[partition] = time
	}
}

func (w watermarks) expired(partition int32, time, ttl float64) bool {
	return ttl > 0 && time < w[partition]-ttl
}
