// Package functions is the registry of Druid's expression functions and operators, as of 33.0.0. Each is declared
// once, with its signature, its description and an example. All take and give typed values in Mixed columns.
package functions

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"forebay/core/druid/setting"
	"forebay/core/druid/value"
	"forebay/core/expr"
	"forebay/core/java/regex"
	"forebay/core/limits"
	"forebay/core/table"
)

// Function is one entry of the registry.
type Function struct {
	Name, Group string
	// Signature shows optional arguments in square brackets, and "..." where the last may repeat.
	// A parameter is called "array" or "others" if it takes an array whole, and "lambda" if it is one.
	Signature string
	Doc       string
	// Example is an expression, and Result its value as JSON.
	Example, Result string
	Params          []string
	// Least and Most bound the number of arguments.
	Least, Most int
	// Bind is nil for a function that Forebay does not simulate.
	Bind Binder
}

// Binder applies a function to its arguments. A lambda among them is a Lambda.
type Binder func(env Env, args []expr.Expr) (expr.Expr, error)

// Env is what a function may know of the run.
type Env struct {
	Now   int64
	Regex regex.Options
	// Warn reports a trap in a constant argument.
	Warn func(code, message string)
}

type registry struct {
	all    []*Function
	byName map[string]*Function
	group  string
}

var entries = sync.OnceValue(func() *registry {
	r := &registry{byName: map[string]*Function{}}
	for _, group := range []struct {
		name string
		add  func(*registry)
	}{
		{"Operators", addOperators}, {"Conditions and types", addConditions}, {"Text", addText}, {"Patterns", addPatterns},
		{"Numbers", addNumbers}, {"Time", addTime}, {"Arrays", addArrays}, {"Lambdas", addLambdas}, {"JSON", addJSON},
		{"IP addresses", addAddresses},
	} {
		r.group = group.name
		group.add(r)
	}
	for name := range strings.FieldsSeq("lookup hyper_unique hyper_unique_add hyper_unique_estimate hyper_unique_round_estimate " +
		"complex_decode_base64 decode_base64_complex json_paths array_quantile subtract_months " +
		"theta_sketch_estimate hll_sketch_estimate") {
		r.byName[name] = &Function{Name: name}
	}
	return r
})

// All lists the simulated functions and operators by group.
func All() []*Function { return entries().all }

// Lookup finds a function by its name in any case, or an operator by its sign.
func Lookup(name string) (*Function, bool) {
	f, found := entries().byName[strings.ToLower(name)]
	return f, found
}

// TakesArray reports whether the argument at a position is an array, taken whole.
func (f *Function) TakesArray(position int) bool {
	if len(f.Params) == 0 {
		return false
	}
	param := f.Params[min(position, len(f.Params)-1)]
	return param == "array" || param == "others"
}

func (r *registry) add(signature, doc, example, result string, bind Binder) {
	name, params, _ := strings.Cut(signature, "(")
	required, _, _ := strings.Cut(params, "[")
	split := func(params string) []string {
		return strings.FieldsFunc(params, func(c rune) bool { return strings.ContainsRune("[], .)", c) })
	}
	f := &Function{
		Name: name, Group: r.group, Signature: signature, Doc: doc, Example: example, Result: result,
		Params: split(params), Least: len(split(required)), Most: len(split(params)), Bind: bind,
	}
	if strings.Contains(params, "...") {
		f.Most = math.MaxInt
	}
	r.all, r.byName[strings.ToLower(name)] = append(r.all, f), f
}

var null table.Value

// row is the arguments of one call, and the memory that the calls of a batch share.
type row struct {
	args    []table.Value
	err     error
	arena   table.Arena
	scratch []byte
	grown   int
}

// scalar computes one row. It reports an error through the row.
type scalar func(r *row) table.Value

func (s scalar) apply(args ...expr.Expr) expr.Expr {
	return expr.Apply(expr.Kernel{Result: table.Mixed, SeesNulls: true, Apply: func(frame *expr.Frame) table.Column {
		results, r := table.Blank(table.Mixed, frame.Rows), row{args: make([]table.Value, len(args))}
		for i := range results.Values {
			if frame.Skipped.Has(i) {
				continue
			}
			for position := range r.args {
				r.args[position] = frame.Args[position].Value(i)
			}
			if results.Values[i] = s(&r); r.err != nil {
				frame.Fail(i, r.err)
				results.Values[i], r.err = null, nil
			}
		}
		return results
	}}, args...)
}

// lenient binds a function that sees null arguments.
func lenient(s scalar) Binder {
	return func(_ Env, args []expr.Expr) (expr.Expr, error) { return s.apply(args...), nil }
}

// strict binds a function that gives null if any argument is null.
func strict(s scalar) Binder {
	return lenient(func(r *row) table.Value {
		if slices.ContainsFunc(r.args, table.Value.IsNull) {
			return null
		}
		return s(r)
	})
}

// prepared binds a function whose arguments after the first must be constants. It sees them once, in a row.
func prepared(prepare func(env Env, constants *row) scalar) Binder {
	return func(env Env, args []expr.Expr) (expr.Expr, error) {
		constants := &row{args: make([]table.Value, len(args))}
		for i := 1; i < len(args); i++ {
			constant, is := args[i].(expr.Constant)
			if !is {
				return nil, fmt.Errorf("argument %d must be a literal", i+1)
			}
			constants.args[i] = constant.Value
		}
		s := prepare(env, constants)
		if constants.err != nil {
			return nil, constants.err
		}
		return s.apply(args[0]), nil
	}
}

// preparedIfConstant is prepared for a function that also takes arguments that vary, and then prepares for each row.
func preparedIfConstant(prepare func(env Env, constants *row) scalar) Binder {
	return func(env Env, args []expr.Expr) (expr.Expr, error) {
		if !slices.ContainsFunc(args[1:], func(arg expr.Expr) bool { _, is := arg.(expr.Constant); return !is }) {
			return prepared(prepare)(env, args)
		}
		env.Warn = func(string, string) {}
		return scalar(func(r *row) table.Value {
			if s := prepare(env, r); r.err == nil {
				return s(r)
			}
			return null
		}).apply(args...), nil
	}
}

// arg gives null for an optional argument that is left out.
func (r *row) arg(position int) table.Value {
	if position < len(r.args) {
		return r.args[position]
	}
	return null
}

func (r *row) text(position int) (string, bool) { return value.Text(r.arg(position)) }

func (r *row) int(position int) int { return value.Int(r.arg(position)) }

// check keeps the first error, and reports whether there is none.
func (r *row) check(err error) bool {
	if r.err == nil {
		r.err = err
	}
	return r.err == nil
}

func (r *row) fail(format string, args ...any) table.Value {
	r.check(fmt.Errorf(format, args...))
	return null
}

func (r *row) cast(v table.Value, to value.Type) table.Value {
	cast, err := value.Cast(v, to)
	r.check(err)
	return cast
}

// keep makes a string of text that was built in the scratch buffer.
func (r *row) keep(text []byte) table.Value {
	r.scratch = text[:0]
	return table.OfString(r.arena.Text(table.View(text)))
}

// grow counts bytes before they are made, where a small argument can ask for many.
func (r *row) grow(bytes int) bool {
	if r.grown = min(r.grown+bytes, limits.GrownBytes+1); r.grown > limits.GrownBytes {
		return r.check(setting.Unsupported("results that pass Forebay's limit of %d MiB", limits.GrownBytes>>20))
	}
	return true
}

// Typed reads a column of raw values as an expression sees it.
func Typed(raw expr.Expr) expr.Expr {
	return expr.Apply(expr.Kernel{Result: table.Mixed, SeesNulls: true, Apply: typeAll}, raw)
}

// typeAll copies only a column that has a value to change.
func typeAll(frame *expr.Frame) table.Column {
	cells, isCopy := frame.Values(0), false
	for row, v := range cells {
		if kind := v.Kind(); kind != table.Bool && kind != table.Float && kind != table.List && v.Tag() == 0 {
			continue
		}
		if !isCopy {
			cells, isCopy = slices.Clone(cells), true
		}
		cells[row] = value.Typed(v)
	}
	return table.Column{Values: cells}
}

// Literal makes a constant of a typed value.
func Literal(v table.Value) expr.Expr { return expr.Constant{Value: v, Type: table.Mixed} }
