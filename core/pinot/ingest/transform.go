package ingest

import (
	"strings"

	"forebay/core/diag"
	"forebay/core/expr"
	"forebay/core/pinot/config"
	"forebay/core/pinot/datatype"
	"forebay/core/pinot/functions"
	"forebay/core/table"
)

const fixExpression = "Correct the event or the expression."

// formula is an expression whose fields have slots.
type formula struct {
	root  expr.Expr
	slots []int
}

// bind reads an expression of the configs. One that cannot be bound is reported, and stands for null.
func (p *plan) bind(text config.Text) *functions.Expression {
	expression, err := functions.Bind(diag.NewSource("", text.Value), p.Environment)
	if err != nil {
		p.problems.Add(text.Adopt(err.Diagnostic))
		return &functions.Expression{Root: expr.Literal(table.Value{})}
	}
	return expression
}

func (p *plan) formulaOf(expression *functions.Expression, text config.Text) formula {
	slots := make([]int, len(expression.Fields))
	for i, name := range expression.Fields {
		slots[i] = p.want(config.Text{Value: name, Node: text.Node})
	}
	return formula{expression.Root, slots}
}

func (p *plan) computes(slot int, text config.Text, formula formula, causes ...*cause) {
	field := &p.fields[slot]
	field.computed, field.formula, field.reads, field.causes = true, &text, formula.slots, causes
}

// eval takes nil for all rows.
func (e formula) eval(f *frame, rows []int32) expr.Result {
	columns := make([]table.Column, len(e.slots))
	for i, slot := range e.slots {
		columns[i] = f.column(slot)
	}
	if len(rows) == f.rows() {
		rows = nil
	}
	return e.root.Eval(expr.Selection{Batch: table.Batch{Rows: f.rows(), Columns: columns}, Rows: rows})
}

func (p *plan) enrichers(beforeComplexTypes bool) []step {
	var steps []step
	for _, enricher := range p.table.Ingestion.Enrichers {
		if enricher.BeforeComplexTypes.Value != beforeComplexTypes {
			continue
		}
		for _, field := range enricher.Fields {
			formula := p.formulaOf(p.bind(field.Function), field.Function)
			if beforeComplexTypes {
				p.hideFlatNames(formula)
			}
			steps = append(steps, p.enricher(field, formula))
		}
	}
	return steps
}

// hideFlatNames makes a formula see the row before flattening, which the decoder has done already.
func (p *plan) hideFlatNames(formula formula) {
	for i, slot := range formula.slots {
		if field := p.fields[slot]; !field.computed && p.rootOf(field.name) != field.name {
			formula.slots[i] = p.spareSlot()
		}
	}
}

// enricher always overwrites its field, and knows no continueOnError.
func (p *plan) enricher(field config.Assignment, formula formula) step {
	slot := p.slot(field.Column.Value)
	p.computes(slot, field.Function, formula)
	failure := p.fatalFailure(field.Function.Node, "the enricher of "+diag.Quote(field.Column.Value), fixExpression)
	return func(w *worker, f *frame) {
		result, values := formula.eval(f, nil), f.values(slot)
		for row := range values {
			if err := result.Errors.At(row); err != nil {
				w.fail(f, row, failure, err)
			}
			values[row] = result.Value(row)
		}
	}
}

// transform computes a field, unless the event has it.
type transform struct {
	config.Assignment
	expression *functions.Expression
}

// transforms lists the steps so that each comes after those whose output it reads.
func (p *plan) transforms() []step {
	all := p.implicitTransforms()
	for _, assignment := range config.Transforms(p.schema, p.table) {
		all = append(all, transform{assignment, p.bind(assignment.Function)})
	}
	unplanned := map[string]transform{}
	for _, t := range all {
		unplanned[t.Column.Value] = t
	}
	var steps []step
	var plan func(column string)
	plan = func(column string) {
		if t, found := unplanned[column]; found {
			delete(unplanned, column)
			for _, input := range t.expression.Fields {
				plan(input)
			}
			steps = append(steps, p.transformStep(t))
		}
	}
	for _, t := range all {
		plan(t.Column.Value)
	}
	return steps
}

func (p *plan) implicitTransforms() []transform {
	var transforms []transform
	for _, field := range p.schema.Fields {
		expression, found := functions.Implicit(field.Name.Value)
		if field.Kind == config.Time && field.Incoming.Name.Value != field.Outgoing.Name.Value {
			expression, found = timeConversion(field), true
		}
		if found {
			transforms = append(transforms, transform{config.Assignment{Column: field.Name, Function: field.Name}, expression})
		}
	}
	return transforms
}

func (p *plan) transformStep(t transform) step {
	formula, slot := p.formulaOf(t.expression, t.Function), p.want(t.Column)
	subject := "the transform of " + diag.Quote(t.Column.Value)
	failure := p.tolerableFailure(t.Function.Node, subject, "it gives null", fixExpression)
	skipped := &cause{setting: t.Function.Node, describe: func(m *mark) diag.Diagnostic {
		return diag.Warningf("pinot/transform-skipped", "%s does not run, because the event has that field already: %s",
			subject, datatype.Describe(m.from)).WithFix("Give the column a name that no field of the events has.")
	}}
	p.computes(slot, t.Function, formula, failure.pinot, skipped)
	return func(w *worker, f *frame) {
		values := f.values(slot)
		rows := make([]int32, 0, len(values))
		for row, v := range values {
			if v.IsNull() || v.IsContainer() {
				rows = append(rows, int32(row))
			} else {
				w.note(f, row, mark{cause: skipped, from: v})
			}
		}
		result := formula.eval(f, rows)
		for i, row := range rows {
			had, computed, err := values[row], result.Value(i), result.Errors.At(i)
			switch {
			case err != nil && (had.IsNull() || isUnsimulated(err)):
				w.fail(f, int(row), failure, err)
			case !computed.IsNull() && !datatype.SameContainer(had, computed):
				values[row] = computed
			}
		}
	}
}

// filter drops the rows for which its expression is the boolean true.
func (p *plan) filter() []step {
	text := p.table.Ingestion.Filter
	if strings.TrimSpace(text.Value) == "" {
		return nil
	}
	formula := p.formulaOf(p.bind(text), text)
	failure := p.tolerableFailure(text.Node, "the filter", "the row is kept", fixExpression)
	matches := &cause{setting: text.Node, outcome: filtered}
	return []step{func(w *worker, f *frame) {
		result := formula.eval(f, nil)
		kept := make([]int32, 0, f.rows())
		for row := range f.rows() {
			if err := result.Errors.At(row); err != nil {
				w.fail(f, row, failure, err)
			}
			if v := result.Value(row); v.Kind() != table.Bool || !v.Bool() {
				kept = append(kept, int32(row))
			} else if p.Trace {
				w.note(f, row, mark{cause: matches})
			}
		}
		if len(kept) < f.rows() {
			f.take(kept)
		}
	}}
}
