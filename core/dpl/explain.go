package dpl

import (
	"slices"
	"time"

	"forebay/core/api"
	"forebay/core/diag"
	"forebay/core/dpl/bound"
	"forebay/core/dpl/commands"
	"forebay/core/dpl/events"
	"forebay/core/dpl/run"
	"forebay/core/explain"
	"forebay/core/query"
	"forebay/core/table"
)

// explanation follows rows through the steps of a query, backwards or forwards.
type explanation struct {
	source *diag.Source
	zone   *time.Location
	steps  bound.Pipeline
	stages []run.Stage
	// places has the file and the line of each event, if the query reads any.
	places table.Batch
	answer explain.Answer
}

func explainQuery(request *api.Request, q *explain.Question, a *answer, runner *run.Runner) api.Response {
	if a.found.HasErrors() {
		return api.Failure(a.found...)
	}
	e := explanation{source: a.source, zone: request.Clock.Location(), steps: a.steps}
	if shown := request.Integer("step"); shown > 0 {
		e.steps = e.steps[:min(shown, len(e.steps))]
	}
	var err error
	if e.stages, err = runner.StepByStep(e.steps.InFinalOrder()); err == nil && readsEvents(e.steps) {
		e.places, err = new(query.Execution).Collect(runner.Plan([]string{events.FileColumn, events.LineColumn}))
	}
	if err != nil {
		return api.Failure(commands.Placed(e.source, e.steps[len(e.steps)-1].At, err))
	}
	result := e.rowsAfter(len(e.steps) - 1)
	work := e.why
	if q.Follows() {
		work = e.follow
	}
	if problems := work(q, &result); problems != nil {
		return api.Failure(problems...)
	}
	return e.answer.Response(q, &result)
}

func (e *explanation) rowsAfter(step int) api.Table {
	return rowsTable(e.steps[step].Columns, e.stages[step].Rows, e.zone)
}

func (e *explanation) place(event int) explain.Place {
	return explain.Place{File: e.places.Columns[0].Value(event).Text(), Line: int(e.places.Columns[1].Value(event).Int())}
}

func (e *explanation) step(i int, detail string) explain.Step {
	return explain.Step{Stage: e.steps[i].Command, Detail: detail, Setting: explain.In(e.source, e.steps[i].At)}
}

func (e *explanation) why(q *explain.Question, result *api.Table) diag.List {
	if _, problems := q.Cell(result); problems != nil {
		return problems
	}
	rows := explain.One(q.Row)
	for i := len(e.steps) - 1; i >= 0 && rows != nil; i-- {
		some, earlier := explain.Latest(rows)
		step, inputs := e.step(i, diag.Plural(len(some)+earlier, "row")), e.stages[i].Of(rows)
		if column := slices.Index(e.steps[i].Columns, q.Column); column >= 0 && len(some) == 1 {
			step.Value = explain.JSON(withTimesAsText(e.stages[i].Rows.Columns[column].Value(some[0]), e.zone, new(api.Room)))
		}
		if i > 0 && slices.ContainsFunc(some, e.stages[i].Merges) {
			step.Detail += " from " + diag.Thousands(inputs.Count())
			if e.answer.Inputs == nil {
				e.answer.Inputs = explain.Rows("inputs", e.rowsAfter(i-1), inputs)
			}
		}
		e.answer.Steps, rows = slices.Insert(e.answer.Steps, 0, step), inputs
	}
	if e.places.Rows > 0 {
		var listed []int
		listed, e.answer.Unlisted = explain.Latest(rows)
		for _, event := range listed {
			e.answer.Events = append(e.answer.Events, explain.Event{Place: e.place(event), Outcome: "kept", Chosen: len(listed) == 1})
		}
	}
	return nil
}

func (e *explanation) follow(q *explain.Question, _ *api.Table) diag.List {
	event, problems := q.Find(e.places.Rows, e.place)
	if problems != nil {
		return problems
	}
	rows, told := explain.One(event), explain.Event{Place: e.place(event), Outcome: "kept", Chosen: true}
	for i := range e.steps {
		if rows = e.stages[i].Reached(rows); rows == nil {
			told.Outcome, told.Detail = "filtered", e.steps[i].Command+" leaves it out"
			e.answer.Steps = append(e.answer.Steps, e.step(i, "it is left out here"))
			break
		}
		e.answer.Steps = append(e.answer.Steps, e.step(i, "it is in "+diag.Plural(rows.Count(), "row")))
	}
	e.answer.Events, e.answer.Reached = []explain.Event{told}, rows
	return nil
}
