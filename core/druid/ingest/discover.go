package ingest

import (
	"encoding/binary"
	"maps"
	"slices"
	"sync"

	"forebay/core/druid/spec"
	"forebay/core/query"
	"forebay/core/table"
)

// discoveries holds the discovered dimensions of a worker's rows, without their nulls.
type discoveries struct {
	// cells holds those of each row in turn, and starts where each row's start, and the last one's end.
	cells  []discoveredCell
	starts []int

	spelling  speller
	keyTexts  []string
	keysBytes []byte
}

type discoveredCell struct {
	// dimension is the place of its name in the worker's findings.
	dimension uint32
	value     table.Value
}

func (d *discoveries) discoveredIn(row int) []discoveredCell {
	return d.cells[d.starts[row]:d.starts[row+1]]
}

// candidate is a name that may become a dimension.
type candidate struct {
	name string
	// computed, if set, holds the values that stand for those of the events, and taken counts those used.
	computed  *table.Column
	taken     int
	isLeftOut bool
	// dimensionPlusOne is set once it has been discovered.
	dimensionPlusOne uint32
}

// discovers reports whether a top-level key can become a dimension.
func (p *plan) discovers(key string) bool {
	return p.Discovery != nil && p.Fields.ListsKeys && !p.Discovery.Excluded[key]
}

// listsValue reports whether a key is discovered in an event where it has this value.
func (p *plan) listsValue(v table.Value) bool {
	switch {
	case p.Discovery.Type == spec.Auto:
		return true
	case v.Kind() == table.List:
		return p.Input.Format != spec.Protobuf && !slices.ContainsFunc(v.Elements(), table.Value.IsContainer)
	}
	return v.Kind() != table.Object && (p.Input.KeepsNulls || !v.IsNull())
}

// discover finds the dimensions of each row.
func (w *worker) discover() {
	if w.Discovery == nil {
		return
	}
	flattened, hidden := w.computedDimensions()
	var names table.Dictionary
	var keys []candidate
	w.cells, w.starts = w.cells[:0], append(w.starts[:0], 0)
	w.spelling.arena.Recycle()
	for _, row := range w.kept {
		for i := range flattened {
			w.addDiscovered(&flattened[i], table.Value{})
		}
		for _, member := range w.input.Columns[spec.EventColumn].Values[row].Members() {
			code := names.Code(member.Key)
			if int(code) == len(keys) {
				computed, isHidden := hidden[member.Key]
				keys = append(keys, candidate{name: member.Key, computed: computed, isLeftOut: !w.discovers(member.Key) || isHidden && computed == nil})
			}
			if key := &keys[code]; !key.isLeftOut && w.listsValue(member.Value) {
				w.addDiscovered(key, member.Value)
			}
		}
		w.starts = append(w.starts, len(w.cells))
	}
}

// computedDimensions gives the flatten fields of the kept rows. It also gives, for each top-level key that a transform
// hides, that transform's values on the rows where the key is discovered; and nil for a key that a flatten field hides.
func (w *worker) computedDimensions() (flattened []candidate, hidden map[string]*table.Column) {
	hidden = map[string]*table.Column{}
	for _, field := range w.Fields.Defined {
		values := field.Value
		if transform := w.Transforms[field.Name]; transform != nil {
			values = transform.Value
		}
		if hidden[field.Name] = nil; !w.Discovery.Excluded[field.Name] {
			flattened = append(flattened, candidate{name: field.Name, computed: new(w.evaluate(values, w.kept).Column)})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(w.Transforms)) {
		if _, isFlattened := hidden[name]; !isFlattened && w.discovers(name) {
			rows := slices.DeleteFunc(slices.Clone(w.kept), func(row int32) bool {
				v, found := w.input.Columns[spec.EventColumn].Values[row].Lookup(name)
				return !found || !w.listsValue(v)
			})
			hidden[name] = new(w.evaluate(w.Transforms[name].Value, rows).Column)
		}
	}
	return flattened, hidden
}

func (w *worker) addDiscovered(c *candidate, v table.Value) {
	if c.name == "" {
		return
	}
	if c.dimensionPlusOne == 0 {
		c.dimensionPlusOne = w.discovered.Code(c.name) + 1
	}
	if c.computed != nil {
		v = c.computed.Value(c.taken)
		c.taken++
	}
	if w.Discovery.Type == spec.String && v.Kind() != table.String {
		v = w.spelling.asStrings(v)
	}
	if !v.IsNull() {
		w.cells = append(w.cells, discoveredCell{c.dimensionPlusOne - 1, v})
	}
}

// sharedNames gives a name the same number on every worker. Which number depends on who comes first.
type sharedNames struct {
	sync.Mutex
	known table.Dictionary
}

func (s *sharedNames) number(names []string) []uint32 {
	s.Lock()
	defer s.Unlock()
	numbers := make([]uint32, len(names))
	s.known.CodeAll(names, numbers)
	return numbers
}

// discoveredKeys writes each row's discovered dimensions as one text, so that rollup can group by them whatever
// dimensions are yet to come.
func (w *worker) discoveredKeys() table.Column {
	numbers := w.dimensionNumbers.number(w.discovered.Texts())
	w.keyTexts, w.keysBytes = w.keyTexts[:0], w.keysBytes[:0]
	for row := range w.rows.Rows {
		cells, start := w.discoveredIn(row), len(w.keysBytes)
		slices.SortFunc(cells, func(a, b discoveredCell) int { return int(numbers[a.dimension]) - int(numbers[b.dimension]) })
		for _, cell := range cells {
			w.keysBytes = query.AppendKey(binary.AppendUvarint(w.keysBytes, uint64(numbers[cell.dimension])), w.autoKey(cell.value))
		}
		w.keyTexts = append(w.keyTexts, table.View(w.keysBytes[start:]))
	}
	return table.Column{Kind: table.Bytes, Texts: w.keyTexts}
}
