package records

import (
	"fmt"
	"math/bits"
	"strings"

	"forebay/core/diag"
	"forebay/core/swar"
)

// nextRow scans the row at or after an offset, and says where to go on.
func (s *Scanner) nextRow(block *Block, at int) (record Record, resume int, found bool) {
	layout, text := block.Layout, s.text
	for ; at < len(text); at = resume {
		line := s.line
		end := s.row(at, layout)
		if end == failed {
			end, s.line = lineEndAt(text, at), line
			s.fault.at = min(s.fault.at, end)
		}
		if record, resume = (Record{Line: line, Span: diag.Span{Start: at, End: end}}), end+1; peek(text, end) != '\n' {
			resume = nextLineAt(text, end)
		}
		s.line++
		if s.fault.reason != "" {
			return record, resume, true
		}
		switch first := &s.tokens[1]; {
		case (first.Type == Null || !isVisible(text[first.Start])) && s.isBlankRow():
		case len(layout.Header) > 1 && layout.isHeader(text[at:end]):
			block.warn(record.Span, "input/repeated-header", "the header row is repeated, and skipped")
		default:
			if cells := len(s.tokens) - 1; cells != len(layout.Header) || cells != layout.named {
				s.fitToHeader(block, record)
			}
			row := &s.tokens[0]
			row.Start, row.End, row.Size = uint32(at), uint32(end), int32(len(s.tokens))
			return record, resume, true
		}
	}
	return record, at, false
}

func (l *Layout) isHeader(row string) bool {
	return row == l.headerText || len(row) == len(ByteOrderMark)+len(l.headerText) && strings.TrimPrefix(row, ByteOrderMark) == l.headerText
}

// bindColumns lays out the tokens of a row. Each row then sets only what differs.
func (s *Scanner) bindColumns(layout *Layout) {
	root := s.root()
	s.tokens = s.tokens[:0]
	s.push(Object, root, 0, 0)
	for _, name := range layout.Header {
		s.push(Null, s.child(root, name), 0, 0)
	}
}

func isVisible(c byte) bool { return c > ' ' }

func (s *Scanner) isBlankRow() bool {
	for i := 1; i < len(s.tokens); i++ {
		if raw := s.Raw(&s.tokens[i]); raw != "" && (isVisible(raw[0]) || strings.TrimSpace(raw) != "") {
			return false
		}
	}
	return true
}

// fitToHeader drops the empty cells that have no column, or sets the fault if others are among them.
func (s *Scanner) fitToHeader(block *Block, record Record) {
	cells, columns := s.tokens[1:], len(block.Layout.Header)
	for i := columns; i < len(cells); i++ {
		if cells[i].Type != Null {
			s.fault = fault{
				at:     int(cells[i].Start),
				reason: fmt.Sprintf("the row has %d cells and the header %d", len(cells), columns),
				fix:    "Put double quotes around a cell that holds the delimiter.",
			}
			return
		}
	}
	if len(cells) < columns {
		block.warn(record.Span, "input/short-row", "the row has fewer cells than the header; the last columns are read as empty")
	}
	// A column without a name is most often a delimiter at the end of every line: it counts only if it is used.
	for last := len(cells) - 1; last >= block.Layout.named && cells[last].Type == Null; last-- {
		s.tokens = s.tokens[:1+last]
	}
}

// row sets a token for each cell, after the row's own, and gives the offset of its line ending.
func (s *Scanner) row(at int, layout *Layout) int {
	text, delimiter := s.text, layout.Delimiter
	for count := 1; ; count, at = count+1, at+1 {
		for layout.spaced && peek(text, at) == ' ' {
			at++
		}
		kind, start, end := Cell, at, failed
		if !layout.spaced && peek(text, at) != '"' {
			count, start, at = s.plainCells(count, at, delimiter)
		}
		if peek(text, start) == '"' {
			if kind, end = s.quotedCell(start, delimiter); end != failed {
				start, at = start+1, end+1
			} else if delimiter != '\t' {
				s.fault = fault{at: start, reason: "the quoted cell is not closed", fix: `Close it, and double any quote inside it ("").`}
				return failed
			}
		}
		for at < len(text) && text[at] != delimiter && text[at] != '\n' {
			at++
		}
		isLast := peek(text, at) != delimiter
		for isLast && at > start && text[at-1] == '\r' { // Python's csv module writes two on Windows
			at--
		}
		if end == failed {
			end = at
		}
		if s.room(count + 1)[count].setCell(kind, start, end); isLast {
			s.tokens = s.tokens[:count+1]
			return at
		}
	}
}

// plainCells sets the tokens of cells up to one that is quoted or the last, and gives that one's number, its start,
// and how far it is known to go. Its inner loop makes no call, which in WebAssembly would cost every turn dearly.
func (s *Scanner) plainCells(count, start int, delimiter byte) (next, nextStart, reach int) {
	text, window := s.text, start
	for ; window+swar.Window < len(text); window += swar.Window {
		tokens := s.room(count + swar.Window)
		for stops := swar.Either(text[window:], delimiter, '\n'); stops != 0; stops &= stops - 1 {
			end := window + bits.TrailingZeros64(stops)
			if text[end] == '\n' || text[start] == '"' {
				return count, start, end
			}
			tokens[count].setCell(Cell, start, end)
			count, start = count+1, end+1
		}
	}
	return count, start, window
}

// room gives at least so many tokens, with all that bindColumns laid out.
func (s *Scanner) room(count int) []Token {
	for cap(s.tokens) < count {
		s.tokens = append(s.tokens[:cap(s.tokens)], Token{})
	}
	return s.tokens[:count]
}

func (t *Token) setCell(kind TokenType, start, end int) {
	if start == end {
		kind = Null
	}
	t.Type, t.Start, t.End = kind, uint32(start), uint32(end)
}

// quotedCell gives the offset of the quote that closes the cell at start, and counts the lines inside.
func (s *Scanner) quotedCell(start int, delimiter byte) (kind TokenType, closing int) {
	closing, isPlain := closingQuote(s.text, start)
	switch {
	case !endsCell(s.text, closing, delimiter):
		return Cell, failed
	case isPlain:
		return Cell, closing
	}
	s.line += countLineFeeds(s.text[start:closing])
	return EscapedCell, closing
}

// endsCell reports whether a quote is closed, and its cell ends there too.
func endsCell(text string, closing int, delimiter byte) bool {
	after := closing + 1
	for peek(text, after) == ' ' || peek(text, after) == '\r' {
		after++
	}
	return closing != failed && (after == len(text) || text[after] == delimiter || text[after] == '\n')
}

// closingQuote finds the quote that closes the one at start. The text between them is plain if it holds no quote or line feed.
func closingQuote(text string, start int) (closing int, isPlain bool) {
	quote, breaks := nextQuote(text, start+1)
	for isPlain = !breaks; quote != failed && peek(text, quote+1) == '"'; isPlain = false {
		quote, _ = nextQuote(text, quote+2)
	}
	return quote, isPlain
}

// nextQuote also reports whether a line feed comes before the quote.
func nextQuote(text string, at int) (quote int, breaks bool) {
	for ; at < len(text); at++ {
		for ; at+8 < len(text); at += 8 {
			w := swar.Word(text, at)
			if stops := swar.Zeros(w^quotes) | swar.Zeros(w^('\n'*swar.EveryByte)); stops != 0 {
				at += swar.First(stops)
				break
			}
		}
		if text[at] == '"' {
			return at, breaks
		}
		breaks = breaks || text[at] == '\n'
	}
	return failed, breaks
}

// lastRowBoundary gives the last offset at which a row is sure to start, or 0.
// It goes from quote to quote, since only a quoted cell can hold a line feed.
func lastRowBoundary(upcoming *Block) int {
	text, layout := upcoming.Text[:lineStartAt(upcoming.Text, len(upcoming.Text))], upcoming.Layout
	if swar.IndexByte(text, '"') < 0 {
		return len(text)
	}
	// breaks ends the last stretch outside quotes that holds a line feed. Looking back for that is slow, and seldom needed.
	for at, breaks := 0, 0; ; {
		quote, afterBreak := nextQuote(text, at)
		if quote == failed {
			return len(text)
		}
		if afterBreak {
			breaks = quote
		}
		before := text[:quote]
		if layout.spaced {
			before = strings.TrimRight(before, " ")
		}
		if last := peek(before, len(before)-1); before != "" && last != layout.Delimiter && last != '\n' {
			at = quote + 1
			continue
		}
		switch closing, _ := closingQuote(text, quote); {
		case endsCell(text, closing, layout.Delimiter):
			at = closing + 1
		case closing == failed:
			return lineStartAt(text, breaks)
		case layout.Delimiter == '\t':
			at = quote + 1
		default:
			at = lineEndAt(text, lineStartAt(text, breaks))
		}
	}
}
