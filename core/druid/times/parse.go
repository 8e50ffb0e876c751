package times

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"forebay/core/diag"
	"forebay/core/druid/value"
	"forebay/core/expr"
	"forebay/core/java"
	"forebay/core/java/joda"
	"forebay/core/swar"
	"forebay/core/table"
)

// ParseISO reads ISO 8601 with a T, of any precision. Text without an offset is in the zone.
func ParseISO(text string, zone *java.Zone) (int64, bool) {
	instant, err := joda.ISO(zone).Parse(text)
	return instant, err == nil
}

// ParseSpaced is ParseISO that also takes a space for the T.
func ParseSpaced(text string, zone *java.Zone) (int64, bool) {
	return ParseISO(strings.Replace(text, " ", "T", 1), zone)
}

// ParseInstant reads ISO 8601 or, failing that, milliseconds.
func ParseInstant(text string) (int64, bool) {
	if strings.HasPrefix(text, "T") {
		text = "1970-01-01" + text
	}
	if instant, ok := ParseISO(text, java.UTC); ok {
		return instant, true
	}
	return java.ParseLong(text)
}

// Format writes an instant for a message.
func Format(instant int64) string { return string(java.AppendInstant(nil, instant)) }

// Interval is the instants from Start up to End.
type Interval struct{ Start, End int64 }

// Holds reports whether an instant lies in the interval.
func (i Interval) Holds(instant int64) bool { return i.Start <= instant && instant < i.End }

// ParseInterval reads two instants, or an instant and a period, with a slash between them.
func ParseInterval(text string) (Interval, error) {
	from, to, _ := strings.Cut(text, "/")
	start, hasStart := ParseISO(from, java.UTC)
	end, hasEnd := ParseISO(to, java.UTC)
	if period, err := ParsePeriod(to); err == nil && hasStart {
		end, err = period.Add(start, 1, java.UTC)
		hasEnd = err == nil
	} else if period, err := ParsePeriod(from); err == nil && hasEnd {
		start, err = period.Add(end, -1, java.UTC)
		hasStart = err == nil
	}
	switch {
	case !hasStart || !hasEnd:
		return Interval{}, fmt.Errorf("%s is not an interval, such as 2024-01-01/2024-02-01", diag.Quote(text))
	case end < start:
		return Interval{}, errors.New("the interval ends before it starts")
	}
	return Interval{start, end}, nil
}

// Parser reads a raw value that is not null as an instant.
type Parser func(table.Value) (instant int64, ok bool)

// FormatNames lists the timestamp formats that are not Joda patterns.
var FormatNames = []string{"auto", "iso", "millis", "posix", "micro", "nano", "ruby"}

// NewParser makes the parser of a timestampSpec's format. The clock decides the century of a two-digit year.
func NewParser(format string, now int64) (Parser, error) {
	switch strings.ToLower(format) {
	case "auto":
		return autoParser(), nil
	case "iso":
		return ofText(ParseInstant), nil
	case "millis":
		return epochParser(java.Milliseconds), nil
	case "posix":
		return epochParser(java.Seconds), nil
	case "micro":
		return epochParser(java.Microseconds), nil
	case "nano":
		return epochParser(java.Nanoseconds), nil
	case "ruby":
		return ofText(func(text string) (int64, bool) {
			seconds, ok := java.ParseDouble(text)
			return java.ToLong(seconds * java.Second), ok
		}), nil
	}
	pattern, err := joda.Compile(format, java.UTC)
	if err != nil {
		return nil, err
	}
	pattern = pattern.WithClock(now)
	return ofText(func(text string) (int64, bool) {
		instant, err := pattern.Parse(text)
		return instant, err == nil
	}), nil
}

// ofText reads any value by its text, trimmed and without one pair of double quotes.
func ofText(parse func(string) (int64, bool)) Parser {
	return func(v table.Value) (int64, bool) {
		text := java.Trim(value.JavaText(v))
		if last := len(text) - 1; last > 0 && text[0] == '"' && text[last] == '"' {
			text = java.Trim(text[1:last])
		}
		return parse(text)
	}
}

func epochParser(unit java.TimeUnit) Parser {
	digits := ofText(java.ParseLong)
	return func(v table.Value) (count int64, ok bool) {
		switch {
		case v.Kind() == table.Long:
			count, ok = v.Int(), true
		case v.Kind().IsNumber():
			count, ok = value.Whole(v), true
		default:
			if count, ok = swar.Integer(v.Text()); !ok {
				count, ok = digits(v)
			}
		}
		return java.Milliseconds.Convert(count, unit), ok
	}
}

func autoParser() Parser {
	isZoneName := expr.Cached(func(name string) (bool, error) {
		_, known := java.TimeZone(name)
		return known && !strings.HasPrefix(name, "GMT+") && !strings.HasPrefix(name, "GMT-"), nil
	})
	millis := epochParser(java.Milliseconds)
	iso := ofText(func(text string) (int64, bool) {
		// A zone's name after the time is dropped, and does not shift it.
		if space := strings.LastIndexByte(text, ' '); space > 0 && unicode.IsLetter(rune(text[space+1])) {
			if known, _ := isZoneName(text[space+1:]); known {
				text = text[:space]
			}
		}
		return ParseSpaced(text, java.UTC)
	})
	return func(v table.Value) (int64, bool) {
		if digits := java.NewCursor(v.Text()); digits.Digits() == len(v.Text()) {
			return millis(v)
		}
		return iso(v)
	}
}
