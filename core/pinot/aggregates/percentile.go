package aggregates

import (
	"cmp"
	"math"
	"strings"

	"forebay/core/java"
	"forebay/core/pinot/datatype"
	"forebay/core/pinot/typed"
	"forebay/core/query"
	"forebay/core/table"
)

func addPercentiles(r *registry) {
	const estimated = "Estimates a percentile. Forebay gives the exact one, with a warning."
	for _, p := range []percentile{
		{"percentile", "", "Gives the sorted value at index floor(n * percent / 100), without interpolation. percentile95(value) is the same, and so for the others.", minusInfinity},
		{"percentileEst", "", estimated, table.OfLong(math.MinInt64)},
		{"percentileTDigest", "[, compression]", estimated, notANumber},
		{"percentileKLL", "[, k]", estimated, table.Value{}},
		{"percentileSmartTDigest", "[, options]", estimated, minusInfinity},
	} {
		f := r.add(p.name+"(value, percent"+p.more+")", p.doc, p.name+"(qty, 50)", p.bind)
		if !strings.Contains(p.name, "Smart") {
			r.addTwin(f, p.name+"MV(sizes, 50)", p.bind)
		}
	}
}

const defaultCompression = 100

type percentile struct {
	name, more, doc string
	ofNone          table.Value
}

func (p percentile) bind(c Call) (Bound, error) {
	literal, err := c.Literal(1, datatype.Double)
	if err != nil {
		return Bound{}, err
	}
	percent := literal.Float()
	if !(percent >= 0 && percent <= 100) {
		return Bound{}, typed.WrongArgument(1, "the percent must be from 0 to 100")
	}
	name := p.name
	if c.twin {
		name, c = name+"MV", c.ignoringNulls()
	}
	result := cmp.Or(datatype.Of(p.ofNone.Kind()), datatype.Double)
	bound := measure(result, query.Quantile(result.Kind(), func(count int) int {
		if p.name == "percentileKLL" { // its ranks are inclusive
			return max(int(math.Ceil(percent/100*float64(count)))-1, 0)
		}
		return min(int(float64(count)*percent/100), count-1)
	}), c.read(0, result))
	if p.name == "percentileTDigest" {
		bound = bound.or(p.ofNone)
	}
	bound = c.ofNone(bound, p.ofNone)
	bound.Label = strings.TrimSuffix(c.label(name), ")") + ", " + java.FormatDouble(percent)
	if compression, err := c.LiteralOr(2, table.OfInt(defaultCompression)); p.name == "percentileTDigest" && err == nil && compression.Int() != defaultCompression {
		bound.Label += ", " + compression.String()
	}
	bound.Label += ")"
	if p.name != "percentile" {
		bound.Warnings = estimateWarning(name)
		return bound, c.checkSketched(decimals | texts | arrays)
	}
	return c.declared(bound, c.ownType()), c.check(0, decimals|texts|arrays)
}
