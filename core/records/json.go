package records

import (
	"fmt"
	"strings"

	"forebay/core/limits"
	"forebay/core/swar"
)

const (
	jsonSpace = " \t\r\n"
	quotes    = '"' * swar.EveryByte
)

// peek gives 0 at the end of the text, which no rule accepts.
func peek(text string, at int) byte {
	if uint(at) < uint(len(text)) {
		return text[at]
	}
	return 0
}

func (s *Scanner) skipSpace(at int) int {
	for text := s.text; uint(at) < uint(len(text)) && text[at] <= ' '; at++ {
		if c := text[at]; c == '\n' {
			s.line++
		} else if c != ' ' && c != '\r' && c != '\t' {
			break
		}
	}
	return at
}

// value scans the strict JSON value at an offset, with all that is inside it, and gives the offset after it.
// It is one loop, since a call for each value would take as long as the rest, and longer in WebAssembly.
// Until its closing bracket, the Size of an Array or Object is the index of the one around it.
//
//nolint:gocognit // see above
func (s *Scanner) value(at int) int {
	text, path, open, depth := s.text, s.root(), 0, 0
	for {
		var guess **Path
		switch c := peek(text, at); c {
		case '"':
			kind, end := String, plainEnd(text, at+1)
			if peek(text, end) != '"' {
				if kind, end = s.stringEnd(end); end == failed {
					return failed
				}
			}
			s.push(kind, path, at+1, end)
			at = end + 1
		case '{', '[':
			if depth == limits.Nesting {
				return s.tooDeep(at)
			}
			kind, inside := Object, s.skipSpace(at+1)
			if c == '[' {
				kind = Array
			}
			s.push(kind, path, at, inside+1)
			if at = inside; peek(text, at) == c+toClosing {
				at++
				break
			}
			s.tokens[len(s.tokens)-1].Size, open, depth = int32(open), len(s.tokens)-1, depth+1
			if kind == Array {
				path = s.element(path)
				continue
			}
			path.objects++
			guess = &path.first
		default:
			kind, end := scalarEnd(text, at)
			if end == failed {
				return s.unexpected(at, "a value")
			}
			s.push(kind, path, at, end)
			at = end
		}

		// After a value, brackets close up to the next comma.
		for guess == nil {
			if depth == 0 {
				return at
			}
			if at = s.skipSpace(at); peek(text, at) == ',' {
				if at = s.skipSpace(at + 1); !path.InArray {
					guess, path = &path.next, path.Parent
				}
				break
			}
			if open = s.close(open, at, path); open == failed {
				return failed
			}
			at, path, depth = at+1, path.Parent, depth-1
		}
		if guess == nil {
			continue
		}

		child := *guess
		if child != nil && at+spellingBytes <= len(text) &&
			swar.Word(text, at)&child.spelling.masks[0] == child.spelling.words[0] &&
			swar.Word(text, at+8)&child.spelling.masks[1] == child.spelling.words[1] &&
			(len(child.spelling.quoted) <= spellingBytes || strings.HasPrefix(text[at:], child.spelling.quoted)) {
			at += len(child.spelling.quoted)
		} else if child, at = s.key(at, path); at == failed {
			return failed
		} else {
			*guess = child
		}
		if child.lastObject == path.objects {
			path.repeats = true
		}
		child.lastObject = path.objects
		if peek(text, at) != ':' {
			if at = s.skipSpace(at); peek(text, at) != ':' {
				return s.unexpected(at, "a colon after the key")
			}
		}
		at, path = s.skipSpace(at+1), child
	}
}

// toClosing is how far } is from {, and ] from [.
const toClosing = 2

// close ends the Array or Object at an index, after a value of a path, and gives the index of the one around it.
func (s *Scanner) close(index, at int, last *Path) (outer int) {
	switch c := peek(s.text, at); {
	case last.InArray && c != ']':
		return s.unexpected(at, "a comma or a closing bracket")
	case !last.InArray && c != '}':
		return s.unexpected(at, "a comma or a closing brace")
	case last.Parent.repeats && !last.InArray && !s.keepsRepeats: // a broken record may have left it set
		last.Parent.repeats = false
		s.dropRepeatedKeys(index)
	}
	outer = int(s.tokens[index].Size)
	s.finish(index, at+1)
	return outer
}

// key finds the path of a key that is not the one guessed.
func (s *Scanner) key(at int, parent *Path) (child *Path, after int) {
	if at+spellingBytes > len(s.text) {
		return s.lookUpKey(at, parent)
	}
	head, tail := swar.Word(s.text, at), swar.Word(s.text, at+8)
	// The words are cut after the closing quote, as a spelling's are.
	inHead, inTail := swar.Zeros(head^quotes|0xff), swar.Zeros(tail^quotes)
	if head, tail = head&(inHead^(inHead-1)), tail&(inTail^(inTail-1)); inHead != 0 {
		tail = 0
	}
	const mix = 0x9e3779b97f4a7c15
	recent := &s.recent[(head+tail*31+uint64(parent.id))*mix>>(64-recentBits)]
	if child = *recent; child != nil && child.Parent == parent && child.spelling.words == [2]uint64{head, tail} &&
		(len(child.spelling.quoted) <= spellingBytes || strings.HasPrefix(s.text[at:], child.spelling.quoted)) {
		return child, at + len(child.spelling.quoted)
	}
	*recent, after = s.lookUpKey(at, parent)
	return *recent, after
}

func (s *Scanner) lookUpKey(at int, parent *Path) (child *Path, after int) {
	if peek(s.text, at) != '"' {
		return nil, s.unexpected(at, "a key in double quotes")
	}
	kind, end := s.stringEnd(at + 1)
	if end == failed {
		return nil, failed
	}
	key := s.text[at+1 : end]
	if kind == EscapedString {
		key = s.BorrowText(&Token{Type: kind, Start: uint32(at + 1), End: uint32(end)})
	}
	return s.child(parent, key), end + 1
}

// dropRepeatedKeys leaves each key of the object at index in its first position with its last value.
func (s *Scanner) dropRepeatedKeys(index int) {
	var members [][]Token
	positions := map[int32]int{}
	for rest := append([]Token(nil), s.tokens[index+1:]...); len(rest) > 0; rest = rest[rest[0].Size:] {
		position, seen := positions[rest[0].path]
		if !seen {
			position, positions[rest[0].path] = len(members), len(members)
			members = append(members, nil)
		}
		members[position] = rest[:rest[0].Size]
	}
	s.tokens = s.tokens[:index+1]
	for _, member := range members {
		s.tokens = append(s.tokens, member...)
	}
}

// plainEnd gives the offset of the first quote, backslash or control character, or one in the last eight bytes.
func plainEnd(text string, at int) int {
	for ; at+8 <= len(text); at += 8 {
		// The bytes that end a plain run borrow into their high bit. XOR 2 puts the quote just above the controls.
		w := swar.Word(text, at)
		if stops := (((w ^ (2 * swar.EveryByte)) - 0x21*swar.EveryByte) | ((w ^ ('\\' * swar.EveryByte)) - swar.EveryByte)) &^ w & swar.HighBits; stops != 0 {
			return at + swar.First(stops)
		}
	}
	return at
}

// stringEnd gives the offset of the quote that closes the string whose text goes on at an offset.
func (s *Scanner) stringEnd(at int) (kind TokenType, end int) {
	text := s.text
	for kind = String; ; {
		switch at = plainEnd(text, at); peek(text, at) {
		case '"':
			return kind, at
		case '\\':
			if kind = EscapedString; escaped[peek(text, at+1)] != 0 {
				at += 2
				continue
			}
			unit := hexUnit(text[at:])
			if unit < 0 {
				return kind, s.fail(at, `the backslash starts no JSON escape; a backslash itself is written \\`)
			}
			at, s.escapesNUL = at+len(`\u0000`), s.escapesNUL || unit == 0
		default:
			if c := peek(text, at); c == '\n' || c == '\r' || at >= len(text) {
				return kind, s.fail(at, "the string is not closed")
			} else if c < ' ' {
				return kind, s.fail(at, `a string holds a raw control character; a tab is written \t`)
			}
			at++
		}
	}
}

func isDigit(c byte) bool { return c-'0' <= 9 }

func digitsEnd(text string, at int) int {
	for ; at+8 <= len(text); at += 8 {
		if stops := swar.NonDigits(swar.Word(text, at)); stops != 0 {
			return at + swar.First(stops)
		}
	}
	for at < len(text) && isDigit(text[at]) {
		at++
	}
	return at
}

// scalarEnd gives the offset after a number, true, false or null.
func scalarEnd(text string, at int) (kind TokenType, end int) {
	switch rest := text[at:]; {
	case isDigit(peek(text, at)):
	case peek(text, at) == '-':
		at++
	case len(rest) >= 4 && rest[:4] == "true":
		return True, at + len("true")
	case len(rest) >= 5 && rest[:5] == "false":
		return False, at + len("false")
	case len(rest) >= 4 && rest[:4] == "null":
		return Null, at + len("null")
	}
	kind, end = Integer, digitsEnd(text, at)
	if end == at || (text[at] == '0' && end > at+1) {
		return kind, failed
	}
	if peek(text, end) == '.' {
		kind, at = Fraction, end+1
		end = digitsEnd(text, at)
	}
	if end > at && peek(text, end)|0x20 == 'e' {
		kind, at = Fraction, end+1
		if sign := peek(text, at); sign == '+' || sign == '-' {
			at++
		}
		end = digitsEnd(text, at)
	}
	if end == at {
		return kind, failed
	}
	return kind, end
}

var tooDeep = fmt.Sprintf("the record nests deeper than the limit of %d levels", limits.Nesting)

func (s *Scanner) tooDeep(at int) int {
	s.fault = fault{at: at, reason: tooDeep, code: "limit/nesting"}
	return failed
}
