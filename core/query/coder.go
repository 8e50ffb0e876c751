package query

import (
	"sync"

	"forebay/core/table"
)

// keyCoder puts integers in the place of a key's plain strings, in the parallel half of an aggregation. Any codes give
// the same groups, so it takes batches in any order, while another core numbers and adds up earlier ones.
// It leaves alone a key whose first batch has a dictionary.
type keyCoder struct {
	sync.Mutex
	isDecided bool
	texts     *table.Dictionary
	ahead     int
}

// expect may come while batches are being coded, since a file's count is guessed from its first block.
func (k *keyCoder) expect(batches int) {
	k.Lock()
	defer k.Unlock()
	k.ahead = batches
}

func (k *keyCoder) encode(scratch *table.Scratch, column table.Column, rows int) table.Column {
	k.Lock()
	defer k.Unlock()
	if !k.isDecided && column.Kind == table.String && column.Codes == nil && rows > 0 {
		k.texts = new(table.Dictionary)
		k.texts.Code("") // for the cell under a null
	}
	if k.isDecided = k.isDecided || rows > 0; k.texts == nil {
		return column
	} else if column.Kind.Storage() != table.InTexts {
		return table.NullColumn(table.Long, rows)
	}
	coded, before := table.Column{Kind: table.Long, Nulls: column.Nulls, Ints: table.Room[int64](scratch, rows)}, len(k.texts.Texts())
	codeTexts(k.texts, &column, coded.Ints, table.Room[uint32](scratch, rows))
	k.ahead = max(k.ahead-1, 0)
	k.texts.Expect(forecast(len(k.texts.Texts()), len(k.texts.Texts())-before, rows, k.ahead))
	return coded
}

func (k *keyCoder) decode(coded table.Column) table.Column {
	codes := make([]uint32, len(coded.Ints))
	for row, code := range coded.Ints {
		codes[row] = uint32(code)
	}
	return table.Column{Kind: table.String, Nulls: coded.Nulls, Texts: k.texts.Texts(), Codes: codes}
}

// codeTexts reads each text of a batch's own small dictionary once.
func codeTexts(dictionary *table.Dictionary, column *table.Column, keys []int64, codes []uint32) {
	if len(column.Texts) < len(column.Codes) {
		dictionary.CodeAll(column.Texts, codes)
		for row, code := range column.Codes {
			keys[row] = int64(codes[code])
		}
		return
	}
	dictionary.CodeAll(column.PlainTexts(), codes)
	for row, code := range codes {
		keys[row] = int64(code)
	}
}
