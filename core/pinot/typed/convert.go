package typed

import (
	"math"

	"forebay/core/expr"
	"forebay/core/java"
	"forebay/core/pinot/datatype"
	"forebay/core/table"
)

// As reads an expression as another type, element by element if it is an array. Numbers convert as Java's casts
// do, BOOLEAN and TIMESTAMP count as the numbers that they are stored as, and text is parsed.
func (e Expr) As(to datatype.Type, server *java.Zone) Expr {
	e = e.Computed()
	target := Type{to, e.Type.Array}
	switch _, constant := e.Constant(); {
	case e.Type.Type == 0 && constant:
		return Null(target)
	case e.Type.Type == to || e.Type.Type != 0 && e.Type.Type.Kind() == to.Kind():
		return Expr{e.Expr, target}
	}
	kernel := expr.Kernel{Result: target.Kind(), Apply: byValue(target, server)}
	if whole := byColumn(e.Kind(), target.Kind()); whole != nil {
		kernel.Apply, kernel.Cheap = whole, true
	}
	return Expr{expr.Apply(kernel, e.Expr), target}
}

// byColumn gives the conversions that cannot fail and that most queries make, or nil.
func byColumn(from, to table.Kind) func(*expr.Frame) table.Column {
	switch {
	case from.Storage() == table.InInts && (to == table.Long || to == table.Timestamp), from == table.Float && to == table.Double:
		return func(frame *expr.Frame) table.Column { return frame.Args[0] }
	case from.Storage() == table.InInts && to == table.Double:
		return func(frame *expr.Frame) table.Column {
			floats := frame.Floats()
			for row, n := range frame.Args[0].Ints {
				floats[row] = float64(n)
			}
			return table.Column{Floats: floats}
		}
	case from == table.Double && to == table.Long:
		return func(frame *expr.Frame) table.Column { return wholeParts(frame, math.MinInt64, math.MaxInt64) }
	case from == table.Double && to == table.Int:
		return func(frame *expr.Frame) table.Column { return wholeParts(frame, math.MinInt32, math.MaxInt32) }
	}
	return nil
}

func wholeParts(frame *expr.Frame, least, most int64) table.Column {
	wholes := table.Column{Kind: table.Long, Ints: frame.Ints()}
	for row, f := range frame.Args[0].Floats {
		wholes.Ints[row] = min(max(java.ToLong(f), least), most)
	}
	wholes.SetRows(frame.Skipped, table.OfLong(0))
	return wholes
}

func byValue(to Type, server *java.Zone) func(*expr.Frame) table.Column {
	return func(frame *expr.Frame) table.Column {
		converter, column := datatype.Converter{Zone: server}, table.Blank(to.Kind(), frame.Rows)
		convert := converter.Scalar
		if to.Array {
			convert = converter.ArrayArgument
		}
		for row := range frame.Rows {
			if frame.Skipped.Has(row) {
				continue
			}
			if v, err := convert(frame.Args[0].Value(row), to.Type); err != nil {
				frame.Fail(row, err)
			} else {
				column.Set(row, v)
			}
		}
		return column
	}
}
