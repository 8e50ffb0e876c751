package ingest

import (
	"math"
	"slices"

	"forebay/core/diag"
	"forebay/core/pinot/config"
	"forebay/core/pinot/datatype"
	"forebay/core/pinot/stored"
	"forebay/core/pinot/timeformat"
	"forebay/core/table"
)

// column turns a field into the cells of a schema column: it coerces, checks the time, drops special values,
// fills in nulls and applies maxLength.
type column struct {
	stored.Column
	index, slot int
	// fallback is the cell for null.
	fallback table.Value
	// timeFormat is set if this is the time column and its values are checked.
	timeFormat *timeformat.Format
	// limit is set if maxLength can change a value.
	limit *lengthLimit

	unfit, invalidTime failure
	damaged            *cause
	// onNull is set if a null in this column does harm.
	onNull *cause
	// refusesNull says that its default is over maxLength, and that this is an error.
	refusesNull bool
}

func (p *plan) columnSteps() []step {
	steps := make([]step, len(p.columns))
	for index := range p.columns {
		p.fillers = append(p.fillers, p.newColumn(index))
		steps[index] = p.fillers[index].fill
	}
	return steps
}

func (p *plan) newColumn(index int) *column {
	c := &column{Column: p.columns[index], index: index}
	c.slot = p.want(c.Name)
	c.fallback, _ = c.Type.Value.DefaultNull(c.Kind == config.Metric)
	if c.DefaultNull.Exists() {
		c.fallback, _ = c.Type.Value.ParseDefault(c.DefaultNull.Value, p.Environment.Zone) // the check has parsed it
	}
	c.limit = p.newLengthLimit(c)
	if !c.SingleValue.Value {
		c.fallback = table.OfList([]table.Value{c.fallback})
	}
	c.unfit = p.tolerableFailure(c.Type.Node, "the "+c.Type.Value.String()+" column "+c.quoted(), "it gets its default", p.fixForUnfit())
	c.damaged = &cause{setting: c.Type.Node, describe: func(m *mark) diag.Diagnostic {
		return diag.Warningf(m.damage.Code(), "the %s column %s stores %s as %s: %s",
			c.Type.Value, c.quoted(), datatype.Describe(m.from), p.show(m.to), m.damage).WithFix("%s", m.damage.Fix())
	}}
	if p.schema.PrimaryKey.Has(c.Name.Value) && (p.table.Upsert != nil || p.table.Dedup != nil) {
		c.onNull = &cause{setting: p.schema.Get("primaryKeyColumns"), describe: func(m *mark) diag.Diagnostic {
			return diag.Warningf("pinot/null-key", "the key column %s is null, so the event shares the key %s with all others like it",
				c.quoted(), p.show(m.to)).WithFix("Send the key in every event, or filter out those that lack it.")
		}}
	}
	if c.Name.Value == p.table.TimeColumn.Value {
		p.planTimeColumn(c)
	}
	if p.columns[index].Default = c.fallback; c.limit != nil {
		p.columns[index].Default, c.refusesNull = c.limit.ofDefault(c.fallback)
	}
	return c
}

func (p *plan) fixForUnfit() string {
	const fix = "Change the column's type, or convert the value in a transform."
	if p.isBatch() {
		return fix + ` A job's CSV reader splits a cell at ";" unless multiValueDelimiterEnabled is false.`
	}
	return fix
}

func (c *column) quoted() string { return diag.Quote(c.Name.Value) }

// show quotes a stored cell as a query would show it.
func (p *plan) show(cell table.Value) string {
	return datatype.Describe(datatype.Show(p.Environment.Zone)(cell))
}

// fill stores the values that need no thought a column at a time, and then takes each of the others through every rule.
func (c *column) fill(w *worker, f *frame) {
	if c.onNull != nil || c.refusesNull {
		f.values(c.slot)
	}
	field, cells := &f.fields[c.slot], &w.batch.Columns[c.index].Column
	reuse(cells, c.CellKind(), len(field.values))
	w.batch.Columns[c.index].Rows = field.rows
	doubtful := datatype.StoreFitting(field.values, c.Type.Value, cells, w.doubtful[:0])
	if c.onNull != nil || c.refusesNull {
		doubtful = doubtful.Union(cells.Nulls)
	}
	cells.SetRows(cells.Nulls, w.columns[c.index].Default)
	if c.limit != nil {
		c.limit.doubt(cells, w.mayHoldNUL || w.fields[c.slot].computed, &doubtful)
	}
	for i := 0; c.timeFormat != nil && i < len(field.values); i++ {
		if !doubtful.Has(i) && !cells.Nulls.Has(i) && checkTime(c.timeFormat, cells.Cell(i)) != nil {
			doubtful.Add(i)
		}
	}
	for i := range doubtful.All() {
		cell, null := c.cellOf(w, f, f.rowOf(field, i), field.values[i])
		if cells.Set(i, cell); null {
			cells.Nulls.Add(i)
		}
	}
	w.doubtful = doubtful
}

// cellOf applies the column's rules to one value. For null it gives the default.
func (c *column) cellOf(w *worker, f *frame, row int, from table.Value) (cell table.Value, null bool) {
	dataType := c.Type.Value
	if dataType == datatype.JSON && from.Tag() == settledJSON {
		dataType = datatype.String // which spares parsing it
	}
	v, damage, err := w.converter.Coerce(from, dataType, !c.SingleValue.Value)
	if err != nil {
		w.fail(f, row, c.unfit, err)
	} else if damage != datatype.Intact {
		w.note(f, row, mark{cause: c.damaged, damage: damage, from: from, to: v})
	}
	if c.timeFormat != nil && !v.IsNull() {
		if err := checkTime(c.timeFormat, v); err != nil {
			w.fail(f, row, c.invalidTime, err)
			v = table.Value{}
		}
	}
	if dataType == datatype.Float || dataType == datatype.Double || dataType == datatype.BigDecimal && !c.AllowTrailingZeros.Value {
		v = w.withoutSpecialValues(v)
	}
	if null = v.IsNull(); null {
		v = c.fallback
	}
	if null && c.onNull != nil {
		w.note(f, row, mark{cause: c.onNull, to: v})
	}
	if c.limit != nil {
		v = c.limit.apply(w, f, row, v, null)
	}
	return v, null
}

// reuse makes a column of so many rows, none null, in the memory that it has. Every cell must then be set.
func reuse(c *table.Column, kind table.Kind, rows int) {
	switch c.Kind, c.Nulls = kind, c.Nulls[:0]; kind.Storage() {
	case table.InInts:
		c.Ints = resized(c.Ints, rows)
	case table.InFloats:
		c.Floats = resized(c.Floats, rows)
	case table.InTexts:
		c.Texts = resized(c.Texts, rows)
	case table.InValues:
		c.Values = resized(c.Values, rows)
	}
}

func resized[Cell any](cells []Cell, rows int) []Cell {
	if cap(cells) < rows {
		return make([]Cell, rows, rows+rows/8)
	}
	return cells[:rows]
}

// withoutSpecialValues turns -0.0 into 0.0 and NaN into null, and takes trailing zeros off a decimal.
func (w *worker) withoutSpecialValues(v table.Value) table.Value {
	switch {
	case v.Kind() == table.Decimal:
		return datatype.StripZeros(v)
	case v.Kind() == table.List && slices.ContainsFunc(v.Elements(), isSpecialFloat):
		kept := w.converter.Arena.Elements(len(v.Elements()))[:0]
		for _, element := range v.Elements() {
			if element = w.withoutSpecialValues(element); !element.IsNull() {
				kept = append(kept, element)
			}
		}
		if len(kept) == 0 {
			return table.Value{}
		}
		return table.OfList(kept)
	case v.Kind().Storage() != table.InFloats || !isSpecialFloat(v):
		return v
	case v.Float() == 0:
		return table.OfFloats(v.Kind(), 0)
	default:
		return table.Value{}
	}
}

func isSpecialFloat(v table.Value) bool {
	return math.IsNaN(v.Float()) || v.Float() == 0 && math.Signbit(v.Float())
}
