package run

import (
	"math"
	"slices"

	"forebay/core/expr"
	"forebay/core/query"
	"forebay/core/table"
)

// newest keeps, of events in file order, the first of the newest for each key. It is a Distinct after the sort by
// time, in memory that follows the keys and not the events, and leaves only its own rows to be sorted.
type newest struct {
	query.Plan
	keys []expr.Expr
	// times is the column of the events' times.
	times int
}

// leader is the newest event of a key so far. Events are numbered from 1.
type leader struct{ instant, event int64 }

// contest holds the events that have led for their key, in file order.
type contest struct {
	grouper query.Grouper
	leaders []leader
	// events counts those so far, and tidiedAt those before the last copy of what is held.
	events, tidiedAt int64

	held  []table.Batch
	arena table.Arena
	// entries has the key and the number of each event that is held.
	entries []entry
}

type entry struct {
	group uint32
	event int64
}

func (n newest) Run(x *query.Execution, sink query.Sink) error {
	var c contest
	kinds := n.Kinds()
	keyed := query.Project{Input: n.Plan, Columns: slices.Concat(query.Fields(n.Plan), n.keys)}
	err := keyed.Run(x, query.Sink{Borrows: true, Expect: c.grouper.Expect, Accept: func(batch table.Batch) error {
		groups := c.grouper.Number(batch.Columns[len(kinds):], batch.Rows)
		batch.Columns = batch.Columns[:len(kinds)]
		if c.enter(batch, groups, &batch.Columns[n.times]); c.events-c.tidiedAt > int64(4*len(c.leaders)+4*table.BatchRows) {
			c.dropOvertaken()
			c.tidiedAt, c.arena = c.events, table.Arena{} // so that a few leaders do not hold on to the texts of many
			c.held = []table.Batch{table.Concat(kinds, c.held).Detached(&c.arena)}
		}
		return nil
	}})
	if err != nil {
		return err
	}
	c.dropOvertaken()
	return query.Stream(table.Concat(kinds, c.held), sink)
}

// enter holds the events of a batch that lead at its end.
func (c *contest) enter(batch table.Batch, groups []uint32, times *table.Column) {
	c.leaders = table.WithRoom(c.leaders, c.grouper.Count()-len(c.leaders))[:c.grouper.Count()]
	leaders, first := c.leaders, c.events+1
	for row, group := range groups {
		instant := times.Ints[row]
		if times.Nulls.Has(row) {
			instant = math.MinInt64
		}
		if l := &leaders[group]; l.event == 0 || instant > l.instant {
			*l = leader{instant, first + int64(row)}
		}
	}
	c.entries = table.WithRoom(c.entries, batch.Rows)
	rows := table.Room[int32](batch.Scratch, batch.Rows)[:0]
	for row, group := range groups {
		if event := first + int64(row); leaders[group].event == event {
			rows, c.entries = append(rows, int32(row)), append(c.entries, entry{group, event})
		}
	}
	if c.events += int64(batch.Rows); len(rows) > 0 {
		c.held = append(c.held, batch.TakeIn(batch.Scratch, rows).Detached(&c.arena))
	}
}

func (c *contest) dropOvertaken() {
	entries, held := c.entries, c.held
	c.entries, c.held = c.entries[:0], nil
	var rows []int32
	for _, batch := range held {
		rows = rows[:0]
		for row, e := range entries[:batch.Rows] {
			if c.leaders[e.group].event == e.event {
				rows, c.entries = append(rows, int32(row)), append(c.entries, e)
			}
		}
		if entries = entries[batch.Rows:]; len(rows) == batch.Rows {
			c.held = append(c.held, batch)
		} else if len(rows) > 0 {
			c.held = append(c.held, batch.Take(rows))
		}
	}
}
