package query

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"forebay/core/diag"
	"forebay/core/expr"
	"forebay/core/table"
)

// Each operator is compared with a plain model of it over rows of values.

type row = []table.Value

var kinds = []table.Kind{table.Long, table.Long, table.Double, table.String, table.Mixed}

const small, wide, float, text, mixed = 0, 1, 2, 3, 4

func field(index int) expr.Expr { return expr.Field{Index: index, Type: kinds[index%len(kinds)]} }

func randomRows(r *rand.Rand, count int) []row {
	oneOf := func(values ...table.Value) table.Value {
		if r.IntN(8) == 0 {
			return table.Value{}
		}
		return values[r.IntN(len(values))]
	}
	long, double, str := table.OfLong, table.OfDouble, table.OfString
	rows := make([]row, count)
	for i := range rows {
		word := str("shared " + []string{"", "a long common part ", "😀", "\uffff", "é"}[r.IntN(5)] + fmt.Sprint(r.IntN(9), []string{"", " and so on, 😀", " and so on, \uffff"}[r.IntN(3)]))
		rows[i] = row{
			oneOf(long(r.Int64N(5)), long(int64(i/7-20))),
			oneOf(long(math.MinInt64), long(math.MaxInt64), long(r.Int64N(9)<<40)),
			oneOf(double(math.NaN()), double(math.Inf(-1)), double(math.Copysign(0, -1)), double(float64(r.IntN(9)-4)/4)),
			oneOf(word),
			oneOf(word, long(r.Int64N(3)), double(0.5), table.OfList([]table.Value{word})),
		}
	}
	return rows
}

// source cuts rows into batches that have plain strings, dictionaries of their own, or one between them.
func source(r *rand.Rand, rows []row) Plan {
	whole := table.Batch{Rows: len(rows)}
	for i, kind := range kinds {
		whole.Columns = append(whole.Columns, table.Blank(kind, len(rows)))
		for at := range rows {
			whole.Columns[i].Set(at, rows[at][i])
		}
	}
	if r.IntN(2) == 0 {
		whole.Columns[text] = whole.Columns[text].Coded()
	}
	parts := Union{Values{whole.Slice(0, 0)}}
	for start := 0; start < len(rows); {
		part := whole.Slice(start, start+1+r.IntN(len(rows)-start))
		start += part.Rows
		if r.IntN(3) == 0 {
			part.Columns[text] = part.Columns[text].Coded()
		}
		parts = append(parts, Values{part})
	}
	return parts
}

func expect(t *testing.T, plan Plan, want []row) {
	t.Helper()
	if _, is := plan.(borrowing); !is {
		expect(t, borrowing{plan}, want)
	}
	batch, err := new(Execution).Collect(plan)
	if err != nil || batch.Rows != len(want) {
		t.Fatalf("%T: %d rows, want %d; error %v", plan, batch.Rows, len(want), err)
	}
	for at := range want {
		for i := range want[at] {
			if got := batch.Columns[i].Value(at); !got.Equal(want[at][i]) && got.String() != want[at][i].String() {
				t.Fatalf("%T: column %d of row %d is %s, want %s", plan, i, at, got, want[at])
			}
		}
	}
}

func forSeeds(t *testing.T, sizes []int, check func(t *testing.T, r *rand.Rand, rows []row)) {
	t.Helper()
	for seed := range 60 {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			r := rand.New(rand.NewPCG(uint64(seed), 0))
			check(t, r, randomRows(r, sizes[min(seed, len(sizes)-1)]))
		})
	}
}

func randomKeys(r *rand.Rand) (keys []expr.Expr, keyOf func(row) string) {
	indexes := r.Perm(len(kinds))[:r.IntN(4)]
	for _, index := range indexes {
		keys = append(keys, field(index))
	}
	return keys, func(values row) (key string) {
		for _, index := range indexes {
			key += values[index].String() + ","
		}
		return key
	}
}

func randomOrder(r *rand.Rand, least int) (keys []SortKey, compare func(a, b row) int) {
	indexes := r.Perm(len(kinds))[:least+r.IntN(3)]
	for _, index := range indexes {
		keys = append(keys, SortKey{Value: field(index), Descending: r.IntN(2) == 0, NullsFirst: r.IntN(2) == 0})
	}
	return keys, func(a, b row) int {
		for i, key := range keys {
			x, y := a[indexes[i]], b[indexes[i]]
			order := Compare(x, y) // nulls first
			if anyNull := x.IsNull() || y.IsNull(); (anyNull && !key.NullsFirst) || (!anyNull && key.Descending) {
				order = -order
			}
			if order != 0 {
				return order
			}
		}
		return 0
	}
}

func TestSort(t *testing.T) {
	forSeeds(t, []int{0, 1, 90_000, 40_000, 300}, func(t *testing.T, r *rand.Rand, rows []row) {
		keys, compare := randomOrder(r, 1)
		input, top := source(r, rows), 1+r.IntN(20)
		slices.SortStableFunc(rows, compare)
		expect(t, Sort{Input: input, Keys: keys}, rows)
		expect(t, Sort{Input: input, Keys: keys, Top: top}, rows[:min(top, len(rows))])
		expect(t, Limit{Sort{Input: input, Keys: keys}, 2, top}, rows[min(2, len(rows)):min(2+top, len(rows))])
		slices.Reverse(rows)
		expect(t, Sort{Input: input, Keys: keys, Reversed: true}, rows)
		expect(t, Sort{Input: input, Keys: keys, Top: top, Reversed: true}, rows[:min(top, len(rows))])
	})
}

func measures() []Measure {
	isLow := expr.Apply(expr.Lift1(func(n int64) bool { return n < 3 }), field(small))
	return []Measure{
		{Aggregator: Count()},
		{Aggregator: SumInts(), Args: []expr.Expr{field(wide)}, Filter: isLow},
		{Aggregator: Pick{Result: table.String, Greatest: true, LastOfEquals: true}.Aggregator(), Args: []expr.Expr{field(text), field(small)}},
		{Aggregator: First(table.Mixed).SeeingNulls(), Args: []expr.Expr{field(mixed)}},
		{Aggregator: gathered(nil).Aggregator, Args: []expr.Expr{field(float)}},
	}
}

func measured(rows []row) row {
	var sum, latest, latestRank, first table.Value
	var gathered []table.Value
	for i, values := range rows {
		if i == 0 {
			first = values[mixed]
		}
		if rank := values[small]; !rank.IsNull() {
			if rank.Int() < 3 && !values[wide].IsNull() {
				sum = table.OfLong(sum.Int() + values[wide].Int())
			}
			if !values[text].IsNull() && (latestRank.IsNull() || rank.Int() >= latestRank.Int()) {
				latest, latestRank = values[text], rank
			}
		}
		if !values[float].IsNull() {
			gathered = append(gathered, values[float])
		}
	}
	return row{table.OfLong(int64(len(rows))), sum, latest, first, table.OfList(gathered)}
}

func grouped(rows []row, keyOf func(row) string) (groups [][]row) {
	index := map[string]int{}
	for _, values := range rows {
		group, seen := index[keyOf(values)]
		if !seen {
			group, index[keyOf(values)] = len(groups), len(groups)
			groups = append(groups, nil)
		}
		groups[group] = append(groups[group], values)
	}
	return groups
}

func TestAggregateAndDistinct(t *testing.T) {
	forSeeds(t, []int{1, 50_000, 300}, func(t *testing.T, r *rand.Rand, rows []row) {
		keys, keyOf := randomKeys(r)
		var want, firsts []row
		for _, group := range grouped(rows, keyOf) {
			var out row
			for _, key := range keys {
				out = append(out, group[0][key.(expr.Field).Index])
			}
			texts := slices.DeleteFunc(slices.Clone(group), func(values row) bool { return values[text].IsNull() })
			distinct := len(grouped(texts, func(values row) string { return values[text].Text() }))
			want, firsts = append(want, slices.Concat(out, measured(group), row{table.OfLong(int64(distinct))})), append(firsts, group[0])
		}
		countDistinct := Measure{Aggregator: Count(), Args: []expr.Expr{field(text)}, Distinct: true}
		expect(t, Aggregate{Input: source(r, rows), Keys: keys, Measures: append(measures(), countDistinct)}, want)
		expect(t, Distinct{source(r, rows), keys, 1}, firsts)
	})
}

func TestMixedColumnOfTypedBatches(t *testing.T) {
	forSeeds(t, []int{300}, func(t *testing.T, r *rand.Rand, rows []row) {
		parts, cells := Union{Values{table.NullBatch(kinds[mixed:], 0)}}, []row{}
		for range 1 + r.IntN(4) {
			column := r.IntN(len(kinds))
			parts = append(parts, Project{source(r, rows), []expr.Expr{field(column)}})
			for _, values := range rows {
				cells = append(cells, values[column:column+1])
			}
		}
		expect(t, parts, cells)
		var want []row
		for _, group := range grouped(cells, func(cell row) string { return cell[0].Kind().String() + cell[0].String() }) {
			want = append(want, row{group[0][0], table.OfLong(int64(len(group)))})
		}
		expect(t, Aggregate{Input: parts, Keys: Fields(parts), Measures: []Measure{{Aggregator: Count()}}}, want)
	})
}

func TestGrouperWithKeysThatKeepComing(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	var grouper Grouper
	want := map[[3]int64]uint32{}
	for batch := range int64(40) {
		keys := []table.Column{table.Blank(table.Long, 3000), table.Blank(table.Long, 3000), table.Blank(table.Long, 3000)}
		for row := range 3000 {
			keys[0].Ints[row], keys[1].Ints[row], keys[2].Ints[row] = -r.Int64N(1+batch*batch), r.Int64N(1+batch*batch*batch/8)<<32, r.Int64N(1+batch/8)
		}
		for row, group := range grouper.Number(keys, 3000) {
			key := [3]int64{keys[0].Ints[row], keys[1].Ints[row], keys[2].Ints[row]}
			if _, known := want[key]; !known {
				want[key] = uint32(len(want))
			}
			if group != want[key] {
				t.Fatalf("%v in batch %d is group %d, want %d", key, batch, group, want[key])
			}
		}
	}
}

func TestAggregateOfNothing(t *testing.T) {
	nothing := source(rand.New(rand.NewPCG(0, 0)), nil)
	expect(t, Aggregate{Input: nothing, Measures: measures()}, []row{measured(nil)})
	expect(t, Aggregate{Input: nothing, Keys: []expr.Expr{field(text)}, Measures: measures()}, nil)
}

func TestWindow(t *testing.T) {
	forSeeds(t, []int{0, 1, 120}, func(t *testing.T, r *rand.Rand, rows []row) {
		keys, keyOf := randomKeys(r)
		order, compare := randomOrder(r, 0)
		frame := Frame{
			Start: []int{UnboundedPreceding, -3, 0, 1}[r.IntN(4)], End: []int{-1, 0, 0, 2, UnboundedFollowing}[r.IntN(5)], Peers: r.IntN(2) == 0,
		}
		functions := []WindowFunction{RowNumber, Rank, DenseRank, Tiles(4), Shift{field(text), -2, expr.Literal(table.OfString("none"))}}
		for _, measure := range measures() {
			functions = append(functions, Over{measure, frame})
		}
		plan := Window{source(r, rows), keys, order, functions}
		for i := range rows {
			rows[i] = append(rows[i], make(row, len(functions))...)
		}
		for _, partition := range grouped(rows, keyOf) {
			slices.SortStableFunc(partition, compare)
			for i, values := range partition {
				copy(values[len(kinds):], windowed(partition, i, frame, compare))
			}
		}
		expect(t, plan, rows)
	})
}

func TestRunning(t *testing.T) {
	forSeeds(t, []int{0, 1, 200}, func(t *testing.T, r *rand.Rand, rows []row) {
		keys, keyOf := randomKeys(r)
		var want []row
		earlier := map[string][]row{}
		for _, values := range rows {
			earlier[keyOf(values)] = append(earlier[keyOf(values)], values)
			want = append(want, slices.Concat(values, measured(earlier[keyOf(values)])))
		}
		expect(t, Running{source(r, rows), keys, measures()}, want)
	})
}

// borrowing lets the operators before it use scratch memory, and copies what they give.
type borrowing struct{ Plan }

func (b borrowing) Run(x *Execution, sink Sink) error {
	return b.Plan.Run(x, Sink{BorrowsNumbers: true, Accept: func(batch table.Batch) error {
		return sink.Push(batch.Take(table.FirstRows(batch.Rows)))
	}})
}

func TestFilterAndProject(t *testing.T) {
	forSeeds(t, []int{0, 70_000, 300}, func(t *testing.T, r *rand.Rand, rows []row) {
		isEven := expr.Apply(expr.Lift1(func(n int64) bool { return n%2 == 0 }), field(small))
		filtered := Filter{source(r, rows), isEven}
		rows = slices.DeleteFunc(rows, func(values row) bool { return values[small].IsNull() || values[small].Int()%2 != 0 })
		expect(t, filtered, rows)
		expect(t, Project{filtered, Fields(filtered)}, rows)
	})
}

func windowed(partition []row, i int, frame Frame, compare func(a, b row) int) row {
	var framed []row
	rank, dense, tile, shifted := 1, 1, 0, table.OfString("none")
	for j, other := range partition {
		order := compare(other, partition[i])
		peer := frame.Peers && order == 0
		if (j-i >= frame.Start || (frame.Start == 0 && peer)) && (j-i <= frame.End || (frame.End == 0 && peer)) {
			framed = append(framed, other)
		}
		if order < 0 {
			if rank++; compare(other, partition[j+1]) != 0 {
				dense++
			}
		}
	}
	for dealt := 0; dealt <= i; tile++ {
		dealt += (len(partition) - dealt + 3 - tile) / (4 - tile)
	}
	if i >= 2 {
		shifted = partition[i-2][text]
	}
	long := func(n int) table.Value { return table.OfLong(int64(n)) }
	return append(row{long(i + 1), long(rank), long(dense), long(tile), shifted}, measured(framed)...)
}

func TestFrameWithinADistance(t *testing.T) {
	times := Values{table.Batch{Rows: 5, Columns: []table.Column{{Kind: table.Long, Ints: []int64{20, 11, 10, 9, 0}}}}}
	count := Over{Measure{Aggregator: Count()}, Frame{Start: UnboundedPreceding, Within: field(0), Distance: 10}}
	got, _ := new(Execution).Collect(Window{Input: times, Functions: []WindowFunction{count}})
	if !slices.Equal(got.Columns[1].Ints, []int64{1, 2, 2, 3, 2}) {
		t.Errorf("got %v", got.Columns[1].Ints)
	}
}

func TestJoin(t *testing.T) {
	forSeeds(t, []int{0, 250, 60}, func(t *testing.T, r *rand.Rand, left []row) {
		right := randomRows(r, r.IntN(100))
		keys, keyOf := randomKeys(r)
		join := Join{source(r, left), source(r, right), JoinType(r.IntN(5)), keys, keys, nil, 2 * r.IntN(2), r.IntN(3) == 0}
		if join.Rising {
			join.Right = Sort{Input: join.Right, Keys: []SortKey{{Value: field(small), NullsFirst: true}}}
			slices.SortStableFunc(right, func(a, b row) int { return Compare(a[small], b[small]) })
		}
		if join.Rising || r.IntN(2) == 0 {
			join.Condition = expr.Apply(expr.Lift2(func(a, b int64) bool { return a < b }), field(small), field(len(kinds)+small))
		}
		var want []row
		nulls, matched := make(row, len(kinds)), map[int]bool{}
		for _, l := range left {
			var found []row
			for i, other := range right {
				less := !l[small].IsNull() && !other[small].IsNull() && l[small].Int() < other[small].Int()
				if keyOf(l) == keyOf(other) && !strings.Contains(keyOf(l), "null") && (join.Condition == nil || less) &&
					(join.MostMatches == 0 || len(found) < join.MostMatches) {
					found, matched[i] = append(found, slices.Concat(l, other)), true
				}
			}
			if join.Type == MarkJoin {
				found = []row{append(l, table.OfBool(found != nil))}
			} else if found == nil && (join.Type == LeftJoin || join.Type == FullJoin) {
				found = []row{slices.Concat(l, nulls)}
			}
			want = append(want, found...)
		}
		for i, other := range right {
			if !matched[i] && (join.Type == RightJoin || join.Type == FullJoin) {
				want = append(want, slices.Concat(nulls, other))
			}
		}
		expect(t, join, want)
	})
}

func TestRunawayJoinIsRefused(t *testing.T) {
	many := Values{table.Batch{Rows: 100_000}}
	_, err := new(Execution).Collect(Join{Left: many, Right: many})
	if d, _ := errors.AsType[diag.Diagnostic](err); d.Code != "limit/query-rows" {
		t.Errorf("got %v", err)
	}
}

func TestOverlapAndUnnest(t *testing.T) {
	long := table.OfLong
	column := func(values ...table.Value) Plan {
		return Values{table.Batch{Rows: len(values), Columns: []table.Column{{Kind: table.Mixed, Values: values}}}}
	}
	left, right := column(long(1), long(1), table.Value{}, long(2)), column(table.OfInt(1), table.Value{})
	expect(t, Overlap{left, right, false}, []row{{long(1)}, {{}}})
	expect(t, Overlap{left, right, true}, []row{{long(1)}, {long(2)}})

	two, none := table.OfList(row{long(7), long(8)}), table.OfList(nil)
	lists := column(two, none, long(9))
	unnest := Unnest{Input: lists, List: Fields(lists)[0], Element: table.Long}
	expect(t, unnest, []row{{two, long(7), long(1)}, {two, long(8), long(2)}, {long(9), long(9), long(1)}})
	unnest.KeepEmpty = true
	expect(t, Limit{unnest, 2, 1}, []row{{none, {}, {}}})
}
