//go:build !nosql

package pinot

import (
	"forebay/core/api"
	"forebay/core/diag"
	"forebay/core/explain"
	"forebay/core/pinot/ingest"
	"forebay/core/pinot/planner"
	"forebay/core/table"
)

type explaining struct {
	ingest.Explainer
	question *explain.Question
	result   *api.Table
	// query is nil if the result is the stored rows.
	query  *planner.Traced
	answer explain.Answer
}

func (e *explaining) respond() api.Response {
	if problems := e.work(); problems != nil {
		return api.Failure(problems...)
	}
	return e.answer.Response(e.question, e.result)
}

func (e *explaining) work() diag.List {
	if e.question.Follows() {
		return e.follow()
	}
	column, problems := e.question.Cell(e.result)
	switch {
	case problems != nil:
	case e.query == nil:
		e.Why(&e.answer, e.question.Row, e.Table.Columns.Index(e.question.Column))
	default:
		e.whyInQuery(e.question.Row, column)
	}
	return problems
}

func (e *explaining) follow() (problems diag.List) {
	if e.answer.Reached, problems = e.Follow(&e.answer, e.question); e.query == nil || e.answer.Reached == nil {
		return problems
	}
	e.answer.Reached = e.query.Reached(e.answer.Reached)
	step := explain.Step{Stage: "query", Detail: "it counts in " + diag.Plural(e.answer.Reached.Count(), "row"), Setting: e.query.Statement}
	if e.answer.Reached == nil {
		step.Detail = "the query leaves its row out"
	}
	e.answer.Steps = append(e.answer.Steps, step)
	return nil
}

func (e *explaining) whyInQuery(row, column int) {
	sources := e.query.Of(explain.One(row))
	step, stored := explain.Step{Stage: "query", Detail: "from " + diag.Plural(sources.Count(), "stored row"), Setting: e.query.Statement}, -1
	if column >= 0 {
		output := e.query.Outputs[column]
		step.Value, step.Setting, stored = explain.JSON(e.result.Shown(row, column)), output.Setting, e.Table.Columns.Index(output.Column)
	}
	if only, _ := explain.Latest(sources); len(only) == 1 && !e.query.Merges(row) {
		e.Why(&e.answer, only[0], stored)
	} else {
		e.Origins(&e.answer, sources)
		e.answer.Inputs = explain.Rows("inputs", e.rowsWithLines(), sources)
	}
	e.answer.Steps = append(e.answer.Steps, step)
}

// rowsWithLines starts each stored row with the line of its event.
func (e *explaining) rowsWithLines() api.Table {
	rows, lines := allRows(e.Table, e.Environment.Zone), table.Blank(table.Long, e.Table.Rows)
	for row, origin := range e.Table.Origins {
		lines.Ints[row] = int64(origin.Line)
	}
	rows.Columns = append([]api.Column{{Name: "$line", Type: "LONG"}}, rows.Columns...)
	rows.Data.Columns = append([]table.Column{lines}, rows.Data.Columns...)
	return rows
}
