package query

import (
	"math/rand/v2"
	"slices"
	"testing"

	"forebay/core/table"
)

func TestSightingsAgreeWithAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, c := range []struct {
		arguments, newGroups int
		hashes               bool
	}{{5000, 0, false}, {5000, 3, false}, {7, 900, false}, {5000, 40, true}, {5000, 900, true}} {
		var s sightings
		seen, groupCount := map[[2]int]bool{}, 1
		for range 40 {
			groupCount += c.newGroups
			column, groups := table.Blank(table.Long, 500), make([]uint32, 500)
			var rows, want []int32
			for row := range groups {
				pair := [2]int{random.IntN(1 + random.IntN(c.arguments)), random.IntN(1 + random.IntN(groupCount))}
				if column.Ints[row], groups[row] = int64(pair[0]), uint32(pair[1]); random.IntN(5) == 0 {
					continue
				}
				if rows = append(rows, int32(row)); !seen[pair] {
					seen[pair], want = true, append(want, int32(row))
				}
			}
			if got := s.first(table.Batch{Rows: len(groups), Columns: []table.Column{column}}, rows, groups, groupCount); !slices.Equal(got, want) {
				t.Fatalf("%+v: got rows %v, want %v", c, got, want)
			}
		}
		if hashes := s.hashed != nil; hashes != c.hashes {
			t.Errorf("%+v: hashes is %v", c, hashes)
		}
	}
}
