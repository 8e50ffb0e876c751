package aggregates

import (
	"math"

	"forebay/core/dpl/eval/loose"
	"forebay/core/query"
	"forebay/core/table"
)

// weightedMean gives the k-th number the weight k.
func weightedMean(setup Setup) query.Aggregator {
	type state struct{ count, sum, weighted float64 }
	merge := func(s, later *state) {
		*s = state{s.count + later.count, s.sum + later.sum, s.weighted + later.weighted + float64(s.count*later.sum)}
	}
	return query.Fold[state]{
		Result: table.Double, Merge: merge,
		Add: eachFloat(setup, func(s *state, x float64) { merge(s, &state{1, x, x}) }),
		Value: func(s *state) table.Value {
			if s.count == 0 {
				return table.Value{}
			}
			return table.OfDouble(s.weighted / (s.count * (s.count + 1) / 2))
		},
	}.Aggregator()
}

// exponentialMean starts at the first number, and moves 2/(period+1) of the way to each later one.
func exponentialMean(s Setup) query.Aggregator {
	return query.Fold[table.Value]{
		Result: table.Double,
		Add: eachFloat(s, func(mean *table.Value, x float64) {
			if !mean.IsNull() {
				x = mean.Float() + 2*(x-mean.Float())/(s.Constant+1)
			}
			*mean = table.OfDouble(x)
		}),
		Value: func(mean *table.Value) table.Value { return *mean },
	}.Aggregator()
}

// The variances by which level and slope drift from row to row, as multiples of that of an observation's noise.
const (
	levelDrift = 0.5
	slopeDrift = 0.05
	// unknownSlope is the variance of the slope before the second observation.
	unknownSlope = 100
)

// kalman follows a level and a slope. Without a trend the slope stays 0.
type kalman struct {
	level, slope float64
	// The covariances of the estimate, as multiples of the noise's variance.
	ofLevel, ofBoth, ofSlope float64
	// squares sums the scaled errors of prediction, from which the noise's variance is estimated.
	squares      float64
	observations int
	// expected and spread are the prediction for the latest row, made before it was seen.
	expected, spread float64
}

func (k *kalman) step(x float64, observed, trend bool) {
	if k.observations == 0 {
		if observed {
			*k = kalman{level: x, ofLevel: 1, observations: 1, expected: x}
		}
		if trend {
			k.ofSlope = unknownSlope
		}
		return
	}
	k.level += k.slope
	k.ofLevel, k.ofBoth = k.ofLevel+2*k.ofBoth+k.ofSlope+levelDrift, k.ofBoth+k.ofSlope
	if trend {
		k.ofSlope += slopeDrift
	}
	variance := k.ofLevel + 1
	k.expected, k.spread = k.level, math.Sqrt(variance*k.squares/float64(max(k.observations-1, 1)))
	if !observed {
		return
	}
	miss := x - k.level
	k.squares, k.observations = k.squares+miss*miss/variance, k.observations+1
	k.level, k.slope = k.level+k.ofLevel*miss/variance, k.slope+k.ofBoth*miss/variance
	k.ofLevel, k.ofBoth, k.ofSlope = k.ofLevel/variance, k.ofBoth/variance, k.ofSlope-k.ofBoth*k.ofBoth/variance
}

// forecast gives a tuple of the last row's prediction and its standard deviation. The order is 1 for a level, and 2 with a trend.
func forecast(order Setup) query.Aggregator {
	return query.Fold[kalman]{
		Result: table.List,
		Add: query.EachValue(func(k *kalman, v table.Value) {
			x, observed := loose.Float(v)
			k.step(x, observed, order.Constant == 2)
		}),
		Value: func(k *kalman) table.Value {
			if k.observations == 0 {
				return table.Value{}
			}
			return table.OfList([]table.Value{table.OfDouble(k.expected), table.OfDouble(k.spread)})
		},
	}.Aggregator().SeeingNulls()
}
