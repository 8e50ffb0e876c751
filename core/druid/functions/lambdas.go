package functions

import (
	"errors"
	"slices"

	"forebay/core/diag"
	"forebay/core/druid/setting"
	"forebay/core/druid/value"
	"forebay/core/expr"
	"forebay/core/limits"
	"forebay/core/table"
)

// results is a Mixed result that is filled row by row.
type results struct{ expr.Result }

func newResults(rows int) *results {
	return &results{expr.Result{Column: table.Blank(table.Mixed, rows)}}
}

// set keeps a row's first error, and reports whether it has none.
func (r *results) set(row int, v table.Value, err error) bool {
	if err != nil && r.Errors.At(row) == nil {
		if r.Errors == nil {
			r.Errors = make(expr.Errors, len(r.Values))
		}
		r.Errors[row] = err
	}
	if r.Errors.At(row) != nil {
		v = null
	}
	r.Values[row] = v
	return r.Errors.At(row) == nil
}

func addLambdas(r *registry) {
	r.add("map(lambda, array)", "Applies a lambda to each element.", "map((x) -> x * 2, [1, 2])", "[2,4]", mapping(mapped, null))
	r.add("cartesian_map(lambda, array...)", "Applies a lambda to each combination of elements.",
		"cartesian_map((x, y) -> x + y, [1, 2], [10, 20])", "[11,21,12,22]", mapping(mapped, null))
	r.add("filter(lambda, array)", "The elements for which a lambda is true; null if there are none.",
		"filter((x) -> x > 1, [1, 2])", "[2]", mapping(filtered, null))
	r.add("any(lambda, array)", "Whether a lambda is true for some element.", "any((x) -> x > 1, [1, 2])", "1", mapping(matching(true), value.Flag(false)))
	r.add("all(lambda, array)", "Whether a lambda is true for every element.", "all((x) -> x > 1, [1, 2])", "0", mapping(matching(false), value.Flag(false)))
	r.add("fold(lambda, array, start)", "Accumulates over the elements, in the type of start.", "fold((x, sum) -> x + sum, [1, 2], 0)", "3", folding)
	r.add("cartesian_fold(lambda, array, others...)", "As fold, over each combination. The last argument is the start.",
		"cartesian_fold((x, y, sum) -> x * y + sum, [1, 2], [10], 0)", "30", folding)
}

// combinations holds, for the rows of a selection, each combination of the elements of some arrays.
type combinations struct {
	*results
	// inputs are the values that the arrays came from.
	inputs []expr.Result
	// positions has the row of each combination, and params its elements. Those of a row lie from starts[row] up to starts[row+1].
	positions []int32
	params    [][]table.Value
	starts    []int
	// absent holds the rows where some array is null.
	absent table.Bitmap
}

func combine(rows expr.Selection, arrays []expr.Expr, asArray func(table.Value) table.Value) *combinations {
	c := &combinations{results: newResults(rows.Len()), params: make([][]table.Value, len(arrays)), starts: make([]int, 1, rows.Len()+1)}
	for _, source := range arrays {
		c.inputs = append(c.inputs, source.Eval(rows))
	}
	lists := make([][]table.Value, len(arrays))
	for row := range rows.Len() {
		count := 1
		for i := range lists {
			list := asArray(c.inputs[i].Value(row))
			if !c.set(row, null, c.inputs[i].Errors.At(row)) || list.IsNull() {
				c.absent.Add(row)
			}
			lists[i], count = list.Elements(), min(count*len(list.Elements()), limits.CrossProductRows+1)
		}
		if len(c.positions)+count > limits.CrossProductRows {
			c.set(row, null, setting.Unsupported("lambdas over more than %s elements in one batch of rows", diag.Thousands(limits.CrossProductRows)))
			count = 0
		}
		c.addRow(row, count, lists)
	}
	return c
}

func (c *combinations) addRow(row, count int, lists [][]table.Value) {
	for number := range count {
		c.positions = append(c.positions, int32(row))
		for i, list := range slices.Backward(lists) {
			c.params[i], number = append(c.params[i], list[number%len(list)]), number/len(list)
		}
	}
	c.starts = append(c.starts, len(c.positions))
}

// reducer makes a row's result from its first input and the lambda's answers. It says how many of them Druid would have asked for.
type reducer func(lambda Lambda, input table.Value, answers []table.Value) (result table.Value, used int)

// mapper applies a lambda to every combination, and reduces the answers of each row.
type mapper struct {
	lambda  Lambda
	arrays  []expr.Expr
	asArray func(table.Value) table.Value
	reduce  reducer
	ifNull  table.Value
}

func (mapper) Kind() table.Kind { return table.Mixed }

func (m mapper) Eval(rows expr.Selection) expr.Result {
	c := combine(rows, m.arrays, m.asArray)
	answers := m.lambda.call(rows, c.positions, c.params...)
	for row := range rows.Len() {
		start, result, used := c.starts[row], m.ifNull, 0
		if !c.absent.Has(row) {
			result, used = m.reduce(m.lambda, c.inputs[0].Value(row), answers.Values[start:c.starts[row+1]])
		}
		if c.set(row, result, nil) && answers.Errors != nil {
			c.set(row, result, answers.Errors[start:start+used].First())
		}
	}
	return c.Result
}

func lambdaOf(args []expr.Expr) (Lambda, error) {
	lambda, is := args[0].(Lambda)
	if !is || lambda.Params != len(args)-1 {
		return lambda, errors.New("the first argument must be a lambda with a parameter for each later one, as in (x) -> x + 1")
	}
	return lambda, nil
}

func mapping(reduce reducer, ifNull table.Value) Binder {
	return func(_ Env, args []expr.Expr) (expr.Expr, error) {
		lambda, err := lambdaOf(args)
		return mapper{lambda, args[1:], value.AsArray, reduce, ifNull}, err
	}
}

// Spread applies a lambda to values that it takes for scalars, and where some are arrays, to each combination of
// their elements. That is what filters and aggregators, unlike transforms, do with a list.
func Spread(lambda Lambda, inputs []expr.Expr) expr.Expr {
	asArray := func(v table.Value) table.Value {
		if len(v.Elements()) > 0 {
			return v
		}
		return table.OfList([]table.Value{v})
	}
	return mapper{lambda, inputs, asArray, func(_ Lambda, input table.Value, answers []table.Value) (table.Value, int) {
		if len(answers) == 1 {
			return answers[0], 1
		}
		return mapped(lambda, input, answers)
	}, null}
}

func mapped(lambda Lambda, input table.Value, answers []table.Value) (table.Value, int) {
	array := value.ArrayOf(answers, value.TypeOf(input).Element())
	if t := value.TypeOf(array); len(answers) > 0 && t.IsFlat() {
		array, _ = value.Cast(array, value.Wider(t, literalType(lambda.Expr)))
	}
	return array, len(answers)
}

// literalType gives the widest of the literals that an expression chooses among. Druid types a lambda's answers by
// all of its branches, whichever are taken.
func literalType(e expr.Expr) (widest value.Type) {
	var choices []expr.Expr
	switch e := e.(type) {
	case expr.Constant:
		if !e.Value.IsNull() {
			return value.TypeOf(e.Value)
		}
	case setting.Blamed:
		return literalType(e.Expr)
	case firstPresent:
		choices = e
	case expr.Case:
		widest = literalType(e.Else)
		for _, branch := range e.Branches {
			widest = value.Wider(widest, literalType(branch.Then))
		}
	}
	for _, choice := range choices {
		widest = value.Wider(widest, literalType(choice))
	}
	return widest
}

func filtered(_ Lambda, input table.Value, answers []table.Value) (table.Value, int) {
	var kept []table.Value
	input = value.AsArray(input)
	for i, answer := range answers {
		if value.IsTrue(answer) {
			kept = append(kept, input.Elements()[i])
		}
	}
	if kept == nil {
		return null, len(answers)
	}
	return value.Array(value.TypeOf(input).Element(), kept), len(answers)
}

func matching(decisive bool) reducer {
	return func(_ Lambda, _ table.Value, answers []table.Value) (table.Value, int) {
		if i := slices.IndexFunc(answers, func(answer table.Value) bool { return value.IsTrue(answer) == decisive }); i >= 0 {
			return value.Flag(decisive), i + 1
		}
		return value.Flag(!decisive), len(answers)
	}
}

type folder struct {
	lambda Lambda
	arrays []expr.Expr
	start  expr.Expr
}

func folding(_ Env, args []expr.Expr) (expr.Expr, error) {
	lambda, err := lambdaOf(args)
	return folder{lambda, args[1 : len(args)-1], args[len(args)-1]}, err
}

func (folder) Kind() table.Kind { return table.Mixed }

// Eval takes one step of every row that has one left, until none has.
func (f folder) Eval(rows expr.Selection) expr.Result {
	c, start := combine(rows, f.arrays, value.AsArray), f.start.Eval(rows)
	var active []int32
	for row := range rows.Len() {
		if c.set(row, null, start.Errors.At(row)) && !c.absent.Has(row) {
			c.Values[row], active = start.Value(row), append(active, int32(row))
		}
	}
	for step := 0; len(active) > 0; step++ {
		active = slices.DeleteFunc(active, func(row int32) bool { return c.starts[row]+step == c.starts[row+1] })
		picked := make([]int32, len(active))
		for i, row := range active {
			picked[i] = int32(c.starts[row] + step)
		}
		var params [][]table.Value
		for _, elements := range c.params {
			params = append(params, table.Gather(elements, picked))
		}
		answers := f.lambda.call(rows, active, append(params, table.Gather(c.Values, active))...)
		for i, row := range active {
			c.set(int(row), accumulated(answers.Value(i), value.TypeOf(start.Value(int(row)))), answers.Errors.At(i))
		}
	}
	return c.Result
}

// accumulated reads a step's answer in the type of the start. An array passes for a string, and is no number.
func accumulated(answer table.Value, as value.Type) table.Value {
	if answer.Kind() == table.List && as == value.String {
		return answer
	}
	cast, _ := value.Cast(answer, as)
	return cast
}
