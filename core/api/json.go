package api

import (
	"encoding/base64"
	"encoding/json"
	"io"
	"math"
	"strconv"

	"forebay/core/diag"
	"forebay/core/table"
)

const allRows = math.MaxInt

// WriteJSON writes the response as {"tables", "files", "diagnostics"}, on one line.
func (r *Response) WriteJSON(w io.Writer) error { return r.WriteJSONHead(w, allRows) }

// WriteJSONHead is WriteJSON with only the first rows of each table, and each table's whole count as
// "rowCount".
func (r *Response) WriteJSONHead(w io.Writer, rows int) error {
	out := &output{writer: w}
	out.add(`{"tables":[`)
	for i := range r.Tables {
		out.separate(i)
		out.table(&r.Tables[i], rows)
	}
	out.add(`],"files":{`)
	for i, file := range r.Files {
		out.separate(i)
		out.quote(file.Name)
		out.add(":")
		out.file(file)
	}
	diagnostics, err := json.Marshal(append(diag.List{}, r.Diagnostics...))
	if err != nil {
		return err
	}
	out.add(`},"diagnostics":` + string(diagnostics) + "}\n")
	return out.flush()
}

// WriteJSONLines writes one object per row. A repeated column name gets a suffix, as in "n", "n_2",
// since readers keep only one value for a key.
func (t *Table) WriteJSONLines(w io.Writer) error {
	keys := t.distinctKeys()
	appendRow := func(out []byte, _ int, cells []table.Value) []byte {
		out = append(out, '{')
		for column, key := range keys {
			out = table.AppendJSON(append(separated(out, column), key...), cells[column])
		}
		return append(out, '}', '\n')
	}
	return t.WriteRows(w, func() AppendRow { return appendRow })
}

// distinctKeys gives each column's key, quoted and with its colon.
func (t *Table) distinctKeys() [][]byte {
	taken, uses := map[string]bool{}, map[string]int{}
	for _, column := range t.Columns {
		taken[column.Name] = true
	}
	keys := make([][]byte, len(t.Columns))
	for i, column := range t.Columns {
		key := column.Name
		for uses[column.Name] > 0 && taken[key] {
			uses[column.Name]++
			key = column.Name + "_" + strconv.Itoa(uses[column.Name])
		}
		taken[key], uses[column.Name] = true, max(uses[column.Name], 1)
		keys[i] = append(table.AppendJSONString(nil, key), ':')
	}
	return keys
}

func (o *output) quote(text string) { o.text = table.AppendJSONString(o.text, text) }

func (o *output) file(file OutputFile) {
	if !file.Binary {
		o.quote(file.Text)
		return
	}
	o.add(`{"base64":"`)
	o.text = base64.StdEncoding.AppendEncode(o.text, table.Unview(file.Text))
	o.add(`"}`)
}

func (o *output) table(t *Table, rows int) {
	o.add(`{"name":`)
	o.quote(t.Name)
	o.add(`,"columns":[`)
	for i, column := range t.Columns {
		o.separate(i)
		o.add(`{"name":`)
		o.quote(column.Name)
		o.add(`,"type":`)
		o.quote(column.Type)
		o.add("}")
	}
	o.add(`],"rows":`)
	o.jsonRows(t, rows)
	if rows != allRows {
		o.add(`,"rowCount":` + strconv.Itoa(t.Data.Rows))
	}
	o.add("}")
}

func (o *output) jsonRows(t *Table, most int) {
	appendRow := func(out []byte, row int, cells []table.Value) []byte {
		out = append(separated(out, row), '[')
		for column, cell := range cells {
			out = table.AppendJSON(separated(out, column), cell)
		}
		return append(out, ']')
	}
	o.add("[")
	o.rows(t, most, func() AppendRow { return appendRow })
	o.add("]")
}
