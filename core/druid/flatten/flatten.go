// Package flatten finds the fields of an event: its top-level keys, and those that a flattenSpec defines.
// Its expressions read the event from the first column of a batch, and each top-level key from a column of its own.
package flatten

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"forebay/core/diag"
	"forebay/core/druid/setting"
	"forebay/core/expr"
	"forebay/core/java/jsonpath"
	"forebay/core/jsondoc"
	"forebay/core/table"
)

// Field is one entry of a flattenSpec.
type Field struct {
	Name  string
	Node  *jsondoc.Node
	Value expr.Expr
}

// Fields knows what each name stands for, and which parts of an event have been asked for.
type Fields struct {
	Defined []Field
	// ListsKeys says whether top-level keys can be discovered as dimensions.
	ListsKeys bool
	// Width counts the columns that the expressions given so far need.
	Width int

	columns map[string]int
	// inEvent holds the keys that are looked up in the event itself.
	inEvent  map[string]bool
	everyKey bool
}

// Read reads a flattenSpec, which may be absent. The keys' columns start at firstColumn.
func Read(spec *setting.Object, firstColumn int) *Fields {
	f := &Fields{ListsKeys: spec.Flag("useFieldDiscovery", true), Width: firstColumn, columns: map[string]int{}, inEvent: map[string]bool{}}
	for _, node := range spec.List("fields") {
		field := Field{Name: node.Text, Node: node}
		if node.Kind == jsondoc.String {
			field.Value = f.key(field.Name)
		} else {
			field = f.readField(spec.Open(node))
		}
		if _, repeated := f.Find(field.Name); repeated {
			spec.Fail(node, "druid/duplicate-name", "two flatten fields are named %s", diag.Quote(field.Name))
		}
		f.Defined = append(f.Defined, field)
	}
	return f
}

func (f *Fields) readField(o *setting.Object) Field {
	o.Require("name")
	field := Field{Name: o.String("name", ""), Node: o.Node, Value: expr.Constant{Type: table.Mixed}}
	source, keys := o.At("expr"), o.Strings("nodes")
	var read func(event table.Value) (table.Value, error)
	var err error
	switch kind := o.ChoiceInAnyCase("type", "", "root", "path", "jq", "tree"); {
	case kind == "root":
		field.Value = f.key(o.String("expr", field.Name))
	case kind == "tree" && len(keys) == 0:
		o.Refuse(o.Get("nodes"), "druid/missing-setting", "a tree field needs a list of keys in nodes")
	case kind == "tree":
		f.inEvent[keys[0]], read = true, treeReader(keys)
	case kind == "" || !o.Require("expr"):
	case kind == "path":
		read, err = f.pathReader(o.String("expr", ""), o.Reader)
	default:
		var kernel expr.Kernel
		if kernel, err = f.jqKernel(o.String("expr", "")); err == nil {
			field.Value = setting.Blamed{Expr: ofEvent(kernel), Node: source}
		}
	}
	if err != nil {
		o.Fail(source, "druid/bad-path", "%w", err)
	} else if read != nil {
		field.Value = setting.Blamed{Expr: ofEvent(expr.Try1(read)), Node: source}
	}
	return field
}

func ofEvent(kernel expr.Kernel) expr.Expr { return expr.Apply(kernel, expr.Field{Type: table.Mixed}) }

// Find gives the flatten field of a name.
func (f *Fields) Find(name string) (Field, bool) {
	if i := slices.IndexFunc(f.Defined, func(field Field) bool { return field.Name == name }); i >= 0 {
		return f.Defined[i], true
	}
	return Field{}, false
}

// Column gives the raw values of a name: a flatten field's, even where those are null, or else a top-level key's.
func (f *Fields) Column(name string) expr.Expr {
	if field, found := f.Find(name); found {
		return field.Value
	}
	return f.key(name)
}

// Use says how the expressions given so far read a top-level key: from its column, unless that is 0, and by looking it up
// in the event.
func (f *Fields) Use(key string) (column int, inEvent bool) {
	return f.columns[key], f.everyKey || f.inEvent[key]
}

// NewColumn adds a column to the batch, and gives its place.
func (f *Fields) NewColumn() int {
	f.Width++
	return f.Width - 1
}

func (f *Fields) key(key string) expr.Expr {
	if f.columns[key] == 0 {
		f.columns[key] = f.NewColumn()
	}
	return expr.Field{Index: f.columns[key], Type: table.Mixed}
}

func treeReader(keys []string) func(table.Value) (table.Value, error) {
	return func(v table.Value) (table.Value, error) {
		for _, key := range keys {
			v, _ = v.Lookup(key)
		}
		return v, nil
	}
}

// underOneKey matches a path that stays inside one top-level key.
var underOneKey = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\$\.(\w+)(?:[.\[][^$]*)?$`) })

func (f *Fields) pathReader(text string, r *setting.Reader) (func(table.Value) (table.Value, error), error) {
	path, err := jsonpath.CompileForTrees(text, r.Regex)
	if err != nil {
		return nil, err
	}
	if match := underOneKey().FindStringSubmatch(text); match != nil {
		f.inEvent[match[1]] = true
	} else {
		f.everyKey = true
	}
	return func(event table.Value) (table.Value, error) {
		v, err := path.Read(event)
		if v.Kind() == table.Int {
			v = table.OfLong(v.Int())
		}
		return v, err
	}, nil
}

// ReadsKeyStarting reports whether a top-level key with a prefix has been asked for by name.
func (f *Fields) ReadsKeyStarting(prefix string) bool {
	for _, key := range slices.AppendSeq(slices.Collect(maps.Keys(f.columns)), maps.Keys(f.inEvent)) {
		if strings.HasPrefix(key, prefix) {
			return true
		}
	}
	return false
}
