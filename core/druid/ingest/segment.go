package ingest

import (
	"slices"
	"strings"

	"forebay/core/api"
	"forebay/core/druid/spec"
	"forebay/core/druid/value"
	"forebay/core/table"
)

// segment is the stored rows: the time, then so many dimensions, then the metrics.
type segment struct {
	api.Table
	dimensions []spec.Dimension
}

func (g *segment) add(name, typeName string, cells table.Column) {
	g.Columns, g.Data.Columns = append(g.Columns, api.Column{Name: name, Type: typeName}), append(g.Data.Columns, cells)
}

func (g *segment) addDimension(d spec.Dimension, cells table.Column) {
	typeName := strings.ToUpper(d.Type)
	if d.Type == spec.Auto {
		var t value.Type
		t, cells = settle(cells, d.Cast)
		typeName = t.String()
	}
	g.dimensions = append(g.dimensions, d)
	g.add(d.Name, typeName, cells)
}

// segment names the columns of the stored rows.
func (s *source) segment() *segment {
	rows := s.groups.count
	g := &segment{Table: api.Table{Name: "rows", Data: table.Batch{Rows: rows}}}
	g.add(spec.TimeName, "LONG", s.groups.listed[0].column())
	for i, dimension := range s.Dimensions {
		g.addDimension(dimension, s.groups.listed[1+i].column())
	}
	for i := range s.groups.discovered {
		if values := &s.groups.discovered[i]; s.Discovery.KeepsEmpty || values.count > 0 {
			g.addDimension(spec.Dimension{Name: s.discovered.Texts()[i], Type: s.Discovery.Type}, values.column(rows))
		}
	}
	for i, cells := range s.metrics.Results(rows) {
		g.add(s.Metrics[i].Name, s.Metrics[i].Type, cells)
	}
	return g
}

func isAllNull(cells *table.Column) bool { return cells.NullRows().Count() == cells.Len() }

// settle finds the type of an auto column. Unless that is JSON, it gives each cell as the type that suits it best.
func settle(raw table.Column, widest value.Type) (value.Type, table.Column) {
	if raw.Kind != table.Mixed {
		sample := value.Typed(raw.Cell(0))
		raw.Kind = sample.Kind() // which is stored alike
		return value.Wider(widest, value.TypeOf(sample)), raw
	}
	cells, hasUntypedArray := table.Blank(table.Mixed, raw.Len()), false
	for row := range cells.Values {
		v := value.Typed(raw.Value(row))
		switch cells.Values[row] = v; {
		case v.IsNull():
		case !value.TypeOf(v).IsFlat():
			return value.JSON, raw
		case v.Kind() == table.List && !slices.ContainsFunc(v.Elements(), func(element table.Value) bool { return !element.IsNull() }):
			hasUntypedArray = true
		default:
			widest = value.Wider(widest, value.TypeOf(v))
		}
	}
	switch {
	case hasUntypedArray:
		widest = value.Wider(widest, value.Long.Array())
	case widest == value.Unknown:
		widest = value.String
	}
	return widest, cells
}
