package functions

import (
	"cmp"

	"forebay/core/expr"
	"forebay/core/java"
	"forebay/core/java/joda"
	"forebay/core/pinot/timeformat"
	"forebay/core/table"
)

func addTimeConversion(g group) {
	g.addWith("dateTimeConvert(time, format, resultFormat, granularity)",
		"Converts a time between two formats of date-time fields, and floors it to a granularity.",
		"dateTimeConvert("+exampleMillis+", 'EPOCH', 'SIMPLE_DATE_FORMAT|yyyy-MM-dd HH', '4:HOURS')", `"2023-10-03 16"`,
		timeConversion(4))
	g.addWith("dateTimeConvert(time, format, resultFormat, granularity, zone)", "Converts a time, and floors it by the clock of a zone.",
		"dateTimeConvert("+exampleMillis+", 'EPOCH', 'EPOCH|HOURS', '1:DAYS', 'Asia/Tokyo')", "471207",
		timeConversion(5))
}

// timeConverter is the formats of one call. Its zone is nil unless the call names one.
type timeConverter struct {
	fromText    string
	from, to    *timeformat.Format
	granularity timeformat.Granularity
	zone        *java.Zone
}

func timeConversion(count int) func(Environment) expr.Kernel {
	return func(env Environment) expr.Kernel {
		findZone, parse := expr.Cached(bucketZone), expr.Cached(func(text string) (*timeformat.Format, error) {
			format, err := timeformat.Parse(text)
			format = format.OnServer(env.Now, env.Zone)
			return &format, err
		})
		return expr.Prepared(0, count, func(settings []string) (func(string) (table.Value, error), error) {
			var errs [4]error
			c := &timeConverter{fromText: settings[0]}
			if len(settings) > 3 {
				c.zone, errs[0] = findZone(settings[3])
			}
			c.from, errs[1] = parse(settings[0])
			c.to, errs[2] = parse(settings[1])
			c.granularity, errs[3] = timeformat.ParseGranularity(settings[2])
			return c.convert, cmp.Or(errs[:]...)
		})
	}
}

func (c *timeConverter) convert(time string) (table.Value, error) {
	to, zone := c.to, c.zone
	millis, err := c.from.Millis(time)
	if err != nil {
		return table.Value{}, unreadTimeError{time, c.fromText, err}
	}
	// With a zone, a TIMESTAMP comes out as a number; without one, as text.
	isText := to.Kind == timeformat.SimpleDateFormat || to.Kind == timeformat.Timestamp && zone == nil
	if zone == nil && to.Kind == timeformat.SimpleDateFormat {
		zone = to.Pattern.Zone()
	}
	if err = to.CheckPrint(); err == nil {
		millis, err = floorToGranularity(millis, c.granularity, zone)
	}
	switch {
	case err != nil:
		return table.Value{}, err
	case isText:
		var buffer [64]byte
		return table.OfString(string(to.Append(buffer[:0], millis))), nil
	}
	return table.OfLong(to.Steps(millis)), nil
}

// floorToGranularity counts from 1970 without a zone. With one, it counts within the next larger unit,
// so that 7:DAYS means the 1st, 8th, 15th, 22nd and 29th of a month.
func floorToGranularity(millis int64, granularity timeformat.Granularity, zone *java.Zone) (int64, error) {
	if zone == nil {
		return roundToStep(millis, granularity.Millis())
	}
	for unit, same := range [...]java.TimeUnit{
		joda.Millis: java.Milliseconds, joda.Seconds: java.Seconds, joda.Minutes: java.Minutes, joda.Hours: java.Hours, joda.Days: java.Days,
	} {
		if same == granularity.Unit {
			return joda.Unit(unit).FloorToMultiple(millis, granularity.Size, zone)
		}
	}
	return millis, nil
}
