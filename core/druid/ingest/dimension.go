package ingest

import (
	"slices"

	"forebay/core/druid/spec"
	"forebay/core/druid/value"
	"forebay/core/expr"
	"forebay/core/table"
)

// converted gives a listed dimension's stored values.
func converted(d spec.Dimension) expr.Expr {
	switch {
	case d.Type == spec.Long:
		return expr.Apply(expr.Try1(value.LongDimension), d.Raw)
	case d.Type == spec.Double:
		return expr.Apply(expr.Try1(value.DoubleDimension), d.Raw)
	case d.Type == spec.Float:
		return expr.Apply(expr.Try1(value.FloatDimension), d.Raw)
	case d.Type == spec.String:
		return expr.Apply(expr.Kernel{Result: table.Mixed, SeesNulls: true, Apply: (*stringDimension)(&d).apply}, d.Raw)
	case d.Cast == value.Unknown:
		return d.Raw
	}
	return expr.Apply(expr.Try1(func(raw table.Value) (table.Value, error) {
		cast, err := value.Cast(value.Typed(raw), d.Cast)
		if err != nil {
			return cast, value.ParseError{Value: raw, Wanted: "of the type " + d.Cast.String()}
		}
		return cast, nil
	}), d.Raw)
}

// stringDimension converts raw values. Most columns hold only strings and nulls, and need no copy.
type stringDimension spec.Dimension

func (d *stringDimension) apply(frame *expr.Frame) table.Column {
	cells, plain := frame.Values(0), 0
	for plain < len(cells) && (cells[plain].Kind() == table.String || cells[plain].IsNull()) {
		plain++
	}
	if plain < len(cells) {
		s := speller{keepsOrder: d.KeepsOrder, dropsRepeats: d.DropsRepeats}
		cells = slices.Clone(cells)
		for row := plain; row < len(cells); row++ {
			cells[row] = s.asStrings(cells[row])
		}
	}
	return table.Column{Values: cells}
}

// speller turns raw values into those of a string dimension.
type speller struct {
	keepsOrder, dropsRepeats bool
	arena                    table.Arena
	scratch                  []byte
}

func (s *speller) asString(raw table.Value) table.Value {
	if raw.Kind() == table.String || raw.IsNull() {
		return raw
	}
	s.scratch = value.AppendJavaText(s.scratch[:0], raw)
	return table.OfString(s.arena.Text(table.View(s.scratch)))
}

// asStrings gives null, a string, or a list of several.
func (s *speller) asStrings(raw table.Value) table.Value {
	if raw.Kind() != table.List {
		return s.asString(raw)
	}
	elements := s.arena.Elements(len(raw.Elements()))
	for i, element := range raw.Elements() {
		elements[i] = s.asString(element)
	}
	if !s.keepsOrder {
		slices.SortFunc(elements, value.Compare)
	}
	if s.dropsRepeats {
		elements = slices.CompactFunc(elements, table.Value.Equal)
	}
	switch len(elements) {
	case 0:
		return table.Value{}
	case 1:
		return elements[0]
	}
	return table.OfList(elements)
}
