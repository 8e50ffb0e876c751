// Package spec reads an ingestion spec, checks it as Druid 33.0.0 does, and binds what it says about rows.
package spec

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"forebay/core/diag"
	"forebay/core/druid/expression"
	"forebay/core/druid/filter"
	"forebay/core/druid/flatten"
	"forebay/core/druid/metric"
	"forebay/core/druid/protos"
	"forebay/core/druid/setting"
	"forebay/core/expr"
	"forebay/core/java/regex"
	"forebay/core/jsondoc"
	"forebay/core/table"
)

// The columns of the batches that a spec's expressions read.
const (
	// EventColumn holds the events, as raw values. An object has only the keys that are looked up in it.
	EventColumn = iota
	// EventTimeColumn holds what the timestampSpec gives, which transforms see as __time.
	EventTimeColumn
	// RowTimeColumn holds that or the transform of __time, which filters and metrics see.
	RowTimeColumn
	// StoredTimeColumn holds the start of its bucket.
	StoredTimeColumn
	// The Fields number the columns from FirstKeyColumn on, which hold raw values.
	FirstKeyColumn
)

// TimeName is the name of the primary timestamp.
const TimeName = "__time"

// Spec is what a task or supervisor spec says about rows.
type Spec struct {
	Input      Input
	Fields     *flatten.Fields
	Timestamp  Timestamp
	Transforms map[string]*Transform
	// Filter is nil if there is none.
	Filter     expr.Expr
	FilterNode *jsondoc.Node
	Dimensions []Dimension
	// Discovery is nil if the dimensions are only those listed.
	Discovery   *Discovery
	Metrics     []metric.Metric
	Granularity Granularity
	Tuning      Tuning
	// Reused lists those of the computed names that have a column.
	Reused   []*Reused
	computed map[string]*Reused
}

// Transform is a name for an expression.
type Transform struct {
	Node  *jsondoc.Node
	Value expr.Expr
	// Reads lists the names in the expression.
	Reads []string
}

// Environment is what a spec needs from outside.
type Environment struct {
	// Now is the simulated clock, in epoch milliseconds.
	Now   int64
	Regex regex.Options
	// Protos, if set, stands in for a descriptor file or a schema registry.
	Protos *protos.Set
	Watch  setting.Watch
}

// Read reads a task spec, a supervisor spec, or one that has no type yet.
// The spec is of no use if a diagnostic is an error.
func Read(source *diag.Source, env Environment) (*Spec, diag.List) {
	node, found := jsondoc.Parse(source)
	if found.HasErrors() {
		return nil, found
	}
	r := &setting.Reader{Now: env.Now, Regex: env.Regex, Watch: env.Watch}
	t := readTask(r.Open(node))
	s := &Spec{computed: map[string]*Reused{}}
	if t.schema != nil {
		s.readInput(t, env.Protos)
		s.readSchema(t.schema)
		s.readTuning(t)
		r.WarnOfUnknownKeys()
	}
	slices.SortStableFunc(r.Found, func(a, b diag.Diagnostic) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) })
	return s, slices.CompactFunc(r.Found, func(a, b diag.Diagnostic) bool { return a.Range == b.Range && a.Message == b.Message })
}

func (s *Spec) readSchema(schema *setting.Object) {
	if schema.Require("dataSource") {
		checkDataSource(schema)
	}
	s.Granularity = readGranularity(schema.Object("granularitySpec"))
	if projections := schema.At("projections"); projections.Exists() {
		schema.Warn(projections, "druid/not-simulated", "not simulated: projections, which leave the rows as they are")
	}
	s.readTimestamp(schema)
	transformSpec := schema.Object("transformSpec")
	s.readTransforms(transformSpec)
	if condition := transformSpec.Object("filter"); condition.Exists() {
		s.Filter, s.FilterNode = filter.Read(condition, s.column), condition.Node
	}
	var aggregated []string
	for _, node := range schema.List("metricsSpec") {
		m := metric.Read(schema.Open(node), noting(&aggregated, s.stored), s.Granularity.Rollup)
		s.Metrics, aggregated = append(s.Metrics, m), append(aggregated, m.Name)
	}
	s.readDimensions(schema, aggregated)
	s.checkNames(schema.Reader)
	slices.SortFunc(s.Metrics, func(a, b metric.Metric) int { return strings.Compare(a.Name, b.Name) })
	s.checkStreamColumns(schema.Reader)
}

func checkDataSource(schema *setting.Object) {
	name := schema.String("dataSource", "")
	isBad := func(c rune) bool { return c == '/' || c > 0xFFEF || unicode.IsControl(c) || c >= 0xE000 && c <= 0xF8FF }
	if name == "" || name[0] == '.' || strings.ContainsFunc(name, isBad) {
		schema.Refuse(schema.At("dataSource"), "druid/bad-value",
			"a dataSource must not be empty, start with a dot, or hold a slash, a control character or an emoji")
	}
}

// noting gives a scope that lists the names that it is asked for.
func noting(names *[]string, column expression.Scope) expression.Scope {
	return func(name string) expr.Expr {
		*names = append(*names, name)
		return column(name)
	}
}

// input is what a name means to a transform.
func (s *Spec) input(name string) expr.Expr {
	if name == TimeName {
		return expr.Field{Index: EventTimeColumn, Type: table.Long}
	}
	return s.Fields.Column(name)
}

// column is what a name means after the transforms.
func (s *Spec) column(name string) expr.Expr {
	if name == TimeName {
		return expr.Field{Index: RowTimeColumn, Type: table.Long}
	}
	if transform, found := s.Transforms[name]; found {
		return transform.Value
	}
	return s.Fields.Column(name)
}

func (s *Spec) readTransforms(transformSpec *setting.Object) {
	s.Transforms = map[string]*Transform{}
	for _, node := range transformSpec.List("transforms") {
		o := transformSpec.Open(node)
		o.Choice("type", "", "expression")
		if !o.Require("name", "expression") {
			continue
		}
		name, transform := o.String("name", ""), &Transform{Node: node}
		if s.Transforms[name] != nil {
			o.Refuse(o.At("name"), "druid/duplicate-name", "two transforms are named %s", diag.Quote(name))
		}
		transform.Value = expression.Read(o.Reader, o.At("expression"), noting(&transform.Reads, s.input))
		s.Transforms[name] = transform
	}
}

func (s *Spec) checkNames(r *setting.Reader) {
	taken := map[string]bool{}
	claim := func(name string, node *jsondoc.Node) {
		if node.Kind == jsondoc.Object {
			node = node.Get("name")
		}
		switch {
		case name == "" && node.Exists():
			r.Refuse(node, "druid/bad-value", "a column's name must not be empty")
		case name == TimeName:
			r.Refuse(node, "druid/duplicate-name", "__time is the timestamp's name; as a dimension it must be a long")
		case taken[name] && name != "":
			r.Refuse(node, "druid/duplicate-name", "two columns are named %s", diag.Quote(name))
		}
		taken[name] = true
	}
	for _, dimension := range s.Dimensions {
		claim(dimension.Name, dimension.Node)
	}
	for _, m := range s.Metrics {
		claim(m.Name, m.Node)
	}
}
