package diag

import (
	"cmp"
	"slices"
)

// Apply carries out edits that do not overlap on the text that they were made for.
func Apply(text string, edits ...Edit) string {
	source := NewSource("", text)
	lastFirst := slices.SortedFunc(slices.Values(edits), func(a, b Edit) int {
		return cmp.Or(b.Line-a.Line, b.Column-a.Column)
	})
	for _, edit := range lastFirst {
		span := source.Span(edit.Range)
		text = text[:span.Start] + edit.Text + text[span.End:]
	}
	return text
}

// Span turns lines and columns back into byte offsets. A range without an end is empty.
func (s *Source) Span(r Range) Span {
	start := s.offset(r.Line, r.Column)
	return Span{start, max(start, s.offset(r.EndLine, r.EndColumn))}
}

func (s *Source) offset(line, column int) int {
	start := s.lines().starts[min(max(line-s.firstLine, 0), len(s.lines().starts)-1)]
	for offset := range s.Text[start:] {
		if column--; column <= 0 {
			return start + offset
		}
	}
	return len(s.Text)
}
