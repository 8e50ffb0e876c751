package generate

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"forebay/core/diag"
	"forebay/core/infer"
)

const (
	defaultMaxLength = 512
	// longestMultiValue is what a consuming segment is sure to hold in one cell.
	longestMultiValue = 1000
)

// addField adds the column of a field, and any further one that it takes to hold all that the field says.
func (d *design) addField(s source) {
	c := &column{field: s.Field, name: s.name, role: dimension}
	d.columns = append(d.columns, c)
	if s.name != s.flat {
		c.transform = s.identifier()
	}
	key := slices.Index(d.job.Keys, s.Field)
	if key >= 0 {
		d.keys[key] = c
	}
	switch values, flat := scalars(s.Field); {
	case !flat:
		d.typeAsJSON(c, s)
	case s.Has(infer.List):
		d.typeAsScalar(c, s, values)
		c.multi, c.reason = true, listReason(s.Field, c.reason)
		if empty := s.Seen(infer.EmptyList); empty.Count > 0 {
			d.diagnostics.Add(empty.Mark(diag.Notef("infer/empty-array", "Pinot stores an empty array in %s as null", diag.Quote(s.Name())).
				WithFix("If the difference matters, make the column a single-value JSON one.")))
		}
	default:
		d.typeAsScalar(c, s, values)
		if s.Field == d.job.Time || s.IsTime() {
			d.addTime(c, s)
		} else if key < 0 && isMeasure(s.Field, c.dataType) {
			c.role = metric
		}
	}
	if events := d.job.Row().Count(infer.Object); s.Present() > 0 && s.Present() < events {
		c.reason += fmt.Sprintf("; null or missing in %s of %s", diag.Thousands(events-s.Present()), diag.Plural(events, "event"))
	}
	if s.name != s.wanted {
		c.reason += "; renamed, since Pinot cannot use " + diag.Quote(s.wanted) + " here"
	}
}

// scalars gives a field's values together with the elements of its arrays. They are flat if a column of
// one scalar type holds them all.
func scalars(f *infer.Field) (values *infer.Values, flat bool) {
	if !f.Has(infer.List) {
		return &f.Values, !f.Has(infer.Object)
	}
	values = &infer.Values{}
	values.Merge(&f.Values)
	values.Forget(infer.List, infer.Null)
	values.Merge(f.Elements)
	oneType := values.Only(infer.Text) || values.Only(infer.Bool) || values.Only(infer.Integer) ||
		values.Only(infer.Integer, infer.Fraction) && values.FitsFloat64()
	return values, oneType && !values.Has(infer.Null, infer.NUL) && f.LongestList <= longestMultiValue
}

func listReason(f *infer.Field, elements string) string {
	if f.Elements == nil && f.Only(infer.List) {
		return "only empty arrays; text holds whatever comes"
	}
	reason := "arrays of " + elements
	if !f.Only(infer.List) {
		reason += "; a value that comes alone is stored as an array of one"
	}
	return reason
}

func (d *design) typeAsScalar(c *column, s source, v *infer.Values) {
	numbers := v.Only(infer.Integer, infer.HugeInteger, infer.Fraction)
	// Pinot's decoder keeps every digit of a cell, but of a JSON number only those of an int64 or a float64.
	doubleWillDo := v.FitsFloat64() && !v.Has(infer.HugeInteger) && (!v.Has(infer.Inexact) || !d.job.Delimited || s.Has(infer.List))
	switch {
	case v.Present() == 0:
		c.dataType, c.reason = "STRING", "always null here; text holds whatever comes"
	case v.Only(infer.Bool):
		c.dataType, c.reason = "BOOLEAN", "true or false"
	case v.Only(infer.Integer):
		c.dataType, c.reason = "LONG", integerReason(v)
	case numbers && doubleWillDo:
		c.dataType, c.reason = "DOUBLE", "numbers with fractions"
	case numbers && (!d.job.Typed || !v.Has(infer.HugeInteger)):
		c.dataType, c.reason = "BIG_DECIMAL", "numbers with more digits than LONG or DOUBLE holds"
	default:
		d.typeAsText(c, s, v)
	}
	if d.job.Typed {
		d.warnOfRounding(s, v.Seen(infer.Inexact))
	}
}

func integerReason(v *infer.Values) string {
	reason := fmt.Sprintf("integers from %d to %d", v.Least, v.Greatest)
	if v.Least == v.Greatest {
		reason = fmt.Sprintf("integers (only %d)", v.Least)
	}
	if v.Least == int64(int32(v.Least)) && v.Greatest == int64(int32(v.Greatest)) {
		reason += "; LONG leaves room to grow"
	}
	return reason
}

func (d *design) typeAsText(c *column, s source, v *infer.Values) {
	c.dataType, c.reason = "STRING", "text of up to "+diag.Plural(v.Longest, "character")
	if !v.Only(infer.Text) {
		c.reason = v.Describe() + "; only text holds them all"
	} else if v.Longest == 0 {
		c.reason = "only empty text"
	}
	if room := 2 * v.Longest; room > defaultMaxLength {
		c.maxLength = 1 << bits.Len(uint(room-1))
		c.reason += fmt.Sprintf("; maxLength %d, since Pinot cuts at %d by default", c.maxLength, defaultMaxLength)
	}
	if v.Only(infer.Integer, infer.HugeInteger, infer.Fraction) {
		d.derive(s, "_number", &column{
			dataType: "BIG_DECIMAL", role: dimension, transform: "cast(" + s.identifier() + " AS STRING)",
			reason: diag.Quote(s.flat) + " as a number; only by way of text does Pinot keep every digit",
		})
	}
	if nul := v.Seen(infer.NUL); nul.Count > 0 {
		warning := diag.Warningf("infer/nul-character", "%s holds a NUL character, at which Pinot cuts a STRING", diag.Quote(s.Name()))
		if whole := d.derive(s, "_json", jsonCopy(s, diag.Quote(s.flat)+" as JSON, in which NUL characters survive")); whole != nil {
			warning = warning.WithFix("The column %s holds the whole text, as JSON.", diag.Quote(whole.name))
		}
		d.diagnostics.Add(nul.Mark(warning))
	}
}

func (d *design) typeAsJSON(c *column, s source) {
	c.dataType, c.reason = "JSON", jsonReason(s.Field)
	// A JSON column parses text that looks like JSON, and fails on an array that starts with null.
	// A transform avoids both, but only runs for a column that is not named like the field.
	booleans := s.Inside(infer.Bool)
	if s.Has(infer.JSONText, infer.NullFirst) && quotable(s.flat) {
		booleans = s.Anywhere(infer.Bool)
		if c.name == s.flat {
			c.name = d.names.fresh(c.name + "_json")
		}
		c.transform = jsonCopy(s, "").transform
		c.reason += "; jsonFormat keeps each value as it came"
	}
	if booleans.Count > 0 {
		d.diagnostics.Add(booleans.Mark(diag.Warningf("infer/boolean-in-json",
			"Pinot's decoder stores the booleans inside %s as the strings \"true\" and \"false\"", diag.Quote(s.Name())).
			WithFix("Compare them as text in queries.")))
	}
	d.warnOfRounding(s, s.Anywhere(infer.Inexact))
}

func jsonCopy(s source, reason string) *column {
	return &column{dataType: "JSON", role: dimension, transform: "jsonFormat(" + s.identifier() + ")", reason: reason}
}

func jsonReason(f *infer.Field) string {
	switch {
	case f.Only(infer.Object) && f.Map:
		return "objects whose keys keep changing; a column for each key would never end"
	case f.IsRecord():
		return "objects whose keys cannot become column names"
	case f.Only(infer.Object):
		return "only empty objects"
	case !f.Only(infer.List):
		return f.Describe() + "; only JSON holds them all"
	case f.LongestList > longestMultiValue:
		return "arrays of up to " + diag.Plural(f.LongestList, "element") + ", too many for a multi-value column"
	case f.Elements.Has(infer.Null):
		return "arrays with nulls, which a multi-value column would drop"
	default:
		return "arrays of " + f.Elements.Describe() + ", which a multi-value column cannot hold"
	}
}

func (d *design) warnOfRounding(s source, inexact infer.Sighting) {
	if inexact.Count > 0 {
		d.diagnostics.Add(inexact.Mark(diag.Warningf("infer/rounded-number",
			"Pinot's decoder rounds %s in %s to a 64-bit float, whatever the column's type", inexact.Example, diag.Quote(s.Name())).
			WithFix("Have the producer write the number in quotes, and make the column BIG_DECIMAL.")))
	}
}

// derive adds a column that a transform fills from the field. It gives nil if no transform can read the field.
func (d *design) derive(s source, ending string, c *column) *column {
	if !quotable(s.flat) {
		return nil
	}
	c.name = d.names.fresh(s.name + ending)
	d.columns = append(d.columns, c)
	return c
}

var (
	measureWords = strings.Fields(`amount balance bytes clicks cost count duration elapsed impressions latency length
		ms price qty quantity revenue score size sum total views volume weight`)
	positionWords = strings.Fields("lat latitude lng lon long longitude version")
)

// isMeasure reports whether the field is a number that people would add up.
func isMeasure(f *infer.Field, dataType string) bool {
	if f.NamesAnIdentifier() || f.NamedWith(positionWords) || dataType == "STRING" || dataType == "BOOLEAN" {
		return false
	}
	return f.Has(infer.Fraction) || f.NamedWith(measureWords)
}
