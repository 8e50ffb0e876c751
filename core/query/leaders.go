package query

import (
	"forebay/core/expr"
	"forebay/core/table"
)

// Leaders keeps the first row of each partition in the given order, without sorting. Partitions come in the order
// of their first rows, and the earlier of equal rows wins, as in a Window.
type Leaders struct {
	Input     Plan
	Partition []expr.Expr
	Order     []SortKey
}

// Kinds implements Plan.
func (l Leaders) Kinds() []table.Kind { return l.Input.Kinds() }

// Run implements Plan.
func (l Leaders) Run(x *Execution, sink Sink) error {
	p, err := Window{Input: l.Input, Partition: l.Partition, Order: l.Order}.partitions(x)
	if err != nil {
		return err
	}
	leaders := make([]int32, 0, p.count)
	for row, group := range p.groups {
		if int(group) == len(leaders) {
			leaders = append(leaders, int32(row))
			continue
		}
		for _, column := range p.ranks {
			if rank, best := column.ranks[row], column.ranks[leaders[group]]; rank != best {
				if rank < best {
					leaders[group] = int32(row)
				}
				break
			}
		}
	}
	return streamTaken(p.rows, leaders, sink)
}
