package infer

import (
	"slices"

	"forebay/core/diag"
	"forebay/core/timetext"
)

// IsTime reports whether the field holds times beyond reasonable doubt. Many a number looks like a count from
// the epoch, so numbers need a name that agrees; only for milliseconds is it enough that it does not disagree.
func (f *Field) IsTime() bool {
	if !f.mostlyTimes() || f.Times.Ambiguous() {
		return false
	}
	switch hint := f.hint(); {
	case len(f.Times.Spellings) > 0:
		return true
	case hint == timetext.NoHint:
		return f.Times.Epochs[timetext.Milliseconds] == f.Present()
	default:
		return hint != timetext.NotATime
	}
}

func (f *Field) hint() timetext.Hint { return timetext.HintOf(f.Key) }

// HoldsTimes reports whether the field holds only scalars, and at least one is a time.
func (f *Field) HoldsTimes() bool { return f.Times.read > 0 && !f.Has(List, Object) }

// mostlyTimes allows more strays in a field whose name promises a time.
func (f *Field) mostlyTimes() bool {
	timesPerStray := 9
	if f.hint() > timetext.NoHint {
		timesPerStray = 1
	}
	return f.HoldsTimes() && f.Times.read >= timesPerStray*f.Times.Strays.Count
}

// EventTime finds the field that most likely says when each event happened, or nil.
func (p *Profile) EventTime() *Field {
	var best *Field
	var bestScore []int
	for field := range p.Root.Leaves() {
		if !p.mayBeEventTime(field) {
			continue
		}
		if score := p.eventTimeScore(field); slices.Compare(score, bestScore) > 0 {
			best, bestScore = field, score
		}
	}
	return best
}

func (p *Profile) mayBeEventTime(f *Field) bool {
	if !f.mostlyTimes() || f.Times.Ambiguous() || f.hint() == timetext.OtherTime || 2*f.Times.read < p.Records() {
		return false
	}
	return f.IsTime() || f.hint() == timetext.NoHint && f.Times.Clean() && len(f.Times.Units()) == 1
}

// eventTimeScore ranks candidates; an earlier part outweighs all later ones.
func (p *Profile) eventTimeScore(f *Field) []int {
	point := func(earned bool) int {
		if earned {
			return 1
		}
		return 0
	}
	datesOnly := len(f.Times.Units()) == 0 &&
		!slices.ContainsFunc(f.Times.Spellings, func(s SpellingCount) bool { return s.Clock != "" })
	return []int{
		point(f.IsTime()),
		point(f.hint() == timetext.EventTime && f.Parent == p.Root && !datesOnly),
		point(10*f.Times.read >= 9*p.Records()),
		point(!datesOnly),
		-len(f.Path()),
		int(f.hint()),
		f.Times.read,
	}
}

// timeDoubts warns of what the reading of times had to leave open. EventTime may be nil.
func timeDoubts(row, eventTime *Field) (doubts diag.List) {
	for field := range row.Leaves() {
		times, name := &field.Times, diag.Quote(field.Name())
		switch {
		case times.Ambiguous() && field == eventTime:
			doubts.Add(onFirst(field.Seen(Text), diag.Warningf("infer/ambiguous-date",
				"the dates in %s do not show whether the day or the month comes first; the month is read first", name).
				WithFix("If the day comes first, exchange MM and dd in the pattern.")))
		case times.Ambiguous() && field.mostlyTimes():
			doubts.Add(onFirst(field.Seen(Text), diag.Warningf("infer/ambiguous-date",
				"the dates in %s do not show whether the day or the month comes first, so they stay text", name).
				WithFix("Add an event with a day above 12 to the sample.")))
		}
		if times.Strays.Count > 0 && (field == eventTime && field.HoldsTimes() || field.IsTime()) {
			doubts.Add(times.Strays.Mark(diag.Warningf("infer/not-a-time",
				"%s holds times, but %s is not one", name, diag.Quote(times.Strays.Example)).
				WithFix("The value is kept as it came. Have the producer write null where there is no time.")))
		}
	}
	return doubts
}

// onFirst places a diagnostic that is about a field as a whole.
func onFirst(s Sighting, d diag.Diagnostic) diag.Diagnostic {
	return d.OnLine(s.First.File, s.First.Line)
}

// Untimed counts the records in which a field holds no time.
func (p *Profile) Untimed(f *Field) int {
	if !f.HoldsTimes() {
		return p.Absent(f)
	}
	return max(0, p.Records()-f.Times.read)
}

// counter finds a field that is named like the time and holds integers that are none, such as "ts": 3.
// They still put the events of a key in order.
func (p *Profile) counter() *Field {
	for _, field := range p.Root.Children {
		if field.hint() == timetext.EventTime && field.Only(Integer) && p.Absent(field) == 0 {
			return field
		}
	}
	return nil
}
