package logline

import (
	"strings"
	"time"

	"forebay/core/table"
	"forebay/core/timetext"
)

// Stamps reads the times of one line after another. Most differ from the last one only in their seconds, if at all.
type Stamps struct {
	// last is empty until a time with seconds has been read. They are at secondsAt.
	last      []byte
	secondsAt int
	reading   timetext.Reading
}

// Parse is timetext.Parse.
func (s *Stamps) Parse(text string, reading *timetext.Reading) (ok bool) {
	if last, at := table.View(s.last), s.secondsAt; len(text) == len(last) && last != "" &&
		text[at]-'0' <= 5 && isDigit(text[at+1]) && text[:at] == last[:at] && text[at+2:] == last[at+2:] {
		*reading = s.reading
		reading.Time = reading.Time.Add(secondsOf(text[at:]) - secondsOf(last[at:]))
		return true
	}
	if *reading, ok = timetext.Parse(text); ok && reading.Spelling.Clock == "HH:mm:ss" {
		s.last, s.secondsAt, s.reading = append(s.last[:0], text...), strings.IndexByte(text, ':')+len(":mm:"), *reading
		if reading.Spelling.Joint == ":" {
			s.secondsAt += len(":HH")
			if reading.Spelling.ShortHour {
				s.secondsAt--
			}
		}
	}
	return ok
}

func secondsOf(digits string) time.Duration {
	return time.Duration(10*(digits[0]-'0')+digits[1]-'0') * time.Second
}
