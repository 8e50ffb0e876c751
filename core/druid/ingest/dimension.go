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
		return expr.Apply(stringsOf(&d), d.Raw)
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

// stringsOf gives the kernel of a string dimension. Most columns hold only strings and nulls, and need no copy.
func stringsOf(d *spec.Dimension) expr.Kernel {
	return expr.Kernel{Result: table.Mixed, SeesNulls: true, Apply: func(frame *expr.Frame) table.Column {
		s, cells, isCopy := speller{keepsOrder: d.KeepsOrder, dropsRepeats: d.DropsRepeats}, frame.Values(0), false
		for row, raw := range cells {
			if raw.Kind() == table.String || raw.IsNull() {
				continue
			}
			if !isCopy {
				cells, isCopy = slices.Clone(cells), true
			}
			cells[row] = s.asStrings(raw)
		}
		return table.Column{Values: cells}
	}}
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
