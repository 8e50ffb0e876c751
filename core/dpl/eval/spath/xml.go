package spath

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"
	"sync"

	"forebay/core/java"
	"forebay/core/limits"
)

// element is an XML element, or an attribute named "@name". The document itself is one without a name.
type element struct {
	name string
	// size counts this element and those inside it, which follow it.
	size int
	// own is the text directly inside the element, and whole includes that of its descendants.
	own, whole string
}

// tree is an element, then those inside it in document order.
type tree []element

func (t tree) children(yield func(tree) bool) {
	rest := t[1:]
	for len(rest) > 0 && yield(rest[:rest[0].size]) {
		rest = rest[rest[0].size:]
	}
}

// xmlParser reads one document after another, since for small ones a new decoder is much of the work.
type xmlParser struct {
	source strings.Reader
	// decoder is nil once it has met an error or the end of a text, which it would not forget.
	decoder  *xml.Decoder
	elements tree
	open     []opened
	// own holds the text that is directly inside each open element, in turn.
	own []byte
}

// opened says where an element is, and where its texts start.
type opened struct{ element, own, whole int }

var xmlParsers = sync.Pool{New: func() any { return new(xmlParser) }}

// withXML calls use if the text is XML. Only the tree's strings outlive that call.
func withXML(text string, use func(document tree)) (isXML bool) {
	if text = java.Trim(text); !strings.HasPrefix(text, "<") {
		return false
	}
	p := xmlParsers.Get().(*xmlParser)
	defer xmlParsers.Put(p)
	if isXML = p.parse(text); isXML {
		p.elements[0].size = len(p.elements)
		use(p.elements)
	}
	return isXML
}

func (p *xmlParser) parse(text string) (ok bool) {
	p.source.Reset(text)
	decoder := p.decoder
	if p.decoder = nil; decoder == nil {
		decoder = xml.NewDecoder(&p.source)
		// The text is decoded already, whatever its declaration says.
		decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	}
	p.elements, p.open, p.own = append(p.elements[:0], element{}), p.open[:0], p.own[:0]
	var all strings.Builder
	for len(p.open) < limits.Nesting {
		token, err := decoder.Token()
		if err != nil {
			return errors.Is(err, io.EOF) && len(p.elements) > 1
		}
		switch token := token.(type) {
		case xml.StartElement:
			p.open = append(p.open, opened{len(p.elements), len(p.own), all.Len()})
			p.elements = append(p.elements, element{name: token.Name.Local})
			for _, attribute := range token.Attr {
				p.elements = append(p.elements, element{name: "@" + attribute.Name.Local, size: 1, whole: attribute.Value})
			}
		case xml.CharData:
			all.Write(token)
			p.own = append(p.own, token...)
		case xml.EndElement:
			if p.close(all.String()); len(p.open) == 0 && p.source.Len() == 0 {
				p.decoder = decoder
				return true
			}
		}
	}
	return false
}

// close ends the innermost element, given all text so far.
func (p *xmlParser) close(all string) {
	inner := p.open[len(p.open)-1]
	e, own, whole := &p.elements[inner.element], p.own[inner.own:], all[inner.whole:]
	e.size, e.whole = len(p.elements)-inner.element, java.Trim(whole)
	if e.own = e.whole; len(own) < len(whole) {
		e.own = java.Trim(string(own))
	}
	p.open, p.own = p.open[:len(p.open)-1], p.own[:inner.own]
}

// read gives the text of the first element at the path.
func (t tree) read(path Path) string {
	if found := t.find(path); found != nil {
		return found.whole
	}
	return ""
}

func (t tree) find(path Path) *element {
	if len(path) == 0 {
		return &t[0]
	}
	name, position, rest := path[0].Key, 0, path[1:]
	if len(rest) > 0 && (rest[0].Key == "" || rest[0].Position > 0) {
		if position = rest[0].Position; rest[0].Braces && position > 0 {
			position--
		}
		rest = rest[1:]
	}
	count := 0
	for child := range t.children {
		if child[0].name != name {
			continue
		}
		if count++; position == 0 || position == count {
			if found := child.find(rest); found != nil {
				return found
			}
		}
	}
	return nil
}

// eachText visits the elements that hold text, in document order, with their dotted paths.
func (t tree) eachText(prefix string, visit func(path, text string)) {
	for child := range t.children {
		if child[0].own != "" {
			visit(prefix+child[0].name, child[0].own)
		}
		if len(child) > 1 {
			child.eachText(prefix+child[0].name+".", visit)
		}
	}
}

// byPath gives the texts under their paths, with repeats on lines of their own.
func (t tree) byPath() []Pair {
	var pairs []Pair
	texts := map[string][]string{}
	t.eachText("", func(path, text string) {
		if texts[path] == nil {
			pairs = append(pairs, Pair{Name: path})
		}
		texts[path] = append(texts[path], text)
	})
	for i := range pairs {
		pairs[i].Text = strings.Join(texts[pairs[i].Name], "\n")
	}
	return pairs
}

// XMLPairs gives what xmlkv extracts: the text of each element by its tag alone. The last repeat wins.
func XMLPairs(text string) (pairs []Pair) {
	withXML(text, func(document tree) {
		places := map[string]int{}
		for _, e := range document {
			if e.own == "" {
				continue
			}
			if place, repeats := places[e.name]; repeats {
				pairs[place].Text = e.own
			} else {
				places[e.name], pairs = len(pairs), append(pairs, Pair{e.name, e.own})
			}
		}
	})
	return pairs
}
