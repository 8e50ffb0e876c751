package planner

import (
	"math"
	"slices"

	"forebay/core/expr"
	"forebay/core/java/decimal"
	"forebay/core/pinot/datatype"
	"forebay/core/pinot/typed"
	"forebay/core/query"
	"forebay/core/table"
)

// sign gives the operator that an arithmetic function stands for, or 0.
func sign(name string) byte {
	switch name {
	case "plus", "add":
		return '+'
	case "minus", "sub":
		return '-'
	case "times", "mult":
		return '*'
	case "divide", "div":
		return '/'
	case "mod":
		return '%'
	}
	return 0
}

func (c call) has(t datatype.Type) bool {
	return slices.ContainsFunc(c.Args, func(arg typed.Expr) bool { return arg.Type.Type == t })
}

func (c call) allWhole() bool {
	return !slices.ContainsFunc(c.Args, func(arg typed.Expr) bool {
		return arg.Kind() != table.Int && arg.Kind() != table.Long && arg.Kind() != table.Timestamp
	})
}

// arithmetic is float64, but for decimals on a leaf and for sums and products of integers elsewhere.
func arithmetic(c call) (typed.Expr, error) {
	if err := c.requireNumbers(); err != nil {
		return typed.Expr{}, err
	}
	op, as := sign(c.name), datatype.Double
	kernel := floatKernel(op)
	switch {
	case op != '%' && c.onLeaf && c.has(datatype.BigDecimal):
		as, kernel = datatype.BigDecimal, decimalKernel(op)
	case op != '%' && op != '/' && !c.onLeaf && c.allWhole():
		as, kernel = datatype.Long, integerKernel(op)
	}
	operand := func(i int) expr.Expr {
		if c.onLeaf && !c.NullHandling && c.terms[i].isNull() {
			return expr.Literal(zero(as.Kind()))
		}
		return c.Arg(i, as).Expr
	}
	if as == datatype.BigDecimal && (op == '+' || op == '*') {
		return typed.Of(c.fromLiterals(op, kernel)), nil
	}
	result := operand(0)
	for i := 1; i < len(c.Args); i++ {
		result = expr.Apply(kernel, result, operand(i))
	}
	return typed.Of(result), nil
}

// fromLiterals starts a decimal sum or product from that of its literals in float64, which so adds a digit to the scale.
func (c call) fromLiterals(op byte, kernel expr.Kernel) expr.Expr {
	var start expr.Expr = expr.Literal(table.OfDouble(0))
	if op == '*' {
		start = expr.Literal(table.OfDouble(1))
	}
	var rest []expr.Expr
	for i, t := range c.terms {
		if t.isConstant() && t.Type.Type != datatype.BigDecimal {
			start = expr.Apply(floatKernel(op), start, c.Arg(i, datatype.Double).Expr)
		} else {
			rest = append(rest, c.Arg(i, datatype.BigDecimal).Expr)
		}
	}
	result := typed.Of(start).As(datatype.BigDecimal, c.Zone).Expr
	for _, operand := range rest {
		result = expr.Apply(kernel, result, operand)
	}
	return result
}

// requireNumbers refuses what cannot be read as a number. Text can, row by row.
func (c call) requireNumbers() error {
	for i, arg := range c.terms {
		if t := arg.Type.Type; t == datatype.Bytes || t == datatype.Map || c.MultiStage && t == datatype.Boolean {
			return typed.ArgumentError{Diagnostic: wrongType("this needs a number, not %s", arg.Type), Position: i}
		}
	}
	return c.requireSingle()
}

func floatKernel(op byte) expr.Kernel {
	return expr.Kernel{Result: table.Double, Cheap: op != '%', Apply: func(f *expr.Frame) table.Column {
		results := f.Floats()
		switch left, right := f.Args[0].Floats, f.Args[1].Floats; op {
		case '/':
			for row := range results {
				results[row] = left[row] / right[row]
			}
		case '%':
			for row := range results {
				results[row] = remainder(left[row], right[row])
			}
		default:
			calculate(op, results, left, right)
		}
		return table.Column{Floats: results}
	}}
}

// calculate adds, subtracts or multiplies.
func calculate[N int64 | float64](op byte, results, left, right []N) {
	left, right = left[:len(results)], right[:len(results)]
	switch op {
	case '+':
		for row := range results {
			results[row] = left[row] + right[row]
		}
	case '-':
		for row := range results {
			results[row] = left[row] - right[row]
		}
	default:
		for row := range results {
			results[row] = left[row] * right[row]
		}
	}
}

// remainder is math.Mod, which is slow, with a short way for the positive integers that most columns hold.
func remainder(a, b float64) float64 {
	if a > 0 && b >= 1 && a < exactIntegers && b < exactIntegers && a == math.Trunc(a) && b == math.Trunc(b) {
		return float64(int64(a) % int64(b))
	}
	return math.Mod(a, b)
}

// exactIntegers is where float64 starts to skip integers.
const exactIntegers = 1 << 53

func integerKernel(op byte) expr.Kernel {
	return expr.Kernel{Result: table.Long, Cheap: true, Apply: func(f *expr.Frame) table.Column {
		results := f.Ints()
		calculate(op, results, f.Args[0].Ints, f.Args[1].Ints)
		for row := range f.Skipped.All() {
			results[row] = 0
		}
		return table.Column{Ints: results}
	}}
}

func decimalKernel(op byte) expr.Kernel {
	return onDecimals(func(operands []decimal.Decimal) (decimal.Decimal, error) {
		switch a, b := operands[0], operands[1]; op {
		case '+':
			return a.Add(b), nil
		case '-':
			return a.Sub(b), nil
		case '*':
			return a.Mul(b)
		default:
			return a.Divide(b, a.Scale(), decimal.HalfEven)
		}
	})
}

func onDecimals(compute func([]decimal.Decimal) (decimal.Decimal, error)) expr.Kernel {
	return expr.TryAll(func(args []table.Value) (expr.Decimal, error) {
		var operands [2]decimal.Decimal
		for i, arg := range args {
			var err error
			if operands[i], err = decimal.Parse(arg.Text()); err != nil {
				return "", err
			}
		}
		result, err := compute(operands[:])
		return expr.Decimal(result.String()), err
	})
}

// roundOff is ABS, CEIL and FLOOR, which keep a decimal on a leaf.
func roundOff(c call) (typed.Expr, error) {
	if !c.onLeaf || !c.has(datatype.BigDecimal) {
		return asScalar(c)
	}
	return typed.Of(expr.Apply(onDecimals(func(operands []decimal.Decimal) (decimal.Decimal, error) {
		switch c.name {
		case "abs":
			return operands[0].Abs(), nil
		case "floor":
			return operands[0].Rescale(0, decimal.Floor)
		}
		return operands[0].Rescale(0, decimal.Ceiling)
	}), c.Args[0].Expr)), nil
}

// extreme is LEAST and GREATEST. Only a leaf keeps the type, and takes more than two arguments.
func extreme(c call) (typed.Expr, error) {
	if err := c.requireSingle(); err != nil {
		return typed.Expr{}, err
	} else if !c.onLeaf || c.MultiStage && len(c.Args) > 2 {
		return asScalar(c)
	}
	var common datatype.Type
	for i, arg := range c.Args {
		wider, found := widest(common, arg.Type.Type)
		if !found || wider == datatype.Boolean || wider == datatype.Bytes {
			return c.refuse(i, wrongType("%s takes numbers, texts or timestamps, all of one kind", sqlWords(c.name)))
		} else if wider == datatype.Float && common != 0 && common != arg.Type.Type {
			wider = datatype.Double
		}
		common = wider
	}
	operands := make([]expr.Expr, len(c.Args))
	for i := range operands {
		operands[i] = c.Arg(i, common).Expr
	}
	return extremeOf(c.name, operands, common), nil
}

func (t *term) isExtreme() bool {
	return (t.name == "least" || t.name == "greatest") && t.Type.IsNumber()
}

// extremeOfTexts is LEAST or GREATEST where a leaf reads it as text: it then reads and compares the arguments as text.
func (c call) extremeOfTexts(t *term) typed.Expr {
	operands := make([]expr.Expr, len(t.args))
	for i, arg := range t.args {
		if operands[i] = arg.As(datatype.String, c.Zone).Expr; arg.isExtreme() {
			operands[i] = c.extremeOfTexts(arg).Expr
		}
	}
	return extremeOf(t.name, operands, datatype.String)
}

func extremeOf(name string, operands []expr.Expr, common datatype.Type) typed.Expr {
	direction := 1
	if name == "least" {
		direction = -1
	}
	kernel := expr.Lift2(func(a, b table.Value) table.Value {
		if isNaN(b) || !isNaN(a) && direction*query.Compare(b, a) > 0 {
			return b
		}
		return a
	})
	result := operands[0]
	for _, operand := range operands[1:] {
		result = expr.Apply(kernel, result, operand)
	}
	return typed.Expr{Expr: unmixed(result, common.Kind()), Type: typed.Single(common)}
}

func isNaN(v table.Value) bool { return v.Kind().Storage() == table.InFloats && math.IsNaN(v.Float()) }

// unmixed gives a column of one kind for a mixed one whose cells all have it.
func unmixed(e expr.Expr, kind table.Kind) expr.Expr {
	return expr.Apply(expr.Kernel{Result: kind, Apply: func(f *expr.Frame) table.Column {
		column := table.Blank(kind, f.Rows)
		for row := range f.Rows {
			column.Set(row, f.Args[0].Value(row))
		}
		return column
	}}, e)
}
