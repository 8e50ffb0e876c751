package query

import (
	"math"
	"slices"
	"sync/atomic"

	"forebay/core/expr"
	"forebay/core/table"
)

// Sort orders rows. Equal rows keep their order.
type Sort struct {
	Input Plan
	Keys  []SortKey
	// Top, if not zero, keeps only so many rows, in memory that follows it and not the input.
	Top int
	// Reversed gives the order last first, equal rows too, before Top is taken.
	Reversed bool
}

// Kinds implements Plan.
func (s Sort) Kinds() []table.Kind { return s.Input.Kinds() }

// Run implements Plan.
func (s Sort) Run(x *Execution, sink Sink) error {
	collect := x.Collect
	if s.Top > 0 && s.Top < batchRows {
		collect = func(Plan) (table.Batch, error) { return s.collectContenders(x) }
	}
	rows, err := collect(s.Input)
	if err != nil {
		return err
	}
	order, err := s.order(rows)
	if err != nil {
		return err
	}
	return streamTaken(rows, order, sink)
}

func (s Sort) order(batch table.Batch) ([]int32, error) {
	ranks, err := ranksOf(s.Keys, batch)
	if err != nil {
		return nil, err
	}
	order := sortedRows(ranks, batch.Rows)
	if s.Reversed {
		slices.Reverse(order)
	}
	if s.Top > 0 {
		order = order[:min(s.Top, len(order))]
	}
	return order, nil
}

// collectContenders gives few rows, among which are the top ones.
func (s Sort) collectContenders(x *Execution) (table.Batch, error) {
	var (
		held     []table.Batch
		heldRows int
		arena    table.Arena
		bound    atomic.Int64
	)
	bound.Store(math.MaxInt64)
	contenders := func(batch table.Batch) (table.Batch, error) { return s.contenders(batch, &bound) }
	err := s.Input.Run(x, Sink{Stage: contenders, Borrows: true, Accept: func(batch table.Batch) error {
		held, heldRows = append(held, batch.Detached(&arena)), heldRows+batch.Rows
		if heldRows < 4*batchRows {
			return nil
		}
		rows := table.Concat(s.Kinds(), held)
		best, err := s.order(rows)
		slices.Sort(best) // equal rows must be held in the order of the input
		held, heldRows = []table.Batch{rows.Take(best)}, len(best)
		return err
	}})
	return table.Concat(s.Kinds(), held), err
}

// Reverse gives the rows last first.
func Reverse(batch table.Batch) table.Batch {
	order := table.RowRange(0, batch.Rows)
	slices.Reverse(order)
	return batch.Take(order)
}

// contenders drops the rows that the first key alone puts outside the top. Bound is a rank that so many rows of
// one batch have reached. Which batch sets it first changes only how many rows are dropped.
func (s Sort) contenders(batch table.Batch, bound *atomic.Int64) (table.Batch, error) {
	if batch.Rows <= s.Top || len(s.Keys) == 0 {
		return batch, nil
	}
	key := s.Keys[0]
	key.Descending, key.NullsFirst = key.Descending != s.Reversed, key.NullsFirst != s.Reversed
	columns, err := Evaluate([]expr.Expr{key.Value}, expr.All(batch))
	if err != nil {
		return batch, err
	}
	ranks := key.roughRanks(batch.Scratch, &columns[0])
	rows, count, worst := table.Room[int32](batch.Scratch, batch.Rows), 0, nthLeast(ranks, s.Top, bound.Load())
	if key.Compare == nil && key.Plain == nil && key.Value.Kind().Storage().HoldsNumbers() { // other ranks hold only within a batch
		bound.Store(worst)
	}
	for row, rank := range ranks {
		if rank <= worst {
			rows[count] = int32(row)
			count++
		}
	}
	return take(batch, rows[:count]), nil
}

// nthLeast counts from 1, and gives at most bound. It reads from the end that holds the lesser ranks, since events often come in order,
// and most ranks then cost one comparison.
func nthLeast(ranks []int64, n int, bound int64) int64 {
	least := make([]int64, 0, 2*n)
	at, step := 0, 1
	if ranks[len(ranks)-1] < ranks[0] {
		at, step = len(ranks)-1, -1
	}
	for ; uint(at) < uint(len(ranks)); at += step {
		if ranks[at] >= bound {
			continue
		}
		if least = append(least, ranks[at]); len(least) == cap(least) {
			slices.Sort(least)
			least, bound = least[:n], least[n-1]
		}
	}
	if slices.Sort(least); len(least) < n {
		return bound
	}
	return least[n-1]
}
