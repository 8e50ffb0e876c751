package regex

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

func TestSievePassesEveryMatch(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	some := func(most int, parts ...string) string {
		var text strings.Builder
		for range r.IntN(most + 1) {
			text.WriteString(parts[r.IntN(len(parts))])
		}
		return text.String()
	}
	turnedAway := 0
	for range 3000 {
		source := some(5, "a", "b", "[aA]", "(?i:k)", "[ab]+", "a*", "b?", "(ab)", "(?:ab)+", "a{2,3}", "b{0,2}", ".", "é", "(a|bk)", `\z`, `\b`, "[^a]", strings.Repeat("[ab]", 30))
		compiled, sieve := regexp.MustCompile(source), newSieve(source)
		for range 30 {
			text := some(7, "a", "a", "b", "A", "k", "\u212a", "é", " ", strings.Repeat("ab", 20))
			if sieve.passes(text) {
				continue
			} else if turnedAway++; compiled.MatchString(text) {
				t.Fatalf("%q matches %q", source, text)
			}
		}
	}
	if turnedAway < 10_000 {
		t.Errorf("only %d texts were turned away", turnedAway)
	}
}
