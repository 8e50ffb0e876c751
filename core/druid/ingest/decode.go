package ingest

import (
	"strings"

	"forebay/core/diag"
	"forebay/core/druid/spec"
	"forebay/core/records"
	"forebay/core/table"
)

const oneObjectALine = "A batch task reads one JSON object from each line; jq -c writes them so."

// decoder is what a worker keeps for turning records into events.
type decoder struct {
	scanner records.Scanner
	arena   table.Arena
	// values is the memory of the input's columns of raw values. The rows that are not yet decoded are null.
	values [][]table.Value
	// members is what the event at hand keeps as an object.
	members []table.Member

	lineList records.LineList
	cutter   cutter
	// header names the cells of the file with the layout headerOf.
	header        []string
	headerOf      *records.Layout
	headerProblem error
	// wanted lists the cells that something reads.
	wanted []wantedCell
}

// slot says where the values of a top-level key go: twice their column, or 0, plus 1 if they go into the event's object.
type slot int32

func (s slot) column() int     { return int(s >> 1) }
func (s slot) isInEvent() bool { return s&1 != 0 }

// readingOf says how the reader is to cut the files of a format.
func readingOf(p *plan, files []records.File) ([]records.File, records.Options) {
	options := p.Reading
	options.EveryLine = p.Input.Format != spec.JSONMessages && p.Input.Format != spec.ByContent
	if options.HeadLines = p.Input.Delimited.SkippedLines; p.Input.Delimited.HasHeader {
		options.HeadLines++
	}
	if p.Input.Format == spec.Protobuf {
		files, options.Base64Values = asMessageLines(files), true
	}
	return files, options
}

func nothingReadable(input spec.Input, file string) diag.Diagnostic {
	d := diag.Errorf("input/no-records", "no record could be read as the spec's inputFormat")
	if d.File = file; input.Format == spec.JSONLines {
		d.Fix = oneObjectALine
	}
	return d
}

// bind gives a slot to the top-level keys whose values something reads.
func (w *worker) bind(path *records.Path) int {
	if path.Parent.Parent == nil && !path.InArray {
		if s := w.slotOf(path.Key); s != 0 {
			return int(s)
		}
	}
	return records.NoSlot
}

// slotOf notes a top-level key, and gives 0 if nothing reads its values.
func (w *worker) slotOf(key string) slot {
	w.keys.Code(key)
	column, isInEvent := w.Fields.Use(key)
	if isInEvent || w.discovers(key) {
		return slot(2*column + 1)
	}
	return slot(2 * column)
}

// decode fills a row of the values for each event of the block that can be read.
func (w *worker) decode() {
	w.checkSaving()
	w.scanner.Recycle()
	w.arena.Recycle()
	for _, values := range w.values {
		clear(values[:min(len(w.decoded), len(values))])
	}
	if w.decoded = w.decoded[:0]; w.isDelimited() {
		w.decodeCells()
	} else {
		w.decodeRecords()
	}
	for i := 0; w.Trace && i < len(w.decoded); i++ {
		w.story(w.decoded[i])
	}
	for _, broken := range w.block.Broken {
		if w.counts.unparseable++; w.Trace {
			w.story(broken.Record).verdict = &verdict{outcome: dropped, detail: "it cannot be read: " + broken.Reason}
		}
	}
	for i := range w.block.Messages {
		if m := &w.block.Messages[i]; m.IsTombstone() {
			if w.counts.thrownAway++; w.Trace {
				w.story(records.Record{Line: m.Line, Ordinal: i}).verdict = &verdict{outcome: filtered, detail: "its value is null"}
			}
		}
	}
}

func (p *plan) isDelimited() bool { return p.Input.Format == spec.CSV || p.Input.Format == spec.TSV }

// makeRoom lets the values hold so many rows.
func (w *worker) makeRoom(rows int) {
	for i, values := range w.values {
		if len(values) < rows && (i == spec.EventColumn || i >= spec.FirstKeyColumn) {
			values = table.WithRoom(values, rows+rows/8-len(values))
			w.values[i] = values[:cap(values)]
		}
	}
}

func (w *worker) decodeRecords() {
	for record, tokens := range w.scanner.Records(w.block) {
		if rows := len(w.decoded); rows == len(w.values[spec.EventColumn]) {
			// The records so far say about how many the block holds.
			w.makeRoom(16 + min(rows*len(w.block.Text)/max(record.Span.Start, 1), 64*rows))
		}
		if w.members = w.members[:0]; w.decodeRecord(record, tokens) {
			w.decoded = append(w.decoded, record)
		}
	}
}

func (w *worker) decodeRecord(record records.Record, tokens []records.Token) (isRead bool) {
	switch format := w.Input.Format; {
	case format == spec.Protobuf:
		return w.decodeMessage(record)
	case format == spec.JSONMessages && w.block.Layout.Format == records.Delimited:
		return w.unreadable(record, "json", "it is not JSON", "Set the inputFormat to csv or tsv.")
	case format == spec.JSONLines:
		if tokens = w.scanLine(record); tokens == nil {
			return false
		}
	}
	if tokens[0].Type != records.Object {
		w.values[spec.EventColumn][len(w.decoded)] = w.scanner.Value(tokens)
		return true
	}
	for at := 1; at < len(tokens); at += int(tokens[at].Size) {
		if token := &tokens[at]; token.Slot != records.NoSlot {
			w.put(slot(token.Slot), w.scanner.Path(token).Key, w.scanner.Value(tokens[at:]))
		}
	}
	w.finishEvent()
	return true
}

// scanLine gives nil for a line that does not start with a JSON value.
func (w *worker) scanLine(line records.Record) []records.Token {
	tokens, at, reason := w.scanner.ScanLine(line)
	rest := line
	switch rest.Span.Start = at; {
	case tokens == nil && strings.TrimSpace(w.textOf(line)) == "":
		w.unreadable(line, "blank", "the line is blank", "")
	case tokens == nil:
		w.unreadable(rest, "json", "the line is not JSON: "+reason, "")
	case at < line.Span.End && tokens[0].Type == records.Object && strings.TrimSpace(w.textOf(rest)) != "":
		w.report(rest, cause{code: "druid/trailing-text"}, stored, nil, func() diag.Diagnostic {
			return diag.Warningf("", "Druid ignores what follows the first object of a line, and does not count it").WithFix(oneObjectALine)
		})
	}
	return tokens
}

func (w *worker) textOf(record records.Record) string {
	return w.block.Text[record.Span.Start:record.Span.End]
}

func (w *worker) unreadable(record records.Record, subject, reason, fix string) (isRead bool) {
	w.drop(record, cause{"druid/unreadable", subject}, w.Input.Node, func() (string, string) { return reason, fix })
	return false
}

// put adds the value of a top-level key to the event at hand.
func (w *worker) put(s slot, key string, v table.Value) {
	if s.column() != 0 {
		w.values[s.column()][len(w.decoded)] = v
	}
	if s.isInEvent() {
		w.members = append(w.members, table.Member{Key: key, Value: v})
	}
}

// finishEvent makes the object of the event at hand, which most often has no members.
func (w *worker) finishEvent() {
	var members []table.Member
	if len(w.members) > 0 {
		members = w.arena.Members(len(w.members))
		copy(members, w.members)
	}
	w.values[spec.EventColumn][len(w.decoded)] = table.OfObject(members)
}
