package decimal_test

import (
	"math/rand/v2"
	"testing"

	"forebay/core/java/decimal"
)

func TestSumAgreesWithAdd(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	texts := []string{
		"0", "-0.0", "1.5", "-2.25", "1E+2", "7E+5", "999999999999999999", "-999999999999999999", "99999999999999999.9",
		".00000000000000001", "123456789012345678901234567890", "1E-30",
	}
	for range 2000 {
		var sum decimal.Sum
		var want decimal.Decimal
		some := []string{texts[random.IntN(len(texts))], texts[random.IntN(len(texts))], texts[random.IntN(len(texts))]}
		for i := range 30 {
			text := some[random.IntN(len(some))]
			next, _ := decimal.Parse(text)
			if want = want.Add(next); i == 0 {
				want = next
			}
			if err := sum.Add(text); err != nil || sum.Total().String() != want.String() {
				t.Fatalf("of %v: got %v and %v, want %v", some, sum.Total(), err, want)
			}
		}
	}
}
