// Package metric reads the aggregators of a metricsSpec, as measures of package query.
package metric

import (
	"slices"
	"strings"

	"forebay/core/druid/expression"
	"forebay/core/druid/filter"
	"forebay/core/druid/setting"
	"forebay/core/expr"
	"forebay/core/jsondoc"
	"forebay/core/query"
	"forebay/core/table"
)

// Metric is a column that rollup aggregates. An error of its arguments is a value.ParseError, or ends the task.
type Metric struct {
	Name string
	// Type is that of the stored column. A COMPLEX one shows its finalised value.
	Type string
	// Field is the name that it reads, if it reads just one.
	Field string
	Node  *jsondoc.Node
	query.Measure
}

var types = strings.Fields(`count longSum doubleSum floatSum longMin doubleMin floatMin longMax doubleMax floatMax
	longFirst doubleFirst floatFirst stringFirst longLast doubleLast floatLast stringLast filtered hyperUnique cardinality
	thetaSketch HLLSketchBuild quantilesDoublesSketch longAny doubleAny floatAny stringAny doubleMean javascript`)

// unsimulated are Druid's other aggregators, and those of its bundled extensions.
var unsimulated = strings.Fields(`HLLSketchMerge HLLSketch KllDoublesSketch KllFloatsSketch arrayOfDoublesSketch sketchBuild
	quantilesDoublesSketchMerge histogram approxHistogram fixedBucketsHistogram variance bloom expression grouping singleValue
	stringFirstFold stringLastFold`)

type reader struct {
	*setting.Object
	scope  expression.Scope
	rollup bool
}

// Read reads one aggregator.
func Read(o *setting.Object, scope expression.Scope, rollup bool) Metric {
	r := reader{o, scope, rollup}
	kind := r.Choice("type", "", slices.Concat(types, unsimulated)...)
	if kind == "filtered" {
		return r.filtered()
	}
	r.Require("name")
	m := r.measure(kind)
	m.Name, m.Node, m.Field = r.String("name", ""), r.Node, r.Get("fieldName").Text
	return m
}

func (r reader) measure(kind string) Metric {
	numberType, operation := splitKind(kind)
	switch {
	case kind == "count":
		return Metric{Type: "LONG", Measure: query.Measure{Aggregator: query.Count()}}
	case operation == "Sum" || operation == "Min" || operation == "Max":
		return r.arithmetic(numberType, operation)
	case operation == "First" || operation == "Last":
		return r.byTime(numberType, operation == "Last")
	case operation == "Any" && numberType != "string" && !r.rollup:
		return r.anyValue(numberType)
	case operation == "Any" || operation == "Mean":
		r.Fail(r.At("type"), "druid/task-fails", "%s works only in queries", kind).Fix("Store a sum and a count, or a first or last value.")
	case kind == "hyperUnique":
		return r.hyperUnique()
	case kind == "cardinality":
		return r.cardinality()
	case kind == "thetaSketch":
		return r.theta()
	case kind == "HLLSketchBuild":
		return r.hll()
	case kind == "quantilesDoublesSketch":
		return r.quantiles()
	case kind == "javascript":
		r.Fail(r.At("type"), "druid/task-fails", "JavaScript is switched off unless the cluster enables it")
	case kind != "":
		r.NotSimulated(r.At("type"), "the aggregator %s", kind)
	}
	r.AllowAll()
	return Metric{}
}

// splitKind cuts a name such as longSum in two.
func splitKind(kind string) (numberType, operation string) {
	for _, prefix := range []string{"long", "double", "float", "string"} {
		if rest, found := strings.CutPrefix(kind, prefix); found {
			return prefix, rest
		}
	}
	return "", ""
}

func (r reader) filtered() Metric {
	r.Require("aggregator", "filter")
	m := Read(r.Object.Object("aggregator"), r.scope, r.rollup)
	condition := filter.Read(r.Object.Object("filter"), r.scope)
	if name := r.String("name", ""); name != "" {
		m.Name, m.Node = name, r.Node
	}
	if m.Filter != nil {
		condition = expr.Junction{Operands: []expr.Expr{condition, m.Filter}}
	}
	m.Filter = condition
	return m
}

// field gives the raw values of the fieldName, converted by a kernel.
func (r reader) field(convert expr.Kernel) expr.Expr {
	r.Require("fieldName")
	return r.converted(convert, r.scope(r.String("fieldName", "")))
}

func (r reader) converted(convert expr.Kernel, raw ...expr.Expr) expr.Expr {
	return setting.Blamed{Expr: expr.Apply(convert, raw...), Node: r.Node}
}

func measure(columnType string, aggregator query.Aggregator, args ...expr.Expr) Metric {
	return Metric{Type: columnType, Measure: query.Measure{Aggregator: aggregator, Args: args}}
}

var null table.Value
