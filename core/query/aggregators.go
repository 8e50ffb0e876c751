package query

import (
	"slices"

	"forebay/core/table"
)

// Counts and sums are named functions, since the compiler inlines nothing into a closure once it has copied that to a caller.

// Count counts rows: all of them without an argument, else those where it is not null.
func Count() Aggregator {
	return Fold[count]{Result: table.Long, Add: addCounts, Merge: (*count).merge, Value: (*count).value, Values: allCounts}.Aggregator()
}

type count int64

func addCounts(counts []count, groups []uint32, _ []table.Column, rows []int32) {
	if len(counts) == 1 {
		counts[0] += count(len(rows))
		return
	}
	for _, row := range rows {
		counts[groups[row]]++
	}
}

func (c *count) merge(later *count) { *c += *later }

func (c *count) value() table.Value { return table.OfLong(int64(*c)) }

func allCounts(counts []count, into *table.Column) {
	ints := into.Ints[:len(counts)]
	for i, c := range counts {
		ints[i] = int64(c)
	}
}

// SumInts adds an argument stored InInts to a Long, which wraps. Like those below, it is null over no rows.
func SumInts() Aggregator {
	return Fold[total[int64]]{Result: table.Long, Add: addInts, Merge: (*total[int64]).merge, Value: sumOfInts}.Aggregator()
}

// SumFloats adds an argument stored InFloats, in input order.
func SumFloats() Aggregator {
	return Fold[total[float64]]{Result: table.Double, Add: addFloats, Merge: (*total[float64]).merge, Value: sumOfFloats, Values: allSums}.Aggregator()
}

// Mean averages an argument stored InFloats.
func Mean() Aggregator {
	return Fold[total[float64]]{Result: table.Double, Add: addFloats, Merge: (*total[float64]).merge, Value: meanOfFloats}.Aggregator()
}

type total[N int64 | float64] struct {
	sum   N
	count int64
}

func addInts(totals []total[int64], groups []uint32, args []table.Column, rows []int32) {
	addUp(totals, groups, args[0].Ints, rows)
}

func addFloats(totals []total[float64], groups []uint32, args []table.Column, rows []int32) {
	addUp(totals, groups, args[0].Floats, rows)
}

func addUp[N int64 | float64](totals []total[N], groups []uint32, numbers []N, rows []int32) {
	if len(totals) == 1 { // a sum in a register does not wait for memory
		sum := totals[0].sum
		for _, row := range rows {
			sum += numbers[row]
		}
		totals[0] = total[N]{sum, totals[0].count + int64(len(rows))}
		return
	}
	for _, row := range rows {
		t := &totals[groups[row]]
		t.sum += numbers[row]
		t.count++
	}
}

func (t *total[N]) merge(later *total[N]) { t.sum, t.count = t.sum+later.sum, t.count+later.count }

func (t *total[N]) orNull(v table.Value) table.Value {
	if t.count == 0 {
		return table.Value{}
	}
	return v
}

func sumOfInts(t *total[int64]) table.Value { return t.orNull(table.OfLong(t.sum)) }

func sumOfFloats(t *total[float64]) table.Value { return t.orNull(table.OfDouble(t.sum)) }

func allSums(totals []total[float64], into *table.Column) {
	floats, fewest := into.Floats[:len(totals)], int64(1)
	for i, t := range totals {
		floats[i], fewest = t.sum, min(fewest, t.count)
	}
	for i := 0; fewest == 0 && i < len(totals); i++ {
		if totals[i].count == 0 {
			into.Nulls.Add(i)
		}
	}
}

func meanOfFloats(t *total[float64]) table.Value {
	return t.orNull(table.OfDouble(t.sum / float64(t.count)))
}

// Moments is the state of a variance, by Welford's method.
type Moments struct{ count, mean, squares float64 }

// Add takes in a number.
func (m *Moments) Add(f float64) { m.Merge(&Moments{count: 1, mean: f}) }

// Merge takes in the numbers of another state.
func (m *Moments) Merge(later *Moments) {
	if later.count == 0 {
		return
	}
	count, shift := m.count+later.count, later.mean-m.mean
	m.squares += later.squares + shift*shift*m.count*later.count/count
	m.count, m.mean = count, m.mean+shift*later.count/count
}

// Variance gives the sample or the population variance. The sample variance of one number is null.
func (m *Moments) Variance(sample bool) table.Value {
	divisor := m.count
	if sample {
		divisor--
	}
	if divisor <= 0 {
		return table.Value{}
	}
	return table.OfDouble(m.squares / divisor)
}

// Pick gives the first argument of one row, chosen by the last argument: the only one for a minimum or
// a maximum, a second one for such as "the latest value". Rows where the last is null are not chosen.
type Pick struct {
	// Result is the kind of the first argument.
	Result   table.Kind
	Greatest bool
	// LastOfEquals lets a later row win a tie.
	LastOfEquals bool
	// Compare, if set, replaces the order of Compare.
	Compare func(a, b table.Value) int
}

// picked is the best row so far. Its rank is null until there is one.
type picked struct {
	value, rank table.Value
}

// Aggregator makes the pick.
func (p Pick) Aggregator() Aggregator {
	return Fold[picked]{
		Result: p.Result,
		Add: func(picks []picked, groups []uint32, args []table.Column, rows []int32) {
			ranks := &args[len(args)-1]
			for _, row := range rows {
				pick := &picks[groups[row]]
				if p.plainlyLoses(ranks, row, &pick.rank) {
					continue
				}
				if rank := ranks.Value(int(row)); p.prefers(rank, pick.rank) {
					*pick = picked{args[0].Value(int(row)), rank}
				}
			}
		},
		Merge: func(pick, later *picked) {
			if p.prefers(later.rank, pick.rank) {
				*pick = *later
			}
		},
		Value: func(pick *picked) table.Value { return pick.value },
	}.Aggregator()
}

// plainlyLoses turns most rows away without making a value of them.
func (p *Pick) plainlyLoses(ranks *table.Column, row int32, held *table.Value) bool {
	switch {
	case p.Compare != nil || held.IsNull():
		return false
	case ranks.Ints != nil:
		return ranks.Ints[row] != held.Int() && ranks.Ints[row] < held.Int() == p.Greatest
	case ranks.Floats != nil && p.Greatest:
		return ranks.Floats[row] < held.Float()
	default:
		return ranks.Floats != nil && ranks.Floats[row] > held.Float()
	}
}

func (p *Pick) prefers(rank, held table.Value) bool {
	var order int
	switch {
	case rank.IsNull() || held.IsNull():
		return !rank.IsNull()
	case p.Compare != nil:
		order = p.Compare(rank, held)
	default:
		order = Compare(rank, held)
	}
	return (order == 0 && p.LastOfEquals) || (order != 0 && order > 0 == p.Greatest)
}

// First gives the argument of the first row that counts.
func First(result table.Kind) Aggregator { return inOrder(result, false) }

// Last gives the argument of the last row that counts.
func Last(result table.Kind) Aggregator { return inOrder(result, true) }

func inOrder(result table.Kind, last bool) Aggregator {
	merge := func(pick, later *picked) {
		if pick.rank.IsNull() || (last && !later.rank.IsNull()) {
			*pick = *later
		}
	}
	return Fold[picked]{
		Result: result,
		Add: func(picks []picked, groups []uint32, args []table.Column, rows []int32) {
			for _, row := range rows {
				if pick := &picks[groups[row]]; last || pick.rank.IsNull() {
					*pick = picked{args[0].Value(int(row)), table.OfBool(true)}
				}
			}
		},
		Merge: merge,
		Value: func(pick *picked) table.Value { return pick.value },
	}.Aggregator()
}

// Quantile gives the number that would stand at a place if all were sorted. Its argument is of the result's kind,
// which is stored InInts or InFloats, or is a list of such.
func Quantile(result table.Kind, place func(count int) int) Aggregator {
	return Fold[[]int64]{
		Result: result,
		Add: func(ranks [][]int64, groups []uint32, args []table.Column, rows []int32) {
			for _, row := range rows {
				own, cell := &ranks[groups[row]], [1]table.Value{args[0].Cell(int(row))}
				numbers := cell[:]
				if cell[0].Kind() == table.List {
					numbers = cell[0].Elements()
				}
				for _, number := range numbers {
					rank := number.Int()
					if result.Storage() == table.InFloats {
						rank = floatOrder(number.Float())
					}
					*own = append(*own, rank)
				}
			}
		},
		Value: func(ranks *[]int64) table.Value {
			if len(*ranks) == 0 {
				return table.Value{}
			}
			slices.Sort(*ranks)
			return numberOfRank(result, (*ranks)[place(len(*ranks))])
		},
	}.Aggregator()
}

func numberOfRank(kind table.Kind, rank int64) table.Value {
	if kind.Storage() == table.InFloats {
		return table.OfFloats(kind, floatOfOrder(rank))
	}
	return table.OfInts(kind, rank)
}
