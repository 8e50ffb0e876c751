package terminal

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"forebay/core/api"
	"forebay/core/diag"
	"forebay/core/table"
)

const (
	// narrowestWrap is the least width to which a column is squeezed to fit the screen.
	narrowestWrap = 16
	// widestPadding keeps one huge cell from padding every row of a file. A wider cell sticks out.
	widestPadding = 200
	// cellMargin is a cell's border and the space on each side of its text.
	cellMargin = 3
	mostSpaces = widestPadding + 1
)

type cell struct {
	text string
	// width is that of the text, up to widestPadding.
	width int
	style Style
	right bool
}

func label(text string, style Style) cell {
	text = Escape(text)
	return cell{text: text, width: min(widthOf(text), widestPadding), style: style}
}

// extent is what measuring has learnt of a cell, so that drawing need not read its text again.
type extent struct {
	width  uint8
	isSafe bool
}

// grid draws rows of cells between borders.
type grid struct {
	screen  Screen
	widths  []int
	extents []extent
	// gap is a bar with mostSpaces on each side.
	gap string
}

// Table draws every cell in full. On a screen that is too narrow, cells wrap; if that is not enough,
// each row is drawn as a list of its columns.
func (s Screen) Table(t *api.Table) error {
	spaces := strings.Repeat(" ", mostSpaces)
	g := &grid{screen: s, gap: spaces + s.Paint(Dim, "│") + spaces}
	g.measure(t)
	var head []byte
	var rows func() api.AppendRow
	switch widest := slices.Max(append([]int{0}, g.widths...)); {
	case len(t.Columns) == 0:
		_, err := fmt.Fprintln(s, s.Paint(Dim, diag.Plural(t.Data.Rows, "row")))
		return err
	case g.fit() || t.Data.Rows == 0:
		head, rows = g.asRows(t)
	default:
		head, rows = g.asRecords(t, widest)
	}
	if _, err := s.Write(head); err != nil {
		return err
	}
	if err := t.WriteRows(s, rows); err != nil {
		return err
	}
	_, err := s.Write(fmt.Appendln(g.rule(nil, "╰", "┴", "╯"), s.Paint(Dim, diag.Plural(t.Data.Rows, "row"))))
	return err
}

// measure finds the extent of each cell and the width of each column, in a pass over the rows that writes nothing.
func (g *grid) measure(t *api.Table) {
	g.extents = make([]extent, t.Data.Rows*len(t.Columns))
	var ofCores [][]uint8
	var adding sync.Mutex
	_ = t.WriteRows(io.Discard, func() api.AppendRow {
		var room api.Room
		widths := make([]uint8, len(t.Columns))
		adding.Lock()
		defer adding.Unlock()
		ofCores = append(ofCores, widths)
		return func(out []byte, row int, values []table.Value) []byte {
			room.Bytes = room.Bytes[:0]
			for i, v := range values {
				text := textOf(v, &room)
				width, isSafe := len(text), true
				if !v.Kind().IsNumber() {
					if width, isSafe = inspect(text); !isSafe {
						width = widthOf(Escape(text))
					}
				}
				found := extent{uint8(min(width, widestPadding)), isSafe}
				if g.extents[row*len(values)+i] = found; found.width > widths[i] {
					widths[i] = found.width
				}
			}
			return out
		}
	})
	names, types := labels(t)
	for i := range names {
		width := max(names[i].width, types[i].width, 1)
		for _, widths := range ofCores {
			width = max(width, int(widths[i]))
		}
		g.widths = append(g.widths, width)
	}
}

func textOf(v table.Value, room *api.Room) string {
	switch v.Kind() {
	case table.Null:
		return "NULL"
	case table.String, table.Decimal:
		return v.Text()
	default:
		return room.Keep(api.AppendText(room.Bytes, v))
	}
}

// drawing gives the cells of each row to draw.
func (g *grid) drawing(draw func(out []byte, row int, cells []cell) []byte) func() api.AppendRow {
	return func() api.AppendRow {
		var room api.Room
		var cells []cell
		return func(out []byte, row int, values []table.Value) []byte {
			room.Bytes, cells = room.Bytes[:0], slices.Grow(cells[:0], len(values))[:len(values)]
			for i, v := range values {
				c, known := &cells[i], g.extents[row*len(values)+i]
				c.text, c.width, c.style, c.right = textOf(v, &room), int(known.width), Plain, v.Kind().IsNumber()
				if v.IsNull() {
					c.style = Dim
				} else if !known.isSafe {
					c.text = Escape(c.text)
				}
			}
			return draw(out, row, cells)
		}
	}
}

// fit narrows the widest columns until the grid fits the screen, and reports whether it does.
func (g *grid) fit() bool {
	if g.screen.Width == 0 {
		return true
	}
	for limit := widestPadding; limit >= narrowestWrap; limit-- {
		total := 1
		for i := range g.widths {
			g.widths[i] = min(g.widths[i], limit)
			total += g.widths[i] + cellMargin
		}
		if total <= g.screen.Width {
			return true
		}
	}
	return false
}

func labels(t *api.Table) (names, types []cell) {
	for _, column := range t.Columns {
		names, types = append(names, label(column.Name, Bold)), append(types, label(column.Type, Dim))
	}
	return names, types
}

func (g *grid) asRows(t *api.Table) (head []byte, rows func() api.AppendRow) {
	names, types := labels(t)
	head = g.row(g.rule(nil, "╭", "┬", "╮"), names)
	if slices.ContainsFunc(types, func(c cell) bool { return c.text != "" }) {
		head = g.row(head, types)
	}
	return g.rule(head, "├", "┼", "┤"), g.drawing(func(out []byte, _ int, cells []cell) []byte { return g.row(out, cells) })
}

func (g *grid) asRecords(t *api.Table, widest int) (head []byte, rows func() api.AppendRow) {
	names, types := labels(t)
	g.widths = []int{1, 1, widest}
	for i := range names {
		g.widths[0], g.widths[1] = max(g.widths[0], names[i].width), max(g.widths[1], types[i].width)
	}
	g.fit()
	between := g.rule(nil, "├", "┼", "┤")
	return g.rule(nil, "╭", "┬", "╮"), g.drawing(func(out []byte, row int, cells []cell) []byte {
		if row > 0 {
			out = append(out, between...)
		}
		for i, value := range cells {
			value.right = false
			out = g.row(out, []cell{names[i], types[i], value})
		}
		return out
	})
}

func (g *grid) rule(out []byte, left, middle, right string) []byte {
	stretches := make([]string, len(g.widths))
	for i, width := range g.widths {
		stretches[i] = strings.Repeat("─", width+2)
	}
	return fmt.Appendln(out, g.screen.Paint(Dim, left+strings.Join(stretches, middle)+right))
}

// row draws as many lines as its tallest cell needs, and uses up the cells' text.
func (g *grid) row(out []byte, cells []cell) []byte {
	for more := true; more; {
		more = false
		// The spaces after a cell, the bar and the spaces before the next are one stretch of the gap.
		after := 0
		for i := range cells {
			c := &cells[i]
			line, width := c.text, c.width
			if c.text, c.width = "", 0; g.screen.Width > 0 && (width > g.widths[i] || width == widestPadding) {
				line, c.text = cutLine(line, g.widths[i])
				// What is left may need cutting again.
				width, c.width, more = widthOf(line), widestPadding, more || c.text != ""
			}
			left, right := 1, 1+max(0, g.widths[i]-width)
			if c.right {
				left, right = right, left
			}
			out = append(append(out, g.gap[mostSpaces-after:len(g.gap)-mostSpaces+left]...), g.screen.Paint(c.style, line)...)
			after = right
		}
		out = append(append(out, g.gap[mostSpaces-after:len(g.gap)-mostSpaces]...), '\n')
	}
	return out
}
