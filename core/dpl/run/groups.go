package run

import (
	"slices"

	"forebay/core/diag"
	"forebay/core/dpl/bound"
	"forebay/core/dpl/eval"
	"forebay/core/expr"
	"forebay/core/query"
	"forebay/core/table"
)

// wantedMeasures gives the measures that are demanded, with their names and all that they read.
func wantedMeasures(all []bound.Measure, want demand) (measures []bound.Measure, names []string, reads []bound.Expr) {
	wanted := placesOf(want.columns)
	for _, measure := range all {
		if has(wanted, measure.Name) {
			measures, names = append(measures, measure), append(names, measure.Name)
			reads = append(append(reads, measure.Args...), measure.Filter)
		}
	}
	return measures, names, reads
}

func (r *Runner) aggregate(op bound.Aggregate, from input, want demand) relation {
	measures, names, reads := wantedMeasures(op.Measures, want)
	keys := bound.Values(op.Keys)
	ordered := (want.ordered && len(keys) > 0) || slices.ContainsFunc(measures, eval.DependsOnOrder)
	rows := from(demand{ordered: ordered}.reading(append(reads, keys...)...)).inOrder(0).repeatableFor(reads...)
	lower := r.over(rows)
	plan := query.Aggregate{Input: rows.plan, Keys: lower.keys(keys), Copies: !slices.ContainsFunc(measures, eval.SharesValues)}
	if slices.ContainsFunc(plan.Keys, func(key expr.Expr) bool { return key.Kind() == table.Mixed }) {
		plan.Shown = lower.values(keys) // a group shows its key as its first row has it
	}
	var results []expr.Expr
	plan.Measures, results = lower.measures(measures, len(keys))
	return relation{query.Project{Input: plan, Columns: append(query.Fields(plan)[:len(keys)], results...)}, append(bound.Names(op.Keys), names...)}
}

func (r *Runner) window(op bound.Window, from input, want demand) relation {
	measures, names, reads := wantedMeasures(op.Measures, want)
	if len(measures) == 0 {
		return from(want)
	}
	whole := op.Frame.Start == bound.FirstRow && op.Frame.End == bound.LastRow && op.Frame.Within == nil
	needed := want.without(names).reading(slices.Concat(reads, op.Keys, []bound.Expr{op.Frame.Within})...)
	rows := from(needed.inOrder(!whole || slices.ContainsFunc(measures, eval.DependsOnOrder))).inOrder(0)
	lower := r.over(rows)
	partition, lowered := lower.keys(op.Keys), make([]query.Measure, len(measures))
	for i, measure := range measures {
		lowered[i] = lower.measure(measure)
	}
	names = slices.Concat(rows.names, names)
	switch frame, first := op.Frame, measures[0]; {
	case frame.Within != nil:
	case frame.Start == bound.FirstRow && frame.End == 0:
		return relation{query.Running{Input: rows.plan, Partition: partition, Measures: lowered}, names}
	case frame.Start == frame.End && frame.End < 0 && len(partition) == 0 && len(measures) == 1 && first.Function == "first" && first.Filter == nil:
		return relation{lag{rows.plan, lowered[0].Args[0], -frame.End, len(rows.names)}, names}
	}
	plan := query.Window{Input: rows.plan, Partition: partition}
	frame := query.Frame{Start: op.Frame.Start, End: op.Frame.End, Distance: op.Frame.Distance}
	if op.Frame.Within != nil {
		frame.Within = must(lower.Value(op.Frame.Within))
		plan.Input = wholeBatch{plan.Input, checkSteady(plan.Partition, frame.Within, op.Frame.Within.Span())}
	}
	for _, measure := range lowered {
		plan.Functions = append(plan.Functions, query.Over{Measure: measure, Frame: frame})
	}
	return relation{plan, names}
}

// checkSteady fails unless a value only rises or only falls in each group, which a frame with Within relies on.
func checkSteady(keys []expr.Expr, value expr.Expr, at diag.Span) func(*query.Execution, table.Batch) (table.Batch, error) {
	type trend struct {
		last             int64
		seen, rose, fell bool
	}
	return func(_ *query.Execution, rows table.Batch) (table.Batch, error) {
		columns, err := query.Evaluate(append([]expr.Expr{value}, keys...), expr.All(rows))
		if err != nil {
			return rows, err
		}
		var grouper query.Grouper
		groups := grouper.Number(columns[1:], rows.Rows)
		trends := make([]trend, grouper.Count())
		for row, group := range groups {
			t, now := &trends[group], columns[0].Value(row)
			*t = trend{now.Int(), true, t.rose || (t.seen && now.Int() > t.last), t.fell || (t.seen && now.Int() < t.last)}
			if (t.rose && t.fell) || now.IsNull() {
				step := "sort _time"
				if now.IsNull() {
					step = "where isnotnull(_time)"
				}
				unsteady := diag.Errorf("dpl/not-in-time-order", "a window of time needs rows that all have a _time and are sorted by it")
				return rows, eval.Error{Diagnostic: unsteady.WithFix("Put | %s before this step.", step), At: at}
			}
		}
		return rows, nil
	}
}
