package infer

import (
	"strings"

	"forebay/core/diag"
	"forebay/core/java"
	"forebay/core/limits"
	"forebay/core/records"
	"forebay/core/swar"
)

// CellReader gives the text that an engine reads in a cell of CSV or TSV. Empty text is null.
type CellReader func(cell string, delimiter byte) string

// profileBytesPerField is about the memory of one field's profile, which is made and merged for each block.
const profileBytesPerField = 4 << 10

// Read profiles every record of the files. Blocks are profiled in parallel and merged in input order, so the
// profile does not depend on the number of cores. BareCell may be nil.
func Read(files []records.File, options records.Options, bareCell CellReader) (*Profile, diag.List) {
	whole := newProfile()
	options.BytesPerField = profileBytesPerField
	diagnostics := records.Read(files, options,
		func() func(*records.Block) blockProfile { return newProfiler(bareCell).profile },
		func(part blockProfile) error {
			defer part.block.Release()
			part.Root.renumber(part.block.FirstOrdinal)
			if whole.merge(part.Profile); part.fields > limits.Columns || !whole.fitColumnLimit() {
				return tooManyFields(part.block.File, part.lastLine)
			}
			return nil
		})
	whole.collapseMaps(whole.Root)
	return whole, diagnostics
}

func tooManyFields(file string, line int) diag.Diagnostic {
	return diag.Errorf("limit/columns", "by this line the events have more than %s, which is the limit",
		diag.Plural(limits.Columns, "field")).OnLine(file, line).
		WithFix("If the keys are data, move them into one nested object; that becomes a single column.")
}

type blockProfile struct {
	*Profile
	block    *records.Block
	lastLine int
}

// profiler is one worker's state.
type profiler struct {
	scanner records.Scanner
	part    *Profile
	at      Place
	// bySlot holds the block's field for each path that has been met in it.
	bySlot []*Field
	// top is the root of the scanner's paths, which it replaces when they grow too many.
	top      *records.Path
	block    *records.Block
	bareCell CellReader
	// holdsNUL says that some cell of the block has that character.
	holdsNUL bool
}

func newProfiler(bareCell CellReader) *profiler {
	p := &profiler{bareCell: bareCell}
	p.scanner.Bind = func(path *records.Path) int {
		if path.Parent.Parent == nil && path.Parent != p.top {
			p.top, p.bySlot = path.Parent, nil
		}
		p.bySlot = append(p.bySlot, nil)
		return len(p.bySlot) - 1
	}
	return p
}

func (p *profiler) profile(block *records.Block) blockProfile {
	p.part, p.at, p.block = newProfile(), Place{File: block.File}, block
	p.part.Delimited = block.Layout.Format == records.Delimited
	p.part.Typed, p.part.Layout = !p.part.Delimited, block.Layout
	p.holdsNUL = p.part.Delimited && swar.IndexByte(block.Text, 0) >= 0
	clear(p.bySlot)
	for record, tokens := range p.scanner.Records(block) {
		p.at.Line, p.at.ordinal = record.Line, record.Ordinal
		if p.object(p.part.Root, tokens); !p.part.fitColumnLimit() {
			break
		}
	}
	return blockProfile{p.part, block, p.at.Line}
}

// object profiles the object that tokens start with.
func (p *profiler) object(f *Field, tokens []records.Token) {
	f.see(Object, &p.at, "")
	tokens = tokens[1:tokens[0].Size]
	keys := 0
	for ; len(tokens) > 0 && !f.Map; keys++ {
		token := &tokens[0]
		child := p.bySlot[token.Slot]
		if child == nil {
			if child = p.part.child(f, p.scanner.Path(token).Key); child == nil {
				break
			}
			p.bySlot[token.Slot] = child
		}
		switch token.Type {
		case records.Object:
			if f.Parent == nil && child.Count(Object) == 0 && child.Key == "schema" {
				p.part.connectSchema = strings.Clone(p.scanner.Raw(token))
			}
			p.object(child, tokens)
		case records.Array:
			p.list(child, tokens)
		default:
			p.scalar(&child.Values, token, true)
		}
		tokens = tokens[token.Size:]
	}
	f.Widest = max(f.Widest, keys)
	p.deeper(f, tokens)
}

// list profiles the array that tokens start with.
func (p *profiler) list(f *Field, tokens []records.Token) {
	f.see(List, &p.at, "")
	tokens = tokens[1:tokens[0].Size]
	if len(tokens) == 0 {
		f.see(EmptyList, &p.at, "")
		return
	}
	if tokens[0].Type == records.Null {
		f.see(NullFirst, &p.at, "")
	}
	elements, count := ensure(&f.Elements), 0
	for ; len(tokens) > 0; tokens = tokens[tokens[0].Size:] {
		p.scalar(elements, &tokens[0], false)
		p.deeper(f, tokens[1:tokens[0].Size])
		count++
	}
	f.LongestList = max(f.LongestList, count)
}

// deeper notes only the kinds of values that will be stored as JSON, and the digits that a float would lose.
func (p *profiler) deeper(f *Field, tokens []records.Token) {
	if len(tokens) == 0 {
		return
	}
	deeper := ensure(&f.Deeper)
	for i := range tokens {
		token := &tokens[i]
		deeper.see(kindOf[token.Type], &p.at, "")
		if token.Type == records.Fraction {
			deeper.checkDigits(p.scanner.Raw(token), &p.at)
		}
	}
}

var kindOf = [...]Trait{
	records.Null: Null, records.False: Bool, records.True: Bool, records.Integer: Integer, records.Fraction: Fraction,
	records.String: Text, records.EscapedString: Text, records.Cell: Text, records.EscapedCell: Text,
	records.Array: List, records.Object: Object,
}

// scalar profiles one token. Of an array or an object it notes only the kind.
// Since calls are slow in WebAssembly, the usual value makes one to be read and one to be hashed.
func (p *profiler) scalar(v *Values, token *records.Token, mayBeTime bool) {
	kind, text, at := kindOf[token.Type], p.scanner.Raw(token), &p.at
	switch token.Type {
	case records.Null, records.Array, records.Object:
		v.see(kind, at, "")
		return
	case records.EscapedString, records.EscapedCell:
		text = p.scanner.BorrowText(token)
		v.checkNUL(text, at) // JSON can hold one only as an escape
	case records.Cell:
		if p.bareCell != nil && (token.Start == 0 || p.block.Text[token.Start-1] != '"') {
			if text = p.bareCell(text, p.block.Layout.Delimiter); text == "" {
				v.see(Null, at, "")
				return
			}
		}
		if kind = spelledKind(text); kind == Text && v.mayBeNumerals() && records.IsNumeral(text) {
			v.see(Numeral, at, text)
		}
		if p.holdsNUL {
			v.checkNUL(text, at)
		}
	default:
	}
	var integer int64
	switch kind {
	case Integer:
		var fits bool
		if integer, fits = swar.Integer(text); !fits {
			integer, kind = longInteger(text)
		}
		if kind == Integer {
			v.bound(integer)
		}
	case Fraction:
		v.checkDigits(text, at)
	case Text:
		if text == "" || opensJSON[text[0]] || len(text) >= len(placeholder) {
			v.checkText(text, at)
		}
	default:
	}
	if v.see(kind, at, text); len(text) > v.Longest { // UTF-8 is never the shorter
		v.Longest = max(v.Longest, java.Length(text))
	}
	switch v.Distinct.add(text); {
	case !mayBeTime || !v.Times.worthTrying():
		v.Times.Strays.Count++
	case integer > 0:
		v.Times.addCount(float64(integer), false, text, at)
	default:
		v.Times.add(kind, text, at)
	}
}

func ensure(values **Values) *Values {
	if *values == nil {
		*values = &Values{}
	}
	return *values
}
