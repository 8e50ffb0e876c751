package query

import (
	"encoding/binary"
	"math"
	"math/bits"

	"forebay/core/table"
)

// Grouper numbers distinct keys 0, 1, 2… in the order in which it meets them, over any number of batches.
// Nulls are equal, floats compare by their bits, and an Int equals the same Long. A key may be stored differently
// from batch to batch. The zero Grouper is ready.
type Grouper struct {
	columns []keyColumn
	// pairs[i] numbers the pairs of a group of the first i+1 columns and a value of the next.
	pairs  []pairing
	count  int
	groups []uint32
	// ahead counts the batches that are expected after the current one.
	ahead int
}

// Expect tells how many batches are coming, so that room for their keys is made in fewer steps.
func (g *Grouper) Expect(batches int) { g.ahead = batches }

// likely gives the number of groups to make room for.
func (g *Grouper) likely() int {
	switch {
	case len(g.pairs) > 0:
		return g.pairs[len(g.pairs)-1].likely
	case len(g.columns) > 0:
		return g.columns[0].numbering.likely
	}
	return 0
}

// Count gives the number of groups so far.
func (g *Grouper) Count() int { return g.count }

// Number gives the group of each row, in a slice that the next call reuses. With no keys, there is one group.
func (g *Grouper) Number(keys []table.Column, rows int) []uint32 {
	g.groups = grown(g.groups, rows)
	switch {
	case len(keys) == 0:
		g.count = 1
	case rows <= 2*batchRows:
		g.numberBatch(keys, g.groups)
	default: // in parts, which keeps the buffers small and lets the first foretell the rest
		g.ahead = max(g.ahead, (rows+batchRows-1)/batchRows)
		for start := 0; start < rows; start += batchRows {
			end := min(start+batchRows, rows)
			g.numberBatch(table.Batch{Columns: keys}.Slice(start, end).Columns, g.groups[start:end])
		}
	}
	return g.groups
}

func (g *Grouper) numberBatch(keys []table.Column, groups []uint32) {
	rows, scratch := len(groups), table.BorrowScratch()
	defer scratch.Return()
	integers, values := table.Room[int64](scratch, rows), table.Room[uint32](scratch, rows)
	if g.columns == nil {
		g.columns, g.pairs = make([]keyColumn, len(keys)), make([]pairing, len(keys)-1)
	}
	g.ahead = max(g.ahead-1, 0)
	earlier := &g.columns[0].numbering
	g.columns[0].number(&keys[0], integers, groups)
	earlier.foresee(rows, g.ahead)
	for i := range g.pairs {
		column, pairs := &g.columns[i+1], &g.pairs[i]
		column.number(&keys[i+1], integers, values)
		column.numbering.foresee(rows, g.ahead)
		pairs.makeRoom(column.numbering.count())
		shift := pairs.valueBits & 63
		paired := integers[:len(groups)]
		for row, group := range groups {
			paired[row] = int64(group)<<shift | int64(values[row])
		}
		pairs.likelyHighest = int64(earlier.likely) << shift
		numberWithin(&pairs.numbering, paired, nil, groups, 0, int64(earlier.count())<<shift-1, 0)
		pairs.foresee(rows, g.ahead)
		earlier = &pairs.numbering
	}
	g.count = earlier.count()
}

// pairing numbers integers that hold a group above a value. With no bits to spare they lie close, and need no hashing.
type pairing struct {
	numbering
	valueBits int
}

// makeRoom numbers the known pairs again, in their order, if so many values need more bits.
func (p *pairing) makeRoom(values int) {
	needed := bits.Len(uint(max(values, 1) - 1))
	if needed <= p.valueBits {
		return
	}
	if p.slots != nil { // hashed pairs need not lie close, so this is the last time
		needed = 31
	}
	known := p.keys
	for i, key := range known {
		known[i] = key>>p.valueBits<<needed | key&(1<<p.valueBits-1)
	}
	p.numbering, p.valueBits = numbering{foreseenAt: p.foreseenAt, likely: p.likely}, needed
	p.number(known, nil, make([]uint32, len(known)))
}

// firstRows lists the row that opens each group, given how many groups there were before the batch.
func firstRows(scratch *table.Scratch, groups []uint32, before, after int) []int32 {
	rows, count := table.Room[int32](scratch, after-before), 0
	for row := 0; count < len(rows); row++ {
		rows[count] = int32(row)
		count += int(uint64(before+count-1-int(groups[row])) >> 63)
	}
	return rows
}

// keyColumn numbers the values of one key.
type keyColumn struct {
	// kind is that of the first batch, or Mixed once another has been stored differently.
	kind      table.Kind
	numbering numbering
	// shared is the one dictionary of all batches so far. Its codes serve as they are, and no string is read.
	shared []string
	// texts takes over, with the same codes, when other strings come.
	texts   *table.Dictionary
	encoded []byte
}

func (k *keyColumn) number(column *table.Column, scratch []int64, out []uint32) {
	if k.numbering.count() == 0 {
		k.kind = column.Kind
	} else if column.Kind.Storage() != k.kind.Storage() {
		k.mix()
		column = new(column.AsMixed())
	}
	keys := scratch
	switch column.Kind.Storage() {
	case table.InInts:
		keys = column.Ints
	case table.InFloats:
		for row, f := range column.Floats {
			keys[row] = floatBits(f)
		}
	case table.InTexts:
		if column.Codes != nil && k.texts == nil && (k.shared == nil || table.SameDictionary(k.shared, column.Texts)) {
			k.shared = column.Texts
			numberWithin(&k.numbering, column.Codes, column.Nulls, out, 0, int64(len(k.shared)-1), len(k.shared))
			return
		}
		codeTexts(k.dictionary(), column, keys, out)
	case table.InValues:
		k.codeValues(column.Values, keys, out)
	}
	k.numbering.number(keys, column.NullRows(), out)
}

// mix numbers the known keys again as values, in their order.
func (k *keyColumn) mix() {
	if k.kind.Storage() == table.InValues {
		return
	}
	known := table.Blank(table.Mixed, k.numbering.count())
	for number, key := range k.numbering.keys {
		switch storage := k.kind.Storage(); {
		case number+1 == int(k.numbering.nullPlusOne):
		case storage == table.InInts:
			known.Values[number] = table.OfInts(k.kind, key)
		case storage == table.InFloats:
			known.Values[number] = table.OfFloats(k.kind, math.Float64frombits(uint64(key)))
		default:
			known.Values[number] = table.OfTexts(k.kind, k.dictionary().Texts()[key])
		}
	}
	*k = keyColumn{kind: table.Mixed}
	k.number(&known, make([]int64, known.Len()), make([]uint32, known.Len()))
}

// codeValues lets a string stand for itself, and any other value for its encoding. The key's lowest bit says which.
func (k *keyColumn) codeValues(values []table.Value, keys []int64, codes []uint32) {
	var texts [256]string
	for start := 0; start < len(values); start += len(texts) {
		part := values[start:min(start+len(texts), len(values))]
		k.encoded = k.encoded[:0]
		for i, v := range part {
			if texts[i], keys[start+i] = v.Text(), 0; v.Kind() != table.String {
				before := len(k.encoded)
				k.encoded = AppendKey(k.encoded, v)
				texts[i], keys[start+i] = table.View(k.encoded[before:]), 1
			}
		}
		k.dictionary().CodeAll(texts[:len(part)], codes[start:])
	}
	for row, code := range codes {
		keys[row] |= int64(code) << 1
	}
}

func (k *keyColumn) dictionary() *table.Dictionary {
	if k.texts == nil {
		k.texts = new(table.Dictionary)
		for _, text := range k.shared {
			k.texts.Code(text)
		}
	}
	k.texts.Expect(k.numbering.likely)
	return k.texts
}

// floatBits gives all NaNs one pattern.
func floatBits(f float64) int64 {
	if math.IsNaN(f) {
		f = math.NaN()
	}
	return int64(math.Float64bits(f))
}

// AppendKey writes bytes that two values share only if they are the same key.
func AppendKey(out []byte, v table.Value) []byte {
	kind := v.Kind()
	if kind == table.Int {
		kind = table.Long
	}
	out = append(out, byte(kind))
	switch kind.Storage() {
	case table.InInts:
		return binary.AppendVarint(out, v.Int())
	case table.InFloats:
		return binary.AppendVarint(out, floatBits(v.Float()))
	case table.InTexts:
		return append(binary.AppendUvarint(out, uint64(len(v.Text()))), v.Text()...)
	default:
		out = binary.AppendUvarint(out, uint64(len(v.Elements())+len(v.Members())))
		for _, element := range v.Elements() {
			out = AppendKey(out, element)
		}
		for _, member := range v.Members() {
			out = AppendKey(AppendKey(out, table.OfString(member.Key)), member.Value)
		}
		return out
	}
}
