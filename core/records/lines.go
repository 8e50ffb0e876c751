package records

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"forebay/core/diag"
)

// nextLine scans the line at or after an offset that is not blank, and says where to go on.
func (s *Scanner) nextLine(block *Block, at int) (record Record, resume int, found bool) {
	for ; at < len(s.text); at = resume {
		end := lineEndAt(s.text, at)
		resume = min(end+1, len(s.text))
		s.line++
		if at, end = trimLine(s.text, at, end); block.Layout.everyLine || strings.TrimSpace(s.text[at:end]) != "" {
			s.push(Object, s.root(), at, end)
			return Record{Line: s.line - 1, Span: diag.Span{Start: at, End: end}}, resume, true
		}
	}
	return record, at, false
}

// trimLine leaves out a carriage return, and the byte-order mark that joining files leaves at the start of a line.
func trimLine(text string, start, end int) (from, to int) {
	if end-start >= len(ByteOrderMark) && text[start:start+len(ByteOrderMark)] == ByteOrderMark {
		start += len(ByteOrderMark)
	}
	if end > start && text[end-1] == '\r' {
		end--
	}
	return start, end
}

// readHeadLines gives the offset after the first lines.
func (b *Block) readHeadLines(count int) (start int) {
	b.Layout = &Layout{Format: Lines, everyLine: true}
	for ; count > 0 && start < len(b.Text); count-- {
		b.Layout.LastHeadLine = strings.Clone(strings.TrimSuffix(b.Text[start:lineEndAt(b.Text, start)], "\r"))
		start = nextLineAt(b.Text, start)
	}
	return start
}

// ScanLine reads the JSON value that starts a line, for the body of a loop over Records. It gives the value's tokens and
// the offset after it; or no tokens, the offset of the fault and its reason.
func (s *Scanner) ScanLine(line Record) (tokens []Token, at int, reason string) {
	whole := s.text
	s.text, s.tokens = whole[:line.Span.End], s.tokens[:0]
	at = s.value(s.skipSpace(line.Span.Start))
	if s.text = whole; at == failed {
		return nil, s.fault.at, s.fault.reason
	}
	return s.tokens, at, ""
}

func lastLineBoundary(upcoming *Block) int { return lineStartAt(upcoming.Text, len(upcoming.Text)) }

// startsWithLabel tells the bracket of "[2024-05-01 10:00:00] started" from that of an array of objects.
func startsWithLabel(text string) bool {
	inside := strings.TrimLeft(strings.TrimLeft(text, jsonSpace)[1:], jsonSpace)
	return inside != "" && inside[0] != '{' && inside[0] != ']'
}

// logLike finds what no column's name holds: a clock, a date, an address, a key with a value, a level, a sentence.
var logLike = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\d:\d\d|\d[-/.]\d+[-/.]\d|\w=\S|^[\[<]|^\d{9}|^(TRACE|DEBUG|INFO|WARN|WARNING|ERROR|FATAL)\b|: |(\S+ +){8}`)
})

// mostTitleRows is how far down a header may be in a file that could also be a log.
const mostTitleRows = 3

// hasHeader tells a table from a log whose lines hold commas: its first row is names, and most rows are as wide.
func (b *Block) hasHeader() bool {
	if b.isNamedDelimited() {
		return true
	}
	delimiter, rows := b.bestDelimiter()
	first := headerAmong(rows)
	if first < 0 || first > mostTitleRows || (first > 0 && first == len(rows)-1) {
		return false
	}
	header := rows[first]
	text := b.Text[header.span.Start:header.span.End]
	isProse := strings.Contains(text, string(delimiter)+" ") &&
		slices.ContainsFunc(header.cells, func(cell string) bool { return strings.Contains(cell, " ") && !strings.Contains(text, `"`) })
	if isProse || slices.ContainsFunc(header.cells, logLike().MatchString) {
		return false
	}
	agreeing := 0
	for _, row := range rows[first:] {
		if len(row.cells) == len(header.cells) {
			agreeing++
		}
	}
	return 2*agreeing > len(rows)-first || !strings.Contains(text, " ")
}
