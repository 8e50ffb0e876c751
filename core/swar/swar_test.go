package swar

import (
	"math"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

var (
	integerSyntax = regexp.MustCompile(`^-?\d{1,18}$`)
	decimalSyntax = regexp.MustCompile(`^-?(\d*\.)?\d+$`)
)

func checkAgainstLibrary(t *testing.T, text string) {
	for _, c := range []byte{0, '.', '1', 0x80} {
		if got, want := indexByte(text, c), strings.IndexByte(text, c); got != want {
			t.Errorf("%q has %q at %d, not %d", text, c, want, got)
		}
		if got, want := count(text, c), strings.Count(text, string([]byte{c})); got != want {
			t.Errorf("%q has %d of %q, not %d", text, want, c, got)
		}
	}
	window := strings.Repeat(text+"x", Window)
	for at, marks := 0, Either(window, '.', '-'); at < Window; at++ {
		if (marks>>at&1 == 1) != (window[at] == '.' || window[at] == '-') {
			t.Errorf("Either(%q) is wrong at %d", window[:Window], at)
		}
	}
	integer, _ := strconv.ParseInt(text, 10, 64)
	if got, ok := Integer(text); ok != integerSyntax.MatchString(text) || ok && got != integer {
		t.Errorf("Integer(%q) = %d, %v", text, got, ok)
	}
	nearest, _ := strconv.ParseFloat(text, 64)
	if got, ok := Decimal(text); ok != (len(text) <= 15 && decimalSyntax.MatchString(text)) || ok && math.Float64bits(got) != math.Float64bits(nearest) {
		t.Errorf("Decimal(%q) = %v, %v", text, got, ok)
	}
}

func TestAgreesWithTheStandardLibrary(t *testing.T) {
	alphabet := strings.Repeat("0123456789", 6) + "....--/:e\x00\x01\x80\xb0\xff"
	random := rand.New(rand.NewPCG(1, 2))
	for range 50_000 {
		text := make([]byte, random.IntN(22)<<random.IntN(3))
		for i := range text {
			text[i] = alphabet[random.IntN(len(alphabet))]
		}
		checkAgainstLibrary(t, string(text))
	}
}

func FuzzAgreesWithTheStandardLibrary(f *testing.F) {
	f.Add("-0.0")
	f.Add("-999999999999999999")
	f.Fuzz(checkAgainstLibrary)
}
