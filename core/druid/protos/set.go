package protos

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bufbuild/protocompile/protoutil"
	"github.com/bufbuild/protocompile/walk"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/descriptorpb"

	"forebay/core/diag"
)

// Set is compiled files, with all that they import.
type Set struct {
	// Roots are the paths of the files that were asked for.
	Roots   []string
	files   []protoreflect.FileDescriptor // each after its imports
	sources map[string]*diag.Source
	// positions are worked out only for a diagnostic, since they cost a third of compiling.
	positions map[string]func() []byte
}

// LoadSet reads a FileDescriptorSet, as protoc --include_imports -o writes it.
func LoadSet(data []byte) (*Set, error) {
	var described descriptorpb.FileDescriptorSet
	if err := proto.Unmarshal(data, &described); err != nil || len(described.GetFile()) == 0 {
		return nil, errors.New("it is not a FileDescriptorSet")
	}
	registry, err := protodesc.NewFiles(&described)
	if err != nil {
		return nil, plain(err)
	}
	set := &Set{}
	for _, file := range described.GetFile() {
		linked, _ := registry.FindFileByPath(file.GetName()) // registered above
		set.add(linked)
	}
	set.Roots = []string{set.files[len(set.files)-1].Path()}
	return set, nil
}

// plain drops the library's prefix, whose space is a different character from one build to the next.
func plain(err error) error {
	return errors.New(strings.TrimSpace(strings.TrimPrefix(err.Error(), "proto:")))
}

func (s *Set) add(file protoreflect.FileDescriptor) {
	if slices.ContainsFunc(s.files, func(other protoreflect.FileDescriptor) bool { return other.Path() == file.Path() }) {
		return
	}
	for i := range file.Imports().Len() {
		s.add(file.Imports().Get(i).FileDescriptor)
	}
	s.files = append(s.files, file)
}

// Message finds a message by its full name, or by an end of it that no other has. The empty name stands for
// the first message of the first root.
func (s *Set) Message(name string) (protoreflect.MessageDescriptor, error) {
	var matches []protoreflect.MessageDescriptor
	var names []string
	for _, file := range s.files {
		if name == "" && file.Path() == s.Roots[0] && file.Messages().Len() > 0 {
			return file.Messages().Get(0), nil
		}
		_ = walk.Descriptors(file, func(d protoreflect.Descriptor) error { // fails only if this function does
			if message, is := d.(protoreflect.MessageDescriptor); is && !message.IsMapEntry() {
				if names = append(names, string(d.Name())); strings.HasSuffix("."+string(d.FullName()), "."+strings.TrimPrefix(name, ".")) {
					matches = append(matches, message)
				}
			}
			return nil
		})
	}
	return s.choose(name, matches, names)
}

// choose prefers a full name, and then the roots to their imports.
func (s *Set) choose(name string, matches []protoreflect.MessageDescriptor, known []string) (protoreflect.MessageDescriptor, error) {
	var inRoots []protoreflect.MessageDescriptor
	for _, message := range matches {
		if string(message.FullName()) == strings.TrimPrefix(name, ".") {
			return message, nil
		} else if slices.Contains(s.Roots, message.ParentFile().Path()) {
			inRoots = append(inRoots, message)
		}
	}
	if inRoots != nil {
		matches = inRoots
	}
	if len(matches) == 1 {
		return matches[0], nil
	} else if len(matches) > 1 {
		return nil, fmt.Errorf("%s could be %s or %s", diag.Quote(name), matches[0].FullName(), matches[1].FullName())
	}
	if nearest, found := diag.Nearest(name[strings.LastIndexByte(name, '.')+1:], known); found {
		return nil, fmt.Errorf("no message is named %s; the nearest is %s", diag.Quote(name), nearest)
	}
	return nil, fmt.Errorf("no message is named %s", diag.Quote(name))
}

// Descriptors gives each file as a FileDescriptorProto, without positions and comments.
func (s *Set) Descriptors() [][]byte {
	encoded := make([][]byte, len(s.files))
	for i, file := range s.files {
		encoded[i] = marshal(protoutil.ProtoFromFileDescriptor(file))
	}
	return encoded
}

// Positions gives the SourceCodeInfo of a file that was compiled from its text.
func (s *Set) Positions(path string) []byte {
	if positions := s.positions[path]; positions != nil {
		return positions()
	}
	return nil
}

// DescriptorSet gives a FileDescriptorSet of one file and all that it imports, without positions and comments.
func (s *Set) DescriptorSet(path string) []byte {
	var needed Set
	for _, file := range s.files {
		if file.Path() == path {
			needed.add(file)
		}
	}
	var described descriptorpb.FileDescriptorSet
	for _, file := range needed.files {
		bare := proto.CloneOf(protoutil.ProtoFromFileDescriptor(file))
		bare.SourceCodeInfo = nil
		described.File = append(described.File, bare)
	}
	return marshal(&described)
}

func marshal(message proto.Message) []byte {
	data, _ := proto.MarshalOptions{Deterministic: true, AllowPartial: true}.Marshal(message) // descriptors are proto2, so any text will do
	return data
}

// Place turns a position as protobuf tools give it, by import path and with tab stops, into one in the file's source.
func (s *Set) Place(d diag.Diagnostic) diag.Diagnostic {
	source := s.sources[d.File]
	if source == nil || d.Line == 0 {
		return d
	}
	start := offset(source, d.Line, d.Column)
	return source.Place(diag.Span{Start: start, End: max(start, offset(source, max(d.Line, d.EndLine), d.EndColumn))}, d)
}

func offset(source *diag.Source, line, column int) int {
	const tabStop = 8
	start, reached := source.Span(diag.Range{Line: line, Column: 1}).Start, 0
	for i, r := range source.Text[start:] {
		if reached >= column-1 || r == '\n' {
			return start + i
		}
		if reached++; r == '\t' {
			reached = (reached + tabStop - 1) / tabStop * tabStop
		}
	}
	return len(source.Text)
}
