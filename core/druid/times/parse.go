package times

import (
	"errors"
	"fmt"
	"math"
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

// Parser reads raw values as instants. It gives Unreadable for a null, and for what is not in its format.
type Parser func(values []table.Value, instants []int64)

// Unreadable is before any instant that Druid stores.
const Unreadable = math.MinInt64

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
		return epoch(java.Milliseconds).parse, nil
	case "posix":
		return epoch(java.Seconds).parse, nil
	case "micro":
		return epoch(java.Microseconds).parse, nil
	case "nano":
		return epoch(java.Nanoseconds).parse, nil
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

// ofText reads any value by its bare text.
func ofText(parse func(string) (int64, bool)) Parser {
	return func(values []table.Value, instants []int64) {
		for i, v := range values {
			if instants[i] = Unreadable; !v.IsNull() {
				if instant, ok := parse(bareText(v)); ok {
					instants[i] = instant
				}
			}
		}
	}
}

// bareText is trimmed, and without one pair of double quotes.
func bareText(v table.Value) string {
	text := java.Trim(value.JavaText(v))
	if last := len(text) - 1; last > 0 && text[0] == '"' && text[last] == '"' {
		return java.Trim(text[1:last])
	}
	return text
}

// epoch is the format of a count of some unit.
type epoch java.TimeUnit

func (e epoch) parse(values []table.Value, instants []int64) {
	for i, v := range values {
		count, ok := v.Int(), v.Kind() == table.Long
		if !ok {
			count, ok = swar.Integer(v.Text())
		}
		if !ok {
			if count, ok = value.Whole(v), v.Kind().IsNumber(); !ok && !v.IsNull() {
				count, ok = java.ParseLong(bareText(v))
			}
		}
		if instants[i] = Unreadable; ok {
			instants[i] = java.Milliseconds.Convert(count, java.TimeUnit(e))
		}
	}
}

func autoParser() Parser {
	isZoneName := expr.Cached(func(name string) (bool, error) {
		_, known := java.TimeZone(name)
		return known && !strings.HasPrefix(name, "GMT+") && !strings.HasPrefix(name, "GMT-"), nil
	})
	iso := ofText(func(text string) (int64, bool) {
		// A zone's name after the time is dropped, and does not shift it.
		if space := strings.LastIndexByte(text, ' '); space > 0 && unicode.IsLetter(rune(text[space+1])) {
			if known, _ := isZoneName(text[space+1:]); known {
				text = text[:space]
			}
		}
		return ParseSpaced(text, java.UTC)
	})
	return func(values []table.Value, instants []int64) {
		for i, v := range values {
			if digits := java.NewCursor(v.Text()); digits.Digits() == len(v.Text()) {
				epoch(java.Milliseconds).parse(values[i:i+1], instants[i:])
			} else {
				iso(values[i:i+1], instants[i:])
			}
		}
	}
}
