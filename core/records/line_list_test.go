package records

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestALineListHoldsWhatAScanYields(t *testing.T) {
	pieces, random := []string{"\n", "\n", "\r", "\r\n", ByteOrderMark, " ", "a", "a longer stretch of é", "\xff"}, rand.New(rand.NewPCG(1, 2))
	var list LineList
	for range 3000 {
		var text strings.Builder
		for range random.IntN(30) {
			text.WriteString(pieces[random.IntN(len(pieces)-random.IntN(2))])
		}
		listed := Block{Text: text.String(), Layout: &Layout{Format: Lines, everyLine: true}, firstLine: 7}
		scanned := listed
		var want []Record
		for record := range new(Scanner).Records(&scanned) {
			want = append(want, record)
		}
		if list.Scan(&listed); !slices.Equal(list.Records, want) || listed.Count != scanned.Count {
			t.Fatalf("%q gives %v, want %v", listed.Text, list.Records, want)
		}
	}
}
