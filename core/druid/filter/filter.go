// Package filter reads Druid's filters, as ingestion applies them: to raw values, whose types it does not know beforehand.
package filter

import (
	"slices"

	"forebay/core/druid/expression"
	"forebay/core/druid/setting"
	"forebay/core/druid/value"
	"forebay/core/expr"
	"forebay/core/jsondoc"
	"forebay/core/table"
)

var types = []string{
	"selector", "in", "inType", "equals", "null", "range", "bound", "like", "regex", "search", "interval", "expression", "and", "or", "not",
	"true", "false", "istrue", "isfalse", "columnComparison", "arrayContainsElement", "javascript", "extraction", "spatial",
}

// reader reads one filter.
type reader struct {
	*setting.Object
	scope expression.Scope
}

// Read gives a Bool expression, which is null where the filter's outcome is unknown.
func Read(o *setting.Object, scope expression.Scope) expr.Expr {
	r := reader{o, scope}
	r.Allow("filterTuning")
	switch kind := r.Choice("type", "", types...); kind {
	case "and", "or":
		return r.junction(kind == "or")
	case "not":
		return negated(r.inner())
	case "istrue":
		return isTrue(r.inner())
	case "isfalse":
		return isTrue(negated(r.inner()))
	case "true", "false", "":
		return expr.Literal(table.OfBool(kind == "true"))
	case "expression":
		r.Require("expression")
		return expr.Apply(expr.Try1(anyTrue), expression.ReadSpreading(r.Reader, r.At("expression"), scope))
	case "columnComparison":
		return r.columnComparison()
	case "javascript":
		r.Fail(r.At("type"), "druid/task-fails", "JavaScript is switched off unless the cluster enables it")
	case "extraction", "spatial":
		r.NotSimulated(r.At("type"), "the filter %s", kind)
	default:
		return r.columnFilter(kind)
	}
	r.AllowAll()
	return expr.Literal(table.OfBool(false))
}

func negated(condition expr.Expr) expr.Expr {
	return expr.Apply(expr.Lift1(func(holds bool) bool { return !holds }), condition)
}

func isTrue(condition expr.Expr) expr.Expr {
	return expr.Apply(expr.Lift1(table.Value.Bool).SeeingNulls(), condition)
}

func (r reader) inner() expr.Expr {
	r.Require("field")
	return Read(r.Object.Object("field"), r.scope)
}

func (r reader) junction(decisive bool) expr.Expr {
	junction := expr.Junction{Decisive: decisive}
	for _, node := range r.List("fields") {
		if node.Exists() {
			junction.Operands = append(junction.Operands, Read(r.Open(node), r.scope))
		}
	}
	if junction.Operands == nil {
		r.Refuse(r.Get("fields"), "druid/missing-setting", "fields must list at least one filter")
	}
	return junction
}

// anyTrue takes an array for true if any element is, and else for unknown if any is null.
func anyTrue(v table.Value) (bool, error) {
	if !value.TypeOf(v).IsArray() {
		return value.IsTrue(v), nil
	}
	holds := slices.ContainsFunc(v.Elements(), value.IsTrue)
	if !holds && slices.ContainsFunc(v.Elements(), table.Value.IsNull) {
		return false, expr.ErrNull
	}
	return holds, nil
}

func (r reader) columnComparison() expr.Expr {
	var columns []expr.Expr
	for _, node := range r.List("dimensions") {
		name := node.Text
		if node.Kind == jsondoc.Object {
			if name = node.Get("dimension").Text; node.Get("type").Exists() && node.Get("type").Text != "default" {
				r.NotSimulated(node, "a dimension spec that changes its values")
			}
		}
		columns = append(columns, r.scope(name))
	}
	if len(columns) < 2 {
		r.Refuse(r.Get("dimensions"), "druid/missing-setting", "dimensions must name at least two columns")
	}
	return expr.Apply(expr.TryAll(func(values []table.Value) (bool, error) {
		for i := range values {
			for _, earlier := range values[:i] {
				if !overlap(earlier, values[i]) {
					return false, nil
				}
			}
		}
		return true, nil
	}).SeeingNulls(), columns...)
}

func overlap(a, b table.Value) (shared bool) {
	if isEmpty(a) || isEmpty(b) {
		return isEmpty(a) && isEmpty(b)
	}
	value.EachText(a, func(ofA string) {
		value.EachText(b, func(ofB string) { shared = shared || ofA == ofB })
	})
	return shared
}

func isEmpty(v table.Value) bool {
	return v.IsNull() || v.Kind() == table.List && len(v.Elements()) == 0
}
