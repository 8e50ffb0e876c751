package events

import (
	"slices"
	"time"

	"forebay/core/diag"
	"forebay/core/dpl/bound"
	"forebay/core/dpl/eval/loose"
	"forebay/core/dpl/events/logline"
	"forebay/core/records"
	"forebay/core/table"
)

// absent is the position of a column that is not wanted.
const absent = -1

// A token's slot holds the rank of its key as the event's time, whether it is inside an array, and its column plus one.
const (
	rankMask    = 7
	inArrayBit  = 8
	columnShift = 4
)

// projector turns blocks into batches of the wanted columns. Each worker has one.
type projector struct {
	scanner  records.Scanner
	line     logline.Line
	timer    timer
	numerals numerals
	reader   cellReader

	names                    []string
	positions                map[string]int
	time, raw, index, source int
	file, lineNumber         int
	// readsLines is false if the line itself and the file's name are all that is wanted of a log.
	readsLines bool
	// placesRows says that a row's own text or its line's number is wanted.
	placesRows bool

	// cells holds the block's cells by column, and is empty for one that no row has had.
	cells     [][]cell
	row, room int
	// blanks holds what each column has unless the record has its own.
	blanks []cell
	// setIn holds, for each column, the number from 1 of the last row of the block that had the field.
	setIn      []int
	lineFields []lineField
	// lists gathers the multivalues of the row, in the columns that listed names.
	lists  [][]table.Value
	listed []int
}

func newProjector(names []string, now time.Time) *projector {
	p := &projector{
		names: names, positions: map[string]int{}, timer: timer{now: now},
		cells: make([][]cell, len(names)), blanks: make([]cell, len(names)),
		setIn: make([]int, len(names)), lists: make([][]table.Value, len(names)),
	}
	for i, name := range names {
		p.positions[name] = i
		p.readsLines = p.readsLines || !slices.Contains(standardColumns[1:], name)
	}
	p.time, p.raw = p.position(bound.Time), p.position(bound.Raw)
	p.index, p.source = p.position(indexColumn), p.position(sourceColumn)
	p.file, p.lineNumber = p.position(FileColumn), p.position(LineColumn)
	p.placesRows = p.raw != absent || p.lineNumber != absent
	p.scanner.Bind = p.slotOf
	p.line.Want(func(name string) bool { return p.position(name) != absent })
	return p
}

func (p *projector) position(name string) int {
	if position, wanted := p.positions[name]; wanted {
		return position
	}
	return absent
}

func (p *projector) slotOf(path *records.Path) int {
	name, slot := dottedName(path), 0
	if name != bound.Time {
		slot = (p.position(name) + 1) << columnShift
	}
	switch inArray := isInArray(path); {
	case inArray && slot != 0:
		slot |= inArrayBit
	case !inArray && p.time != absent:
		slot |= int(rankOf(path.Key, path.Parent.Parent == nil))
	}
	if slot == 0 {
		return records.NoSlot
	}
	return slot
}

func isInArray(path *records.Path) bool {
	return path != nil && (path.InArray || isInArray(path.Parent))
}

func (p *projector) project(block *records.Block) table.Batch {
	p.begin(block)
	isLog := block.Layout.Format == records.Lines
	for record, tokens := range p.scanner.Records(block) {
		if p.row == p.room {
			p.grow(2 * p.room)
		}
		if p.placesRows {
			p.takePlace(record.Span, record.Line)
		}
		if !isLog {
			if taken := p.takePlain(tokens); taken < len(tokens) || p.time != absent {
				p.takeOthers(tokens, taken)
			}
		} else if p.readsLines {
			p.takeLine(block.Text[record.Span.Start:record.Span.End])
		}
		if p.time != absent {
			p.timer.endEvent(record.Span, &p.line)
		}
		p.row++
	}
	return p.batch(block)
}

// begin makes room for a few more rows than the last block had.
func (p *projector) begin(block *records.Block) {
	for i := range p.cells {
		p.cells[i] = p.cells[i][:0]
	}
	p.room, p.row = p.row+p.row/8+16, 0
	p.line.Timed, p.line.Yearless, p.line.Lead = false, "", ""
	clear(p.setIn)
	p.lineFields = p.lineFields[:0]
	p.reader.text, p.reader.made = block.Text, p.reader.made[:0]
	p.timer.begin(block)
	p.numerals = p.numerals[:0]
	index, source := origin(block.File)
	p.fill(p.index, index)
	p.fill(p.source, source)
	p.fill(p.file, block.File)
}

func (p *projector) grow(room int) {
	p.room = room
	for column, cells := range p.cells {
		if len(cells) > 0 {
			p.stretch(column)
		}
	}
}

func (p *projector) stretch(column int) {
	had := len(p.cells[column])
	p.cells[column] = slices.Grow(p.cells[column], p.room-had)[:p.room]
	table.Fill(p.cells[column][had:], p.blanks[column])
}

// set makes a column only once a row has it, since events of many kinds have few of all fields each.
func (p *projector) set(column int, c cell) {
	if len(p.cells[column]) == 0 {
		p.stretch(column)
	}
	p.cells[column][p.row] = c
}

// fill gives a standard column one text in all rows.
func (p *projector) fill(column int, text string) {
	if column != absent {
		p.blanks[column] = p.reader.keep(table.OfString(text))
		p.stretch(column)
	}
}

func (p *projector) takePlace(span diag.Span, line int) {
	if p.raw != absent {
		p.set(p.raw, cell{uint32(span.Start), uint32(span.End), plainText})
	}
	if p.lineNumber != absent {
		p.set(p.lineNumber, p.reader.keep(table.OfLong(int64(line))))
	}
}

func (p *projector) cellOf(tokens []records.Token) cell {
	token := &tokens[0]
	if form := formOf[token.Type]; form != made {
		return cell{token.Start, token.End, form}
	}
	return p.reader.keep(p.scanner.Value(tokens))
}

// takePlain sets cells up to the first token that takes more than noting its span. It makes no call, which in
// WebAssembly would cost every turn dearly.
func (p *projector) takePlain(tokens []records.Token) (taken int) {
	for i := range tokens {
		token := &tokens[i]
		if token.Slot < 1<<columnShift || token.Type >= records.Array {
			continue
		}
		cells, form := p.cells[token.Slot>>columnShift-1], formOf[token.Type]
		if form == made || token.Slot&inArrayBit != 0 || p.row >= len(cells) {
			return i
		}
		cells[p.row] = cell{token.Start, token.End, form}
	}
	return len(tokens)
}

// takeOthers goes on where takePlain has stopped, and finds the time.
func (p *projector) takeOthers(tokens []records.Token, at int) {
	for ; at < len(tokens); at += 1 + p.takePlain(tokens[at+1:]) {
		column, c := int(tokens[at].Slot>>columnShift)-1, p.cellOf(tokens[at:])
		if tokens[at].Slot&inArrayBit == 0 {
			p.set(column, c)
		} else if c.form != missing {
			p.addElement(column, p.reader.value(c))
		}
	}
	if len(p.listed) > 0 {
		p.endLists()
	}
	if p.time != absent {
		p.offerTokens(tokens, anyField+1, ownTime)
		if p.timer.best == noTime {
			p.offerTokens(tokens, inRawText, anyField)
		}
	}
}

func (p *projector) addElement(column int, element table.Value) {
	if len(p.lists[column]) == 0 {
		p.listed = append(p.listed, column)
	}
	p.lists[column] = append(p.lists[column], element)
}

func (p *projector) endLists() {
	for _, column := range p.listed {
		elements := p.reader.arena.Elements(len(p.lists[column]))
		copy(elements, p.lists[column])
		p.set(column, p.reader.keep(table.OfList(elements)))
		p.lists[column] = p.lists[column][:0]
	}
	p.listed = p.listed[:0]
}

// offerTokens offers the fields of some ranks as the time. Those whose names say nothing come last, and are seldom parsed.
func (p *projector) offerTokens(tokens []records.Token, lowest, highest rank) {
	for i := range tokens {
		token := &tokens[i]
		if claim := rank(token.Slot & rankMask); claim >= lowest && claim <= highest && claim > p.timer.best &&
			token.Slot != records.NoSlot && token.Type < records.Array {
			p.timer.try(claim, p.reader.value(p.cellOf(tokens[i:])))
		}
	}
}

func (p *projector) takeLine(text string) {
	p.line.Read(text)
	if p.time != absent && !p.line.Timed && p.line.Yearless == "" {
		p.timer.offerPairs(p.line.Fields)
	}
	for i := range p.line.Fields {
		field := &p.line.Fields[i]
		column := p.columnOfField(i, field.Name)
		if column == absent || column == p.time || column == p.raw || p.setIn[column] > p.row {
			continue
		}
		p.setIn[column] = p.row + 1
		if field.Verbatim {
			p.set(column, p.reader.keep(table.OfString(field.Text)))
		} else {
			p.set(column, p.reader.keep(loose.Typed(field.Text)))
		}
	}
}

// lineField is the name that the last line had at some place, with its column.
type lineField struct {
	name   string
	column int
}

// columnOfField seldom looks a name up, since most lines have the fields of the one before.
func (p *projector) columnOfField(place int, name string) int {
	if place == len(p.lineFields) {
		p.lineFields = append(p.lineFields, lineField{name, p.position(logFieldName(name))})
	} else if p.lineFields[place].name != name {
		p.lineFields[place] = lineField{name, p.position(logFieldName(name))}
	}
	return p.lineFields[place].column
}

func (p *projector) batch(block *records.Block) table.Batch {
	batch := table.Batch{Rows: p.row, Columns: make([]table.Column, len(p.names)), Scratch: p.reader.scratch}
	var nulls table.Column
	for i, name := range p.names {
		switch cells := p.cells[p.positions[name]]; {
		case name == bound.Time:
			batch.Columns[i] = p.timer.column
			batch.Columns[i].Ints = table.Room[int64](batch.Scratch, p.row)
			copy(batch.Columns[i].Ints, p.timer.column.Ints)
		case len(cells) > 0:
			batch.Columns[i] = p.reader.column(cells[:p.row])
			p.numerals.search(block, name, cells[:p.row], &batch.Columns[i])
		default:
			if nulls.Values == nil {
				nulls = table.Blank(table.Null, p.row)
			}
			batch.Columns[i] = nulls
		}
	}
	return batch
}
