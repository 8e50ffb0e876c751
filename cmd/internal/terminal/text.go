package terminal

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// Escape spells out the characters that would move the cursor, reorder the line or command the terminal.
func Escape(text string) string {
	if _, isSafe := inspect(text); isSafe {
		return text
	}
	var escaped strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if isControl(r) || (r == utf8.RuneError && size == 1) {
			escaped.WriteString(strings.Trim(strconv.QuoteToASCII(text[:size]), `"`))
		} else {
			escaped.WriteString(text[:size])
		}
		text = text[size:]
	}
	return escaped.String()
}

// isControl looks in the tables only from the first bidirectional control to the last.
func isControl(r rune) bool {
	return unicode.IsControl(r) || r >= 0x61c && r <= 0x2069 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// cutLine takes from text one line of at most width cells, ending after a space where it can.
func cutLine(text string, width int) (line, rest string) {
	end, afterSpace, used, state := 0, 0, 0, -1
	for end < len(text) {
		var cluster string
		var cells int
		cluster, _, cells, state = uniseg.FirstGraphemeClusterInString(text[end:], state)
		if used += cells; used > width && end > 0 {
			if afterSpace > 0 {
				end = afterSpace
			}
			break
		}
		if end += len(cluster); cluster == " " {
			afterSpace = end
		}
	}
	return text[:end], text[end:]
}

// Wrap breaks the lines of prose that are wider than width.
func Wrap(text string, width int) string {
	var lines []string
	for rest := range strings.SplitSeq(text, "\n") {
		for more := true; more; more = rest != "" {
			var line string
			line, rest = cutLine(rest, width)
			lines = append(lines, strings.TrimRight(line, " "))
		}
	}
	return strings.Join(lines, "\n")
}
