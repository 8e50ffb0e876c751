package flatten

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/itchyny/gojq"

	"forebay/core/druid/setting"
	"forebay/core/limits"
)

// jqFunctions and jqMath are the functions of jackson-jq 0.0.10, the older jq that Druid runs. The latter always give a double.
const (
	jqFunctions = "add all any arrays ascii_downcase ascii_upcase booleans capture combinations contains del empty endswith error " +
		"explode first flatten from_entries fromjson group_by gsub has implode in index indices infinite inside isinfinite isnan " +
		"iterables join keys keys_unsorted last leaf_paths length limit ltrimstr map map_values match max max_by min min_by nan not " +
		"nth nulls numbers objects paths range recurse reverse rindex rtrimstr scalars scan select sort sort_by split splits " +
		"startswith strings sub test to_entries tojson tonumber tostring transpose type unique unique_by until utf8bytelength " +
		"values walk while with_entries"
	jqMath = "acos asin atan cbrt cos cosh exp exp10 exp2 floor log log10 log2 sin sinh sqrt tan tanh"
)

// jqPrelude redefines what gojq does otherwise. Above all it sorts the keys of objects, where Druid keeps their order.
const jqPrelude = `def _values: if type == "object" then [.[keys_unsorted[]]] else . end;
def to_entries: [keys_unsorted[] as $k | {key: $k, value: .[$k]}];
def with_entries(f): to_entries | map(f) | from_entries;
def map(f): [_values[] | f];
def leaf_paths: paths(type != "array" and type != "object" and . != null);
def _split($separator): split($separator);
def split($separator): if . == "" and $separator != "" then [""] else _split($separator) end;
def _plus($right; $left): _fits($left; $right; false) | $left + $right;
def _times($right; $left): _fits($left; $right; true) | $left * $right;
def _sum: add;
def add: _small | _sum;
def _joined($separator): join($separator);
def join($separator): _small | _joined($separator);
def _flat: flatten;
def flatten: _small | _flat;
def tojson: _small | _tojson;
def tostring: _small | if type == "string" then . else _tojson end;
def _noText: select(type != "string");
def _indexable: if type == "string" then error("a string cannot be indexed") else . end;
def _whole: if type == "number" and (_tojson | contains(".")) then error("% needs whole numbers") else . end; .`

// dialect changes a query to mean in gojq what it means in Druid.
type dialect struct {
	// functions are the names that the query may call, beside jqMath.
	functions []string
	// updates says that the query changes values in place, for which its paths must stay as they are.
	updates bool
	err     error
}

func parseJQ(text string) (*gojq.Query, error) {
	const mostBytes = 16 * limits.Nesting // it is compiled again for each batch
	if len(text) > mostBytes {
		return nil, setting.Unsupported("a jq query of more than %d bytes", mostBytes)
	}
	query, err := gojq.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("the jq query is not valid: %w", err)
	}
	if nestsPast(reflect.ValueOf(query), limits.Nesting) { // gojq's compiler recurses without a bound
		return nil, setting.Unsupported("a jq query that nests or chains more than %d levels", limits.Nesting)
	}
	d := dialect{functions: strings.Fields(jqFunctions)}
	walkSyntax(reflect.ValueOf(query), d.survey)
	walkSyntax(reflect.ValueOf(query), d.adapt)
	prelude, _ := gojq.Parse(jqPrelude)
	query.FuncDefs = slices.Concat(prelude.FuncDefs, query.FuncDefs)
	return query, d.err
}

func (d *dialect) survey(node any) {
	switch node := node.(type) {
	case *gojq.FuncDef:
		d.functions = append(d.functions, node.Name)
		for _, param := range node.Args {
			d.functions = append(d.functions, strings.TrimPrefix(param, "$"))
		}
	case *gojq.Func:
		d.updates = d.updates || node.Name == "del"
	case *gojq.Query:
		d.updates = d.updates || node.Op >= gojq.OpAssign
	case *gojq.If:
		if node.Else == nil {
			d.err = errors.New("in Druid's jq, an if needs an else")
		}
	}
}

func (d *dialect) adapt(node any) {
	if query, is := node.(*gojq.Query); is && query.Op == gojq.OpMod {
		query.Left, query.Right = &gojq.Query{Term: piped(query.Left, "_whole")}, &gojq.Query{Term: piped(query.Right, "_whole")}
	}
	if query, is := node.(*gojq.Query); is && (query.Op == gojq.OpAdd || query.Op == gojq.OpMul) {
		checked := &gojq.Func{Name: "_plus", Args: []*gojq.Query{query.Right, query.Left}}
		if query.Op == gojq.OpMul {
			checked.Name = "_times"
		}
		*query = gojq.Query{FuncDefs: query.FuncDefs, Term: &gojq.Term{Type: gojq.TermTypeFunc, Func: checked}}
	}
	switch term, is := node.(*gojq.Term); {
	case !is:
	case strings.ContainsAny(term.Number, ".eE"), term.Func != nil && slices.Contains(strings.Fields(jqMath), term.Func.Name):
		*term = *piped(&gojq.Query{Term: new(*term)}, "_double")
	case term.Func != nil && term.Func.Name[0] != '$' && !slices.Contains(d.functions, term.Func.Name):
		message := &gojq.Term{Type: gojq.TermTypeString, Str: &gojq.String{Str: "Druid's jq has no function " + term.Func.Name}}
		term.Func = &gojq.Func{Name: "error", Args: []*gojq.Query{{Term: message}}}
	case !d.updates:
		adaptSuffixes(term)
	}
}

// walkSyntax visits every node of gojq's tree, children first.
func walkSyntax(v reflect.Value, visit func(node any)) {
	for _, child := range childrenOf(v) {
		walkSyntax(child, visit)
	}
	if v.Kind() == reflect.Pointer && !v.IsNil() {
		visit(v.Interface())
	}
}

// nestsPast counts queries, patterns, signs and suffixes as levels, and goes no deeper than it must.
func nestsPast(v reflect.Value, levels int) bool {
	switch v.Type() {
	case reflect.TypeFor[*gojq.Query](), reflect.TypeFor[*gojq.Pattern](), reflect.TypeFor[*gojq.Unary]():
		levels--
	case reflect.TypeFor[[]*gojq.Suffix]():
		levels -= v.Len()
	}
	return slices.ContainsFunc(childrenOf(v), func(child reflect.Value) bool { return levels < 0 || nestsPast(child, levels) })
}

func childrenOf(v reflect.Value) (children []reflect.Value) {
	switch {
	case v.Kind() == reflect.Slice:
		for i := range v.Len() {
			children = append(children, v.Index(i))
		}
	case v.Kind() == reflect.Pointer && !v.IsNil():
		for _, field := range v.Elem().Fields() {
			children = append(children, field)
		}
	}
	return children
}

// adaptSuffixes turns each x[] of a term into (x | _values)[], and keeps x[0] from giving a string's character.
func adaptSuffixes(term *gojq.Term) {
	suffixes := term.SuffixList
	if term.SuffixList = nil; isSubscript(term.Index) {
		suffixes = slices.Insert(suffixes, 0, &gojq.Suffix{Index: term.Index})
		*term = gojq.Term{Type: gojq.TermTypeIdentity}
	}
	for i, suffix := range suffixes {
		switch before := (&gojq.Query{Term: new(*term)}); {
		case suffix.Iter:
			*term = *piped(before, "_values")
		case !isSubscript(suffix.Index):
		case i+1 < len(suffixes) && suffixes[i+1].Optional:
			*term = *piped(before, "_noText")
		default:
			*term = *piped(before, "_indexable")
		}
		term.SuffixList = append(term.SuffixList, suffix)
	}
}

func isSubscript(index *gojq.Index) bool { return index != nil && index.Start != nil && !index.IsSlice }

// piped gives (query | function).
func piped(query *gojq.Query, function string) *gojq.Term {
	call := &gojq.Query{Term: &gojq.Term{Type: gojq.TermTypeFunc, Func: &gojq.Func{Name: function}}}
	return &gojq.Term{Type: gojq.TermTypeQuery, Query: &gojq.Query{Left: query, Op: gojq.OpPipe, Right: call}}
}
