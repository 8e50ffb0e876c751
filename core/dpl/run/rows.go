package run

import (
	"slices"

	"forebay/core/dpl/bound"
	"forebay/core/query"
	"forebay/core/table"
)

func (r *Runner) filter(op bound.Filter, from input, want demand) relation {
	rows := from(want.reading(op.Condition)).repeatableFor(op.Condition)
	rows.plan = query.Filter{Input: rows.plan, Condition: r.over(rows).condition(op.Condition)}
	if isReadFromFiles(rows.plan) {
		rows.plan = copiedOut{rows.plan}
	}
	return rows
}

func (r *Runner) assign(op bound.Assign, from input, want demand) relation {
	wanted := placesOf(want.columns)
	made := slices.DeleteFunc(slices.Clone(op.Columns), func(column bound.Named) bool { return !has(wanted, column.Name) })
	if len(made) == 0 {
		return from(want)
	}
	names, values := bound.Names(made), bound.Values(made)
	kept := want.without(names)
	needed := kept.reading(values...)
	needed.first = want.first
	rows := from(needed).repeatableFor(values...)
	return rows.project(kept.columns, names, r.over(rows).values(values))
}

func (r *Runner) sort(op bound.Sort, from input, want demand) relation {
	if !want.ordered {
		return from(want)
	}
	top, needed := want.first, want.reading()
	for _, key := range op.Keys {
		if needed = needed.reading(key.Value); key.Collation == bound.Auto {
			top = 0 // which order it is depends on all rows
		}
	}
	needed.ordered = !op.Total
	rows := from(needed)
	lower := r.over(rows)
	keys := make([]query.SortKey, len(op.Keys))
	for i, key := range op.Keys {
		keys[i] = must(lower.SortKey(key))
	}
	rows, ties := rows.pendingOrder()
	rows.plan = query.Sort{Input: rows.plan, Keys: append(keys, ties...), Top: top}
	return rows
}

func limit(op bound.Limit, from input, want demand) relation {
	rows := from(demand{columns: want.columns, ordered: true, first: op.Count}).inOrder(op.Count)
	rows.plan = query.Limit{Input: rows.plan, Count: op.Count}
	return rows
}

func (r *Runner) distinct(op bound.Distinct, from input, want demand) relation {
	rows := from(want.reading(op.Keys...).inOrder(len(want.columns) > 0))
	if times := slices.Index(rows.names, unsorted); times >= 0 && op.Keep == 1 {
		rows.plan = newest{rows.plan, r.over(rows).keys(op.Keys), times}
		return rows.inOrder(0)
	}
	rows = rows.inOrder(0)
	rows.plan = query.Distinct{Input: rows.plan, Keys: r.over(rows).keys(op.Keys), Keep: op.Keep}
	return rows
}

func reverse(from input, want demand) relation {
	if !want.ordered {
		return from(want)
	}
	rows, keys := from(want.reading()).pendingOrder()
	rows.plan = query.Sort{Input: rows.plan, Keys: keys, Top: want.first, Reversed: true}
	return rows
}

// wholeBatch is an operator that changes all rows at once, and keeps their kinds.
type wholeBatch struct {
	query.Plan
	change func(*query.Execution, table.Batch) (table.Batch, error)
}

func (w wholeBatch) Run(x *query.Execution, sink query.Sink) error {
	rows, err := x.Collect(w.Plan)
	if err == nil {
		rows, err = w.change(x, rows)
	}
	if err != nil {
		return err
	}
	return query.Stream(rows, sink)
}

func expand(op bound.Expand, from input, want demand) relation {
	rows := from(want.reading(bound.Field{Name: op.Column}))
	unnested := relation{
		plan:  query.Unnest{Input: rows.plan, List: rows.fields()(op.Column), Element: table.Mixed, KeepEmpty: true},
		names: append(slices.Clip(rows.names), op.Column, "\x00position"),
	}
	return unnested.only(want.columns)
}
