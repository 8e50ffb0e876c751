// Package spath reads values from JSON and XML by the paths of the command and the function spath.
package spath

import (
	"slices"
	"strconv"
	"strings"

	"forebay/core/java"
	"forebay/core/records"
	"forebay/core/table"
)

// Path is the steps from a document's root to a value.
type Path []Step

// Step goes to a key, to a position, or to all elements.
type Step struct {
	// Key is empty for a position in brackets, and for All. Digits are a key of an object and a position in an array.
	Key string
	// Position counts from 1. It is 0 if the step is none.
	Position int
	// Braces marks Splunk's {n}, which counts from 0 in JSON and from 1 in XML, and its {@attribute}.
	Braces bool
	All    bool
}

// Compile reads steps such as a.b, a[1], a.1, a{0}, a{} and a{@id}. Whatever is not a position is a key.
func Compile(text string) Path {
	var path Path
	for part := range strings.SplitSeq(text, ".") {
		path = append(path, stepsOf(part)...)
	}
	return path
}

func stepsOf(part string) []Step {
	var steps []Step
	for {
		open := strings.LastIndexAny(part, "[{")
		if open < 0 {
			break
		}
		step, ok := bracketed(part[open:])
		if !ok {
			break
		}
		steps, part = append(steps, step), part[:open]
	}
	if part != "" {
		position, _ := strconv.Atoi(part)
		steps = append(steps, Step{Key: part, Position: position})
	}
	slices.Reverse(steps)
	return steps
}

func bracketed(text string) (step Step, ok bool) {
	if len(text) < 2 || text[len(text)-1] != text[0]+2 { // ] follows [ and } follows { at that distance
		return step, false
	}
	inside := text[1 : len(text)-1]
	position, err := strconv.ParseUint(inside, 10, 31)
	switch step.Braces = text[0] == '{'; {
	case inside == "":
		step.All = true
	case inside[0] == '@':
		step.Key = inside
	case err != nil:
		return step, false
	case step.Braces:
		step.Position = int(position) + 1
	default:
		step.Position = int(position)
	}
	return step, true
}

// ParseJSON reads a text that is one JSON value. Its numbers stay as they are written.
func ParseJSON(text string) (table.Value, bool) {
	document, rest, err := records.ParseExactJSON(text)
	return document, err == nil && java.Trim(rest) == ""
}

// Read gives the text at the path, or a multivalue of texts if the path has {}. JSON's null is the text "null".
// What is missing is null in JSON and "" in XML; text that is neither gives null.
func (p Path) Read(text string) table.Value {
	var inXML string
	if withXML(text, func(document tree) { inXML = document.read(p) }) {
		return table.OfString(inXML)
	}
	document, ok := ParseJSON(text)
	if !ok {
		return table.Value{}
	}
	switch found := p.collect(nil, document); {
	case len(found) == 0:
		return table.Value{}
	case len(found) == 1:
		return table.OfString(jsonText(found[0]))
	default:
		return Texts(found)
	}
}

// Find gives the value at the path in a JSON document, a list if there are several, or null.
func (p Path) Find(document table.Value) table.Value {
	switch found := p.collect(nil, document); len(found) {
	case 0:
		return table.Value{}
	case 1:
		return found[0]
	default:
		return table.OfList(found)
	}
}

func (p Path) collect(found []table.Value, v table.Value) []table.Value {
	if len(p) == 0 {
		return append(found, v)
	}
	step, elements := p[0], v.Elements()
	if step.All {
		for _, element := range elements {
			found = p[1:].collect(found, element)
		}
		return found
	}
	if step.Position >= 1 && step.Position <= len(elements) {
		return p[1:].collect(found, elements[step.Position-1])
	}
	if member, has := v.Lookup(step.Key); has && step.Key != "" {
		return p[1:].collect(found, member)
	}
	return found
}

// Texts makes a multivalue of the texts of JSON values.
func Texts(values []table.Value) table.Value {
	texts := make([]table.Value, len(values))
	for i, v := range values {
		texts[i] = table.OfString(jsonText(v))
	}
	return table.OfList(texts)
}

// jsonText gives a string without its quotes, and any other value as compact JSON.
func jsonText(v table.Value) string {
	if v.Kind() == table.String {
		return v.Text()
	}
	return table.View(table.AppendJSON(nil, v))
}

// Pair is a field that a document gives.
type Pair struct{ Name, Text string }

// Fields gives what spath extracts without a path: the top-level keys of a JSON object, or the texts of XML by
// their dotted paths, with repeats on lines of their own. It is not ok for JSON that is not an object.
func Fields(text string) (pairs []Pair, ok bool) {
	if withXML(text, func(document tree) { pairs = document.byPath() }) {
		return pairs, true
	}
	document, isJSON := ParseJSON(text)
	if !isJSON {
		return nil, true
	}
	pairs = make([]Pair, 0, len(document.Members()))
	for _, member := range document.Members() {
		pairs = append(pairs, Pair{member.Key, jsonText(member.Value)})
	}
	return pairs, document.Kind() == table.Object
}
