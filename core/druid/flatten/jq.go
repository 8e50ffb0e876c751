package flatten

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"sync"

	"github.com/itchyny/gojq"

	"forebay/core/diag"
	"forebay/core/druid/setting"
	"forebay/core/druid/value"
	"forebay/core/expr"
	"forebay/core/limits"
	"forebay/core/table"
)

// A chain of keys and indexes, as most queries are, needs only one part of the event, and no copy of it.
var (
	chain     = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\.[A-Za-z_]\w*(\.[A-Za-z_]\w*|\[\d{1,9}\])*$`) })
	chainLink = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\w+`) })
)

func (f *Fields) jqKernel(text string) (kernel expr.Kernel, err error) {
	if chain().MatchString(text) {
		var links []link
		for _, word := range chainLink().FindAllString(text, -1) {
			if index, err := strconv.Atoi(word); err == nil {
				links = append(links, link{index: index})
			} else {
				links = append(links, link{key: word})
			}
		}
		f.inEvent[links[0].key] = true
		return expr.Try1(func(event table.Value) (table.Value, error) { return follow(links, event) }), nil
	}
	f.everyKey = true
	query, err := parseJQ(text)
	if err == nil {
		_, err = newJQRun(text, query)
	}
	if err != nil {
		return kernel, err
	}
	return expr.Kernel{Result: table.Mixed, Apply: func(frame *expr.Frame) table.Column {
		run, _ := newJQRun(text, query)
		return expr.Try1(run.first).Apply(frame)
	}}, nil
}

// link is a key or, if that is empty, an index.
type link struct {
	key   string
	index int
}

func follow(links []link, v table.Value) (table.Value, error) {
	for _, l := range links {
		switch elements := v.Elements(); {
		case v.IsNull():
		case l.key != "" && v.Kind() == table.Object:
			v, _ = v.Lookup(l.key)
		case l.key != "":
			return v, fmt.Errorf("jq cannot index %s with %s", value.Show(v), diag.Quote(l.key))
		case v.Kind() != table.List:
			return v, fmt.Errorf("jq cannot index %s with %d", value.Show(v), l.index)
		case l.index < len(elements):
			v = elements[l.index]
		default:
			v = table.Value{}
		}
	}
	if holdsFloat(v) {
		values := newJQValues("")
		v = values.fromJQ(values.toJQ(v), 0)
	}
	return v, nil
}

// holdsFloat finds protobuf's floats, the only values that jq does not give back as they are.
func holdsFloat(v table.Value) bool {
	return v.Kind() == table.Float || slices.ContainsFunc(v.Elements(), holdsFloat) ||
		slices.ContainsFunc(v.Members(), func(member table.Member) bool { return holdsFloat(member.Value) })
}

// jqRun is a query, compiled for one goroutine.
type jqRun struct {
	code *gojq.Code
	*jqValues
	budget   stepBudget
	tooLarge bool
}

func newJQRun(text string, query *gojq.Query) (run *jqRun, err error) {
	run = &jqRun{jqValues: newJQValues(text), budget: stepBudget{Context: context.Background()}}
	run.code, err = gojq.Compile(query,
		gojq.WithFunction("keys_unsorted", 0, 0, func(v any, _ []any) any { return run.keysOf(v) }),
		gojq.WithFunction("_fits", 3, 3, func(_ any, args []any) any { return run.checkSize(args[0], args[1], args[2] == true) }),
		gojq.WithFunction("_small", 0, 0, func(v any, _ []any) any { return run.checkWhole(v) }),
		gojq.WithFunction("_double", 0, 0, func(v any, _ []any) any { return run.asDouble(v) }),
		gojq.WithFunction("_tojson", 0, 0, func(v any, _ []any) any { return value.JSONText(run.fromJQ(v, 0)) }))
	if err != nil {
		return nil, fmt.Errorf("the jq query is not valid: %w", err)
	}
	return run, nil
}

// checkSize comes before + and *, by which a few steps can ask for all memory.
func (r *jqRun) checkSize(left, right any, multiplies bool) any {
	bytes := bytesOf(left) + bytesOf(right)
	if multiplies && bytes > 0 {
		bytes *= max(r.countOf(left), r.countOf(right))
	}
	if r.tooLarge = r.tooLarge || bytes > float64(limits.GrownBytes); r.tooLarge {
		return errors.New("too large")
	}
	return nil
}

// checkWhole comes before whatever writes a value out. One that holds a part twice, many times over, is small until then.
func (r *jqRun) checkWhole(v any) any {
	room := float64(limits.GrownBytes)
	if r.tooLarge = r.tooLarge || !fitsIn(&room, v, 0); r.tooLarge {
		return errors.New("too large")
	}
	return v
}

// fitsIn leaves what nests too deeply to fromJQ.
func fitsIn(room *float64, v any, depth int) bool {
	if *room -= bytesOf(v); *room < 0 || depth > limits.TreeHeight {
		return *room >= 0
	}
	object, _ := v.(map[string]any)
	for key, member := range object {
		if *room -= float64(len(key) + 2*elementBytes); !fitsIn(room, member, depth+1) {
			return false
		}
	}
	list, _ := v.([]any)
	return !slices.ContainsFunc(list, func(element any) bool { return !fitsIn(room, element, depth+1) })
}

const elementBytes = 16

func bytesOf(v any) float64 {
	text, _ := v.(string)
	list, _ := v.([]any)
	return float64(len(text) + elementBytes*len(list))
}

// countOf gives 0 for all but numbers.
func (r *jqRun) countOf(v any) float64 {
	if gojq.TypeOf(v) != "number" {
		return 0
	}
	return value.Real(r.fromJQ(v, 0))
}

// first gives the query's first output. An error in a later one counts too.
func (r *jqRun) first(event table.Value) (first table.Value, err error) {
	r.forget()
	r.budget.steps, r.tooLarge = 0, false
	outputs := r.code.RunWithContext(&r.budget, r.toJQ(event))
	for count := 0; ; count++ {
		output, more := outputs.Next()
		r.checkWhole(output)
		switch failure, failed := output.(error); {
		case r.budget.Err() != nil:
			return first, setting.Unsupported("a jq query that takes more than %s steps", diag.Thousands(limits.JQSteps))
		case r.tooDeep:
			return first, setting.Unsupported("a jq result that nests deeper than %d levels", limits.TreeHeight)
		case r.tooLarge:
			return first, setting.Unsupported("results that pass Forebay's limit of %d MiB", limits.GrownBytes>>20)
		case failed:
			return first, fmt.Errorf("jq stops: %s", diag.Clip(failure.Error()))
		case !more && count == 0:
			return first, errors.New("the jq query gives no output; end it with // null")
		case !more:
			return first, nil
		case count == 0:
			first = r.fromJQ(output, 0)
		}
	}
}

// stepBudget ends a query by its steps, each of which asks for Done, since timers do not fire in WebAssembly.
type stepBudget struct {
	context.Context
	steps int
}

func (b *stepBudget) Done() <-chan struct{} {
	if b.steps++; b.Err() == nil {
		return nil
	}
	done := make(chan struct{})
	close(done)
	return done
}

func (b *stepBudget) Err() error {
	if b.steps > limits.JQSteps {
		return context.Canceled
	}
	return nil
}
