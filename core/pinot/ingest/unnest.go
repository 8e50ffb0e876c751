package ingest

import (
	"math/bits"
	"slices"
	"strings"

	"forebay/core/diag"
	"forebay/core/limits"
	"forebay/core/pinot/config"
	"forebay/core/table"
)

// frameRows is how many rows several events may unnest into before they are taken in parts.
const frameRows = 32 << 10

const (
	codeUnnestLimit = "pinot/unnest-limit"
	fixUnnestLimit  = "Unnest fewer arrays: each one multiplies the rows."
)

// unnest makes a row of each element of one field's array.
type unnest struct {
	slot     int
	children []child
	tooMany  *cause
}

func (fl *flattener) newUnnest(name config.Text) unnest {
	return unnest{fl.slots[name.Value], fl.childrenOf(name.Value), &cause{name.Node, dropped, func(*mark) diag.Diagnostic {
		return diag.Errorf(codeUnnestLimit, "unnesting %s makes more than %s of one event, which is past Forebay's limit",
			diag.Quote(name.Value), diag.Plural(limits.UnnestedRows, "row")).WithFix(fixUnnestLimit)
	}}}
}

// apply pushes what is to become of a frame: its unnested form, or its two halves if that would be too large.
func (u *unnest) apply(w *worker, f *frame, waiting []*frame) []*frame {
	rows := 0
	for _, v := range f.values(u.slot) {
		rows += max(1, len(elementsOf(v)))
	}
	oneEvent := f.events[0] == f.events[f.rows()-1]
	switch {
	case rows > frameRows && !oneEvent:
		first, second := f.cut()
		return append(waiting, second, first)
	case rows > limits.UnnestedRows:
		w.note(f, 0, mark{cause: u.tooMany})
		return waiting
	}
	u.expand(w, f, rows)
	f.unnested++
	return append(waiting, f)
}

func elementsOf(v table.Value) []table.Value {
	if !isArray(v) {
		return nil
	}
	return v.Elements()
}

func (u *unnest) expand(w *worker, f *frame, rows int) {
	arrays := f.values(u.slot)
	parents := make([]int32, 0, rows)
	for row, v := range arrays {
		for range max(1, len(elementsOf(v))) {
			parents = append(parents, int32(row))
		}
	}
	for slot := range f.fields {
		if slot == u.slot || w.fields[slot].name == "" {
			continue
		}
		field := &f.fields[slot]
		for i, v := range field.values {
			if v.IsContainer() && len(elementsOf(arrays[f.rowOf(field, i)])) > 0 {
				field.values[i] = w.copied(v)
			}
		}
	}
	f.take(parents)
	row := 0
	for _, v := range arrays {
		for i, element := range elementsOf(v) {
			u.put(f, row+i, element)
		}
		row += max(1, len(elementsOf(v)))
	}
}

func (u *unnest) put(f *frame, row int, element table.Value) {
	if element.Kind() != table.Object {
		f.values(u.slot)[row] = element
		return
	}
	f.values(u.slot)[row] = table.Value{}
	for _, child := range u.children {
		if v, found := element.Lookup(child.key); found {
			if v.IsNull() {
				v = explicitNull
			}
			f.values(child.slot)[row] = v
		}
	}
}

// copied gives a value as it is after Pinot has copied its row. On Java 17 the copy of a map can have more
// buckets than the original, and so another order.
func (w *worker) copied(v table.Value) table.Value {
	if v.Kind() == table.Object {
		members := w.converter.HashOrder(v.Members(), 1<<bits.Len(uint(len(v.Members())*4/3)))
		for i := range members {
			members[i].Value = w.copied(members[i].Value)
		}
		return table.OfObject(members)
	}
	if !slices.ContainsFunc(v.Elements(), table.Value.IsContainer) {
		return v
	}
	elements := w.converter.Arena.Elements(len(v.Elements()))
	for i, element := range v.Elements() {
		elements[i] = w.copied(element)
	}
	return table.OfList(elements).Tagged(v.Tag())
}

// planOriginal puts a top-level array back wherever unnesting leaves its name null, if a later step reads it.
func (fl *flattener) planOriginal(slot int) {
	name := fl.fields[slot].name
	later, isRead := fl.slots[fl.renamed(name)]
	if !isRead || fl.fields[later].wantedBy == nil || strings.Contains(name, fl.delimiter) {
		return
	}
	original := fl.spareSlot()
	fl.kept.Add(slot)
	fl.beforeUnnest = append(fl.beforeUnnest, func(w *worker, f *frame) {
		for row, v := range f.values(slot) {
			f.values(original)[row] = w.copied(v)
		}
	})
	fl.afterUnnest = append(fl.afterUnnest, func(_ *worker, f *frame) {
		for row, v := range f.values(slot) {
			if v.IsNull() {
				f.values(slot)[row] = f.values(original)[row]
			}
		}
	})
}
