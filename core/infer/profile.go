// Package infer profiles events: what each field holds, over every record and for no engine in particular.
// Each engine's package turns the profile into its own schema, as a Target of the infer operation.
package infer

import (
	"iter"
	"slices"
	"strings"

	"forebay/core/records"
)

// Profile is what a stretch of events holds. Its size depends on the fields, not on the number of records.
type Profile struct {
	// Root stands for the records themselves; its children are the top-level fields.
	Root *Field
	// Typed says that some records came from JSON. Delimited says that some came from CSV or TSV, where every
	// value is text; cells are counted under the kind that they spell.
	Typed, Delimited bool
	// Layout is that of the files. It lacks a header or a delimiter on which they differ.
	Layout *records.Layout
	// connectSchema is the first top-level object named "schema", in which Kafka Connect declares types.
	connectSchema string
	fields        int
}

// Records counts the events.
func (p *Profile) Records() int { return p.Root.Count(Object) }

// Field is one key at one path.
type Field struct {
	Key    string
	Parent *Field
	Values
	// Children are the keys of the field's objects, in the order in which they first appear.
	Children []*Field
	// Elements describes what the field's arrays hold directly.
	Elements *Values
	// Deeper describes what has no Field of its own: all that lies below Elements, or in a Map.
	Deeper *Values
	// Map says that the keys of the field's objects are data, such as user names. It then has no Children.
	Map bool
	// Widest is the most keys in one object, and LongestList the most elements in one array.
	Widest, LongestList int

	byKey map[string]*Field
}

// Path lists the keys from the record down to the field.
func (f *Field) Path() []string {
	var path []string
	for ; f.Parent != nil; f = f.Parent {
		path = append(path, f.Key)
	}
	slices.Reverse(path)
	return path
}

// Name is the path joined by dots, for people.
func (f *Field) Name() string { return strings.Join(f.Path(), ".") }

// IsRecord reports whether the field holds nothing but objects with known keys, so that its children can
// take its place.
func (f *Field) IsRecord() bool { return len(f.Children) > 0 && f.Only(Object) }

// Leaves yields, depth first, the fields below f that are not records themselves.
func (f *Field) Leaves() iter.Seq[*Field] {
	return func(yield func(*Field) bool) { f.yieldLeaves(yield) }
}

func (f *Field) yieldLeaves(yield func(*Field) bool) bool {
	for _, child := range f.Children {
		if child.IsRecord() && !child.yieldLeaves(yield) || !child.IsRecord() && !yield(child) {
			return false
		}
	}
	return true
}

// Inside gives the sightings of a trait in the field's arrays and objects, at any depth.
func (f *Field) Inside(trait Trait) Sighting {
	var inside Sighting
	for _, values := range []*Values{f.Elements, f.Deeper} {
		if values != nil {
			inside.merge(values.Seen(trait))
		}
	}
	for _, child := range f.Children {
		inside.merge(child.Anywhere(trait))
	}
	return inside
}

// Anywhere gives the sightings of a trait in the field's own values and inside them.
func (f *Field) Anywhere(trait Trait) Sighting {
	anywhere := f.Seen(trait)
	anywhere.merge(f.Inside(trait))
	return anywhere
}

// Absent counts the records in which the field is missing or null.
func (p *Profile) Absent(f *Field) int { return max(0, p.Records()-f.Present()) }

// scalar finds the first of some keys under which f's objects hold scalars, and only those. It may give nil.
func (f *Field) scalar(keys ...string) *Field {
	for _, key := range keys {
		if child := f.byKey[key]; child != nil && child.Present() > 0 && !child.Has(List, Object) {
			return child
		}
	}
	return nil
}
