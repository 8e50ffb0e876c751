package upsert

import (
	"forebay/core/pinot/stored"
	"forebay/core/table"
)

// segment is what the sealing of a partition's consuming segment needs.
type segment struct {
	// stranded and reordered list the keys whose rows may be read back as something else.
	stranded, reordered []int32
	// remembered lists all the partition's known keys, if there is a TTL.
	remembered []int32
	// firstVisit is no later than its first row, and later than those of the segment before.
	firstVisit int
}

// Seal implements stored.Indexer. Pinot reads the keys of a sealed segment back from its rows, and applies
// its TTLs only when the next segment starts.
func (u *Upsert) Seal(last stored.Origin) stored.Sealing {
	u.merger.catchUp()
	sealed, sealing := u.segments[last.Partition], u.Writer.Seal(last)
	for _, key := range sealed.reordered {
		if state := &u.keys.states[key]; state.outranked {
			sealing.Reordered = &state.origin
		}
	}
	for _, key := range sealed.stranded {
		if state := &u.keys.states[key]; state.relation == stored.Met && state.stranded {
			state.relation = stored.None
			if u.Hide(state.row); !state.deleted {
				sealing.Lost = append(sealing.Lost, state.origin)
			}
		}
	}
	u.segments[last.Partition] = segment{remembered: u.expire(last.Partition, sealed.remembered), firstVisit: last.Visit + 1}
	return sealing
}

// watch notes whether a key's new row will be found again when its segment is sealed.
func (u *Upsert) watch(s step, outranked bool) {
	state := &u.keys.states[s.key]
	consuming := &u.segments[state.origin.Partition]
	if state.stranded = u.readsBackOlder(s); state.stranded {
		consuming.stranded = append(consuming.stranded, s.key)
	}
	if state.outranked = outranked; outranked {
		consuming.reordered = append(consuming.reordered, s.key)
	}
}

// valueAfter gives what a step stores in a column that has been spread, or null.
func (u *Upsert) valueAfter(s step, column int) table.Value {
	if s.merged == stored.NoRow {
		return u.Batch.Columns[column].Value(int(s.row))
	}
	return u.merger.stored(u.merger.find(column), s.added)
}

func (u *Upsert) orDefault(v table.Value, column int) table.Value {
	if v.IsNull() {
		return u.Columns[column].Default
	}
	return v
}

// readsBackOlder compares a stored row with its key's state as Pinot does for a sealed segment: column by column.
func (u *Upsert) readsBackOlder(s step) bool {
	for i := range u.comparisons {
		c := &u.comparisons[i]
		v, held := u.valueAfter(s, c.column), c.heldBy(int(s.key))
		null := len(u.comparisons) > 1 && v.IsNull() && u.Columns[c.column].Nullable
		switch {
		case null && held.IsNull():
		case null || held.IsNull():
			return null
		default:
			if order := compare(u.orDefault(v, c.column), held); order != 0 {
				return order < 0
			}
		}
	}
	return false
}

// losesTieWhenSorted reports whether sorting the segment puts a row before the one that it ties with and replaces.
func (u *Upsert) losesTieWhenSorted(s step, c *comparison) bool {
	state := &u.keys.states[s.key]
	if state.origin.Visit < u.segments[state.origin.Partition].firstVisit ||
		!c.heldBy(int(s.key)).Equal(u.orDefault(u.valueAfter(s, c.column), c.column)) {
		return false
	}
	arriving, previous := u.valueAfter(s, u.sortedColumn), u.merger.stored(u.merger.find(u.sortedColumn), state.row)
	return state.outranked || compare(u.orDefault(arriving, u.sortedColumn), u.orDefault(previous, u.sortedColumn)) < 0
}

// noteTime does what the TTLs need for an accepted row. No other can move the watermark.
func (u *Upsert) noteTime(partition int32, s step, c *comparison, wasKnown bool) {
	if time, ok := number(c.arriving.Cell(int(s.row))); ok {
		u.largest.see(partition, time)
	}
	if !wasKnown {
		u.segments[partition].remembered = append(u.segments[partition].remembered, s.key)
	}
}

// expire forgets the keys that a TTL lets go, whose rows stay visible for good, and lists the others.
func (u *Upsert) expire(partition int32, keys []int32) []int32 {
	live := keys[:0]
	for _, key := range keys {
		state := &u.keys.states[key]
		time, _ := number(u.comparisons[0].heldBy(int(key)))
		switch {
		case state.relation != stored.Met:
		case u.largest.expired(partition, time, u.settings.MetadataTTL.Value),
			state.deleted && u.largest.expired(partition, time, u.settings.DeletedKeysTTL.Value):
			state.relation = stored.Forgotten
		default:
			live = append(live, key)
		}
	}
	return live
}
