package functions

import (
	"slices"

	"forebay/core/expr"
	"forebay/core/table"
)

// Lambda is the body of a lambda. Its batch has a row for each call, in columns at the end: first the row of the
// event, then the parameters of the lambdas around it, then its own. The events' columns before those stay as they are,
// since there may be many, and only Captured reads them.
type Lambda struct {
	expr.Expr
	Params int
	// IsNested says that it is inside other lambdas, and OuterParams counts their parameters.
	IsNested    bool
	OuterParams int
}

// call evaluates the body on rows of a selection, which may repeat, with a column for each parameter.
func (l Lambda) call(rows expr.Selection, positions []int32, params ...[]table.Value) expr.Result {
	if rows.Rows != nil {
		positions = table.Gather(rows.Rows, positions)
	}
	columns := slices.Clone(rows.Batch.Columns)
	if l.IsNested {
		for i := len(columns) - 1 - l.OuterParams; i < len(columns); i++ {
			columns[i] = columns[i].Take(positions)
		}
	} else {
		events := table.Blank(table.Int, len(positions))
		for i, position := range positions {
			events.Ints[i] = int64(position)
		}
		columns = append(columns, events)
	}
	for _, cells := range params {
		columns = append(columns, table.Column{Kind: table.Mixed, Values: cells})
	}
	return l.Eval(expr.All(table.Batch{Rows: len(positions), Columns: columns}))
}

// Param reads a parameter of a lambda. Later counts those that come after it.
type Param struct{ Later int }

// Kind implements expr.Expr.
func (Param) Kind() table.Kind { return table.Mixed }

// Eval implements expr.Expr.
func (p Param) Eval(rows expr.Selection) expr.Result {
	return expr.Field{Index: len(rows.Batch.Columns) - 1 - p.Later, Type: table.Mixed}.Eval(rows)
}

// Captured is an expression of the event, inside lambdas that have so many Params in all.
type Captured struct {
	expr.Expr
	Params int
}

// Eval implements expr.Expr.
func (c Captured) Eval(rows expr.Selection) expr.Result {
	width := len(rows.Batch.Columns) - 1 - c.Params
	numbers := expr.Field{Index: width, Type: table.Int}.Eval(rows).Ints
	events := make([]int32, len(numbers))
	for i, row := range numbers {
		events[i] = int32(row)
	}
	outer := table.Batch{Rows: rows.Batch.Columns[0].Len(), Columns: rows.Batch.Columns[:width]}
	return c.Expr.Eval(expr.Selection{Batch: outer, Rows: events})
}
