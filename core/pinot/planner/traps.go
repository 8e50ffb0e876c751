package planner

import (
	"math"
	"slices"
	"strings"

	"forebay/core/diag"
	"forebay/core/expr"
	"forebay/core/pinot/config"
	"forebay/core/pinot/datatype"
	"forebay/core/pinot/functions"
	"forebay/core/pinot/typed"
	"forebay/core/query"
	"forebay/core/table"
)

// cutWarning stands at the end of the query, where its edit adds the LIMIT.
func (b *binder) cutWarning() *warning {
	end := diag.Span{Start: b.statement.End, End: b.statement.End}
	d := diag.Warningf("pinot/default-limit", "there are more rows: without LIMIT, the single-stage engine gives only %d", defaultLimit).
		WithFix("Add a LIMIT.").WithEdits(b.source.Replace(end, " LIMIT 1000"))
	return b.pending(diag.Span{Start: b.statement.Start, End: b.statement.Start + len("SELECT")}, d)
}

// groupLimitCheck keeps all groups, since which of them Pinot drops depends on how the rows lie in segments and servers.
func (b *binder) groupLimitCheck(at diag.Span) func(query.Plan) query.Plan {
	d := diag.Warningf("pinot/group-limit", "there are more than %s, and a Pinot server silently drops the groups that it meets after those; Forebay shows all",
		diag.Plural(b.groupLimit, "group")).WithFix("Raise the limit with SET numGroupsLimit.")
	dropped := b.pending(at, d)
	return func(groups query.Plan) query.Plan {
		return counted{groups, b.groupLimit, func(batch table.Batch, _ int) (table.Batch, error) {
			if dropped.raised.Store(true); b.groupLimitFails {
				return batch, &placedError{at, diag.Errorf(d.Code, "there are more than %s", diag.Plural(b.groupLimit, "group")).WithFix("%s", d.Fix)}
			}
			return batch, nil
		}}
	}
}

func (b *binder) watchNullGroups(rows node, s *selection) node {
	if b.multiStage || !b.nullHandling || !b.serverFinishes {
		return rows
	}
	d := diag.Warningf("pinot/null-groups", "when one server answers a GROUP BY, Pinot turns these NULLs into 0 or empty text; this is the answer of several servers").
		WithFix("Put SET serverReturnFinalResult=false; before the query to get it from one.")
	lost := b.pending(s.keys[0].at, d)
	for _, o := range s.outputs {
		rows = &watch{rows, b.apply(o.term.at, "is_null", isNull, o.term.ship()), lost}
	}
	return rows
}

// watchEmptyTypes covers the answer that the broker makes up when the least and greatest values rule out every segment.
func (b *binder) watchEmptyTypes(s *selection) {
	for _, o := range s.outputs {
		guessed := o.term.column == nil || o.name != o.term.label() || o.term.Type.Array
		if s.where != nil && guessed && o.term.Type != typed.Single(datatype.String) {
			b.ifEmpty = b.pending(o.term.at, diag.Notef("pinot/empty-result-types",
				"when the filter rules out every segment, Pinot guesses the type of this column, and may not say %s", o.term.Type))
			return
		}
	}
}

// codeTimeOverflow is also given beside an error, since Pinot may not fail.
const codeTimeOverflow = "pinot/time-overflow"

// warnOfCall tells where a scalar function's result misleads, or can differ from a cluster's.
func (b *binder) warnOfCall(t *term) *term {
	const roundedByPlatform = "sin cos tan cot asin acos atan atan2 sinh cosh tanh hypot"
	if slices.Contains(strings.Fields(roundedByPlatform), t.name) {
		b.warn(t.at, diag.Notef("pinot/last-digit", "Pinot's JVM can round the last digit of %s the other way", t.name))
	}
	if t.name == "round" && len(t.args) == 2 && t.args[0].Kind().Storage() != table.InInts {
		b.warn(t.at, diag.Warningf("pinot/round-to-multiple", "Pinot's ROUND does not keep decimal places: it cuts the number to a whole multiple of its second argument").
			WithFix("For decimal places, write roundDecimal."))
	}
	if f, found := functions.Lookup(t.name, len(t.args)); found && strings.HasSuffix(f.Name, "MV") && slices.ContainsFunc(t.args, holdsLeastLong) {
		b.warn(t.at, diag.Warningf(codeTimeOverflow, "%s takes the null default of a LONG for a time, on which Pinot can overflow to another result or fail", f.Name).
			WithFix("Filter the nulls out, or give the column a defaultNullValue."))
	}
	return t
}

func holdsLeastLong(t *term) bool {
	return t.column != nil && t.column.cells != nil && t.Type == typed.Type{Type: datatype.Long, Array: true} &&
		slices.ContainsFunc(t.column.cells.read().Values, func(list table.Value) bool {
			return slices.ContainsFunc(list.Elements(), table.OfLong(math.MinInt64).Equal)
		})
}

// operands lists the table's columns that a term is arithmetic on.
func operands(t *term) (columns []*term) {
	t.walk(func(part *term) bool {
		if part.column != nil && part.column.cells != nil && part.column.cells.field != nil && part.leaf != nil {
			columns = append(columns, part)
		}
		return sign(part.name) != 0 || part.name == "cast"
	})
	return columns
}

// watchDefaults warns of the aggregates that take in a null default.
func (b *binder) watchDefaults(a *aggregation) {
	for _, m := range a.measures {
		if len(m.args) == 0 || b.failure != nil {
			continue
		}
		for _, column := range operands(m.args[0]) {
			isDefault, d := b.nullDefault(m, column)
			if isDefault == nil {
				continue
			} else if m.filter != nil {
				isDefault = b.apply(m.at, "and", junction, isDefault, m.filter)
			}
			a.input = &watch{a.input, isDefault, b.pending(m.at, d)}
		}
	}
}

// nullDefault gives the test for the rows in which a measure takes a column's null for a value, if there are any.
func (b *binder) nullDefault(m *measure, column *term) (*term, diag.Diagnostic) {
	field, data := column.column.cells.field, column.column.cells.read()
	counts := m.name() == "count" && !m.distinct
	countsAll := counts && b.multiStage && column.full
	d := diag.Warningf("pinot/null-default", "%s counts the rows where %s is null", b.text(m.at), field.Name.Value)
	var null table.Value
	var test *term
	switch builtIn, _ := field.Type.Value.DefaultNull(false); {
	case b.nullHandling && field.Nullable && !countsAll:
		return nil, d
	case data.Nulls.Count() > 0:
		for row := range data.Nulls.All() {
			null = data.Cell(row)
			break
		}
		test, d.Fix = b.apply(m.at, "is_null", isNull, b.flagged(column)), "Put SET enableNullHandling=true; before the query."
		if countsAll {
			d.Fix = columnBasedFix
		} else {
			d = offerOption(b.source, d, "enableNullHandling")
		}
	case !field.Nullable && field.Kind != config.Metric && field.Type.Value <= datatype.Double && !column.Type.Array && holds(&data, builtIn):
		null, test = builtIn, b.test(column, builtIn.Equal)
		d.Fix = "Set nullHandlingEnabled in the table config, and enableNullHandling in the query."
	default:
		return nil, d
	}
	if m.name() == "sum" && null.Kind().IsNumber() && null.Nearest() == 0 && m.args[0].column != nil {
		return nil, d
	} else if !counts {
		d.Message = b.text(m.at) + " takes a null in " + field.Name.Value + " for the value " + datatype.Describe(null)
	}
	return test, d
}

const columnBasedFix = "Set enableColumnBasedNullHandling in the schema, and enableNullHandling in the query."

func holds(data *table.Column, v table.Value) bool {
	if data.Kind.Storage() == table.InInts {
		return slices.Contains(data.Ints, v.Int())
	}
	return slices.Contains(data.Floats, v.Float())
}

func (b *binder) test(t *term, holds func(table.Value) bool) *term {
	return b.apply(t.at, "test", func(c call) (typed.Expr, error) { return boolean(expr.Apply(expr.Lift1(holds), c.Args[0].Expr)) }, t)
}

// warnOfAssumedValues tells that the multi-stage planner has dropped a test for null that would have found some.
func (b *binder) warnOfAssumedValues(at diag.Span, t *term) {
	for _, column := range operands(t) {
		if data := column.column.cells.read(); data.Nulls.Count() > 0 {
			b.warn(at, diag.Warningf("pinot/assumed-not-null", "%s has nulls, but the multi-stage planner believes it has none and does not look", column.column.label).
				WithFix(columnBasedFix))
		}
	}
}

const codeDigitsLost = "pinot/digits-lost"

// isLarge leaves out the null default, which a float64 holds exactly, and what stands for the extreme of no rows.
func isLarge(f float64) bool {
	f = math.Abs(f)
	return f >= exactIntegers && f != 1<<63 && !math.IsInf(f, 0)
}

// watchDigits warns of the aggregates of integers whose result a float64 cannot be trusted with.
func (b *binder) watchDigits(a *aggregation) node {
	var rows node = a
	for _, m := range a.measures {
		if m.onTable && !b.exactTypes && slices.Contains([]string{"sum", "min", "max"}, m.name()) && m.args[0].Type.Type == datatype.Long {
			d := diag.Warningf(codeDigitsLost, "%s is computed in float64, which loses digits above 2^53", b.text(m.at)).
				WithFix("Put SET autoRewriteAggregationType=true; before the query.")
			large := b.test(m.column.term(m.at), func(v table.Value) bool { return isLarge(v.Nearest()) })
			rows = &watch{rows, large, b.pending(m.at, offerOption(b.source, d, "autoRewriteAggregationType"))}
		}
	}
	return rows
}

func holdsLargeIntegers(t *term) bool {
	if t.column == nil || t.column.cells == nil || t.Kind() != table.Long {
		return false
	}
	for _, n := range t.column.cells.read().Ints {
		if uint64(n+exactIntegers/2) > exactIntegers && isLarge(float64(n)) {
			return true
		}
	}
	return false
}

// checkDigits warns of a leaf's arithmetic on a column with large integers.
func (b *binder) checkDigits(t *term) *term {
	if sign(t.name) != 0 && t.leaf != nil && t.Computed().Kind() == table.Double {
		if i := slices.IndexFunc(t.args, holdsLargeIntegers); i >= 0 {
			b.warn(t.at, diag.Warningf(codeDigitsLost, "%s is computed in float64, which loses digits of the integers above 2^53 in %s",
				b.text(t.at), t.args[i].column.label).WithFix("Write CAST(%s AS DECIMAL).", b.text(t.args[i].at)))
		}
	}
	return t
}
