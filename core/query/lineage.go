package query

import (
	"slices"

	"forebay/core/expr"
	"forebay/core/table"
)

// Source marks the plan whose rows a Lineage counts, from 0. Its operators give the same rows with or without it.
type Source struct{ Plan }

// Wrapper is a dialect's operator that can pass on any columns beyond those it knows.
type Wrapper interface {
	// Wrapping gives the operator with another input.
	Wrapping(change func(input Plan) Plan) Plan
}

// Lineage says which rows of a Source each row of a result was made from.
type Lineage struct{ cells table.Column }

// Trace is Collect, and also gives the rows' lineage.
func (x *Execution) Trace(plan Plan) (table.Batch, Lineage, error) {
	rows, err := x.Collect(traced(plan))
	if err != nil {
		return rows, Lineage{}, err
	}
	last := len(rows.Columns) - 1
	return table.Batch{Rows: rows.Rows, Columns: rows.Columns[:last]}, Lineage{rows.Columns[last]}, nil
}

// Merges reports whether a row is a group or a joined pair, and not one source row carried along.
func (l Lineage) Merges(row int) bool { return l.cells.Value(row).Kind() == table.List }

// Of gives the source rows behind some rows.
func (l Lineage) Of(rows table.Bitmap) (sources table.Bitmap) {
	for row := range rows.All() {
		anySource(l.cells.Value(row), func(source int) bool { sources.Add(source); return false })
	}
	return sources
}

// Reached gives the rows that some source rows went into.
func (l Lineage) Reached(sources table.Bitmap) (rows table.Bitmap) {
	for row := range l.cells.Len() {
		if anySource(l.cells.Value(row), sources.Has) {
			rows.Add(row)
		}
	}
	return rows
}

// anySource walks a cell of lineage: a source row's number, a list of such cells, or null.
func anySource(cell table.Value, test func(source int) bool) bool {
	if cell.Kind() == table.Long {
		return test(int(cell.Int()))
	}
	return slices.ContainsFunc(cell.Elements(), func(part table.Value) bool { return anySource(part, test) })
}

// traced gives a plan one more column, the last, that holds its lineage.
func traced(plan Plan) Plan {
	switch p := plan.(type) {
	case Source:
		return numbered(p)
	case Wrapper:
		return p.Wrapping(traced)
	case Filter:
		p.Input = traced(p.Input)
		return p
	case Sort:
		p.Input = traced(p.Input)
		return p
	case Limit:
		p.Input = traced(p.Input)
		return p
	case Distinct:
		p.Input = traced(p.Input)
		return p
	case Leaders:
		p.Input = traced(p.Input)
		return p
	case Overlap:
		p.Left = traced(p.Left)
		return p
	case Project:
		return Project{traced(p.Input), append(slices.Clip(p.Columns), lineageAfter(p.Input))}
	case Window:
		at := len(p.Input.Kinds())
		p.Input = traced(p.Input)
		return movedLast(p, at)
	case Running:
		at := len(p.Input.Kinds())
		p.Input = traced(p.Input)
		return movedLast(p, at)
	case Unnest:
		at := len(p.Input.Kinds())
		p.Input = traced(p.Input)
		return movedLast(p, at)
	case Aggregate:
		p.Input, p.Measures = traced(p.Input), append(slices.Clip(p.Measures), gathered(lineageAfter(p.Input)))
		return p
	case Union:
		p = slices.Clone(p)
		for i := range p {
			p[i] = traced(p[i])
		}
		return p
	case Join:
		return tracedJoin(p)
	}
	return Project{plan, append(Fields(plan), expr.Constant{Type: table.Mixed})}
}

func lineageAfter(input Plan) expr.Expr {
	return expr.Field{Index: len(input.Kinds()), Type: table.Mixed}
}

func movedLast(plan Plan, column int) Project {
	fields := Fields(plan)
	return Project{plan, slices.Concat(fields[:column], fields[column+1:], fields[column:column+1])}
}

func gathered(lineage expr.Expr) Measure {
	return Measure{Args: []expr.Expr{lineage}, Aggregator: Fold[[]table.Value]{
		Result: table.Mixed,
		Add:    EachValue(func(all *[]table.Value, cell table.Value) { *all = append(*all, cell) }),
		Value:  func(all *[]table.Value) table.Value { return table.OfList(*all) },
	}.Aggregator()}
}

func tracedJoin(j Join) Plan {
	at := len(j.Left.Kinds())
	if j.Left = traced(j.Left); j.Condition != nil {
		j.Condition = blindTo{j.Condition, at}
	}
	if j.Type == MarkJoin {
		return movedLast(j, at)
	}
	j.Right = traced(j.Right)
	joined := movedLast(j, at)
	last := len(joined.Columns) - 1
	joined.Columns = append(joined.Columns[:last-1], both{joined.Columns[last], joined.Columns[last-1]})
	return joined
}

// blindTo evaluates an expression as if a column had not been put in.
type blindTo struct {
	expr.Expr
	column int
}

func (b blindTo) Eval(rows expr.Selection) expr.Result {
	rows.Batch.Columns = slices.Delete(slices.Clone(rows.Batch.Columns), b.column, b.column+1)
	return b.Expr.Eval(rows)
}

// both joins two lineages.
type both struct{ left, right expr.Expr }

func (both) Kind() table.Kind { return table.Mixed }

func (b both) Eval(rows expr.Selection) expr.Result {
	left, right := b.left.Eval(rows), b.right.Eval(rows)
	cells := table.Blank(table.Mixed, left.Len())
	for row := range cells.Values {
		switch one, other := left.Value(row), right.Value(row); {
		case other.IsNull():
			cells.Values[row] = one
		case one.IsNull():
			cells.Values[row] = other
		default:
			cells.Values[row] = table.OfList([]table.Value{one, other})
		}
	}
	return expr.Result{Column: cells}
}

type numbered struct{ Plan }

func (n numbered) Kinds() []table.Kind { return append(n.Plan.Kinds(), table.Mixed) }

func (n numbered) Run(x *Execution, sink Sink) error {
	var next int64
	return n.Plan.Run(x, Sink{Whole: sink.Whole, Accept: func(batch table.Batch) error {
		numbers := table.Blank(table.Mixed, batch.Rows)
		for row := range numbers.Values {
			numbers.Values[row], next = table.OfLong(next), next+1
		}
		return sink.Push(batch.Beside(numbers))
	}})
}
