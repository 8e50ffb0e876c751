package planner

import (
	"slices"
	"strings"

	"forebay/core/pinot/sql"
)

// MayRead gives a test that is false only for columns that the query is sure not to read. It errs the other way,
// since names are resolved only against a table: any mention counts, in any case, even inside a string.
func (q *Query) MayRead() func(column string) bool {
	mentions, readsAll := q.mentions()
	return func(column string) bool { return readsAll || mentions(column) }
}

// MayReadOrigins is MayRead for the virtual columns, which * leaves out.
func (q *Query) MayReadOrigins() bool {
	mentions, _ := q.mentions()
	return mentions("$docId") || mentions("$segmentName")
}

func (q *Query) mentions() (mentions func(column string) bool, readsAll bool) {
	texts := []string{q.source.Text}
	sql.Walk(q.statement.Query, func(node sql.Expr) bool {
		switch node := node.(type) {
		case *sql.Name:
			texts = append(texts, node.String())
		case *sql.Call:
			return !countsRows(node)
		case *sql.Star:
			readsAll = true
		case *sql.Join:
			readsAll = readsAll || node.Natural || node.Using != nil
		case *sql.Aliased:
			readsAll = readsAll || node.Columns != nil
		}
		return true
	})
	fold := func(text string) string { return strings.ToLower(strings.ToUpper(text)) }
	text := fold(strings.Join(texts, " "))
	return func(column string) bool { return strings.Contains(text, fold(column)) }, readsAll
}

// countsRows knows a plain COUNT(*).
func countsRows(call *sql.Call) bool {
	isColumn := func(arg sql.Expr) bool { _, isStar := arg.(*sql.Star); return !isStar }
	return strings.EqualFold(call.Name.Text, "count") && call.Filter == nil && call.Over == nil && !slices.ContainsFunc(call.Args, isColumn)
}
