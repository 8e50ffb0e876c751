package query

import "forebay/core/table"

// Totals is the measures of an Aggregate, for a caller that numbers the groups itself.
type Totals struct {
	measures     []Measure
	accumulators []accumulator
	seen         []sightings
}

// NewTotals starts measures over no groups.
func NewTotals(measures []Measure) *Totals {
	t := &Totals{measures: measures, seen: make([]sightings, len(measures))}
	for _, measure := range measures {
		t.accumulators = append(t.accumulators, measure.Aggregator.start())
	}
	return t
}

// Add takes each measure's arguments and then its filter, the group of each row, and the count of groups so far.
func (t *Totals) Add(batch table.Batch, groups []uint32, count int) {
	inputs := batch.Columns
	for i, measure := range t.measures {
		args, rows := inputs[:len(measure.Args)], measure.counted(batch.Scratch, inputs, batch.Rows)
		if measure.Distinct {
			rows = t.seen[i].first(table.Batch{Rows: batch.Rows, Columns: args, Scratch: batch.Scratch}, rows, groups, count)
		}
		t.accumulators[i].grow(count)
		t.accumulators[i].add(groups, args, rows)
		inputs = inputs[len(measure.inputs()):]
	}
}

// Results gives a column for each measure, with a row for each of so many groups.
func (t *Totals) Results(count int) []table.Column {
	t.grow(count, count)
	return t.results(nil, 0, count)
}

func (t *Totals) grow(count, likely int) {
	for _, accumulator := range t.accumulators {
		accumulator.expect(likely)
		accumulator.grow(count)
	}
}

func (t *Totals) results(scratch *table.Scratch, from, to int) []table.Column {
	results := make([]table.Column, len(t.measures))
	for i, accumulator := range t.accumulators {
		results[i] = accumulator.values(scratch, from, to)
	}
	return results
}
