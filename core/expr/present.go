package expr

import "forebay/core/table"

// FirstPresent gives the first of its arguments that is not null. All are of one kind.
func FirstPresent(kind table.Kind) Kernel {
	return Kernel{Result: kind, SeesNulls: true, Apply: func(f *Frame) table.Column {
		missing := f.Args[0].NullRows()
		if len(missing) == 0 {
			return f.Args[0]
		}
		column, none := table.BlankIn(f.Scratch, kind, f.Rows), new(table.Blank(kind, 1)).Cell(0)
		copy(column.Ints, f.Args[0].Ints)
		copy(column.Floats, f.Args[0].Floats)
		copy(column.Texts, f.Args[0].PlainTextsIn(f.Scratch))
		copy(column.Values, f.Args[0].Values)
		for row := range missing.All() {
			i := 1
			for i < len(f.Args) && f.Args[i].IsNull(row) {
				i++
			}
			if i < len(f.Args) {
				column.Set(row, f.Args[i].Cell(row))
			} else {
				column.Set(row, none)
				f.Fail(row, ErrNull)
			}
		}
		return column
	}}
}
