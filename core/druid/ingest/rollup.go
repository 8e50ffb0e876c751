package ingest

import (
	"slices"
	"strings"

	"forebay/core/druid/spec"
	"forebay/core/query"
	"forebay/core/table"
)

// groups numbers the stored rows, and keeps the time and the dimensions of the event that opens each.
type groups struct {
	grouper query.Grouper
	count   int
	// listed holds the time and the listed dimensions, and discovered the others, in the order of their names.
	listed     []store
	discovered []sparseStore
	arena      table.Arena

	numbers []uint32
	opening []int32
}

// group gives the stored row of each of a worker's rows, in a slice that the next call reuses.
func (s *source) group(w *worker) []uint32 {
	g, expected := &s.groups, 0
	g.arena.Borrow(w.block.Input)
	before := g.count
	if g.opening = g.opening[:0]; s.Granularity.Rollup {
		g.numbers = g.grouper.Number(w.rollupKeys, w.rows.Rows)
		g.count = g.grouper.Count()
	} else {
		for g.numbers = g.numbers[:0]; len(g.numbers) < w.rows.Rows; g.count++ {
			g.numbers = append(g.numbers, uint32(g.count))
		}
	}
	for row := 0; before+len(g.opening) < g.count; row++ {
		if int(g.numbers[row]) == before+len(g.opening) {
			g.opening = append(g.opening, int32(row))
		}
	}
	if len(g.opening) == w.block.Count { // every event so far may have its own row
		expected = g.count + w.block.Expected()
	}
	for i := range g.listed {
		cells := &w.rows.Columns[i]
		g.listed[i].addRows(cells, g.opening, expected, &g.arena)
		if i > 0 && s.Dimensions[i-1].Type == spec.Auto && len(g.opening) < w.rows.Rows {
			for row, group := range g.numbers {
				if v := cells.Value(row); v.Kind() == table.Double {
					g.listed[i].respell(int(group), v)
				}
			}
		}
	}
	if s.Discovery != nil {
		s.storeDiscovered(w, before)
	}
	return g.numbers
}

// storeDiscovered takes the number of the first stored row that the worker's rows may open.
func (s *source) storeDiscovered(w *worker, next int) {
	g, stores := &s.groups, make([]*sparseStore, len(w.discovered.Texts()))
	g.discovered = append(g.discovered, make([]sparseStore, len(s.discovered.Texts())-len(g.discovered))...)
	for i, name := range w.discovered.Texts() {
		stores[i] = &g.discovered[s.discovered.Code(name)]
	}
	for row, group := range g.numbers {
		opens := int(group) == next
		for _, cell := range w.discoveredIn(row) {
			switch store := stores[cell.dimension]; {
			case opens:
				store.rows = append(withRoom(store.rows, 1), int32(group))
				store.add(cell.value, 0, &g.arena)
			case cell.value.Kind() == table.Double:
				store.respell(int(group), cell.value)
			}
		}
		if opens {
			next++
		}
	}
}

// makeRollupKeys gives the columns that rollup compares.
func (w *worker) makeRollupKeys() {
	if !w.Granularity.Rollup {
		return
	}
	w.rollupKeys = append(w.rollupKeys[:0], w.rows.Columns[:1+len(w.Dimensions)]...)
	for i, dimension := range w.Dimensions {
		if dimension.Type == spec.Auto {
			keys := table.Blank(table.Mixed, w.rows.Rows)
			for row := range keys.Values {
				keys.Values[row] = w.autoKey(w.rollupKeys[1+i].Value(row))
			}
			w.rollupKeys[1+i] = keys
		}
	}
	if w.Discovery != nil {
		w.rollupKeys = append(w.rollupKeys, w.discoveredKeys())
	}
}

// autoKey is what an auto dimension is compared by: any number as a double, and an object whatever the order of its keys.
func (w *worker) autoKey(v table.Value) table.Value {
	if v.Kind().IsNumber() {
		return table.OfDouble(v.Nearest())
	}
	return w.sortedByKey(v)
}

func (w *worker) sortedByKey(v table.Value) table.Value {
	if v.Kind() != table.Object {
		return v
	}
	members := w.arena.Members(len(v.Members()))
	for i, member := range v.Members() {
		members[i] = table.Member{Key: member.Key, Value: w.sortedByKey(member.Value)}
	}
	slices.SortFunc(members, func(a, b table.Member) int { return strings.Compare(a.Key, b.Key) })
	return table.OfObject(members)
}
