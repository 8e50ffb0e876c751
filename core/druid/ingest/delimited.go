package ingest

import (
	"fmt"
	"strconv"

	"forebay/core/diag"
	"forebay/core/records"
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
		w.header = cellsOf(replaceInvalid(w.block.Layout.LastHeadLine), &w.Input)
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

// decodeCells reads an empty cell as null; in CSV, "" is the empty string.
func (w *worker) decodeCells(record records.Record) (isRead bool) {
	if w.headerOf != w.block.Layout {
		w.headerProblem = w.readHeader()
	}
	if record.Line <= lastHeaderLine {
		w.checkForHeader(record)
	}
	if w.headerProblem != nil {
		return w.unreadable(record, "header", w.headerProblem.Error(), "")
	}
	w.cut(w.textOf(record))
	for _, wanted := range w.wanted {
		var v table.Value
		if wanted.cell < w.count() {
			if text := w.raw(wanted.cell); text != "" {
				if w.hasQuotes {
					text = unquoted(text)
				}
				if v = table.OfString(text); w.hasLists {
					v = splitList(text, w.Input.Delimited.ListDelimiter, &w.arena)
				}
			}
		}
		w.put(wanted.slot, w.header[wanted.cell], v)
	}
	w.finishEvent()
	if w.isOpen || w.count() > len(w.header) {
		w.checkCells(record)
	}
	return true
}

func (w *worker) checkCells(record records.Record) {
	if w.isOpen {
		w.report(record, cause{code: "druid/open-quote"}, stored, w.Input.Node, func() diag.Diagnostic {
			return diag.Warningf("", "a quoted cell is not closed, so it takes the rest of the line; in Druid no cell spans lines")
		})
	}
	for cell := len(w.header); cell < w.count(); cell++ {
		if w.raw(cell) != "" {
			w.report(record, cause{code: "druid/extra-cells"}, stored, w.Input.Node, func() diag.Diagnostic {
				return diag.Warningf("", "the line has %d cells for %s, and Druid ignores the rest", w.count(), diag.Plural(len(w.header), "column"))
			})
			return
		}
	}
}
