package functions

import (
	"fmt"
	"strconv"
	"strings"

	"forebay/core/diag"
	"forebay/core/dpl/eval/loose"
	"forebay/core/expr"
	"forebay/core/java"
	"forebay/core/java/decimal"
	"forebay/core/table"
)

func addConversions(r *registry) {
	r.add("isnull(value)", "Tests for null.", `isnull(1 / 0)`, `true`, typeTest(table.Value.IsNull))
	r.add("isnotnull(value)", "Tests for anything but null.", `isnotnull("")`, `true`, typeTest(func(v table.Value) bool { return !v.IsNull() }))
	r.add("isstr(value)", "Tests whether a value is stored as text.", `isstr("5")`, `true`, kindTest(table.String, table.Object))
	r.add("isnum(value)", "Tests whether a value is stored as a number. For text, test `tonumber`.", `isnum("5")`, `false`, typeTest(loose.IsStoredNumber))
	r.add("isint(value)", "Tests whether a value is stored as an integer.", `isint(6 / 3)`, `true`, kindTest(table.Int, table.Long))
	r.add("isbool(value)", "Tests whether a value is stored as a boolean.", `isbool(1 < 2)`, `true`, kindTest(table.Bool, table.Bool))
	r.add("typeof(value)", "Gives `Number`, `String`, `Boolean`, or `Invalid` for null and multivalues.", `typeof(1.5)`, `"Number"`,
		lenient(table.String, func(r *row) table.Value { return table.OfString(typeName(r.args[0])) }))
	r.add("tonumber(text[, base])", "Reads a number, or an integer in a base from 2 to 36.", `tonumber("ff", 16)`, `255`, strict(table.Mixed, toNumber))
	r.add("tostring(value[, format])",
		"Gives a value's text. The formats are `hex`, `binary`, `commas` (two decimals) and `duration` (seconds as a time of day).",
		`tostring(1234567.891, "commas")`, `"1,234,567.89"`, toString())
	r.add("printf(format[, value, ...])", "Fills `%d %i %s %c %f %e %g %x %X %o`, with C's flags, width and precision, and `'` for thousands.",
		`printf("%-5s|%05.1f|%'d", "GET", 2.345, 1234567)`, `"GET  |002.3|1,234,567"`, compiling(table.String, 0, compilePrintf, printf))
}

// typeTest makes a test that reads nothing of a value but its kind, so a typed column needs it once.
func typeTest(test func(table.Value) bool) Body {
	kernel := expr.Kernel{Result: table.Bool, SeesNulls: true, Apply: func(frame *expr.Frame) table.Column {
		arg, results := &frame.Args[0], table.Column{Kind: table.Bool, Ints: frame.Ints()}
		if arg.Kind.Storage() != table.InValues && frame.Rows > 0 {
			table.Fill(results.Ints, table.OfBool(test(arg.Cell(0))).Int())
		}
		for row, v := range arg.Values {
			results.Ints[row] = table.OfBool(test(v)).Int()
		}
		results.SetRows(arg.Nulls, table.OfBool(test(null)))
		return results
	}}
	return Body{Lower: func(_ Env, args []expr.Expr) expr.Expr { return expr.Apply(kernel, args...) }}
}

func kindTest(one, other table.Kind) Body {
	return typeTest(func(v table.Value) bool { return v.Kind() == one || v.Kind() == other })
}

func typeName(v table.Value) string {
	switch {
	case loose.IsStoredNumber(v):
		return "Number"
	case v.Kind() == table.Bool:
		return "Boolean"
	case v.IsNull() || v.Kind() == table.List:
		return "Invalid"
	}
	return "String"
}

func toNumber(r *row) table.Value {
	base := r.count(1, 10)
	if base == 10 {
		return r.number(0).ValueIn(&r.arena)
	}
	digits := java.Trim(r.text(0))
	if base == 16 {
		digits = strings.TrimPrefix(digits, "0x")
	}
	n, err := strconv.ParseInt(digits, base, 64)
	r.require(err == nil && base != 0)
	return table.OfLong(n)
}

func toString() Body {
	body := compiling(table.String, 1, compileStyle, func(r *row, style scalar) table.Value { return style(r) })
	styled := body.Lower
	body.Lower = func(env Env, args []expr.Expr) expr.Expr {
		switch {
		case len(args) > 1:
			return styled(env, args)
		case args[0].Kind() == table.String:
			return args[0]
		}
		return mapping(func(text string) string { return text }).Lower(env, args)
	}
	return body
}

func compileStyle(_ Env, name string) (scalar, error) {
	switch name {
	case "hex":
		return func(r *row) table.Value { return r.keep(fmt.Appendf(r.scratch[:0], "0x%X", uint64(r.whole(0)))) }, nil
	case "binary":
		return func(r *row) table.Value { return r.keep(strconv.AppendUint(r.scratch[:0], uint64(r.whole(0)), 2)) }, nil
	case "commas":
		return func(r *row) table.Value {
			rounded, _ := r.number(0).Decimal().Rescale(2, decimal.HalfEven) // this mode does not fail
			return table.OfString(withCommas(rounded.Plain()))
		}, nil
	case "duration":
		return func(r *row) table.Value {
			seconds := int(java.FloorMod(r.whole(0), 24*60*60))
			out := append(java.AppendPadded(r.scratch[:0], seconds/3600, 2), ':')
			out = append(java.AppendPadded(out, seconds/60%60, 2), ':')
			return r.keep(java.AppendPadded(out, seconds%60, 2))
		}, nil
	}
	return nil, fmt.Errorf(`%s is not "hex", "binary", "commas" or "duration"`, diag.Quote(name))
}

// withCommas groups the first run of digits by thousands.
func withCommas(number string) string {
	const digits = "0123456789"
	start := max(strings.IndexAny(number, digits), 0)
	for at := len(number) - len(strings.TrimLeft(number[start:], digits)) - 3; at > start; at -= 3 {
		number = number[:at] + "," + number[at:]
	}
	return number
}
