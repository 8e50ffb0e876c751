package functions

import (
	"fmt"
	"strings"

	"forebay/core/diag"
	"forebay/core/expr"
	"forebay/core/java"
	"forebay/core/java/joda"
	"forebay/core/pinot/datatype"
)

type timeField struct {
	// keyword is the field's name in EXTRACT, if it has one.
	names, keyword, doc, example string
	of                           func(millis int64, zone *java.Zone) int
}

var timeFields = [...]timeField{
	{"year", "YEAR", "the year", "2023", joda.Year.Of},
	{"yearOfWeek|yow", "", "the year that the ISO week belongs to", "2023", joda.Weekyear.Of},
	{"quarter", "QUARTER", "the quarter, from 1 to 4", "4", quarterOf},
	{"month|monthOfYear", "MONTH", "the month, from 1 to 12", "10", joda.MonthOfYear.Of},
	{"week|weekOfYear", "WEEK", "the ISO week, from 1 to 53", "40", joda.WeekOfWeekyear.Of},
	{"dayOfYear|doy", "DOY", "the day of the year, from 1 to 366", "276", joda.DayOfYear.Of},
	{"dayOfMonth|day", "DAY", "the day of the month, from 1 to 31", "3", joda.DayOfMonth.Of},
	{"dayOfWeek|dow", "DOW", "the day of the week, from 1 for Monday to 7", "2", joda.DayOfWeek.Of},
	{"hour", "HOUR", "the hour, from 0 to 23", "18", joda.HourOfDay.Of},
	{"minute", "MINUTE", "the minute, from 0 to 59", "31", joda.MinuteOfHour.Of},
	{"second", "SECOND", "the second, from 0 to 59", "50", joda.SecondOfMinute.Of},
	{"millisecond", "", "the millisecond, from 0 to 999", "0", joda.MillisOfSecond.Of},
}

func quarterOf(millis int64, zone *java.Zone) int { return (joda.MonthOfYear.Of(millis, zone) + 2) / 3 }

func addTimeFields(g group) {
	for _, field := range timeFields {
		name, _, _ := strings.Cut(field.names, "|")
		g.addTwins(twinned{field.names + "(@millis, zone='UTC')", "Gives " + field.doc + ".",
			name + "(@" + exampleMillis + ")", field.example, datatype.Long, datatype.Int,
			func(Environment) expr.Kernel { return inZone(0, field.of) }})
	}
	g.addWith("extract(field, millis)", "Gives YEAR, QUARTER, MONTH, WEEK, DAY, DOY, DOW, HOUR, MINUTE or SECOND in UTC.",
		"EXTRACT(DAY FROM "+exampleMillis+")", "3", extractKernel)
	addOffsetPart(g, "timezoneHour", "the whole hours", "5", func(offset int64) int64 { return offset / java.Hour })
	addOffsetPart(g, "timezoneMinute", "the minutes past the hours", "30", func(offset int64) int64 { return offset / java.Minute % 60 })
}

// inZone takes the millis at a position, and a zone at the other.
func inZone(position int, of func(int64, *java.Zone) int) expr.Kernel {
	findZone := expr.Cached(strictZone)
	return expr.Prepared(position, 2, func(settings []string) (func(int64) (int32, error), error) {
		zone, err := findZone(settings[0])
		return func(millis int64) (int32, error) { return int32(of(millis, zone)), nil }, err
	})
}

func addOffsetPart(g group, name, doc, result string, part func(offset int64) int64) {
	of := func(millis int64, zone *java.Zone) int { return int(part(zone.Offset(millis))) }
	g.addTwins(twinned{name + "(@zone)", "Gives " + doc + " of a zone's offset in 1970, not today.",
		name + "(@'Asia/Kolkata')", result, datatype.String, datatype.Int,
		func(Environment) expr.Kernel {
			findZone := expr.Cached(strictZone)
			return expr.Try1(func(id string) (int32, error) {
				zone, err := findZone(id)
				if err != nil {
					return 0, err
				}
				return int32(of(0, zone)), nil
			})
		}})
	g.addTwins(twinned{name + "(zone, @millis)", "Gives " + doc + " of a zone's offset at an instant.",
		name + "('Asia/Kolkata', @" + exampleMillis + ")", result, datatype.Long, datatype.Int,
		func(Environment) expr.Kernel { return inZone(1, of) }})
}

func extractKernel(Environment) expr.Kernel {
	findField := expr.Cached(func(keyword string) (*timeField, error) {
		for i := range timeFields {
			if keyword != "" && timeFields[i].keyword == keyword {
				return &timeFields[i], nil
			}
		}
		return nil, fmt.Errorf("%s is not YEAR, QUARTER, MONTH, WEEK, DAY, DOY, DOW, HOUR, MINUTE or SECOND", diag.Quote(keyword))
	})
	return expr.Try2(func(keyword string, millis int64) (int32, error) {
		field, err := findField(keyword)
		if err != nil {
			return 0, err
		}
		return int32(field.of(millis, java.UTC)), nil
	})
}
