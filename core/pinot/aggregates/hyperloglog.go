package aggregates

import (
	"cmp"
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"forebay/core/diag"
	"forebay/core/java"
	"forebay/core/pinot/datatype"
	"forebay/core/pinot/typed"
	"forebay/core/query"
	"forebay/core/table"
)

// hyperLogLog is the estimator of stream-lib 2.9. Its registers depend neither on the order of the rows nor on
// their segments, so the estimate is the one that any cluster gives.
func hyperLogLog(c Call) (Bound, error) {
	const defaultLog2m, mostLog2m = 8, 30
	c = c.ignoringNulls()
	size, err := c.LiteralOr(1, table.OfInt(defaultLog2m))
	log2m := int(size.Int())
	switch {
	case err != nil:
	case log2m < 0 || log2m > mostLog2m:
		err = typed.WrongArgument(1, "log2m must be from 0 to %d", mostLog2m)
	case log2m < 4:
		err = diag.Errorf("pinot/not-simulated", "Forebay does not simulate a HyperLogLog with a log2m below 4")
	}
	estimator := query.Fold[registers]{
		Result: table.Long,
		Add: query.EachValue(func(r *registers, v table.Value) {
			if v.Kind() != table.List {
				r.offer(sketchHash(v), log2m)
			}
			for _, element := range v.Elements() {
				r.offer(sketchHash(element), log2m)
			}
		}),
		Value: func(r *registers) table.Value { return table.OfLong(r.cardinality(log2m)) },
	}.Aggregator()
	bound := measure(datatype.Long, estimator, c.Args[0].Stored().Expr).or(table.OfLong(0))
	if bound.Label = c.label("distinctCountHLL"); c.twin {
		bound.Label = c.label("distinctCountHLLMV")
	}
	return bound, cmp.Or(err, c.checkSketched(decimals|texts|arrays))
}

// sketchHash hashes a number's eight bytes, or text.
func sketchHash(v table.Value) uint32 {
	if v.Kind().Storage() == table.InTexts {
		return murmur(^uint32(len(v.Text())), v.Text())
	}
	var word [8]byte
	binary.LittleEndian.PutUint64(word[:], bitsOf(v))
	return murmur(0, string(word[:]))
}

// murmur differs from MurmurHash2 in its last bytes, which stream-lib takes in reverse order and with their signs.
func murmur(hash uint32, text string) uint32 {
	const multiplier = 0x5bd1e995
	for ; len(text) >= 4; text = text[4:] {
		word := binary.LittleEndian.Uint32([]byte(text[:4])) * multiplier
		hash = hash*multiplier ^ (word^word>>24)*multiplier
	}
	if text != "" {
		for i := range len(text) {
			hash ^= uint32(int8(text[len(text)-1-i])) << (8 * i)
		}
		hash *= multiplier
	}
	hash = (hash ^ hash>>13) * multiplier
	return hash ^ hash>>15
}

// registers lists the hashes as they come, until a rank for each register takes less memory.
type registers struct {
	hashes []uint32
	ranks  []uint8
}

func (r *registers) offer(hash uint32, log2m int) {
	if r.ranks != nil {
		register := &r.ranks[hash>>(32-log2m)]
		*register = max(*register, rankOf(hash, log2m))
		return
	}
	if r.hashes = append(r.hashes, hash); 4*len(r.hashes) >= 1<<log2m {
		hashes := r.hashes
		*r = registers{ranks: make([]uint8, 1<<log2m)}
		for _, hash := range hashes {
			r.offer(hash, log2m)
		}
	}
}

func rankOf(hash uint32, log2m int) uint8 {
	return uint8(bits.LeadingZeros32(hash<<log2m|(1<<(log2m-1)+1)) + 1)
}

// used gives a rank for each register that has one, and perhaps zeros.
func (r *registers) used(log2m int) []uint8 {
	if r.ranks != nil {
		return r.ranks
	}
	slices.Sort(r.hashes) // a register's least hash has its greatest rank
	r.hashes = slices.CompactFunc(r.hashes, func(a, b uint32) bool { return a>>(32-log2m) == b>>(32-log2m) })
	ranks := make([]uint8, len(r.hashes))
	for i, hash := range r.hashes {
		ranks[i] = rankOf(hash, log2m)
	}
	return ranks
}

func (r *registers) cardinality(log2m int) int64 {
	m := math.Ldexp(1, log2m)
	zeros, total := m, m
	for _, rank := range r.used(log2m) {
		if rank > 0 {
			zeros, total = zeros-1, total-1+1/float64(uint64(1)<<rank)
		}
	}
	alpha := 0.7213 / (1 + 1.079/m)
	if small := [...]float64{4: 0.673, 0.697, 0.709}; log2m < len(small) {
		alpha = small[log2m]
	}
	estimate := alpha * m * m * (1 / total)
	if estimate <= 2.5*m {
		estimate = m * math.Log(m/zeros)
	}
	return java.ToLong(math.Floor(estimate + 0.5))
}
