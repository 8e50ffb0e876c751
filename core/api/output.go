package api

import (
	"bytes"
	"io"

	"github.com/segmentio/asm/utf8"

	"forebay/core/parallel"
	"forebay/core/table"
)

const (
	// A chunk of rows ends after so many cells or, if they are long, bytes.
	chunkCells = 16 << 10
	chunkBytes = 1 << 20
	// fewestRows lets a chunk of a wide table use all that the processor fetches of each column.
	fewestRows = 16
)

// AppendRow adds the text of a row, given its cells as they are shown. It must not keep them.
type AppendRow func(out []byte, row int, cells []table.Value) []byte

// WriteRows writes every row in order, making their texts on all cores. Each core gets its own AppendRow.
func (t *Table) WriteRows(w io.Writer, newAppender func() AppendRow) error {
	return t.writeRows(w, t.Data.Rows, newAppender)
}

func (t *Table) writeRows(w io.Writer, end int, newAppender func() AppendRow) error {
	start, step := 0, max(fewestRows, chunkCells/max(1, len(t.Columns)))
	next := func() (int, bool) {
		start += step
		return start - step, start-step < end
	}
	return parallel.Ordered(next, func() func(int) *chunk {
		c := &chunk{stretch: stretch{Table: t}, appendRow: newAppender()}
		return func(first int) *chunk {
			c.row, c.end = first, min(first+step, end)
			c.read(c.row, c.end)
			c.fill()
			return c
		}
	}, func(c *chunk) error {
		for {
			if _, err := w.Write(c.text); err != nil || c.row == c.end {
				return err
			}
			c.fill()
		}
	})
}

// chunk is the text of the rows before row. Those from there up to end are still to come.
type chunk struct {
	stretch
	appendRow AppendRow
	text      []byte
	row, end  int
}

func (c *chunk) fill() {
	text := c.text[:0]
	for ; c.row < c.end && len(text) < chunkBytes; c.row++ {
		text = c.appendRow(text, c.row, c.shown(c.row))
	}
	c.text = wellFormed(text)
}

func wellFormed(text []byte) []byte {
	if utf8.Valid(text) {
		return text
	}
	return bytes.ToValidUTF8(text, []byte("\uFFFD"))
}

// output gathers the text around the rows. It keeps the first write error and writes nothing after it.
type output struct {
	writer io.Writer
	text   []byte
	err    error
}

func (o *output) add(text string) { o.text = append(o.text, text...) }

func (o *output) separate(i int) { o.text = separated(o.text, i) }

// separated starts item i of a list.
func separated(out []byte, i int) []byte {
	if i > 0 {
		return append(out, ',')
	}
	return out
}

func (o *output) rows(t *Table, end int, newAppender func() AppendRow) {
	if o.flush() == nil {
		o.err = t.writeRows(o.writer, min(end, t.Data.Rows), newAppender)
	}
}

func (o *output) flush() error {
	if o.err == nil && len(o.text) > 0 {
		_, o.err = o.writer.Write(wellFormed(o.text))
	}
	o.text = o.text[:0]
	return o.err
}
