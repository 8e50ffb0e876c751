package ingest

import (
	"strings"

	"forebay/core/druid/spec"
	"forebay/core/records"
	"forebay/core/swar"
	"forebay/core/table"
)

// cutter cuts lines into cells as Druid's readers do.
type cutter struct {
	text, delimiter string
	lines           []records.Record
	// cuts holds the place of each delimiter between two cells. Those of a line start at its entry in firstCuts.
	cuts, firstCuts []int32
	hasQuotes       bool
	// open holds the lines whose last cell opens a quote that it does not close.
	open table.Bitmap
}

func (c *cutter) cut(text string, lines []records.Record, input *spec.Input) {
	c.text, c.lines, c.delimiter, c.open = text, lines, input.Delimited.Delimiter, nil
	c.hasQuotes = input.Format == spec.CSV && swar.IndexByte(text, '"') >= 0
	cuts, firstCuts := swar.AppendIndexes(c.cuts[:0], text, c.delimiter[0]), table.WithRoom(c.firstCuts[:0], len(lines)+1)[:len(lines)+1]
	next, kept := 0, 0
	for i := range lines {
		firstCuts[i] = int32(kept)
		for span := lines[i].Span; next < len(cuts) && int(cuts[next]) < span.End; next++ {
			if cuts[kept] = cuts[next]; int(cuts[next]) >= span.Start {
				kept++
			}
		}
	}
	firstCuts[len(lines)], c.cuts, c.firstCuts = int32(kept), cuts, firstCuts
	if len(c.delimiter) > 1 {
		c.thin(c.wholeDelimiters)
	} else if c.hasQuotes {
		c.thin(c.outsideQuotes)
	}
}

// thin keeps the cuts of each line that choose appends. They overwrite only those that have been read.
func (c *cutter) thin(choose func(kept []int32, line int, cuts []int32) []int32) {
	kept := c.cuts[:0]
	for line := range c.lines {
		cuts := c.cuts[c.firstCuts[line]:c.firstCuts[line+1]]
		c.firstCuts[line] = int32(len(kept))
		kept = choose(kept, line, cuts)
	}
	c.firstCuts[len(c.lines)] = int32(len(kept))
}

func (c *cutter) wholeDelimiters(kept []int32, line int, cuts []int32) []int32 {
	start := 0
	for _, cut := range cuts {
		if int(cut) >= start && strings.HasPrefix(c.text[cut:c.lines[line].Span.End], c.delimiter) {
			kept, start = append(kept, cut), int(cut)+len(c.delimiter)
		}
	}
	return kept
}

// outsideQuotes ends a cell that starts with a quote only at the first comma that directly follows a closing quote.
func (c *cutter) outsideQuotes(kept []int32, line int, cuts []int32) []int32 {
	span := c.lines[line].Span
	start, counted, quotes := span.Start, span.Start, 0
	for _, cut := range cuts {
		if c.text[start] == '"' {
			quotes, counted = quotes+swar.Count(c.text[counted:cut], '"'), int(cut)
			if quotes%2 == 1 || c.text[cut-1] != '"' {
				continue
			}
		}
		kept, start, counted, quotes = append(kept, cut), int(cut)+1, int(cut)+1, 0
	}
	if last := c.text[start:span.End]; strings.HasPrefix(last, `"`) && !strings.HasSuffix(last[1:], `"`) {
		c.open.Add(line)
	}
	return kept
}

func (c *cutter) cellCount(line int) int { return int(c.firstCuts[line+1]-c.firstCuts[line]) + 1 }

// column gives one cell of each line, from the first on. An empty or missing cell is null; in CSV, "" is the empty string.
func (c *cutter) column(cell, first int, values []table.Value) {
	lines, firstCuts := c.lines[first:][:len(values)], c.firstCuts[first:][:len(values)+1]
	for i := range values {
		start, end, cut := lines[i].Span.Start, lines[i].Span.End, int(firstCuts[i])+cell
		if last := int(firstCuts[i+1]); cut < last {
			end = int(c.cuts[cut])
		} else if cut > last {
			values[i] = table.Value{}
			continue
		}
		if cell > 0 {
			start = int(c.cuts[cut-1]) + len(c.delimiter)
		}
		if values[i] = (table.Value{}); start < end {
			values[i] = table.OfString(c.text[start:end])
		}
	}
	for i := 0; c.hasQuotes && i < len(values); i++ {
		if !values[i].IsNull() {
			values[i] = table.OfString(unquoted(values[i].Text()))
		}
	}
}

func unquoted(text string) string {
	quotes := swar.Count(text, '"')
	if quotes > 1 && text[0] == '"' {
		inside := strings.TrimSuffix(text[1:], `"`)
		text, quotes = inside, quotes-(len(text)-len(inside))
	}
	if quotes > 1 {
		return strings.ReplaceAll(text, `""`, `"`)
	}
	return text
}

func (c *cutter) cell(line, cell int) table.Value {
	var one [1]table.Value
	c.column(cell, line, one[:])
	return one[0]
}

func (c *cutter) texts(line int) []string {
	texts := make([]string, c.cellCount(line))
	for i := range texts {
		texts[i] = c.cell(line, i).Text()
	}
	return texts
}

// splitLists turns each text that holds the delimiter into the list of its pieces.
func splitLists(values []table.Value, delimiter string, arena *table.Arena) {
	for i, v := range values {
		if count := strings.Count(v.Text(), delimiter); count > 0 {
			elements, rest := arena.Elements(count+1), v.Text()
			for at := range elements {
				var piece string
				piece, rest, _ = strings.Cut(rest, delimiter)
				elements[at] = table.OfString(piece)
			}
			values[i] = table.OfList(elements)
		}
	}
}
