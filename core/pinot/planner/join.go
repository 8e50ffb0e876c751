package planner

import (
	"slices"

	"forebay/core/diag"
	"forebay/core/pinot/sql"
	"forebay/core/query"
	"forebay/core/table"
)

type join struct {
	at          diag.Span
	kind        query.JoinType
	left, right node
	conditions  []*term
	// mark is the column that a MarkJoin adds.
	mark *column
	// firstOnly keeps one match for each left row.
	firstOnly bool
	// rising is a condition by whose operand the right side is sorted, so that its matches come last.
	rising *term
}

func (j *join) provides() table.Bitmap {
	if j.kind == query.MarkJoin {
		return j.left.provides().Union(setOf(j.mark))
	}
	return j.left.provides().Union(j.right.provides())
}

// take gives the join with a condition on its result moved into it, or nil if that would change the rows.
func (j *join) take(condition *term) node {
	taken := *j
	switch {
	case j.kind != query.RightJoin && j.kind != query.FullJoin && within(condition.uses, j.left.provides()):
		taken.left = where(j.left, condition)
	case j.firstOnly:
		return nil
	case j.kind == query.RightJoin && within(condition.uses, j.right.provides()):
		taken.right = where(j.right, condition)
	case j.kind == query.InnerJoin:
		taken.on(condition)
	default:
		return nil
	}
	return &taken
}

// on adds a condition that pairs must meet.
func (j *join) on(condition *term) {
	switch {
	case j.kind != query.RightJoin && j.kind != query.FullJoin && within(condition.uses, j.right.provides()):
		j.right = where(j.right, condition)
	case (j.kind == query.InnerJoin || j.kind == query.RightJoin) && within(condition.uses, j.left.provides()):
		j.left = where(j.left, condition)
	default:
		j.conditions = append(slices.Clip(j.conditions), condition)
	}
}

// sides splits a comparison into its operands on the left and on the right of the join, if it has one on each.
func (j *join) sides(t *term) (left, right *term, found bool) {
	if len(t.args) != 2 || len(t.args[0].uses) == 0 || len(t.args[1].uses) == 0 {
		return nil, nil, false
	}
	if left, right = t.args[0], t.args[1]; !within(left.uses, j.left.provides()) {
		left, right = right, left
	}
	return left, right, within(left.uses, j.left.provides()) && within(right.uses, j.right.provides())
}

func (j *join) lower(b *binder, needed table.Bitmap) layout {
	needed = needed.Union(usesOf(j.conditions...))
	left, right := b.lower(j.left, needed), b.lower(j.right, needed)
	plan := query.Join{Left: left.Plan, Right: b.holding(right.Plan, j.at, "join", "maxRowsInJoin", b.joinRows), Type: j.kind}
	var rest []*term
	for _, condition := range j.conditions {
		if l, r, split := j.sides(condition); split && condition.name == "equals" {
			common, _ := comparedAs(l.Type.Type, r.Type.Type, true)
			plan.LeftKeys = append(plan.LeftKeys, b.compile(left.columns, b.convert(l.ship(), common))...)
			plan.RightKeys = append(plan.RightKeys, b.compile(right.columns, b.convert(r.ship(), common))...)
		} else {
			rest = append(rest, condition)
		}
	}
	columns := slices.Concat(left.columns, right.columns)
	if rest != nil {
		plan.Condition = b.compileAll(columns, rest)
		plan.Rising = len(rest) == 1 && rest[0] == j.rising
	}
	if j.firstOnly {
		plan.MostMatches = 1
	}
	if j.kind == query.MarkJoin {
		columns = append(slices.Clip(left.columns), j.mark)
	}
	return layout{placedPlan{plan, j.at}, columns}
}

func joinType(kind sql.JoinKind) query.JoinType {
	switch kind {
	case sql.LeftJoin, sql.LeftAsOfJoin:
		return query.LeftJoin
	case sql.RightJoin:
		return query.RightJoin
	case sql.FullJoin:
		return query.FullJoin
	}
	return query.InnerJoin
}

func (b *binder) join(node *sql.Join, c context) relation {
	left := b.from(node.Left, c)
	if joined, is := b.joinUnnest(left, node, c); is {
		return joined
	} else if node.Lateral {
		return b.failRelation(node.Keyword.At, notSimulated("LATERAL"))
	}
	right := b.from(node.Right, c)
	j := &join{at: node.Keyword.At, kind: joinType(node.Kind)}
	leftOptional, rightOptional := j.kind == query.RightJoin || j.kind == query.FullJoin, j.kind == query.LeftJoin || j.kind == query.FullJoin
	// What a missing row makes null must be computed before the join.
	left = b.materialize(left, func(*term) bool { return leftOptional })
	right = b.materialize(right, func(*term) bool { return rightOptional })
	j.left, j.right = left.node, right.node

	s := scope{context: c.inner(), clause: "ON", outputs: slices.Concat(left.outputs, right.outputs)}
	pairs := b.usingPairs(node, left.outputs, right.outputs)
	conditions := conjuncts(b.condition(s, node.On))
	for _, pair := range pairs {
		conditions = append(conditions, b.comparison(j.at, "equals", []*term{s.outputs[pair[0]].term, s.outputs[pair[1]].term}))
	}
	if node.Match != nil {
		b.matchNearest(j, b.condition(s, node.Match))
	}
	for _, condition := range conditions {
		if condition.hasSubquery() {
			b.fail(condition.at, notSimulated("a subquery in ON"))
		}
		j.on(condition)
	}
	outputs := slices.Concat(optional(left.outputs, leftOptional), optional(right.outputs, rightOptional))
	return relation{node: j, outputs: b.mergeUsing(outputs, pairs), single: left.single && right.single && j.kind != query.FullJoin}
}

// optional gives the outputs of a side that an outer join may fill with nulls.
func optional(outputs []output, is bool) []output {
	outputs = slices.Clone(outputs)
	for i := 0; is && i < len(outputs); i++ {
		outputs[i].term = outputs[i].term.ship()
		outputs[i].term.full = false
	}
	return outputs
}

func (b *binder) joinUnnest(left relation, node *sql.Join, c context) (relation, bool) {
	aliased, isAliased := node.Right.(*sql.Aliased)
	list, is := node.Right.(*sql.Unnest)
	if isAliased {
		list, is = aliased.Relation.(*sql.Unnest)
	}
	if !is {
		return relation{}, false
	} else if node.Kind != sql.CrossJoin {
		return b.failRelation(node.Keyword.At, notSimulated("UNNEST in a join other than CROSS JOIN")), true
	}
	r := b.unnest(left, list, c)
	if isAliased && aliased.Columns == nil && len(r.outputs) == 1 {
		r.outputs[0].name = aliased.Alias.Text
	}
	if isAliased {
		r = b.rename(r, aliased.Alias, aliased.Columns)
	}
	r.outputs = slices.Concat(shipAll(left.outputs), r.outputs)
	return r, true
}

// matchNearest makes an ASOF join: the first match, with the right side in order of nearness.
func (b *binder) matchNearest(j *join, match *term) {
	left, right, split := j.sides(match)
	compared, is := comparisonOf(match)
	if !split || !is || compared.holds&(less|greater) == 0 || compared.holds == less|greater {
		b.fail(match.at, invalid("MATCH_CONDITION compares a column of each side with <, <=, > or >="))
		return
	}
	if left != match.args[0] {
		compared = compared.mirrored()
	}
	j.right = &sorting{node: j.right, keys: []sortKey{{term: right, descending: compared.holds&greater != 0, nullsFirst: true}}, limit: many}
	j.conditions, j.firstOnly = []*term{match}, true
	// A conversion could compare in another order than the sort's.
	if left.Type == right.Type && left.Computed().Type == left.Type && right.Computed().Type == right.Type {
		j.rising = match
	}
}

// usingPairs gives the positions, among both sides' outputs, of the columns that USING or NATURAL makes equal.
func (b *binder) usingPairs(node *sql.Join, left, right []output) (pairs [][2]int) {
	names := node.Using
	for _, o := range left {
		if node.Natural && !o.virtual && !o.shadowed && named(right, "", o.name) != nil {
			names = append(names, sql.Identifier{Node: node.Keyword, Text: o.name})
		}
	}
	for _, name := range names {
		var pair [2]int
		for side, outputs := range [][]output{left, right} {
			b.resolve(scope{outputs: outputs}, &sql.Name{Node: name.Node, Parts: []sql.Identifier{name}})
			pair[side] = side*len(left) + slices.IndexFunc(outputs, func(o output) bool { return named([]output{o}, "", name.Text) != nil })
		}
		if b.failure == nil {
			pairs = append(pairs, pair)
		}
	}
	return pairs
}

// mergeUsing puts one column for each pair first.
func (b *binder) mergeUsing(outputs []output, pairs [][2]int) []output {
	var merged []output
	for _, pair := range pairs {
		left, right := &outputs[pair[0]], &outputs[pair[1]]
		both := left.term
		if !both.full {
			both = b.apply(both.at, "coalesce", firstPresent, left.term, right.term)
		}
		left.shadowed, right.shadowed = true, true
		merged = append(merged, output{name: left.name, term: both})
	}
	return append(merged, outputs...)
}
