package query

import (
	"cmp"
	"math"
	"slices"

	"forebay/core/expr"
	"forebay/core/table"
)

// JoinType says which rows a join gives.
type JoinType uint8

// The join types. The outer ones add the rows of a side that match nothing, with nulls for the other side.
const (
	InnerJoin JoinType = iota
	LeftJoin
	RightJoin
	FullJoin
	// MarkJoin gives each left row once, with a Bool column that says whether it has a match.
	MarkJoin
)

// Join pairs the rows whose keys are equal and not null; with no keys, all rows. It holds Right and streams
// Left, whose order it keeps. The columns are Left's, then Right's.
type Join struct {
	Left, Right         Plan
	Type                JoinType
	LeftKeys, RightKeys []expr.Expr
	// Condition, if set, is a Bool expression over both sides' columns that a pair must also meet.
	Condition expr.Expr
	// MostMatches, if not zero, keeps only the first so many matches of each left row.
	MostMatches int
	// Rising says that Condition, once true of a left row and one of its right rows, is true of all the later ones.
	// The first is then found by bisection.
	Rising bool
}

// Kinds implements Plan.
func (j Join) Kinds() []table.Kind {
	if j.Type == MarkJoin {
		return append(j.Left.Kinds(), table.Bool)
	}
	return append(j.Left.Kinds(), j.Right.Kinds()...)
}

func (j Join) keepsLeft() bool { return j.Type == LeftJoin || j.Type == FullJoin }

func (j Join) keepsRight() bool { return j.Type == RightJoin || j.Type == FullJoin }

func (j Join) testsPairs() bool { return j.Condition != nil && !j.Rising }

// Run implements Plan.
func (j Join) Run(x *Execution, sink Sink) error {
	if j.Type == MarkJoin {
		j.MostMatches = 1
	}
	run := joining{Join: j, x: x, sink: sink}
	if err := run.build(); err != nil {
		return err
	}
	if err := j.Left.Run(x, sink.copying(run.probe)); err != nil || !j.keepsRight() {
		return err
	}
	unmatched := without(nil, table.FirstRows(int(run.nullRow)), run.matched)
	return sink.Push(table.NullBatch(j.Left.Kinds(), len(unmatched)).Beside(run.right.Take(unmatched).Columns...))
}

type joining struct {
	Join
	x    *Execution
	sink Sink

	// If left rows that match nothing are kept, right ends in a row of nulls for them, at nullRow, and members in that.
	right   table.Batch
	nullRow int32
	matched table.Bitmap
	grouper Grouper
	// members holds the right rows of each key, which are members[starts[group]:starts[group+1]].
	// The last group is empty, and stands for all keys that only Left has.
	members, starts []int32
}

// build holds Right, but only its distinct keys if no more than a mark is wanted of it.
func (j *joining) build() error {
	var (
		held   []table.Batch
		keyed  []int32
		groups []uint32
	)
	onlyKeys := j.Type == MarkJoin && j.Condition == nil
	err := j.Right.Run(j.x, Sink{Whole: !onlyKeys, Borrows: onlyKeys, Expect: j.grouper.Expect, Accept: func(batch table.Batch) error {
		keys, err := Evaluate(j.RightKeys, expr.All(batch))
		if err != nil || batch.Rows == 0 {
			return err
		}
		before := j.grouper.Count()
		numbers, rows := j.grouper.Number(keys, batch.Rows), table.FirstRows(batch.Rows)
		if onlyKeys {
			rows = firstRows(batch.Scratch, numbers, before, j.grouper.Count())
		} else {
			held = append(held, batch)
		}
		for i := range keys {
			rows = without(batch.Scratch, rows, keys[i].NullRows())
		}
		at := len(keyed)
		keyed, groups = grown(keyed, at+len(rows)), grown(groups, at+len(rows))
		for i, row := range rows {
			keyed[at+i], groups[at+i] = j.nullRow+row, numbers[row]
		}
		j.nullRow += int32(batch.Rows)
		return nil
	}})
	if err != nil {
		return err
	}
	if j.keepsLeft() {
		held = append(held, table.NullBatch(j.Right.Kinds(), 1))
	}
	j.right = table.Concat(j.Right.Kinds(), held)
	j.members, j.starts = byGroup(keyed, groups, j.grouper.Count()+1)
	if j.keepsLeft() {
		j.members = append(j.members, j.nullRow)
	}
	return nil
}

// candidates gives, for each left row, where its right rows start among the members and how many they are.
func (j *joining) candidates(scratch *table.Scratch, groups []uint32) (firsts, counts []int32) {
	firsts, counts = table.Room[int32](scratch, len(groups)), table.Room[int32](scratch, len(groups))
	starts, empty := j.starts, uint32(len(j.starts)-2)
	for row, group := range groups {
		group = min(group, empty)
		firsts[row], counts[row] = starts[group], starts[group+1]-starts[group]
	}
	return firsts, counts
}

// bisect drops the candidates before the first that meets a Rising condition, halving those of all rows at once.
func (j *joining) bisect(left table.Batch, firsts, counts []int32) error {
	// A row's first match is among its next doubts candidates, or just past them.
	doubts := slices.Clone(counts)
	for open := table.RowRange(0, left.Rows); ; {
		if open = slices.DeleteFunc(open, func(row int32) bool { return doubts[row] == 0 }); len(open) == 0 {
			return nil
		}
		scratch := table.BorrowScratch()
		middles := table.Room[int32](scratch, len(open))
		for i, row := range open {
			middles[i] = j.members[firsts[row]+doubts[row]/2]
		}
		met, err := trueRows(j.Condition, j.combine(scratch, left, pairs{open, middles}))
		for i, row := range open {
			if passed := doubts[row]/2 + 1; len(met) > 0 && int(met[0]) == i {
				doubts[row], met = passed-1, met[1:]
			} else {
				firsts[row], counts[row], doubts[row] = firsts[row]+passed, counts[row]-passed, doubts[row]-passed
			}
		}
		if scratch.Return(); err != nil {
			return err
		}
	}
}

func (j *joining) probe(left table.Batch) error {
	keys, err := Evaluate(j.LeftKeys, expr.All(left))
	if err != nil {
		return err
	}
	firsts, counts := j.candidates(left.Scratch, j.grouper.Number(keys, left.Rows))
	if j.Rising {
		if err := j.bisect(left, firsts, counts); err != nil {
			return err
		}
	}
	most, total := int32(math.MaxInt32), int64(0)
	if j.MostMatches > 0 && !j.testsPairs() {
		most = int32(min(j.MostMatches, math.MaxInt32))
	}
	for row, count := range counts {
		counts[row], total = min(count, most), total+int64(min(count, most))
	}
	if err := j.x.Spend("join", total, len(left.Columns)+len(j.right.Columns)); err != nil {
		return err
	}
	if j.keepsLeft() && !j.testsPairs() {
		pairLoneRows(firsts, counts, int32(len(j.members)-1))
	}
	for start, end := 0, 0; start < left.Rows; start = end {
		size := 0
		for ; end < left.Rows && (size == 0 || size+int(counts[end]) <= batchRows); end++ {
			size += int(counts[end])
		}
		if err := j.emit(left.Slice(start, end), firsts[start:end], counts[start:end], size); err != nil {
			return err
		}
	}
	return nil
}

// pairLoneRows gives one member to each row that has no candidates, without a branch that a processor could not predict.
func pairLoneRows(firsts, counts []int32, member int32) {
	for row, count := range counts {
		lone := int32(uint32(count-1) >> 31)
		firsts[row], counts[row] = firsts[row]+lone*(member-firsts[row]), count+lone
	}
}

// pairs lists rows of the two sides, side by side.
type pairs struct{ left, right []int32 }

func roomForPairs(scratch *table.Scratch, size int) pairs {
	return pairs{table.Room[int32](scratch, size), table.Room[int32](scratch, size)}
}

func (p pairs) list(members, firsts, counts []int32) pairs {
	at := 0
	for row, first := range firsts {
		for _, right := range members[first : first+counts[row]] {
			p.left[at], p.right[at] = int32(row), right
			at++
		}
	}
	return p
}

func (j *joining) emit(left table.Batch, firsts, counts []int32, size int) error {
	scratch, kept := table.BorrowScratch(), j.sink.Scratch()
	defer scratch.Return()
	defer kept.Return()
	if j.Type == MarkJoin && !j.testsPairs() {
		return j.mark(kept, left, counts)
	}
	found := roomForPairs(scratch, size).list(j.members, firsts, counts)
	if j.testsPairs() {
		met, err := trueRows(j.Condition, j.combine(scratch, left, found))
		if err != nil {
			return err
		}
		found = pairs{table.GatherIn(scratch, found.left, met), table.GatherIn(scratch, found.right, met)}
	}
	if j.Type == MarkJoin {
		clear(counts)
		for _, row := range found.left {
			counts[row] = 1
		}
		return j.mark(kept, left, counts)
	}
	if j.testsPairs() && (j.keepsLeft() || j.MostMatches > 0) {
		found = j.settle(roomForPairs(scratch, len(found.left)+left.Rows), found, int32(left.Rows))
	}
	if j.keepsRight() {
		for _, row := range found.right {
			j.matched.Add(int(row))
		}
	}
	return j.sink.Push(j.combine(kept, left, found))
}

// mark takes a count of matches, 0 or 1, for each row.
func (j *joining) mark(scratch *table.Scratch, left table.Batch, counts []int32) error {
	marks := table.Unwritten(scratch, table.Bool, left.Rows)
	for row, count := range counts {
		marks.Ints[row] = int64(count)
	}
	return j.sink.pushTaken(left.Beside(marks), table.FirstRows(left.Rows))
}

// settle drops the matches past MostMatches, and pairs the left rows that are kept without one with the row of nulls.
func (j *joining) settle(out, found pairs, rows int32) pairs {
	most, keepsLeft, at, next := cmp.Or(j.MostMatches, math.MaxInt), j.keepsLeft(), 0, 0
	for row := range rows {
		first := next
		for ; next < len(found.left) && found.left[next] == row; next++ {
			if next-first < most {
				out.left[at], out.right[at] = row, found.right[next]
				at++
			}
		}
		if next == first && keepsLeft {
			out.left[at], out.right[at] = row, j.nullRow
			at++
		}
	}
	return pairs{out.left[:at], out.right[:at]}
}

func (j *joining) combine(scratch *table.Scratch, left table.Batch, p pairs) table.Batch {
	return left.TakeIn(scratch, p.left).Beside(j.right.TakeIn(scratch, p.right).Columns...)
}
