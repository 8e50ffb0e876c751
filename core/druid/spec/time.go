package spec

import (
	"cmp"
	"slices"

	"forebay/core/diag"
	"forebay/core/druid/setting"
	"forebay/core/druid/times"
	"forebay/core/expr"
	"forebay/core/java"
	"forebay/core/jsondoc"
)

// Timestamp is a timestampSpec.
type Timestamp struct {
	Node           *jsondoc.Node
	Column, Format string
	Value          expr.Expr
	Parse          times.Parser
	// Missing, if set, stands for a null or absent value.
	Missing *int64
}

func (s *Spec) readTimestamp(schema *setting.Object) {
	schema.Require("timestampSpec")
	o := schema.Object("timestampSpec")
	t := Timestamp{Node: o.Node, Column: o.String("column", "timestamp"), Format: o.String("format", "auto"), Missing: readInstant(o, "missingValue")}
	var err error
	t.Parse, err = times.NewParser(t.Format, o.Now)
	if format := o.Expect(o.At("format"), jsondoc.String, times.FormatNames...); err != nil {
		o.Refuse(format, "druid/bad-value", "%v", err).Suggest(format, append(slices.Clip(times.FormatNames), "a Joda pattern"))
	}
	t.Value = s.Fields.Column(t.Column)
	s.Timestamp = t
}

// readInstant gives nil for a setting that is absent.
func readInstant(o *setting.Object, key string) *int64 {
	node := o.At(key)
	if !node.Exists() || node.Kind == jsondoc.String && node.Text == "" {
		return nil
	}
	instant, ok := times.ParseInstant(java.Trim(node.Text))
	if node.Kind == jsondoc.Number {
		instant, ok = java.ParseLong(node.Text)
	}
	if !ok {
		o.Refuse(node, "druid/bad-value", "%s must be a time in ISO 8601, such as 2024-01-01T00:00:00Z", key)
	}
	return &instant
}

// Granularity is a granularitySpec.
type Granularity struct {
	Node           *jsondoc.Node
	Segment, Query times.Granularity
	Rollup         bool
	// Intervals are widened to whole chunks. None means all time.
	Intervals times.Union
}

func readGranularity(o *setting.Object) Granularity {
	isArbitrary := o.String("type", "") == "arbitrary"
	g := Granularity{
		Node: o.Node, Rollup: o.Flag("rollup", true),
		Segment: readBuckets(o, "segmentGranularity", "day"), Query: readBuckets(o, "queryGranularity", "none"),
	}
	isListed := isArbitrary || times.IsAll(g.Segment)
	var intervals []times.Interval
	for _, node := range o.List("intervals") {
		interval, err := times.ParseInterval(o.TextOf(node, ""))
		if err == nil && !isListed && g.Segment != nil {
			interval, err = widened(interval, g.Segment)
		}
		o.Check(node, err)
		intervals = append(intervals, interval)
	}
	if g.Intervals = times.UnionOf(intervals); isListed {
		g.Segment = times.Listed(intervals)
	}
	if isArbitrary && g.Intervals == nil {
		o.NotSimulated(o.At("type"), "arbitrary granularity without intervals")
	}
	return g
}

// ignoreIntervals is for a stream, in which they neither hold events back nor are the chunks.
func (g *Granularity) ignoreIntervals() {
	g.Intervals = nil
	if _, isListed := g.Segment.(times.Listed); isListed {
		g.Segment = times.Listed(nil)
	}
}

func widened(interval times.Interval, chunks times.Granularity) (times.Interval, error) {
	start, startErr := chunks.Floor(interval.Start)
	end, endErr := chunks.Floor(interval.End)
	if end < interval.End && endErr == nil {
		end, endErr = chunks.Next(end)
	}
	return times.Interval{Start: start, End: end}, cmp.Or(startErr, endErr)
}

// readBuckets gives nil after a problem.
func readBuckets(spec *setting.Object, key, fallback string) times.Granularity {
	if spec.At(key).Kind != jsondoc.Object {
		granularity, _ := times.Named(spec.ChoiceInAnyCase(key, fallback, times.GranularityNames...))
		return granularity
	}
	o := spec.Object(key)
	switch kind := o.Choice("type", "", "period", "duration", "all", "none"); kind {
	case "period":
		return readPeriodBuckets(o)
	case "duration":
		duration := times.Duration{Millis: o.Whole("duration", 0)}
		if origin := readInstant(o, "origin"); origin != nil {
			duration.Origin = *origin
		}
		if duration.Millis > 0 {
			return duration
		}
		o.Refuse(o.At("duration"), "druid/bad-value", "the duration must be above 0 milliseconds")
		return nil
	default:
		granularity, _ := times.Named(kind)
		return granularity
	}
}

func readPeriodBuckets(o *setting.Object) times.Granularity {
	origin, name := readInstant(o, "origin"), o.String("timeZone", "UTC")
	zone, known := times.Zone(name)
	if !known {
		o.Warn(o.At("timeZone"), "druid/unknown-zone", "Druid reads the unknown time zone %s as UTC", diag.Quote(name))
	}
	period, err := times.ParsePeriod(o.String("period", ""))
	if !o.Require("period") || !o.Check(o.At("period"), err) {
		return nil
	}
	granularity, err := times.OfPeriod(period, origin, zone)
	o.Check(o.At("period"), err)
	return granularity
}
