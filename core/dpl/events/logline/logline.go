// Package logline finds the fields and the time of one line of a log: an access log in the common or the
// combined format, syslog as in RFC 3164 or RFC 5424, or any text with key=value pairs.
package logline

import (
	"regexp"
	"strings"
	"sync"

	"forebay/core/swar"
	"forebay/core/timetext"
)

// Field is a name with its text.
type Field struct {
	Name, Text string
	// Verbatim marks text that is no number even if it looks like one.
	Verbatim bool
}

// Line is what a line says. Reading into it again reuses its memory.
type Line struct {
	// Fields may repeat a name. The first one counts.
	Fields []Field
	// Time is set if Timed is.
	Time  timetext.Reading
	Timed bool
	// Yearless is the text of a time without a year, such as "Mar  5 10:00:00".
	Yearless string
	// Lead is the first word of a line in no known format. Proxies and scripts put a count from the epoch there.
	Lead string

	// unwanted has a bit for each field of an access log that is left out.
	unwanted uint16
	stamps   Stamps
}

// Read takes a line apart.
func (l *Line) Read(text string) {
	l.Fields, l.Timed, l.Yearless, l.Lead = l.Fields[:0], false, "", ""
	if swar.IndexByte(text, '\x1b') >= 0 {
		text = colourCode().ReplaceAllString(text, "")
	}
	if l.readAccess(text) || l.readSyslog(text) {
		return
	}
	l.Fields = AppendPairs(l.Fields[:0], text)
	if !l.Timed && l.Yearless == "" {
		// Among pairs, it is the key that says whether a time is the event's.
		l.Time, l.Timed = FindTime(text[:nextOf(text, 0, '=', '=')])
		l.Lead, _ = word(text)
	}
}

// ColourCode is the regular expression for what colours a terminal's text, which is no part of a field.
const ColourCode = `\x1b\[[0-9;]*m`

var colourCode = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(ColourCode) })

func (l *Line) add(name, text string) { l.Fields = append(l.Fields, Field{Name: name, Text: text}) }

func (l *Line) addText(name, text string) {
	l.Fields = append(l.Fields, Field{Name: name, Text: text, Verbatim: true})
}

// timeLookahead is how far into a line its time may start, as in Splunk.
const timeLookahead = 128

// FindTime reads the first date with a time of day that is near the start of a text.
func FindTime(text string) (timetext.Reading, bool) {
	for at := range min(len(text), timeLookahead) {
		if c := text[at]; (isDigit(c) || isUpper(c)) && (at == 0 || !isNameByte(text[at-1])) {
			if reading, _, ok := timetext.ParsePrefix(text[at:]); ok && reading.Spelling.Clock != "" {
				return reading, true
			}
		}
	}
	return timetext.Reading{}, false
}

func isDigit(c byte) bool  { return c-'0' <= 9 }
func isUpper(c byte) bool  { return c-'A' < 26 }
func isLetter(c byte) bool { return isUpper(c &^ 0x20) }

func isNumber(text string) bool {
	for i := range len(text) {
		if !isDigit(text[i]) {
			return false
		}
	}
	return text != ""
}

// word cuts text at its first blank.
func word(text string) (first, rest string) {
	end := nextOf(text, 0, ' ', ' ')
	return text[:end], text[min(end+1, len(text)):]
}

// nextOf finds the first of two bytes from some place on, or gives the length.
func nextOf(text string, at int, one, other byte) int {
	for ones, others := uint64(one)*swar.EveryByte, uint64(other)*swar.EveryByte; at+8 <= len(text); at += 8 {
		eight := swar.Word(text, at)
		if marks := swar.Zeros(eight^ones) | swar.Zeros(eight^others); marks != 0 {
			return at + swar.First(marks)
		}
	}
	for at < len(text) && text[at] != one && text[at] != other {
		at++
	}
	return at
}

// quoted reads the string that text starts with, in which a backslash protects a quote or a backslash.
func quoted(text string, quote byte) (inside, rest string, ok bool) {
	if text == "" || text[0] != quote {
		return "", text, false
	}
	if end := nextOf(text, 1, quote, '\\'); end < len(text) && text[end] == quote {
		return text[1:end], text[end+1:], true
	}
	for at := 1; at < len(text); at++ {
		switch text[at] {
		case '\\':
			at++
		case quote:
			return unescaped.Replace(text[1:at]), text[at+1:], true
		}
	}
	return "", text, false
}

var unescaped = strings.NewReplacer(`\"`, `"`, `\'`, `'`, `\\`, `\`, `\]`, `]`)
