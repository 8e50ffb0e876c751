package records

import (
	"errors"
	"sync"
	"unicode/utf8"

	"forebay/core/table"
)

var valueScanners = sync.Pool{New: func() any { return new(Scanner) }}

// ErrTooDeep is the error for text that may be JSON, but nests beyond the limit.
var ErrTooDeep = errors.New(tooDeep)

// ParseJSON reads the JSON value that text starts with, and gives the text after it.
func ParseJSON(text string) (value table.Value, rest string, err error) {
	return parseJSON(text, false, false)
}

// ParseExactJSON is ParseJSON with fractions as table.Decimal.
func ParseExactJSON(text string) (value table.Value, rest string, err error) {
	return parseJSON(text, true, false)
}

// ParseWideJSON is ParseJSON with Scanner.WideNumbers.
func ParseWideJSON(text string) (value table.Value, rest string, err error) {
	return parseJSON(text, false, true)
}

func parseJSON(text string, exact, wide bool) (value table.Value, rest string, err error) {
	s := valueScanners.Get().(*Scanner)
	defer valueScanners.Put(s)
	s.text, s.tokens, s.ExactFractions, s.WideNumbers = text, s.tokens[:0], exact, wide
	at, err := s.document(0)
	if err != nil {
		return value, text, err
	}
	return s.Value(s.tokens), text[at:], nil
}

// ScanDocument gives the tokens of the JSON value at an offset, those of repeated keys included, and the offset of what
// follows it. After an error, that is the offset of the fault.
func ScanDocument(text string, at int) (tokens []Token, rest int, err error) {
	s := Scanner{text: text, keepsRepeats: true}
	rest, err = s.document(at)
	return s.tokens, rest, err
}

func (s *Scanner) document(at int) (rest int, err error) {
	switch end := s.value(s.skipSpace(at)); {
	case end != failed:
		return s.skipSpace(end), nil
	case s.fault.reason == tooDeep:
		return s.fault.at, ErrTooDeep
	}
	return s.fault.at, errors.New(s.fault.reason)
}

// Unescape gives the text of a scanned JSON string, from what is between its quotes.
func Unescape(raw string) string { return table.View(appendUnescaped(nil, raw, utf8.RuneError)) }
