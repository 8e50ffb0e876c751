package ingest

import (
	"fmt"
	"slices"
	"strings"

	"forebay/core/diag"
	"forebay/core/druid/spec"
	"forebay/core/jsondoc"
)

// explainNulls says why each column that the spec names is null in every row.
func (s *source) explainNulls(g *segment) (found diag.List) {
	explain := func(column int, node *jsondoc.Node, field string) {
		if name := g.Columns[column].Name; node != nil && g.Data.Rows > 0 && isAllNull(&g.Data.Columns[column]) {
			reason, fix := s.whyNull(name, field)
			d := node.Warningf("druid/all-null", "%s is null in every row: %s", diag.Quote(name), reason)
			d.Fix = fix
			found.Add(d)
		}
	}
	for i, dimension := range g.dimensions {
		explain(1+i, dimension.Node, dimension.Name)
	}
	for i, m := range s.Metrics {
		explain(1+len(g.dimensions)+i, m.Node, m.Field)
	}
	return found
}

func (s *source) whyNull(column, field string) (reason, fix string) {
	_, isMisfit := s.misfits.Find(column)
	flattened, isFlattened := s.Fields.Find(field)
	switch transform := s.Transforms[field]; {
	case isMisfit:
		return "none of its values fits its type", ""
	case field == "":
		return "its aggregator gets no value", ""
	case transform != nil:
		return s.whyTransformIsNull(transform)
	case isFlattened:
		return "its flatten field, " + flattened.Node.Path() + ", finds nothing", ""
	case s.has(field):
		return "no event that counts has a value in " + diag.Quote(field), ""
	}
	return "no event has the key " + diag.Quote(field), s.adviceOnName(field, "")
}

func (s *source) has(name string) bool {
	_, isKey := s.keys.Find(name)
	_, isFlattened := s.Fields.Find(name)
	return isKey || isFlattened || name == spec.TimeName
}

func (s *source) whyTransformIsNull(transform *spec.Transform) (reason, fix string) {
	for _, name := range transform.Reads {
		switch {
		case s.has(name):
		case s.Transforms[name] != nil:
			return "its transform reads " + diag.Quote(name) + ", but no transform sees another", "Repeat that transform's expression here."
		default:
			return "its transform reads " + diag.Quote(name) + ", which no event has", s.adviceOnName(name, "")
		}
	}
	return "its transform gives null", ""
}

// adviseOnTimestamp adds the fix for a missing timestamp, which takes the keys of all events.
func (s *source) adviseOnTimestamp(found diag.List) {
	if i := slices.IndexFunc(found, func(d diag.Diagnostic) bool { return d.Code == "druid/no-timestamp" }); i >= 0 {
		found[i].Fix = s.adviceOnName(s.Timestamp.Column, "Name another column, or set a missingValue.")
	}
}

// adviceOnName guesses what was meant by a name that is not among the keys.
func (s *source) adviceOnName(name, fallback string) string {
	keys := slices.Sorted(slices.Values(s.keys.Texts()))
	if root, _, dotted := strings.Cut(name, "."); dotted && slices.Contains(keys, root) {
		return fmt.Sprintf(`A name is no path. Add the flatten field {"type": "path", "name": %s, "expr": %s}.`, diag.Quote(name), diag.Quote("$."+name))
	}
	plain := func(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }
	nearest, found := diag.Nearest(name, keys)
	if i := slices.IndexFunc(keys, func(key string) bool { return plain(key) == plain(name) }); i >= 0 {
		nearest, found = keys[i], true
	}
	if found && nearest != name {
		return "Did you mean " + diag.Quote(nearest) + "?"
	}
	return fallback
}

// explainRollup gives the ratio, and the column without which the fewest rows would be left.
func (s *source) explainRollup(g *segment) (found diag.List) {
	events, rows := s.counts.indexed(), g.Data.Rows
	if !s.Granularity.Rollup || events < 2 {
		return nil
	}
	d := diag.Notef("druid/rollup", "rollup stores %s as %s, a ratio of %.2f", diag.Plural(events, "event"), diag.Plural(rows, "row"), float64(events)/float64(rows))
	switch column, fewest, found := spoiler(g.Data.Columns[:1+len(g.dimensions)], rows); {
	case !found:
	case column == 0:
		d.Message += "; the time splits it most, and with one bucket there would be " + diag.Plural(fewest, "row")
		d.Fix = "To store fewer rows, choose a coarser queryGranularity."
	default:
		d.Message += fmt.Sprintf("; %s splits it most, and without that dimension there would be %s", diag.Quote(g.Columns[column].Name), diag.Plural(fewest, "row"))
		d.Fix = "To store fewer rows, leave it out, or count it with a sketch."
	}
	found.Add(s.Granularity.Node.Get("rollup").Place(d))
	if limit := s.Tuning.SegmentRows; int64(rows) > limit.Most {
		found.Add(limit.Node.Warningf("druid/not-simulated", "not simulated: Druid rolls up within segments of %s, so it may store more than these",
			diag.Plural(int(limit.Most), "row")))
	}
	return found
}
