package decimal

// Sum adds up numbers from their texts. It gathers the short ones in an integer, which takes no memory.
// The zero Sum has nothing in it, not even a scale.
type Sum struct {
	settled   *Decimal
	pending   int64
	scale     int
	isPending bool
}

// Add takes the text of a number.
func (s *Sum) Add(text string) error {
	n, scale, isShort := parseShort(text)
	if !isShort {
		d, err := Parse(text)
		s.settle(d)
		return err
	}
	for ; scale < s.scale && isBelow(n, shortBound/10); scale++ {
		n *= 10
	}
	if s.isPending && (scale != s.scale || !isBelow(s.pending, shortBound)) {
		s.settle(FromUnscaled(s.pending, s.scale))
		s.pending = 0
	}
	s.pending, s.scale, s.isPending = s.pending+n, scale, true
	return nil
}

func isBelow(n, bound int64) bool { return -bound < n && n < bound }

func (s *Sum) settle(d Decimal) {
	if s.settled != nil {
		d = d.Add(*s.settled)
	}
	s.settled = &d
}

// Total has the largest of the scales. It is 0 for no numbers.
func (s Sum) Total() Decimal {
	if s.isPending || s.settled == nil {
		s.settle(FromUnscaled(s.pending, s.scale))
	}
	return *s.settled
}
