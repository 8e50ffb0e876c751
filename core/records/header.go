package records

import (
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"forebay/core/diag"
	"forebay/core/limits"
)

// delimiters are in order of preference: a file with decimal commas has more of those than semicolons,
// but not the same number in every row.
const delimiters = "\t;,|"

// readHeader finds the delimiter and the header row, passing over a title above it.
func (b *Block) readHeader() (start int, found diag.List) {
	delimiter, rows := b.bestDelimiter()
	header := headerAmong(rows)
	if header < 0 {
		header = 0
		if len(rows) == 0 || !b.isSingleColumn(rows[0]) {
			return 0, b.unknownFormat("the text is not JSON, CSV or TSV")
		}
	}
	row := rows[header]
	if delimiter == '|' && header+1 < len(rows) && rows[header+1].isRule() {
		return 0, b.unknownFormat("the text is a table drawn for reading, as in Markdown or a SQL shell")
	}
	text := b.Text[row.span.Start:row.span.End]
	if at := firstInvalidByte(text); at >= 0 {
		span := diag.Span{Start: row.span.Start + at, End: row.span.Start + at + 1}
		return 0, diag.List{b.Place(span, diag.Errorf("input/encoding", notUTF8).WithFix(saveAsUTF8))}
	}
	if len(row.cells) > limits.Columns {
		return 0, diag.List{b.Place(row.span, diag.Errorf("limit/columns", "the header names %s; the limit is %s",
			diag.Plural(len(row.cells), "column"), diag.Thousands(limits.Columns)))}
	}
	if header > 0 {
		found.Add(b.Place(rows[0].span, diag.Notef("input/title-skipped", "%s above the header taken as a title and skipped",
			diag.Plural(header, "line"))))
	}
	names, renamed := b.columnNames(row)
	separators := strings.Count(text, string(delimiter))
	b.Layout = &Layout{
		Format: Delimited, Delimiter: delimiter, Header: names, headerText: text,
		HeaderLine: b.firstLine + countLineFeeds(b.Text[:row.span.End]), Titled: header > 0,
		spaced: separators > 0 && strings.Count(text, string(delimiter)+" ") == separators,
	}
	for i, cell := range row.cells {
		if cell != "" {
			b.Layout.named = i + 1
		}
	}
	return nextLineAt(b.Text, row.span.End), append(found, renamed...)
}

// bestDelimiter picks the one that gives the most rows as many cells as the header, then the most cells.
func (b *Block) bestDelimiter() (delimiter byte, rows []sampledRow) {
	delimiter, rows = ',', b.sample(',')
	bestAgreeing, bestWidth := 0, 0
	for _, candidate := range []byte(delimiters) {
		sample := b.sample(candidate)
		agreeing, width := 0, 0
		if header := headerAmong(sample); header >= 0 {
			width = len(sample[header].cells)
			for _, row := range sample[header:] {
				if len(row.cells) == width {
					agreeing++
				}
			}
		}
		if agreeing > bestAgreeing || (agreeing == bestAgreeing && width > bestWidth) {
			delimiter, rows, bestAgreeing, bestWidth = candidate, sample, agreeing, width
		}
	}
	switch header := headerAmong(rows); {
	case header <= 0:
	case 2*bestAgreeing <= len(rows)-header:
		return ',', b.sample(',')[:1] // a stray delimiter in a single column, not a header under a long title
	case delimiter == ',' && b.hasDecimalCommas(rows[1:]):
		return ';', b.sample(';')[:1]
	}
	return delimiter, rows
}

// hasDecimalCommas tells a single column of numbers such as 1,5 from two columns without a header.
func (b *Block) hasDecimalCommas(rows []sampledRow) bool {
	return !slices.ContainsFunc(rows, func(row sampledRow) bool {
		return len(row.cells) > 2 || !IsNumeral(b.Text[row.span.Start:row.span.End])
	})
}

func (b *Block) sample(delimiter byte) []sampledRow {
	scanner := Scanner{text: b.Text}
	layout := &Layout{Delimiter: delimiter, spaced: true}
	var rows []sampledRow
	for at := 0; at < len(b.Text) && len(rows) < sampledRows; at = nextLineAt(b.Text, at) {
		end := scanner.row(at, layout)
		if end == failed {
			continue
		}
		row := sampledRow{span: diag.Span{Start: at, End: end}}
		for _, cell := range scanner.tokens[1:] {
			row.cells = append(row.cells, strings.TrimFunc(scanner.Text(&cell), isInvisible))
		}
		if strings.Join(row.cells, "") != "" {
			rows = append(rows, row)
		}
		at = end
	}
	return rows
}

func isInvisible(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' }

// isSingleColumn tells a file of one column from prose, by its name or by a header that is one word.
func (b *Block) isSingleColumn(header sampledRow) bool {
	return b.isNamedDelimited() || !strings.ContainsAny(header.cells[0], " <>{}[]()=:\"'")
}

func (b *Block) isNamedDelimited() bool {
	extension := path.Ext(strings.TrimSuffix(strings.ToLower(b.File), ".gz"))
	return extension == ".csv" || extension == ".tsv"
}

// columnNames gives every column a name of its own, so that no cell is lost.
func (b *Block) columnNames(header sampledRow) (names []string, found diag.List) {
	var warnings diag.Tally[string]
	warn := func(d diag.Diagnostic) {
		warnings.Count(d.Code, func() diag.Diagnostic { return b.Place(header.span, d) })
	}
	written := make(map[string]bool, len(header.cells))
	for _, cell := range header.cells {
		written[cell] = true
	}
	taken := make(map[string]bool, len(header.cells))
	for i, cell := range header.cells {
		name := strings.Clone(cell)
		if cell == "" || taken[cell] {
			name = strings.TrimPrefix(cell+"_", "_") + "column_" + strconv.Itoa(i+1)
			for written[name] {
				name += "_"
			}
			if cell != "" {
				warn(diag.Warningf("input/repeated-name", "the header repeats %s; column %d is read as %s", diag.Quote(cell), i+1, diag.Quote(name)))
			}
		}
		if isData(cell) {
			warn(diag.Warningf("input/no-header", "the first row is read as the header, but %s looks like data", diag.Quote(cell)).
				WithFix("If the file has no header row, add one."))
		}
		taken[name] = true
		names = append(names, name)
	}
	return names, warnings.Diagnostics("column")
}
