package ingest

import (
	"fmt"
	"slices"

	"forebay/core/diag"
	"forebay/core/druid/spec"
	"forebay/core/druid/times"
	"forebay/core/druid/value"
	"forebay/core/java"
	"forebay/core/table"
)

func (w *worker) readTimes() {
	t, instants := &w.Timestamp, w.input.Columns[spec.EventTimeColumn].Ints
	result := w.evaluate(t.Value, table.FirstRows(w.input.Rows))
	values := result.AsMixed().Values
	t.Parse(values, instants)
	kept := slices.Grow(w.kept[:0], w.input.Rows)
	var unparseable []int32
	for row, instant := range instants {
		if instant < year || instant > farFuture {
			if values[row].IsNull() && t.Missing != nil {
				instant, instants[row] = *t.Missing, *t.Missing
			}
			if instant < times.Earliest || instant >= times.Latest {
				unparseable = append(unparseable, int32(row))
				w.dropForTime(row, values[row])
				continue
			}
			w.checkPlausible(row, values[row], instant)
		}
		kept = append(kept, int32(row))
	}
	w.kept = kept
	w.printEvents(unparseable)
	copy(w.input.Columns[spec.RowTimeColumn].Ints, instants)
}

func (w *worker) dropForTime(row int, v table.Value) {
	switch t := &w.Timestamp; {
	case w.input.Columns[spec.EventColumn].Values[row].Kind() != table.Object:
		w.drop(w.decoded[row], cause{"druid/unreadable", "object"}, w.Input.Node, func() (text, fix string) {
			return "the line holds no JSON object", oneObjectALine
		})
	case v.IsNull():
		w.drop(w.decoded[row], cause{code: "druid/no-timestamp"}, t.Node, func() (text, fix string) {
			return "it has no timestamp in " + diag.Quote(t.Column), ""
		})
	default:
		w.drop(w.decoded[row], cause{code: "druid/bad-timestamp"}, t.Node, func() (text, fix string) {
			return fmt.Sprintf("%s is no timestamp of the format %s", value.Show(v), diag.Quote(t.Format)), ""
		})
	}
}

const (
	year      = 365 * java.Day
	farFuture = 10_000 * year
)

// checkPlausible points at a count of seconds or microseconds that is read in another unit.
func (w *worker) checkPlausible(row int, v table.Value, instant int64) {
	isEarly, isLate := instant > java.Day/24 && instant < year, instant > farFuture
	if v.IsNull() || !isEarly && !isLate || w.Transforms[spec.TimeName] != nil || isEarly && value.Number(v).IsNull() {
		return
	}
	w.report(w.decoded[row], cause{code: "druid/odd-timestamp"}, stored, w.Timestamp.Node, func() diag.Diagnostic {
		return diag.Warningf("", "the format %s reads %s as %s", diag.Quote(w.Timestamp.Format), value.Show(v), times.Format(instant)).
			WithFix("If that is wrong, set the format: posix for seconds, millis, micro, nano, or a Joda pattern.")
	})
}

func (w *worker) transformTimes() {
	transform := w.Transforms[spec.TimeName]
	if transform == nil {
		return
	}
	values := w.evaluate(transform.Value, w.kept)
	kept := w.kept[:0]
	for position, row := range w.kept {
		v := values.Value(position)
		if number, _ := value.MetricNumber(v); !number.IsNull() {
			w.input.Columns[spec.RowTimeColumn].Ints[row], kept = value.Whole(number), append(kept, row)
		} else if values.Errors.At(position) == nil {
			w.drop(w.decoded[row], cause{"druid/bad-timestamp", "transform"}, transform.Node, func() (text, fix string) {
				return "the transform of __time gives " + value.Show(v) + ", not milliseconds", ""
			})
		}
	}
	w.kept = kept
}

func (w *worker) floorTimes() {
	g, tuning, kept := &w.Granularity, &w.Tuning, w.kept[:0]
	instants, floored := w.input.Columns[spec.RowTimeColumn].Ints, w.input.Columns[spec.StoredTimeColumn].Ints
	var late, early, outside []int32
	for _, row := range w.kept {
		switch instant := instants[row]; {
		case instant < times.Earliest || instant >= times.Latest:
			w.drop(w.decoded[row], cause{"druid/bad-timestamp", "range"}, w.Timestamp.Node, func() (text, fix string) {
				return "its time is out of range", ""
			})
		case instant < tuning.Earliest.Most:
			late = append(late, row)
		case instant > tuning.Latest.Most:
			early = append(early, row)
		case g.Intervals != nil && !g.Intervals.Holds(instant):
			outside = append(outside, row)
		default:
			kept = append(kept, row)
		}
	}
	w.kept = kept
	if row, err := times.FloorInChunks(g.Query, g.Segment, kept, instants, floored); err != nil {
		w.fail(w.decoded[row], err)
	}
	w.throwAway(late, "druid/out-of-range", tuning.Earliest.Node, "it is too late for the stream")
	w.throwAway(early, "druid/out-of-range", tuning.Latest.Node, "it is too far in the future for the stream")
	w.throwAway(outside, "druid/out-of-range", g.Node.Get("intervals"), "its time is outside the intervals")
}
