package events

import (
	"strings"
	"time"

	"forebay/core/diag"
	"forebay/core/dpl/bound"
	"forebay/core/dpl/eval/loose"
	"forebay/core/dpl/events/logline"
	"forebay/core/records"
	"forebay/core/swar"
	"forebay/core/table"
	"forebay/core/timetext"
)

// rank says how strongly a field claims to be the event's time. Of those that hold a time, the first of the highest wins.
type rank uint8

const (
	noTime rank = iota
	inRawText
	anyField
	someTime
	nestedEventTime
	creationTime
	eventTime
	ownTime
)

func rankOf(key string, topLevel bool) rank {
	switch hint := timetext.HintOf(key); {
	case !topLevel && hint == timetext.EventTime:
		return nestedEventTime
	case !topLevel && hint > timetext.NoHint:
		return anyField
	case !topLevel || hint < timetext.NoHint:
		return noTime
	case key == bound.Time:
		return ownTime
	case key == bound.Raw:
		return inRawText
	case hint == timetext.EventTime:
		return eventTime
	case hint == timetext.Creation:
		return creationTime
	case hint == timetext.NoHint:
		return anyField
	default:
		return someTime
	}
}

// doubt is a cause for a remark on the events' times.
type doubt struct {
	code string
	year int
}

const (
	codeNoTime        = "dpl/no-time"
	codeAssumedYear   = "dpl/assumed-year"
	codeAmbiguousDate = "dpl/ambiguous-date"
)

// mostRankedKeys bounds the ranks that are remembered, where keys are data.
const mostRankedKeys = 4096

// timer makes the column _time of a block.
type timer struct {
	now    time.Time
	block  *records.Block
	column table.Column
	doubts diag.Tally[doubt]

	// best is the rank of the field that gave the current event its instant.
	best      rank
	instant   int64
	ambiguous bool

	// orders settles ambiguous dates. A timer that surveys for it has none, and keeps the first order that is shown.
	orders  map[string]func() dayOrder
	surveys bool
	shown   dayOrder

	ranks   map[string]rank
	scratch []byte
	// stamps reads the times that have no year, with each year that is tried.
	stamps [longestLeapGap + 1]logline.Stamps
}

func (t *timer) begin(block *records.Block) {
	t.block, t.doubts = block, diag.Tally[doubt]{}
	t.column = table.Column{Kind: table.Timestamp, Ints: t.column.Ints[:0]}
}

// offerPairs tries the fields whose names say that they are a time, and the others only if none of those is.
func (t *timer) offerPairs(fields []logline.Field) {
	for _, named := range [...]bool{true, false} {
		for _, field := range fields {
			if claim := t.rankOfPair(field.Name); claim > t.best && claim > anyField == named {
				t.try(claim, loose.Typed(field.Text))
			}
		}
		if t.best != noTime {
			return
		}
	}
}

func (t *timer) rankOfPair(name string) rank {
	claim, known := t.ranks[name]
	if !known {
		if t.ranks == nil || len(t.ranks) > mostRankedKeys {
			t.ranks = map[string]rank{}
		}
		claim = rankOf(name, true)
		t.ranks[strings.Clone(name)] = claim
	}
	return claim
}

func (t *timer) try(claim rank, value table.Value) {
	if value.Kind() == table.String {
		read := timetext.Parse
		if claim == inRawText {
			read = logline.FindTime
		}
		if reading, ok := read(value.Text()); ok {
			t.accept(claim, reading)
			return
		}
	}
	// A number is a time only if its name says so.
	if claim > anyField {
		if instant, ok := epochInstant(value, claim == ownTime); ok {
			t.best, t.instant, t.ambiguous = claim, instant, false
		}
	}
}

func (t *timer) accept(claim rank, reading timetext.Reading) {
	if t.surveys && t.shown == unknownOrder {
		t.shown = orderOf(reading)
	} else if reading.Ambiguous && !t.surveys {
		order := t.orders[t.block.File]()
		if reading.Ambiguous = order == unknownOrder; order == dayFirst {
			reading.Time = withDayFirst(reading)
		}
	}
	t.best, t.instant, t.ambiguous = claim, reading.Time.UnixMicro(), reading.Ambiguous
}

var microsIn = [...]int64{timetext.Seconds: 1e6, timetext.Milliseconds: 1e3, timetext.Microseconds: 1}

// epochInstant reads a count from the epoch in the unit that makes it recent. If it must be a time, any count is seconds.
func epochInstant(value table.Value, mustBeTime bool) (int64, bool) {
	if value.Kind() == table.Long {
		if unit, plausible := timetext.EpochUnit(float64(value.Int())); plausible && unit != timetext.Nanoseconds {
			return value.Int() * microsIn[unit], true
		}
	}
	count, isNumber := loose.NumberOf(value)
	if !isNumber {
		return 0, false
	}
	unit, plausible := timetext.EpochUnit(count.Float())
	if !plausible || unit == timetext.Seconds {
		instant, ok := count.Instant()
		return instant, ok && (plausible || mustBeTime)
	}
	if whole, isWhole := count.Int(); isWhole && unit == timetext.Nanoseconds {
		return whole / 1000, true
	}
	return int64(count.Float() * (1e6 / float64(unit.PerSecond()))), true
}

// endEvent adds the time of the event: that of its line, if it is one of a log, or else of its best field.
func (t *timer) endEvent(at diag.Span, line *logline.Line) {
	switch {
	case line.Timed:
		t.accept(ownTime, line.Time)
	case line.Yearless != "":
		t.assumeYear(at, line.Yearless)
	case t.best == noTime && line.Lead != "":
		if instant, ok := epochInstant(table.OfString(line.Lead), false); ok {
			t.best, t.instant, t.ambiguous = ownTime, instant, false
		}
	}
	switch {
	case t.best == noTime:
		t.column.Nulls.Add(len(t.column.Ints))
		t.doubts.Count(doubt{code: codeNoTime}, func() diag.Diagnostic {
			return t.block.Place(at, diag.Notef(codeNoTime, "no time is found in the event, so its _time is null").
				WithFix("If it has one, set it with: eval _time=strptime(FIELD, FORMAT)."))
		})
	case t.ambiguous:
		t.doubts.Count(doubt{code: codeAmbiguousDate}, func() diag.Diagnostic {
			return t.block.Place(at, diag.Warningf(codeAmbiguousDate, "the date is read with the month first, but could have the day first").
				WithFix("If it has, set the time with: eval _time=strptime(FIELD, FORMAT)."))
		})
	}
	t.column.Ints = append(t.column.Ints, t.instant)
	t.best, t.instant = noTime, 0
}

// longestLeapGap is how many years may lie between one 29 February and the next.
const longestLeapGap = 8

// assumeYear takes the latest year that does not put the time ahead of the clock, with a day's room for zones.
func (t *timer) assumeYear(at diag.Span, stamp string) {
	latest := t.now.UTC().Add(24 * time.Hour)
	latestYear := latest.Year()
	var reading timetext.Reading
	for back := range t.stamps {
		year := latestYear - back
		t.scratch = swar.AppendInteger(append(append(t.scratch[:0], stamp...), ' '), int64(year))
		if t.stamps[back].Parse(table.View(t.scratch), &reading) && !reading.Time.After(latest) {
			t.accept(ownTime, reading)
			t.doubts.Count(doubt{codeAssumedYear, year}, func() diag.Diagnostic {
				return t.block.Place(diag.Span{Start: at.Start, End: at.Start + len(stamp)},
					diag.Notef(codeAssumedYear, "the time has no year, so %d is assumed", year).
						WithFix("For another year, set the clock (--now) to a time soon after the log ends."))
			})
			return
		}
	}
}
