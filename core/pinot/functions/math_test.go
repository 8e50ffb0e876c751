package functions

import (
	"math"
	"math/rand/v2"
	"testing"

	"forebay/core/java/decimal"
)

func TestRescaleAgreesWithDecimals(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 50_000 {
		x := float64(r.Int64N(1<<r.IntN(50))) / []float64{1, -7, 8, 1000, -1e5, 1e12}[r.IntN(6)]
		scale, mode := r.IntN(20)-2, []decimal.Rounding{decimal.HalfUp, decimal.Down}[r.IntN(2)]
		exact, _ := decimal.FromDouble(x)
		want, _ := exact.Rescale(scale, mode)
		if got, _ := rescale(x, int32(scale), mode); math.Float64bits(got) != math.Float64bits(want.Double()) {
			t.Fatalf("%v at scale %d in mode %v is %v, want %v", x, scale, mode, got, want)
		}
	}
}
