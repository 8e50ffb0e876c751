package events

import (
	"slices"

	"forebay/core/diag"
	"forebay/core/query"
	"forebay/core/table"
)

// Keep makes each column stay in memory once a query has read it, so that editing the query reads the files
// again only for a new field.
func (e *Events) Keep() *Events {
	e.kept = &keptColumns{}
	return e
}

// keptColumns holds a part of each column for each block, since every pass cuts the files into the same blocks.
type keptColumns struct {
	// parts is nil until the rows have been counted.
	parts map[string][]table.Column
	rows  []int
}

func (k *keptColumns) run(s scan, x *query.Execution, sink query.Sink) error {
	unread := slices.DeleteFunc(slices.Clone(s.columns), func(name string) bool {
		_, has := k.parts[name]
		return has
	})
	if k.parts == nil || len(unread) > 0 {
		if err := k.load(scan{s.events, unread}); err != nil {
			return err
		}
	}
	if sink.Expect != nil {
		sink.Expect(len(k.rows))
	}
	for block, rows := range k.rows {
		batch := table.Batch{Rows: rows, Columns: make([]table.Column, len(s.columns)), Scratch: sink.Scratch()}
		for i, name := range s.columns {
			batch.Columns[i] = k.parts[name][block]
		}
		x.NoteRead(rows)
		err := sink.Push(batch)
		if batch.Scratch.Return(); err != nil {
			return err
		}
	}
	return nil
}

func (k *keptColumns) load(s scan) error {
	parts, rows := make([][]table.Column, len(s.columns)), []int{}
	err := s.stream(new(query.Execution), query.Sink{Accept: func(batch table.Batch) error {
		for i, column := range batch.Columns {
			parts[i] = append(parts[i], column)
		}
		rows = append(rows, batch.Rows)
		return nil
	}})
	if err != nil {
		return err
	}
	if k.parts == nil || !slices.Equal(rows, k.rows) {
		changed := k.parts != nil
		if k.parts, k.rows = map[string][]table.Column{}, rows; changed {
			return errChanged
		}
	}
	for i, name := range s.columns {
		k.parts[name] = parts[i]
	}
	return nil
}

var errChanged = diag.Errorf("input/unreadable", "the events changed while they were being read").WithFix("Run the query again.")
