package query

import (
	"math"
	"slices"

	"forebay/core/expr"
	"forebay/core/table"
)

// The bounds of a Frame that reach the ends of the partition.
const (
	UnboundedPreceding = math.MinInt32
	UnboundedFollowing = math.MaxInt32
)

// Frame is the rows from Start to End, both included, counted from the current row; negative is before it.
type Frame struct {
	Start, End int
	// Peers stretches a bound of 0 over the rows that sort equal to the current one, as SQL's RANGE does.
	Peers bool
	// Within, if set, is an expression stored InInts that only rises or only falls along the partition.
	// The frame then leaves out the earlier rows whose value is Distance or more from the current row's.
	Within   expr.Expr
	Distance int64
}

// Over is the window function that aggregates each row's frame.
type Over struct {
	Measure Measure
	Frame   Frame
}

// Kind implements WindowFunction.
func (o Over) Kind() table.Kind { return o.Measure.Aggregator.Result }

func (o Over) compute(p *partitions) (table.Column, error) {
	exprs := o.Measure.inputs()
	if o.Frame.Within != nil {
		exprs = append(slices.Clip(exprs), o.Frame.Within)
	}
	inputs, err := Evaluate(exprs, expr.All(p.rows))
	if err != nil {
		return table.Column{}, err
	}
	if len(p.ranks) > 0 || !o.Frame.isWhole(p) {
		return o.slide(p, inputs)
	}
	totals := o.Measure.Aggregator.start()
	totals.grow(p.count)
	totals.add(p.groups, inputs[:len(o.Measure.Args)], o.Measure.counted(nil, inputs, p.rows.Rows))
	results := totals.values(nil, 0, p.count)
	return table.TakeIn(nil, &results, p.groups), nil
}

// slide puts the inputs in order first and the results back last, so that the walk between stays in cache.
func (o Over) slide(p *partitions, inputs []table.Column) (table.Column, error) {
	sorted := p.inOrder()
	inputs = table.Batch{Columns: inputs}.Take(p.order).Columns
	bounds := frameBounds{Frame: o.Frame}
	if o.Frame.Peers {
		bounds.differs = p.newRanks()
	}
	if o.Frame.Within != nil {
		bounds.within = inputs[len(inputs)-1].Ints
	}
	frames := newSlider(o.Measure, inputs, p)
	results := table.NewFiller(nil, o.Kind(), p.rows.Rows)
	for _, rows := range sorted {
		bounds.next(len(rows))
		frames.begin(bounds.first)
		for at := bounds.first; at < bounds.last; at++ {
			if err := frames.slide(bounds.of(at)); err != nil {
				return table.Column{}, err
			}
			results.Add(frames.result)
		}
	}
	return new(results.Column()).Take(p.places()), nil
}

func (f Frame) isWhole(p *partitions) bool {
	allPeers := f.Peers && len(p.ranks) == 0
	return f.Within == nil &&
		(f.Start == UnboundedPreceding || (f.Start == 0 && allPeers)) &&
		(f.End == UnboundedFollowing || (f.End == 0 && allPeers))
}

// frameBounds walks the sorted rows, one partition after another. Neither end of the frame ever moves back.
type frameBounds struct {
	Frame
	differs []bool
	within  []int64

	// The partition is from first up to last.
	first, last                   int
	peersStart, peersEnd, nearest int
}

func (b *frameBounds) next(rows int) { b.first, b.nearest, b.last = b.last, b.last, b.last+rows }

// of gives the places from which and up to which the frame of a place reaches.
func (b *frameBounds) of(at int) (start, end int) {
	start, end = at+b.Start, at+b.End+1
	if b.Peers {
		if at >= b.peersEnd {
			b.peersStart, b.peersEnd = at, at+1
			for b.peersEnd < b.last && !b.differs[b.peersEnd] {
				b.peersEnd++
			}
		}
		if b.Start == 0 {
			start = b.peersStart
		}
		if b.End == 0 {
			end = b.peersEnd
		}
	}
	for ; b.within != nil && b.nearest < at; b.nearest++ {
		if gap := b.within[at] - b.within[b.nearest]; max(gap, -gap) < b.Distance {
			break
		}
	}
	end = max(b.first, min(end, b.last))
	return min(max(start, b.nearest), end), end
}
