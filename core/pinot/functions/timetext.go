package functions

import (
	"fmt"

	"forebay/core/diag"
	"forebay/core/expr"
	"forebay/core/java"
	"forebay/core/java/joda"
	"forebay/core/pinot/datatype"
	"forebay/core/table"
)

func addTimeTexts(g group) {
	g.addTwins(twinned{"fromDateTime(@text, pattern, zone='UTC')",
		"Reads text by a Joda pattern, and gives epoch milliseconds. The zone applies to text that has none.",
		"fromDateTime(@'2023-10-03 18:31:50', 'yyyy-MM-dd HH:mm:ss')", exampleMillis, datatype.String, datatype.Long,
		func(env Environment) expr.Kernel { return expr.Prepared(0, 3, newTimePatterns(env).parser) }})
	g.addWith("fromDateTime(text, pattern, zone, fallback)",
		"Reads text by a Joda pattern, and gives the fallback on any error, even one in the pattern or the zone.",
		"fromDateTime('soon', 'yyyy-MM-dd', 'UTC', -1)", "-1",
		func(env Environment) expr.Kernel { return expr.Try4(newTimePatterns(env).parseOr) })
	g.addTwins(twinned{"toDateTime(@millis, pattern, zone='UTC')", "Writes epoch milliseconds by a Joda pattern.",
		"toDateTime(@" + exampleMillis + ", 'yyyy-MM-dd HH:mm', 'Asia/Tokyo')", `"2023-10-04 03:31"`, datatype.Long, datatype.String,
		func(env Environment) expr.Kernel { return expr.Prepared(0, 3, newTimePatterns(env).writer) }})
	g.addTwins(twinned{"fromIso8601(@text)", "Reads an ISO 8601 date, time and offset, and gives epoch milliseconds.",
		"fromIso8601(@'2023-10-03T20:31:50+02:00')", exampleMillis, datatype.String, datatype.Long, shared(expr.Try1(fromISO))})
	g.addTwins(twinned{"toIso8601(@millis)", "Writes epoch milliseconds as ISO 8601 in UTC, with a fraction unless it is zero.",
		"toIso8601(@" + exampleMillis + ")", `"2023-10-03T18:31:50Z"`, datatype.Long, datatype.String, shared(expr.Lift1(toISO))})
}

// timePatterns compiles the pattern and the zone of one call once.
type timePatterns struct {
	compile func(pattern string) (*joda.Format, error)
	zone    func(id string) (*java.Zone, error)
}

func newTimePatterns(env Environment) timePatterns {
	return timePatterns{zone: expr.Cached(strictZone), compile: expr.Cached(func(pattern string) (*joda.Format, error) {
		format, err := joda.Compile(pattern, java.UTC)
		if err != nil {
			return nil, fmt.Errorf("%s is an %w", diag.Quote(pattern), err)
		}
		return format.WithClock(env.Now), nil
	})}
}

func (p timePatterns) format(pattern, zoneID string) (joda.Format, error) {
	format, err := p.compile(pattern)
	if err != nil {
		return joda.Format{}, err
	}
	zone, err := p.zone(zoneID)
	return format.In(zone), err
}

func (p timePatterns) parser(patternAndZone []string) (func(string) (int64, error), error) {
	pattern := patternAndZone[0]
	format, err := p.format(pattern, patternAndZone[1])
	return func(text string) (int64, error) {
		millis, err := format.Parse(text)
		if err != nil {
			return 0, unreadTimeError{text, pattern, err}
		}
		return millis, nil
	}, err
}

func (p timePatterns) parseOr(text, pattern, zone string, fallback int64) (int64, error) {
	if format, err := p.format(pattern, zone); err == nil {
		if millis, err := format.Parse(text); err == nil {
			return millis, nil
		}
	}
	return fallback, nil
}

func (p timePatterns) writer(patternAndZone []string) (func(int64) (string, error), error) {
	format, err := p.format(patternAndZone[0], patternAndZone[1])
	if err == nil {
		err = format.CheckPrint()
	}
	var arena table.Arena
	var buffer []byte
	return func(millis int64) (string, error) {
		buffer = format.Append(buffer[:0], millis)
		return arena.Text(table.View(buffer)), nil
	}, err
}

// unreadTimeError is worded only on demand, since every row of a column may fail.
type unreadTimeError struct {
	text, format string
	cause        error
}

func (e unreadTimeError) Error() string {
	return fmt.Sprintf("%s cannot be read as %s: %v", diag.Quote(e.text), diag.Quote(e.format), e.cause)
}

func (e unreadTimeError) Unwrap() error { return e.cause }

func fromISO(text string) (int64, error) {
	millis, ok := java.ParseOffsetDateTime(text)
	if !ok {
		return 0, fmt.Errorf("%s is not a date, a time and an offset, such as 2023-10-03T18:31:50Z", diag.Quote(text))
	}
	return millis, nil
}

func toISO(millis int64) string {
	var buffer [32]byte
	return string(java.AppendInstant(buffer[:0], millis))
}
