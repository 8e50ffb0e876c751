package run

import (
	"forebay/core/dpl/bound"
	"forebay/core/dpl/eval/loose"
	"forebay/core/expr"
	"forebay/core/query"
	"forebay/core/table"
)

// pivot stands for the measures that take the first or the last of one field, each where another field is the same
// as a constant of its own. They are how a command makes columns of rows, and one by one each would test every row.
type pivot struct{ function, value, series string }

// seriesKey is a loose.GroupKey that a map can hold.
type seriesKey struct {
	kind table.Kind
	bits int64
	text string
}

func seriesKeyOf(v table.Value) seriesKey {
	v = loose.GroupKey(v)
	return seriesKey{v.Kind(), v.Int(), v.Text()}
}

func pivotOf(m bound.Measure) (p pivot, key seriesKey, ok bool) {
	same, isCall := m.Filter.(bound.Call)
	if !isCall || same.Function != "same" || (m.Function != "first" && m.Function != "last") {
		return p, key, false
	}
	value, ofField := m.Args[0].(bound.Field)
	series, byField := same.Args[0].(bound.Field)
	constant, isLiteral := same.Args[1].(bound.Literal)
	return pivot{m.Function, value.Name, series.Name}, seriesKeyOf(constant.Value), ofField && byField && isLiteral && !constant.Value.IsNull()
}

// measures lowers those of an aggregate, and gives the expression that reads each from the columns after its keys.
func (l lowering) measures(all []bound.Measure, keys int) (measures []query.Measure, results []expr.Expr) {
	type gathering struct {
		list   expr.Expr
		places map[seriesKey]int
	}
	add := func(measure query.Measure) expr.Expr {
		measures = append(measures, measure)
		return expr.Field{Index: keys + len(measures) - 1, Type: measure.Aggregator.Result}
	}
	pivots := map[pivot]gathering{}
	for _, m := range all {
		p, key, isPivot := pivotOf(m)
		if !isPivot {
			results = append(results, add(l.measure(m)))
			continue
		}
		g, known := pivots[p]
		if !known {
			g.places = map[seriesKey]int{}
			g.list = add(l.cellsOf(p, g.places))
			pivots[p] = g
		}
		if _, placed := g.places[key]; !placed {
			g.places[key] = len(g.places)
		}
		results = append(results, elementOf(g.list, g.places[key]))
	}
	return measures, results
}

// cellsOf gives a list with a cell at the place of each series.
func (l lowering) cellsOf(p pivot, places map[seriesKey]int) query.Measure {
	place := expr.Try1(func(series table.Value) (int64, error) {
		if place, wanted := places[seriesKeyOf(series)]; wanted {
			return int64(place), nil
		}
		return 0, expr.ErrNull
	})
	return query.Measure{Args: []expr.Expr{l.Column(p.value), expr.Apply(place, l.Column(p.series))}, Aggregator: query.Fold[[]table.Value]{
		Result: table.List,
		Add: func(lists [][]table.Value, groups []uint32, args []table.Column, rows []int32) {
			for _, row := range rows {
				if args[1].IsNull(int(row)) {
					continue
				}
				cells := &lists[groups[row]]
				if *cells == nil {
					*cells = make([]table.Value, len(places))
				}
				if cell := &(*cells)[args[1].Ints[row]]; p.function == "last" || cell.IsNull() {
					*cell = args[0].Value(int(row))
				}
			}
		},
		Value: func(cells *[]table.Value) table.Value { return table.OfList(*cells) },
	}.Aggregator()}
}

func elementOf(list expr.Expr, place int) expr.Expr {
	return expr.Apply(expr.Lift1(func(list table.Value) table.Value {
		if cells := list.Elements(); place < len(cells) {
			return cells[place]
		}
		return table.Value{}
	}), list)
}
