package records

import (
	"iter"
	"slices"

	"github.com/segmentio/asm/utf8"

	"forebay/core/diag"
	"forebay/core/swar"
	"forebay/core/table"
)

// TokenType says what a token's text is.
type TokenType uint8

// The token types. An empty cell is Null.
const (
	Null TokenType = iota
	False
	True
	Integer
	// Fraction is a number with a point or an exponent.
	Fraction
	String
	// EscapedString is a string whose raw text holds a backslash.
	EscapedString
	// Cell is a cell of a Delimited file: text that says nothing of its type.
	Cell
	// EscapedCell is a cell whose raw text holds doubled quotes or carriage returns.
	EscapedCell
	Array
	Object
)

// Token is one value of a record. A record's tokens are in document order, its own Object first.
type Token struct {
	Type TokenType
	// Slot is that of the token's Path.
	Slot int32
	// Size counts this token and those inside it, so the next sibling is Size tokens on.
	Size int32
	// Start and End are offsets in the block. Quotes are outside them and brackets inside.
	Start, End uint32
	path       int32
}

// Span gives the token's place in its block.
func (t *Token) Span() diag.Span { return diag.Span{Start: int(t.Start), End: int(t.End)} }

// Scanner turns records into tokens, in one pass and with no allocation per record.
// Its zero value is ready, and it gets faster as it learns the keys, so keep one for each worker.
type Scanner struct {
	Bind Bind
	// ExactFractions makes Value give a Fraction as a table.Decimal and not as the nearest Double.
	ExactFractions bool
	// WideNumbers makes Value give every Integer as a Long or, beyond 64 bits, as a Double.
	WideNumbers bool

	text   string
	line   int
	tokens []Token
	fault  fault
	// reach is how far the scan of the last broken record got.
	reach        int
	keepsRepeats bool
	// escapesNUL says that a string of the block holds \u0000.
	escapesNUL bool

	paths []*Path
	// recent holds keys by a hash of their spelling, for records whose order cannot be guessed.
	recent [1 << recentBits]*Path

	arena   table.Arena
	scratch []byte
}

// failed is the offset that a scanning method returns after it has set the scanner's fault.
const failed = -1

type fault struct {
	at          int
	reason, fix string
	// code is empty for plain bad syntax.
	code string
}

func (s *Scanner) fail(at int, reason string) int {
	s.fault = fault{at: at, reason: reason}
	return failed
}

// Records yields each readable record of a block with its tokens, which are valid until the next one.
// The block keeps the broken records.
func (s *Scanner) Records(block *Block) iter.Seq2[Record, []Token] {
	return func(yield func(Record, []Token) bool) {
		s.text, s.line, s.escapesNUL = block.Text, block.firstLine, false
		s.tokens = slices.Grow(s.tokens[:0], 64) // fewer could share a line of the cache with another worker's
		allUTF8 := utf8.Valid(table.Unview(block.Text))
		if block.Layout.Format == Delimited {
			s.bindColumns(block.Layout)
		}
		for at := 0; block.most == 0 || block.Count < block.most; block.Count++ {
			s.tokens, s.fault.reason = s.tokens[:0], ""
			var record Record
			var resume int
			var found bool
			switch layout := block.Layout; {
			case layout.OfMessages:
				record, resume, found = s.nextMessage(block, at)
			case layout.Format == Delimited:
				record, resume, found = s.nextRow(block, at)
			case layout.Format == Lines:
				record, resume, found = s.nextLine(block, at)
			default:
				record, resume, found = s.nextObject(block, at)
			}
			if !found {
				return
			}
			record.Ordinal, at = block.Count, resume
			if !allUTF8 {
				s.checkEncoding(record.Span)
			}
			if f := s.fault; f.reason != "" {
				block.Broken = append(block.Broken, BrokenRecord{record, f.reason, f.fix, f.code, f.at})
			} else if !yield(record, s.tokens) {
				block.Count++
				return
			}
		}
	}
}

func (s *Scanner) checkEncoding(span diag.Span) {
	if at := firstInvalidByte(s.text[span.Start:span.End]); at >= 0 {
		s.fault = fault{span.Start + at, notUTF8, saveAsUTF8, "input/encoding"}
	}
}

// MayHaveReadNUL is false if no text of the block that has just been scanned holds a NUL character.
func (s *Scanner) MayHaveReadNUL(block *Block) bool {
	isJSON := block.Layout.Format == JSONObjects || block.Layout.Format == JSONArray
	return s.escapesNUL || !isJSON && swar.IndexByte(block.Text, 0) >= 0
}

// Path gives the place of a token of the current record.
func (s *Scanner) Path(token *Token) *Path { return s.paths[token.path] }

// Raw gives a token's text as the input has it.
func (s *Scanner) Raw(token *Token) string { return s.text[token.Start:token.End] }

// push fills the token in place: one that is built first and then copied stalls the processor.
func (s *Scanner) push(kind TokenType, path *Path, start, end int) {
	last := len(s.tokens)
	if last == cap(s.tokens) {
		s.tokens = append(s.tokens, Token{})
	}
	s.tokens = s.tokens[:last+1]
	t := &s.tokens[last]
	t.Type, t.Slot, t.Size, t.Start, t.End, t.path = kind, int32(path.Slot), 1, uint32(start), uint32(end), path.id
}

// finish closes the Array or Object at index.
func (s *Scanner) finish(index, end int) int {
	token := &s.tokens[index]
	token.End, token.Size = uint32(end), int32(len(s.tokens)-index)
	return end
}
