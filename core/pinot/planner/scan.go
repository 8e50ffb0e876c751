package planner

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"forebay/core/diag"
	"forebay/core/pinot/datatype"
	"forebay/core/pinot/sql"
	"forebay/core/pinot/stored"
	"forebay/core/pinot/typed"
	"forebay/core/query"
	"forebay/core/table"
)

// scan is one reading of the table.
type scan struct {
	columns []*column
	set     table.Bitmap
}

// cells is a column of the table, which a scan gives with its null flags or with the defaults under them.
type cells struct {
	plain, flagged *column
	// field is nil for a virtual column.
	field *stored.Column
	index int
	read  func() table.Column
}

func (c *column) plain() *column {
	if c.cells == nil {
		return c
	}
	return c.cells.plain
}

func (s *scan) provides() table.Bitmap { return s.set }

func (s *scan) lower(b *binder, needed table.Bitmap) layout {
	columns := slices.DeleteFunc(slices.Clone(s.columns), func(c *column) bool { return !needed.Has(c.id) })
	sparse := 0
	for _, c := range columns {
		if c.cells.field != nil && b.table.IsSparse(c.cells.index) {
			sparse++
		}
	}
	const mostSpreadCells = 4 << 20
	if sparse*b.table.Rows > mostSpreadCells {
		return layout{query.Source{Plan: b.windows(columns)}, columns}
	}
	rows := table.Batch{Rows: b.table.Rows}
	for _, c := range columns {
		rows.Columns = append(rows.Columns, c.shown(c.cells.read()))
	}
	return layout{query.Source{Plan: query.Values{Batch: rows}}, columns}
}

// windows reads columns without giving room to all their nulls at once.
func (b *binder) windows(columns []*column) query.Windows {
	kinds, virtual := make([]table.Kind, len(columns)), make([]table.Column, len(columns))
	for i, c := range columns {
		if c.cells.field == nil {
			virtual[i] = c.cells.read()
			kinds[i] = virtual[i].Kind
		} else {
			kinds[i] = c.cells.field.CellKind()
		}
	}
	return query.Windows{Rows: b.table.Rows, Types: kinds, Window: func(start, end int) table.Batch {
		window := table.Batch{Rows: end - start, Columns: make([]table.Column, len(columns))}
		for i, c := range columns {
			if c.cells.field == nil {
				window.Columns[i] = virtual[i].Slice(start, end)
			} else {
				window.Columns[i] = c.shown(b.table.Window(c.cells.index, start, end))
			}
		}
		return window
	}}
}

func (c *column) shown(data table.Column) table.Column {
	if c == c.cells.plain {
		data.Nulls = nil
	}
	return data
}

func (b *binder) readTable(name *sql.Name) relation {
	if !b.isTable(name) {
		d := diag.Errorf("pinot/unknown-table", "there is no table %s", diag.Quote(name.String())).
			WithFix("The table config names it %s.", spell(b.table.Name)).WithEdits(b.source.Replace(name.At, spell(b.table.Name)))
		return b.failRelation(name.At, d)
	}
	b.scans++
	s := &scan{}
	r := relation{node: s}
	add := func(column string, t typed.Type, data *cells) {
		if b.multiStage && t.Type == datatype.JSON {
			t.Type = datatype.String
		}
		data.plain, data.flagged = b.newColumn(t, column), b.newColumn(t, column)
		data.plain.cells, data.flagged.cells = data, data
		s.columns = append(s.columns, data.plain, data.flagged)
		shown := data.plain
		if b.nullHandling {
			shown = data.flagged
		}
		read := shown.term(name.At)
		read.leaf, read.full = s, data.field == nil || !b.table.Schema.ColumnBasedNullHandling.Value || !data.field.Nullable
		r.outputs = append(r.outputs, output{table: name.Parts[len(name.Parts)-1].Text, name: column, term: read, virtual: strings.HasPrefix(column, "$")})
	}
	for i := range b.table.Columns {
		field := &b.table.Columns[i]
		add(field.Name.Value, typed.Type{Type: field.Type.Value, Array: !field.SingleValue.Value},
			&cells{field: field, index: i, read: func() table.Column { return b.readColumn(i) }})
	}
	add("$docId", typed.Single(datatype.Int), &cells{read: b.docIDs})
	add("$segmentName", typed.Single(datatype.String), &cells{read: b.segmentNames})
	s.set = setOf(s.columns...)
	return r
}

// readColumn codes text only if it will be read again, since one reading costs no more than the coding.
func (b *binder) readColumn(index int) table.Column {
	if b.table.Kept || b.scans > 1 {
		return *b.table.Coded(index)
	}
	return *b.table.Cells(index)
}

func (b *binder) isTable(name *sql.Name) bool {
	written, own := strings.TrimPrefix(strings.ToLower(name.String()), "default."), strings.ToLower(b.table.Name)
	return slices.Contains([]string{own, own + "_" + strings.ToLower(string(b.table.Config.Type.Value))}, written)
}

func (b *binder) docIDs() table.Column {
	ids := table.Blank(table.Int, len(b.table.Origins))
	for row, origin := range b.table.Origins {
		ids.Ints[row] = int64(origin.Doc)
	}
	return ids
}

// segmentNames takes every segment of a stream to have started at the simulated clock.
func (b *binder) segmentNames() table.Column {
	names := table.Column{Kind: table.String, Codes: make([]uint32, len(b.table.Origins))}
	started := time.UnixMilli(b.env.Now).UTC().Format("20060102T1504Z")
	codes := map[[2]int32]uint32{}
	for row, origin := range b.table.Origins {
		segment := [2]int32{origin.Partition, origin.Segment}
		if _, known := codes[segment]; !known {
			codes[segment] = uint32(len(names.Texts))
			names.Texts = append(names.Texts, fmt.Sprintf("%s__%d__%d__%s", b.table.Name, origin.Partition, origin.Segment, started))
		}
		names.Codes[row] = codes[segment]
	}
	return names
}
