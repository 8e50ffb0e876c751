package events

import (
	"errors"
	"slices"
	"strings"

	"forebay/core/diag"
	"forebay/core/dpl/events/logline"
	"forebay/core/limits"
	"forebay/core/query"
	"forebay/core/records"
	"forebay/core/table"
)

// sampleBytes is how much of the input the cheap list of columns looks at, in whole blocks.
const sampleBytes = 256 << 10

// Columns lists the standard columns that no record has, then the records' own in the order of their first use.
// Unless all are asked for, they are those of the first events, and complete says whether there are no more events.
func (e *Events) Columns(all bool) (names []string, complete bool) {
	if e.names == nil || (all && !e.complete) {
		own, complete := e.ownColumns(all)
		missing := slices.DeleteFunc(slices.Clone(standardColumns), func(name string) bool { return slices.Contains(own, name) })
		e.names, e.complete = slices.Concat(missing, own), complete
	}
	return e.names, e.complete
}

func (e *Events) ownColumns(all bool) (names []string, complete bool) {
	var seen table.Dictionary
	options := e.options
	if !all {
		options.Workers = 1 // so that no block past the sample is scanned
	}
	sampled, headed, read := new(query.Stop), new(query.Stop), 0
	_, err := e.pass(options, func() func(*records.Block) func() error {
		lister := newLister()
		return func(block *records.Block) func() error {
			if !all {
				if read >= sampleBytes {
					return func() error { return sampled }
				}
				read += len(block.Text)
			}
			names, stop := block.Layout.Header, error(headed)
			if len(e.files) > 1 || !namesAllColumns(block.Layout) {
				names, stop = lister.list(block), nil
			}
			return func() error {
				for _, name := range names {
					if seen.Code(name) >= limits.Columns {
						e.ofColumns.list = diag.List{tooManyColumns(block.File)}
						return e.ofColumns.list[0]
					}
				}
				if stop == nil {
					block.Release()
				}
				return stop
			}
		}
	})
	return seen.Texts(), !errors.Is(err, sampled)
}

func namesAllColumns(layout *records.Layout) bool {
	return layout.Format == records.Delimited && len(layout.NamedColumns()) == len(layout.Header)
}

func tooManyColumns(file string) diag.Diagnostic {
	d := diag.Errorf("limit/columns", "the events have more than the limit of %s", diag.Plural(limits.Columns, "field")).
		WithFix("Look for keys that are data, such as ids.")
	d.File = file
	return d
}

// lister finds the names of fields. Each worker has one, and gets its blocks in input order.
type lister struct {
	scanner records.Scanner
	line    logline.Line
	names   table.Dictionary
	listed  table.Bitmap
	fresh   []string
	// lastNames holds the name that a line last had at each place.
	lastNames []string
}

func newLister() *lister {
	l := &lister{}
	l.scanner.Bind = func(path *records.Path) int { return int(l.names.Code(dottedName(path))) }
	return l
}

// list gives the names that are in the block and in none that the lister has had before.
func (l *lister) list(block *records.Block) []string {
	l.fresh = nil
	for _, name := range block.Layout.NamedColumns() {
		l.note(int(l.names.Code(name)))
	}
	for _, tokens := range l.scanner.Records(block) {
		if block.Layout.Format == records.Lines {
			l.listLine(l.scanner.Raw(&tokens[0]))
		}
		for i := range tokens {
			if token := &tokens[i]; token.Type < records.Array || (token.Type == records.Array && token.Size == 1) {
				l.note(int(token.Slot))
			}
		}
	}
	return l.fresh
}

// listLine seldom looks a name up, since most lines have the fields of the one before.
func (l *lister) listLine(text string) {
	l.line.Read(text)
	known := len(l.fresh)
	for place := range l.line.Fields {
		name := logFieldName(l.line.Fields[place].Name)
		if place == len(l.lastNames) {
			l.lastNames = append(l.lastNames, "")
		} else if name == l.lastNames[place] {
			continue
		}
		code := int(l.names.Code(name))
		l.note(code)
		l.lastNames[place] = l.names.Texts()[code]
	}
	if len(l.fresh) > known {
		l.line.Want(func(name string) bool {
			code, found := l.names.Find(name)
			return !found || !l.listed.Has(int(code))
		})
	}
}

func (l *lister) note(code int) {
	if !l.listed.Has(code) {
		l.listed.Add(code)
		l.fresh = append(l.fresh, l.names.Texts()[code])
	}
}

func dottedName(path *records.Path) string { return strings.Join(path.Keys(), ".") }

// logFieldName keeps a pair such as index=3 from moving its line to another index.
func logFieldName(name string) string {
	switch name {
	case indexColumn:
		return "extracted_index"
	case sourceColumn:
		return "extracted_source"
	}
	return name
}
