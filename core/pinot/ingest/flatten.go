package ingest

import (
	"slices"
	"strings"

	"forebay/core/java"
	"forebay/core/pinot/config"
	"forebay/core/pinot/datatype"
	"forebay/core/table"
)

// flattener does what "complexTypeConfig" asks for beyond the flat names that the decoder fills.
type flattener struct {
	*plan
	settings  *config.ComplexTypes
	delimiter string
	// opens holds the names that are unnested, or that a wanted name lies inside.
	opens map[string]bool
	// kept holds the slots of unnested fields that a later step also reads as they were.
	kept table.Bitmap
}

// child is a field that lies inside another, under a flat key.
type child struct {
	slot int
	key  string
}

func (p *plan) planComplexTypes() {
	settings := p.table.Ingestion.ComplexTypes
	if settings == nil {
		return
	}
	fl := &flattener{plan: p, settings: settings, delimiter: settings.Delimiter.Value, opens: map[string]bool{}}
	p.flattener = fl
	fl.addRenameSources()
	unnested := slices.Clone(settings.Unnest)
	slices.SortStableFunc(unnested, func(a, b config.Text) int { return java.Compare(a.Value, b.Value) })
	for _, name := range unnested {
		p.roots[p.rootOf(name.Value)], fl.opens[name.Value] = true, true
		fl.planOriginal(p.slot(name.Value))
	}
	for _, name := range unnested {
		p.unnests = append(p.unnests, fl.newUnnest(name))
	}
	fl.openParents()
	for _, enricher := range p.table.Ingestion.Enrichers {
		for _, field := range enricher.Fields {
			if enricher.BeforeComplexTypes.Value {
				p.beforeUnnest = append(p.beforeUnnest, fl.spread(field.Column.Value))
			}
		}
	}
	p.beforeUnnest = append(p.beforeUnnest, fl.settleFields)
	p.afterUnnest = append(p.afterUnnest, fl.renameSteps()...)
}

func (fl *flattener) openParents() {
	for _, field := range fl.fields {
		for end := range len(field.name) {
			if strings.HasPrefix(field.name[end:], fl.delimiter) {
				fl.opens[field.name[:end]] = true
			}
		}
	}
}

// onlyOpens reports whether a slot is there only to be unnested.
func (fl *flattener) onlyOpens(slot int) bool {
	return fl.settings.Unnest.Has(fl.fields[slot].name) && !fl.kept.Has(slot)
}

func (fl *flattener) childrenOf(name string) []child {
	var children []child
	for slot, field := range fl.fields {
		if key, inside := cutPrefixes(field.name, name, fl.delimiter); inside && field.name != name {
			children = append(children, child{slot, key})
		}
	}
	return children
}

// spread flattens a field that an enricher has made, in place of what the decoder found under its name.
func (fl *flattener) spread(name string) step {
	slot, children := fl.slots[name], fl.childrenOf(name)
	return func(w *worker, f *frame) {
		for row, v := range f.values(slot) {
			if v.Kind() == table.Object {
				v = fl.flatObject(w, v, name)
			}
			for _, child := range children {
				f.values(child.slot)[row], _ = v.Lookup(child.key)
			}
		}
	}
}

func (fl *flattener) settleFields(w *worker, f *frame) {
	for slot, field := range fl.fields {
		if field.name == "" {
			continue
		}
		name, unnested := fl.toward("", field.name)
		values := f.fields[slot].values
		for i := range values {
			if values[i].IsContainer() {
				values[i] = fl.settle(w, values[i], name, unnested)
			}
		}
	}
}

// settle gives a field's value after flattening. Name and unnested are as toward gives them.
func (fl *flattener) settle(w *worker, v table.Value, name string, unnested bool) table.Value {
	if isArray(v) && !unnested && fl.becomesJSON(v.Elements()) {
		text := table.OfString(w.converter.JSONText(v))
		if isPlain(v) {
			text = text.Tagged(settledJSON)
		}
		return text
	}
	return fl.withFlatElements(w, v, name, unnested)
}

// isPlain reports whether a value is free of the numbers that a JSON column would spell in another way.
func isPlain(v table.Value) bool {
	for _, element := range v.Elements() {
		if !isPlain(element) {
			return false
		}
	}
	for _, member := range v.Members() {
		if !isPlain(member.Value) {
			return false
		}
	}
	return v.Kind().Storage() != table.InFloats && v.Kind() != table.Decimal
}

func isArray(v table.Value) bool { return v.Kind() == table.List && v.Tag() != datatype.PrimitiveArray }

func (fl *flattener) becomesJSON(elements []table.Value) bool {
	if mode := fl.settings.CollectionsToJSON.Value; mode != config.NonPrimitiveCollections {
		return mode == config.AllCollections
	}
	return len(elements) > 0 && (isArray(elements[0]) || elements[0].Kind() == table.Object)
}

// toward gives the flat name of a key in parent, if an unnested field has that name or lies inside it.
// An empty parent is the row itself.
func (fl *flattener) toward(parent, key string) (name string, unnested bool) {
	for _, field := range fl.settings.Unnest {
		rest, inside := field.Value, true
		if parent != "" {
			rest, inside = cutPrefixes(rest, parent, fl.delimiter)
		}
		if inside && rest == key {
			return field.Value, true
		}
		if below, leads := cutPrefixes(rest, key, fl.delimiter); inside && leads {
			name = field.Value[:len(field.Value)-len(below)-len(fl.delimiter)]
		}
	}
	return name, false
}

func cutPrefixes(text, first, second string) (rest string, found bool) {
	if rest, found = strings.CutPrefix(text, first); !found {
		return text, false
	}
	return strings.CutPrefix(rest, second)
}

// withFlatElements flattens the elements of the unnested arrays in a value. Pinot does that in place,
// so it also shows in the objects around them.
func (fl *flattener) withFlatElements(w *worker, v table.Value, name string, unnested bool) table.Value {
	switch {
	case isArray(v) && unnested:
		elements := w.converter.Arena.Elements(len(v.Elements()))
		for i, element := range v.Elements() {
			if elements[i] = element; element.Kind() == table.Object {
				elements[i] = fl.flatObject(w, element, name)
			}
		}
		return table.OfList(elements).Tagged(v.Tag())
	case v.Kind() == table.Object && name != "":
		members := w.converter.Arena.Members(len(v.Members()))
		for i, member := range v.Members() {
			inner, unnested := fl.toward(name, member.Key)
			members[i] = table.Member{Key: member.Key, Value: fl.withFlatElements(w, member.Value, inner, unnested)}
		}
		return table.OfObject(members)
	}
	return v
}

// flatObject adds to an object a flat key for everything in the objects inside it.
func (fl *flattener) flatObject(w *worker, object table.Value, name string) table.Value {
	own := object.Members()
	if !slices.ContainsFunc(own, func(m table.Member) bool { return m.Value.IsContainer() }) {
		return object
	}
	// w.members is a stack, since settling a member may flatten an object deeper down.
	base := len(w.members)
	w.members = append(w.members, own...)
	mayClash := slices.ContainsFunc(own, func(m table.Member) bool { return strings.Contains(m.Key, fl.delimiter) })
	fl.addFlatKeys(w, base, own, &mayClash)
	for i := base; i < len(w.members); i++ {
		if member := w.members[i]; member.Value.IsContainer() {
			inner, unnested := fl.toward(name, member.Key)
			settled := fl.settle(w, member.Value, inner, unnested)
			w.members[i].Value = settled
		}
	}
	flat := w.converter.HashOrder(w.members[base:], java.HashMapCapacity(1, len(own)))
	w.members = w.members[:base]
	return table.OfObject(flat)
}

// addFlatKeys pushes the members of the objects among parents, whose keys are flat already.
func (fl *flattener) addFlatKeys(w *worker, base int, parents []table.Member, mayClash *bool) {
	for _, parent := range parents {
		flat := w.converter.Arena.Members(len(parent.Value.Members()))
		for i, member := range parent.Value.Members() {
			*mayClash = *mayClash || strings.Contains(member.Key, fl.delimiter)
			w.text = append(append(append(w.text[:0], parent.Key...), fl.delimiter...), member.Key...)
			flat[i] = table.Member{Key: w.converter.Arena.Text(table.View(w.text)), Value: member.Value}
			w.putMember(base, flat[i], *mayClash)
		}
		fl.addFlatKeys(w, base, flat, mayClash)
	}
}

// putMember searches for the key only if it may be there, which takes a key that contains the delimiter.
func (w *worker) putMember(base int, member table.Member, mayClash bool) {
	for i := base; mayClash && i < len(w.members); i++ {
		if w.members[i].Key == member.Key {
			w.members[i] = member
			return
		}
	}
	w.members = append(w.members, member)
}
