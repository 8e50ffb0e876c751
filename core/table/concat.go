package table

import (
	"math"
	"slices"
	"unsafe"
)

// Slice gives the rows from start up to end, sharing the cells.
func (c *Column) Slice(start, end int) Column {
	part := Column{Kind: c.Kind, Nulls: c.Nulls.slice(start, end)}
	switch storage := c.Kind.Storage(); {
	case c.Codes != nil:
		part.Texts, part.Codes = c.Texts, c.Codes[start:end]
	case storage == InInts:
		part.Ints = c.Ints[start:end]
	case storage == InFloats:
		part.Floats = c.Floats[start:end]
	case storage == InTexts:
		part.Texts = c.Texts[start:end]
	default:
		part.Values = c.Values[start:end]
	}
	return part
}

// Slice gives the rows from start up to end of every column.
func (b Batch) Slice(start, end int) Batch {
	columns := make([]Column, len(b.Columns))
	for i := range columns {
		columns[i] = b.Columns[i].Slice(start, end)
	}
	return Batch{Rows: end - start, Columns: columns, Scratch: b.Scratch}
}

// Beside gives the batch with more columns after its own.
func (b Batch) Beside(columns ...Column) Batch {
	return Batch{Rows: b.Rows, Columns: slices.Concat(b.Columns, columns), Scratch: b.Scratch}
}

// Detached gives a batch that shares nothing but dictionaries with this one, for the few rows of it that are held on to.
func (b Batch) Detached(arena *Arena) Batch {
	columns := slices.Clone(b.Columns)
	for i := range columns {
		c := &columns[i]
		c.Ints, c.Floats, c.Codes = slices.Clone(c.Ints), slices.Clone(c.Floats), slices.Clone(c.Codes)
		if c.Codes == nil {
			c.Texts = slices.Clone(c.Texts)
			for row, text := range c.Texts {
				c.Texts[row] = arena.Text(text)
			}
		}
		c.Values = slices.Clone(c.Values)
		for row, v := range c.Values {
			c.Values[row] = arena.Copy(v)
		}
	}
	return Batch{Rows: b.Rows, Columns: columns}
}

// NullColumn makes rows that are all null.
func NullColumn(kind Kind, rows int) Column {
	column := Blank(kind, rows)
	column.Nulls = Bitmap(Fill(make([]uint64, (rows+63)/64), math.MaxUint64)).slice(0, rows)
	return column
}

// NullBatch makes rows that are null in every column.
func NullBatch(kinds []Kind, rows int) Batch {
	columns := make([]Column, len(kinds))
	for i, kind := range kinds {
		columns[i] = NullColumn(kind, rows)
	}
	return Batch{Rows: rows, Columns: columns}
}

// SameDictionary reports whether two dictionaries are one and the same, without reading them.
func SameDictionary(a, b []string) bool {
	return len(a) == len(b) && unsafe.SliceData(a) == unsafe.SliceData(b)
}

// Concat joins batches whose columns have the given kinds. Columns that share a dictionary stay coded,
// and a Mixed one whose parts all have one kind keeps that.
func Concat(kinds []Kind, batches []Batch) Batch {
	if len(batches) == 1 {
		return batches[0]
	}
	whole := Batch{Columns: make([]Column, len(kinds))}
	for _, batch := range batches {
		whole.Rows += batch.Rows
	}
	whole.fill(func(i int) Column { return concatColumn(kinds[i], whole.Rows, batches, i) })
	return whole
}

func concatColumn(kind Kind, rows int, batches []Batch, index int) Column {
	if kind == Mixed {
		kind = sharedKind(batches, index)
	}
	var whole Column
	if dictionary, shared := sharedDictionary(batches, index); shared && kind.Storage() == InTexts {
		whole = Column{Kind: kind, Texts: dictionary, Codes: make([]uint32, rows)}
	} else {
		whole = Blank(kind, rows)
	}
	first := 0
	for _, batch := range batches {
		switch part := &batch.Columns[index]; {
		case part.Kind.Storage() == InValues && kind.Storage() != InValues: // all null
			for row := range batch.Rows {
				whole.Nulls.Add(first + row)
			}
		case whole.Codes != nil:
			copy(whole.Codes[first:], part.Codes)
		case kind.Storage() == InInts:
			copy(whole.Ints[first:], part.Ints)
		case kind.Storage() == InFloats:
			copy(whole.Floats[first:], part.Floats)
		case kind.Storage() == InTexts:
			part.copyTexts(whole.Texts[first:])
		default:
			part.copyValues(whole.Values[first:])
		}
		whole.Nulls.addFrom(first, batch.Columns[index].Nulls)
		first += batch.Rows
	}
	return whole
}

// sharedKind passes over parts that are all null.
func sharedKind(batches []Batch, index int) Kind {
	shared := Null
	for _, batch := range batches {
		switch part := &batch.Columns[index]; {
		case part.Kind == Null || part.Kind == shared || part.Nulls.Count() == batch.Rows:
		case shared == Null:
			shared = part.Kind
		default:
			return Mixed
		}
	}
	if shared.Storage() == InValues {
		return Mixed
	}
	return shared
}

// sharedDictionary passes over parts that are all null, since any code will do for them.
func sharedDictionary(batches []Batch, index int) (dictionary []string, shared bool) {
	for _, batch := range batches {
		switch part := &batch.Columns[index]; {
		case part.Codes == nil && part.Nulls.Count() == batch.Rows:
		case part.Codes == nil || (shared && !SameDictionary(dictionary, part.Texts)):
			return nil, false
		default:
			dictionary, shared = part.Texts, true
		}
	}
	return dictionary, len(dictionary) > 0
}

// PlainValues gives the value of each row, or null.
func (c *Column) PlainValues() []Value {
	if c.Values != nil && c.Nulls == nil {
		return c.Values
	}
	values := make([]Value, c.Len())
	for row := range values {
		values[row] = c.Value(row)
	}
	return values
}

// PlainTexts gives a string per row of a column stored InTexts.
func (c *Column) PlainTexts() []string { return c.PlainTextsIn(nil) }

// PlainTextsIn is PlainTexts for a slice that lives in a scratch.
func (c *Column) PlainTextsIn(scratch *Scratch) []string {
	if c.Codes == nil {
		return c.Texts
	}
	return gather(Unwritten(scratch, String, len(c.Codes)).Texts, c.Texts, c.Codes)
}

func (c *Column) copyTexts(texts []string) {
	if c.Codes == nil {
		copy(texts, c.Texts)
	}
	for row, code := range c.Codes {
		texts[row] = c.Texts[code]
	}
}
