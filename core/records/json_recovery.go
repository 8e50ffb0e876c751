package records

import (
	"strings"

	"forebay/core/diag"
)

// slips name what people write that is nearly JSON, by how it starts.
var slips = []struct {
	starts []string
	fix    string
}{
	{[]string{"'", "“", "”", "‘", "’"}, `JSON needs straight double quotes (").`},
	{[]string{"}", "]"}, "Remove the comma or colon before it."},
	{[]string{"//", "/*", "#"}, "JSON has no comments."},
	{[]string{"True", "False", "None"}, "This looks like printed Python; write it with json.dumps."},
	{[]string{"NaN", "Infinity", "-Infinity"}, "JSON has no NaN or Infinity; write null or a string."},
	{[]string{"0", "-0"}, "A JSON number has no leading zeros; put a code in quotes."},
	{[]string{"\u00a0"}, "That is a no-break space; use a plain one."},
}

func (s *Scanner) unexpected(at int, wanted string) int {
	s.fail(at, "expected "+wanted)
	for _, slip := range slips {
		for _, start := range slip.starts {
			if strings.HasPrefix(s.text[at:], start) {
				s.fault.fix = slip.fix
			}
		}
	}
	return failed
}

// nextObject scans the record at or after an offset, and says where to go on. A record may span lines,
// so one scanner reads JSON Lines, arrays and pretty-printed objects alike.
func (s *Scanner) nextObject(block *Block, at int) (record Record, resume int, found bool) {
	between := ","
	if block.Layout.Format == JSONArray {
		between = ",[]"
	}
	if at = s.skipBetween(at, between); at == len(s.text) {
		return record, at, false
	}
	record = Record{Line: s.line, Span: diag.Span{Start: at}}
	if s.text[at] == '{' {
		record.Span.End = s.value(at)
	} else {
		record.Span.End = s.fail(at, "expected a JSON object")
	}
	if record.Span.End != failed {
		return record, s.skipTrailingText(block, record.Span.End), true
	}
	resume = brokenRecordEnd(block, at)
	record.Span.End = at + len(strings.TrimRight(s.text[at:resume], jsonSpace))
	s.line = record.Line + strings.Count(s.text[at:resume], "\n")
	s.reach = s.fault.at
	if s.fault.at > record.Span.End || s.fault.at == len(s.text) {
		s.fail(record.Span.End, "the record ends before its brackets are closed")
	}
	return record, resume, true
}

// skipBetween also passes the byte-order marks that joining files leaves.
func (s *Scanner) skipBetween(at int, punctuation string) int {
	for {
		switch at = s.skipSpace(at); {
		case at == len(s.text) || s.text[at] == '{':
			return at
		case strings.IndexByte(punctuation, s.text[at]) >= 0:
			at++
		case strings.HasPrefix(s.text[at:], "\ufeff"):
			at += len("\ufeff")
		default:
			return at
		}
	}
}

// skipTrailingText passes what follows an object on its line, as the JVM's decoders do, unless it is
// punctuation or another object.
func (s *Scanner) skipTrailingText(block *Block, at int) int {
	for peek(s.text, at) == ' ' || peek(s.text, at) == '\t' {
		at++
	}
	c := peek(s.text, at)
	if c == '\n' || c == '\r' || c == ',' || c == '{' || at == len(s.text) || (c == ']' && block.Layout.Format == JSONArray) {
		return at
	}
	end := lineEndAt(s.text, at)
	block.warn(diag.Span{Start: at, End: end}, "input/trailing-text", "the text after the object is ignored")
	return end
}

// brokenRecordEnd guesses the extent of a record that does not parse: up to a comma that follows its
// balanced brackets, else its line and, if that leaves it open, the lines that carry it on.
func brokenRecordEnd(block *Block, start int) int {
	text := block.Text
	if end := balancedEnd(text, start); end != failed {
		return end
	}
	end := nextLineAt(text, start)
	line := strings.TrimRight(text[start:end], jsonSpace)
	if text[start] != '{' || !strings.ContainsAny(line[len(line)-1:], "{[,") {
		return end
	}
	indent := start - lineStartAt(text, start)
	if indent == start {
		indent += block.columnsBefore
	}
	for line := range strings.Lines(text[end:]) {
		content := strings.TrimLeft(line, jsonSpace)
		if content != "" && len(line)-len(content) <= indent && !strings.ContainsAny(content[:1], `"'}]`) {
			break
		}
		end += len(line)
	}
	return end
}

// balancedEnd finds the end of a broken element of an array that is written on one line.
func balancedEnd(text string, start int) int {
	depth, quoted := 0, false
	for at := start; at < len(text) && text[at] != '\n'; at++ {
		switch c := text[at]; {
		case quoted && c == '\\':
			at++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '{' || c == '[':
			depth++
		case c == '}' || c == ']':
			depth--
		case c == ',' && depth == 0 && peek(strings.TrimLeft(text[at+1:], " "), 0) == '{':
			return at
		}
	}
	return failed
}

// longestScalarTail is how far before the end of a buffer a literal or number that was cut there can fail.
const longestScalarTail = 400

// lastObjectBoundary gives the last offset at which a record is sure to start, or 0.
func lastObjectBoundary(upcoming *Block) int {
	text, layout := upcoming.Text, upcoming.Layout
	// Inside a value, no closing brace is followed by an opening one, and no string holds a line feed.
	for at := len(text); layout.Format == JSONObjects && at > 0; {
		at = lineStartAt(text, at-1)
		if peek(text, at) == '{' && strings.HasSuffix(strings.TrimRight(text[:at], jsonSpace), "}") {
			return at
		}
	}
	scanner, block := Scanner{text: text}, &Block{Text: text, Layout: layout, columnsBefore: upcoming.columnsBefore}
	for at, boundary := 0, 0; ; {
		scanner.tokens, scanner.reach = scanner.tokens[:0], 0
		record, resume, found := scanner.nextObject(block, at)
		if found {
			boundary = record.Span.Start
		} else if boundary == 0 && at == 0 {
			return lineStartAt(text, len(text))
		}
		if !found || scanner.reach > len(text)-longestScalarTail {
			return boundary
		}
		at = resume
	}
}
