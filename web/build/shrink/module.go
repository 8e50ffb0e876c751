// Package shrink rewrites the WebAssembly that Go's linker writes, so that it compresses better and runs faster.
// docs/wasm.md gives the reason for each step.
package shrink

import (
	"bytes"
	"slices"
)

const (
	header = "\x00asm\x01\x00\x00\x00"

	customSection = 0
	codeSection   = 10
	dataSection   = 11
)

// Module gives a smaller and faster module that computes the same. Its stack traces have no names and no lines.
// A module from a release of Go that this package does not know comes back as it is.
func Module(linked []byte) []byte {
	var order []byte
	sections, known := map[byte]cursor{}, false
	for in := cursor(linked[len(header):]); len(in) > 0; {
		if id, section := in.byte(), in.sized(); id != customSection {
			order, sections[id] = append(order, id), section
		} else if string(section.sized()) == "producers" {
			known = bytes.Contains(section, []byte(checkedRelease+"."))
		}
	}
	if !known {
		return linked
	}
	memory := readSegments(sections[dataSection])
	imports := sections[importSection]
	sections[codeSection] = rewriteFunctions(sections[codeSection], imports.number(), findTables(memory))
	sections[dataSection] = writeSegments(memory)
	return writeSections(order, sections)
}

// rewriteFunctions gives a new code section, and changes the tables to match. Imported functions are numbered first.
func rewriteFunctions(section cursor, imported int, tables tables) []byte {
	panicking := map[int]bool{}
	for i, function := range tables.functions {
		panicking[imported+i] = neverReturns.Match(tables.names[function.get(funcName):])
	}
	panics := func(call instruction) bool { return panicking[call.operand()] }
	trimmer := newTrimmer(tables)
	out := appendNumber(nil, section.number())
	for i, function := range tables.functions {
		body := section.sized()
		var renumbered counters
		if locals, code := splitBody(body); !function.keepsItsCounters() {
			if flow, found := readFlow(code, panics); found {
				body, renumbered = flow.rewrite((firstFunction+i)*countersPerFunction, function.get(funcRecovery))
				body = slices.Concat(locals, body)
			}
		}
		trimmer.trim(function, renumbered)
		out = appendSized(out, body)
	}
	return out
}

func splitBody(body cursor) (locals []byte, code []instruction) {
	rest := body
	for range rest.number() {
		rest.number() // how many locals
		rest.byte()   // their type
	}
	locals = body[:len(body)-len(rest)]
	return locals, rest.instructions()
}
