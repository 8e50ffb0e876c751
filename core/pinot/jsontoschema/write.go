// Package jsontoschema does the job of Pinot's JsonToPinotSchema: to the byte for one record, and with widened
// types for several.
package jsontoschema

import (
	"slices"
	"strings"

	"forebay/core/diag"
	"forebay/core/limits"
	"forebay/core/records"
	"forebay/core/table"
)

// The values of Flags.ToJSON.
const (
	None         = "NONE"
	NonPrimitive = "NON_PRIMITIVE"
	All          = "ALL"
)

// Flags are those of Pinot's command.
type Flags struct {
	SchemaName          string
	Dimensions, Metrics []string
	TimeColumn          string
	TimeUnit            string
	Unnest              []string
	Delimiter           string
	ToJSON              string
}

// Write gives the text of the schema.
func Write(files []records.File, options records.Options, flags Flags) (schema string, diagnostics diag.List) {
	var asPinot *tree
	widened, count, inArray := &tree{Flags: flags}, 0, false
	diagnostics = records.Read(files, options, func() func(*records.Block) batch {
		var scanner records.Scanner
		return func(block *records.Block) batch { return readBlock(&scanner, block, flags) }
	}, func(read batch) error {
		defer read.block.Release()
		if read.block.Layout.Format == records.Delimited {
			return diag.Errorf("infer/not-json", "the file is not JSON").OnLine(files[0].Name, 1).
				WithFix("For CSV and TSV, use forebay infer.")
		}
		if inArray = read.block.Layout.Format == records.JSONArray; count == 0 {
			asPinot = read.first
		}
		count += read.count
		if widened.merge(&widened.root, &read.all.root); widened.size > limits.Columns {
			return diag.Errorf("limit/columns", "the records have more than %s, which is the limit", diag.Plural(limits.Columns, "field")).
				WithFix("If the keys are data, use forebay infer, which stores such an object in one column.")
		}
		return nil
	})
	if diagnostics.HasErrors() {
		return "", diagnostics
	}
	chosen := widened
	if count == 1 && !inArray {
		chosen = asPinot
	}
	columns := chosen.columns(&chosen.root)
	if refusal, refused := flags.refusal(columns); refused {
		return "", append(diagnostics, refusal)
	}
	return flags.print(columns), append(diagnostics, flags.warnings(columns, widened.columns(&widened.root))...)
}

// batch is a block's first record as Pinot takes it, and all its records widened.
type batch struct {
	block      *records.Block
	first, all *tree
	count      int
}

func readBlock(scanner *records.Scanner, block *records.Block, flags Flags) batch {
	read := batch{block: block, first: &tree{Flags: flags, firstOnly: true}, all: &tree{Flags: flags}}
	scanner.Recycle()
	for _, tokens := range scanner.Records(block) {
		record := scanner.Value(tokens)
		if read.count++; read.count == 1 {
			read.first.add(&read.first.root, record)
		}
		if read.all.add(&read.all.root, record); read.all.size > limits.Columns {
			break
		}
	}
	return read
}

// The field types, in the order of their sections.
const (
	dimension = "DIMENSION"
	metric    = "METRIC"
	dateTime  = "DATE_TIME"
)

func (f *Flags) fieldType(c *node) string {
	switch {
	case c.name == f.TimeColumn && c.name != "":
		return dateTime
	case slices.Contains(f.Metrics, c.name):
		return metric
	default:
		return dimension
	}
}

func (f *Flags) refusal(columns []*node) (refusal diag.Diagnostic, refused bool) {
	seen := map[string]bool{}
	for _, c := range columns {
		name, fieldType := diag.Quote(c.name), f.fieldType(c)
		switch {
		case seen[c.name]:
			return diag.Errorf("infer/name-clash", "two fields flatten to the name %s", name).
				WithFix("Choose a delimiter that no key holds."), true
		case fieldType != dimension && c.multi:
			return diag.Errorf("infer/wrong-role", "%s holds arrays, so it can only be a dimension", name).
				WithFix("Take it off the list, or unnest it."), true
		case fieldType == metric && c.dataType == "BOOLEAN":
			return diag.Errorf("infer/wrong-role", "%s holds booleans, so it cannot be a metric", name).
				WithFix("Take it off the list of metrics."), true
		}
		seen[c.name] = true
	}
	return refusal, false
}

// print lays the schema out as Jackson's default pretty printer does.
func (f *Flags) print(columns []*node) string {
	member := func(key, text string) string { return `"` + key + `" : ` + table.OfString(text).String() }
	members := []string{member("schemaName", f.SchemaName), `"enableColumnBasedNullHandling" : false`}
	for _, section := range [][2]string{{dimension, "dimension"}, {metric, "metric"}, {dateTime, "dateTime"}} {
		var specs []string
		for _, c := range columns {
			if f.fieldType(c) != section[0] {
				continue
			}
			spec := []string{member("name", c.name), member("dataType", c.dataType), member("fieldType", section[0])}
			if c.multi {
				spec = append(spec, `"singleValueField" : false`)
			}
			if section[0] == dateTime {
				spec = append(spec, member("format", "EPOCH|"+f.TimeUnit), member("granularity", "1:"+f.TimeUnit))
			}
			specs = append(specs, "{\n    "+strings.Join(spec, ",\n    ")+"\n  }")
		}
		if len(specs) > 0 {
			members = append(members, `"`+section[1]+`FieldSpecs" : [ `+strings.Join(specs, ", ")+" ]")
		}
	}
	return "{\n  " + strings.Join(members, ",\n  ") + "\n}"
}
