package commands

import (
	"slices"
	"strings"

	"forebay/core/diag"
	"forebay/core/dpl/bound"
	"forebay/core/dpl/eval"
	"forebay/core/dpl/parser"
)

const statsUsage = "AGGREGATE [as NAME]… [by FIELD…]"

var dedupSplitValues = Option{Name: "dedup_splitvals", Type: Boolean, Doc: "changes nothing, since a multivalue is one key"}

func statsCommands() []Command {
	allnum := Option{Name: "allnum", Type: Boolean, Default: "false", Doc: "a numeric aggregate is null unless all its values are numbers"}
	return []Command{
		{
			Name: "stats", Usage: statsUsage, Needs: Groups, Bind: bindStats,
			Doc:     "Gives a row of aggregates for each group, sorted by the by-fields.",
			Example: `| stats count, avg(ms) as mean by host`,
			Options: []Option{allnum, {Name: "partitions", Type: NoEffect}, {Name: "delim", Doc: "what a later nomv joins the results of values and list with"}, dedupSplitValues},
		},
		{
			Name: "eventstats", Usage: statsUsage, Needs: WholeBatch, Options: []Option{allnum}, Bind: bindEventStats,
			Doc:     "Adds to each row the aggregates of its group.",
			Example: `| eventstats avg(ms) as mean by host | where ms > mean`,
		},
		{
			Name: "streamstats", Usage: statsUsage, Needs: WholeBatch, NotOnTeragrep: true, Bind: bindStreamStats,
			Doc:     "Adds to each row the aggregates of its group's rows so far. Events come newest first.",
			Example: `| reverse | streamstats time_window=5m count by host`,
			Options: []Option{
				{Name: "current", Type: Boolean, Default: "true", Doc: "count the row itself"},
				{Name: "window", Type: Integer, Default: "0", Doc: "count only so many rows; 0 is all"},
				{Name: "global", Type: Boolean, Default: "true", Doc: "the window counts the rows of all groups"},
				{Name: "time_window", Doc: "count only the rows less than this span away; they must be sorted by _time"},
				{Name: "reset_on_change", Type: Boolean, Default: "false", Doc: "start again when the by-fields change"},
				{Name: "reset_before", Type: Condition, Doc: "start again at a row for which this is true"},
				{Name: "reset_after", Type: Condition, Doc: "start again after a row for which this is true"},
				allnum,
			},
		},
	}
}

// measures takes aggregates up to one of the keywords.
func (c *Call) measures(keywords ...string) []bound.Measure {
	var measures []bound.Measure
	for ok := true; ok; ok = c.More() && !c.AtKeyword(keywords...) {
		measures = append(measures, c.nextMeasures(keywords...)...)
	}
	return measures
}

// nextMeasures takes one aggregate and its name.
func (c *Call) nextMeasures(keywords ...string) []bound.Measure {
	if !c.NextIs(parser.CallArg) && (!c.NextIs(parser.WordArg) || c.AtKeyword(keywords...)) {
		c.Expected("an aggregate such as count or avg(field)")
	}
	call := c.Next()
	measures := c.measuresOf(call, c.As(""))
	if c.command.Name == "stats" && strings.HasSuffix(c.source.Text[:c.last.End], `"`) {
		c.OnTeragrep(c.last, "Teragrep keeps the quotes in the column's name")
	}
	return measures
}

const numericAggregates = "sum avg sumsq var varp stdev stdevp min max range median exactperc perc"

// guardNumbers adds the measures that allnum needs, and gives the assignments that apply it once they are taken.
func (c *Call) guardNumbers(measures []bound.Measure) (all []bound.Measure, guarded []bound.Named) {
	if !c.Bool("allnum") {
		return measures, nil
	}
	c.IgnoredOnTeragrep("allnum")
	all = slices.Clone(measures)
	for i, measure := range measures {
		if slices.Contains(strings.Fields(numericAggregates), measure.Function) {
			all[i].Skipping = nil
			texts := c.Measure(c.Temporary(), "count", measure.Args[0])
			texts.Filter = c.Apply("isnull", c.Apply("double", measure.Args[0]))
			all = append(all, texts)
			value := c.Apply("case", c.Apply("=", c.Column(texts.Name), c.Long(0)), c.Column(measure.Name))
			guarded = append(guarded, bound.Named{Name: measure.Name, Value: value})
		}
	}
	return all, guarded
}

// measuresOf binds one aggregate, which with a * stands for one on each field that fits.
func (c *Call) measuresOf(call parser.Arg, alias string) []bound.Measure {
	if len(call.Args) == 0 {
		return []bound.Measure{c.measure(call.Word, nil, "", alias)}
	}
	if inner := call.Args[0]; len(call.Args) == 1 && inner.Kind == parser.CallArg && inner.Word.Text == "eval" {
		c.OnTeragrep(inner.At, "Teragrep cannot aggregate an expression")
		return []bound.Measure{c.measureOfExpression(call.Word, c.Expression(inner.Inside), inner.Raw, alias)}
	}
	if call.Word.Text == "sparkline" {
		c.NotSimulated(call.Word.At, "sparkline")
	}
	field := c.onlyName(call)
	if !strings.Contains(field.Text, "*") {
		return []bound.Measure{c.warningOfText(c.measure(call.Word, c.Field(field.Text, field.At), field.Text, alias), diag.Quote(field.Text))}
	}
	c.OnTeragrep(field.At, "Teragrep has no wildcards in aggregates")
	var measures []bound.Measure
	for _, match := range c.matches(field.Text) {
		if !strings.HasPrefix(match.column, "_") || strings.HasPrefix(field.Text, "_") {
			measures = append(measures, c.measure(call.Word, c.Column(match.column), match.column, match.fill(alias)))
		}
	}
	if len(measures) == 0 && !c.columns.partial {
		c.warnAbsent(field, "so it is skipped")
	}
	return measures
}

func (c *Call) measureOfExpression(function parser.Word, arg bound.Expr, argText, alias string) bound.Measure {
	measure := c.measure(function, arg, argText, alias)
	if measure.Function == "count" {
		// A condition counts where it is true, and any other value where it is not null.
		measure.Filter = c.Apply("not", c.Apply("same", arg, c.Apply("isnotnull", c.Null())))
	}
	if field, isField := arg.(bound.Field); isField {
		return c.warningOfText(measure, diag.Quote(field.Name))
	}
	return c.warningOfText(measure, "this expression")
}

// warningOfText is for an argument that the query spells out. A wildcard is expected to match fields of text too.
func (c *Call) warningOfText(measure bound.Measure, subject string) bound.Measure {
	warning := diag.Warningf(codeNotANumber, "numeric aggregates skip the values of %s that are not numbers", subject).
		WithFix("Convert them with eval first, or drop them with | where isnotnull(tonumber(FIELD)).")
	measure.Skipping = new(c.source.Place(measure.At, warning))
	return measure
}

func (c *Call) measure(function parser.Word, arg bound.Expr, argText, alias string) bound.Measure {
	measure, known := eval.BindMeasure(c, function, arg, argText)
	if !known {
		d := diag.Errorf("dpl/unknown-function", "there is no aggregate %s", diag.Quote(function.Text))
		c.Report(function.At, c.withNearMiss(d, function, eval.AggregateNames()))
	}
	if alias != "" {
		measure.Name = alias
	}
	return measure
}

func (c *Call) checkDistinct(names []string, fix string) {
	seen := map[string]bool{}
	for _, name := range names {
		if seen[name] {
			c.Report(c.At(), diag.Errorf(codeBadArgument, "two columns would be named %s", diag.Quote(name)).WithFix("%s", fix))
		}
		seen[name] = true
	}
}

// aggregate emits a row for each group, sorted by the keys.
func (c *Call) aggregate(keys []bound.Named, measures []bound.Measure) {
	op := bound.Aggregate{Keys: keys, Measures: measures}
	c.checkDistinct(op.Output(nil), `Give one another name with "as".`)
	c.Emit(op)
	if len(keys) > 0 {
		c.Emit(bound.Sort{Keys: c.ascending(bound.Names(keys)), Total: true})
	}
	c.columns.partial = c.Data == nil && strings.Contains(c.tree.Rest.Raw, "*")
}

func bindStats(c *Call) {
	measures, guarded := c.guardNumbers(c.measures("by"))
	by := c.By()
	c.aggregate(c.Keys(by), measures)
	c.assign(guarded...)
	if c.Given("delim") {
		c.joinLaterWith(c.Text("delim"), c.columns.lines...)
	}
	for _, name := range by {
		key := c.Column(name.Text)
		c.OnSplunkIf(c.Apply("isnull", key), name.At, "the rows without %s form a group; Splunk leaves them out", diag.Quote(name.Text))
		c.OnSplunkIf(c.Apply(">", c.Apply("mvcount", key), c.Long(1)), name.At,
			"a multivalue is one key; Splunk makes a group for each value, as | mvexpand before this step does here")
	}
}

func (c *Call) window(keys []bound.Expr, frame bound.Frame, measures []bound.Measure) {
	c.checkDistinct(bound.Aggregate{Measures: measures}.Output(nil), `Give one another name with "as".`)
	measures, guarded := c.guardNumbers(measures)
	c.Emit(bound.Window{Keys: keys, Frame: frame, Measures: measures})
	c.assign(guarded...)
}

func bindEventStats(c *Call) {
	measures := c.measures("by")
	by := c.By()
	if len(by) > 1 {
		c.OnTeragrep(by[1].At, "Teragrep's eventstats works with only one by-field")
	}
	keys := c.Fields(by)
	if len(by) > 0 {
		c.OnTeragrepIf(c.Apply("not", c.noneNull(keys)), by[0].At, "Teragrep drops the rows whose by-field is null")
	}
	c.window(keys, wholeGroup, measures)
}

func bindStreamStats(c *Call) {
	measures := c.measures("by")
	keys := c.Fields(c.By())
	frame := upToHere
	if !c.Bool("current") {
		frame = earlierRows
	}
	switch rows := c.Int("window"); {
	case rows > 0 && len(keys) > 0 && c.Bool("global") && !c.Given("time_window"):
		frame.Within, frame.Distance = c.RowNumber(), int64(rows-frame.End)
	case rows > 0:
		frame.Start = frame.End - rows + 1
	}
	if c.Given("time_window") {
		frame.Within = c.Apply("totime", c.Field(bound.Time, c.Option("time_window").At))
		frame.Distance = c.timeSpan(c.Option("time_window")).Micros()
	}
	c.window(append(c.resets(keys, measures), keys...), frame, measures)
}

// resets gives keys that change wherever streamstats starts again.
func (c *Call) resets(keys []bound.Expr, measures []bound.Measure) []bound.Expr {
	var runs []bound.Expr
	if c.Bool("reset_on_change") && len(keys) > 0 {
		runs = append(runs, c.runNumber(keys))
	}
	if condition := c.Condition("reset_before"); condition != nil {
		runs = append(runs, c.CountWhere(upToHere, condition))
	}
	before := c.columns
	c.columns = columns{names: bound.Window{Measures: measures}.Output(before.names), partial: before.partial}
	condition := c.Condition("reset_after")
	c.columns = before
	if condition == nil {
		return runs
	}
	for _, measure := range measures {
		if slices.Contains(bound.Reads(condition), measure.Name) {
			c.NotSimulated(c.Option("reset_after").At, "a reset that depends on the command's own result")
		}
	}
	return append(runs, c.CountWhere(earlierRows, condition))
}
