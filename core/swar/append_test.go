package swar

import (
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

func TestAppendPlainStopsAtTheFirstSpecialByte(t *testing.T) {
	const alphabet = "aaaaaaaa !#\x7f\x80\xa2\xff\",\x00\x1f"
	random := rand.New(rand.NewPCG(1, 2))
	for range 50_000 {
		text := make([]byte, random.IntN(30))
		for i := range text {
			text[i] = alphabet[random.IntN(len(alphabet))]
		}
		end := strings.IndexAny(string(text)+",", "\",\x00\x1f")
		if out, rest := AppendPlain([]byte("<"), string(text), '"', ','); string(out) != "<"+string(text[:end]) || rest != string(text[end:]) {
			t.Fatalf("%q gives %q and %q", text, out, rest)
		}
	}
}

func TestNumbersAreWrittenAsByStrconv(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	numbers := []int64{0, math.MinInt64, math.MaxInt64}
	for power := int64(1); power < 1e18; power *= 10 {
		numbers = append(numbers, power-1, power, -power)
	}
	for range 100_000 {
		numbers = append(numbers, int64(random.Uint64())>>random.IntN(64))
	}
	for _, n := range numbers {
		if got := string(AppendInteger([]byte("<"), n)); got != "<"+strconv.FormatInt(n, 10) {
			t.Fatalf("%d gives %s", n, got)
		}
		f := float64(n) / powersOfTen[random.IntN(7)]
		if got, ok := AppendDecimal(nil, f); ok && string(got) != strconv.FormatFloat(f, 'f', -1, 64) || !ok && (got != nil || n > 0 && n < 1e6 && f >= 1e3) {
			t.Fatalf("%v gives %q, %v", f, got, ok)
		}
	}
	for _, f := range []float64{math.NaN(), math.Inf(1), math.Inf(-1), 1e300} {
		if got, ok := AppendDecimal(nil, f); ok {
			t.Errorf("%v gives %s", f, got)
		}
	}
}
