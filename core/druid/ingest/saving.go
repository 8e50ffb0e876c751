package ingest

import (
	"slices"
	"strings"

	"github.com/segmentio/asm/utf8"
	"golang.org/x/text/encoding/unicode"

	"forebay/core/diag"
	"forebay/core/druid/spec"
	"forebay/core/table"
)

// lastHeaderLine is how far down a header is looked for.
const lastHeaderLine = 20

// replacement stands for bytes that are not UTF-8.
const replacement = '\uFFFD'

// misreading is something in the way a file was saved that Druid takes literally.
type misreading struct {
	subject string
	warning diag.Diagnostic
}

func (w *worker) warnOfFile(subject string, line int, d diag.Diagnostic) {
	d.Code = "druid/misread-file"
	w.noteMisreading(misreading{subject, d.OnLine(w.block.File, line)})
}

// noteMisreading keeps the first of each kind, however many files and workers find it.
func (f *findings) noteMisreading(m misreading) {
	if !slices.ContainsFunc(f.misreadings, func(known misreading) bool { return known.subject == m.subject }) {
		f.misreadings = append(f.misreadings, m)
	}
}

// checkSaving looks at a block before it is cut into lines.
func (w *worker) checkSaving() {
	if reason, fix := w.block.Layout.Saving.Obstacle(); reason != "" && w.Input.ReadsFiles && w.Input.Format != spec.Protobuf {
		w.warnOfFile("saving", 1, diag.Warningf("", "Druid misreads the events, since %s; these rows are those of the mended file", reason).WithFix("%s", fix))
	}
	if !w.isDelimited() || w.block.Messages != nil || utf8.Valid(table.Unview(w.block.Text)) {
		return
	}
	w.block.Text = replaceInvalid(w.block.Text)
	at := strings.IndexRune(w.block.Text, replacement)
	w.warnOfFile("encoding", w.block.Place(diag.Span{Start: at, End: at}, diag.Diagnostic{}).Line,
		diag.Warningf("", "the text is not UTF-8, so Druid stores %c in place of such characters", replacement).WithFix("Save the file as UTF-8."))
}

func replaceInvalid(text string) string {
	valid, _ := unicode.UTF8.NewDecoder().String(text) // it replaces, and never fails
	return valid
}

// checkMark is for CSV and TSV, since Druid's reader of JSON passes over the mark. So does a line that is skipped.
func (w *worker) checkMark() {
	if !w.block.Layout.Saving.Marked || !w.Input.ReadsFiles || w.Input.Delimited.SkippedLines > 0 {
		return
	}
	loss := "keeps it in the first cell"
	if w.Input.Delimited.HasHeader {
		loss = "takes it for part of the first name, and so does not find the column " + diag.Quote(w.header[0])
	}
	w.warnOfFile("mark", 1, diag.Warningf("", "the file starts with a byte-order mark; Druid %s; these rows are those of the file without it", loss).
		WithFix("Save the file without the mark, or list the columns and skip the header with skipHeaderRows."))
}

// checkHeader points at names that Druid takes more literally than people do.
func (w *worker) checkHeader(line int) {
	at := strings.IndexAny(w.header[0], "\t;,|")
	padded := slices.IndexFunc(w.header, func(name string) bool { return name != strings.TrimSpace(name) })
	switch {
	case len(w.header) == 1 && at >= 0:
		delimiter := diag.Quote(w.header[0][at : at+1])
		w.warnOfFile("delimiter", line, diag.Warningf("", "Druid reads the header as one column, since %s is not the delimiter", delimiter).
			WithFix(`Give the inputFormat the type "tsv" and the delimiter %s.`, delimiter))
	case padded >= 0:
		w.warnOfFile("blanks", line, diag.Warningf("", "Druid keeps the blanks around a name in the header, as in %s", diag.Quote(w.header[padded])).
			WithFix("Remove them, or list the columns and skip the header with skipHeaderRows."))
	}
}

// checkForHeader points at an early line that names the timestamp's column.
func (w *worker) checkForHeader(row int) {
	if w.block.Messages != nil || w.Input.Delimited.HasHeader && slices.Contains(w.header, w.Timestamp.Column) {
		return
	}
	line := w.cutter.lines[row].Line
	skipped := line
	if w.Input.Delimited.HasHeader {
		skipped--
	}
	if slices.Contains(w.cutter.texts(row), w.Timestamp.Column) {
		w.warnOfFile("title", line, diag.Warningf("", "this line looks like the header, but Druid reads it as an event").WithFix("Set skipHeaderRows to %d.", skipped))
	}
}
