package query

import "forebay/core/table"

// The states that a slider keeps in its accumulator.
const (
	backState = iota
	answerState
	firstSuffixState
)

// A long text, such as all the values so far, spends the budget as if it were rows.
const (
	longResult  = 4 << 10
	bytesPerRow = 16
)

// slider aggregates a frame that moves forward along a partition, as a queue of two stacks. New rows join one
// state, the back. When the frame's start moves into the back, its rows become suffixes: a state for each row
// and all after it. A frame is then one suffix merged with the back, so each row is added twice at most.
type slider struct {
	x           *Execution
	accumulator accumulator
	merges      bool
	args        []table.Column
	// counted lists the rows that the measure counts, and before says how many of them precede each row.
	counted, before []int32
	// states says which state each row is added to.
	states []uint32

	// The frame is rows[start:end], the back is rows[middle:end], and the suffixes begin at rows[base].
	base, start, middle, end int
	result                   table.Value
	longText                 string
}

func newSlider(measure Measure, inputs []table.Column, p *partitions) *slider {
	s := &slider{
		x: p.x, accumulator: measure.Aggregator.start(), merges: measure.Aggregator.merges,
		args: inputs[:len(measure.Args)], counted: measure.counted(nil, inputs, p.rows.Rows),
		before: make([]int32, p.rows.Rows+1), states: make([]uint32, p.rows.Rows),
	}
	for _, row := range s.counted {
		s.before[row+1] = 1
	}
	for row := range p.rows.Rows {
		s.before[row+1] += s.before[row]
	}
	s.accumulator.grow(firstSuffixState)
	return s
}

func (s *slider) begin(first int) {
	s.start, s.middle, s.end = -1, first, first
	s.accumulator.reset(backState, backState+1)
}

// slide moves the frame and sets the result.
func (s *slider) slide(start, end int) error {
	switch {
	case start == s.start && end == s.end:
		return nil
	case start <= s.middle:
		s.add(s.end, end)
	case s.merges:
		s.turnIntoSuffixes(start, end)
	default:
		if err := s.x.Spend("window", int64(end-start), 0); err != nil {
			return err
		}
		s.accumulator.reset(backState, backState+1)
		s.add(start, end)
		s.middle = start
	}
	if s.start, s.end = start, end; start < s.middle {
		s.result = s.accumulator.valueOfBoth(answerState, firstSuffixState+start-s.base, backState)
	} else {
		s.result = s.accumulator.value(backState)
	}
	if text := s.result.Text(); len(text) > longResult {
		return s.x.spendOnText(&s.longText, text)
	}
	return nil
}

func (s *slider) turnIntoSuffixes(start, end int) {
	states := firstSuffixState + end - start
	s.accumulator.grow(states)
	s.accumulator.reset(backState, states)
	for at := start; at < end; at++ {
		s.states[at] = uint32(firstSuffixState + at - start)
	}
	s.add(start, end)
	s.accumulator.mergeBack(firstSuffixState, states)
	s.base, s.middle = start, end
}

func (s *slider) add(from, to int) {
	s.accumulator.add(s.states, s.args, s.counted[s.before[from]:s.before[to]])
}

// spendOnText spends the budget on a long result, unless it is the one before.
func (x *Execution) spendOnText(before *string, text string) error {
	if text == *before {
		return nil
	}
	*before = text
	return x.Spend("window", int64(len(text)/bytesPerRow), 0)
}
