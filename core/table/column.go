package table

// Column is the cells of one field. Its Kind's Storage says which slice holds them.
// Columns share their slices freely, so one that has been handed on is never changed.
type Column struct {
	Kind Kind
	// Nulls marks the null rows. Their cells still hold something: a zero, or an engine's default value.
	// In Values, a null cell need not be marked.
	Nulls  Bitmap
	Ints   []int64
	Floats []float64
	// Texts holds a string per row or, when Codes is not nil, a dictionary of distinct strings.
	Texts  []string
	Codes  []uint32
	Values []Value
}

// Repeat makes a column that holds one value in every row.
func Repeat(v Value, rows int) Column { return RepeatIn(nil, v, rows) }

// RepeatIn is Repeat for a column that lives in a scratch.
func RepeatIn(scratch *Scratch, v Value, rows int) Column {
	c := Column{Kind: v.kind}
	switch v.kind.Storage() {
	case InInts:
		c.Ints = Fill(Room[int64](scratch, rows), v.Int())
	case InFloats:
		c.Floats = Fill(Room[float64](scratch, rows), v.Float())
	case InTexts:
		c.Texts, c.Codes = []string{v.Text()}, Fill(Room[uint32](scratch, rows), 0)
	case InValues:
		c.Values = Fill(make([]Value, rows), v)
	}
	return c
}

// Blank makes a column of zero cells, none marked null, to be filled with Set.
func Blank(kind Kind, rows int) Column {
	c := Column{Kind: kind}
	switch kind.Storage() {
	case InInts:
		c.Ints = make([]int64, rows)
	case InFloats:
		c.Floats = make([]float64, rows)
	case InTexts:
		c.Texts = make([]string, rows)
	case InValues:
		c.Values = make([]Value, rows)
	}
	return c
}

// Len gives the number of rows.
func (c *Column) Len() int {
	if c.Codes != nil {
		return len(c.Codes)
	}
	return len(c.Ints) + len(c.Floats) + len(c.Texts) + len(c.Values)
}

// IsNull reports whether a row is null.
func (c *Column) IsNull(row int) bool {
	return c.Nulls.Has(row) || (c.Values != nil && c.Values[row].kind == Null)
}

// NullRows gives all the null rows, marked or not. The set may be shared with the column.
func (c *Column) NullRows() Bitmap {
	var unmarked Bitmap
	for row := range c.Values {
		if c.Values[row].kind == Null {
			unmarked.Add(row)
		}
	}
	if unmarked == nil {
		return c.Nulls
	}
	return unmarked.Union(c.Nulls)
}

// Value gives a row's value, or null.
func (c *Column) Value(row int) Value {
	if c.Nulls.Has(row) {
		return Value{}
	}
	return c.Cell(row)
}

// Cell gives what a row holds, even if it is marked null.
func (c *Column) Cell(row int) Value {
	switch c.Kind.Storage() {
	case InInts:
		return OfInts(c.Kind, c.Ints[row])
	case InFloats:
		return OfFloats(c.Kind, c.Floats[row])
	case InTexts:
		return OfTexts(c.Kind, c.Text(row))
	default:
		return c.Values[row]
	}
}

// Text gives the string in a row of a column stored InTexts.
func (c *Column) Text(row int) string {
	if c.Codes != nil {
		return c.Texts[c.Codes[row]]
	}
	return c.Texts[row]
}

// Set fills a row of a Blank column with null or a value of the column's kind.
func (c *Column) Set(row int, v Value) {
	if v.kind == Null {
		c.Nulls.Add(row)
		return
	}
	switch c.Kind.Storage() {
	case InInts:
		c.Ints[row] = v.Int()
	case InFloats:
		c.Floats[row] = v.Float()
	case InTexts:
		c.Texts[row] = v.Text()
	case InValues:
		c.Values[row] = v
	}
}

// SetRows is Set for many rows and a value that is not null.
func (c *Column) SetRows(rows Bitmap, v Value) {
	switch c.Kind.Storage() {
	case InInts:
		setRows(c.Ints, rows, v.Int())
	case InFloats:
		setRows(c.Floats, rows, v.Float())
	case InTexts:
		setRows(c.Texts, rows, v.Text())
	case InValues:
		setRows(c.Values, rows, v)
	}
}

func setRows[Cell any](cells []Cell, rows Bitmap, cell Cell) {
	for row := range rows.All() {
		cells[row] = cell
	}
}

// Take gives the chosen rows, in that order. A dictionary is shared, not copied.
func (c *Column) Take(rows []int32) Column { return TakeIn(nil, c, rows) }

// Position is a row's number, or a code that stands for one.
type Position interface{ int32 | uint32 }

// TakeIn is Take for a column that lives in a scratch.
func TakeIn[P Position](scratch *Scratch, c *Column, rows []P) Column {
	taken := Column{Kind: c.Kind, Nulls: takeBits(c.Nulls, rows)}
	switch storage := c.Kind.Storage(); {
	case c.Codes != nil:
		taken.Texts, taken.Codes = c.Texts, GatherIn(scratch, c.Codes, rows)
	case storage == InInts:
		taken.Ints = GatherIn(scratch, c.Ints, rows)
	case storage == InFloats:
		taken.Floats = GatherIn(scratch, c.Floats, rows)
	case storage == InTexts:
		taken.Texts = gather(Unwritten(scratch, c.Kind, len(rows)).Texts, c.Texts, rows)
	default:
		taken.Values = gather(Unwritten(scratch, c.Kind, len(rows)).Values, c.Values, rows)
	}
	return taken
}

// Coded gives a column stored InTexts with its strings dictionary-coded.
func (c *Column) Coded() Column {
	if c.Codes != nil {
		return *c
	}
	var dictionary Dictionary
	codes := make([]uint32, len(c.Texts))
	dictionary.CodeAll(c.Texts, codes)
	return Column{Kind: c.Kind, Nulls: c.Nulls, Texts: dictionary.Texts(), Codes: codes}
}

// AsMixed gives the column with a Value for each row.
func (c *Column) AsMixed() Column {
	if c.Kind.Storage() == InValues {
		return Column{Kind: Mixed, Nulls: c.Nulls, Values: c.Values}
	}
	mixed := Blank(Mixed, c.Len())
	c.copyValues(mixed.Values)
	return mixed
}

func (c *Column) copyValues(values []Value) {
	if c.Kind.Storage() == InValues {
		copy(values, c.Values)
		return
	}
	for row := range c.Len() {
		values[row] = c.Value(row)
	}
}

// Gather gives the cells at the chosen positions.
func Gather[Cell any, P Position](cells []Cell, positions []P) []Cell {
	return gather(make([]Cell, len(positions)), cells, positions)
}

// GatherIn is Gather for cells that live in a scratch.
func GatherIn[Cell Number, P Position](scratch *Scratch, cells []Cell, positions []P) []Cell {
	return gather(Room[Cell](scratch, len(positions)), cells, positions)
}

func gather[Cell any, P Position](into, cells []Cell, positions []P) []Cell {
	into = into[:len(positions)]
	for i, position := range positions {
		into[i] = cells[position]
	}
	return into
}

// WithRoom at least doubles a slice that lacks room for more cells. Append grows a large one by a quarter, and so
// copies it four times as often; it also touches all the new memory at once.
func WithRoom[Cell any](cells []Cell, more int) []Cell {
	if len(cells)+more <= cap(cells) {
		return cells
	}
	return append(make([]Cell, 0, len(cells)+max(more, len(cells))), cells...)
}

// Lengthened adds zeros to a slice that has room for them. It writes them, since a new page of memory that is read
// before it is written faults twice.
func Lengthened[Cell any](cells []Cell, length int) []Cell {
	clear(cells[min(len(cells), length):length])
	return cells[:length]
}

// Zeros is make for cells that will be read before they are written.
func Zeros[Cell any](length int) []Cell { return Lengthened(make([]Cell, 0, length), length) }
