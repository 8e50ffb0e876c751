package filter

import (
	"errors"

	"forebay/core/druid/setting"
	"forebay/core/druid/value"
	"forebay/core/expr"
	"forebay/core/table"
)

var errArray = errors.New("this filter cannot test the array that a transform makes")

type truth uint8

const (
	unknown truth = iota
	no
	yes
)

func truthOf(holds bool) truth {
	if holds {
		return yes
	}
	return no
}

// predicate is a filter on one column, with a test for each kind of value that it may meet.
type predicate struct {
	null truth
	// text also takes booleans, objects, and each element of a list, as their text.
	text func(string) (bool, error)
	// number is nil where a number is tested as its text.
	number func(table.Value) bool
	// array takes the arrays that transforms make. It is nil where the task fails on one.
	array func(table.Value) truth
}

func infallible(test func(string) bool) func(string) (bool, error) {
	return func(text string) (bool, error) { return test(text), nil }
}

func (p predicate) test(v table.Value) (holds bool, err error) {
	outcome := p.null
	switch {
	case value.TypeOf(v).IsArray() && p.array == nil:
		return false, errArray
	case value.TypeOf(v).IsArray():
		outcome = p.array(v)
	case v.Kind().IsNumber() && p.number != nil:
		return p.number(v), nil
	case !isEmpty(v):
		value.EachText(v, func(text string) {
			if !holds && err == nil {
				holds, err = p.text(text)
			}
		})
		return holds, err
	}
	if outcome == unknown {
		return false, expr.ErrNull
	}
	return outcome == yes, nil
}

func (r reader) columnFilter(kind string) expr.Expr {
	key, read := "dimension", reader.selector
	switch kind {
	case "in":
		read = reader.in
	case "bound":
		read = reader.bound
	case "interval":
		read = reader.interval
	case "like":
		read = reader.like
	case "regex":
		read = reader.regex
	case "search":
		read = reader.search
	case "null":
		key, read = "column", reader.isNull
	case "equals":
		key, read = "column", reader.equals
	case "inType":
		key, read = "column", reader.inType
	case "range":
		key, read = "column", reader.typedRange
	case "arrayContainsElement":
		key, read = "column", reader.containsElement
	}
	if r.Require(key); key == "dimension" && r.At("extractionFn").Exists() {
		r.NotSimulated(r.At("extractionFn"), "extraction functions").Fix("Write a transform, and filter on its name.")
	}
	return setting.Blamed{Expr: expr.Apply(expr.Try1(read(r).test).SeeingNulls(), r.scope(r.String(key, ""))), Node: r.Node}
}
