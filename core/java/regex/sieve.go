package regex

import (
	"regexp/syntax"
	"unicode"
	"unicode/utf8"
)

// sieve turns away texts that cannot match, at a small part of the cost of a search. It looks for all the runs of
// ASCII characters that every match holds, at once, by the shift-and method: each bit is one place in one run.
type sieve struct {
	// fits has, for each byte, the places where it may stand. atEnd has those of the end of the text.
	fits  [256]uint64
	atEnd uint64
	// firsts and lasts are the ends of the runs.
	firsts, lasts uint64

	// next is the first free place, or 0 once all are taken. inRun says that it continues a run.
	next  uint64
	inRun bool
}

// newSieve takes a pattern in Go's syntax. It gives nil if no character is required.
func newSieve(source string) *sieve {
	tree, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		return nil
	}
	s := &sieve{next: 1}
	if s.require(tree); s.lasts == 0 {
		return nil
	}
	return s
}

func (s *sieve) require(node *syntax.Regexp) {
	switch node.Op {
	case syntax.OpConcat, syntax.OpCapture:
		for _, part := range node.Sub {
			s.require(part)
		}
	case syntax.OpLiteral:
		for _, r := range node.Rune {
			spans := []rune{r, r}
			for other := unicode.SimpleFold(r); node.Flags&syntax.FoldCase != 0 && other != r; other = unicode.SimpleFold(other) {
				spans = append(spans, other, other)
			}
			s.requireOneOf(spans)
		}
	case syntax.OpCharClass:
		s.requireOneOf(node.Rune)
	case syntax.OpPlus, syntax.OpRepeat:
		// The first turn follows what came before, and the last precedes what comes after.
		if turn := node.Sub[0]; (node.Op == syntax.OpPlus || node.Min > 0) && turn.Sub == nil {
			s.require(turn)
			s.inRun = false
			s.require(turn)
		} else {
			s.inRun = false
		}
	case syntax.OpEndText:
		s.atEnd |= s.take()
		s.inRun = false
	default:
		s.inRun = false
	}
}

// requireOneOf takes pairs of a first and a last character.
func (s *sieve) requireOneOf(spans []rune) {
	for _, r := range spans {
		if r >= utf8.RuneSelf {
			s.inRun = false
			return
		}
	}
	for place := s.take(); len(spans) > 0; spans = spans[2:] {
		for r := spans[0]; r <= spans[1]; r++ {
			s.fits[r] |= place
		}
	}
}

func (s *sieve) take() (place uint64) {
	if place = s.next; !s.inRun {
		s.firsts |= place
	} else {
		s.lasts &^= place >> 1
	}
	s.lasts, s.next, s.inRun = s.lasts|place, place<<1, true
	return place
}

func (s *sieve) passes(text string) bool {
	if s == nil {
		return true
	}
	var reached, seen uint64
	for i := 0; i < len(text) && seen&s.lasts != s.lasts; i++ {
		reached = (reached<<1 | s.firsts) & s.fits[text[i]]
		seen |= reached
	}
	return (seen|(reached<<1|s.firsts)&s.atEnd)&s.lasts == s.lasts
}
