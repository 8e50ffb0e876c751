package diag

// Tally turns many occurrences of a cause into one diagnostic, at the first of them and with their count.
// The zero value is ready to use. Parallel stages keep one each and merge them in input order.
type Tally[Cause comparable] struct {
	index  map[Cause]int
	causes []Cause
	firsts []Diagnostic
}

// Count records one occurrence. It calls describe only for the first of each cause.
func (t *Tally[Cause]) Count(cause Cause, describe func() Diagnostic) { t.Add(cause, 1, describe) }

// Merge adds the occurrences of a later stretch of input.
func (t *Tally[Cause]) Merge(later *Tally[Cause]) {
	for i, cause := range later.causes {
		t.Add(cause, later.firsts[i].Count, func() Diagnostic { return later.firsts[i] })
	}
}

// Add is Count for several occurrences.
func (t *Tally[Cause]) Add(cause Cause, count int, describe func() Diagnostic) {
	if i, seen := t.index[cause]; seen {
		t.firsts[i].Count += count
		return
	}
	if t.index == nil {
		t.index = map[Cause]int{}
	}
	first := describe()
	first.Count = count
	t.index[cause] = len(t.firsts)
	t.causes = append(t.causes, cause)
	t.firsts = append(t.firsts, first)
}

// Diagnostics gives one diagnostic per cause. Where a cause recurred, the message ends with how many
// of noun (such as "event") it touched.
func (t *Tally[Cause]) Diagnostics(noun string) List {
	var list List
	for _, first := range t.firsts {
		if first.Count > 1 {
			first.Message += " (first of " + Plural(first.Count, noun) + ")"
		}
		list.Add(first)
	}
	return list
}
