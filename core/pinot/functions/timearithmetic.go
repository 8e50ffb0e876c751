package functions

import (
	"cmp"
	"fmt"
	"strings"

	"forebay/core/diag"
	"forebay/core/expr"
	"forebay/core/java"
	"forebay/core/java/joda"
	"forebay/core/pinot/datatype"
	"forebay/core/pinot/timeformat"
)

func addTimeArithmetic(g group) {
	g.addTwins(twinned{"dateTrunc(unit, @time, timeUnit='MILLISECONDS', zone='UTC')",
		"Floors an epoch time to the start of its second, minute, hour, day, week (a Monday), month, quarter or year.",
		"dateTrunc('day', @" + exampleMillis + ")", "1696291200000", datatype.Long, datatype.Long,
		truncation(4)})
	g.addTwins(twinned{"dateTrunc(unit, @time, timeUnit, zone, resultUnit)", "Floors an epoch time, and gives it in another unit.",
		"dateTrunc('day', @" + exampleMillis + ", 'MILLISECONDS', 'Asia/Tokyo', 'SECONDS')", "1696345200", datatype.Long, datatype.Long,
		truncation(5)})
	g.addTwins(twinned{"timestampAdd|dateAdd(unit, count, @millis)", "Adds units in UTC. A day past the end of a month becomes its last.",
		"dateAdd('month', 1, @" + exampleMillis + ")", "1699036310000", datatype.Long, datatype.Long,
		byCalendarUnit(func(unit joda.Unit, count, millis int64) (int64, error) { return unit.Add(millis, count, java.UTC) })})

	difference := twinned{"timestampDiff|dateDiff(unit, @start, end)", "Counts the whole units from start to end, in UTC.",
		"dateDiff('year', @0, " + exampleMillis + ")", "53", datatype.Long, datatype.Long,
		byCalendarUnit(func(unit joda.Unit, start, end int64) (int64, error) { return unit.Between(start, end, java.UTC), nil })}
	g.addTwins(difference)
	difference.signature, difference.example = "timestampDiff|dateDiff(unit, start, @end)", "dateDiff('year', 0, @"+exampleMillis+")"
	g.addArrayTwin(difference, "MVReverse")

	g.addWith("dateBin(width, time, origin)", "Moves a time toward an origin, to a whole number of widths such as '2d' or '1h30m' from it.",
		"dateBin('15m', "+exampleMillis+", '2023-01-01 00:00:00')", `"2023-10-03 18:30:00.0"`, dateBinKernel)
	g.addTwins(twinned{"ago(@duration)", "Gives the epoch milliseconds an ISO 8601 duration, of days at most, before the clock's time.",
		"ago(@'PT1H')", "1696354310000", datatype.String, datatype.Long, agoKernel})
}

func calendarUnit(name string) (joda.Unit, error) {
	unit, ok := joda.ParseUnit(name)
	if !ok {
		return 0, unknownUnit(name, joda.UnitNames)
	}
	return unit, nil
}

func epochUnit(name string) (java.TimeUnit, error) {
	unit, ok := java.ParseTimeUnit(strings.ToUpper(name))
	if !ok {
		return 0, unknownUnit(name, java.TimeUnitNames)
	}
	return unit, nil
}

func unknownUnit(name string, known []string) error {
	return fmt.Errorf("the unit %s is not one of %s", diag.Quote(name), strings.Join(known, ", "))
}

func byCalendarUnit(compute func(unit joda.Unit, a, b int64) (int64, error)) func(Environment) expr.Kernel {
	return func(Environment) expr.Kernel {
		findUnit := expr.Cached(calendarUnit)
		return expr.Try3(func(name string, a, b int64) (int64, error) {
			unit, err := findUnit(name)
			if err != nil {
				return 0, err
			}
			return compute(unit, a, b)
		})
	}
}

// truncation gives its result in the unit of its time, unless a fifth argument names another.
func truncation(count int) func(Environment) expr.Kernel {
	return func(Environment) expr.Kernel {
		findZone := expr.Cached(truncationZone)
		return expr.Prepared(1, count, func(settings []string) (func(int64) (int64, error), error) {
			unit, unitErr := calendarUnit(settings[0])
			from, fromErr := epochUnit(settings[1])
			zone, zoneErr := findZone(settings[2])
			to, toErr := from, error(nil)
			if len(settings) > 3 {
				to, toErr = epochUnit(settings[3])
			}
			return func(time int64) (int64, error) {
				return to.Convert(unit.Floor(java.Milliseconds.Convert(time, from), zone), java.Milliseconds), nil
			}, cmp.Or(unitErr, fromErr, zoneErr, toErr)
		})
	}
}

func dateBinKernel(Environment) expr.Kernel {
	parseWidth := expr.Cached(func(text string) (int64, error) {
		millis, ok := timeformat.ParsePeriod(text)
		if !ok {
			return 0, fmt.Errorf("%s is not a width such as 2d or 1h30m", diag.Quote(text))
		}
		return millis, nil
	})
	return expr.Try3(func(text string, time, origin expr.Timestamp) (expr.Timestamp, error) {
		width, err := parseWidth(text)
		if err != nil {
			return 0, err
		}
		distance, err := roundToStep(int64(time-origin), width)
		return origin + expr.Timestamp(distance), err
	})
}

func agoKernel(env Environment) expr.Kernel {
	return expr.Try1(func(text string) (int64, error) {
		millis, ok := java.ParseDuration(text)
		if !ok {
			return 0, fmt.Errorf("%s is not a duration such as P7D or PT1H30M; weeks, months and years are not allowed", diag.Quote(text))
		}
		return env.Now - millis, nil
	})
}
