package times

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"forebay/core/java"
	"forebay/core/java/joda"
)

// Earliest and Latest bound the instants that Druid stores. Latest is not one of them.
const (
	Earliest = math.MinInt64 / 2
	Latest   = math.MaxInt64 / 2
)

// Granularity cuts time into buckets.
type Granularity interface {
	// Floor gives the start of an instant's bucket, and Next that of the bucket after one.
	Floor(instant int64) (int64, error)
	Next(start int64) (int64, error)
}

// GranularityNames lists the named granularities, from fine to coarse.
var GranularityNames = strings.Fields("none second minute five_minute ten_minute fifteen_minute thirty_minute " +
	"hour six_hour eight_hour day week month quarter year all")

var namedPeriods = strings.Fields("PT0.001S PT1S PT1M PT5M PT10M PT15M PT30M PT1H PT6H PT8H P1D P1W P1M P3M P1Y")

// Named gives one of GranularityNames, in any case.
func Named(name string) (Granularity, bool) {
	for i, text := range namedPeriods {
		if strings.EqualFold(name, GranularityNames[i]) {
			period, _ := ParsePeriod(text)
			granularity, _ := OfPeriod(period, nil, java.UTC)
			return granularity, true
		}
	}
	return all{}, strings.EqualFold(name, "all")
}

type all struct{}

func (all) Floor(int64) (int64, error) { return Earliest, nil }
func (all) Next(int64) (int64, error)  { return Latest, nil }

// IsAll reports whether a granularity has one bucket for all time.
func IsAll(g Granularity) bool { return g == all{} }

// Listed has a bucket for each interval, and none for other times.
type Listed []Interval

// Floor implements Granularity.
func (l Listed) Floor(instant int64) (int64, error) { return l.holding(instant).Start, nil }

// Next implements Granularity.
func (l Listed) Next(start int64) (int64, error) { return l.holding(start).End, nil }

func (l Listed) holding(instant int64) Interval {
	for _, interval := range l {
		if interval.Holds(instant) {
			return interval
		}
	}
	return Interval{Earliest, Latest}
}

// Duration is buckets of a positive number of milliseconds, one of which starts at Origin.
type Duration struct{ Millis, Origin int64 }

// Floor implements Granularity.
func (d Duration) Floor(instant int64) (int64, error) {
	offset := instant%d.Millis - d.Origin%d.Millis
	if offset < 0 {
		offset += d.Millis
	}
	return instant - offset, nil
}

// Next implements Granularity.
func (d Duration) Next(start int64) (int64, error) { return start + d.Millis, nil }

// even is a day or a smaller unit in UTC, as so many milliseconds.
type even int64

func (e even) Floor(instant int64) (int64, error) {
	return instant - java.FloorMod(instant, int64(e)), nil
}

func (e even) Next(start int64) (int64, error) {
	if start > math.MaxInt64-int64(e) {
		return 0, joda.ErrOverflow
	}
	return start + int64(e), nil
}

type calendar struct {
	period    Period
	zone      *java.Zone
	origin    int64
	hasOrigin bool
	// parts counts the units that the period has; unit and size are those of the last.
	parts int
	unit  joda.Unit
	size  int64
	// after and before remember the steps from the origin.
	after, before walk
}

// OfPeriod makes buckets of a period, counted from an origin or else from the start of 1970 in the zone.
func OfPeriod(period Period, origin *int64, zone *java.Zone) (Granularity, error) {
	if period == (Period{}) {
		return nil, errors.New("the period must not be zero")
	}
	c := &calendar{period: period, zone: zone, hasOrigin: origin != nil}
	if c.origin, _, _ = zone.Instants(0); origin != nil {
		c.origin = *origin
	}
	for i, amount := range period {
		if amount > 0 {
			c.parts, c.unit, c.size = c.parts+1, periodUnits[i], amount
		}
	}
	if isFixed := zone == java.UTC || strings.ContainsAny(zone.ID()[:1], "+-"); c.parts > 1 && isFixed && period[0] == 0 && period[1] == 0 {
		if millis, err := period.Add(0, 1, zone); err == nil && millis > 0 {
			return Duration{millis, c.origin}, nil
		}
	}
	if zone == java.UTC && origin == nil && c.parts == 1 && c.size == 1 && c.unit <= joda.Days && slices.Min(period[:]) == 0 {
		millis, _ := period.Add(0, 1, zone)
		return even(millis), nil
	}
	return c, nil
}

func (c *calendar) Next(start int64) (int64, error) { return c.period.Add(start, 1, c.zone) }

func (c *calendar) Floor(instant int64) (int64, error) {
	switch {
	case c.parts > 1:
		return c.walkTo(instant)
	case c.parts == 0, c.size == 1 && c.unit == joda.Millis:
		return instant, nil
	case c.size == 1 && !c.hasOrigin:
		return c.unit.Floor(instant, c.zone), nil
	}
	steps := c.unit.Between(c.origin, instant, c.zone)
	steps -= steps % c.size
	start, err := c.unit.Add(c.origin, steps, c.zone)
	switch {
	case c.unit == joda.Hours && c.origin < 0 && instant > start:
		return joda.Hours.Floor(start, c.zone), err
	case c.unit == joda.Hours && c.origin <= 0, instant >= start:
		// Before an origin that is not after 1970, Druid rounds hours up.
		return start, err
	}
	return c.unit.Add(c.origin, steps-c.size, c.zone)
}

// walk is the instants that steps of a period reach in one direction, so that not every event takes them all again.
type walk struct {
	sync.Mutex
	steps []int64
	// farthest holds, for each step, how far that or an earlier one got. Going back, it holds the complements.
	farthest []int64
}

// walkTo steps from the origin, as Druid does for a period of mixed units.
func (c *calendar) walkTo(instant int64) (int64, error) {
	const mostSteps = 100_000
	// A walk ends on the first step that gets as far as the goal: beyond the instant, or back to it.
	w, direction, turn, goal := &c.after, int64(1), int64(0), max(instant, instant+1)
	if instant < c.origin {
		w, direction, turn, goal = &c.before, -1, -1, ^instant
	}
	w.Lock()
	defer w.Unlock()
	if w.steps == nil {
		w.steps, w.farthest = []int64{c.origin}, []int64{c.origin ^ turn}
	}
	for last := len(w.steps) - 1; w.farthest[last] < goal; last++ {
		if last == mostSteps {
			return 0, fmt.Errorf("%w: a time more than 100,000 periods of mixed units from their origin", errors.ErrUnsupported)
		}
		next, err := c.period.Add(w.steps[last], direction, c.zone)
		if err != nil {
			return w.steps[last], err
		}
		w.steps, w.farthest = append(w.steps, next), append(w.farthest, max(w.farthest[last], next^turn))
	}
	step, _ := slices.BinarySearch(w.farthest, goal)
	if direction > 0 {
		step = max(step-1, 0)
	}
	return w.steps[step], nil
}
