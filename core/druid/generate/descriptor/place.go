package descriptor

import (
	"slices"

	"google.golang.org/protobuf/encoding/protowire"

	"forebay/core/diag"
)

const locationPath, locationSpan = 1, 2

// Place is a part of a file, named by field numbers as in SourceCodeInfo.
type Place struct {
	file *File
	path []int32
}

// Place is where the message is declared.
func (m *Message) Place() Place { return Place{m.File, m.path} }

// OptionPlace is where an option of the message is set.
func (m *Message) OptionPlace(numbers ...int32) Place {
	return m.Place().Below(messageOptions).Below(numbers...)
}

// Place is where the field is declared.
func (f *Field) Place() Place { return f.Parent.Place().Below(messageField, f.index) }

// OptionPlace is where an option of the field is set.
func (f *Field) OptionPlace(numbers ...int32) Place {
	return f.Place().Below(fieldOptions).Below(numbers...)
}

// Below goes further in.
func (p Place) Below(numbers ...int32) Place { return Place{p.file, slices.Concat(p.path, numbers)} }

// Mark puts a diagnostic at the place or, if the compiler did not record it, at the nearest one that it did.
// Columns are the compiler's, with a tab stop after every eight.
func (p Place) Mark(d diag.Diagnostic) diag.Diagnostic {
	d.File = p.file.Path
	var path, span []int32
	best := 0
	for location := range p.file.Locations().Entries() {
		path = integers(path[:0], location.Bytes.Last(locationPath).Bytes)
		shared := 0
		for shared < min(len(path), len(p.path)) && path[shared] == p.path[shared] {
			shared++
		}
		if shared < 2 && best >= 2 {
			break // locations are in the order of the text, and the top-level message has ended
		}
		if shared > best {
			best, span = shared, integers(span[:0], location.Bytes.Last(locationSpan).Bytes)
		}
	}
	if len(span) == 3 {
		span = slices.Insert(span, 2, span[0])
	}
	if len(span) == 4 {
		d.Range = diag.Range{Line: int(span[0]) + 1, Column: int(span[1]) + 1, EndLine: int(span[2]) + 1, EndColumn: int(span[3]) + 1}
	}
	return d
}

func integers(out []int32, packed []byte) []int32 {
	for value, size := protowire.ConsumeVarint(packed); size > 0; value, size = protowire.ConsumeVarint(packed) {
		out, packed = append(out, int32(value)), packed[size:]
	}
	return out
}
