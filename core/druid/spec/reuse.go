package spec

import (
	"forebay/core/expr"
	"forebay/core/table"
)

// Reused is a transform or a flatten field that dimensions and metrics read. If several do, it has a Column, where
// whoever makes a batch may put its values so that they are worked out once. Until then that column's kind is Null.
type Reused struct {
	expr.Expr
	Column int
}

// Eval implements expr.Expr.
func (r *Reused) Eval(rows expr.Selection) expr.Result {
	if r.Column != 0 && rows.Batch.Columns[r.Column].Kind != table.Null {
		return expr.Field{Index: r.Column, Type: table.Mixed}.Eval(rows)
	}
	return r.Expr.Eval(rows)
}

// stored is what a name means to a dimension or a metric.
func (s *Spec) stored(name string) expr.Expr {
	raw := s.column(name)
	switch raw.(type) {
	case expr.Field, expr.Constant:
		return raw
	}
	switch known := s.computed[name]; {
	case known == nil:
		s.computed[name] = &Reused{Expr: raw}
	case known.Column == 0:
		known.Column, s.Reused = s.Fields.NewColumn(), append(s.Reused, known)
	}
	return s.computed[name]
}
