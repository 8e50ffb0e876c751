package ingest

import (
	"cmp"
	"slices"

	"forebay/core/api"
	"forebay/core/diag"
	"forebay/core/druid/metric"
	"forebay/core/druid/spec"
	"forebay/core/explain"
	"forebay/core/expr"
	"forebay/core/jsondoc"
	"forebay/core/table"
)

// probe is a stage on the way to the column that is asked about. The run keeps each event's value there.
type probe struct {
	explain.Step
	value expr.Expr
}

func (p *plan) probe(stage, detail string, node *jsondoc.Node, value expr.Expr) {
	p.probes = append(p.probes, probe{explain.Step{Stage: stage, Detail: detail, Setting: explain.At(node)}, value})
}

func (p *plan) metricNamed(name string) *metric.Metric {
	if at := slices.IndexFunc(p.Metrics, func(m metric.Metric) bool { return m.Name == name }); at >= 0 {
		return &p.Metrics[at]
	}
	return nil
}

func (p *plan) planProbes(column string) {
	dimension := slices.IndexFunc(p.Dimensions, func(d spec.Dimension) bool { return d.Name == column })
	switch m := p.metricNamed(column); {
	case column == "":
	case column == spec.TimeName:
		p.probeTime()
	case m != nil && m.Field != "":
		p.probeName(m.Field)
	case dimension >= 0:
		d := p.Dimensions[dimension]
		p.probeName(column)
		p.probe("dimension", "stored as "+d.Type, d.Node, converted(d))
	case m == nil:
		p.probeName(column)
	}
}

func (p *plan) probeTime() {
	instant := func(column int) expr.Expr { return expr.Field{Index: column, Type: table.Long} }
	t := &p.Timestamp
	p.probe("event", "the field "+diag.Quote(t.Column), nil, t.Value)
	p.probe("timestamp", "read in the format "+diag.Quote(t.Format), t.Node, instant(spec.EventTimeColumn))
	if transform := p.Transforms[spec.TimeName]; transform != nil {
		p.probe("transform", diag.Clip(transform.Node.Get("expression").Text), transform.Node, instant(spec.RowTimeColumn))
	}
	p.probe("granularity", "the start of its bucket", p.Granularity.Node.Get("queryGranularity"), instant(spec.StoredTimeColumn))
}

// probeName goes through a name's transform, which sees no other.
func (p *plan) probeName(name string) {
	transform := p.Transforms[name]
	if transform == nil {
		p.probeField(name)
		return
	}
	for _, input := range transform.Reads {
		p.probeField(input)
	}
	p.probe("transform", diag.Clip(name+" = "+transform.Node.Get("expression").Text), transform.Node, transform.Value)
}

func (p *plan) probeField(name string) {
	switch field, flattened := p.Fields.Find(name); {
	case flattened:
		p.probe("flattening", diag.Clip(name+" = "+field.Node.Get("expr").Text), field.Node, field.Value)
	case name != spec.TimeName:
		p.probe("event", "the field "+diag.Quote(name), nil, p.Fields.Column(name))
	}
}

// observe keeps the probes' values of the rows that reach rollup. A probe that fails shows null.
func (w *worker) observe() {
	if w.probes == nil || len(w.kept) == 0 {
		return
	}
	w.probed = make([][]string, len(w.kept))
	for _, probe := range w.probes {
		values := probe.value.Eval(expr.Selection{Batch: w.input, Rows: w.kept})
		for position := range w.probed {
			w.probed[position] = append(w.probed[position], explain.JSON(values.Value(position)))
		}
	}
}

// explain answers a question about the stored rows. Groups gives the number that rollup gave each.
func (s *source) explain(q *explain.Question, rows *api.Table, groups []int32) api.Response {
	var answer explain.Answer
	var group, chosen int
	var problems diag.List
	if q.Follows() {
		if chosen, problems = q.Find(len(s.stories), s.place); problems != nil {
			return api.Failure(problems...)
		}
		if group = s.stories[chosen].group; group > 0 {
			answer.Reached.Add(slices.Index(groups, int32(group-1)))
		}
		v := s.verdictOn(chosen)
		answer.Steps = []explain.Step{{Stage: string(v.outcome), Detail: cmp.Or(v.detail, "it starts a row"), Setting: explain.At(v.setting)}}
	} else {
		column, problems := q.Cell(rows)
		if problems != nil {
			return api.Failure(problems...)
		}
		group = int(groups[q.Row]) + 1
		chosen = s.openers[group-1]
		answer.Steps = s.stepsTo(rows, q.Row, column, chosen)
	}
	s.listGroup(&answer, group, chosen)
	return answer.Response(q, rows)
}

// stepsTo gives the way of a row's first event, then what rollup made of all.
func (s *source) stepsTo(rows *api.Table, row, column, first int) (steps []explain.Step) {
	for i, probe := range s.probes {
		probe.Value = s.probed[first][i]
		steps = append(steps, probe.Step)
	}
	last := explain.Step{Stage: "rollup", Detail: "events with the same time and dimensions share a row", Setting: explain.At(s.Granularity.Node.Get("rollup"))}
	if !s.Granularity.Rollup {
		last.Detail = "rollup is off, so each event has its own row"
	}
	if column >= 0 {
		last.Value = explain.JSON(rows.Shown(row, column))
		if m := s.metricNamed(rows.Columns[column].Name); m != nil {
			last.Stage, last.Detail, last.Setting = "aggregator", m.Node.Get("type").Text+" over the row's events", explain.At(m.Node)
		}
	}
	return append(steps, last)
}

func (s *source) listGroup(answer *explain.Answer, group, chosen int) {
	members := explain.One(chosen)
	for event := range s.stories {
		if group > 0 && s.stories[event].group == group {
			members.Add(event)
		}
	}
	var listed []int
	listed, answer.Unlisted = explain.Latest(members)
	for _, event := range listed {
		v := s.verdictOn(event)
		told := explain.Event{Place: s.place(event), Outcome: string(v.outcome), Detail: v.detail, Chosen: event == chosen}
		if event < len(s.probed) && s.probed[event] != nil {
			told.Value = s.probed[event][len(s.probes)-1]
		}
		answer.Events = append(answer.Events, told)
	}
}
