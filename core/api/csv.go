package api

import (
	"io"
	"strings"

	"forebay/core/swar"
	"forebay/core/table"
)

// WriteCSV writes a header and the rows, quoted as in RFC 4180 and with every value unchanged.
// Null is an empty field, the empty string is "", and lists and objects are JSON.
func (t *Table) WriteCSV(w io.Writer) error { return t.writeCSV(w, false) }

// WriteSpreadsheetCSV is WriteCSV with an apostrophe before each text that a spreadsheet would run as a formula.
func (t *Table) WriteSpreadsheetCSV(w io.Writer) error { return t.writeCSV(w, true) }

func (t *Table) writeCSV(w io.Writer, defuse bool) error {
	out := &output{writer: w}
	for i, column := range t.Columns {
		out.text = appendField(separated(out.text, i), column.Name, defuse)
	}
	out.add("\n")
	out.rows(t, allRows, func() AppendRow {
		var text []byte
		return func(out []byte, _ int, cells []table.Value) []byte {
			for column, cell := range cells {
				switch out = separated(out, column); {
				case cell.Kind() == table.String:
					out = appendField(out, cell.Text(), defuse)
				case cell.Kind() == table.Int || cell.Kind() == table.Long:
					out = swar.AppendInteger(out, cell.Int())
				case cell.Kind().IsNumber():
					out = AppendText(out, cell)
				case !cell.IsNull():
					text = AppendText(text[:0], cell)
					out = appendField(out, table.View(text), false)
				}
			}
			return append(out, '\n')
		}
	})
	return out.flush()
}

var startsFormula = [256]bool{'=': true, '+': true, '-': true, '@': true, '\t': true, '\r': true}

func appendField(out []byte, text string, defuse bool) []byte {
	if defuse && text != "" && startsFormula[text[0]] {
		text = "'" + text
	}
	if plain, rest := swar.AppendPlain(out, text, '"', ','); rest == "" && text != "" {
		return plain
	} else if rest != "" && !strings.ContainsAny(rest, "\",\r\n") {
		return append(plain, rest...)
	}
	for out = append(out, '"'); ; text = text[1:] {
		if out, text = swar.AppendPlain(out, text, '"', '"'); text == "" {
			return append(out, '"')
		}
		if out = append(out, text[0]); text[0] == '"' {
			out = append(out, '"')
		}
	}
}

// AppendText writes a cell as its JSON, but without the quotes and escapes of a string.
func AppendText(out []byte, cell table.Value) []byte {
	if cell.Kind() == table.String || cell.Kind() == table.Decimal {
		return append(out, cell.Text()...)
	}
	start := len(out)
	if out = table.AppendJSON(out, cell); out[start] == '"' {
		return append(out[:start], out[start+1:len(out)-1]...)
	}
	return out
}
