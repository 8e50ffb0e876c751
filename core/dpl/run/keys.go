package run

import (
	"slices"

	"forebay/core/dpl/eval/loose"
	"forebay/core/expr"
	"forebay/core/table"
)

// groupKey applies loose.GroupKey. Most columns are their own keys, and are passed on as they are.
type groupKey struct{ expr.Expr }

func (k groupKey) Eval(rows expr.Selection) expr.Result {
	result := k.Expr.Eval(rows)
	if result.Kind == table.Long || (result.Kind == table.String && !slices.ContainsFunc(result.Texts, isKeyOfNumber)) {
		return result
	}
	keys := table.Unwritten(rows.Batch.Scratch, table.Mixed, result.Len())
	for row := range keys.Values {
		keys.Values[row] = loose.GroupKey(result.Value(row))
	}
	return expr.Result{Column: keys, Errors: result.Errors}
}

func isKeyOfNumber(text string) bool {
	return text != "" && loose.MayStartNumber(text[0]) && loose.GroupKey(table.OfString(text)).Kind() != table.String
}
