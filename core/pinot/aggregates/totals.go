package aggregates

import (
	"cmp"
	"math"

	"forebay/core/diag"
	"forebay/core/expr"
	"forebay/core/java/decimal"
	"forebay/core/pinot/datatype"
	"forebay/core/pinot/typed"
	"forebay/core/query"
	"forebay/core/table"
)

func addTotals(r *registry) {
	counting := r.add("count([value])", "Counts rows. With null handling, count(value) leaves out those where it is null.", "count(*)", count)
	counting.Window = over(count)
	r.add("countMV(values)", "Counts the elements of a multi-value column.", "countMV(sizes)", countElements)
	r.addTwins("sum(value)", "Adds in 64-bit floating point, so digits above 2^53 are lost.", "sum(qty)", sum).Window = over(sum)
	r.add("sumInt(value)", "Adds values read as INT to a LONG.", "sumInt(qty)", sumWhole(datatype.Int, 0))
	r.add("sumLong(value)", "Adds values read as LONG, exactly. The sum wraps.", "sumLong(ts)", sumWhole(datatype.Long, arrays))
	r.add("sumPrecision(value[, digits[, scale]])", "Adds as decimals, exactly, and then rounds half to even.", "sumPrecision(price)", sumPrecision)
	r.addTwins("avg(value)", "Gives the mean.", "avg(qty)", average).Window = over(average)
	for _, end := range []extreme{{"min", "least", false}, {"max", "greatest", true}} {
		r.addTwins(end.name+"(value)", "Gives the "+end.word+" number, by way of 64-bit floating point.", end.name+"(qty)", end.ofNumbers).Window = over(end.ofNumbers)
		r.add(end.name+"Long(value)", "Gives the "+end.word+" value read as LONG, exactly.", end.name+"Long(ts)", end.ofLongs)
		r.add(end.name+"String(text)", "Gives the "+end.word+" text, by UTF-16 units.", end.name+"String(region)", end.ofTexts)
	}
	r.addTwins("minMaxRange(value)", "Gives max - min.", "minMaxRange(qty)", spread)
	r.add("bool_and(condition)", "Is true if every row's value is.", "bool_and(paid)", junction(true)).Window = over(junction(true))
	r.add("bool_or(condition)", "Is true if any row's value is.", "bool_or(paid)", junction(false)).Window = over(junction(false))
}

func count(c Call) (Bound, error) {
	if c.onMultiValueColumn() {
		bound, err := countElements(c)
		bound.Label = c.label("countmv")
		return bound, err
	}
	bound := measure(datatype.Long, query.Count())
	if len(c.Args) > 0 && (c.MultiStage || (c.NullHandling && !isLiteral(c.Args[0]))) {
		bound.Measure.Args = append(bound.Measure.Args, c.Args[0].Expr)
	} else {
		bound.Label = "count(*)"
	}
	return bound, nil
}

// countElements adds single values up, since Pinot takes them for counts that it made earlier.
func countElements(c Call) (Bound, error) {
	if !c.Args[0].Type.Array {
		return measure(datatype.Long, query.SumInts(), c.read(0, datatype.Long)).or(table.OfLong(0)), c.check(0, decimals|texts)
	}
	counter := reduce(table.Long, func(*state, table.Value, table.Value) {}, func(s *state) table.Value { return table.OfLong(int64(s.count)) })
	return measure(datatype.Long, counter, c.Args[0].Expr).or(table.OfLong(0)), nil
}

// exactly binds the typed function that autoRewriteAggregationType puts in the place of sum, min or max.
func (c Call) exactly(name string, declared datatype.Type) (Bound, error) {
	f, _ := Lookup(name)
	bound, err := f.Aggregate(c)
	bound.Label = c.label(name)
	return c.declared(bound, declared), err
}

// rewritesAs reports whether autoRewriteAggregationType applies to a first argument that is stored as a type.
func (c Call) rewritesAs(t datatype.Type) bool {
	return c.ExactTypes && !c.twin && c.Args[0].Stored().Type == typed.Single(t) && (c.MultiStage || c.onColumn())
}

func sum(c Call) (Bound, error) {
	var bound Bound
	switch {
	case c.rewritesAs(datatype.Int):
		return c.exactly("sumInt", datatype.Long)
	case c.rewritesAs(datatype.Long):
		return c.exactly("sumLong", datatype.Long)
	case c.Args[0].Type.Array:
		bound = measure(datatype.Double, reduce(table.Double, addUp, func(s *state) table.Value { return table.OfDouble(s.numbers[0]) }), c.read(0, datatype.Double))
	case c.argumentType() == datatype.BigDecimal && !c.Grouped && c.OnTable:
		exact := reduce(table.Double, addExactly, func(s *state) table.Value { return table.OfDouble(s.exact.Total().Double()) })
		bound = measure(datatype.Double, exact, c.Args[0].Expr)
	case c.NullHandling && !c.Grouped && c.OnTable && c.argumentType() != datatype.Int:
		bound = sumOfRuns(c.read(0, datatype.Double))
	default:
		bound = measure(datatype.Double, query.SumFloats(), c.read(0, datatype.Double))
	}
	if !c.MultiStage || c.twin {
		bound = c.ofNone(bound, table.OfDouble(0))
	}
	return c.declared(bound, c.sumType()), c.check(0, c.numbers())
}

// sumOfRuns adds up each run of rows between nulls by itself, which decides the last digits. There is one group.
func sumOfRuns(values expr.Expr) Bound {
	type sums struct {
		total, run float64
		any        bool
	}
	fold := query.Fold[sums]{
		Result: table.Double,
		Add: func(states []sums, _ []uint32, args []table.Column, rows []int32) {
			numbers, nulls, s := args[0].Floats, args[0].Nulls, states[0]
			for _, row := range rows {
				if nulls.Has(int(row)) {
					s.total, s.run = s.total+s.run, 0
				} else {
					s.run, s.any = s.run+numbers[row], true
				}
			}
			states[0] = s
		},
		Value: func(s *sums) table.Value {
			if !s.any {
				return table.Value{}
			}
			return table.OfDouble(s.total + s.run)
		},
	}
	return measure(datatype.Double, fold.Aggregator().SeeingNulls(), values)
}

// numbers is what sum, min and max take. Only their loop for groups parses text.
func (c Call) numbers() takes {
	if c.Grouped || c.Args[0].Type.Array {
		return decimals | arrays | texts
	}
	return decimals | arrays
}

func addUp(s *state, v, _ table.Value) { s.numbers[0] += v.Float() }

func addExactly(s *state, v, _ table.Value) {
	_ = s.exact.Add(v.Text()) // a Decimal's text always parses
}

func sumWhole(as datatype.Type, also takes) binder {
	return func(c Call) (Bound, error) {
		aggregator := query.SumInts()
		if c.Args[0].Type.Array {
			aggregator = reduce(table.Long, func(s *state, v, _ table.Value) { s.whole += v.Int() }, func(s *state) table.Value { return table.OfLong(s.whole) })
		}
		return c.ofNone(measure(datatype.Long, aggregator, c.read(0, as)), table.OfLong(0)), c.check(0, decimals|texts|also)
	}
}

func sumPrecision(c Call) (Bound, error) {
	digits, digitsErr := c.LiteralOr(1, table.OfInt(0))
	scale, scaleErr := c.LiteralOr(2, table.OfInt(0))
	add := func(s *state, v, _ table.Value) {
		if !c.Grouped && s.count == 1 { // a group starts from its first value and not from 0, so 1E+2 keeps its scale
			_ = s.exact.Add("0")
		}
		addExactly(s, v, v)
	}
	exact := reduce(table.Decimal, add, func(s *state) table.Value { return table.OfTexts(table.Decimal, s.exact.Total().String()) })
	bound := c.ofNone(measure(datatype.BigDecimal, exact, c.read(0, datatype.BigDecimal)), table.OfTexts(table.Decimal, "0"))
	result := typed.Single(datatype.String)
	if c.MultiStage {
		result = bound.Type
	}
	round := func(v []table.Value) (table.Value, error) {
		total, err := decimal.Parse(v[0].Text())
		if err == nil && digits.Int() > 0 {
			total, err = total.Round(int(digits.Int()), decimal.HalfEven)
		}
		if err == nil && len(c.Args) > 2 {
			total, err = total.Rescale(int(scale.Int()), decimal.HalfEven)
		}
		return table.OfTexts(result.Kind(), total.String()), err
	}
	bound.Label = c.label("sumPrecision")
	return bound.then(func(e typed.Expr) typed.Expr { return typed.ByRow(result, false, round, e.Expr) }, result),
		cmp.Or(c.check(0, decimals|texts), digitsErr, scaleErr)
}

func average(c Call) (Bound, error) {
	aggregator := query.Mean()
	if c.Args[0].Type.Array {
		aggregator = reduce(table.Double, addUp, func(s *state) table.Value { return table.OfDouble(s.numbers[0] / s.count) })
	}
	bound := measure(datatype.Double, aggregator, c.read(0, datatype.Double))
	if !c.MultiStage || c.twin {
		bound = c.ofNone(bound, minusInfinity)
	}
	if c.argumentType() == datatype.BigDecimal {
		bound = c.declared(bound, datatype.BigDecimal)
	}
	return bound, c.check(0, decimals|texts|arrays)
}

// extreme is min or max.
type extreme struct {
	name, word string
	greatest   bool
}

func (e extreme) measure(c Call, t datatype.Type) Bound {
	pick := query.Pick{Result: t.Kind(), Greatest: e.greatest}
	if t == datatype.Double && !e.greatest && !c.Grouped && !c.MultiStage && !c.onColumn() {
		pick.Compare = func(a, b table.Value) int { return cmp.Compare(a.Float(), b.Float()) } // NaN wins, as in Math.min
	}
	aggregator := pick.Aggregator()
	if pick.Compare == nil && t != datatype.String {
		aggregator = query.Extreme(t.Kind(), e.greatest)
	}
	if whole := c.Args[0].Stored().Computed(); t == datatype.Double && whole.Kind().Storage() == table.InInts {
		// No conversion changes the order of integers, so only the result needs one.
		return measure(datatype.Long, query.Extreme(table.Long, e.greatest), c.read(0, datatype.Long)).as(t)
	}
	if t == datatype.Double && c.Grouped && !c.MultiStage && !c.onColumn() {
		aggregator = e.byOperator(c.NullHandling)
	}
	if c.Args[0].Type.Array {
		aggregator = reduce(t.Kind(), func(s *state, v, _ table.Value) {
			if s.count == 1 || query.Compare(v, s.values[0]) > 0 == e.greatest {
				s.values = append(s.values[:0], v)
			}
		}, func(s *state) table.Value { return s.values[0] })
	}
	return measure(t, aggregator, c.read(0, t))
}

// byOperator compares with < or >, as the loop for groups does: -0 ties with 0, and NaN neither wins nor, once held, loses.
func (e extreme) byOperator(startsFromFirst bool) query.Aggregator {
	return reduce(table.Double, func(s *state, v, _ table.Value) {
		held, next := &s.numbers[0], v.Float()
		if s.count == 1 {
			*held = e.start().Float()
		}
		if s.count == 1 && startsFromFirst || e.greatest && next > *held || !e.greatest && next < *held {
			*held = next
		}
	}, func(s *state) table.Value { return table.OfDouble(s.numbers[0]) })
}

// start is what every number beats.
func (e extreme) start() table.Value {
	if e.greatest {
		return minusInfinity
	}
	return infinity
}

func (e extreme) ofNumbers(c Call) (Bound, error) {
	switch {
	case c.rewritesAs(datatype.String):
		return c.exactly(e.name+"String", c.argumentType())
	case c.rewritesAs(datatype.Long):
		return c.exactly(e.name+"Long", c.argumentType())
	}
	err := c.check(0, c.numbers())
	if wrong, is := err.(typed.ArgumentError); is && c.Args[0].Stored().Type.Type == datatype.String { //nolint:errorlint // check does not wrap
		wrong.Diagnostic = wrong.WithFix("Use %sString, or SET autoRewriteAggregationType=true.", e.name)
		err = wrong
	}
	return c.declared(c.ofNone(e.measure(c, datatype.Double), e.start()), c.ownType()), err
}

func (e extreme) ofLongs(c Call) (Bound, error) {
	start := int64(math.MaxInt64)
	if e.greatest {
		start = math.MinInt64
	}
	bound := c.ofNone(e.measure(c, datatype.Long), table.OfLong(start))
	if c.onColumn() && !c.Grouped && c.argumentType().Kind().Storage() != table.InInts {
		bound.Warnings = append(bound.Warnings, diag.Warningf("pinot/may-fail", "on a %s column, Pinot's %sLong fails in a segment whose rows all pass the filter", c.argumentType(), e.name).
			WithFix("Cast the column to LONG."))
	}
	return bound, c.check(0, decimals|texts|arrays)
}

func (e extreme) ofTexts(c Call) (Bound, error) {
	if c.argumentType().IsNumber() {
		return Bound{}, typed.WrongArgument(0, "%sString takes text, not %s", e.name, c.Args[0].Type)
	}
	return c.ofNone(e.measure(c, datatype.String), table.Value{}), c.check(0, texts|bytes)
}

func spread(c Call) (Bound, error) {
	ends := reduce(table.Double, func(s *state, v, _ table.Value) {
		if s.count == 1 {
			s.numbers[0], s.numbers[1] = v.Float(), v.Float()
		}
		s.numbers[0], s.numbers[1] = min(s.numbers[0], v.Float()), max(s.numbers[1], v.Float())
	}, func(s *state) table.Value { return table.OfDouble(s.numbers[1] - s.numbers[0]) })
	return c.ofNone(measure(datatype.Double, ends, c.read(0, datatype.Double)), minusInfinity), c.check(0, decimals|texts|arrays)
}

func junction(every bool) binder {
	return func(c Call) (Bound, error) {
		if c.Args[0].Type != typed.Single(datatype.Boolean) {
			return Bound{}, typed.WrongArgument(0, "this aggregate takes a BOOLEAN, not %s", c.Args[0].Type)
		}
		pick := query.Pick{Result: table.Bool, Greatest: !every}.Aggregator()
		return c.ofNone(measure(datatype.Boolean, pick, c.Args[0].Expr), table.OfBool(every)), nil
	}
}
