// Package pattern matches text against DPL's patterns: search terms, wildcards, globs, LIKE and regular expressions.
package pattern

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"forebay/core/swar"
)

// Stars is a pattern in which * stands for any run of characters. Matching does not allocate.
type Stars struct {
	// pieces are the texts around the stars, in lower case if case is ignored.
	pieces     []string
	ignoreCase bool
}

// Wildcard compiles a pattern that must cover the whole text.
func Wildcard(pattern string, ignoreCase bool) Stars {
	return Pieces(strings.Split(pattern, "*"), ignoreCase)
}

// Pieces makes the pattern that has a star between each piece and the next.
func Pieces(pieces []string, ignoreCase bool) Stars {
	s := Stars{ignoreCase: ignoreCase}
	for _, piece := range pieces {
		if ignoreCase {
			piece = strings.Map(fold, piece)
		}
		s.pieces = append(s.pieces, piece)
	}
	return s
}

// Match reports whether the pattern covers the text.
func (s Stars) Match(text string) bool { return s.match(text, nil) }

// Captures gives what each star stands for. All but the last take as little as they can.
func (s Stars) Captures(text string) (captures []string, ok bool) {
	ok = s.match(text, &captures)
	return captures, ok
}

func (s Stars) match(text string, captures *[]string) bool {
	size, ok := s.prefix(text, s.pieces[0])
	last := len(s.pieces) - 1
	if !ok || last == 0 {
		return ok && size == len(text)
	}
	text = text[size:]
	for i := 1; i <= last; i++ {
		var start, end int
		if i < last {
			start, end = s.index(text, s.pieces[i])
		} else {
			start, end = s.suffix(text, s.pieces[i]), len(text)
		}
		if start < 0 {
			return false
		}
		if captures != nil {
			*captures = append(*captures, text[:start])
		}
		text = text[end:]
	}
	return true
}

// fold gives the lower case of a letter, unless that would turn another script's sign into ASCII.
func fold(r rune) rune {
	if lower := unicode.ToLower(r); r < utf8.RuneSelf || lower >= utf8.RuneSelf {
		return lower
	}
	return r
}

// prefix gives the size of the piece at the start of text.
func (s Stars) prefix(text, piece string) (size int, ok bool) {
	if !s.ignoreCase {
		return len(piece), strings.HasPrefix(text, piece)
	}
	for _, want := range piece {
		if size == len(text) {
			return 0, false
		}
		got, width := rune(text[size]), 1
		switch {
		case got >= utf8.RuneSelf:
			got, width = utf8.DecodeRuneInString(text[size:])
			got = fold(got)
		case got >= 'A' && got <= 'Z':
			got += 'a' - 'A'
		}
		if got != want {
			return 0, false
		}
		size += width
	}
	return size, true
}

// suffix gives where the piece starts if text ends with it, and else -1.
func (s Stars) suffix(text, piece string) int {
	start := len(text)
	for range piece {
		_, width := utf8.DecodeLastRuneInString(text[:start])
		start -= width
	}
	if _, ok := s.prefix(text[start:], piece); !ok {
		return -1
	}
	return start
}

// index finds the first occurrence of a piece. Its start is -1 if there is none.
func (s Stars) index(text, piece string) (start, end int) {
	if !s.ignoreCase || piece == "" {
		start = strings.Index(text, piece)
		return start, start + len(piece)
	}
	// Candidates are found by the first and the last byte of the piece's ASCII start, with the bit of case set.
	reach := 0
	for reach+1 < len(piece) && piece[reach]|piece[reach+1] < utf8.RuneSelf {
		reach++
	}
	mask := byte('a' - 'A')
	if piece[0] >= utf8.RuneSelf {
		mask = 0x3F // any first byte of a longer character
	}
	for {
		if start = nextPair(text, start, piece[0]|mask, piece[reach]|mask, mask, reach); start < 0 {
			return -1, 0
		}
		if size, ok := s.prefix(text[start:], piece); ok {
			return start, start + size
		}
		start++
	}
}

// nextPair finds, eight bytes at a time, the next place where two masked bytes stand reach apart.
func nextPair(text string, at int, first, second, mask byte, reach int) int {
	firsts, seconds, masks := swar.EveryByte*uint64(first), swar.EveryByte*uint64(second), swar.EveryByte*uint64(mask)
	for ; at+reach+8 <= len(text); at += 8 {
		if marks := swar.Zeros((swar.Word(text, at) | masks ^ firsts) | (swar.Word(text, at+reach) | masks ^ seconds)); marks != 0 {
			return at + swar.First(marks)
		}
	}
	for ; at+reach < len(text); at++ {
		if text[at]|mask == first && text[at+reach]|mask == second {
			return at
		}
	}
	return -1
}

// majorBreakers are the characters that end a token of an event.
const majorBreakers = " \t\r\n[]<>(){}|!;,'\"*&?+"

// MatchToken reports whether the pattern covers one token of the text.
func (s Stars) MatchToken(text string) bool {
	for token := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(majorBreakers, r) }) {
		if s.Match(token) {
			return true
		}
	}
	return false
}

// InsideWord matches a text that holds a term, ignoring case, but never as whole words.
func InsideWord(term string) Matcher {
	s := Pieces([]string{term}, true)
	return func(text string) bool {
		found := false
		for from := 0; from < len(text); {
			start, end := s.index(text[from:], s.pieces[0])
			if start < 0 {
				break
			}
			if !cutsWord(text, from+start) && !cutsWord(text, from+end) {
				return false
			}
			found, from = true, from+max(end, 1)
		}
		return found
	}
}

func cutsWord(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	return (unicode.IsLetter(before) || unicode.IsDigit(before)) && (unicode.IsLetter(after) || unicode.IsDigit(after))
}
