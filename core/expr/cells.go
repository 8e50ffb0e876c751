package expr

import "forebay/core/table"

// Cell lists the Go types that a scalar function may take and give. Each stands for one table.Kind;
// table.Value stands for Mixed, and []table.Value for List.
type Cell interface {
	bool | int32 | int64 | Timestamp | float32 | float64 | Decimal | string | Bytes | []table.Value | table.Value
}

type (
	// Timestamp is a cell of kind table.Timestamp.
	Timestamp int64
	// Decimal is a cell of kind table.Decimal.
	Decimal string
	// Bytes is a cell of kind table.Bytes.
	Bytes string
)

// The conversions between columns and slices switch on `any`, not on a type parameter, so that
// their code is in the binary once and not once for each signature.

func kindOf[C Cell]() table.Kind { return kindOfCells([]C(nil)) }

func cellsOf[C Cell](f *Frame, arg int) []C {
	return readCells(f.Scratch, &f.Args[arg], kindOf[C]()).([]C)
}

func kindOfCells(cells any) table.Kind {
	switch cells.(type) {
	case []bool:
		return table.Bool
	case []int32:
		return table.Int
	case []int64:
		return table.Long
	case []Timestamp:
		return table.Timestamp
	case []float32:
		return table.Float
	case []float64:
		return table.Double
	case []Decimal:
		return table.Decimal
	case []string:
		return table.String
	case []Bytes:
		return table.Bytes
	case [][]table.Value:
		return table.List
	default:
		return table.Mixed
	}
}

func readCells(scratch *table.Scratch, c *table.Column, as table.Kind) any {
	switch as {
	case table.Bool:
		return convert(c.Ints, func(n int64) bool { return n != 0 })
	case table.Int:
		return convertNumbers[int32](scratch, c.Ints)
	case table.Long:
		return c.Ints
	case table.Timestamp:
		return convertNumbers[Timestamp](scratch, c.Ints)
	case table.Float:
		return convertNumbers[float32](scratch, c.Floats)
	case table.Double:
		return c.Floats
	case table.Decimal:
		return convertTexts[Decimal](c.PlainTextsIn(scratch))
	case table.String:
		return c.PlainTextsIn(scratch)
	case table.Bytes:
		return convertTexts[Bytes](c.PlainTextsIn(scratch))
	case table.List:
		return convert(c.Values, table.Value.Elements)
	default:
		return c.PlainValues()
	}
}

func writeCells(scratch *table.Scratch, cells any) table.Column {
	c := table.Column{Kind: kindOfCells(cells)}
	switch cells := cells.(type) {
	case []bool:
		c.Ints = table.Room[int64](scratch, len(cells))
		for i, truth := range cells {
			c.Ints[i] = table.OfBool(truth).Int()
		}
	case []int32:
		c.Ints = convertNumbers[int64](scratch, cells)
	case []int64:
		c.Ints = cells
	case []Timestamp:
		c.Ints = convertNumbers[int64](scratch, cells)
	case []float32:
		c.Floats = convertNumbers[float64](scratch, cells)
	case []float64:
		c.Floats = cells
	case []Decimal:
		c.Texts = convertTexts[string](cells)
	case []string:
		c.Texts = cells
	case []Bytes:
		c.Texts = convertTexts[string](cells)
	case [][]table.Value:
		c.Values = convert(cells, table.OfList)
	case []table.Value:
		c.Values = cells
	}
	return c
}

// zeroCells gives room for a result.
func zeroCells[C Cell](f *Frame) []C {
	var room any
	switch kindOf[C]() {
	case table.Long:
		room = f.Ints()
	case table.Double:
		room = f.Floats()
	case table.String:
		room = table.Unwritten(f.Scratch, table.String, f.Rows).Texts
	default:
		return make([]C, f.Rows)
	}
	clear(room.([]C))
	return room.([]C)
}

func convert[From, To any](from []From, one func(From) To) []To {
	to := make([]To, len(from))
	for i, cell := range from {
		to[i] = one(cell)
	}
	return to
}

func convertNumbers[To, From table.Number](scratch *table.Scratch, from []From) []To {
	to := table.Room[To](scratch, len(from))
	for i, n := range from {
		to[i] = To(n)
	}
	return to
}

func convertTexts[To, From ~string](from []From) []To {
	return convert(from, func(text From) To { return To(text) })
}
