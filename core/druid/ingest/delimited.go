package ingest

import (
	"fmt"
	"strconv"

	"forebay/core/diag"
	"forebay/core/druid/spec"
	"forebay/core/records"
	"forebay/core/swar"
	"forebay/core/table"
)

// wantedCell is a cell of each line that something reads.
type wantedCell struct {
	cell int
	slot
}

// readHeader names the cells of the block's file.
func (w *worker) readHeader() (err error) {
	w.header, w.headerOf, w.wanted = nil, w.block.Layout, nil
	if w.Input.Delimited.HasHeader {
		line := replaceInvalid(w.block.Layout.LastHeadLine)
		w.cutter.cut(line, []records.Record{{Span: diag.Span{End: len(line)}}}, &w.Input)
		w.header = w.cutter.texts(0)
		w.checkHeader(w.Input.Delimited.SkippedLines + 1)
	} else {
		w.header = append(w.header, w.Input.Delimited.Columns...)
	}
	w.checkMark()
	named := map[string]bool{}
	for i := range w.header {
		if w.header[i] == "" {
			w.header[i] = "column_" + strconv.Itoa(i+1)
		}
		if named[w.header[i]] {
			err = fmt.Errorf("two cells of each line are named %s", diag.Quote(w.header[i]))
		}
		named[w.header[i]] = true
		if s := w.slotOf(w.header[i]); s != 0 {
			w.wanted = append(w.wanted, wantedCell{i, s})
		}
	}
	return err
}

// decodeCells decodes a block of CSV or TSV.
func (w *worker) decodeCells() {
	w.lineList.Scan(w.block)
	lines := w.lineList.Records
	if len(lines) == 0 {
		return
	}
	if w.headerOf != w.block.Layout {
		w.headerProblem = w.readHeader()
	}
	w.cutter.cut(w.block.Text, lines, &w.Input)
	for i := 0; i < len(lines) && lines[i].Line <= lastHeaderLine; i++ {
		w.checkForHeader(i)
	}
	if w.headerProblem != nil {
		for _, line := range lines {
			w.unreadable(line, "header", w.headerProblem.Error(), "")
		}
		return
	}
	w.makeRoom(len(lines))
	w.decoded = lines
	w.fillColumns()
	for i := range lines {
		if w.cutter.cellCount(i) > len(w.header) || w.cutter.open.Has(i) {
			w.checkCells(i)
		}
	}
}

func (w *worker) fillColumns() {
	rows, listDelimiter := len(w.decoded), w.Input.Delimited.ListDelimiter
	hasLists, events := swar.IndexByte(w.block.Text, listDelimiter[0]) >= 0, w.values[spec.EventColumn][:rows]
	width, filled := 0, 0
	for _, wanted := range w.wanted {
		if wanted.isInEvent() {
			width++
		}
	}
	members := table.WithRoom(w.members[:0], rows*width)[:rows*width]
	for _, wanted := range w.wanted {
		// A cell without a column of its own borrows that of the events.
		values := w.values[wanted.column()][:rows]
		if w.cutter.column(wanted.cell, 0, values); hasLists {
			splitLists(values, listDelimiter, &w.arena)
		}
		if wanted.isInEvent() {
			for row, v := range values {
				members[row*width+filled] = table.Member{Key: w.header[wanted.cell], Value: v}
			}
			filled++
		}
	}
	for row := range events {
		events[row] = table.OfObject(members[row*width:][:width])
	}
	w.members = members
}

func (w *worker) checkCells(row int) {
	record, count := w.decoded[row], w.cutter.cellCount(row)
	if w.cutter.open.Has(row) {
		w.report(record, cause{code: "druid/open-quote"}, stored, w.Input.Node, func() diag.Diagnostic {
			return diag.Warningf("", "a quoted cell is not closed, so it takes the rest of the line; in Druid no cell spans lines")
		})
	}
	for cell := len(w.header); cell < count; cell++ {
		if !w.cutter.cell(row, cell).IsNull() {
			w.report(record, cause{code: "druid/extra-cells"}, stored, w.Input.Node, func() diag.Diagnostic {
				return diag.Warningf("", "the line has %d cells for %s, and Druid ignores the rest", count, diag.Plural(len(w.header), "column"))
			})
			return
		}
	}
}
