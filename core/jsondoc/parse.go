package jsondoc

import (
	"errors"
	"strings"

	"forebay/core/diag"
	"forebay/core/limits"
	"forebay/core/records"
	"forebay/core/secret"
	"forebay/core/swar"
)

const (
	byteOrderMark = "\uFEFF"
	whitespace    = " \t\r\n"
)

// Parse reads one JSON value. It gives either the root or one error.
func Parse(source *diag.Source) (*Node, diag.List) {
	source = secret.Guard(source, nil)
	text := strings.TrimLeft(strings.TrimPrefix(source.Text, byteOrderMark), whitespace)
	start := len(source.Text) - len(text)
	if text == "" {
		return nil, diag.List{source.Errorf(diag.Span{}, "json/empty", "the file is empty").
			WithFix("Write a JSON object, starting with {.")}
	}
	tokens, rest, err := records.ScanDocument(source.Text, start)
	if errors.Is(err, records.ErrTooDeep) {
		return nil, diag.List{source.Errorf(diag.Span{Start: rest, End: rest + 1}, "json/too-deep",
			"brackets are nested more than %d deep", limits.Nesting).WithFix("Flatten the structure.")}
	}
	if err != nil || rest < len(source.Text) {
		return nil, diag.List{syntaxError(source, start)}
	}
	return build(source, nil, tokens), nil
}

var kinds = [...]Kind{
	records.Null: Null, records.False: Bool, records.True: Bool, records.Integer: Number, records.Fraction: Number,
	records.String: String, records.EscapedString: String, records.Array: Array, records.Object: Object,
}

// build makes the node of the first token.
func build(source *diag.Source, parent *Node, tokens []records.Token) *Node {
	token := &tokens[0]
	node := &Node{Source: source, Parent: parent, Kind: kinds[token.Type], Span: token.Span()}
	switch node.Kind {
	case Bool, Number:
		node.Text = node.Raw()
	case String:
		node.Text, node.Span = unescaped(node.Raw()), diag.Span{Start: node.Span.Start - 1, End: node.Span.End + 1}
	}
	after := node.Span.Start
	for inside := tokens[1:token.Size]; len(inside) > 0; inside = inside[inside[0].Size:] {
		child := build(source, node, inside)
		if node.Kind == Object {
			// The only quotes between two values are those around the key, and inside it.
			between := source.Text[after:child.Span.Start]
			opening, closing := strings.IndexByte(between, '"'), strings.LastIndexByte(between, '"')
			child.Key, child.KeySpan = unescaped(between[opening+1:closing]), diag.Span{Start: after + opening, End: after + closing + 1}
		}
		node.Children, after = append(node.Children, child), child.Span.End
	}
	return node
}

func unescaped(raw string) string {
	if swar.IndexByte(raw, '\\') < 0 {
		return raw
	}
	return records.Unescape(raw)
}
