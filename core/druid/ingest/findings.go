package ingest

import (
	"forebay/core/api"
	"forebay/core/diag"
	"forebay/core/limits"
	"forebay/core/table"
)

// findings is what is known of some events, beside their rows.
type findings struct {
	counts   counts
	warnings diag.Tally[cause]
	// keys are the top-level keys of the events, and discovered the dimensions, in the order first seen.
	keys, discovered table.Dictionary
	// misfits holds the columns that some value did not fit.
	misfits     table.Dictionary
	misreadings []misreading
}

// cause tells warnings apart.
type cause struct{ code, subject string }

func (f *findings) merge(later *findings) {
	f.counts.processed += later.counts.processed
	f.counts.damaged += later.counts.damaged
	f.counts.unparseable += later.counts.unparseable
	f.counts.thrownAway += later.counts.thrownAway
	f.warnings.Merge(&later.warnings)
	for _, m := range later.misreadings {
		f.noteMisreading(m)
	}
	mergeNames(&f.keys, &later.keys)
	mergeNames(&f.discovered, &later.discovered)
	mergeNames(&f.misfits, &later.misfits)
}

// mergeNames stops once there are more than the limit.
func mergeNames(into, later *table.Dictionary) {
	for _, name := range later.Texts() {
		if len(into.Texts()) <= limits.Columns {
			into.Code(name)
		}
	}
}

// counts are the counters of Druid's task report.
type counts struct{ processed, damaged, unparseable, thrownAway int }

// indexed counts the events that reach rollup.
func (c counts) indexed() int { return c.processed + c.damaged }

func (c counts) table(stored int) api.Table {
	t := api.Table{Name: "counts", Data: table.Batch{Rows: 1}}
	names := []string{"processed", "processedWithError", "unparseable", "thrownAway", "rows"}
	for i, count := range []int{c.processed, c.damaged, c.unparseable, c.thrownAway, stored} {
		t.Columns = append(t.Columns, api.Column{Name: names[i], Type: "LONG"})
		t.Data = t.Data.Beside(table.Repeat(table.OfLong(int64(count)), 1))
	}
	return t
}
