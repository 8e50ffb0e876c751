package events

import (
	"slices"

	"forebay/core/dpl/eval/loose"
	"forebay/core/records"
	"forebay/core/table"
)

// cell is a row's field as the block has it. The zero cell is null.
type cell struct {
	// start and end are a span of the block's text, unless the cell is made: then start is a place in cellReader.made.
	start, end uint32
	form       form
}

type form uint8

const (
	missing form = iota
	plainText
	// untyped is text that stands for a number if it looks like one.
	untyped
	number
	made
)

// formOf gives made for the tokens whose text is not their value.
var formOf = [records.Object + 1]form{
	records.String: plainText, records.Cell: untyped, records.Integer: number, records.Fraction: number,
	records.False: made, records.True: made, records.EscapedString: made, records.EscapedCell: made,
}

// cellReader turns the cells of a block into columns: of texts, integers, doubles or truths where all are of that kind.
type cellReader struct {
	text string
	made []table.Value
	// copies says that no column may point into the block.
	copies bool
	arena  table.Arena
	// scratch is set while the batch is only borrowed. gathered holds a column's texts until they are coded or copied.
	scratch  *table.Scratch
	gathered []string
}

func (r *cellReader) keep(v table.Value) cell {
	r.made = append(r.made, v)
	return cell{start: uint32(len(r.made) - 1), form: made}
}

func (r *cellReader) value(c cell) table.Value {
	switch c.form {
	case missing:
		return table.Value{}
	case made:
		return r.made[c.start]
	case plainText:
		return table.OfString(r.text[c.start:c.end])
	}
	v := loose.Typed(r.text[c.start:c.end])
	if c.form == number && v.Kind() == table.String {
		return table.OfTexts(table.Decimal, v.Text())
	}
	return v
}

// column tries the kind of the first value. The try ends at the first cell of another kind.
func (r *cellReader) column(cells []cell) table.Column {
	kind := table.Null
	if first := slices.IndexFunc(cells, func(c cell) bool { return c.form != missing }); first >= 0 {
		kind = r.value(cells[first]).Kind()
	}
	switch kind {
	case table.String:
		if column, ok := r.texts(cells); ok {
			return column
		}
	case table.Long, table.Bool, table.Double:
		if column, ok := r.numbers(kind, cells); ok {
			return column
		}
	}
	column := table.Unwritten(r.scratch, table.Mixed, len(cells))
	for row, c := range cells {
		v := r.value(c)
		if r.copies && v.Kind() >= table.Decimal {
			v = r.arena.Copy(v)
		}
		column.Values[row] = v
	}
	return column
}

func (r *cellReader) numbers(kind table.Kind, cells []cell) (column table.Column, ok bool) {
	column = table.Unwritten(r.scratch, kind, len(cells))
	for row, c := range cells {
		v := r.value(c)
		if v.IsNull() {
			column.Nulls.Add(row)
		} else if v.Kind() != kind {
			return column, false
		}
		if kind == table.Double {
			column.Floats[row] = v.Float()
		} else {
			column.Ints[row] = v.Int()
		}
	}
	return column, true
}

func (r *cellReader) texts(cells []cell) (column table.Column, ok bool) {
	r.gathered = slices.Grow(r.gathered[:0], len(cells))
	texts := r.gathered[:len(cells)]
	for row, c := range cells {
		if c.form == plainText || (c.form == untyped && !loose.MayStartNumber(r.text[c.start])) {
			texts[row] = r.text[c.start:c.end]
			continue
		}
		v := r.value(c)
		if texts[row] = v.Text(); v.IsNull() {
			column.Nulls.Add(row)
		} else if v.Kind() != table.String {
			return column, false
		}
	}
	column.Kind = table.String
	if column.Texts, column.Codes = r.codedIfRepeating(texts); column.Codes != nil {
		return column, true
	}
	column.Texts = table.Unwritten(r.scratch, table.String, len(texts)).Texts
	if copy(column.Texts, texts); r.copies {
		for row, text := range texts {
			column.Texts[row] = r.arena.Text(text)
		}
	}
	return column, true
}

// sampledTexts is how many texts show whether a column repeats itself.
const sampledTexts = 256

// codedIfRepeating lets all later work on a column, such as a search or a grouping, be done once for each distinct text.
func (r *cellReader) codedIfRepeating(texts []string) (distinct []string, codes []uint32) {
	if len(texts) < 2*sampledTexts {
		return nil, nil
	}
	var dictionary table.Dictionary
	if dictionary.CodeAll(texts[:sampledTexts], make([]uint32, sampledTexts)); len(dictionary.Texts()) > sampledTexts*3/4 {
		return nil, nil
	}
	codes = table.Room[uint32](r.scratch, len(texts))
	dictionary.CodeAll(texts, codes)
	return dictionary.Texts(), codes
}
