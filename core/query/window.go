package query

import (
	"forebay/core/expr"
	"forebay/core/table"
)

// Window adds a column for each function, computed over the row's partition in the given order.
// Rows keep their input order, which also breaks ties.
type Window struct {
	Input     Plan
	Partition []expr.Expr
	Order     []SortKey
	Functions []WindowFunction
}

// WindowFunction computes a column from the rows of each partition.
type WindowFunction interface {
	Kind() table.Kind
	compute(p *partitions) (table.Column, error)
}

// Kinds implements Plan.
func (w Window) Kinds() []table.Kind {
	kinds := w.Input.Kinds()
	for _, function := range w.Functions {
		kinds = append(kinds, function.Kind())
	}
	return kinds
}

// Run implements Plan.
func (w Window) Run(x *Execution, sink Sink) error {
	p, err := w.partitions(x)
	if err != nil {
		return err
	}
	results := make([]table.Column, len(w.Functions))
	for i, function := range w.Functions {
		if results[i], err = function.compute(p); err != nil {
			return err
		}
	}
	return Stream(p.rows.Beside(results...), sink)
}

func (w Window) partitions(x *Execution) (*partitions, error) {
	rows, err := x.Collect(w.Input)
	if err != nil {
		return nil, err
	}
	keys, err := Evaluate(w.Partition, expr.All(rows))
	if err != nil {
		return nil, err
	}
	var grouper Grouper
	p := &partitions{x: x, rows: rows, groups: grouper.Number(keys, rows.Rows), count: grouper.Count()}
	p.ranks, err = ranksOf(w.Order, rows)
	return p, err
}

type partitions struct {
	x      *Execution
	rows   table.Batch
	groups []uint32
	count  int
	ranks  []rankColumn

	// order lists the rows by partition and then by rank, and each of sorted is one partition's part of it.
	order  []int32
	sorted [][]int32
}

// inOrder lists the rows of each partition. It sorts only when first asked, since a whole-partition total need not.
func (p *partitions) inOrder() [][]int32 {
	if p.order != nil {
		return p.sorted
	}
	var starts []int32
	if p.order, starts = sortedRows(p.ranks, p.rows.Rows), []int32{0, int32(p.rows.Rows)}; p.count > 1 {
		p.order, starts = byGroup(p.order, table.Gather(p.groups, p.order), p.count)
	}
	p.sorted = make([][]int32, p.count)
	for group := range p.sorted {
		p.sorted[group] = p.order[starts[group]:starts[group+1]]
	}
	return p.sorted
}

// places gives where each row stands in order.
func (p *partitions) places() []int32 {
	places := make([]int32, len(p.order))
	for at, row := range p.order {
		places[row] = int32(at)
	}
	return places
}

// newRanks says, for each place in order, whether its row sorts differently from the one before.
func (p *partitions) newRanks() []bool {
	p.inOrder()
	differs := make([]bool, len(p.order))
	for _, column := range p.ranks {
		ranks := table.Gather(column.ranks, p.order)
		for at := 1; at < len(ranks); at++ {
			differs[at] = differs[at] || ranks[at] != ranks[at-1]
		}
	}
	return differs
}

// Numbering is a window function that gives a Long by the row's place alone.
type Numbering uint8

// The numberings. Rank leaves a gap after equal rows, and DenseRank does not.
const (
	RowNumber Numbering = iota
	Rank
	DenseRank
)

// Kind implements WindowFunction.
func (Numbering) Kind() table.Kind { return table.Long }

func (n Numbering) compute(p *partitions) (table.Column, error) {
	numbers := table.Blank(table.Long, p.rows.Rows)
	var differs []bool
	if n != RowNumber {
		differs = p.newRanks()
	}
	at := 0
	for _, rows := range p.inOrder() {
		number := int64(0)
		for i, row := range rows {
			switch {
			case i > 0 && n != RowNumber && !differs[at+i]:
			case n == DenseRank:
				number++
			default:
				number = int64(i + 1)
			}
			numbers.Ints[row] = number
		}
		at += len(rows)
	}
	return numbers, nil
}

// Tiles deals each partition into so many even runs, the longer ones first, and gives a row's run from 1.
type Tiles int

// Kind implements WindowFunction.
func (Tiles) Kind() table.Kind { return table.Long }

func (t Tiles) compute(p *partitions) (table.Column, error) {
	tiles := table.Blank(table.Long, p.rows.Rows)
	for _, rows := range p.inOrder() {
		short, longer := len(rows)/int(t), len(rows)%int(t)
		for i, row := range rows {
			tile := i / (short + 1)
			if tile >= longer {
				tile = (i - longer) / short
			}
			tiles.Ints[row] = int64(tile + 1)
		}
	}
	return tiles, nil
}

// Shift gives Value from the row Offset places on (back, if negative), or Default where there is none.
type Shift struct {
	Value  expr.Expr
	Offset int
	// Default is of Value's kind, and is evaluated on the row itself.
	Default expr.Expr
}

// Kind implements WindowFunction.
func (s Shift) Kind() table.Kind { return s.Value.Kind() }

func (s Shift) compute(p *partitions) (table.Column, error) {
	columns, err := Evaluate([]expr.Expr{s.Value, s.Default}, expr.All(p.rows))
	if err != nil {
		return table.Column{}, err
	}
	count := p.rows.Rows
	sources := make([]int32, count)
	for _, rows := range p.inOrder() {
		for i, row := range rows {
			if sources[row] = int32(count) + row; s.Offset >= -i && s.Offset < len(rows)-i {
				sources[row] = rows[i+s.Offset]
			}
		}
	}
	both := table.Concat([]table.Kind{s.Kind()}, []table.Batch{{Rows: count, Columns: columns[:1]}, {Rows: count, Columns: columns[1:]}})
	return both.Columns[0].Take(sources), nil
}
