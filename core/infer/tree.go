package infer

import (
	"cmp"
	"slices"

	"forebay/core/limits"
	"forebay/core/records"
)

// An object is taken for a map, whose keys are data, when it has far more keys over all records than in any one.
const (
	keysPerWidest = 3
	// With fewer keys than manyKeys, the keys must also be rare: seen less often than timesPerKey on average.
	fewKeys, manyKeys, timesPerKey = 24, 200, 4
	// mostKeys makes a map of any object.
	mostKeys = 2000
)

func newProfile() *Profile { return &Profile{Root: &Field{}} }

// child finds or adds a field. It gives nil where it has turned the parent into a map, or is past the limit for good.
func (p *Profile) child(parent *Field, key string) *Field {
	if child := parent.byKey[key]; child != nil {
		return child
	}
	keys := len(parent.Children)
	if parent == p.Root && keys > limits.Columns {
		return nil
	}
	crowded := p.fields > 2*limits.Columns || keys >= mostKeys
	if parent != p.Root && (crowded || keys >= manyKeys && parent.Widest > 0 && parent.sparse()) {
		p.collapse(parent)
		return nil
	}
	if parent.byKey == nil {
		parent.byKey = map[string]*Field{}
	}
	child := &Field{Key: key, Parent: parent}
	parent.byKey[key], parent.Children = child, append(parent.Children, child)
	p.fields++
	return child
}

func (f *Field) sparse() bool { return len(f.Children) > keysPerWidest*f.Widest }

// collapse makes a map of a field.
func (p *Profile) collapse(f *Field) {
	for _, child := range f.Children {
		p.fields -= f.absorb(child)
	}
	f.Map, f.Children, f.byKey = true, nil, nil
}

// absorb adds what was seen in a field and below it to f.Deeper, and counts those fields.
func (f *Field) absorb(below *Field) (fields int) {
	below.eachValues(ensure(&f.Deeper).mergeSightings)
	for _, child := range below.Children {
		fields += f.absorb(child)
	}
	return fields + 1
}

func (f *Field) eachValues(visit func(*Values)) {
	for _, values := range [...]*Values{&f.Values, f.Elements, f.Deeper} {
		if values != nil {
			visit(values)
		}
	}
}

// fitColumnLimit gives up the objects that are likeliest to be maps until the fields are few enough.
func (p *Profile) fitColumnLimit() (fits bool) {
	for p.fields > limits.Columns {
		likeliest := p.Root.largestSparse()
		if likeliest == nil {
			return false
		}
		p.collapse(likeliest)
	}
	return true
}

func (f *Field) largestSparse() (largest *Field) {
	if f.Parent != nil && f.sparse() {
		largest = f
	}
	for _, child := range f.Children {
		if found := child.largestSparse(); found != nil && (largest == nil || len(found.Children) > len(largest.Children)) {
			largest = found
		}
	}
	return largest
}

// collapseMaps judges the objects below f once every record has been seen.
func (p *Profile) collapseMaps(f *Field) {
	for _, child := range f.Children {
		keys, members := len(child.Children), 0
		for _, member := range child.Children {
			members += member.Present() + member.Count(Null)
		}
		if child.sparse() && (keys >= manyKeys || keys >= fewKeys && members < timesPerKey*keys) {
			p.collapse(child)
		}
		p.collapseMaps(child)
	}
}

// merge adds the profile of a later stretch of input.
func (p *Profile) merge(later *Profile) {
	p.Delimited, p.Typed = p.Delimited || later.Delimited, p.Typed || later.Typed
	p.Layout = commonLayout(p.Layout, later.Layout)
	p.connectSchema = cmp.Or(p.connectSchema, later.connectSchema)
	p.mergeField(p.Root, later.Root)
}

func commonLayout(a, b *records.Layout) *records.Layout {
	switch {
	case a == nil || b == nil || a == b:
		return cmp.Or(a, b)
	case a.Delimiter != b.Delimiter:
		return &records.Layout{Format: a.Format}
	case !slices.Equal(a.Header, b.Header):
		return &records.Layout{Format: a.Format, Delimiter: a.Delimiter}
	case b.HeaderLine < a.HeaderLine:
		return b // skipping too few lines of a file loses none of its records
	}
	return a
}

func (p *Profile) mergeField(f, later *Field) {
	f.Merge(&later.Values)
	f.Widest, f.LongestList = max(f.Widest, later.Widest), max(f.LongestList, later.LongestList)
	if later.Elements != nil {
		ensure(&f.Elements).Merge(later.Elements)
	}
	if later.Deeper != nil {
		ensure(&f.Deeper).mergeSightings(later.Deeper)
	}
	if later.Map {
		p.collapse(f)
	}
	for _, laterChild := range later.Children {
		var child *Field
		if !f.Map {
			child = p.child(f, laterChild.Key)
		}
		if child == nil {
			f.absorb(laterChild)
		} else {
			p.mergeField(child, laterChild)
		}
	}
}

// renumber turns the ordinals of a block's records into those of the whole input.
func (f *Field) renumber(first int) {
	f.eachValues(func(v *Values) {
		for i := range v.firsts {
			v.firsts[i].place.ordinal += first
		}
		v.Times.Strays.First.ordinal += first
	})
	for _, child := range f.Children {
		child.renumber(first)
	}
}
