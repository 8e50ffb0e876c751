// Package stored holds a simulated Pinot table: its rows, where each came from, and which of them queries see.
package stored

import (
	"slices"

	"forebay/core/java"
	"forebay/core/pinot/config"
	"forebay/core/pinot/datatype"
	"forebay/core/table"
)

// Table is what Pinot has stored, in the order of arrival.
type Table struct {
	Name    string
	Columns Columns
	Rows    int
	// Hidden marks the rows that only skipUpsert shows. It and Origins are empty unless they were asked for.
	Hidden  table.Bitmap
	Origins []Address
	// Sealed says that some partition has gone on to a second segment.
	Sealed bool
	stores []Store
}

// Cells gives a column with a cell for every row, which from then on takes that room. A multi-value cell is a List
// and a MAP an Object. A cell that is marked null holds the column's default.
func (t *Table) Cells(column int) *table.Column {
	s := &t.stores[column]
	if s.omitted {
		panic("the column " + t.Columns[column].Name.Value + " was omitted")
	}
	if count := s.cells.Len(); count < t.Rows {
		cells := Cells{s.cells, make([]int32, 0, count)}
		for row := range s.filled.All() {
			cells.Rows = append(cells.Rows, int32(row))
		}
		s.cells, s.filled, s.before = t.spread(column, cells, t.Rows), nil, nil
	}
	return &s.cells
}

// Coded is Cells with text dictionary-coded for good, which pays if the column is read again and again.
func (t *Table) Coded(column int) *table.Column {
	cells := t.Cells(column)
	if cells.Kind.Storage() == table.InTexts {
		*cells = cells.Coded()
	}
	return cells
}

// Window is Cells for the rows from start up to end. It leaves the table as it is, so several cores may call it at once.
func (t *Table) Window(column, start, end int) table.Column {
	s := &t.stores[column]
	if s.cells.Len() == t.Rows {
		return s.cells.Slice(start, end)
	}
	var cells Cells
	var chosen []int32
	for row := start; row < end; row++ {
		if s.filled.Has(row) {
			chosen, cells.Rows = append(chosen, int32(s.cellOf(row))), append(cells.Rows, int32(row-start))
		}
	}
	if cells.Column = s.cells.Take(chosen); cells.Codes != nil {
		cells.Texts, cells.Codes = cells.PlainTexts(), nil
	}
	return t.spread(column, cells, end-start)
}

func (t *Table) spread(column int, cells Cells, rows int) table.Column {
	if cells.spread(rows, t.Columns[column].Default); !t.Columns[column].Nullable {
		cells.Nulls = nil
	}
	return cells.Column
}

// Replace gives a column other cells.
func (t *Table) Replace(column int, cells table.Column) { t.stores[column] = Store{cells: cells} }

// IsSparse reports whether Cells would take several times the room that a column has now.
func (t *Table) IsSparse(column int) bool { return t.stores[column].cells.Len() < t.Rows/4 }

// Cell gives what a row holds, or the column's default.
func (t *Table) Cell(row, column int) table.Value {
	switch s := &t.stores[column]; {
	case s.cells.Len() == t.Rows:
		return s.cells.Cell(row)
	case s.filled.Has(row):
		return s.At(row)
	}
	return t.Columns[column].Default
}

// Origin says which event a row came from. It has few enough fields to travel in registers.
type Origin struct {
	// Visit counts the rows that have reached the indexer before it.
	Visit int
	Line  int
	// File indexes the files of events.
	File      int32
	Partition int32
}

// Place is where a row is: Segment counts within its partition, and Doc within the segment.
type Place struct{ Segment, Doc int32 }

// Address says where a row came from, and where Pinot put it.
type Address struct {
	Origin
	Place
}

// Column is a field of the schema.
type Column struct {
	*config.Field
	// Nullable says whether Pinot keeps the column's null flags.
	Nullable bool
	// Default is what a null row holds. It depends on the circumstances of the run, which fills it in.
	Default table.Value
}

// CellKind is the kind of the column's cells.
func (c Column) CellKind() table.Kind {
	if !c.SingleValue.Value {
		return table.List
	}
	return c.Type.Value.Kind()
}

// TypeName is the column's type as the broker names it, such as "INT" or "STRING_ARRAY".
func (c Column) TypeName() string {
	if !c.SingleValue.Value {
		return c.Type.Value.String() + "_ARRAY"
	}
	return c.Type.Value.String()
}

// Columns are sorted by name, as SELECT * gives them.
type Columns []Column

// ColumnsOf lists the columns of a table.
func ColumnsOf(schema *config.Schema, tableConfig *config.Table) Columns {
	columns := make(Columns, len(schema.Fields))
	for i, field := range schema.Fields {
		columns[i] = Column{Field: field, Nullable: schema.Nullable(field, tableConfig).Value && field.Type.Value != datatype.Map}
	}
	slices.SortFunc(columns, func(a, b Column) int { return java.Compare(a.Name.Value, b.Name.Value) })
	return columns
}

// Index finds a column by its exact name, or gives -1.
func (c Columns) Index(name string) int {
	index, found := slices.BinarySearchFunc(c, name, func(column Column, name string) int {
		return java.Compare(column.Name.Value, name)
	})
	if !found {
		return -1
	}
	return index
}

// Indexes finds several columns.
func (c Columns) Indexes(names config.Names) []int {
	indexes := make([]int, len(names))
	for i, name := range names {
		indexes[i] = c.Index(name.Value)
	}
	return indexes
}
