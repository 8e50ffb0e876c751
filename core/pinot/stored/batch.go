package stored

import (
	"encoding/binary"
	"math"
	"slices"

	"forebay/core/table"
)

// Batch is rows on their way into a table.
type Batch struct {
	Rows    int
	Columns []Cells
	// Partitions holds each row's. It is empty if there is only one.
	Partitions []int32
}

// Cells is a column that may leave out its null rows, so that a field that is seldom there costs little.
// A cell that is marked null holds the column's default.
type Cells struct {
	table.Column
	// Rows gives the row of each cell, unless every row has one.
	Rows []int32
}

// spread gives each of so many rows a cell.
func (c *Cells) spread(rows int, absent table.Value) {
	if c.Len() == rows {
		return
	}
	nulls := make(table.Bitmap, (rows+63)/64)
	for word := range nulls {
		nulls[word] = 1<<min(64, rows-64*word) - 1
	}
	for i, row := range c.Rows {
		if !c.Nulls.Has(i) {
			nulls.Remove(int(row))
		}
	}
	switch storage := c.Kind.Storage(); {
	case c.Codes != nil:
		code := slices.Index(c.Texts, absent.Text())
		if code < 0 {
			code, c.Texts = len(c.Texts), append(c.Texts, absent.Text())
		}
		c.Codes = Spread(c.Codes, c.Rows, rows, uint32(code))
	case storage == table.InInts:
		c.Ints = Spread(c.Ints, c.Rows, rows, absent.Int())
	case storage == table.InFloats:
		c.Floats = Spread(c.Floats, c.Rows, rows, absent.Float())
	case storage == table.InTexts:
		c.Texts = Spread(c.Texts, c.Rows, rows, absent.Text())
	default:
		c.Values = Spread(c.Values, c.Rows, rows, absent)
	}
	c.Nulls, c.Rows = nulls, nil
}

// Spread moves cells to their rows, which ascend, and fills the other rows. It works in place if there is room.
func Spread[Cell any](cells []Cell, rowOf []int32, rows int, absent Cell) []Cell {
	last := len(cells) - 1
	cells = slices.Grow(cells, rows-len(cells))[:rows]
	for row := rows - 1; row > last; row-- {
		if last >= 0 && int(rowOf[last]) == row {
			cells[row] = cells[last]
			last--
		} else {
			cells[row] = absent
		}
	}
	return cells
}

// AppendKey appends bytes that are equal for two rows exactly if their single-value cells are, in columns that have been spread.
func (b *Batch) AppendKey(key []byte, row int, columns []int) []byte {
	for _, index := range columns {
		switch column := &b.Columns[index]; column.Kind.Storage() {
		case table.InInts:
			key = binary.LittleEndian.AppendUint64(key, uint64(column.Ints[row]))
		case table.InFloats:
			key = binary.LittleEndian.AppendUint64(key, math.Float64bits(column.Floats[row]))
		case table.InTexts:
			text := column.Texts[row]
			key = append(binary.AppendUvarint(key, uint64(len(text))), text...)
		case table.InValues:
			key = table.AppendJSON(key, column.Values[row])
		}
	}
	return key
}
