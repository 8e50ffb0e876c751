package druid

import (
	"forebay/core/api"
	"forebay/core/druid/generate/descriptor"
	"forebay/core/table"
)

// Messages is the operation that lists what the options message and timestamp of Spec can name.
var Messages = api.Operation{
	Name:    "druid/messages",
	Summary: "List the messages of .proto files, each with the fields that could hold its time",
	Files:   []api.FileSpec{{Name: "proto", Doc: "the .proto files, with all that they import", Required: true, Many: true}},
	Run:     listMessages,
}

// Messages can contain each other, so the search for a time is bounded.
const deepestTime, mostTimes = 3, 200

func listMessages(request *api.Request) api.Response {
	compiled, set, problems := compileProtos(request)
	if problems != nil {
		return api.Failure(problems...)
	}
	var messages []*descriptor.Message
	for _, root := range compiled.Roots {
		messages = withNested(messages, set.Files[root].Messages)
	}
	names, times := table.Blank(table.String, len(messages)), table.Blank(table.Mixed, len(messages))
	for row, message := range messages {
		names.Set(row, table.OfString(message.FullName))
		times.Set(row, table.OfList(timeFields(message)))
	}
	return api.Response{Tables: []api.Table{{
		Name:    "messages",
		Columns: []api.Column{{Name: "message", Type: "STRING"}, {Name: "times", Type: "STRING_ARRAY"}},
		Data:    table.Batch{Rows: len(messages), Columns: []table.Column{names, times}},
	}}}
}

func withNested(all, messages []*descriptor.Message) []*descriptor.Message {
	for _, message := range messages {
		if !(&descriptor.Field{Message: message}).IsMap() {
			all = withNested(append(all, message), message.Nested)
		}
	}
	return all
}

// timeFields lists the paths of a message's single Timestamps, and then of its single numbers and strings.
func timeFields(root *descriptor.Message) []table.Value {
	var timestamps, others []table.Value
	var search func(message *descriptor.Message, prefix string, depth int)
	search = func(message *descriptor.Message, prefix string, depth int) {
		for i := 0; i < len(message.Fields) && len(timestamps)+len(others) < mostTimes; i++ {
			field := &message.Fields[i]
			switch scalar := field.Scalar(); {
			case field.Repeated:
			case field.WellKnown() == "Timestamp":
				timestamps = append(timestamps, table.OfString(prefix+field.Name))
			case scalar.IsInteger() || scalar == descriptor.String || scalar == descriptor.Double:
				others = append(others, table.OfString(prefix+field.Name))
			case scalar == 0 && field.WellKnown() == "" && depth < deepestTime:
				search(field.Message, prefix+field.Name+".", depth+1)
			}
		}
	}
	search(root, "", 1)
	return append(timestamps, others...)
}
