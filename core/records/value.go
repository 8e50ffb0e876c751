package records

import (
	"encoding/binary"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"forebay/core/swar"
	"forebay/core/table"
)

// Value builds the value of the first token, with all that is inside it. Integers are Int or Long by size,
// and Decimal beyond 64 bits. Strings may point into the block.
func (s *Scanner) Value(tokens []Token) table.Value {
	switch token := &tokens[0]; token.Type {
	case Null:
		return table.Value{}
	case False, True:
		return table.OfBool(token.Type == True)
	case Integer:
		if s.WideNumbers {
			return widened(ParseInteger(s.Raw(token)))
		}
		return ParseInteger(s.Raw(token))
	case Fraction:
		if s.ExactFractions {
			return table.OfTexts(table.Decimal, s.Raw(token))
		}
		nearest, isShort := swar.Decimal(s.Raw(token))
		if !isShort {
			nearest, _ = strconv.ParseFloat(s.Raw(token), 64) // out of range, it is an infinity, as on the JVM
		}
		return table.OfDouble(nearest)
	case Array:
		inside := tokens[1:token.Size]
		elements := s.arena.Elements(countSiblings(inside))
		for i := range elements {
			elements[i], inside = s.Value(inside), inside[inside[0].Size:]
		}
		return table.OfList(elements)
	case Object:
		inside := tokens[1:token.Size]
		members := s.arena.Members(countSiblings(inside))
		for i := range members {
			members[i], inside = table.Member{Key: s.Path(&inside[0]).Key, Value: s.Value(inside)}, inside[inside[0].Size:]
		}
		return table.OfObject(members)
	case String, Cell:
		return table.OfString(s.Raw(token))
	default:
		return table.OfString(s.Text(token))
	}
}

func widened(integer table.Value) table.Value {
	if integer.Kind() == table.Decimal {
		return table.OfDouble(integer.Nearest())
	}
	return table.OfLong(integer.Int())
}

func countSiblings(tokens []Token) (count int) {
	for i := 0; i < len(tokens); i += int(tokens[i].Size) {
		count++
	}
	return count
}

// ParseInteger reads the text of an Integer token.
func ParseInteger(text string) table.Value {
	if n, isShort := swar.Integer(text); isShort {
		return table.OfInteger(n)
	}
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return table.OfTexts(table.Decimal, text)
	}
	return table.OfInteger(n)
}

// Text gives the text of a string or a cell with its escapes resolved. It may point into the block.
func (s *Scanner) Text(token *Token) string {
	if token.Type != EscapedString && token.Type != EscapedCell {
		return s.Raw(token)
	}
	return s.arena.Text(s.BorrowText(token))
}

// BorrowText is Text without the copy: the string is valid only until the scanner's next call.
func (s *Scanner) BorrowText(token *Token) string {
	switch token.Type {
	case EscapedString:
		s.scratch = appendUnescaped(s.scratch[:0], s.Raw(token), javaHalfPair)
	case EscapedCell:
		s.scratch = appendUnquoted(s.scratch[:0], s.Raw(token))
	default:
		return s.Raw(token)
	}
	return table.View(s.scratch)
}

var escaped = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

// javaHalfPair is what the JVM stores for half a surrogate pair.
const javaHalfPair = '?'

func appendUnescaped(out []byte, raw string, halfPair rune) []byte {
	for out = slices.Grow(out, len(raw)); ; {
		// The runs between escapes are too short to be worth a search and a copy.
		for len(raw) >= 8 {
			word := swar.Word(raw, 0)
			plain := swar.First(swar.Zeros(word ^ '\\'*swar.EveryByte))
			if out, raw = binary.LittleEndian.AppendUint64(out, word)[:len(out)+plain], raw[plain:]; plain < 8 {
				break
			}
		}
		for ; raw != "" && raw[0] != '\\'; raw = raw[1:] {
			out = append(out, raw[0])
		}
		if raw == "" {
			return out
		}
		if raw[1] != 'u' {
			out, raw = append(out, escaped[raw[1]]), raw[2:]
			continue
		}
		r := hexUnit(raw)
		raw = raw[len(`\u0000`):]
		if pair := utf16.DecodeRune(r, hexUnit(raw)); pair != utf8.RuneError {
			r, raw = pair, raw[len(`\u0000`):]
		} else if utf16.IsSurrogate(r) {
			r = halfPair
		}
		out = utf8.AppendRune(out, r)
	}
}

// hexUnit reads a \u escape at the start of text, or gives a negative number.
func hexUnit(text string) rune {
	if len(text) < len(`\u0000`) || text[:2] != `\u` {
		return -1
	}
	return rune(hexDigits[text[2]])<<12 | rune(hexDigits[text[3]])<<8 | rune(hexDigits[text[4]])<<4 | rune(hexDigits[text[5]])
}

// hexDigits holds -1 for any other byte, which makes the whole unit negative.
var hexDigits = func() (values [256]int8) {
	for c := range values {
		values[c] = int8(max(strings.IndexByte("0123456789abcdef", byte(c)), strings.IndexByte("0123456789ABCDEF", byte(c))))
	}
	return values
}()

// appendUnquoted also turns CRLF into LF, so that a cell reads the same however its file was saved.
func appendUnquoted(out []byte, raw string) []byte {
	for at := 0; at < len(raw); at++ {
		if raw[at] == '"' || (raw[at] == '\r' && peek(raw, at+1) == '\n') {
			at++
		}
		out = append(out, raw[at])
	}
	return out
}

// Recycle lets the scanner reuse the memory of the values and texts that it has given, which must be out of use.
func (s *Scanner) Recycle() { s.arena.Recycle() }
