package jsondoc

import (
	"encoding/json"
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"forebay/core/diag"
)

// slip is the place at which a text stops being JSON.
type slip struct {
	source *diag.Source
	at     int
	// open holds the offsets of the brackets that are still open there.
	open []int
	// quote is the offset at which the surrounding string starts, or -1.
	quote int
	// previous is the offset of the last byte before it that is neither blank nor part of the slip, or -1.
	previous int
}

// syntaxError explains why the source is not JSON. It asks encoding/json for the byte that is wrong.
func syntaxError(source *diag.Source, start int) diag.Diagnostic {
	at := len(source.Text)
	// With a byte appended that is never valid, a cut text too fails at a byte rather than after one.
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(source.Text[start:]+"\x00"), new(json.RawMessage))); ok {
		at = start + int(syntax.Offset) - 1
	}
	s := locate(source, start, at)
	if s.quote >= 0 {
		return s.inString()
	}
	return s.betweenValues()
}

func locate(source *diag.Source, start, at int) slip {
	s, text := slip{source: source, at: at, quote: -1}, source.Text
	for i := start; i < at; i++ {
		switch character := text[i]; {
		case s.quote >= 0 && character == '\\':
			i++
		case s.quote >= 0 && character == '"':
			s.quote = -1
		case s.quote >= 0:
		case character == '"':
			s.quote = i
		case character == '{' || character == '[':
			s.open = append(s.open, i)
		case character == '}' || character == ']':
			s.open = s.open[:len(s.open)-1]
		}
	}
	if s.quote < 0 && (at == len(text) || !strings.ContainsRune(`"{[`, rune(text[at]))) {
		before := strings.TrimRightFunc(text[start:at], isWordPart)
		if word := text[start+len(before) : at]; !json.Valid([]byte(word)) || strings.IndexFunc(text[at:], isWordPart) == 0 {
			s.at -= len(word)
		}
	}
	s.previous = len(strings.TrimRight(text[:s.at], whitespace)) - 1
	return s
}

func isWordPart(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("_$.+-", r)
}

func (s slip) inString() diag.Diagnostic {
	text := s.source.Text
	switch {
	case s.at == len(text) || text[s.at] == '\n' || text[s.at] == '\r':
		return s.errorf(s.quote, s.at, "json/unclosed-string", "this string has no closing quote on its line").
			WithFix(`End it with ". A line break inside a string is written \n.`)
	case text[s.at] < ' ':
		return s.errorf(s.at, s.at+1, "json/control-character", "a string cannot hold the control character %U", rune(text[s.at])).
			WithFix(`Write it as an escape, such as \t for a tab.`)
	}
	backslash := strings.LastIndexByte(text[:s.at], '\\')
	_, size := utf8.DecodeRuneInString(text[s.at:])
	return s.errorf(backslash, s.at+size, "json/bad-escape", "%s is not a JSON escape", text[backslash:s.at+size]).
		WithFix(`Write a backslash as \\.`).WithEdits(s.replace(backslash, backslash, `\`))
}

func (s slip) betweenValues() diag.Diagnostic {
	rest := s.source.Text[s.at:]
	found, size := utf8.DecodeRuneInString(rest)
	switch {
	case rest == "" && len(s.open) > 0:
		bracket := s.open[len(s.open)-1]
		return s.errorf(bracket, bracket+1, "json/unclosed-bracket", "this %c is never closed", s.source.Text[bracket]).
			WithFix("Add the missing %c.", s.closer())
	case found == '#' || strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "/*"):
		return s.comment(rest)
	case strings.HasPrefix(rest, "```"):
		return s.errorf(s.at, s.at+len("```"), "json/syntax", "a Markdown code fence is not JSON").WithFix("Remove the lines of backticks.")
	case strings.ContainsRune("'`‘’“”„", found):
		return s.errorf(s.at, s.at+size, "json/wrong-quotes", "JSON does not take %c as a quote", found).
			WithFix(`Use straight double quotes: ".`)
	case len(s.open) == 0 && s.previous >= 0 && s.source.Text[:s.previous+1] != byteOrderMark:
		return s.errorf(s.at, s.at+size, "json/trailing-text", "the JSON value has ended, but more text follows").
			WithFix("Remove the rest, or the bracket that closes the value too early.")
	case len(s.open) > 0 && (found == '}' || found == ']'):
		return s.closing(found)
	case len(s.open) > 0 && !strings.ContainsRune("{[,:", rune(s.source.Text[s.previous])) && (strings.ContainsRune(`"{[`, found) || isWordPart(found)):
		return s.missingSeparator()
	}
	return s.unexpected()
}

func (s slip) comment(rest string) diag.Diagnostic {
	length := strings.IndexAny(rest+"\n", "\r\n")
	if inside, _, closed := strings.Cut(rest[1:], "*/"); closed && strings.HasPrefix(rest, "/*") {
		length = len("/") + len(inside) + len("*/")
	}
	return s.errorf(s.at, s.at+length, "json/comment", "JSON has no comments").
		WithFix("Remove the comment.").WithEdits(s.replace(s.previous+1, s.at+length, ""))
}

func (s slip) closing(found rune) diag.Diagnostic {
	switch {
	case s.source.Text[s.previous] == ',':
		return s.errorf(s.previous, s.previous+1, "json/trailing-comma", "JSON allows no comma before %c", found).
			WithFix("Remove the comma.").WithEdits(s.replace(s.previous, s.previous+1, ""))
	case found != s.closer():
		bracket := s.open[len(s.open)-1]
		line := s.source.Range(diag.Span{Start: bracket, End: bracket}).Line
		return s.errorf(s.at, s.at+1, "json/unclosed-bracket", "found %c, but the %c on line %d is still open", found, s.source.Text[bracket], line).
			WithFix("Add the missing %c.", s.closer())
	}
	return s.unexpected()
}

// missingSeparator tells a missing comma from a missing colon by trying which of them lets the text go on.
func (s slip) missingSeparator() diag.Diagnostic {
	text, end := s.source.Text, s.previous+1
	if s.closer() == '}' && !json.Valid([]byte(text[s.open[len(s.open)-1]:end]+"}")) {
		return s.errorf(end, end, "json/missing-colon", "a colon is missing after this key").
			WithFix("Add the colon.").WithEdits(s.replace(end, end, ":"))
	}
	if end == s.at && text[s.previous] == '"' && text[s.at] != '"' {
		return s.errorf(s.previous, end, "json/unescaped-quote", "this quote ends the string, but its text seems to go on").
			WithFix(`Write a quote inside a string as \", or add the quote that is missing earlier on the line.`)
	}
	return s.errorf(end, end, "json/missing-comma", "a comma is missing after this value").
		WithFix("Add the comma.").WithEdits(s.replace(end, end, ","))
}

func (s slip) unexpected() diag.Diagnostic {
	rest := s.source.Text[s.at:]
	if word := rest[:len(rest)-len(strings.TrimLeftFunc(rest, isWordPart))]; word != "" {
		return s.errorf(s.at, s.at+len(word), "json/bare-word", "%s is not a JSON key or value", diag.Clip(word)).
			WithFix("Put keys and text in double quotes; true, false and null are lower case.")
	}
	found, size := utf8.DecodeRuneInString(rest)
	return s.errorf(s.at, s.at+size, "json/syntax", "JSON does not allow %+q here", found).
		WithFix("Remove it, or add the key or value that is missing before it.")
}

// closer gives the bracket that would close the innermost open one.
func (s slip) closer() rune {
	if s.source.Text[s.open[len(s.open)-1]] == '[' {
		return ']'
	}
	return '}'
}

func (s slip) errorf(start, end int, code, format string, args ...any) diag.Diagnostic {
	return s.source.Errorf(diag.Span{Start: start, End: end}, code, format, args...)
}

func (s slip) replace(start, end int, text string) diag.Edit {
	return s.source.Replace(diag.Span{Start: start, End: end}, text)
}
