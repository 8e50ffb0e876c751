package events

import (
	"forebay/core/diag"
	"forebay/core/dpl/eval/loose"
	"forebay/core/records"
	"forebay/core/table"
)

// patience is how many cells of text a column of a block may show before it is taken for one of text.
const patience = 8

// numerals holds a block's first cell such as 1,250.50 in each column, which sums pass over and comparisons take for text.
type numerals []numeral

type numeral struct {
	column  string
	warning diag.Diagnostic
}

func (n *numerals) search(block *records.Block, name string, cells []cell, column *table.Column) {
	if block.Layout.Format != records.Delimited || (column.Kind != table.String && column.Kind != table.Mixed) {
		return
	}
	for row, tried := 0, 0; row < len(cells) && tried < patience; row++ {
		c := cells[row]
		if c.form != untyped || (column.Kind == table.Mixed && column.Values[row].Kind() != table.String) {
			continue
		}
		text := block.Text[c.start:c.end]
		if tried++; !records.IsNumeral(text) {
			continue
		}
		if _, isPlain := loose.ParseNumber(text); !isPlain {
			d := diag.Warningf("dpl/formatted-number", "%s in %s is text, so sums leave it out and comparisons do not take it for a number", diag.Quote(text), diag.Quote(name)).
				WithFix(`Export the numbers without formatting, as in -1234.5, or convert them with tonumber(replace(FIELD, …)).`)
			*n = append(*n, numeral{name, block.Place(diag.Span{Start: int(c.start), End: int(c.end)}, d)})
			return
		}
	}
}
