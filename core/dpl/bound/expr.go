package bound

import (
	"forebay/core/diag"
	"forebay/core/table"
)

// Expr is a Field, a Literal, a Call or a Scalar.
type Expr interface{ Span() diag.Span }

// Field reads a column that the operation's input has.
type Field struct {
	Name string
	At   diag.Span
}

// Literal is a constant. A time is a table.Timestamp of microseconds, and a multivalue is a table.List.
type Literal struct {
	Value table.Value
	At    diag.Span
}

// Call applies a function or an operator, by its name in the registry of core/dpl/eval.
type Call struct {
	Function string
	Args     []Expr
	At       diag.Span
}

// Scalar is the one cell of a pipeline that gives one row and one column.
type Scalar struct {
	Pipeline Pipeline
	At       diag.Span
}

// Span implements Expr.
func (f Field) Span() diag.Span { return f.At }

// Span implements Expr.
func (l Literal) Span() diag.Span { return l.At }

// Span implements Expr.
func (c Call) Span() diag.Span { return c.At }

// Span implements Expr.
func (s Scalar) Span() diag.Span { return s.At }

// Reads lists the columns that expressions read, with repeats. A nil expression reads none.
func Reads(exprs ...Expr) []string {
	var names []string
	for _, e := range exprs {
		switch e := e.(type) {
		case Field:
			names = append(names, e.Name)
		case Call:
			names = append(names, Reads(e.Args...)...)
		}
	}
	return names
}

// Named is an expression with the column that it fills.
type Named struct {
	Name  string
	Value Expr
}

// Measure is an aggregate with the column that it fills.
type Measure struct {
	Name string
	// Function is a name in the registry of core/dpl/eval, with aliases resolved.
	Function string
	// Args hold all that the function reads: none for count, and after the value a percentile's rank or the time.
	Args []Expr
	// Filter, if set, is a condition that a row must meet to count.
	Filter Expr
	// Skipping, if set, is the warning for a value that is skipped as no number. An example is added to its message.
	Skipping *diag.Diagnostic
	At       diag.Span
}

// Collation is how a sort key compares values.
type Collation string

// The collations. Nulls come first ascending and last descending.
const (
	// Stored compares by the values' own types, so the text "10" is before "9".
	Stored Collation = ""
	// Auto is Numeric if every value is a number, and else Textual.
	Auto    Collation = "auto"
	Numeric Collation = "num"
	Textual Collation = "str"
	Address Collation = "ip"
)

// SortKey is one term of an order.
type SortKey struct {
	Value      Expr
	Collation  Collation
	Descending bool
}
