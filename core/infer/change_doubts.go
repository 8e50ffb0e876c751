package infer

import (
	"encoding/base64"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"forebay/core/diag"
	"forebay/core/timetext"
)

// Debezium's default stand-in for a value that the log does not repeat, as text and as bytes in JSON.
const (
	placeholder      = "__debezium_unavailable_value"
	placeholderBytes = "X19kZWJleml1bV91bmF2YWlsYWJsZV92YWx1ZQ=="
)

var (
	moneyWords = strings.Fields("amount balance cost discount fee price rate revenue salary subtotal tax total weight")
	dateWords  = strings.Fields("birthdate birthday date day deadline dob due on")
)

// gaps warns of the changes that a table which follows these events would miss.
func (c *Changes) gaps() (doubts diag.List) {
	if c.Deleted == nil && !c.Wrapped() && !c.Operation.Distinct.contains("d") {
		doubts.Add(diag.Warningf("infer/deletes-lost", `the flattened events have no "__deleted", so a delete is only a tombstone, which deletes nothing here`).
			WithFix("Set delete.tombstone.handling.mode=rewrite on ExtractNewRecordState."))
	}
	if c.Operation != nil && c.Operation.Distinct.contains("t") {
		doubts.Add(diag.Warningf("infer/truncate", "the source table was truncated, which names no key and so removes no row here").
			WithFix("After a truncate, create the table again and read the topic from that point."))
	}
	if c.table != nil && c.table.Distinct.Count() > 1 {
		doubts.Add(diag.Warningf("infer/several-tables", "the changes come from several tables (%s), whose rows replace each other where their keys are equal",
			diag.Clip(strings.Join(c.table.Distinct.Examples, ", "))).WithFix("Infer each table from its own topic."))
	}
	if c.Position == nil {
		doubts.Add(diag.Warningf("infer/no-log-position", "the events hold no position in the database's log, so a change that is sent again replaces a newer one").
			WithFix("Have the connector keep it: on ExtractNewRecordState, set add.fields=lsn, or file,pos,row for MySQL."))
	}
	return doubts
}

// valueDoubts warns of the columns that Debezium has encoded. Without Kafka Connect's schema, their names and values decide.
func (c *Changes) valueDoubts(connectSchema string) (doubts diag.List) {
	declared := c.declaredTypes(connectSchema)
	for _, column := range c.Row.Children {
		name := diag.Quote(column.Key)
		logical, known := declared[column.Key]
		switch {
		case known && strings.HasSuffix(logical, "Decimal") && column.Has(Text, Object), !known && column.looksLikeDecimalBytes():
			doubts.Add(onFirst(column.Anywhere(Text), diag.Warningf("infer/base64-decimal",
				"%s looks like a decimal that Debezium sent as Base64, such as %s, and stays text", name, diag.Quote(column.Anywhere(Text).Example)).
				WithFix("Set decimal.handling.mode=string on the connector, and infer again.")))
		case known && strings.HasSuffix(logical, ".Date") && column.Has(Integer), !known && column.looksLikeDayCounts():
			doubts.Add(onFirst(column.Seen(Integer), diag.Warningf("infer/day-count",
				"%s looks like a date that Debezium sent as days since 1970, such as %s, and stays a number", name, column.Seen(Integer).Example).
				WithFix("Multiply it by 86,400,000 for milliseconds; in Pinot, fromEpochDays does.")))
		}
		if seen := column.Anywhere(Placeholder); seen.Count > 0 {
			doubts.Add(seen.Mark(diag.Warningf("infer/placeholder",
				"%s holds Debezium's placeholder for a large value that did not change, which takes the real value's place", name).
				WithFix("Run ALTER TABLE … REPLICA IDENTITY FULL in PostgreSQL, or add the connector's ReselectColumnsPostProcessor.")))
		}
	}
	return doubts
}

// declaredTypes gives each column's logical type, which is empty for a plain one.
func (c *Changes) declaredTypes(connectSchema string) map[string]string {
	path := "fields"
	if c.Wrapped() {
		path += `.#(field=="after").fields`
	}
	types := map[string]string{}
	for _, column := range gjson.Get(connectSchema, path).Array() {
		types[column.Get("field").Str] = column.Get("name").Str
	}
	return types
}

func (f *Field) looksLikeDecimalBytes() bool {
	const longest = 24 // 38 digits take 16 bytes
	if f.IsRecord() {
		return len(f.Children) == 2 && f.scalar("scale") != nil && f.scalar("value") != nil && f.byKey["value"].Only(Text)
	}
	if !f.Has(Text) || !f.Only(Text) || f.Longest > longest {
		return false
	}
	marked := false
	for _, example := range f.Distinct.Examples {
		if _, err := base64.StdEncoding.Strict().DecodeString(example); err != nil || strings.Trim(example, "0123456789") == "" {
			return false
		}
		marked = marked || strings.HasSuffix(example, "=")
	}
	return marked || f.NamedWith(moneyWords)
}

func (f *Field) looksLikeDayCounts() bool {
	const daysFrom1900, daysTo1980, daysToYear10000 = -25_567, 3_652, 2_932_897
	return f.Has(Integer) && f.Only(Integer) && f.NamedWith(dateWords) &&
		f.Least >= daysFrom1900 && f.Greatest <= daysToYear10000 && (f.Least < 0 || f.Greatest > daysTo1980 || f.NamedWith(dateWords[:3]))
}

// NamedWith reports whether one of the words is in the field's name.
func (f *Field) NamedWith(words []string) bool {
	return slices.ContainsFunc(timetext.Words(f.Key), func(word string) bool { return slices.Contains(words, word) })
}
