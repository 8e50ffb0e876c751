// Package ingest simulates how Druid 33.0.0 turns events into the rows of its segments.
//
// The steps up to the conversion of dimensions and metrics run over blocks of events, in parallel. Rollup then
// takes their rows in input order.
package ingest

import (
	"cmp"
	"fmt"
	"slices"

	"forebay/core/api"
	"forebay/core/diag"
	"forebay/core/druid/setting"
	"forebay/core/druid/spec"
	"forebay/core/explain"
	"forebay/core/expr"
	"forebay/core/limits"
	"forebay/core/parallel"
	"forebay/core/query"
	"forebay/core/records"
	"forebay/core/table"
)

// Options are the circumstances of a run.
type Options struct {
	Reading records.Options
	// Trace asks for a table that says what became of each event.
	Trace bool
	// Question, if set, is answered in place of the tables.
	Question *explain.Question
}

// Run gives the tables "rows" and "counts", and "trace" if asked.
func Run(s *spec.Spec, events []records.File, options Options) api.Response {
	options.Trace = options.Trace || options.Question != nil
	source := &source{plan: newPlan(s, options), events: events}
	source.groups.listed, source.rollupSetting = make([]store, 1+len(s.Dimensions)), s.Granularity.Node.Get("rollup")
	source.metrics = query.NewTotals(source.measures)
	source.read()
	found := source.found
	for _, m := range source.misreadings {
		found.Add(m.warning)
	}
	found.Add(source.warnings.Diagnostics("event")...)
	slices.SortStableFunc(found, func(a, b diag.Diagnostic) int {
		position := func(d diag.Diagnostic) int {
			return slices.IndexFunc(events, func(file records.File) bool { return file.Name == d.File })
		}
		return cmp.Or(position(a)-position(b), a.Line-b.Line)
	})
	if source.adviseOnTimestamp(found); found.HasErrors() {
		return api.Failure(found...)
	}
	segment := source.segment()
	if options.Question != nil {
		rows, groups := segment.sorted()
		return source.explain(options.Question, &rows, groups)
	}
	var rows api.Table
	jobs := []func(){
		func() { rows, _ = segment.sorted() },
		func() { found = slices.Concat(found, source.explainNulls(segment), source.explainRollup(segment)) },
	}
	parallel.Each(len(jobs), func(i int) { jobs[i]() })
	response := api.Response{Tables: []api.Table{rows, source.counts.table(rows.Data.Rows)}, Diagnostics: found}
	if options.Trace {
		response.Tables = append(response.Tables, source.traceTable(len(events) > 1))
	}
	return response
}

// plan lists the columns that a worker gives: the time, the listed dimensions, and then what the metrics take.
type plan struct {
	*spec.Spec
	Options
	columns  []column
	measures []query.Measure
	probes   []probe
	// dimensionNumbers stands for the names of discovered dimensions in the keys of rollup.
	dimensionNumbers sharedNames
}

// column computes one column of a worker's batch, for a stored column of the given name.
type column struct {
	name string
	expr.Expr
}

func newPlan(s *spec.Spec, options Options) *plan {
	p := &plan{Spec: s, Options: options}
	p.add(spec.TimeName, expr.Field{Index: spec.StoredTimeColumn, Type: table.Long})
	for _, dimension := range s.Dimensions {
		p.add(dimension.Name, setting.Blamed{Expr: converted(dimension), Node: dimension.Node})
	}
	for _, m := range s.Metrics {
		measure := query.Measure{Aggregator: m.Aggregator}
		for _, arg := range m.Args {
			if m.Filter != nil {
				arg = expr.Case{Branches: []expr.Branch{{When: m.Filter, Then: arg}}, Else: expr.Constant{Type: arg.Kind()}}
			}
			measure.Args = append(measure.Args, p.add(m.Name, arg))
		}
		if m.Filter != nil {
			measure.Filter = p.add(m.Name, m.Filter)
		}
		p.measures = append(p.measures, measure)
	}
	if options.Question != nil {
		p.planProbes(options.Question.Column)
	}
	return p
}

func (p *plan) add(name string, values expr.Expr) expr.Expr {
	p.columns = append(p.columns, column{name, values})
	return expr.Field{Index: len(p.columns) - 1, Type: values.Kind()}
}

// source reads the events, and sums up what the workers find.
type source struct {
	*plan
	events []records.File
	findings
	found diag.List
	// readable says whether any record could be decoded.
	readable bool
	groups   groups
	metrics  *query.Totals
	chronicle
}

// read takes the events through the workers and into the stored rows.
func (s *source) read() {
	files, reading := readingOf(s.plan, s.events)
	s.found = records.Read(files, reading, func() func(*records.Block) *worker { return newWorker(s.plan).ingest }, func(w *worker) error {
		if err := s.consume(w); err != nil {
			return err
		}
		defer w.block.Release()
		groups := s.group(w)
		if s.Trace {
			s.chronicle.add(w, groups)
		}
		s.metrics.Add(table.Batch{Rows: w.rows.Rows, Columns: w.rows.Columns[1+len(s.Dimensions):]}, groups, s.groups.count)
		return nil
	})
	if !s.readable && !s.found.HasErrors() {
		s.found.Add(nothingReadable(s.Input, s.events[0].Name))
	}
}

func (s *source) consume(w *worker) error {
	s.merge(&w.findings)
	s.readable = s.readable || len(w.decoded) > 0
	switch limit := s.Tuning.ParseErrors; {
	case w.failure != nil:
		return *w.failure
	case int64(s.counts.unparseable+s.counts.damaged) > limit.Most:
		return limit.Node.Place(setting.TaskFails("druid/parse-limit",
			fmt.Errorf("more than %s cannot be parsed, or hold a value that does not fit", diag.Plural(int(limit.Most), "event"))))
	case len(s.discovered.Texts()) > limits.Columns:
		return diag.Errorf("limit/columns", "the events have more than the limit of %s fields", diag.Thousands(limits.Columns)).
			OnLine(w.block.File, 1).WithFix("List the dimensions instead of having them discovered.")
	}
	return nil
}
