package ingest

import (
	"strings"

	"forebay/core/java"
	"forebay/core/limits"
	"forebay/core/records"
	"forebay/core/swar"
	"forebay/core/table"
)

// These tags lie above those of package datatype.
const (
	// explicit marks the null of a key that is there. Only renaming tells it from an absent one.
	explicit table.Tag = 128 + iota
	// settledJSON marks JSON text that a JSON column stores as it is.
	settledJSON
)

var explicitNull = table.Value{}.Tagged(explicit)

// source is what the decoder does with the values at some paths of the events.
type source struct {
	name string
	// slot is the field that they fill, or records.NoSlot.
	slot int
	// depth counts the objects around them, and is -1 inside an array.
	depth int
	role  role
}

type role uint8

const (
	// whole values reach a step with all that is inside them.
	whole role = iota
	// container values are only opened, by flattening or unnesting.
	container
	// unread values reach no step.
	unread
)

// binding is a source at work.
type binding struct {
	source
	// field is nil if the source has no slot.
	field *fieldValues
	first sighting
}

// decoder pulls the wanted fields out of events. It flattens as it goes, by giving a nested path the slot of its flat name.
type decoder struct {
	*plan
	scanner records.Scanner
	sources []binding
	numbers map[source]int
	decoded frame
	// readsAsJob is isBatch, for the cells of a CSV file.
	readsAsJob bool
}

func newDecoder(p *plan) *decoder {
	d := &decoder{plan: p, numbers: map[source]int{}}
	d.decoded.fields = make([]fieldValues, len(p.fields), max(len(p.fields), 16)) // fewer could share a line of the cache with another worker's
	d.scanner.Bind, d.readsAsJob = d.bind, p.isBatch()
	return d
}

// bind gives a path the number of its source.
func (d *decoder) bind(path *records.Path) int {
	s, matters := d.sourceAt(path)
	if !matters {
		return records.NoSlot
	}
	if number, known := d.numbers[s]; known {
		return number
	}
	if s.role == unread && len(d.sources) > limits.Columns+len(d.fields) {
		return records.NoSlot
	}
	s.name = strings.Clone(s.name)
	d.numbers[s] = len(d.sources)
	if d.sources = append(d.sources, binding{source: s}); s.slot != records.NoSlot {
		d.sources[len(d.sources)-1].field = &d.decoded.fields[s.slot]
	}
	return d.numbers[s]
}

func (d *decoder) sourceAt(path *records.Path) (s source, matters bool) {
	switch {
	case path.Parent == nil:
		return s, false
	case path.Parent.Parent == nil && !d.roots[path.Key]:
		return source{name: path.Key, slot: records.NoSlot, role: unread}, true
	case path.Parent.Parent == nil:
		return d.sourceNamed(path.Key, 0, container), true
	case d.flattener == nil || path.Parent.Slot == records.NoSlot:
		return s, false
	}
	parent := d.sources[path.Parent.Slot]
	if path.InArray {
		// Elements fill no slot here, but what is unread in them is worth a warning.
		return source{name: parent.name, slot: records.NoSlot, depth: -1, role: parent.role},
			d.flattener.settings.Unnest.Has(parent.name)
	}
	s = d.sourceNamed(parent.name+d.flattener.delimiter+path.Key, parent.depth+1, parent.role)
	matters = parent.role == container || s.slot != records.NoSlot || d.flattener.opens[s.name]
	if parent.depth < 0 {
		s.slot, s.depth = records.NoSlot, -1
	}
	return s, matters && parent.role != unread
}

func (d *decoder) sourceNamed(name string, depth int, parent role) source {
	s := source{name: name, slot: records.NoSlot, depth: depth, role: unread}
	slot, hasSlot := d.slots[name]
	if hasSlot {
		s.slot = slot
	}
	switch {
	case parent == whole || hasSlot && (d.flattener == nil || !d.flattener.onlyOpens(slot)):
		s.role = whole
	case d.flattener != nil && d.flattener.opens[name]:
		s.role = container
	}
	return s
}

// decode stops short at an event that would take the block past limits.BlockCells.
func (w *worker) decode() *frame {
	d, f := w.decoder, &w.decoder.decoded
	for i := range d.sources {
		d.sources[i].first.seen = false
	}
	for slot := range f.fields {
		field := &f.fields[slot]
		field.values, field.rows = field.values[:0], field.rows[:0]
	}
	w.events, f.events, f.unnested = w.events[:0], f.events[:0], 0
	mostRows := limits.BlockCells / max(1, w.width)
	for record, tokens := range d.scanner.Records(w.block) {
		row := int32(len(w.events))
		w.events, f.events = append(w.events, record), append(f.events, row)
		if w.tooSparse = len(w.events) > mostRows; w.tooSparse {
			break
		}
		if w.decodeEvent(tokens, row); row == sampleRows {
			w.makeRoom(len(w.block.Text) / record.Span.End)
		}
	}
	w.mayHoldNUL = d.scanner.MayHaveReadNUL(w.block) || w.metadata != nil || len(w.table.Ingestion.Enrichers) > 0
	return f
}

// sampleRows say how large the rest of a block will be.
const sampleRows = 63

// makeRoom lets what has been decoded grow so many times over at once, which leaves no garbage on the way.
func (w *worker) makeRoom(times int) {
	f := &w.decoder.decoded
	w.events, f.events = withRoom(w.events, times), withRoom(f.events, times)
	for slot := range f.fields {
		field := &f.fields[slot]
		field.values, field.rows = withRoom(field.values, times), withRoom(field.rows, times)
	}
}

func withRoom[Cell any](cells []Cell, times int) []Cell {
	if wanted := len(cells) * times; wanted > cap(cells) {
		return table.WithRoom(cells, wanted*5/4)
	}
	return cells
}

func (w *worker) decodeEvent(tokens []records.Token, row int32) {
	d := w.decoder
	for i := 1; i < len(tokens); i++ {
		token := &tokens[i]
		if token.Slot == records.NoSlot {
			continue
		}
		source := &d.sources[token.Slot]
		field := source.field
		if source.first.add(token); field == nil {
			continue
		}
		var v table.Value
		switch kind := token.Type; {
		case kind == records.String, kind == records.Cell && !d.readsAsJob:
			v = table.OfString(d.scanner.Raw(token))
		case kind == records.Null:
			v = explicitNull
		case kind == records.Cell, kind == records.EscapedCell:
			v = w.decodeCell(token)
		default:
			v = w.converter.Decode(d.scanner.Value(tokens[i:]))
		}
		switch last := len(field.rows) - 1; {
		case last >= 0 && field.rows[last] == row:
			// Pinot flattens level by level, so the deeper path writes last.
			if source.depth >= field.depth || field.values[last].IsNull() {
				field.values[last], field.depth = v, source.depth
			}
		case token.Type != records.Null || d.flattener != nil:
			field.values, field.rows, field.depth = append(field.values, v), append(field.rows, row), source.depth
		}
	}
}

// decodeCell reads a CSV cell. A batch job's reader trims one that has no quotes, and splits it at semicolons.
func (w *worker) decodeCell(token *records.Token) table.Value {
	const separator = ";"
	text := w.decoder.scanner.Text(token)
	if w.decoder.readsAsJob && (token.Start == 0 || w.block.Text[token.Start-1] != '"') {
		text = java.Trim(text)
	}
	if text == "" {
		return table.Value{}
	}
	if !w.decoder.readsAsJob || swar.IndexByte(text, separator[0]) < 0 {
		return table.OfString(text)
	}
	pieces := w.converter.Arena.Elements(strings.Count(text, separator) + 1)[:0]
	for piece := range strings.SplitSeq(text, separator) {
		if piece != "" {
			pieces = append(pieces, table.OfString(piece))
		}
	}
	if len(pieces) < 2 {
		return table.OfString(text)
	}
	return table.OfList(pieces)
}
