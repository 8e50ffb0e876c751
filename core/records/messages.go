package records

import (
	"encoding/base64"
	"sort"
	"strings"

	"forebay/core/diag"
	"forebay/core/table"
)

// envelopeLayout gives the layout of a file whose first readable record is an envelope, or nil.
func (b *Block) envelopeLayout(format Format, options Options) *Layout {
	// Other files are spared a scan: a key that is required stands near the start, unless the keys were sorted.
	if head := b.Text[:min(len(b.Text), firstReadBytes)]; !strings.Contains(head, `"offset"`) {
		return nil
	}
	scanner, values := newEnvelopeScanner(), (*Layout)(nil)
	for _, tokens := range scanner.Records(&Block{Text: b.Text, Layout: &Layout{Format: format}}) {
		e, is := scanner.readEnvelope(tokens)
		if !is {
			break
		}
		values = &Layout{OfMessages: true, base64: options.Base64Values}
		value := e.message().Value
		isLog := options.Logs && value != nil && !strings.HasPrefix(strings.TrimLeft(*value, jsonSpace), "{")
		if isLog || options.EveryLine || options.Base64Values {
			values.Format = Lines
		}
		if value != nil {
			break
		}
	}
	if values == nil {
		return nil
	}
	return &Layout{Format: format, values: values}
}

// unwrap turns a block of envelopes into one of their values, which is all that a stage sees.
func (b *Block) unwrap() {
	scanner, envelopes := newEnvelopeScanner(), *b
	b.Layout = b.Layout.values
	text := make([]byte, 0, len(b.Text))
	add := func(record Record, m Message) {
		start := len(text)
		switch {
		case m.fault.reason != "" || m.Value == nil:
			text = append(text, envelopes.Text[record.Span.Start:record.Span.End]...)
			m.fault.at += start - record.Span.Start
		case b.Layout.base64:
			text = base64.StdEncoding.AppendEncode(text, table.Unview(*m.Value))
		default:
			text = append(text, *m.Value...)
		}
		m.Line, m.span = record.Line, diag.Span{Start: start, End: len(text)}
		b.Messages, text = append(b.Messages, m), append(text, '\n')
	}
	addBroken := func() {
		for _, broken := range envelopes.Broken {
			add(broken.Record, Message{fault: fault{broken.at, broken.Reason, broken.Fix, broken.code}})
		}
		envelopes.Broken = nil
	}
	for record, tokens := range scanner.Records(&envelopes) {
		addBroken()
		m := Message{}
		e, is := scanner.readEnvelope(tokens)
		if e.problem = "expected an envelope of kcat -J, as the file starts with"; is {
			e.problem = ""
			m = e.message()
		}
		m.fault = fault{at: record.Span.Start, reason: e.problem}
		add(record, m)
	}
	addBroken()
	b.Text, b.oddities = table.View(text), envelopes.oddities
}

// nextMessage scans the value of the message at an index, and gives the index to go on from.
func (s *Scanner) nextMessage(block *Block, index int) (record Record, resume int, found bool) {
	for ; index < len(block.Messages) && block.Messages[index].IsTombstone(); index++ {
		block.Count++
		block.tombstones++
		block.oddities.Count("input/null-value", func() diag.Diagnostic {
			return block.Place(block.Messages[index].span, diag.Notef("input/null-value", "a message whose value is null holds no event, and deletes no row"))
		})
	}
	if index == len(block.Messages) {
		return record, index, false
	}
	m := &block.Messages[index]
	s.text = block.Text[:m.span.End]
	switch start := s.skipSpace(m.span.Start); {
	case m.fault.reason != "":
		s.fault = m.fault
	case block.Layout.Format == Lines:
		s.push(Object, s.root(), m.span.Start, m.span.End)
	case peek(s.text, start) != '{':
		s.fail(start, "the message's value is no JSON object")
	default:
		if end := s.value(start); end != failed && s.skipSpace(end) < m.span.End {
			block.warn(diag.Span{Start: end, End: m.span.End}, "input/trailing-text", "the text after the object is ignored")
		}
	}
	s.text = block.Text
	return Record{Line: m.Line, Span: m.span}, index + 1, true
}

// placeInMessage quotes the value, but gives the start of its envelope's line: the file has the value escaped.
func (b *Block) placeInMessage(span diag.Span, d diag.Diagnostic) diag.Diagnostic {
	m := &b.Messages[max(0, sort.Search(len(b.Messages), func(i int) bool { return b.Messages[i].span.Start > span.Start })-1)]
	start, end := lineStartAt(b.Text, span.Start), lineEndAt(b.Text, span.Start)
	d = diag.NewSource(b.File, b.Text[start:end]).Place(diag.Span{Start: span.Start - start, End: span.End - start}, d)
	d.Range = diag.Range{Line: m.Line, Column: 1}
	return d
}
