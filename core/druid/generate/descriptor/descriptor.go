// Package descriptor reads the little that a spec needs from encoded FileDescriptorProtos. Building the protobuf
// library's descriptors would take the plugin about as long as protoc takes to compile them.
package descriptor

import (
	"cmp"

	"forebay/core/table"
)

// Field numbers in descriptor.proto, each named for its message and field.
const (
	fileName, filePackage, fileMessage, fileEnum, fileExtension = 1, 2, 4, 5, 7
	fileOptions, fileSourceInfo, fileSyntax                     = 8, 9, 12
	messageName, messageField, messageNested, messageEnum       = 1, 2, 3, 4
	messageOptions                                              = 7
	fieldName, fieldNumber, fieldLabel, fieldType               = 1, 3, 4, 5
	fieldTypeName, fieldOptions, fieldOneof, fieldJSONName      = 6, 8, 9, 10
	enumName, enumValue, enumValueName                          = 1, 2, 1
	messageOptionsMapEntry                                      = 7
	fileOptionsFeatures, fieldOptionsFeatures, featurePresence  = 50, 21, 1

	labelRepeated, presenceImplicit = 3, 2
)

// Type is FieldDescriptorProto.Type.
type Type uint8

// The types, in the order of their numbers.
const (
	Double Type = iota + 1
	Float
	Int64
	Uint64
	Int32
	Fixed64
	Fixed32
	Bool
	String
	Group
	Nested
	Bytes
	Uint32
	Enum
	Sfixed32
	Sfixed64
	Sint32
	Sint64
)

// Set is files that refer to one another.
type Set struct {
	Files map[string]*File
	// Messages are keyed by full name.
	Messages map[string]*Message
	// Extensions holds the top-level extensions.
	Extensions map[Extension]bool
	enums      map[string][]string
	unlinked   []*Message
}

// Extension is the short name and the number of an extension.
type Extension struct {
	Name   string
	Number uint64
}

// File is one .proto file.
type File struct {
	Path, Package string
	Messages      []*Message
	// Locations gives the SourceCodeInfo.
	Locations func() Wire
	implicit  bool // scalars have no presence unless they ask for it
}

// Message is a message type.
type Message struct {
	Name, FullName string
	Fields         []Field
	Nested         []*Message
	// Options are the MessageOptions.
	Options Wire
	File    *File
	path    []int32
}

// Field is a field of a message.
type Field struct {
	Name, JSONName string
	Type           Type
	Repeated       bool
	// Presence says that a zero value is sent.
	Presence bool
	// Oneof numbers the field's oneof from 1, or is 0.
	Oneof int
	// Message is the type of a message, a group or a map's entries.
	Message *Message
	// Values are the names of an enum's values.
	Values []string
	// Options are the FieldOptions.
	Options  Wire
	Parent   *Message
	typeName string
	index    int32
}

// Read reads files that a compiler has checked, with all that they import. It keeps and shares their bytes.
func Read(files []Wire) *Set {
	s := &Set{Files: map[string]*File{}, Messages: map[string]*Message{}, Extensions: map[Extension]bool{}, enums: map[string][]string{}}
	for _, encoded := range files {
		s.readFile(encoded)
	}
	for _, message := range s.unlinked {
		for i := range message.Fields {
			if field := &message.Fields[i]; field.typeName != "" {
				field.Message, field.Values = s.Messages[field.typeName[1:]], s.enums[field.typeName[1:]]
			}
		}
	}
	return s
}

func (s *Set) readFile(encoded Wire) {
	file := &File{Path: encoded.Text(fileName), Package: encoded.Text(filePackage), Locations: func() Wire { return encoded.Message(fileSourceInfo) }}
	file.implicit = implicit(encoded.Message(fileOptions).Message(fileOptionsFeatures), encoded.Text(fileSyntax) == "proto3")
	s.Files[file.Path] = file
	for i, message := range encoded.Repeated(fileMessage) {
		file.Messages = append(file.Messages, s.readMessage(message, file, file.Package, []int32{fileMessage, int32(i)}))
	}
	s.readEnums(encoded.Repeated(fileEnum), file.Package)
	for _, extension := range encoded.Repeated(fileExtension) {
		s.Extensions[Extension{extension.Text(fieldName), extension.Last(fieldNumber).Varint}] = true
	}
}

func implicit(features Wire, inherited bool) bool {
	if presence := features.Last(featurePresence); presence.Number != 0 {
		return presence.Varint == presenceImplicit
	}
	return inherited
}

func qualify(scope, name string) string {
	if scope == "" {
		return name
	}
	return scope + "." + name
}

func (s *Set) readEnums(enums []Wire, scope string) {
	for _, enum := range enums {
		name := qualify(scope, enum.Text(enumName))
		for _, value := range enum.Repeated(enumValue) {
			s.enums[name] = append(s.enums[name], value.Text(enumValueName))
		}
	}
}

func (s *Set) readMessage(encoded Wire, file *File, scope string, path []int32) *Message {
	m := &Message{Name: encoded.Text(messageName), Options: encoded.Message(messageOptions), File: file, path: path}
	m.FullName = qualify(scope, m.Name)
	s.Messages[m.FullName], s.unlinked = m, append(s.unlinked, m)
	fields := encoded.Repeated(messageField)
	m.Fields = make([]Field, len(fields))
	for i, field := range fields {
		m.Fields[i] = readField(field, m, int32(i))
	}
	for i, nested := range encoded.Repeated(messageNested) {
		m.Nested = append(m.Nested, s.readMessage(nested, file, m.FullName, m.Place().Below(messageNested, int32(i)).path))
	}
	s.readEnums(encoded.Repeated(messageEnum), m.FullName)
	return m
}

func readField(encoded Wire, parent *Message, index int32) Field {
	f := Field{Parent: parent, index: index}
	for entry := range encoded.Entries() {
		switch entry.Number {
		case fieldName:
			f.Name = table.View(entry.Bytes)
		case fieldJSONName:
			f.JSONName = table.View(entry.Bytes)
		case fieldTypeName:
			f.typeName = table.View(entry.Bytes)
		case fieldLabel:
			f.Repeated = entry.Varint == labelRepeated
		case fieldType:
			f.Type = Type(entry.Varint)
		case fieldOneof:
			f.Oneof = int(entry.Varint) + 1
		case fieldOptions:
			f.Options = entry.Bytes
		}
	}
	f.JSONName = cmp.Or(f.JSONName, f.Name)
	f.Presence = f.Oneof > 0 || f.Type == Nested || !implicit(f.Options.Message(fieldOptionsFeatures), parent.File.implicit)
	return f
}

// IsMap reports whether the field is a map. Its Message then has the fields key and value.
func (f *Field) IsMap() bool {
	return f.Message != nil && f.Message.Options.Bool(messageOptionsMapEntry)
}

// WellKnown gives the short name of the field's type, if that is a message that comes with protobuf.
func (f *Field) WellKnown() string {
	if f.Message == nil || f.Message.File.Package != "google.protobuf" {
		return ""
	}
	return f.Message.Name
}

// Scalar gives the type of the field's values in JSON: that of a wrapper's content, and Bytes for the text of
// a Timestamp or a Duration. It is 0 for any other message.
func (f *Field) Scalar() Type {
	switch f.WellKnown() {
	case "BoolValue", "Int32Value", "UInt32Value", "Int64Value", "UInt64Value", "FloatValue", "DoubleValue", "StringValue", "BytesValue":
		return f.Message.Fields[0].Type
	case "Timestamp", "Duration":
		return Bytes
	}
	if f.Message != nil {
		return 0
	}
	return f.Type
}

// IsInteger reports whether the type is one of the ten for integers.
func (t Type) IsInteger() bool {
	return t.IsUnsigned() || t == Int32 || t == Int64 || t >= Sfixed32
}

// IsUnsigned reports whether the type is an integer without a sign.
func (t Type) IsUnsigned() bool { return t == Uint32 || t == Uint64 || t == Fixed32 || t == Fixed64 }
