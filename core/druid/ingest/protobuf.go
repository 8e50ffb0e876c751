package ingest

import (
	"bufio"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/dynamicpb"

	"forebay/core/diag"
	"forebay/core/druid/protos"
	"forebay/core/druid/setting"
	"forebay/core/limits"
	"forebay/core/records"
	"forebay/core/table"
)

// asMessageLines gives each message a line. A binary file is one message, as it is to Druid, and becomes a line of
// Base64. A file named *.base64 has such lines already; one named *.jsonl, or that starts with a brace, has lines of JSON.
func asMessageLines(files []records.File) []records.File {
	files = slices.Clone(files)
	for i, file := range files {
		if name := strings.TrimSuffix(file.Name, ".gz"); !strings.HasSuffix(name, ".base64") && !strings.HasSuffix(name, ".jsonl") {
			files[i].Open = func() (io.ReadCloser, error) { return openAsLine(file) }
		}
	}
	return files
}

func openAsLine(file records.File) (io.ReadCloser, error) {
	raw, err := file.Open()
	if err != nil {
		return nil, err
	}
	content := bufio.NewReader(raw)
	// No message starts with a brace, which would open a group.
	if first, _ := content.Peek(1); string(first) == "{" {
		return struct {
			io.Reader
			io.Closer
		}{content, raw}, nil
	}
	defer raw.Close()
	message, err := io.ReadAll(io.LimitReader(content, limits.RecordBytes))
	return io.NopCloser(strings.NewReader(base64.StdEncoding.EncodeToString(message))), err
}

func (w *worker) decodeMessage(record records.Record) (isRead bool) {
	var event table.Value
	data, err := w.messageBytes(strings.TrimSpace(w.textOf(record)))
	if err == nil {
		event, err = protos.Decode(w.Input.Message, data)
	}
	switch {
	case errors.Is(err, protos.ErrUnsupported):
		w.fail(record, setting.Unsupported("%v", err))
		return false
	case err != nil:
		// The protobuf library varies the spaces in its errors on purpose.
		reason := diag.Clip(strings.Join(strings.Fields(strings.TrimPrefix(err.Error(), "proto:")), " "))
		return w.unreadable(record, "protobuf", fmt.Sprintf("it is no %s message: %s", w.Input.Message.Name(), reason), "")
	}
	for _, member := range event.Members() {
		w.put(w.slotOf(member.Key), member.Key, asRaw(member.Value))
	}
	w.finishEvent()
	return true
}

func (w *worker) messageBytes(line string) ([]byte, error) {
	if strings.HasPrefix(line, "{") {
		message := dynamicpb.NewMessage(w.Input.Message)
		if err := protojson.Unmarshal([]byte(line), message); err != nil {
			return nil, err
		}
		return proto.MarshalOptions{Deterministic: true}.Marshal(message)
	}
	// A registry's header is a zero byte, four for the schema's id, and one for the message's index.
	const headerBytes = 6
	data, err := base64.StdEncoding.DecodeString(line)
	switch hasHeader := len(data) >= headerBytes && data[0] == 0; {
	case err != nil:
		return nil, err
	case line == "":
		return nil, errors.New("the line is blank")
	case hasHeader && w.Input.IsFramed:
		return data[headerBytes:], nil
	case hasHeader:
		return nil, errors.New("it starts with a schema registry's header, which only the decoder schema_registry reads")
	case w.Input.IsFramed:
		return nil, errors.New("it lacks a schema registry's header")
	}
	return data, nil
}

// asRaw widens a decoded message's ints, and gives its bytes as the Base64 that every step of Druid makes of them.
func asRaw(v table.Value) table.Value {
	switch v.Kind() {
	case table.Int:
		return table.OfLong(v.Int())
	case table.Bytes:
		return table.OfString(base64.StdEncoding.EncodeToString([]byte(v.Text())))
	default:
		for i, element := range v.Elements() {
			v.Elements()[i] = asRaw(element)
		}
		for i, member := range v.Members() {
			v.Members()[i].Value = asRaw(member.Value)
		}
		return v
	}
}
