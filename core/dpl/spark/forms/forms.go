// Package forms holds the Spark form of each entry in DPL's registries of functions and aggregates.
package forms

import (
	"maps"
	"slices"
	"sync"

	"forebay/core/dpl/eval/functions"
	"forebay/core/dpl/eval/loose"
	"forebay/core/dpl/spark/sql"
)

// call is a function's arguments, and what it may know of the request.
type call struct {
	functions.Env
	name string
	args []sql.Expr
}

type form func(c call) sql.Expr

var forms = sync.OnceValue(func() map[string]form {
	all := map[string]form{}
	for _, group := range []map[string]form{
		comparisons(), arithmetic(), conditions(), conversions(), texts(), searches(), numbers(), timeForms(), multivalues(), documents(), extraction(), rewriting(),
	} {
		maps.Copy(all, group)
	}
	return all
})

// Refused names the functions and aggregates that only commands call, and that have no form.
var Refused = map[string]string{
	"location":     "reading a MaxMind database",
	"xmlfields":    "finding all fields of XML",
	"groupoffsets": "the offset of a group",
	"forecast":     "a forecast",
}

// Apply writes a call of a function.
func Apply(env functions.Env, function string, args ...sql.Expr) sql.Expr {
	if what, refused := Refused[function]; refused {
		sql.Refuse("%s", what)
	}
	return forms()[function](call{env, function, args})
}

// unary makes the form of a function of one value.
func unary(f func(sql.Expr) sql.Expr) form { return func(c call) sql.Expr { return f(c.args[0]) } }

// sharing makes a form that may use each argument several times.
func sharing(f form) form {
	return func(c call) sql.Expr {
		return sql.ShareAll(c.args, func(args []sql.Expr) sql.Expr { return f(call{c.Env, c.name, args}) })
	}
}

// strict spares a form the arguments that are always null, which make its result so.
func strict(f form) form {
	return func(c call) sql.Expr {
		if slices.ContainsFunc(c.args, func(arg sql.Expr) bool { return arg.Type == sql.Null }) {
			return sql.NullOf(sql.Null)
		}
		return f(c)
	}
}

func (c call) has(position int) bool { return position < len(c.args) }

func (c call) text(position int) sql.Expr { return sql.Text(c.args[position]) }

func (c call) textOr(position int, absent string) sql.Expr {
	if !c.has(position) {
		return sql.Quoted(absent)
	}
	return c.text(position)
}

// constant reads a pattern, a path or a format, which is translated and so must be known.
func (c call) constant(position int) string {
	if c.args[position].Constant.IsNull() {
		sql.Refuse("%s with an argument %d that is not a constant", c.name, position+1)
	}
	return loose.Text(c.args[position].Constant)
}

// count reads a position or a length: a number without its fraction, held within 32 bits.
func (c call) count(position int) sql.Expr {
	const most = 1<<31 - 2
	if f, ok := loose.Float(c.args[position].Constant); ok {
		return sql.Int(int(min(max(f, -most), most)))
	}
	return sql.New(sql.Long, "CASE WHEN @1 IS NOT NULL THEN CAST(least(greatest(@1, -@2), @2) AS INT) END", sql.Float(c.args[position]), sql.Int(most))
}

func mapped(args []sql.Expr, change func(sql.Expr) sql.Expr) []sql.Expr {
	changed := make([]sql.Expr, len(args))
	for i, arg := range args {
		changed[i] = change(arg)
	}
	return changed
}

func allPresent(args ...sql.Expr) sql.Expr { return sql.All(mapped(args, sql.Present)...) }

func not(condition sql.Expr) sql.Expr { return sql.New(sql.Bool, "NOT @1", condition) }

func anyOf(conditions ...sql.Expr) sql.Expr {
	if len(conditions) == 1 {
		return conditions[0]
	}
	return sql.Joined(sql.Bool, "", " OR ", "", conditions)
}

func concat(texts ...sql.Expr) sql.Expr { return sql.Call(sql.String, "concat", texts...) }
