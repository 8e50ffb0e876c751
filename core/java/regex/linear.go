package regex

import (
	"regexp"
	"slices"
	"sync"
)

// linear searches with Go's regexp. Go has no way to say Java's anchors, or to resume a search, so
// where that matters the same program is run by a walker.
type linear struct {
	regexp  *regexp.Regexp
	sieve   *sieve
	anchors []anchor
	program func() *program
}

func newLinear(t *translation) (*linear, error) {
	l := &linear{program: sync.OnceValue(func() *program { return newProgram(t) })}
	source := t.spell(func(a anchor) string {
		if !slices.Contains(l.anchors, a) {
			l.anchors = append(l.anchors, a)
		}
		return a.nearestInGo()
	})
	var err error
	// A pattern with a literal prefix, or that must match at the start, has a faster way to its matches.
	if l.regexp, err = regexp.Compile(source); err == nil {
		if prefix, _ := l.regexp.LiteralPrefix(); len(prefix) < 2 && !slices.Contains(l.anchors, textStart) {
			l.sieve = newSieve(source)
		}
	}
	return l, err
}

func (l *linear) agreesWithGo(text string) bool {
	for _, a := range l.anchors {
		if !a.agreesWithGo(text) {
			return false
		}
	}
	return true
}

func (l *linear) contains(text string) (bool, error) {
	if l.agreesWithGo(text) {
		return l.sieve.passes(text) && l.regexp.MatchString(text), nil
	}
	spans, err := l.searcher(text)(0)
	return spans != nil, err
}

func (l *linear) searcher(text string) func(from int) ([]int, error) {
	agrees, looksBack := l.agreesWithGo(text), slices.ContainsFunc(l.anchors, anchor.looksBack)
	return func(from int) ([]int, error) {
		if !agrees || looksBack && from > 0 {
			p := l.program()
			if p == nil {
				return nil, ErrTooLarge
			}
			return p.search(placeAt(text, from)), nil
		}
		if from == 0 && !l.sieve.passes(text) {
			return nil, nil
		}
		spans := l.regexp.FindStringSubmatchIndex(text[from:])
		for i, offset := range spans {
			if offset >= 0 {
				spans[i] += from
			}
		}
		return spans, nil
	}
}
