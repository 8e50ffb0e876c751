package swar

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAppendIndexesFindsEveryPlace(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		text, want := make([]byte, random.IntN(1<<random.IntN(14))), []int32{-1}
		for at := range text {
			if text[at] = ",,-+a\xac\x00"[random.IntN(7)]; text[at] == ',' {
				want = append(want, int32(at))
			}
		}
		if got := AppendIndexes([]int32{-1}, string(text), ','); !slices.Equal(got, want) {
			t.Fatalf("%q gives %v", text, got)
		}
	}
}
