package forms

import (
	"math"
	"slices"
	"strconv"
	"sync"

	"forebay/core/dpl/spark/sql"
	"forebay/core/table"
)

// Measure is one aggregate of a group or a window.
type Measure struct {
	Function string
	// Value is a single value, or a multivalue for an aggregate that TakesLists. It is null in rows that do not count.
	Value sql.Expr
	// Time is the timestamp of a timed aggregate, and Constant the percentage or the span of another.
	Time     sql.Expr
	Constant float64
	// Place gives what rises along the rows.
	Place func() sql.Expr
	// Over is the name of the window, if there is one.
	Over string
	// Stateful says that the aggregate may run on a stream, which like a window has no DISTINCT.
	Stateful bool
}

var aggregateForms = sync.OnceValue(func() map[string]func(Measure) sql.Expr {
	ofFloats := func(template string) func(Measure) sql.Expr {
		return func(m Measure) sql.Expr { return m.fold(sql.Double, template, m.floats()) }
	}
	per := func(seconds float64) func(Measure) sql.Expr {
		return func(m Measure) sql.Expr {
			return sql.New(sql.Double, "@1 * @2 / @3", sql.Float(m.sum()), sql.Literal(table.OfDouble(seconds)), sql.Literal(table.OfDouble(m.Constant)))
		}
	}
	return map[string]func(Measure) sql.Expr{
		"count": func(m Measure) sql.Expr { return m.fold(sql.Long, "count(@1)", m.Value) },
		"dc":    Measure.distinctCount, "estdc": Measure.distinctCount,
		"estdc_error": func(m Measure) sql.Expr { return sql.New(sql.Double, "@1 * 0D", m.fold(sql.Long, "count(1)")) },
		"sum":         Measure.sum,
		"avg":         ofFloats("avg(@1)"), "sumsq": ofFloats("sum(pow(@1, 2))"),
		"var": ofFloats("var_samp(@1)"), "varp": ofFloats("var_pop(@1)"), "stdev": ofFloats("stddev_samp(@1)"), "stdevp": ofFloats("stddev_pop(@1)"),
		"min": Measure.extreme, "max": Measure.extreme,
		"range": func(m Measure) sql.Expr {
			number := exactly(m.Value)
			return calculate("@1 - @2", m.fold(number.Type, "max(@1)", number), m.fold(number.Type, "min(@1)", number))
		},
		"median":    func(m Measure) sql.Expr { return m.exactPercentile(50) },
		"exactperc": func(m Measure) sql.Expr { return m.exactPercentile(m.Constant) },
		"perc":      Measure.percentile,
		"mode":      Measure.mode,
		"first":     func(m Measure) sql.Expr { return m.inOrder("min_by") },
		"last":      func(m Measure) sql.Expr { return m.inOrder("max_by") },
		"earliest":  func(m Measure) sql.Expr { return m.inTime("") }, "latest": func(m Measure) sql.Expr { return m.inTime("-") },
		"earliest_time": func(m Measure) sql.Expr { return wholeSeconds(m.end("min")) },
		"latest_time":   func(m Measure) sql.Expr { return wholeSeconds(m.end("max")) },
		"rate": func(m Measure) sql.Expr {
			change := sql.Float(calculate("@1 - @2", m.inTime("-"), m.inTime("")))
			return sql.New(sql.Double, "try_divide(@1, (unix_micros(@2) - unix_micros(@3)) / 1E6)", change, m.end("max"), m.end("min"))
		},
		"values": func(m Measure) sql.Expr {
			return sql.Text(sql.Filled(sql.SortedBy(m.fold(sql.ListOf(sql.String), "collect_set(@1)", sql.Text(m.Value)), sql.Collated)))
		},
		"list": func(m Measure) sql.Expr {
			return sql.Text(sql.New(sql.ListOf(sql.String), "slice(@1, 1, 100)", m.collect(sql.Text(m.Value))))
		},
		"collect": func(m Measure) sql.Expr { return m.collect(m.Value) },
		"wma": func(m Measure) sql.Expr {
			return sql.Share(m.collect(sql.Float(m.Value)), func(numbers sql.Expr) sql.Expr {
				weighted := sql.Lambda2(sql.Double, sql.Long, func(x, position sql.Expr) sql.Expr { return sql.New(sql.Double, "@1 * (@2 + 1)", x, position) })
				return sql.New(sql.Double, "@1 / (size(@2) * (size(@2) + 1D) / 2)", total(sql.Call(numbers.Type, "transform", numbers, weighted)), numbers)
			})
		},
		"ema": func(m Measure) sql.Expr {
			next := sql.Lambda2(sql.Double, sql.Double, func(mean, x sql.Expr) sql.Expr {
				return sql.New(sql.Double, "coalesce(@1 + 2 * (@2 - @1) / @3, @2)", mean, x, sql.Literal(table.OfDouble(m.Constant+1)))
			})
			return sql.Call(sql.Double, "aggregate", m.collect(sql.Float(m.Value)), sql.NullOf(sql.Double), next)
		},
		"per_second": per(1), "per_minute": per(60), "per_hour": per(60 * 60), "per_day": per(24 * 60 * 60),
	}
})

// TakesLists reports whether an aggregate takes a multivalue as one value.
func TakesLists(function string) bool {
	return slices.Contains([]string{"count", "first", "last", "earliest", "latest", "earliest_time", "latest_time", "rate"}, function)
}

// SQL writes the aggregate.
func (m Measure) SQL() sql.Expr {
	if what, refused := Refused[m.Function]; refused {
		sql.Refuse("%s", what)
	}
	if m.Value.Type == sql.Null {
		m.Value = sql.NullOf(sql.Long)
	}
	return aggregateForms()[m.Function](m)
}

// fold calls one of Spark's aggregates.
func (m Measure) fold(t sql.Type, template string, args ...sql.Expr) sql.Expr {
	if m.Over != "" {
		template += " OVER " + m.Over
	}
	return sql.Verbatim(t, template, args...)
}

func (m Measure) floats() sql.Expr {
	if m.Value.Type == sql.Long {
		return m.Value
	}
	return sql.Float(m.Value)
}

// by gives the value, of those that are not null, with the least or the greatest key.
func (m Measure) by(function string, value, key sql.Expr) sql.Expr {
	return m.fold(value.Type, function+"(@1, @2)", value, sql.When(sql.Present(value), key))
}

// inOrder gives the first or the last value. Only a window takes its rows in order.
func (m Measure) inOrder(by string) sql.Expr {
	if m.Over != "" {
		return m.fold(m.Value.Type, m.Function+"(@1, true)", m.Value)
	}
	return m.by(by, m.Value, m.Place())
}

func (m Measure) distinctCount() sql.Expr {
	value := m.Value
	if value.Tagged() {
		value = sql.Text(value)
	}
	if m.Over == "" && !m.Stateful {
		return m.fold(sql.Long, "count(DISTINCT @1)", value)
	}
	return sql.New(sql.Long, "bigint(size(@1))", m.fold(value.Type, "collect_set(@1)", value))
}

// sum is exact if all numbers are integers, and else a double.
func (m Measure) sum() sql.Expr {
	if t := m.Value.Type; t == sql.Long || t == sql.Double {
		return m.fold(t, "sum(@1)", m.Value)
	}
	double := sql.Float(m.Value)
	whole := sql.Helper("integer(text)", "A text as an integer of 64 bits, or null if it is not one.", func(p []sql.Expr) sql.Expr {
		return sql.New(sql.Long, "CASE WHEN @1 % 1 = 0 AND @2 % 1 = 0 THEN try_cast(@2 AS BIGINT) END", sql.Float(p[0]), sql.New(sql.Decimal, "try_cast(@1 AS "+sql.Decimal.Name()+")", p[0]))
	}, sql.Text(m.Value))
	if m.Value.Tagged() { // a stored double makes the sum one, even if it is whole
		whole = sql.When(not(sql.Matches(m.Value, shortFraction)), whole)
	}
	exact := sql.Verbatim(sql.Bool, "@1 = @2", m.fold(sql.Long, "count(@1)", whole), m.fold(sql.Long, "count(@1)", double))
	integers := sql.Cast(m.fold(sql.Decimal, "sum(CAST(@1 AS DECIMAL(19,0)))", whole), sql.String)
	return concat(sql.Quoted(string(sql.NumberTag)), sql.If(exact, integers, sql.Text(m.fold(sql.Double, "sum(@1)", double)))).As(sql.Numbers)
}

// extreme prefers what is not a number.
func (m Measure) extreme() sql.Expr {
	v, by := m.Value, m.Function+"_by(@1, @2)"
	switch {
	case v.Type == sql.Numbers:
		return m.fold(v.Type, by, v, sql.Rank(v))
	case v.IsNumber() || v.Type == sql.Bool:
		return m.fold(v.Type, m.Function+"(@1)", v)
	}
	tagged := sql.Convert(v, sql.Mixed)
	number := sql.Helper("as_number(tagged)", "A tagged text as the number that it reads as.", func(p []sql.Expr) sql.Expr {
		return sql.If(sql.HasTag(p[0], sql.StringTag), concat(sql.Quoted(string(sql.NumberTag)), MatchKey(p[0])).As(sql.Mixed), p[0])
	}, m.fold(sql.Mixed, by, tagged, sql.Rank(v)))
	return sql.Coalesce(m.fold(sql.Mixed, by, tagged, sql.When(noNumber(v), sql.Collated(v))), number)
}

func (m Measure) exactPercentile(percent float64) sql.Expr {
	sorted := sql.Call(sql.ListOf(sql.Double), "sort_array", m.fold(sql.ListOf(sql.Double), "collect_list(nanvl(@1, NULL))", sql.Float(m.Value)))
	return sql.Helper("percentile(sorted, percent)", "DPL's exact percentile of sorted numbers.", func(p []sql.Expr) sql.Expr {
		position := sql.New(sql.Long, "int(ceil(@2 * (size(@1) - 1) / 100 - 0.5D))", p...)
		return sql.New(sql.Double, "if(size(@1) % 2 = 0 AND @2 + 1 < size(@1), (get(@1, @2) + get(@1, @2 + 1)) / 2, get(@1, @2))", p[0], position)
	}, sorted, sql.Literal(table.OfDouble(percent)))
}

// PercentileAccuracy says that an estimated percentile's rank is off by at most one in so many values.
const PercentileAccuracy = 10_000

func (m Measure) percentile() sql.Expr {
	// Spark takes the rank ceil(share × count), and a share such as 0.07 lies just above its decimal.
	share := m.Constant / 100
	for count := 1.0; count <= PercentileAccuracy; count++ {
		if math.Ceil(share*count) > math.Ceil(m.Constant*count/100) {
			share = math.Nextafter(share, 0)
		}
	}
	call := "percentile_approx(@1, " + strconv.FormatFloat(share, 'f', -1, 64) + "D)"
	estimate := m.fold(sql.Double, call, sql.Float(m.Value))
	if m.Value.Type == sql.Double {
		return estimate
	}
	estimate = sql.Helper("exact(x)", "A double that is sure to be the number that it was made of.", func(p []sql.Expr) sql.Expr {
		return sql.New(sql.Double, "if(abs(@1) >= 9007199254740992D, @2, @1)", p[0], sql.Fail(sql.Double, "a percentile is too large to be exact on Spark", p[0]))
	}, estimate)
	if m.Value.Type == sql.Long {
		return sql.Cast(estimate, sql.Long)
	}
	return sql.Number(estimate)
}

// mode takes the least text among the commonest.
func (m Measure) mode() sql.Expr {
	text := m.fold(sql.String, "mode(@1, true)", sql.Text(m.Value))
	switch t := m.Value.Type; t {
	case sql.String:
		return text
	case sql.Numbers:
		return concat(sql.Quoted(string(sql.NumberTag)), text).As(t)
	case sql.Timestamp:
		return sql.Instant(text)
	case sql.Mixed:
		return sql.Share(text, func(text sql.Expr) sql.Expr {
			same := sql.Keep(m.fold(sql.ListOf(t), "collect_set(@1)", m.Value), func(v sql.Expr) sql.Expr { return asTexts("=", v, text) })
			return sql.Call(t, "array_min", same)
		})
	default:
		return sql.Cast(text, t)
	}
}

// inTime gives the earliest value or, with a minus sign, the latest. Of equal times, the first row counts.
func (m Measure) inTime(sign string) sql.Expr {
	return m.by("min_by", m.Value, sql.When(sql.Present(m.Time), sql.New(sql.Null, "struct("+sign+"unix_micros(@1), @2)", m.Time, m.Place())))
}

func (m Measure) end(function string) sql.Expr {
	return m.fold(sql.Timestamp, function+"(@1)", sql.When(sql.Present(m.Value), m.Time))
}

func (m Measure) collect(value sql.Expr) sql.Expr {
	list := sql.ListOf(value.Type)
	if m.Over != "" { // a window takes its rows in order
		return sql.Filled(m.fold(list, "collect_list(@1)", value))
	}
	placed := sql.When(sql.Present(value), sql.New(value.Type, "named_struct('place', @1, 'value', @2)", m.Place(), value))
	return sql.Filled(sql.New(list, "sort_array(@1).value", m.fold(list, "collect_list(@1)", placed)))
}
