package aggregates

import (
	"math"

	"forebay/core/diag"
	"forebay/core/java"
	"forebay/core/pinot/datatype"
	"forebay/core/pinot/typed"
	"forebay/core/query"
	"forebay/core/table"
)

func addDistincts(r *registry) {
	r.addTwins("distinctCount(value)", "Counts distinct values. It is also written count(DISTINCT value).", "distinctCount(region)", distinctCount)
	r.addTwins("distinctSum(value)", "Adds the distinct values. It is also written sum(DISTINCT value).", "distinctSum(qty)", distinctSum(false))
	r.addTwins("distinctAvg(value)", "Gives the mean of the distinct values. It is also written avg(DISTINCT value).", "distinctAvg(qty)", distinctSum(true))
	r.add("distinctCountOffHeap(value[, options])", "Is distinctCount.", "distinctCountOffHeap(region)", func(c Call) (Bound, error) {
		bound, err := distinctCount(c)
		bound.Label = c.label("distinctCountOffHeap")
		return bound, err
	})
	r.addTwins("distinctCountBitmap(value)", "Counts distinct 32-bit hash codes, so values other than INT can collide.", "distinctCountBitmap(qty)", countHashCodes)
	r.addTwins("distinctCountHLL(value[, log2m])", "Estimates the distinct values with a HyperLogLog of 2^log2m registers, 256 by default. Forebay gives Pinot's own estimate.",
		"distinctCountHLL(region)", hyperLogLog)

	const estimated = "Estimates the distinct values. Forebay gives the exact count, with a warning."
	r.addTwins("distinctCountHLLPlus(value[, p[, sp]])", estimated, "distinctCountHLLPlus(region)", estimatedCount("distinctCountHLLPlus", datatype.Long, decimals|arrays))
	for _, f := range []struct {
		name   string
		result datatype.Type
		also   takes
	}{
		{"distinctCountULL", datatype.Long, decimals}, {"distinctCountCPCSketch", datatype.Long, 0}, {"distinctCountThetaSketch", datatype.Long, arrays},
		{"distinctCountSmartHLL", datatype.Int, bytes | arrays}, {"distinctCountSmartHLLPlus", datatype.Int, bytes | arrays},
		{"distinctCountSmartULL", datatype.Int, bytes | arrays},
	} {
		r.add(f.name+"(value[, options])", estimated, f.name+"(region)", estimatedCount(f.name, f.result, f.also))
	}
	const partitioned = "segmentPartitionedDistinctCount"
	r.add(partitioned+"(value)", "Adds up each segment's distinct count. Forebay counts as if there were one segment, with a warning.",
		partitioned+"(region)", estimatedCount(partitioned, datatype.Long, decimals|bytes))
}

// counted counts the distinct values of an expression, or of its elements.
func (c Call) counted(e typed.Expr, result datatype.Type) Bound {
	bound := measure(datatype.Long, query.Count(), e.Expr)
	if bound.Measure.Distinct = !e.Type.Array; e.Type.Array {
		bound.Measure.Aggregator = reduce(table.Long, tally, func(s *state) table.Value { return table.OfLong(int64(len(s.values))) })
		bound = bound.or(table.OfLong(0))
	}
	if c.MultiStage {
		return bound
	}
	return bound.as(result)
}

func distinctCount(c Call) (Bound, error) {
	if c.twin {
		c = c.ignoringNulls()
	}
	return c.counted(c.Args[0], datatype.Int), c.check(0, texts|bytes|arrays)
}

func distinctSum(mean bool) binder {
	return func(c Call) (Bound, error) {
		if c.twin {
			c = c.ignoringNulls()
		}
		add := func(s *state, v, _ table.Value) {
			s.numbers[0] += doubleOf(v)
			s.whole++
		}
		addNew := func(s *state, v, _ table.Value) {
			if tally(s, v, v); len(s.values) > int(s.whole) {
				add(s, v, v)
			}
		}
		arg := c.Args[0].Stored()
		if !arg.Type.Array { // the measure finds the new ones, in one table for all groups
			addNew = add
		}
		bound := measure(datatype.Double, reduce(table.Double, addNew, func(s *state) table.Value {
			if mean {
				return table.OfDouble(s.numbers[0] / float64(s.whole))
			}
			return table.OfDouble(s.numbers[0])
		}), arg.Expr)
		bound.Measure.Distinct = !arg.Type.Array
		if mean {
			return c.ofNone(bound, notANumber), c.check(0, arrays)
		}
		return c.declared(c.ofNone(bound, table.OfDouble(0)), c.sumType()), c.check(0, arrays)
	}
}

func countHashCodes(c Call) (Bound, error) {
	c = c.ignoringNulls()
	codes := reduce(table.Int, func(s *state, v, _ table.Value) { tally(s, table.OfInt(hashCode(v)), v) },
		func(s *state) table.Value { return table.OfInt(int32(len(s.values))) })
	bound := measure(datatype.Int, codes, c.Args[0].Stored().Expr).or(table.OfInt(0))
	return c.declared(bound, datatype.Long), c.check(0, texts|arrays)
}

func hashCode(v table.Value) int32 {
	switch bits := bitsOf(v); v.Kind() {
	case table.String:
		return java.HashCode(v.Text())
	case table.Long, table.Double:
		return int32(bits ^ bits>>32)
	default:
		return int32(bits)
	}
}

// bitsOf gives a number's bits, with the sign of a 32-bit one extended.
func bitsOf(v table.Value) uint64 {
	switch v.Kind() {
	case table.Float:
		return uint64(int32(math.Float32bits(float32(v.Float()))))
	case table.Double:
		return math.Float64bits(v.Float())
	case table.Int, table.Long:
		return uint64(v.Int())
	}
	return 0
}

func estimatedCount(name string, result datatype.Type, also takes) binder {
	return func(c Call) (Bound, error) {
		c = c.ignoringNulls()
		bound := c.counted(c.Args[0], result)
		bound.Label, bound.Warnings = c.label(name), estimateWarning(name)
		if c.twin {
			bound.Label = c.label(name + "mv")
		}
		return bound, c.checkSketched(texts | also)
	}
}

// checkSketched is check for the aggregates that read BYTES as a sketch.
func (c Call) checkSketched(allowed takes) error {
	if c.argumentType() == datatype.Bytes && allowed&bytes == 0 {
		return diag.Errorf("pinot/not-simulated", "Pinot reads BYTES as a serialized sketch here, which Forebay does not simulate")
	}
	return c.check(0, allowed)
}

func estimateWarning(name string) []diag.Diagnostic {
	return []diag.Diagnostic{diag.Warningf("pinot/estimate", "Pinot estimates %s, and Forebay gives the exact value", name).
		WithFix("Expect a nearby number from a cluster.")}
}
