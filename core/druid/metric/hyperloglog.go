package metric

import (
	"maps"
	"math"
	"math/bits"
	"slices"
	"strings"

	"forebay/core/druid/value"
	"forebay/core/expr"
	"forebay/core/java"
	"forebay/core/java/precise"
	"forebay/core/jsondoc"
	"forebay/core/query"
	"forebay/core/table"
)

// registers holds the highest rank of each bucket that has one.
type registers map[uint32]uint8

// rankBits is the low part of a fed number, below its bucket.
const rankBits = 8

// raise gives the bucket's rank before, and whether the new one is higher.
func (r *registers) raise(bucket uint32, rank uint8) (before uint8, raised bool) {
	if *r == nil {
		*r = registers{}
	}
	if before = (*r)[bucket]; rank > before {
		(*r)[bucket] = rank
	}
	return before, rank > before
}

// finaliser reads whether an estimate is rounded, and gives its kind and its making.
func (r reader) finaliser() (table.Kind, func(float64) table.Value) {
	if r.Flag("round", false) {
		return table.Long, func(estimate float64) table.Value { return table.OfLong(java.ToLong(math.Floor(estimate + 0.5))) }
	}
	return table.Double, table.OfDouble
}

const druidBuckets = 2048

// addToDruidSketch takes the bytes that have been appended.
func (f *feed) addToDruidSketch() {
	first, second := f.hash(0)
	f.add(bits.ReverseBytes64(second)%druidBuckets<<rankBits | uint64(bits.TrailingZeros64(first)+1))
}

// druidSketch is Druid's own HyperLogLog.
func (r reader) druidSketch() query.Aggregator {
	kind, finalise := r.finaliser()
	return sketching(kind, func(s *registers, fed uint64) { s.raise(uint32(fed>>rankBits), uint8(fed)) }, func(s *registers) table.Value {
		const alpha = 0.7213 / (1 + 1.079/druidBuckets)
		const denseFrom, highestRank = 128, 15
		zeros, sum := float64(druidBuckets), float64(druidBuckets)
		for _, rank := range slices.Sorted(maps.Values(*s)) {
			// A sparse sketch overlooks a rank that does not fit a register, such as that of the empty string.
			if rank <= highestRank || len(*s) >= denseFrom {
				zeros, sum = zeros-1, sum-1+math.Ldexp(1, -int(rank))
			}
		}
		if estimate := alpha * druidBuckets * druidBuckets / sum; estimate > 2.5*druidBuckets || zeros == 0 {
			return finalise(estimate)
		}
		return finalise(druidBuckets * precise.Log(druidBuckets/zeros))
	})
}

func (r reader) hyperUnique() Metric {
	input := feeding(func(f *feed, values []table.Value) error {
		value.EachText(values[0], func(text string) {
			appendUTF8(f, text)
			f.addToDruidSketch()
		})
		return nil
	})
	if r.Flag("isInputHyperUnique", false) {
		input = serialised("isInputHyperUnique")
	}
	return measure("COMPLEX<hyperUnique>", r.druidSketch(), r.field(input))
}

func (r reader) cardinality() Metric {
	var columns []expr.Expr
	for _, node := range slices.Concat(r.List("fields"), r.List("fieldNames")) {
		if node.Kind != jsondoc.String {
			r.NotSimulated(node, "a dimension spec in cardinality")
		}
		columns = append(columns, r.scope(node.Text))
	}
	row := feedValues
	if r.Flag("byRow", false) {
		row = feedRow
	}
	return measure("COMPLEX<hyperUnique>", r.druidSketch(), r.converted(feeding(row), columns...))
}

func feedValues(f *feed, values []table.Value) error {
	for _, v := range values {
		value.EachText(v, func(text string) {
			f.appendUTF16(text)
			f.addToDruidSketch()
		})
	}
	return nil
}

func feedRow(f *feed, values []table.Value) error {
	for i, v := range values {
		if i > 0 {
			f.bytes = append(f.bytes, 0)
		}
		var texts []string
		value.EachText(v, func(text string) { texts = append(texts, text) })
		slices.SortFunc(texts, java.Compare)
		f.appendUTF16(strings.Join(texts, "\x01"))
	}
	f.addToDruidSketch()
	return nil
}

// couponSketch is the HyperLogLog of DataSketches. It counts distinct coupons while they are few, and from then on
// adds to that count for each register that rises.
type couponSketch struct {
	coupons   map[uint64]bool
	registers registers
	// weight is the sum of 2 to the power of minus each register.
	estimate, weight float64
}

func (r reader) hll() Metric {
	r.Allow("shouldFinalize")
	r.Choice("tgtHllType", "HLL_4", "HLL_4", "HLL_6", "HLL_8")
	lgK := r.Whole("lgK", 12)
	if lgK < 4 || lgK > 21 {
		r.Fail(r.At("lgK"), "druid/bad-value", "lgK must be from 4 to 21")
	}
	appendText := (*feed).appendUTF16
	if r.ChoiceInAnyCase("stringEncoding", "utf16le", "utf16le", "utf8") == "utf8" {
		appendText = appendUTF8
	}
	input := dataSketchesFeed(appendText, func(first, second uint64) uint64 {
		return first%(1<<26)<<rankBits | uint64(min(bits.LeadingZeros64(second), 62)+1)
	})
	kind, finalise := r.finaliser()
	return measure("COMPLEX<HLLSketch>", sketching(kind, func(s *couponSketch, coupon uint64) { s.add(coupon, 1<<lgK) }, func(s *couponSketch) table.Value {
		if s.estimate == 0 {
			return null
		}
		return finalise(s.estimate)
	}), r.field(input))
}

func (s *couponSketch) add(coupon uint64, buckets uint32) {
	if s.registers != nil {
		s.raise(coupon, buckets)
		return
	}
	if s.coupons == nil {
		s.coupons = map[uint64]bool{}
	}
	s.coupons[coupon] = true
	if count := len(s.coupons); count > max(7, int(buckets)*3/32) {
		s.weight = float64(buckets)
		for held := range s.coupons {
			s.raise(held, buckets)
		}
		s.coupons, s.estimate = nil, couponEstimate(count)
	} else {
		s.estimate = couponEstimate(count)
	}
}

func (s *couponSketch) raise(coupon uint64, buckets uint32) {
	if before, raised := s.registers.raise(uint32(coupon>>rankBits)%buckets, uint8(coupon)); raised {
		s.estimate += float64(buckets) / s.weight
		s.weight += math.Ldexp(1, -int(uint8(coupon))) - math.Ldexp(1, -int(before))
	}
}

// couponEstimate allows for collisions, by a cubic through four of the library's measured points.
func couponEstimate(count int) (estimate float64) {
	counts := []float64{0, 1, 20, 400, 8000, 160000, 300000, 600000}
	estimates := []float64{0, 1, 20.00000094374026, 400.0003963713384, 8000.158929460209, 160063.60677637596, 300223.70715976635, 600895.593385617}
	x := float64(count)
	first := max(slices.IndexFunc(counts, func(point float64) bool { return point > x })-2, 0)
	for i := first; i < first+4; i++ {
		numerator, denominator := 1.0, 1.0
		for j := first; j < first+4; j++ {
			if j != i {
				numerator, denominator = numerator*(x-counts[j]), denominator*(counts[i]-counts[j])
			}
		}
		estimate += estimates[i] * numerator / denominator
	}
	return max(estimate, x)
}
