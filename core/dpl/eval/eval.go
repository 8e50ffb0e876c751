// Package eval gives DPL's expressions, searches and aggregates their meaning. It binds their syntax trees to
// calls of the functions in its registries, and lowers those to core/expr and core/query.
package eval

import (
	"errors"
	"time"

	"forebay/core/diag"
	"forebay/core/dpl/bound"
	"forebay/core/dpl/eval/functions"
	"forebay/core/dpl/eval/loose"
	"forebay/core/dpl/parser"
	"forebay/core/dpl/times"
	"forebay/core/expr"
	"forebay/core/java/regex"
	"forebay/core/table"
)

// The codes of the notes that say where another engine would answer otherwise.
const (
	DiffersOnTeragrep = "dpl/differs-on-teragrep"
	DiffersOnSplunk   = "dpl/differs-on-splunk"
)

const (
	badArgument     = "dpl/bad-argument"
	badRegex        = "dpl/bad-regex"
	badTime         = "dpl/bad-time"
	notSimulated    = "dpl/not-simulated"
	tooLarge        = "dpl/too-large"
	unknownFunction = "dpl/unknown-function"
)

// Environment is what expressions know of the request.
type Environment struct {
	// Now is in the query's zone.
	Now   time.Time
	Regex regex.Options
}

func (e Environment) forCall(at diag.Span) functions.Env {
	return functions.Env{Clock: times.ClockAt(e.Now), Regex: e.Regex, Place: uint64(at.Start)}
}

// Scope is the place in a pipeline at which an expression is bound. After an error, binding goes on with null.
type Scope interface {
	Environment() Environment
	// Field gives a column, or null if there is none of that name.
	Field(name string, at diag.Span) bound.Expr
	// Has reports whether there is a column. A miss may cost a pass over the events.
	Has(name string) bool
	Report(at diag.Span, d diag.Diagnostic)
	// NoteIf reports a note if a condition is true for any row, or if the rows are not known.
	NoteIf(when bound.Expr, at diag.Span, d diag.Diagnostic)
	// Multivalue reads a value where a multivalue is wanted.
	Multivalue(bound.Expr) bound.Expr
	// Subsearch gives the condition that a subsearch stands for.
	Subsearch(*parser.Subsearch) bound.Expr
	// Search parses and binds the text of a search.
	Search(text string, at diag.Span) bound.Expr
}

// Error is a diagnostic with its place in the query.
type Error struct {
	diag.Diagnostic
	At diag.Span
}

// Describe gives a function's failure its code.
func Describe(err error) diag.Diagnostic {
	code := badArgument
	switch {
	case errors.Is(err, expr.ErrTooLarge), errors.Is(err, regex.ErrTooLarge):
		code = tooLarge
	case errors.Is(err, errors.ErrUnsupported):
		code = notSimulated
	case errors.Is(err, regex.ErrSyntax), errors.Is(err, regex.ErrBacktracking), errors.Is(err, regex.ErrTimeout):
		code = badRegex
	}
	return diag.Errorf(code, "%s", err)
}

// Text gives a cell's text.
func Text(v table.Value) string { return loose.Text(v) }

func call(function string, at diag.Span, args ...bound.Expr) bound.Expr {
	return bound.Call{Function: function, Args: args, At: at}
}

func literal(v table.Value, at diag.Span) bound.Expr { return bound.Literal{Value: v, At: at} }

func text(s string, at diag.Span) bound.Expr { return literal(table.OfString(s), at) }

// literalOf gives the value of a literal, or null.
func literalOf(e bound.Expr) table.Value {
	l, _ := e.(bound.Literal)
	return l.Value
}

// binder binds one expression or one search.
type binder struct{ Scope }

func (b binder) refuse(at diag.Span, d diag.Diagnostic) bound.Expr {
	b.Report(at, d)
	return bound.Literal{At: at}
}

func (b binder) onTeragrep(at diag.Span, format string, args ...any) {
	b.Report(at, diag.Notef(DiffersOnTeragrep, "on Teragrep, "+format, args...))
}

func (b binder) onSplunk(at diag.Span, format string, args ...any) {
	b.Report(at, diag.Notef(DiffersOnSplunk, "on Splunk, "+format, args...))
}

func (b binder) onSplunkIf(when bound.Expr, at diag.Span, difference string) {
	b.NoteIf(when, at, diag.Notef(DiffersOnSplunk, "on Splunk, %s", difference))
}

func suggesting(d diag.Diagnostic, name string, names []string) diag.Diagnostic {
	if nearest, found := diag.Nearest(name, names); found {
		return d.WithFix("did you mean %s?", nearest)
	}
	return d
}
