package query

import (
	"math"
	"math/bits"
	"slices"
	"strings"

	"forebay/core/swar"
	"forebay/core/table"
)

// seldomRepeats judges by the first rows whether finding the distinct values would spare any work.
func seldomRepeats(column *table.Column) bool {
	var grouper Grouper
	rows := min(column.Len(), 2048)
	grouper.Number([]table.Column{column.Slice(0, rows)}, rows)
	return grouper.Count() == rows
}

// rankDistinct ranks the rows that are not null. Equal ones share a rank.
func (k SortKey) rankDistinct(column *table.Column) []int64 {
	const mostLevels = 16
	r, levels := ranker{column: column, compare: k.Compare, ranks: make([]int64, column.Len())}, 0
	if r.compare == nil {
		if r.compare = Compare; column.Kind == table.String {
			levels = mostLevels
		}
	}
	r.byPrefix(without(nil, table.RowRange(0, column.Len()), column.NullRows()), levels)
	return r.ranks
}

// ranker gives rising ranks to the rows that it is handed, run after run.
type ranker struct {
	column  *table.Column
	compare func(a, b table.Value) int
	ranks   []int64
	last    int64
}

// byPrefix radix-sorts strings by the first bytes in which they differ, and then each run that those leave tied.
func (r *ranker) byPrefix(rows []int32, levels int) {
	const fewRows = 8
	var prefixes rankColumn
	if levels > 0 && len(rows) > fewRows {
		texts := r.column
		if len(rows) < texts.Len() {
			texts = new(texts.Take(rows))
		}
		prefixes = rebase(textPrefixes(nil, texts), nil, false)
	}
	if prefixes.highest == 0 {
		r.byComparing(rows)
		return
	}
	order := sortedRows([]rankColumn{prefixes}, len(rows))
	rows, sorted := table.Gather(rows, order), table.Gather(prefixes.ranks, order)
	for start, end := 0, 1; start < len(rows); start, end = end, end+1 {
		for end < len(rows) && sorted[end] == sorted[start] {
			end++
		}
		if end > start+1 {
			r.byPrefix(rows[start:end], levels-1)
		} else {
			r.last++
			r.ranks[rows[start]] = r.last
		}
	}
}

func (r *ranker) byComparing(rows []int32) {
	compareRows := func(a, b int32) int { return r.compare(r.column.Cell(int(a)), r.column.Cell(int(b))) }
	slices.SortFunc(rows, compareRows)
	for i, row := range rows {
		if i == 0 || compareRows(rows[i-1], row) != 0 {
			r.last++
		}
		r.ranks[row] = r.last
	}
}

// reorderedByUTF16 is the first byte of UTF-8 from which UTF-16 sorts differently.
const reorderedByUTF16 = 0xee

// textPrefixes takes the eight bytes after the start that all the strings share.
func textPrefixes(scratch *table.Scratch, column *table.Column) []int64 {
	if len(column.Texts) < len(column.Codes) {
		return table.GatherIn(scratch, textPrefixes(scratch, &table.Column{Texts: column.Texts}), column.Codes)
	}
	texts := column.PlainTextsIn(scratch)
	shared := sharedStart(texts, column.Nulls)
	prefixes := table.Room[int64](scratch, len(texts))
	for row, text := range texts {
		var prefix uint64
		start, end := min(shared, len(text)), min(shared+8, len(text))
		if end >= 8 && swar.Word(text, end-8)&swar.HighBits == 0 {
			prefix = bits.ReverseBytes64(swar.Word(text, end-8)) << (8 * uint(8-(end-start)))
		} else {
			for i, c := range []byte(text[start:end]) {
				prefix |= uint64(min(c, reorderedByUTF16)) << ((56 - 8*i) & 63)
				if c >= reorderedByUTF16 {
					break
				}
			}
		}
		prefixes[row] = int64(prefix) ^ math.MinInt64
	}
	return prefixes
}

func sharedStart(texts []string, nulls table.Bitmap) int {
	shared, first := "", true
	for row, text := range texts {
		if nulls.Has(row) {
			continue
		}
		if first {
			shared, first = text, false
		}
		if strings.HasPrefix(text, shared) {
			continue
		}
		length := 0
		for length < min(len(shared), len(text)) && shared[length] == text[length] {
			length++
		}
		if shared = shared[:length]; length == 0 {
			break
		}
	}
	return len(shared)
}
