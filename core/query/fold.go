package query

import "forebay/core/table"

// Aggregator reduces the rows of a group, or of a window's frame, to one value. A Fold makes one.
type Aggregator struct {
	Result table.Kind
	// SeesNulls passes on the rows whose first argument is null.
	SeesNulls bool
	merges    bool
	start     func() accumulator
}

// SeeingNulls gives the aggregator with SeesNulls set.
func (a Aggregator) SeeingNulls() Aggregator {
	a.SeesNulls = true
	return a
}

// Fold defines an aggregator by a state per group. The zero State is that of no rows.
type Fold[State any] struct {
	Result table.Kind
	// Add takes in the given rows of args, in order. A row's state is states[groups[row]].
	Add func(states []State, groups []uint32, args []table.Column, rows []int32)
	// Merge, if set, takes in a state of later rows without changing or sharing it.
	// It makes a sliding window cost the same whatever its width.
	Merge func(state, later *State)
	// Value gives null or a value of kind Result. Rows may be added after it. It may run for several states at once.
	Value func(*State) table.Value
	// Values, if set, fills a column with the Value of each state, which spares a call for each.
	Values func(states []State, into *table.Column)
}

// EachValue makes a Fold's Add from a function of the first argument.
func EachValue[State any](add func(*State, table.Value)) func([]State, []uint32, []table.Column, []int32) {
	return func(states []State, groups []uint32, args []table.Column, rows []int32) {
		for _, row := range rows {
			add(&states[groups[row]], args[0].Value(int(row)))
		}
	}
}

// Aggregator hides the state's type.
func (f Fold[State]) Aggregator() Aggregator {
	return Aggregator{Result: f.Result, merges: f.Merge != nil, start: func() accumulator { return &folding[State]{fold: f} }}
}

type accumulator interface {
	grow(groups int)
	// expect tells how many groups to make room for, when more is next needed.
	expect(groups int)
	add(groups []uint32, args []table.Column, rows []int32)
	reset(from, to int)
	value(group int) table.Value
	// values gives that of each group from one up to another.
	values(scratch *table.Scratch, from, to int) table.Column
	// mergeBack makes each state from one up to another take in all after it.
	mergeBack(from, to int)
	// valueOfBoth merges two states in a third.
	valueOfBoth(into, group, later int) table.Value
}

type folding[State any] struct {
	fold   Fold[State]
	states []State
	likely int
}

func (f *folding[State]) grow(groups int) {
	f.states = grownTo(f.states, max(groups, len(f.states)), f.likely)
}

func (f *folding[State]) expect(groups int) { f.likely = groups }

func (f *folding[State]) add(groups []uint32, args []table.Column, rows []int32) {
	f.fold.Add(f.states, groups, args, rows)
}

func (f *folding[State]) reset(from, to int) { clear(f.states[from:to]) }

func (f *folding[State]) mergeBack(from, to int) {
	for at := to - 2; at >= from; at-- {
		f.fold.Merge(&f.states[at], &f.states[at+1])
	}
}

func (f *folding[State]) valueOfBoth(into, group, later int) table.Value {
	both := &f.states[into]
	*both = *new(State)
	f.fold.Merge(both, &f.states[group])
	f.fold.Merge(both, &f.states[later])
	return f.fold.Value(both)
}

func (f *folding[State]) value(group int) table.Value { return f.fold.Value(&f.states[group]) }

func (f *folding[State]) values(scratch *table.Scratch, from, to int) table.Column {
	if f.fold.Values != nil {
		column := table.Unwritten(scratch, f.fold.Result, to-from)
		f.fold.Values(f.states[from:to], &column)
		return column
	}
	values := table.NewFiller(scratch, f.fold.Result, to-from)
	for group := from; group < to; group++ {
		values.Add(f.fold.Value(&f.states[group]))
	}
	return values.Column()
}
