package table

// Filler sets the rows of a column in order. It types many values at once, since a call for each is slow in WebAssembly.
type Filler struct {
	column  Column
	done    int
	waiting []Value
}

// NewFiller starts a column of so many rows, all of which must be added.
func NewFiller(scratch *Scratch, kind Kind, rows int) *Filler {
	return &Filler{column: Unwritten(scratch, kind, rows), waiting: make([]Value, 0, min(rows, 256))}
}

// Add takes null, or a value of the column's kind.
func (f *Filler) Add(v Value) {
	if len(f.waiting) == cap(f.waiting) {
		f.flush()
	}
	f.waiting = append(f.waiting, v)
}

// Column gives the column with all that has been added.
func (f *Filler) Column() Column {
	f.flush()
	return f.column
}

func (f *Filler) flush() {
	c, first, values := &f.column, f.done, f.waiting
	switch c.Kind.Storage() {
	case InInts:
		for i := range values {
			c.Ints[first+i] = values[i].Int()
		}
	case InFloats:
		for i := range values {
			c.Floats[first+i] = values[i].Float()
		}
	case InTexts:
		for i := range values {
			c.Texts[first+i] = values[i].Text()
		}
	case InValues:
		copy(c.Values[first:], values)
	}
	for i := range values {
		if values[i].kind == Null {
			c.Nulls.Add(first + i)
		}
	}
	f.done, f.waiting = first+len(values), values[:0]
}
