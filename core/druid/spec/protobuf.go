package spec

import (
	"encoding/base64"

	"forebay/core/druid/flatten"
	"forebay/core/druid/protos"
	"forebay/core/druid/setting"
)

func (s *Spec) readProtobuf(o *setting.Object, set *protos.Set) {
	s.Input.Format, s.Fields = Protobuf, flatten.Read(o.Object("flattenSpec"), FirstKeyColumn)
	for _, field := range s.Fields.Defined {
		if kind := field.Node.Get("type"); kind.Text == "tree" {
			o.Fail(kind, "druid/bad-path", "the protobuf reader has no tree fields").Fix("Write a path.")
		}
	}
	o.Require("protoBytesDecoder")
	decoder := o.Object("protoBytesDecoder")
	name := ""
	switch decoder.Choice("type", "", "inline", "file", "schema_registry") {
	case "inline":
		if set, name = readDescriptors(decoder), decoder.String("protoMessageType", ""); set == nil {
			return
		}
	case "file":
		decoder.Require("descriptor")
		name = decoder.String("protoMessageType", "")
	case "schema_registry":
		// Druid takes the first message of the registered file, whichever one the header names.
		decoder.Allow("url urls capacity config headers")
		s.Input.IsFramed = true
	default:
		return
	}
	if set == nil {
		o.NotSimulated(decoder.At("type"), "fetching a descriptor from a URL or a schema registry").Fix("Give the .proto file with --proto.")
		return
	}
	var err error
	if s.Input.Message, err = set.Message(name); err != nil {
		o.Refuse(decoder.Get("protoMessageType"), "druid/bad-value", "%v", err)
	}
}

// readDescriptors gives nil after a problem.
func readDescriptors(decoder *setting.Object) (set *protos.Set) {
	const key = "descriptorString"
	if !decoder.Require(key) {
		return nil
	}
	data, err := base64.StdEncoding.DecodeString(decoder.String(key, ""))
	if err == nil {
		set, err = protos.LoadSet(data)
	}
	if err != nil {
		decoder.Refuse(decoder.At(key), "druid/bad-value", "%s is no FileDescriptorSet in Base64: %v", key, err)
		return nil
	}
	return set
}
