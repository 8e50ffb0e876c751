package upsert

import (
	"errors"
	"slices"

	"forebay/core/pinot/config"
	"forebay/core/pinot/stored"
	"forebay/core/table"
)

// ErrDefaultStrategy is why every merge fails under a default strategy that needs the values of both rows.
var ErrDefaultStrategy = errors.New("the default strategy also applies to virtual columns such as $docId, where it fails")

var errStrategy = errors.New("the strategy cannot merge values of this type")

// step is a row of the open batch that is added to the table, and the table's row that is merged into it, if any.
type step struct{ row, key, added, merged int32 }

// noKey is that of a row that no other will be merged with.
const noKey = -1

// merger fills the columns whose cells depend on earlier rows. It puts that off until a cell is needed or the batch
// ends, and so mostly works a column at a time.
type merger struct {
	writer  *stored.Writer
	columns []*columnMerge
	steps   []step
	// mayFail is set if defaultFails is, or a column's strategy does not suit its type.
	mayFail, defaultFails bool
}

type columnMerge struct {
	*stored.Column
	index    int
	strategy config.Strategy
	unsuited bool
	store    *stored.Store
	// done counts the steps that the store has, and passed the arriving cells before the next one.
	done, passed int
	// lists holds each key's list, once it has been merged, with room to grow, so that APPEND and UNION do not copy it for every event.
	lists [][]table.Value
	fresh []table.Value
}

func (m *merger) plan(settings *config.Upsert, primaryKey config.Names, sortedColumn int) {
	if m.defaultFails = combines(settings.DefaultStrategy.Value); m.defaultFails {
		m.mayFail = true
		return
	}
	for i := range m.writer.Columns {
		column := &m.writer.Columns[i]
		strategy := settings.StrategyFor(column.Name.Value).Value
		switch {
		case settings.ComparisonColumns.Has(column.Name.Value):
			m.take(i, config.Overwrite)
		case primaryKey.Has(column.Name.Value):
		case !m.writer.Omits(i), i == sortedColumn, strategy == config.Increment, !suits(strategy, column):
			m.take(i, strategy) // any other merge can neither be seen, nor warn, nor fail
		}
	}
}

func (m *merger) take(index int, strategy config.Strategy) {
	c := &columnMerge{Column: &m.writer.Columns[index], index: index, strategy: strategy}
	c.unsuited, c.store = !suits(strategy, c.Column), m.writer.Take(index, growsLists(strategy))
	m.columns, m.mayFail = append(m.columns, c), m.mayFail || c.unsuited
}

func (m *merger) find(index int) *columnMerge {
	for _, c := range m.columns {
		if c.index == index {
			return c
		}
	}
	return nil
}

// combines reports whether a strategy needs the values of both rows.
func combines(strategy config.Strategy) bool {
	return strategy != config.Overwrite && strategy != config.ForceOverwrite && strategy != config.Ignore
}

func growsLists(strategy config.Strategy) bool {
	return strategy == config.Append || strategy == config.Union
}

func suits(strategy config.Strategy, column *stored.Column) bool {
	switch kind := column.CellKind(); strategy {
	case config.Increment:
		return kind >= table.Int && kind <= table.Double
	case config.Union:
		return isComparable(column.Type.Value.Kind())
	case config.Max, config.Min:
		return isComparable(kind)
	}
	return true
}

func (m *merger) open(keys int) {
	m.steps = m.steps[:0]
	for _, c := range m.columns {
		if c.done, c.passed = 0, 0; c.unsuited {
			m.writer.Spread(c.index)
		}
		if growsLists(c.strategy) {
			c.lists = lengthen(c.lists, keys, m.writer.Growth)
		}
	}
}

func (m *merger) add(s step) {
	if m.columns != nil && s.added != stored.NoRow {
		m.steps = append(m.steps, s)
	}
}

// failure says why a row of the open batch cannot be merged with one of the table, if it cannot.
func (m *merger) failure(row int, previous int32) *stored.Failure {
	if m.defaultFails {
		return &stored.Failure{Err: ErrDefaultStrategy}
	}
	for _, c := range m.columns {
		if c.unsuited && !m.writer.Batch.Columns[c.index].Nulls.Has(row) && (!c.Nullable || !m.stored(c, previous).IsNull()) {
			return &stored.Failure{Err: errStrategy, Column: c.Column}
		}
	}
	return nil
}

// stored gives the value of a row of the table, or null.
func (m *merger) stored(c *columnMerge, row int32) table.Value {
	m.fill(c)
	return c.store.At(int(row))
}

func (m *merger) catchUp() {
	for _, c := range m.columns {
		m.fill(c)
	}
}

// fill takes a column through the steps that it has not had.
func (m *merger) fill(c *columnMerge) {
	cells := &m.writer.Batch.Columns[c.index]
	isSpread, forces := cells.Len() == m.writer.Batch.Rows, c.strategy == config.ForceOverwrite
	for _, s := range m.steps[c.done:] {
		var v table.Value
		if isSpread {
			v = cells.Value(int(s.row))
		} else {
			for c.passed < len(cells.Rows) && cells.Rows[c.passed] < s.row {
				c.passed++
			}
			if c.passed < len(cells.Rows) && cells.Rows[c.passed] == s.row {
				v = cells.Value(c.passed)
			}
		}
		if c.lists != nil && s.merged == stored.NoRow && s.key != noKey {
			c.lists[s.key] = nil
		}
		switch merges := s.merged != stored.NoRow; {
		case v.IsNull() && (!merges || !forces && !c.store.Has(int(s.merged))):
		case merges && (v.IsNull() || c.strategy != config.Overwrite):
			v = m.merge(c, s, v)
		default:
			v = c.store.Own(v)
		}
		if !v.IsNull() {
			c.store.Put(int(s.added), v, m.writer.Growth)
		}
	}
	c.done = len(m.steps)
}

func (m *merger) merge(c *columnMerge, s step, arriving table.Value) table.Value {
	if c.strategy == config.ForceOverwrite {
		if arriving.IsNull() && c.Nullable {
			return c.Default // which loses its null mark
		}
		return c.store.Own(arriving)
	}
	var old table.Value
	if c.lists != nil && c.lists[s.key] != nil {
		old = table.OfList(c.lists[s.key])
	} else {
		old = c.store.At(int(s.merged))
	}
	switch {
	case old.IsNull() && c.Nullable:
		return c.store.Own(arriving)
	case arriving.IsNull() || c.strategy == config.Ignore:
		return old
	case old.IsNull():
		old = c.Default
	}
	switch c.strategy {
	case config.Increment:
		sum, wraps := increment(old, arriving)
		if wraps {
			m.writer.OnMisfit(int(s.row), c.Column)
		}
		return sum
	case config.Append:
		return c.append(s.key, old.Elements(), arriving.Elements())
	case config.Union:
		return c.union(s.key, old.Elements(), arriving.Elements(), m.writer.KeepHidden)
	}
	if order := compare(old, arriving); c.strategy == config.Max && order > 0 || c.strategy == config.Min && order < 0 {
		return old
	}
	return c.store.Own(arriving)
}

func increment(a, b table.Value) (sum table.Value, wraps bool) {
	switch a.Kind() {
	case table.Float:
		return table.OfFloat(float32(a.Float()) + float32(b.Float())), false
	case table.Double:
		return table.OfDouble(a.Float() + b.Float()), false
	}
	n := a.Int() + b.Int()
	if a.Kind() == table.Int {
		n = int64(int32(n))
	}
	return table.OfInts(a.Kind(), n), n < a.Int() != (b.Int() < 0)
}

// listOf gives a key's own list, or starts one.
func (c *columnMerge) listOf(key int32, old []table.Value) (list []table.Value, isOwn bool) {
	if c.lists[key] != nil {
		return c.lists[key], true
	}
	return append(make([]table.Value, 0, 3*len(old)), old...), false
}

// append writes only past the end of the lists that it has handed out, so those stay as they were.
func (c *columnMerge) append(key int32, old, arriving []table.Value) table.Value {
	list, _ := c.listOf(key, old)
	for _, element := range arriving {
		list = append(list, c.store.Own(element))
	}
	c.lists[key] = list
	return table.OfList(list)
}

// union keeps a key's own list sorted. It changes the old list, unless the row that holds that is kept.
func (c *columnMerge) union(key int32, old, arriving []table.Value, keepsOld bool) table.Value {
	list, isOwn := c.listOf(key, old)
	if !isOwn {
		slices.SortFunc(list, compare)
		list = slices.CompactFunc(list, isSame)
	}
	fresh := c.fresh[:0]
	for _, element := range arriving {
		if _, found := slices.BinarySearchFunc(list, element, compare); !found {
			fresh = append(fresh, element)
		}
	}
	slices.SortFunc(fresh, compare)
	c.fresh = slices.CompactFunc(fresh, isSame)
	if keepsOld && isOwn {
		list = slices.Clip(list)
	}
	end := len(list)
	list = append(list, c.fresh...)
	for i, element := range slices.Backward(c.fresh) {
		at, _ := slices.BinarySearchFunc(list[:end], element, compare)
		copy(list[at+i+1:], list[at:end])
		list[at+i], end = c.store.Own(element), at
	}
	c.lists[key] = list
	return table.OfList(list)
}

func isSame(a, b table.Value) bool { return compare(a, b) == 0 }
