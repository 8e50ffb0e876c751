package upsert

import (
	"errors"

	"forebay/core/pinot/config"
	"forebay/core/pinot/stored"
	"forebay/core/table"
)

// noDedupTime is why every row fails if the dedup time is no number: Pinot reads it even without a TTL.
var noDedupTime = stored.Failure{Err: errors.New("the dedup time column is not a number")}

// Dedup keeps the first row of each key.
type Dedup struct {
	*stored.Writer
	keys       keyIndex
	timeColumn int
	// arriving is the time column of the open batch, if it holds numbers.
	arriving *table.Column
	ttl      float64
	// largest and times, which has one for each key, are for a TTL.
	largest watermarks
	times   []float64
}

// NewDedup starts with no key known.
func NewDedup(settings *config.Dedup, primaryKey config.Names, writer *stored.Writer) *Dedup {
	return &Dedup{
		Writer:     writer,
		keys:       newKeyIndex(writer.Columns, primaryKey, settings.HashFunction),
		timeColumn: writer.Columns.Index(settings.TimeColumn.Value),
		ttl:        settings.MetadataTTL.Value,
		largest:    newWatermarks(writer.Partitions()),
	}
}

// Open implements stored.Indexer.
func (d *Dedup) Open(batch *stored.Batch) {
	d.Writer.Open(batch)
	d.keys.open(d.Writer)
	if d.timeColumn >= 0 && isNumber(batch.Columns[d.timeColumn].Kind) {
		d.arriving = d.Spread(d.timeColumn)
	}
	if d.ttl > 0 {
		d.times = lengthen(d.times, len(d.keys.states), d.Growth)
	}
}

// Index implements stored.Indexer. Unlike upsert, dedup tests its TTL on every row.
func (d *Dedup) Index(row int, origin stored.Origin, decision *stored.Decision) *stored.Failure {
	if d.arriving == nil {
		return &noDedupTime
	}
	key, state := d.keys.find(row, decision)
	if d.ttl > 0 {
		time := d.arriving.Cell(row).Nearest()
		d.largest.see(origin.Partition, time)
		if decision.Relation == stored.Met && d.largest.expired(origin.Partition, d.times[key], d.ttl) {
			decision.Relation = stored.Forgotten
		}
		if decision.Relation != stored.Met {
			d.times[key] = time
		}
	}
	if decision.Relation == stored.Met {
		decision.Outcome = stored.Duplicate
	} else {
		state.accept(origin, d.Add(row, origin), false)
	}
	return nil
}
