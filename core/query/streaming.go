package query

import (
	"slices"

	"forebay/core/expr"
	"forebay/core/parallel"
	"forebay/core/table"
)

const batchRows = table.BatchRows

// Values is a source of rows that are in memory.
type Values struct{ table.Batch }

// Kinds implements Plan.
func (v Values) Kinds() []table.Kind {
	kinds := make([]table.Kind, len(v.Columns))
	for i := range v.Columns {
		kinds[i] = v.Columns[i].Kind
	}
	return kinds
}

// Run implements Plan.
func (v Values) Run(x *Execution, sink Sink) error {
	x.NoteRead(v.Rows)
	return Stream(v.Batch, sink)
}

// Windows is a source of rows that would take too much memory all at once.
type Windows struct {
	Rows  int
	Types []table.Kind
	// Window makes the rows from start up to end. It may run on several cores at once.
	Window func(start, end int) table.Batch
}

// Kinds implements Plan.
func (w Windows) Kinds() []table.Kind { return slices.Clone(w.Types) }

// Run implements Plan.
func (w Windows) Run(x *Execution, sink Sink) error {
	const windowCells = 1 << 20
	x.NoteRead(w.Rows)
	return streamParts(w.Rows, min(batchRows, windowCells/len(w.Types)), sink, func(_ *table.Scratch, start, end int) table.Batch {
		return w.Window(start, end)
	})
}

// Stream gives rows that are in memory to a sink, running its stage on all cores.
func Stream(rows table.Batch, sink Sink) error {
	return streamParts(rows.Rows, batchRows, sink, func(scratch *table.Scratch, start, end int) table.Batch {
		part := rows.Slice(start, end)
		part.Scratch = scratch
		return part
	})
}

// streamTaken is Stream for chosen rows, each of which it copies only when its turn comes.
func streamTaken(from table.Batch, rows []int32, sink Sink) error {
	return streamParts(len(rows), batchRows, sink, func(scratch *table.Scratch, start, end int) table.Batch {
		return from.TakeIn(scratch, rows[start:end])
	})
}

func streamParts(rows, batchRows int, sink Sink, part func(scratch *table.Scratch, start, end int) table.Batch) error {
	if sink.Whole || rows <= batchRows {
		scratch := sink.Scratch()
		defer scratch.Return()
		return sink.Push(part(scratch, 0, rows))
	}
	if sink.Expect != nil {
		sink.Expect((rows + batchRows - 1) / batchRows)
	}
	type prepared struct {
		batch   table.Batch
		scratch *table.Scratch
		err     error
	}
	start := -batchRows
	next := func() (int, bool) {
		start += batchRows
		return start, start < rows
	}
	stage := func(start int) prepared {
		scratch := sink.Scratch()
		batch, err := sink.Prepare(part(scratch, start, min(start+batchRows, rows)))
		return prepared{batch, scratch, err}
	}
	return parallel.Ordered(next, func() func(int) prepared { return stage }, func(p prepared) error {
		defer p.scratch.Return()
		if p.err != nil {
			return p.err
		}
		return sink.Accept(p.batch)
	})
}

// Filter keeps the rows for which a Bool expression is true.
type Filter struct {
	Input     Plan
	Condition expr.Expr
}

// Kinds implements Plan.
func (f Filter) Kinds() []table.Kind { return f.Input.Kinds() }

// Run implements Plan.
func (f Filter) Run(x *Execution, sink Sink) error {
	return f.Input.Run(x, sink.After(func(batch table.Batch) (table.Batch, error) {
		rows, err := trueRows(f.Condition, batch)
		return take(batch, rows), err
	}))
}

// Project gives a column for each expression.
type Project struct {
	Input   Plan
	Columns []expr.Expr
}

// Kinds implements Plan.
func (p Project) Kinds() []table.Kind { return kindsOf(p.Columns) }

// Run implements Plan. It does the work of a Filter before it too, so that only the columns that it reads are copied.
func (p Project) Run(x *Execution, sink Sink) error {
	filter, filters := p.Input.(Filter)
	if filters {
		p.Input = filter.Input
	}
	return p.Input.Run(x, sink.After(func(batch table.Batch) (table.Batch, error) {
		selected := expr.All(batch)
		if filters {
			rows, err := trueRows(filter.Condition, batch)
			if err != nil {
				return batch, err
			} else if len(rows) < batch.Rows {
				selected = selected.Narrow(rows)
			}
		}
		columns, err := Evaluate(p.Columns, selected)
		return table.Batch{Rows: selected.Len(), Columns: columns, Scratch: batch.Scratch}, err
	}))
}

// Limit passes over Offset rows, gives the next Count, and stops its input.
type Limit struct {
	Input         Plan
	Offset, Count int
}

// Kinds implements Plan.
func (l Limit) Kinds() []table.Kind { return l.Input.Kinds() }

// Run implements Plan.
func (l Limit) Run(x *Execution, sink Sink) error {
	skip, wanted, enough := l.Offset, l.Count, new(Stop)
	sink.Whole = sink.Whole && l.Count > batchRows
	return enough.Absorb(l.Input.Run(x, sink.Through(func(batch table.Batch) error {
		start := min(skip, batch.Rows)
		count := min(wanted, batch.Rows-start)
		skip, wanted = skip-start, wanted-count
		if err := sink.Push(batch.Slice(start, start+count)); err != nil || wanted > 0 {
			return err
		}
		return enough
	})))
}

// Distinct keeps the first Keep rows of each key, as they come. Nulls are equal.
type Distinct struct {
	Input Plan
	Keys  []expr.Expr
	Keep  int
}

// Kinds implements Plan.
func (d Distinct) Kinds() []table.Kind { return d.Input.Kinds() }

// Run implements Plan.
func (d Distinct) Run(x *Execution, sink Sink) error {
	var seen groupCounts
	return d.Input.Run(x, sink.copying(func(batch table.Batch) error {
		keys, err := Evaluate(d.Keys, expr.All(batch))
		if err != nil {
			return err
		}
		return sink.pushTaken(batch, seen.countOff(batch.Scratch, keys, batch.Rows, int64(d.Keep), true))
	}).grouping(&seen.grouper))
}

// pushTaken pushes ascending rows of a borrowed batch, which it copies for a sink that may keep them.
func (s Sink) pushTaken(batch table.Batch, rows []int32) error {
	if s.keepsNumbers() {
		return s.Push(batch.Take(rows))
	}
	return s.Push(take(batch, rows))
}
