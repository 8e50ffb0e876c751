package query

import "forebay/core/table"

// Union gives the rows of each input in turn. Their columns have the same kinds.
type Union []Plan

// Kinds implements Plan.
func (u Union) Kinds() []table.Kind { return u[0].Kinds() }

// Run implements Plan.
func (u Union) Run(x *Execution, sink Sink) error {
	for _, input := range u {
		if err := input.Run(x, sink); err != nil {
			return err
		}
	}
	return nil
}

// Overlap pairs equal rows of two inputs one to one, and gives the rows of Left that have a partner
// (INTERSECT ALL) or that have none (EXCEPT ALL). With a Distinct as Left, it is their plain forms.
type Overlap struct {
	Left, Right Plan
	Unpaired    bool
}

// Kinds implements Plan.
func (o Overlap) Kinds() []table.Kind { return o.Left.Kinds() }

// Run implements Plan.
func (o Overlap) Run(x *Execution, sink Sink) error {
	var partners groupCounts
	err := o.Right.Run(x, Sink{Borrows: true, Accept: func(batch table.Batch) error {
		groups := partners.number(batch.Columns, batch.Rows)
		counts := partners.counts
		for _, group := range groups {
			counts[group]--
		}
		return nil
	}, Expect: partners.grouper.Expect})
	if err != nil {
		return err
	}
	compared := len(o.Right.Kinds()) // Left may carry a lineage
	return o.Left.Run(x, sink.copying(func(batch table.Batch) error {
		return sink.pushTaken(batch, partners.countOff(batch.Scratch, batch.Columns[:compared], batch.Rows, 0, !o.Unpaired))
	}))
}

// groupCounts keeps a count for each group.
type groupCounts struct {
	grouper Grouper
	counts  []int64
}

func (g *groupCounts) number(keys []table.Column, rows int) []uint32 {
	groups := g.grouper.Number(keys, rows)
	g.counts = grownTo(g.counts, g.grouper.Count(), g.grouper.likely())
	return groups
}

// countOff counts each row in its group, and gives those that found the count below a bound, or else the others.
func (g *groupCounts) countOff(scratch *table.Scratch, keys []table.Column, rows int, bound int64, below bool) []int32 {
	groups := g.number(keys, rows)
	counts, chosen, count, turn := g.counts, table.Room[int32](scratch, rows), 0, uint64(table.OfBool(!below).Int())
	for row, group := range groups {
		chosen[count] = int32(row)
		count += int(uint64(counts[group]-bound)>>63 ^ turn)
		counts[group]++
	}
	return chosen[:count]
}

// grown lengthens a slice with zeros.
func grown[Cell any](cells []Cell, length int) []Cell { return grownTo(cells, length, 0) }

// grownTo is grown for a slice whose last length may be foreseen.
func grownTo[Cell any](cells []Cell, length, likely int) []Cell {
	if length > cap(cells) {
		cells = append(make([]Cell, 0, max(length, likely, 2*cap(cells))), cells...)
	}
	return table.Lengthened(cells, length)
}
