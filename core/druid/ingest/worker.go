package ingest

import (
	"errors"
	"fmt"

	"forebay/core/diag"
	"forebay/core/druid/setting"
	"forebay/core/druid/spec"
	"forebay/core/druid/value"
	"forebay/core/expr"
	"forebay/core/jsondoc"
	"forebay/core/records"
	"forebay/core/table"
)

// worker takes one block at a time from text to converted columns.
type worker struct {
	*plan
	decoder
	discoveries

	block *records.Block
	findings
	// stories has one for each event, if the run is traced, and probed the values of the probes for each row.
	stories []story
	probed  [][]string
	// decoded says where each row of the input came from, and kept lists those rows that are still in.
	decoded []records.Record
	input   table.Batch
	kept    []int32
	// damagedRows holds the rows of the input with a value that did not fit.
	damagedRows table.Bitmap
	rows        table.Batch
	rollupKeys  []table.Column
	// failure is what ends the task.
	failure *diag.Diagnostic
}

func newWorker(p *plan) *worker {
	w := &worker{plan: p}
	w.values = make([][]table.Value, p.Fields.Width)
	w.scanner = records.Scanner{WideNumbers: true, Bind: w.bind}
	return w
}

func (w *worker) ingest(block *records.Block) *worker {
	w.block, w.findings, w.stories, w.damagedRows, w.failure = block, findings{}, w.stories[:0], nil, nil
	w.decode()
	rows := len(w.decoded)
	w.input.Scratch.Return()
	w.input = table.Batch{Rows: rows, Columns: w.input.Columns[:0], Scratch: table.BorrowScratch()}
	for _, values := range w.values {
		w.input.Columns = append(w.input.Columns, table.Column{Kind: table.Mixed, Values: values[:min(rows, len(values))]})
	}
	for i := spec.EventTimeColumn; i < spec.FirstKeyColumn; i++ {
		w.input.Columns[i] = table.Column{Kind: table.Long, Ints: table.Room[int64](w.input.Scratch, rows)}
	}
	for _, reused := range w.Reused {
		w.input.Columns[reused.Column] = table.Column{}
	}
	for _, step := range []func(){w.readTimes, w.transformTimes, w.filter, w.floorTimes, w.keepReused, w.discover, w.convert, w.makeRollupKeys, w.observe} {
		if w.failure == nil {
			step()
		}
	}
	return w
}

// evaluate gives an expression's values on some rows of the input. Any error but a value's misfit ends the task.
func (w *worker) evaluate(values expr.Expr, rows []int32) expr.Result {
	selection := expr.Selection{Batch: w.input, Rows: rows}
	switch len(rows) {
	case 0:
		return expr.Result{Column: table.Blank(values.Kind(), 0)}
	case w.input.Rows:
		selection.Rows = nil
	}
	result := values.Eval(selection)
	for i, err := range result.Errors {
		if _, isMisfit := errors.AsType[value.ParseError](err); err != nil && !isMisfit {
			w.fail(w.decoded[rows[i]], err)
			break
		}
	}
	return result
}

// fail ends the task at the setting that an error names, or else at the event.
func (w *worker) fail(event records.Record, err error) {
	if w.failure != nil {
		return
	}
	if failure, isPlaced := errors.AsType[*setting.Failure](err); isPlaced {
		w.failure = new(failure.Place(setting.TaskFails("druid/task-fails", fmt.Errorf("%w, for line %d of %s", err, event.Line, w.block.File))))
	} else {
		w.failure = new(w.block.Place(event.Span, setting.TaskFails("druid/task-fails", err)))
	}
}

// report counts a warning about an event, and tells its story. Describe runs only if its words are needed.
func (w *worker) report(event records.Record, c cause, result outcome, decidedBy *jsondoc.Node, describe func() diag.Diagnostic) {
	w.warnings.Count(c, func() diag.Diagnostic {
		d := describe()
		d.Code = c.code
		return w.block.Place(event.Span, d)
	})
	if !w.Trace {
		return
	}
	if s := w.story(event); s.verdict == nil || result != stored {
		s.verdict = &verdict{result, decidedBy, describe().Message}
	}
}

func (w *worker) story(event records.Record) *story {
	for len(w.stories) <= event.Ordinal {
		w.stories = append(w.stories, story{})
	}
	s := &w.stories[event.Ordinal]
	if s.line == 0 {
		s.line = event.Line
	}
	return s
}

// drop counts an event as unparseable.
func (w *worker) drop(event records.Record, c cause, decidedBy *jsondoc.Node, reason func() (text, fix string)) {
	w.counts.unparseable++
	w.report(event, c, dropped, decidedBy, func() diag.Diagnostic {
		text, fix := reason()
		return diag.Diagnostic{Severity: diag.Warning, Message: "Druid drops the event: " + text, Fix: fix}
	})
}

// throwAway counts the events that the spec leaves out on purpose.
func (w *worker) throwAway(rows []int32, code string, decidedBy *jsondoc.Node, reason string) {
	if len(rows) == 0 {
		return
	}
	d := diag.Warningf(code, "Druid throws the event away: %s", reason)
	w.counts.thrownAway += len(rows)
	w.warnings.Add(cause{code, reason}, len(rows), func() diag.Diagnostic { return w.block.Place(w.decoded[rows[0]].Span, d) })
	if w.Trace {
		shared := &verdict{filtered, decidedBy, d.Message}
		for _, row := range rows {
			w.story(w.decoded[row]).verdict = shared
		}
	}
}

// printEvents stands for Druid printing events in an error's message, which works out every flatten field, used or not.
func (w *worker) printEvents(rows []int32) {
	for _, field := range w.Fields.Defined {
		w.evaluate(field.Value, rows)
	}
}

func (w *worker) filter() {
	if w.Filter == nil {
		return
	}
	holds := w.evaluate(w.Filter, w.kept)
	kept := w.kept[:0]
	var undecided, refused []int32
	for position, row := range w.kept {
		switch {
		case holds.Errors.At(position) != nil:
		case holds.IsNull(position):
			undecided = append(undecided, row)
		case holds.Value(position).Bool():
			kept = append(kept, row)
		default:
			refused = append(refused, row)
		}
	}
	w.kept = kept
	w.throwAway(undecided, "druid/filtered", w.FilterNode, "a null leaves the filter neither true nor false")
	w.throwAway(refused, "druid/filtered", w.FilterNode, "the filter is false for it")
}

// keepReused leaves one that fails on a row to its readers, since not all of them may read that row.
func (w *worker) keepReused() {
	for _, reused := range w.Reused {
		if len(w.kept) == 0 {
			return
		}
		if result := reused.Eval(expr.Selection{Batch: w.input, Rows: w.kept}); result.Errors == nil {
			values := w.values[reused.Column][:w.input.Rows]
			for position, row := range w.kept {
				values[row] = result.Value(position)
			}
			w.input.Columns[reused.Column] = table.Column{Kind: table.Mixed, Values: values}
		}
	}
}

func (w *worker) convert() {
	w.rows = table.Batch{Rows: len(w.kept)}
	for _, c := range w.columns {
		result := w.evaluate(c, w.kept)
		w.rows.Columns = append(w.rows.Columns, result.Column)
		for position, err := range result.Errors {
			if failure, failed := errors.AsType[*setting.Failure](err); failed && w.failure == nil {
				w.noteMisfit(w.kept[position], c.name, failure)
			}
		}
	}
	var damaged []int32
	for row := range w.damagedRows.All() {
		damaged = append(damaged, int32(row))
	}
	w.printEvents(damaged)
	w.counts.processed, w.counts.damaged = len(w.kept)-len(damaged), len(damaged)
}

func (w *worker) noteMisfit(row int32, name string, failure *setting.Failure) {
	w.damagedRows.Add(int(row))
	w.misfits.Code(name)
	w.report(w.decoded[row], cause{"druid/value-dropped", name}, stored, failure.Node, func() diag.Diagnostic {
		return diag.Warningf("", "Druid keeps the event without its value for %s: %v", diag.Quote(name), failure)
	})
}
