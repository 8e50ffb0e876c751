package run

import (
	"math"
	"slices"

	"forebay/core/dpl/bound"
	"forebay/core/dpl/eval"
	"forebay/core/expr"
	"forebay/core/query"
	"forebay/core/table"
)

// demand is what later operations need of some rows.
type demand struct {
	columns []string
	ordered bool
	// first, if not zero, says that only so many rows will be read.
	first int
}

// reading gives the demand of an operation that passes columns on, reads some more, and may drop rows.
func (d demand) reading(exprs ...bound.Expr) demand {
	return demand{columns: bound.Union(d.columns, bound.Reads(exprs...)), ordered: d.ordered}
}

func (d demand) inOrder(ordered bool) demand {
	d.ordered = d.ordered || ordered
	return d
}

// without gives the demand before an operation that makes these columns.
func (d demand) without(made []string) demand {
	places := placesOf(made)
	d.columns = slices.DeleteFunc(slices.Clone(d.columns), func(name string) bool { return has(places, name) })
	return d
}

func placesOf(names []string) map[string]int {
	places := make(map[string]int, len(names))
	for i, name := range names {
		places[name] = i
	}
	return places
}

func has(places map[string]int, name string) bool {
	_, found := places[name]
	return found
}

// relation is a plan with the names of its columns, which include those demanded. Of two with one name, the later counts.
type relation struct {
	plan  query.Plan
	names []string
}

// unsorted is a column of events that are still in file order. It holds their times as they were read, so that
// the sort can wait until rows have been dropped and something depends on it.
const unsorted = "\x00time"

func (r *Runner) source(op bound.Source, want demand) relation {
	if !want.ordered || !slices.Contains(op.Columns, bound.Time) {
		return relation{r.Plan(want.columns), want.columns}
	}
	names := bound.Union(want.columns, []string{bound.Time})
	events := relation{r.Plan(names), names}
	return events.project(want.columns, []string{unsorted}, []expr.Expr{events.fields()(bound.Time)})
}

// pendingOrder gives the key that puts events newest first, for the caller to sort by. There is none if that is
// done or was not demanded.
func (r relation) pendingOrder() (sorted relation, keys []query.SortKey) {
	place := slices.Index(r.names, unsorted)
	if place < 0 {
		return r, nil
	}
	sorted = relation{r.plan, slices.Clone(r.names)}
	sorted.names[place] += " (sorted)"
	return sorted, []query.SortKey{{Value: r.fields()(unsorted), Descending: true}}
}

// inOrder does the pending sort. First, if not zero, spares it all but so many rows.
func (r relation) inOrder(first int) relation {
	r, keys := r.pendingOrder()
	if keys != nil {
		r.plan = query.Sort{Input: r.plan, Keys: keys, Top: first}
	}
	return r
}

// repeatableFor makes batches come in turn, and not on all cores, if an expression draws random numbers.
func (r relation) repeatableFor(exprs ...bound.Expr) relation {
	if slices.ContainsFunc(exprs, eval.DrawsRandom) {
		r.plan = query.Limit{Input: r.plan, Count: math.MaxInt}
	}
	return r
}

// fields gives a reader of columns by name.
func (r relation) fields() func(name string) expr.Expr {
	places, kinds := placesOf(r.names), r.plan.Kinds()
	return func(name string) expr.Expr {
		place, found := places[name]
		if !found {
			panic("no column " + name)
		}
		return expr.Field{Index: place, Type: kinds[place]}
	}
}

// project keeps some columns, and the events' times if they still wait to be sorted, and adds others.
func (r relation) project(kept, added []string, values []expr.Expr) relation {
	if slices.Contains(r.names, unsorted) {
		kept = append(slices.Clip(kept), unsorted)
	}
	field := r.fields()
	columns := make([]expr.Expr, len(kept), len(kept)+len(values))
	for i, name := range kept {
		columns[i] = field(name)
	}
	return relation{query.Project{Input: r.plan, Columns: append(columns, values...)}, slices.Concat(kept, added)}
}

func (r relation) only(names []string) relation { return r.project(names, nil, nil) }

func commonKind(a, b table.Kind) table.Kind {
	switch {
	case a == table.Null:
		return b
	case b == table.Null || a == b:
		return a
	}
	return table.Mixed
}

// withKinds gives a plan's columns the kinds that commonKind chose for them.
func withKinds(plan query.Plan, kinds []table.Kind) query.Plan {
	columns := query.Fields(plan)
	for i, column := range columns {
		switch column.Kind() {
		case kinds[i]:
		case table.Null:
			columns[i] = expr.Constant{Type: kinds[i]}
		default:
			columns[i] = expr.Field{Index: i, Type: table.Mixed}
		}
	}
	return query.Project{Input: plan, Columns: columns}
}
