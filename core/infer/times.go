package infer

import (
	"math"
	"slices"
	"strconv"

	"forebay/core/timetext"
)

const (
	// patience is by how many the values that are no times may outnumber those that are, before the rest of
	// a block is no longer tried.
	patience = 64
	// keptSpellings bounds the spellings of one field. Values in further ones count as strays.
	keptSpellings = 16
)

// Times describes the values of a field that can be read as times.
type Times struct {
	Spellings []SpellingCount
	// Epochs counts the numbers, quoted or not, that are plausible times in each unit.
	Epochs [len(timetext.Units)]int
	// Blanks counts the values that stand for "no time": empty text and zero.
	Blanks int
	// Strays are the other values.
	Strays Sighting
	// EpochFractions says that some count has a fraction.
	EpochFractions bool
	// SubMillisecond, Shifted and WrongWeekday say that some text is finer than a millisecond, has an offset
	// other than zero, or names the wrong day of the week.
	SubMillisecond, Shifted, WrongWeekday bool
	// Ancient says that some text lies before the Gregorian calendar, where libraries disagree.
	Ancient bool
	// SubMicrosecond says that some text is finer than a microsecond.
	SubMicrosecond bool
	// Earliest and Latest bound the texts, in seconds from the epoch.
	Earliest, Latest int64

	read int
}

// SpellingCount counts the texts of one spelling.
type SpellingCount struct {
	timetext.Spelling
	Count int
	// Ambiguous counts those of them that are dates with day and month exchanged too.
	Ambiguous int
}

func (t *Times) worthTrying() bool { return t.Strays.Count <= patience+t.read }

func (t *Times) add(kind Trait, text string, at *Place) {
	if text == "" {
		t.Blanks++
	} else if count, fraction, isCount := readCount(kind, text); isCount {
		t.addCount(count, fraction, text, at)
	} else {
		t.addText(text, at)
	}
}

func (t *Times) addText(text string, at *Place) {
	reading, ok := timetext.Parse(text)
	ambiguous := 0
	if reading.Ambiguous {
		ambiguous = 1
	}
	if ok {
		t.cover(reading.Time.Unix(), reading.Time.Unix())
	}
	if !ok || !t.addSpelling(&reading.Spelling, 1, ambiguous) {
		t.Strays.add(at, text)
		return
	}
	const gregorianCalendar = -12212553600 // 1583-01-01
	t.read++
	t.SubMillisecond = t.SubMillisecond || reading.Time.Nanosecond()%1e6 != 0
	t.SubMicrosecond = t.SubMicrosecond || reading.Time.Nanosecond()%1e3 != 0
	t.Shifted = t.Shifted || reading.Offset != 0
	t.WrongWeekday = t.WrongWeekday || reading.WrongWeekday
	t.Ancient = t.Ancient || reading.Time.Unix() < gregorianCalendar
}

// cover comes before the spellings of those texts are added.
func (t *Times) cover(earliest, latest int64) {
	if len(t.Spellings) == 0 {
		t.Earliest, t.Latest = earliest, latest
	}
	t.Earliest, t.Latest = min(t.Earliest, earliest), max(t.Latest, latest)
}

// readCount reads a number, or text that is digits with at most one point, closely enough to tell its unit.
func readCount(kind Trait, text string) (count float64, fraction, ok bool) {
	if kind == Fraction && hasExponent(text) {
		count, _ = strconv.ParseFloat(text, 64)
		return count, true, true
	}
	const mostDigits = 19
	digits := digitsAt(text)
	rest := text[digits:]
	fraction = len(rest) > 1 && rest[0] == '.' && digitsAt(rest[1:]) == len(rest)-1
	if digits == 0 || digits > mostDigits || rest != "" && !fraction || text[0] == '0' && digits > 1 {
		return 0, false, false
	}
	var whole uint64
	for i := range digits {
		whole = 10*whole + uint64(text[i]-'0')
	}
	return float64(whole), fraction, true
}

func (t *Times) addCount(count float64, fraction bool, text string, at *Place) {
	unit, isTime := timetext.EpochUnit(count)
	switch {
	case isTime:
		t.read++
		t.Epochs[unit]++
		t.EpochFractions = t.EpochFractions || fraction
	case count == 0:
		t.Blanks++
	default:
		t.Strays.add(at, text)
	}
}

func (t *Times) addSpelling(spelling *timetext.Spelling, count, ambiguous int) (kept bool) {
	for i := range t.Spellings {
		if known := &t.Spellings[i]; known.Spelling == *spelling {
			known.Count += count
			known.Ambiguous += ambiguous
			return true
		}
	}
	if len(t.Spellings) == keptSpellings {
		return false
	}
	t.Spellings = append(t.Spellings, SpellingCount{*spelling, count, ambiguous})
	return true
}

func (t *Times) merge(later *Times) {
	t.Strays.merge(later.Strays)
	t.read += later.read
	if len(later.Spellings) > 0 {
		t.cover(later.Earliest, later.Latest)
	}
	for _, spelling := range later.Spellings {
		if !t.addSpelling(&spelling.Spelling, spelling.Count, spelling.Ambiguous) {
			t.read -= spelling.Count
			t.Strays.Count += spelling.Count
		}
	}
	for unit, count := range later.Epochs {
		t.Epochs[unit] += count
	}
	t.Blanks += later.Blanks
	t.EpochFractions = t.EpochFractions || later.EpochFractions
	t.SubMillisecond = t.SubMillisecond || later.SubMillisecond
	t.SubMicrosecond = t.SubMicrosecond || later.SubMicrosecond
	t.Shifted = t.Shifted || later.Shifted
	t.WrongWeekday = t.WrongWeekday || later.WrongWeekday
	t.Ancient = t.Ancient || later.Ancient
}

// Clean reports whether every value is a time.
func (t *Times) Clean() bool { return t.Blanks == 0 && t.Strays.Count == 0 }

// Units lists the units in which counts from the epoch were seen.
func (t *Times) Units() []timetext.Unit {
	return slices.DeleteFunc(slices.Clone(timetext.Units[:]), func(unit timetext.Unit) bool { return t.Epochs[unit] == 0 })
}

// dateOrder is what the dates such as 03/04/2024 in a field prove about it.
type dateOrder struct{ dayFirst, monthFirst, undecided bool }

func (t *Times) dateOrder() (order dateOrder) {
	for _, seen := range t.Spellings {
		if _, swappable := seen.Swapped(); swappable {
			order.dayFirst = order.dayFirst || seen.DayComesFirst()
			order.monthFirst = order.monthFirst || !seen.DayComesFirst() && seen.Ambiguous < seen.Count
			order.undecided = order.undecided || seen.Ambiguous > 0
		}
	}
	return order
}

// Ambiguous reports whether some date could have its day or its month first, and the others do not settle which.
func (t *Times) Ambiguous() bool {
	order := t.dateOrder()
	return order.undecided && order.dayFirst == order.monthFirst
}

// Formats gives one spelling for each pattern that it takes to read the texts, in the order in which to try them.
// Where the order of day and month is Ambiguous, the month comes first.
func (t *Times) Formats() []timetext.Spelling {
	order := t.dateOrder()
	seen := slices.Clone(t.Spellings)
	rank := func(s SpellingCount) int {
		switch {
		case s.ZoneID() != "UTC":
			return math.MaxInt32 // ahead of the pattern for GMT, which would misread EST
		case order.monthFirst && s.DayComesFirst():
			return 0
		default:
			return s.Count
		}
	}
	slices.SortStableFunc(seen, func(a, b SpellingCount) int { return rank(b) - rank(a) })
	var formats []timetext.Spelling
	for _, counted := range seen {
		format := counted.Spelling
		if order.dayFirst && !order.monthFirst && !format.DayComesFirst() {
			format, _ = format.Swapped()
		}
		if !slices.ContainsFunc(formats, func(known timetext.Spelling) bool { return known.Pattern() == format.Pattern() }) {
			formats = append(formats, format)
		}
	}
	return formats
}
