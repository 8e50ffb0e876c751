package run

import (
	"slices"

	"forebay/core/dpl/bound"
	"forebay/core/expr"
	"forebay/core/query"
	"forebay/core/table"
)

func (r *Runner) transactions(op bound.Transactions, from input, want demand) relation {
	made := []string{op.Number, op.Closed}
	rows := from(want.without(made).reading(append([]bound.Expr{op.Time, op.Starts, op.Ends}, op.Keys...)...).inOrder(true)).inOrder(0)
	lower := r.over(rows)
	read := lower.values([]bound.Expr{op.Time})
	for _, condition := range []bound.Expr{op.Starts, op.Ends} {
		if condition == nil {
			condition = bound.Literal{}
		}
		read = append(read, lower.condition(condition))
	}
	read = append(read, lower.values(op.Keys)...)
	widened := append(query.Fields(rows.plan), expr.Constant{Type: table.Long}, expr.Constant{Type: table.Bool})
	plan := wholeBatch{query.Project{Input: rows.plan, Columns: widened}, func(_ *query.Execution, batch table.Batch) (table.Batch, error) {
		columns, err := query.Evaluate(read, expr.All(batch))
		if err != nil {
			return batch, err
		}
		t := tracker{op: op, times: columns[0], starts: columns[1], ends: columns[2]}
		batch.Columns = slices.Replace(slices.Clone(batch.Columns), len(rows.names), len(widened), t.number(columns[3:], batch.Rows)...)
		return batch, nil
	}}
	return relation{plan, slices.Concat(rows.names, made)}
}

// noKey stands for a null among the numbers of a key's values.
const noKey = -1

type transaction struct {
	number, events int
	// newest and oldest are times, once an event has had one.
	newest, oldest table.Value
	keys           []int
	// over is set once it takes no more rows.
	over, closed bool
}

// tracker follows the open transactions along the rows.
type tracker struct {
	op                  bound.Transactions
	times, starts, ends table.Column
	opened              int
	// latest holds the last transaction to take a row with a combination of all keys, then with a value of each key.
	latest []*transaction
}

func (t *tracker) number(keys []table.Column, rows int) []table.Column {
	number := func(keys []table.Column) (numbers []uint32, firstPlace int) {
		var grouper query.Grouper
		numbers, firstPlace = grouper.Number(keys, rows), len(t.latest)
		t.latest = append(t.latest, make([]*transaction, grouper.Count())...)
		return numbers, firstPlace
	}
	combinations, _ := number(keys)
	values, firstPlaces := slices.Repeat([][]uint32{combinations}, len(keys)), make([]int, len(keys))
	for i := 0; i < len(keys) && len(keys) > 1; i++ { // a single key is its own combination
		values[i], firstPlaces[i] = number(keys[i : i+1])
	}
	owners, own := make([]*transaction, rows), make([]int, len(keys))
	var places []int
	compared := own
	if len(keys) == 1 {
		compared = nil // the place says it all
	}
	for row := range rows {
		places = append(places[:0], int(combinations[row]))
		for i := range keys {
			if own[i] = noKey; !keys[i].IsNull(row) {
				own[i] = int(values[i][row])
				places = append(places, firstPlaces[i]+own[i])
			}
		}
		if len(keys) == 0 || len(places) > 1 {
			owners[row] = t.take(row, compared, places)
		}
	}
	numbers, closed := table.Blank(table.Long, rows), table.Blank(table.Bool, rows)
	for row, owner := range owners {
		if owner == nil {
			numbers.Set(row, table.Value{})
		} else {
			numbers.Set(row, table.OfLong(int64(owner.number)))
			closed.Set(row, table.OfBool(owner.closed))
		}
	}
	return []table.Column{numbers, closed}
}

// take puts a row in its transaction. Places are where the row's keys stand in latest.
func (t *tracker) take(row int, keys, places []int) *transaction {
	when := t.times.Value(row)
	owner := t.find(keys, places)
	if owner != nil {
		owner.closed = t.passesLimit(owner, when)
		owner.over = owner.closed || t.ends.Value(row).Bool()
	}
	if owner == nil || owner.over {
		owner, t.opened = &transaction{number: t.opened, newest: when, keys: slices.Clone(keys)}, t.opened+1
	}
	for i, key := range keys {
		owner.keys[i] = max(owner.keys[i], key)
	}
	for _, place := range places {
		t.latest[place] = owner
	}
	owner.events, owner.oldest = owner.events+1, when
	owner.closed = t.starts.Value(row).Bool() || owner.events == t.op.Events
	owner.over = owner.closed
	return owner
}

func (t *tracker) find(keys, places []int) *transaction {
	agree := func(a, b int) bool { return a == b || a == noKey || b == noKey }
	for _, place := range places {
		if open := t.latest[place]; open != nil && !open.over && slices.EqualFunc(open.keys, keys, agree) {
			return open
		}
	}
	return nil
}

func (t *tracker) passesLimit(open *transaction, when table.Value) bool {
	beyond := func(later table.Value, limit int64) bool {
		return limit >= 0 && !when.IsNull() && later.Int()-when.Int() > limit
	}
	return beyond(open.newest, t.op.Span) || beyond(open.oldest, t.op.Pause)
}
