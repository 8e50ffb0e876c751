// Package aggregates is the registry of DPL's aggregates, which stats, eventstats, streamstats and the charts share.
// Each takes a column of any kind and skips nulls. Except for count, a multivalue adds each of its elements.
package aggregates

import (
	"slices"
	"strings"
	"sync"

	"forebay/core/dpl/eval/loose"
	"forebay/core/query"
	"forebay/core/table"
)

// Aggregate is one entry of the registry.
type Aggregate struct {
	Name      string
	Signature string
	// Aliases are other spellings of the name.
	Aliases []string
	Doc     string
	// Example is a call, and Result its value as JSON over the values 4, 1, 4 and 11 of x, newest first, 10 s apart.
	Example string
	Result  string
	Traits
	Fold func(Setup) query.Aggregator
}

// Setup is what one use of an aggregate is given.
type Setup struct {
	// Constant follows the value, if the aggregate has one.
	Constant float64
	// Skip is told of each value that an aggregate of numbers passes over.
	Skip func(table.Value)
}

// Traits say what an aggregate needs besides its value.
type Traits uint8

// The traits.
const (
	// Ordered aggregates depend on the order of the rows.
	Ordered Traits = 1 << iota
	// Timed aggregates take _time after the value.
	Timed
	// Ranked aggregates have a percentage in their name, and take it after the value.
	Ranked
	// Spanned aggregates take the seconds of a bucket after the value.
	Spanned
	// Sharing aggregates keep values as they are given. All others copy what they keep.
	Sharing
	// Hidden aggregates are called by commands only.
	Hidden
)

// Has reports whether a trait is among these.
func (t Traits) Has(trait Traits) bool { return t&trait != 0 }

// All lists the aggregates, the hidden ones too.
var All = sync.OnceValue(func() []*Aggregate {
	var all []*Aggregate
	add := func(names, doc, result string, traits Traits, fold func(Setup) query.Aggregator) {
		spellings := strings.Fields(names)
		a := &Aggregate{Name: spellings[0], Aliases: spellings[1:], Doc: doc, Result: result, Traits: traits, Fold: fold}
		if a.Signature, a.Example = a.Name+"(field)", a.Name+"(x)"; traits.Has(Ranked) {
			a.Signature, a.Example = a.Name+"N(field)", a.Name+"75(x)"
		}
		all = append(all, a)
	}
	add("count c", "Counts the values; a multivalue counts once. A bare `count` counts rows, and `count(eval(condition))` those that meet it.", "4", 0, plain(query.Count))
	add("dc distinct_count", "Counts distinct texts.", "3", 0, plain(distinctCount))
	add("estdc", "Is `dc`. Forebay counts exactly where a cluster estimates.", "3", 0, plain(distinctCount))
	add("estdc_error", "Is the relative error of `estdc`, so always 0.", "0", 0, plain(noError))
	add("sum", "Adds the numbers: exactly if all are integers, and else as doubles.", "20", 0, sum)
	add("avg mean", "Averages the numbers.", "5", 0, mean)
	add("sumsq", "Adds the squares of the numbers.", "154", 0, sumOfSquares)
	add("var", "Gives the sample variance, which is null for one number.", "18", 0, spread(true, false))
	add("varp", "Gives the population variance.", "13.5", 0, spread(false, false))
	add("stdev", "Gives the sample standard deviation.", "4.242640687119285", 0, spread(true, true))
	add("stdevp", "Gives the population standard deviation.", "3.6742346141747673", 0, spread(false, true))
	add("min", "Gives the least number or, if any value is not a number, the least such text.", "1", 0, extreme(-1))
	add("max", "Is `min` for the greatest.", "11", 0, extreme(1))
	add("range", "Gives the greatest number minus the least.", "10", 0, valueRange)
	add("median", "Is `exactperc50`.", "4", 0, func(s Setup) query.Aggregator { return exactPercentile(Setup{50, s.Skip}) })
	add("exactperc", "Sorts the n numbers and takes position N% of n−1, rounded half down. If n is even, it averages that and the next.",
		"7.5", Ranked, exactPercentile)
	add("perc p upperperc", "Gives the least number that N% of the numbers do not exceed.", "4", Ranked, percentile)
	add("mode", "Gives the commonest value; of equally common ones, the least as text.", "4", 0, plain(mode))
	add("first", "Gives the first value, which is the newest unless the rows were sorted.", "4", Ordered|Sharing, func(Setup) query.Aggregator { return query.First(table.Mixed) })
	add("last", "Gives the last value.", "11", Ordered|Sharing, func(Setup) query.Aggregator { return query.Last(table.Mixed) })
	add("earliest", "Gives the value with the least `_time`, or empty text if there are no rows at all.", "11", Timed, inTime(func(e *ends) table.Value { return e.valueAt(e.earliest) }))
	add("latest", "Gives the value with the greatest `_time`.", "4", Timed, inTime(func(e *ends) table.Value { return e.valueAt(e.latest) }))
	add("earliest_time", "Gives the `_time` of `earliest`, in whole epoch seconds.", "1713263110", Timed, inTime(func(e *ends) table.Value { return e.earliest.seconds() }))
	add("latest_time", "Gives the `_time` of `latest`, in whole epoch seconds.", "1713263140", Timed, inTime(func(e *ends) table.Value { return e.latest.seconds() }))
	add("rate", "Gives `latest` minus `earliest`, per second between them.", "-0.23333333333333334", Timed, inTime((*ends).rate))
	add("values", "Gives the distinct texts in text order, one to a line.", `"1\n11\n4"`, 0, plain(distinctValues))
	add("list", "Gives the first 100 texts in order, one to a line.", `"4\n1\n4\n11"`, Ordered, plain(list))
	add("per_second", "In `timechart`, gives the sum per second of the bucket. The example's span is 40 s.", "0.5", Spanned, per(1))
	add("per_minute", "Is `per_second` for a minute.", "30", Spanned, per(60))
	add("per_hour", "Is `per_second` for an hour.", "1800", Spanned, per(60*60))
	add("per_day", "Is `per_second` for a day.", "43200", Spanned, per(24*60*60))
	add("collect", "Gives all values in order, as a multivalue.", "[4,1,4,11]", Ordered|Sharing|Hidden, plain(collect))
	add("wma", "Averages the numbers, the k-th with the weight k.", "6.2", Ordered|Hidden, weightedMean)
	add("ema", "Gives the exponential moving average for a period.", "4.107340720221607", Ordered|Ranked|Hidden, exponentialMean)
	add("forecast", "Gives a Kalman filter's prediction for the last row and its deviation: of a level for 1, with a trend for 2.", "",
		Ordered|Ranked|Hidden, forecast)
	return all
})

// Lookup finds an aggregate by its name or an alias, without a percentage.
func Lookup(name string) (*Aggregate, bool) {
	for _, a := range All() {
		if a.Name == name || slices.Contains(a.Aliases, name) {
			return a, true
		}
	}
	return nil, false
}

func plain(fold func() query.Aggregator) func(Setup) query.Aggregator {
	return func(Setup) query.Aggregator { return fold() }
}

// eachElement makes a Fold's Add from a function of each value, or each element of a multivalue, that is not null.
func eachElement[State any](add func(*State, table.Value)) func([]State, []uint32, []table.Column, []int32) {
	return query.EachValue(func(state *State, v table.Value) {
		if v.Kind() != table.List {
			add(state, v)
		}
		for _, element := range v.Elements() {
			if !element.IsNull() {
				add(state, element)
			}
		}
	})
}

// eachFloat is eachElement for the values that are numbers.
func eachFloat[State any](setup Setup, add func(*State, float64)) func([]State, []uint32, []table.Column, []int32) {
	return eachElement(func(state *State, v table.Value) {
		if f, ok := loose.Float(v); ok {
			add(state, f)
		} else {
			setup.Skip(v)
		}
	})
}

// owned gives a value that shares no memory with the input.
func owned(v table.Value) table.Value {
	if v.Kind().Storage() == table.InTexts {
		return table.OfTexts(v.Kind(), strings.Clone(v.Text()))
	}
	if v.IsContainer() {
		return new(table.Arena).Copy(v)
	}
	return v
}
