package records

import (
	"io"
	"slices"
	"strings"

	"forebay/core/diag"
)

// fence opens and closes a block of code in Markdown, and comes along when data is copied from one.
const fence = "```"

// unframe takes off what wraps the start of a file, whatever its format.
func (s *splitter) unframe() {
	text := s.upcoming.Text
	s.saving = savingOf(s.reader)
	if s.saving.Returns = endsLinesInReturns(text); s.saving.Returns {
		s.upcoming.Text, s.reader = strings.ReplaceAll(text, "\r", "\n"), returnsAsLineFeeds{s.reader}
	}
	content := strings.TrimLeft(s.upcoming.Text, jsonSpace)
	if s.saving.Fenced = strings.HasPrefix(content, fence); s.saving.Fenced {
		s.take(nextLineAt(s.upcoming.Text, len(s.upcoming.Text)-len(content)))
	}
}

func endsLinesInReturns(text string) bool {
	return strings.Contains(strings.TrimSpace(text[:lineEndAt(text, 0)]), "\r") && strings.Count(text, "\r") > 2*strings.Count(text, "\n")
}

// returnsAsLineFeeds reads a file whose lines end in a carriage return alone, as some spreadsheets save them.
type returnsAsLineFeeds struct{ io.Reader }

func (r returnsAsLineFeeds) Read(buffer []byte) (int, error) {
	read, err := r.Reader.Read(buffer)
	for i, b := range buffer[:read] {
		if b == '\r' {
			buffer[i] = '\n'
		}
	}
	return read, err
}

// finish takes a closing fence off a file's last block, and looks at how the file ends.
func (s *splitter) finish(last *Block) {
	if inside, closed := strings.CutSuffix(strings.TrimRight(last.Text, jsonSpace), fence); s.saving.Fenced && closed {
		last.Text = inside
	}
	text := strings.TrimRight(last.Text, " \r\n"+delimiters)
	switch start := lineStartAt(text, len(text)); {
	case last.Layout.Format == JSONArray && strings.HasSuffix(text, "}"):
		s.found.Add(last.Place(diag.Span{Start: len(text) - 1, End: len(text)},
			diag.Warningf("input/cut-short", "the array is not closed, so the file may be incomplete")))
	case last.Layout.Format == Delimited && isTotal(text[start:], last.Layout.Delimiter):
		s.found.Add(last.Place(diag.Span{Start: start, End: len(text)},
			diag.Warningf("input/total-row", "the last row looks like a total, but is read as a record").
				WithFix("If it sums up the other rows, remove it.")))
	}
}

func isTotal(row string, delimiter byte) bool {
	label, _, _ := strings.Cut(strings.TrimLeft(row, delimiters), string(delimiter))
	return slices.Contains([]string{"total", "totals", "grand total", "sum"}, strings.ToLower(strings.Trim(label, `": `)))
}
