package spec

import (
	"slices"

	"forebay/core/diag"
	"forebay/core/druid/setting"
	"forebay/core/druid/value"
	"forebay/core/expr"
	"forebay/core/jsondoc"
)

// The types of dimensions.
const (
	String = "string"
	Long   = "long"
	Float  = "float"
	Double = "double"
	// Auto takes its type from its values.
	Auto = "auto"
)

var dimensionTypes = []string{String, Long, Float, Double, Auto, "json"}

// Dimension is a column that rollup groups by.
type Dimension struct {
	Name, Type string
	// Node is nil for a discovered dimension.
	Node *jsondoc.Node
	// KeepsOrder and DropsRepeats say what becomes of a list in a String dimension.
	KeepsOrder, DropsRepeats bool
	// Cast, if known, is the type that an Auto dimension is held to.
	Cast value.Type
	// Raw gives its values before any conversion.
	Raw expr.Expr
}

// Discovery makes dimensions of the fields that events turn out to have.
type Discovery struct {
	// Type is String or Auto.
	Type string
	// KeepsEmpty stores a discovered dimension that is null in every row.
	KeepsEmpty bool
	// Excluded holds the names that are not discovered, the listed dimensions among them.
	Excluded map[string]bool
}

// readDimensions takes the names and the inputs of the metrics.
func (s *Spec) readDimensions(schema *setting.Object, aggregated []string) {
	o := schema.Object("dimensionsSpec")
	if !o.Exists() && schema.Kind == jsondoc.Object {
		o.Fail(o.Node, "druid/missing-setting", "%s is missing", o.Path()).Fix(`Add "dimensionsSpec": {} to have every field discovered.`)
	}
	if len(o.List("spatialDimensions")) > 0 {
		o.NotSimulated(o.At("spatialDimensions"), "spatial dimensions")
	}
	excluded, listed := o.Strings("dimensionExclusions"), o.List("dimensions")
	sortsByTime := o.Flag("forceSegmentSortByTime", true)
	for i, node := range listed {
		dimension := readDimension(o.Reader, node)
		if slices.Contains(excluded, dimension.Name) {
			o.Refuse(node, "druid/duplicate-name", "%s is both a dimension and an exclusion", diag.Quote(dimension.Name))
		}
		if dimension.Name != TimeName || dimension.Type != Long {
			dimension.Raw = s.stored(dimension.Name)
			s.Dimensions, aggregated = append(s.Dimensions, dimension), append(aggregated, dimension.Name)
		} else if i > 0 && sortsByTime {
			o.Refuse(node, "druid/bad-value", "__time must be the first dimension, unless forceSegmentSortByTime is false")
		}
	}
	typed, all := o.Flag("useSchemaDiscovery", false), o.Flag("includeAllDimensions", false)
	if len(listed) > 0 && !typed && !all {
		return
	}
	s.Discovery = &Discovery{Type: String, KeepsEmpty: typed || all, Excluded: map[string]bool{}}
	if typed {
		s.Discovery.Type = Auto
	}
	for _, name := range slices.Concat(excluded, aggregated, []string{TimeName, s.Timestamp.Column}) {
		s.Discovery.Excluded[name] = true
	}
}

func readDimension(r *setting.Reader, node *jsondoc.Node) Dimension {
	d := Dimension{Name: node.Text, Type: String, Node: node}
	if node.Kind == jsondoc.String {
		return d
	}
	o := r.Open(node)
	o.Require("name")
	o.Allow("createBitmapIndex")
	d.Name = o.String("name", "")
	handling := o.ChoiceInAnyCase("multiValueHandling", "SORTED_ARRAY", "SORTED_ARRAY", "SORTED_SET", "ARRAY")
	d.KeepsOrder, d.DropsRepeats = handling == "ARRAY", handling == "SORTED_SET"
	typeNode := o.Expect(o.At("type"), jsondoc.String, dimensionTypes...)
	switch kind := o.TextOf(typeNode, String); kind {
	case String, Long, Float, Double:
		d.Type = kind
	case "json":
		d.Type = Auto
		o.Allow("formatVersion")
	case Auto:
		d.Type, d.Cast = Auto, readCast(o)
	case "spatial":
		o.AllowAll()
		o.NotSimulated(o.At("type"), "spatial dimensions")
	default:
		o.Warn(o.At("type"), "druid/version-differs", "Druid 33 reads the unknown type %s as string, and Druid 37 refuses it", diag.Quote(kind)).
			Suggest(o.At("type"), dimensionTypes)
	}
	return d
}

func readCast(o *setting.Object) value.Type {
	node := o.At("castToType")
	if t, known := value.ParseType(node.Text); known && t.IsFlat() {
		return t
	}
	return value.Unknown
}
