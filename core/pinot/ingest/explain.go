package ingest

import (
	"slices"

	"forebay/core/diag"
	"forebay/core/explain"
	"forebay/core/records"
	"forebay/core/table"
)

// Explainer answers questions about the table of a traced run.
type Explainer struct {
	tracedRun
	events []records.File
	Result
}

// Explainer starts on a traced run that gave a table.
func (r Result) Explainer(events []records.File) Explainer { return Explainer{r.traced, events, r} }

func (e Explainer) event(record int) explain.Event {
	story := &e.trace.stories[record]
	v := e.trace.verdict(record, e.files)
	return explain.Event{Place: explain.Place{File: e.files[story.file], Line: story.line}, Outcome: string(v.outcome), Detail: v.detail}
}

// list tells the stories of the events behind some visits.
func (e Explainer) list(answer *explain.Answer, visits table.Bitmap, winner int, brought map[int]string) {
	var events table.Bitmap
	for v := range visits.All() {
		events.Add(e.trace.visits[v].record)
	}
	var listed []int
	listed, answer.Unlisted = explain.Latest(events)
	if winner >= 0 && !slices.Contains(listed, winner) {
		listed, answer.Unlisted = slices.Insert(listed, 0, winner), max(0, answer.Unlisted-1)
	}
	for _, record := range listed {
		event := e.event(record)
		event.Chosen, event.Value = record == winner, brought[record]
		answer.Events = append(answer.Events, event)
	}
}

// Origins tells which events gave some stored rows.
func (e Explainer) Origins(answer *explain.Answer, rows table.Bitmap) {
	var visits table.Bitmap
	for row := range rows.All() {
		visits.Add(e.Table.Origins[row].Visit)
	}
	e.list(answer, visits, -1, nil)
}

// Why explains a stored row, and its cell in a column unless that is -1.
func (e Explainer) Why(answer *explain.Answer, row, column int) {
	own := e.Table.Origins[row].Visit
	visits, winner := e.trace.among(func(v int) bool { return v == own }), e.trace.visits[own]
	verdict := e.trace.verdict(winner.record, e.files)
	last := explain.Step{Stage: e.indexerName(), Detail: verdict.detail, Setting: explain.At(verdict.setting)}
	if column < 0 {
		answer.Steps = append(answer.Steps, last)
		e.list(answer, visits, winner.record, nil)
		return
	}
	o := e.observe(visits, winner, column)
	last.Value = e.json(e.Table.Cell(row, column))
	e.blameForCell(&last, column, visits.Count())
	answer.Steps = append(append(answer.Steps, o.steps...), last)
	e.list(answer, visits, winner.record, o.brought)
}

// observe ingests one family's events again, and nothing else, while watching a column.
func (e Explainer) observe(visits table.Bitmap, winner visit, column int) *observer {
	o := &observer{column: column, winner: winner, brought: map[int]string{}, watched: map[[2]int]bool{}}
	options := e.Options
	for i := range visits.All() {
		v := e.trace.visits[i]
		o.events.Add(v.record)
		o.watched[[2]int{v.record, int(v.nth)}], options.Environment.Host.Reading.First = true, v.record+1
	}
	p := newPlan(e.schema, e.table, options)
	p.observer = o
	newSink(p).read(e.events)
	return o
}

func (e Explainer) indexerName() string {
	switch {
	case e.table.Upsert != nil:
		return "upsert"
	case e.table.Dedup != nil:
		return "dedup"
	case e.metrics != nil:
		return "aggregation"
	}
	return "table"
}

// Follow explains an event, and gives the stored rows of the families that it reached.
func (e Explainer) Follow(answer *explain.Answer, q *explain.Question) (rows table.Bitmap, problems diag.List) {
	record, problems := q.Find(len(e.trace.stories), func(record int) explain.Place {
		return explain.Place{File: e.files[e.trace.stories[record].file], Line: e.trace.stories[record].line}
	})
	if problems != nil {
		return nil, problems
	}
	verdict := e.trace.verdict(record, e.files)
	answer.Steps = append(answer.Steps, explain.Step{Stage: string(verdict.outcome), Detail: verdict.detail, Setting: explain.At(verdict.setting)})
	visits := e.trace.among(func(v int) bool { return e.trace.visits[v].record == record })
	e.list(answer, visits, record, nil)
	if !slices.Contains([]outcome{visible, merged, aggregated}, verdict.outcome) {
		return nil, nil
	}
	for row, origin := range e.Table.Origins {
		if visits.Has(origin.Visit) && (e.trace.visits[origin.Visit].record == record || verdict.outcome != visible) {
			rows.Add(row)
		}
	}
	return rows, nil
}
