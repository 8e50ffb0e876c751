package ingest

import (
	"strings"

	"forebay/core/druid/spec"
	"forebay/core/swar"
	"forebay/core/table"
)

// cutter cuts a line into cells as Druid's readers do.
type cutter struct {
	delimiter string
	// hasQuotes and hasLists are false if no line of the text at hand can have any.
	hasQuotes, hasLists bool

	line string
	// ends holds where each cell ends, after one that would come before the line.
	ends []int32
	// isOpen says that the last cell opens a quote that it does not close.
	isOpen bool
}

// start readies the cutter for the lines of a text.
func (c *cutter) start(text string, input *spec.Input) {
	holds := func(part string) bool { return part == "" || swar.IndexByte(text, part[0]) >= 0 }
	c.delimiter, c.hasQuotes, c.hasLists = input.Delimited.Delimiter, input.Format == spec.CSV && holds(`"`), holds(input.Delimited.ListDelimiter)
}

func (c *cutter) cut(line string) {
	c.line, c.ends, c.isOpen = line, append(c.ends[:0], -int32(len(c.delimiter))), false
	if len(c.delimiter) == 1 {
		c.ends = swar.AppendIndexes(c.ends, line, c.delimiter[0])
	} else {
		for rest, more := line, true; ; {
			if _, rest, more = strings.Cut(rest, c.delimiter); !more {
				break
			}
			c.ends = append(c.ends, int32(len(line)-len(rest)-len(c.delimiter)))
		}
	}
	if c.ends = append(c.ends, int32(len(line))); c.hasQuotes {
		c.joinQuoted()
	}
}

// joinQuoted ends a cell that starts with a quote only at the first comma that directly follows a closing quote.
func (c *cutter) joinQuoted() {
	ends, inside, isQuoted := c.ends[:1], false, false
	for i := range c.count() {
		part := c.raw(i)
		if !isQuoted {
			isQuoted, inside = strings.HasPrefix(part, `"`), false
		}
		if isQuoted {
			inside = inside != (swar.Count(part, '"')%2 == 1)
			isClosed := strings.HasSuffix(part, `"`)
			if i == c.count()-1 {
				c.isOpen = !isClosed || len(c.line)-int(ends[len(ends)-1]) == len(`,"`)
			} else if inside || !isClosed {
				continue
			}
		}
		// This overwrites only ends that have been read, or one with itself.
		ends, isQuoted = append(ends, c.ends[i+1]), false
	}
	c.ends = ends
}

func (c *cutter) count() int { return len(c.ends) - 1 }

// raw gives a cell as the line has it.
func (c *cutter) raw(cell int) string {
	return c.line[int(c.ends[cell])+len(c.delimiter) : c.ends[cell+1]]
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

// cellsOf gives the texts of a single line's cells.
func cellsOf(line string, input *spec.Input) (texts []string) {
	var c cutter
	c.start(line, input)
	c.cut(line)
	for cell := range c.count() {
		if texts = append(texts, c.raw(cell)); c.hasQuotes {
			texts[cell] = unquoted(texts[cell])
		}
	}
	return texts
}

// splitList gives a string, or the list of its pieces.
func splitList(text, delimiter string, arena *table.Arena) table.Value {
	if !strings.Contains(text, delimiter) {
		return table.OfString(text)
	}
	elements := arena.Elements(strings.Count(text, delimiter) + 1)[:0]
	for piece := range strings.SplitSeq(text, delimiter) {
		elements = append(elements, table.OfString(piece))
	}
	return table.OfList(elements)
}
