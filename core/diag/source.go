package diag

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"forebay/core/limits"
)

// Span is a half-open range of byte offsets into a Source.
type Span struct{ Start, End int }

// To gives the span from the start of s to the end of other.
func (s Span) To(other Span) Span { return Span{s.Start, other.End} }

// Source is a named text that diagnostics point into. Trees keep spans; lines are counted only for messages.
type Source struct {
	Name, Text string
	// Veil is set if the text may hold credentials.
	Veil      Veil
	firstLine int
	lines     func() lines
}

type lines struct {
	starts []int
	// waypoints stand along long lines, so that many messages about a minified file do not each count from its start.
	waypoints []waypoint
}

// Veil keeps a source's credentials out of the diagnostics that are placed in it.
type Veil interface {
	Excerpt(at Span) Excerpt
	Hide(at Span, words string) string
}

type waypoint struct{ offset, column int }

const waypointSpacing = 1024

// NewSource wraps the whole text of a file.
func NewSource(name, text string) *Source { return NewFragment(name, text, 1) }

// NewFragment wraps a part of a file that starts at the beginning of the given line.
func NewFragment(name, text string, firstLine int) *Source {
	return &Source{Name: name, Text: text, firstLine: firstLine, lines: sync.OnceValue(func() lines { return linesOf(text) })}
}

func linesOf(text string) lines {
	found := lines{starts: []int{0}}
	for line := range strings.Lines(text) {
		start := found.starts[len(found.starts)-1]
		if len(line) > waypointSpacing {
			found.waypoints = appendWaypoints(found.waypoints, line, start)
		}
		if strings.HasSuffix(line, "\n") {
			found.starts = append(found.starts, start+len(line))
		}
	}
	return found
}

func appendWaypoints(waypoints []waypoint, line string, start int) []waypoint {
	column := 1
	for offset := range line {
		if column%waypointSpacing == 0 {
			waypoints = append(waypoints, waypoint{start + offset, column})
		}
		column++
	}
	return waypoints
}

// Errorf makes an error at span.
func (s *Source) Errorf(span Span, code, format string, args ...any) Diagnostic {
	return s.Place(span, Errorf(code, format, args...))
}

// Warningf makes a warning at span.
func (s *Source) Warningf(span Span, code, format string, args ...any) Diagnostic {
	return s.Place(span, Warningf(code, format, args...))
}

// Notef makes a note at span.
func (s *Source) Notef(span Span, code, format string, args ...any) Diagnostic {
	return s.Place(span, Notef(code, format, args...))
}

// Place moves a diagnostic to span.
func (s *Source) Place(span Span, d Diagnostic) Diagnostic {
	d.File, d.Range, d.Excerpt = s.Name, s.Range(span), s.excerpt(span)
	if s.Veil != nil {
		d.veiled, d.Excerpt = &veiled{s.Veil, span}, s.Veil.Excerpt(span)
		d.Message, d.Fix = d.veiled.hide(d.Message), d.veiled.hide(d.Fix)
		d = d.WithEdits(d.Edits...)
	}
	return d
}

// Replace makes the edit that puts text in place of span.
func (s *Source) Replace(span Span, text string) Edit { return Edit{s.Range(span), text} }

// Range turns byte offsets into lines and columns.
func (s *Source) Range(span Span) Range {
	var r Range
	r.Line, r.Column = s.position(span.Start)
	r.EndLine, r.EndColumn = s.position(span.End)
	return r
}

func (s *Source) position(offset int) (line, column int) {
	offset = min(offset, len(s.Text))
	index, waypoints := s.lineIndex(offset), s.lines().waypoints
	from := waypoint{s.lines().starts[index], 1}
	passed, _ := slices.BinarySearchFunc(waypoints, offset+1, func(w waypoint, offset int) int { return w.offset - offset })
	if passed > 0 && waypoints[passed-1].offset > from.offset {
		from = waypoints[passed-1]
	}
	return s.firstLine + index, from.column + utf8.RuneCountInString(s.Text[from.offset:offset])
}

func (s *Source) lineIndex(offset int) int {
	following, _ := slices.BinarySearch(s.lines().starts, offset+1)
	return following - 1
}

// Excerpt is one source line, split around the text that a diagnostic marks.
type Excerpt struct{ Before, Marked, After string }

// excerpt copies its text, so that a diagnostic does not keep a block of input alive.
func (s *Source) excerpt(span Span) Excerpt {
	start := min(span.Start, len(s.Text))
	index, end := s.lineIndex(start), len(s.Text)
	if index+1 < len(s.lines().starts) {
		end = s.lines().starts[index+1] - len("\n")
	}
	rest := strings.TrimSuffix(s.Text[start:end], "\r")
	marked := max(0, min(span.End-start, len(rest)))
	const side = limits.QuotedCharacters * 3 / 10
	return Excerpt{
		Before: strings.Clone(clipStart(s.Text[s.lines().starts[index]:start], side)),
		Marked: strings.Clone(clipEnd(rest[:marked], limits.QuotedCharacters-2*side)),
		After:  strings.Clone(clipEnd(rest[marked:], side)),
	}
}
