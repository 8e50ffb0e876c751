package ingest

import (
	"cmp"
	"slices"

	"forebay/core/diag"
	"forebay/core/explain"
	"forebay/core/pinot/config"
	"forebay/core/pinot/datatype"
	"forebay/core/table"
)

// observer watches one column while chosen events pass through the steps.
type observer struct {
	events table.Bitmap
	// watched holds the rows of those events that belong to the family, by record and number.
	watched map[[2]int]bool
	column  int
	winner  visit

	// brought is each event's value for the column, and steps is the way of the winner's.
	brought map[int]string
	steps   []explain.Step
}

// narrow leaves only the chosen events in a worker's block.
func (o *observer) narrow(w *worker) {
	f := w.waiting[0]
	f.take(slices.DeleteFunc(slices.Clone(f.events), func(event int32) bool {
		return !o.events.Has(w.block.FirstOrdinal + w.events[event].Ordinal)
	}))
}

// see looks at a row before the indexer changes it.
func (o *observer) see(s *sink, w *worker, at *arrival) {
	events, cells := w.ready.events, &w.batch.Columns[o.column]
	first, _ := slices.BinarySearch(events, events[at.row])
	record, nth := at.record, at.row-first
	if !o.watched[[2]int{record, nth}] {
		return
	}
	slot, value := s.slots[s.columns[o.column].Name.Value], cells.Cell(at.row)
	metric := s.metricOf(o.column)
	switch {
	case metric != nil && metric.Input < 0:
		o.brought[record] = "1"
		return
	case metric != nil:
		slot, value = s.slots[metric.Source.Value], w.batch.Columns[metric.Input].Cell(at.row)
	case cells.Nulls.Has(at.row):
		value = table.Value{}
	}
	if o.brought[record] = s.json(value); record != o.winner.record || nth != int(o.winner.nth) {
		return
	}
	if o.tellOf(s, w, at.row, slot, map[int]bool{}); metric == nil {
		o.tellOfCell(s, w, at)
	}
}

// tellOf adds the steps that gave a field its value, after those of the fields that it reads.
func (o *observer) tellOf(s *sink, w *worker, row, slot int, told map[int]bool) {
	if told[slot] {
		return
	}
	told[slot] = true
	field, value := &s.fields[slot], w.ready.values(slot)[row]
	step := explain.Step{Stage: "event", Value: explain.JSON(value), Detail: "the field " + diag.Quote(field.name)}
	switch {
	case field.formula != nil:
		for _, input := range field.reads {
			o.tellOf(s, w, row, input, told)
		}
		step.Stage, step.Setting = "transform", explain.At(field.formula.Node)
		step.Detail = diag.Clip(field.name + " = " + field.formula.Value)
		if m := o.mark(w, row, field.causes, false); m != nil {
			step.Detail = m.describe(m).Message
		}
	case value.IsNull():
		step.Detail += " is null or missing"
	case s.flattener != nil && s.rootOf(field.name) != field.name:
		step.Stage, step.Setting = "flattening", explain.At(s.flattener.settings.Node)
	}
	o.steps = append(o.steps, step)
}

// tellOfCell adds the step from a field to its column.
func (o *observer) tellOfCell(s *sink, w *worker, at *arrival) {
	c, row, cells := s.fillers[o.column], at.row, &w.batch.Columns[o.column]
	step := explain.Step{Stage: "column", Value: s.json(cells.Cell(row)), Detail: "stored as " + c.TypeName(), Setting: explain.At(c.Type.Node)}
	if cells.Nulls.Has(row) {
		step.Detail, step.Setting = "null is stored as the column's default", explain.At(c.DefaultNull.Node)
	}
	causes := []*cause{c.unfit.pinot, c.invalidTime.pinot, c.damaged, c.onNull}
	if c.limit != nil {
		causes = append(causes, c.limit.tooLong, c.limit.hasNUL)
	}
	if m := o.mark(w, row, causes, true); m != nil {
		step.Detail, step.Setting = m.describe(m).Message, explain.At(m.setting)
	}
	o.steps = append(o.steps, step)
}

// mark finds what one of some causes did to a row's event. Only after the filter do marks know their rows.
func (o *observer) mark(w *worker, row int, causes []*cause, byRow bool) *mark {
	for i := range w.marks {
		if m := &w.marks[i]; m.event == w.ready.events[row] && (!byRow || int(m.row) == row) && slices.Contains(causes, m.cause) {
			return m
		}
	}
	return nil
}

func (p *plan) json(cell table.Value) string {
	if cell.IsNull() {
		return "null"
	}
	return explain.JSON(datatype.Show(p.Environment.Zone)(cell))
}

// blameForCell words the indexer's step for one cell of a row that so many rows have met in.
func (p *plan) blameForCell(step *explain.Step, column, rows int) {
	name, settings := p.columns[column].Name.Value, p.table.Upsert
	switch metric := p.metricOf(column); {
	case metric != nil:
		step.Detail, step.Setting = "aggregated over "+diag.Plural(rows, "event"), explain.At(cmp.Or(metric.Source.Node, p.table.Ingestion.Get("aggregationConfigs")))
	case settings == nil || rows == 1 || p.schema.PrimaryKey.Has(name):
	case settings.Mode.Value == config.Partial && !settings.ComparisonColumns.Has(name):
		strategy := settings.StrategyFor(name)
		step.Detail, step.Setting = step.Detail+", by "+string(strategy.Value)+strategyEffects[strategy.Value], explain.At(strategy.Node)
	default:
		step.Detail += "; of its key's events it is the latest by " + diag.Quote(settings.ComparisonColumns[0].Value)
		step.Setting = explain.At(settings.ComparisonColumns[0].Node)
	}
}

var strategyEffects = map[config.Strategy]string{
	config.Overwrite: ", which takes the new value unless that is null", config.ForceOverwrite: ", which takes the new value, even null",
	config.Ignore: ", which keeps the first value", config.Increment: ", which adds the values",
	config.Append: ", which joins the lists", config.Union: ", which keeps the distinct elements",
	config.Max: ", which keeps the greater value", config.Min: ", which keeps the lesser value",
}
