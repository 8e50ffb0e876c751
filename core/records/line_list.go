package records

import (
	"github.com/segmentio/asm/utf8"

	"forebay/core/swar"
	"forebay/core/table"
)

// LineList lists all records of a block at once, for a reader that cuts lines up itself, a column at a time.
// Its zero value is ready, and reuses its memory.
type LineList struct {
	Records []Record
	feeds   []int32
	scanner Scanner
}

// Scan stands for a loop over Scanner.Records, in a block that was read with EveryLine.
func (l *LineList) Scan(block *Block) {
	l.Records = l.Records[:0]
	if block.Layout.OfMessages || block.most != 0 || !utf8.Valid(table.Unview(block.Text)) {
		for record := range l.scanner.Records(block) {
			l.Records = append(l.Records, record)
		}
		return
	}
	text := block.Text
	if l.feeds = swar.AppendIndexes(l.feeds[:0], text, '\n'); text != "" && text[len(text)-1] != '\n' {
		l.feeds = append(l.feeds, int32(len(text)))
	}
	lines, start := table.WithRoom(l.Records, len(l.feeds))[:len(l.feeds)], 0
	for i, end := range l.feeds {
		line := &lines[i]
		line.Line, line.Ordinal = block.firstLine+i, i
		line.Span.Start, line.Span.End = trimLine(text, start, int(end))
		start = int(end) + 1
	}
	l.Records, block.Count = lines, len(lines)
}
