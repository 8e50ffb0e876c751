package metric

import (
	"strings"
	"unicode/utf8"

	"forebay/core/druid/expression"
	"forebay/core/druid/value"
	"forebay/core/expr"
	"forebay/core/query"
	"forebay/core/swar"
	"forebay/core/table"
)

// numberKernel reads a value as a number, and gives it as a long, a double or a float.
func numberKernel(numberType string, read func(table.Value) (table.Value, error)) expr.Kernel {
	kind := map[string]table.Kind{"long": table.Long, "float": table.Float, "double": table.Double}[numberType]
	return expr.Kernel{Result: kind, Apply: numberReader{kind, read}.apply}
}

type numberReader struct {
	kind table.Kind
	// read is asked only about what is not plainly a number.
	read func(table.Value) (table.Value, error)
}

func (r numberReader) apply(frame *expr.Frame) (numbers table.Column) {
	if r.kind == table.Long {
		numbers.Ints = frame.Ints()
	} else {
		numbers.Floats = frame.Floats()
	}
	for row, v := range frame.Values(0) {
		if v.Kind() != table.Long && v.Kind() != table.Double && !frame.Skipped.Has(row) {
			var err error
			if f, isShort := swar.Decimal(v.Text()); isShort && f != 0 { // "-0" is a long, and so has no sign
				v = table.OfDouble(f)
			} else if v, err = r.read(v); err != nil {
				frame.Fail(row, err)
			}
		}
		switch {
		case r.kind == table.Long && v.Kind() == table.Long:
			numbers.Ints[row] = v.Int()
		case r.kind == table.Long:
			numbers.Ints[row] = value.Whole(v)
		case r.kind == table.Double && v.Kind() == table.Double:
			numbers.Floats[row] = v.Float()
		case v.IsNull():
			numbers.Floats[row] = 0
		case r.kind == table.Double:
			numbers.Floats[row] = v.Nearest()
		default:
			single, _ := value.FloatDimension(v)
			numbers.Floats[row] = float64(single)
		}
	}
	return numbers
}

// expressionNumber reads what an expression gives, where no value is an error.
func expressionNumber(v table.Value) (table.Value, error) {
	if v = value.Number(v); v.IsNull() {
		return v, expr.ErrNull
	}
	return v, nil
}

func (r reader) arithmetic(numberType, operation string) Metric {
	source := r.At("expression")
	var arg expr.Expr
	switch {
	case source.Exists() == r.At("fieldName").Exists():
		r.Refuse(r.Node, "druid/missing-setting", "the aggregator needs exactly one of fieldName and expression")
		return Metric{}
	case source.Exists():
		arg = r.converted(numberKernel(numberType, expressionNumber), expression.ReadSpreading(r.Reader, source, r.scope))
	default:
		arg = r.field(numberKernel(numberType, value.MetricNumber))
	}
	return measure(strings.ToUpper(numberType), combining(arg.Kind(), operation), arg)
}

// anyValue stores a row's own value where there is no rollup, with 0 for null.
func (r reader) anyValue(numberType string) Metric {
	arg := r.field(numberKernel(numberType, func(raw table.Value) (table.Value, error) {
		if raw.IsNull() {
			return table.OfLong(0), nil
		}
		return value.MetricNumber(raw)
	}).SeeingNulls())
	return measure(strings.ToUpper(numberType), query.First(arg.Kind()), arg)
}

func combining(kind table.Kind, operation string) query.Aggregator {
	switch {
	case kind == table.Long && operation == "Sum":
		return query.SumInts()
	case kind == table.Double && operation == "Sum":
		return query.SumFloats()
	case kind == table.Long:
		return query.Pick{Result: kind, Greatest: operation == "Max"}.Aggregator()
	case operation == "Sum":
		return reducing(kind, func(a, b float64) float64 { return float64(float32(a) + float32(b)) })
	case operation == "Min":
		return reducing(kind, func(a, b float64) float64 { return min(a, b) })
	default:
		return reducing(kind, func(a, b float64) float64 { return max(a, b) })
	}
}

func reducing(kind table.Kind, combine func(a, b float64) float64) query.Aggregator {
	return query.Fold[table.Value]{
		Result: kind,
		Add: query.EachValue(func(total *table.Value, v table.Value) {
			if !total.IsNull() {
				v = table.OfFloats(kind, combine(total.Float(), v.Float()))
			}
			*total = v
		}),
		Value: func(total *table.Value) table.Value { return *total },
	}.Aggregator()
}

// byTime keeps the value of the earliest or the latest row. A string passes over nulls, and a number does not.
func (r reader) byTime(valueType string, last bool) Metric {
	columnType := "COMPLEX<serializablePairLong" + strings.ToUpper(valueType[:1]) + valueType[1:] + ">"
	time := r.converted(numberKernel("long", value.MetricNumber), r.scope(r.String("timeColumn", "__time")))
	if valueType != "string" {
		number := r.field(numberKernel(valueType, value.MetricNumber))
		isNull := expr.Apply(expr.Lift1(table.Value.IsNull).SeeingNulls(), r.scope(r.Get("fieldName").Text))
		return measure(columnType, numberByTime(number.Kind(), last), time, number, isNull)
	}
	most := int(r.Whole("maxStringBytes", 1024))
	if most < 0 {
		r.Refuse(r.At("maxStringBytes"), "druid/bad-value", "maxStringBytes must not be negative")
	}
	// The copy outlives its block of input.
	text := r.field(expr.Lift1(func(v table.Value) string { return strings.Clone(chop(value.JavaText(v), most)) }))
	return measure(columnType, query.Pick{Result: table.String, Greatest: last, LastOfEquals: last}.Aggregator(), text, time)
}

// numberByTime takes the time, the number, and whether the raw value is null. A row whose value is no number moves the
// time on, and leaves the number as it was.
func numberByTime(kind table.Kind, last bool) query.Aggregator {
	type pair struct{ time, number table.Value }
	return query.Fold[pair]{
		Result: kind,
		Add: func(pairs []pair, groups []uint32, args []table.Column, rows []int32) {
			for _, row := range rows {
				p, time := &pairs[groups[row]], args[0].Value(int(row))
				if !p.time.IsNull() && time.Int() >= p.time.Int() != last {
					continue
				}
				p.time = time
				if number := args[1].Value(int(row)); !number.IsNull() || args[2].Value(int(row)).Bool() {
					p.number = number
				}
			}
		},
		Value: func(p *pair) table.Value { return p.number },
	}.Aggregator()
}

// chop cuts text to so many bytes, between characters.
func chop(text string, bytes int) string {
	if len(text) <= bytes {
		return text
	}
	for bytes > 0 && !utf8.RuneStart(text[bytes]) {
		bytes--
	}
	return text[:bytes]
}
