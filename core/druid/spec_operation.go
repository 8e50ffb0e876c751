package druid

import (
	"strings"

	"forebay/core/api"
	"forebay/core/diag"
	"forebay/core/druid/generate"
	"forebay/core/druid/generate/descriptor"
	"forebay/core/druid/generate/draft"
	"forebay/core/druid/generate/sample"
	"forebay/core/druid/protos"
)

// Spec is the operation that writes ingestion specs from .proto files.
var Spec = api.Operation{
	Name:    "druid/spec",
	Summary: "Write an ingestion spec from a .proto",
	Description: "Writes a spec for each message that has a data_source_name, as protoc-gen-druid-spec does, but needs no protoc. " +
		"The two option files and the well-known types are built in.",
	Examples: []string{
		"forebay druid spec -I protos -o specs protos/shop/order.proto",
		"forebay druid spec --message Order --timestamp created_at --ready --topic orders order.proto",
	},
	Files: []api.FileSpec{
		{Name: "proto", Doc: "the .proto files to convert", Required: true, Many: true, Positional: true},
		{Name: "imports", Doc: "more files to import from, each by its name; they get no specs", Many: true},
	},
	Options: []api.OptionSpec{
		{Name: "message", Doc: "convert only this message, with or without options"},
		{Name: "timestamp", Doc: "the field that holds the time, such as meta.created_at"},
		{Name: "timestamp-format", Doc: "iso, millis, posix, micro, nano, ruby or a Joda-Time pattern"},
		{Name: "name", Doc: "the datasource (default: that of the options, or the message's name in snake case)"},
		{Name: "no-rollup", Type: api.Switch, Doc: "store every row, even identical ones"},
		{Name: "single-message", Type: api.Switch, Doc: "convert each file's first message, and name it after the file"},
		{Name: "samples", Type: api.Switch, Doc: "add a file of made-up events for each spec"},
		{Name: "ready", Type: api.Switch, Doc: "complete the spec so that Druid accepts it; each flag below implies this"},
		{Name: "type", Doc: "the kind of ingestion", Choices: []string{draft.Batch, draft.Kafka, draft.Kinesis}},
		{Name: "input", Doc: "a batch's file, folder (ending in /) or address, as Druid sees it"},
		{Name: "topic", Doc: "the Kafka topic or Kinesis stream"},
		{Name: "brokers", Doc: "Kafka's bootstrap servers"},
		{Name: "input-format", Doc: "what the producer sends (default json)", Choices: []string{"json", "protobuf"}},
		{Name: "field-names", Doc: "how the producer's JSON names fields (default json, as in clientId)", Choices: []string{"json", "proto"}},
	},
	Run: writeSpecs,
}

// Options is the operation that hands out the option files.
var Options = api.Operation{
	Name:     "druid/options",
	Summary:  "Write the two option files, for protoc or buf to import",
	Examples: []string{"forebay druid options -o protos"},
	Run: func(*api.Request) (response api.Response) {
		for _, file := range protos.OptionFiles() {
			response.Files = append(response.Files, api.OutputFile{Name: file.Path, Text: file.Source.Text})
		}
		return response
	},
}

func writeSpecs(request *api.Request) api.Response {
	settings, problems := specSettings(request)
	compiled, set, ofProtos := compileProtos(request, problems...)
	if ofProtos != nil {
		return api.Failure(ofProtos...)
	}
	if name := request.Options["message"]; name != "" {
		message, err := compiled.Message(name)
		if err != nil {
			return api.Failure(diag.Errorf("druid-spec/unknown-message", "%v", err).WithFix("Give a message's full name, such as shop.v1.Order."))
		}
		settings.Message = set.Messages[string(message.FullName())]
	}
	if request.Options["input-format"] == "protobuf" {
		settings.DescriptorSet = compiled.DescriptorSet
	}
	outputs, diagnostics := convertProtos(set, compiled.Roots, settings)
	var response api.Response
	for _, d := range diagnostics {
		response.Diagnostics.Add(compiled.Place(d))
	}
	for _, output := range outputs {
		response.Files = append(response.Files, api.OutputFile{Name: output.Path, Text: output.Text})
	}
	for i := 0; i < len(outputs) && request.Switch("samples"); i++ {
		name := strings.TrimSuffix(outputs[i].Path, ".ingestion") + ".samples.jsonl"
		response.Files = append(response.Files, api.OutputFile{Name: name, Text: sample.Events(&outputs[i], settings.JSONNames)})
	}
	return response
}

// convertProtos takes a lone message without options for the one that is meant, if the user named its timestamp.
func convertProtos(set *descriptor.Set, roots []string, settings generate.Settings) ([]generate.Output, diag.List) {
	outputs, diagnostics := generate.Specs(set, roots, settings)
	if outputs != nil || diagnostics != nil {
		return outputs, diagnostics
	}
	problem := diag.Warningf("druid-spec/no-datasource", "no message has a data_source_name, so there is no spec").
		WithFix("Name one with --message, or give it the option (gen_druid_spec.druid_opts).data_source_name.")
	if messages := set.Files[roots[0]].Messages; settings.Timestamp != "" && len(roots) == 1 && len(messages) == 1 {
		settings.Message = messages[0]
		return generate.Specs(set, roots, settings)
	} else if settings.Timestamp != "" || settings.Ready != nil {
		problem.Severity = diag.Error
	}
	return nil, diag.List{problem}
}

func specSettings(request *api.Request) (settings generate.Settings, problems diag.List) {
	options := request.Options
	settings = generate.Settings{
		SingleMessage: request.Switch("single-message"), NoRollup: request.Switch("no-rollup"),
		DataSource: options["name"], Timestamp: options["timestamp"], TimestampFormat: options["timestamp-format"],
	}
	source := draft.IO{Type: options["type"], Input: options["input"], Topic: options["topic"], Brokers: options["brokers"]}
	if request.Switch("ready") || source != (draft.IO{}) || options["input-format"] != "" || options["field-names"] != "" {
		settings.Ready, settings.JSONNames = &source, options["field-names"] != "proto"
	}
	for _, clash := range []struct {
		applies       bool
		option, other string
	}{
		{source.Input != "" && (source.Topic != "" || source.Brokers != "" || source.Type != "" && source.Type != draft.Batch), "input", "a stream"},
		{source.Topic != "" && source.Type == draft.Batch, "topic", "a batch"},
		{source.Brokers != "" && source.Type != "" && source.Type != draft.Kafka, "brokers", source.Type},
		{options["field-names"] == "proto" && options["input-format"] == "protobuf", "field-names", "protobuf, which Druid reads by JSON names"},
		{options["message"] != "" && settings.SingleMessage, "message", "single-message"},
	} {
		if clash.applies {
			problems.Add(api.BadValue(clash.option, options[clash.option]).WithFix("Leave it out: it does not go with %s.", clash.other))
		}
	}
	if draft.SourceOf(source.Input) == "" {
		problems.Add(api.BadValue("input", source.Input).WithFix("Use a path, or an address in http, https, s3, gs, azure or hdfs."))
	}
	return settings, problems
}
