package commands

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"forebay/core/diag"
	"forebay/core/dpl/bound"
	"forebay/core/dpl/parser"
	"forebay/core/dpl/times"
	"forebay/core/table"
)

// runningCommands look along the rows. Events come newest first.
func runningCommands() []Command {
	return []Command{
		{
			Name: "accum", Usage: "FIELD [as NAME]", Needs: WholeBatch, Bind: bindAccum,
			Doc:     "Gives the running total of a field. What is no number adds nothing.",
			Example: `| accum ms as total`,
		},
		{
			Name: "delta", Usage: "FIELD [as NAME]", Needs: WholeBatch, NotOnTeragrep: true, Bind: bindDelta,
			Doc:     "Gives a field minus its value in the row before, as delta(FIELD). Events come newest first.",
			Example: `| reverse | delta _time as pause`,
			Options: []Option{{Name: "p", Type: Integer, Default: "1", Least: 1, Doc: "look so many rows back"}},
		},
		{
			Name: "autoregress", Usage: "FIELD [as NAME]", Needs: WholeBatch, NotOnTeragrep: true, Bind: bindAutoregress,
			Doc:     "Copies a field from earlier rows, as FIELD_p1, FIELD_p2 and so on.",
			Example: `| autoregress ms p=1-2`,
			Options: []Option{{Name: "p", Default: "1", Doc: "how many rows back: a number, or a range such as 1-3"}},
		},
		{
			Name: "filldown", Usage: "[FIELD…]", Needs: WholeBatch, NotOnTeragrep: true, Bind: bindFillDown,
			Doc:     "Replaces a null with the last value above it, in all fields unless some are listed.",
			Example: `| filldown user`,
		},
		{
			Name: "uniq", Needs: WholeBatch, NotOnTeragrep: true, Bind: bindUniq,
			Doc:     "Drops each row that is the same as the one before it.",
			Example: `| table host | uniq`,
		},
		{
			Name: "trendline", Usage: "smaN/emaN/wmaN(FIELD) [as NAME]…", Needs: WholeBatch, NotOnTeragrep: true, Bind: bindTrendline,
			Doc:     "Gives the simple, exponential or weighted moving average of N numbers. It is null until there are N.",
			Example: `| reverse | trendline sma3(ms) as trend`,
		},
		{
			Name: "predict", Usage: "FIELD [as NAME] [upperP=NAME] [lowerP=NAME]", Needs: WholeBatch, OwnOptions: true, Bind: bindPredict,
			Doc:     "After timechart, predicts each row from those before it with a Kalman filter, gives a P% interval (95), and adds future rows.",
			Example: `| timechart span=1h count | predict count future_timespan=3`,
			Options: append([]Option{
				{Name: "algorithm", Default: "LL", Choices: []string{"LL", "LLT"}, Doc: "LL follows a level, and LLT a trend too"},
				{Name: "future_timespan", Type: Integer, Default: "5", Doc: "how many rows to add"},
				{Name: "holdback", Type: Integer, Default: "0", Doc: "hide so many last rows from the filter; they count as future rows"},
			}, optionsOfType(NotSimulated, "period", "correlate", "suppress")...),
		},
	}
}

func (c *Call) rowsBack(value bound.Expr, rows int) bound.Expr {
	return c.Over(nil, bound.Frame{Start: -rows, End: -rows}, c.Measure("", "first", value))
}

func bindUniq(c *Call) {
	cells := bound.Values(c.Unchanged(c.Columns()))
	if len(cells) != 1 {
		row := c.Set(c.Temporary(), c.Apply("tuple", cells...))
		c.Emit(bound.Filter{Condition: c.Apply("not", c.Apply("same", row, c.rowsBack(row, 1)))})
		return
	}
	// A null in the first row is not the same as the null that stands for no row.
	differs, isFirst := c.Apply("not", c.Apply("same", cells[0], c.rowsBack(cells[0], 1))), c.Apply("isnull", c.rowsBack(c.Flag(true), 1))
	c.Emit(bound.Filter{Condition: c.Apply("or", isFirst, differs)})
}

func bindAccum(c *Call) {
	name := c.Name()
	field, target := c.Field(name.Text, name.At), c.As(name.Text)
	if !c.sequential {
		c.OnTeragrep(c.tree.Name.At, "this adds up from the newest event; Teragrep does so in the order of arrival")
	}
	isNumber, otherwise := c.Set(c.Temporary(), c.Apply("isnotnull", c.Apply("number", field))), c.Null()
	if target == name.Text {
		otherwise = field
	}
	total := c.Measure("", "sum", field)
	total.Filter = isNumber
	c.put(target, c.Apply("if", isNumber, c.Over(nil, upToHere, total), otherwise))
}

func bindDelta(c *Call) {
	name := c.Name()
	number := c.Set(c.Temporary(), c.Apply("number", c.Field(name.Text, name.At)))
	c.put(c.As("delta("+name.Text+")"), c.Apply("-", number, c.rowsBack(number, c.Int("p"))))
}

func bindAutoregress(c *Call) {
	name := c.Name()
	field, alias, option := c.Field(name.Text, name.At), c.As(""), c.Option("p")
	from, to, isRange := strings.Cut(option.Text, "-")
	first := c.integer(parser.Word{Node: option.Node, Text: from}, "p", 1)
	last := first
	if isRange {
		last = c.integer(parser.Word{Node: option.Node, Text: to}, "the end of p", first)
	}
	if last > first && alias != "" {
		c.Fail(option.At, `a range makes several fields, so it takes no "as"`)
	}
	for back := first; back <= last; back++ {
		if alias == "" || last > first {
			alias = name.Text + "_p" + strconv.Itoa(back)
		}
		c.put(alias, c.rowsBack(field, back))
	}
}

func bindFillDown(c *Call) {
	var measures []bound.Measure
	for _, name := range c.listedOrAll() {
		measures = append(measures, c.Measure(name, "last", c.Column(name)))
	}
	c.Emit(bound.Window{Frame: upToHere, Measures: measures})
}

const longestPeriod = 10_000

func bindTrendline(c *Call) {
	for ok := true; ok; ok = c.More() {
		call := c.Take(parser.CallArg, "an average such as sma5(field)")
		kind := strings.TrimRight(call.Word.Text, "0123456789")
		period, _ := strconv.Atoi(call.Word.Text[len(kind):])
		if (kind != "sma" && kind != "ema" && kind != "wma") || period < 2 || period > longestPeriod {
			c.Fail(call.Word.At, "expected sma, ema or wma with a period from 2 to %s, not %s", diag.Thousands(longestPeriod), diag.Quote(call.Word.Text))
		}
		name := c.onlyName(call)
		number := c.Set(c.Temporary(), c.Apply("double", c.Field(name.Text, name.At)))
		// Rows without a number are a group of their own, so that a period counts numbers.
		group, frame := []bound.Expr{c.Apply("isnull", number)}, bound.Frame{Start: 1 - period}
		measure := c.Measure("", "avg", number)
		switch kind {
		case "ema":
			frame, measure = upToHere, c.Measure("", "ema", number, c.Long(int64(period)))
		case "wma":
			measure.Function = "wma"
		}
		full := c.Apply(">=", c.RowNumber(group...), c.Long(int64(period)))
		c.put(c.As(call.Word.Text+"("+name.Text+")"), c.Apply("case", full, c.Over(group, frame, measure)))
	}
}

// edge is one side of predict's interval.
type edge struct {
	name    string
	percent float64
}

func bindPredict(c *Call) {
	field := c.Name()
	value, name := c.Field(field.Text, field.At), c.As("prediction("+field.Text+")")
	edges := map[string]edge{"upper": {"upper95", 95}, "lower": {"lower95", 95}}
	for c.More() {
		side, e := c.edge()
		edges[side] = e
	}
	if !c.sequential && c.Data != nil {
		c.Report(c.tree.Name.At, diag.Errorf(codeBadArgument, "predict needs a row for each bucket of time").WithFix("Put | timechart before it."))
	}
	c.IgnoredOnTeragrep("holdback")
	c.OnTeragrep(c.tree.Name.At, "the filter's constants are Forebay's own, so Teragrep and Splunk predict other numbers")
	seen := c.Set(c.Temporary(), value)
	if held := c.Int("holdback"); held > 0 {
		left := c.Over(nil, bound.Frame{End: bound.LastRow}, c.Measure("", "count"))
		seen = c.Set(c.Temporary(), c.Apply("case", c.Apply(">", left, c.Long(int64(held))), value))
	}
	if future := c.Int("future_timespan") - c.Int("holdback"); future > 0 {
		c.Emit(bound.Append{Other: c.fork(func(sub *Call) { sub.futureRows(future) })})
	}
	order := map[string]int64{"LL": 1, "LLT": 2}[c.Text("algorithm")]
	forecast := c.Over(nil, upToHere, c.Measure("", "forecast", seen, c.Long(order)))
	expected, spread := c.Apply("element", forecast, c.Long(0)), c.Apply("element", forecast, c.Long(1))
	side := func(e edge, sign float64) bound.Named {
		deviations := c.Literal(table.OfDouble(sign * math.Sqrt2 * math.Erfinv(e.percent/100)))
		return bound.Named{Name: e.name + "(" + name + ")", Value: c.Apply("double", c.Apply("+", expected, c.Apply("*", deviations, spread)))}
	}
	c.assign(bound.Named{Name: name, Value: expected}, side(edges["upper"], 1), side(edges["lower"], -1))
}

// edge takes upper95=NAME, or upper 95 = NAME.
func (c *Call) edge() (side string, e edge) {
	if c.AtKeyword("upper", "lower") {
		side = c.Next().Word.Text
	}
	option := c.Take(parser.OptionArg, "an interval such as upper95=high")
	parts := regexp.MustCompile(`^(upper|lower)(\d\d?(?:\.\d+)?)$`).FindStringSubmatch(strings.ToLower(side + option.Word.Text))
	if parts == nil {
		c.unknownOption(option.Word)
	}
	e.name = valueOf(option).Unescaped()
	e.percent, _ = strconv.ParseFloat(parts[2], 64)
	return parts[1], e
}

// futureRows replaces the rows with so many that hold only the times of the next buckets.
func (c *Call) futureRows(count int) {
	when := c.Apply("number", c.Field(bound.Time, c.tree.Name.At))
	span := c.Apply("coalesce", c.Apply("/", c.Column("range"), c.Apply("-", c.Column("buckets"), c.Long(1))), c.Long(times.Day/times.Second))
	for _, op := range c.steps.Ops() {
		if gaps, is := op.(bound.FillGaps); is {
			span = c.Apply("/", c.Long(gaps.Step), c.Long(times.Second))
		}
	}
	c.Emit(bound.Aggregate{Measures: []bound.Measure{c.Measure("last", "max", when), c.Measure("range", "range", when), c.Measure("buckets", "dc", when)}})
	c.Emit(bound.Filter{Condition: c.Apply("isnotnull", c.Column("last"))})
	ahead := c.Set("ahead", c.Apply("mvrange", c.Long(1), c.Long(int64(count)+1)))
	c.Emit(bound.Expand{Column: "ahead"})
	c.Emit(bound.Select{Columns: []bound.Named{{Name: bound.Time, Value: c.Apply("totime", c.Apply("+", c.Column("last"), c.Apply("*", ahead, span)))}}})
}
