package query

import (
	"math"

	"forebay/core/table"
)

// Extreme gives the least or greatest of an argument stored InInts or InFloats. It is Pick in a third of the memory.
func Extreme(result table.Kind, greatest bool) Aggregator {
	e := extreme{result, math.MaxInt64}
	if greatest {
		e.turn = math.MinInt64
	}
	return Fold[best]{Result: result, Add: e.add, Merge: (*best).merge, Value: e.value, Values: e.values}.Aggregator()
}

type extreme struct {
	result table.Kind
	// turn makes of a rank a score: an unsigned number, of which the greater is the better. So zero never wins.
	turn int64
}

type best struct {
	score uint64
	found bool
}

func (b *best) offer(score uint64) { b.score, b.found = max(b.score, score), true }

func (b *best) merge(later *best) {
	if later.found {
		b.offer(later.score)
	}
}

func (e extreme) add(bests []best, groups []uint32, args []table.Column, rows []int32) {
	switch ints, floats, turn := args[0].Ints, args[0].Floats, e.turn; {
	case len(rows) == 0:
	case len(bests) == 1 && floats != nil: // a score in a register does not wait for memory
		var score uint64
		for _, row := range rows {
			score = max(score, uint64(floatOrder(floats[row])^turn))
		}
		bests[0].offer(score)
	case len(bests) == 1:
		bests[0].offer(bestScore(ints, rows, turn))
	case floats != nil:
		for _, row := range rows {
			bests[groups[row]].offer(uint64(floatOrder(floats[row]) ^ turn))
		}
	default:
		for _, row := range rows {
			bests[groups[row]].offer(uint64(ints[row] ^ turn))
		}
	}
}

// bestScore takes four rows at a turn, since a turn costs more than a row in WebAssembly.
func bestScore(ints []int64, rows []int32, turn int64) (score uint64) {
	for ; len(rows) >= 4; rows = rows[4:] {
		score = max(score, max(uint64(ints[rows[0]]^turn), uint64(ints[rows[1]]^turn), uint64(ints[rows[2]]^turn), uint64(ints[rows[3]]^turn)))
	}
	for _, row := range rows {
		score = max(score, uint64(ints[row]^turn))
	}
	return score
}

func (e extreme) value(b *best) table.Value {
	if !b.found {
		return table.Value{}
	}
	return numberOfRank(e.result, int64(b.score)^e.turn)
}

func (e extreme) values(bests []best, into *table.Column) {
	ints, floats := into.Ints, into.Floats
	for i := range ints {
		ints[i] = int64(bests[i].score) ^ e.turn
	}
	for i := range floats {
		floats[i] = floatOfOrder(int64(bests[i].score) ^ e.turn)
	}
	for i := range bests {
		if !bests[i].found {
			into.Nulls.Add(i)
		}
	}
	into.SetRows(into.Nulls, table.OfInts(e.result, 0))
}
