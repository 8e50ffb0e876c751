// Package planner answers Pinot SQL over a simulated table, as the single-stage or the multi-stage engine would.
//
// One binder serves both engines. It turns expressions into terms and clauses into a tree of nodes, which is then
// lowered to core/query with only the columns that are used. What differs most is not the engine but the stage:
// the leaf, which reads the table, computes as the single-stage engine does in both.
package planner

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"forebay/core/api"
	"forebay/core/diag"
	"forebay/core/pinot/config"
	"forebay/core/pinot/datatype"
	"forebay/core/pinot/functions"
	"forebay/core/pinot/sql"
	"forebay/core/pinot/stored"
	"forebay/core/query"
	"forebay/core/table"
)

// Table is stored rows with the configs that they were ingested under.
type Table struct {
	*stored.Table
	Schema *config.Schema
	Config *config.Table
	// Kept says that later queries may read the same rows.
	Kept bool
}

// Query is a parsed statement with its options.
type Query struct {
	source    *diag.Source
	statement *sql.Statement
	options   options
}

// Parse reads a query. With multiStage it goes to the multi-stage engine, unless it says otherwise itself.
// The Query is nil if a diagnostic is an error.
func Parse(source *diag.Source, multiStage bool) (*Query, diag.List) {
	statement, err := sql.Parse(source)
	if err != nil {
		return nil, diag.List{err.Diagnostic}
	}
	options, found := readOptions(source, statement.Options, multiStage)
	if statement.Explain != nil {
		found.Add(source.Place(statement.Explain.At, notSimulated("EXPLAIN")))
	} else if !options.multiStage {
		found.Add(checkSingleStage(source, statement)...)
	}
	if found.HasErrors() {
		return nil, found
	}
	return &Query{source, statement, options}, found
}

// SkipsUpsert reports whether the query needs a table that has kept its hidden rows. No other query may get one.
func (q *Query) SkipsUpsert() bool { return q.options.skipUpsert }

// Run answers the query, and fills in traced unless that is nil. The table is nil if a diagnostic is an error.
func (q *Query) Run(from Table, env functions.Environment, traced *Traced) (*api.Table, diag.List) {
	b := &binder{options: q.options, source: q.source, statement: q.statement.Query.At, table: from, env: env}
	result := b.query(q.statement.Query, context{outermost: true})
	plan := b.project(result.node, termsOf(result.outputs))
	if b.failure != nil {
		return nil, diag.List{*b.failure}
	}
	var rows table.Batch
	var err error
	if traced == nil {
		rows, err = new(query.Execution).Collect(plan)
	} else {
		rows, traced.Lineage, err = new(query.Execution).Trace(plan)
		b.describe(result.outputs, traced)
	}
	if err != nil {
		doubts := slices.DeleteFunc(b.raisedWarnings(), func(d diag.Diagnostic) bool { return d.Code != codeTimeOverflow })
		return nil, append(diag.List{b.explain(q.statement.Query.At, err)}, doubts...)
	}
	if b.ifEmpty != nil && rows.Rows == 0 {
		b.ifEmpty.raised.Store(true)
	}
	return b.answer(result.outputs, rows), b.raisedWarnings()
}

func (b *binder) answer(outputs []output, rows table.Batch) *api.Table {
	answer := &api.Table{Name: "rows", Data: rows}
	for i, o := range outputs {
		show := datatype.ShowColumn(rows.Columns[i].Kind, b.env.Zone)
		answer.Columns = append(answer.Columns, api.Column{Name: o.name, Type: b.typeName(o.term), Show: show})
	}
	return answer
}

// typeName is OBJECT for what the single-stage broker computes with a function that declares no type.
func (b *binder) typeName(t *term) string {
	if !b.multiStage && t.args != nil && commonLeaf(t.args) == nil && slices.Contains([]string{"case", "cast", "coalesce", "nullif"}, t.name) {
		return "OBJECT"
	}
	return t.Type.String()
}

// binder binds one query. After the first error it goes on with NULL in place of what failed, and reports no other.
type binder struct {
	options
	source *diag.Source
	// statement is the place of the query without its options.
	statement diag.Span
	table     Table
	env       functions.Environment
	failure   *diag.Diagnostic
	warnings  []*warning
	// ifEmpty is the one of them that an answer without rows raises.
	ifEmpty *warning
	// columns, relations and scans count what has been made, and lowerings what has been lowered.
	columns, relations, scans, lowerings int
}

func (b *binder) fail(at diag.Span, d diag.Diagnostic) *term {
	if b.failure == nil {
		d = b.source.Place(at, d)
		b.failure = &d
	}
	return constant(at, table.Value{})
}

// text gives a part of the query as it was written, on one line.
func (b *binder) text(at diag.Span) string {
	return diag.Clip(strings.Join(strings.Fields(b.source.Text[at.Start:at.End]), " "))
}

// explain turns any error into a diagnostic, at the given place unless it has its own.
func (b *binder) explain(at diag.Span, err error) diag.Diagnostic {
	if placed, is := errors.AsType[*placedError](err); is {
		at, err = placed.at, placed.cause
	}
	if d, is := errors.AsType[diag.Diagnostic](err); is {
		return b.source.Place(at, d)
	}
	code, fix := "pinot/query-failed", ""
	if errors.Is(err, errors.ErrUnsupported) {
		code = codeNotSimulated
	}
	if row, is := errors.AsType[*functions.RowError](err); is {
		err, fix = row.Cause, row.Fix
	}
	d := b.source.Errorf(at, code, "%s fails: %v", b.text(at), err)
	d.Fix = cmp.Or(fix, d.Fix)
	return d
}

const codeNotSimulated = "pinot/not-simulated"

func notSimulated(what string) diag.Diagnostic {
	return diag.Errorf(codeNotSimulated, "Forebay does not simulate %s", what)
}

func invalid(format string, args ...any) diag.Diagnostic {
	return diag.Errorf("pinot/invalid-query", format, args...)
}

func wrongType(format string, args ...any) diag.Diagnostic {
	return diag.Errorf("pinot/wrong-type", format, args...)
}
