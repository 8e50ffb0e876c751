// Package bridge serves operations to the JavaScript client. It keeps loaded inputs and results, so that
// bytes cross once and only the cells in view come back. web/client/protocol.ts describes the commands.
package bridge

import (
	"bytes"
	"fmt"
	"time"

	"github.com/tidwall/gjson"

	"forebay/core/api"
	"forebay/core/limits"
	"forebay/core/records"
	"forebay/core/table"
)

// Session is the state of one worker. The client numbers the inputs and the results.
type Session struct {
	operations api.Operations
	inputs     map[int64][]byte
	results    map[int64]*api.Response
	cache      api.Cache
}

// NewSession starts a session that holds nothing.
func NewSession(operations api.Operations) *Session {
	return &Session{operations: operations, inputs: map[int64][]byte{}, results: map[int64]*api.Response{}}
}

// Do carries out one command and gives its answer. Only "load" has content, which it has copied into place.
// An error means that the client broke the protocol.
func (s *Session) Do(commandJSON []byte, copyContent func(into []byte)) ([]byte, error) {
	command := gjson.ParseBytes(commandJSON)
	id := command.Get("id").Int()
	switch command.Get("verb").Str {
	case "load":
		at := command.Get("at").Int()
		if at == 0 {
			s.inputs[id] = make([]byte, command.Get("size").Int())
		}
		copyContent(s.inputs[id][at:])
		return nil, nil
	case "run":
		response := s.operations.Run(command.Get("operation").Str, s.request(command))
		s.results[id] = &response
		return outline(&response)
	case "compare", "excerpt":
		return s.inspect(command)
	case "discard":
		// What the run derived is as wrong as its result.
		s.cache = api.Cache{}
		delete(s.results, id)
		return nil, nil
	case "release":
		if _, isInput := s.inputs[id]; isInput {
			s.cache = api.Cache{}
		}
		delete(s.inputs, id)
		delete(s.results, id)
		return nil, nil
	}
	response, found := s.results[id]
	if !found {
		return nil, fmt.Errorf("there is no result %d", id)
	}
	return read(response, command)
}

func (s *Session) request(command gjson.Result) *api.Request {
	request := &api.Request{
		Files:   map[string][]records.File{},
		Options: map[string]string{},
		Clock:   time.UnixMilli(command.Get("clock").Int()).UTC(),
		Host:    api.Host{Reading: records.Options{MaxBytes: limits.PageInputBytes}, Cache: &s.cache},
	}
	for role, files := range command.Get("files").Map() {
		for _, file := range files.Array() {
			text := file.Get("text").Str
			if input := file.Get("input"); input.Exists() {
				text = table.View(s.inputs[input.Int()])
			}
			request.Files[role] = append(request.Files[role], records.TextFile(file.Get("name").Str, text))
		}
	}
	for name, value := range command.Get("options").Map() {
		request.Options[name] = value.Str
	}
	return request
}

// read answers the commands that read a result.
func read(response *api.Response, command gjson.Result) ([]byte, error) {
	var out bytes.Buffer
	verb := command.Get("verb").Str
	if verb == "response" {
		err := response.WriteJSON(&out)
		return out.Bytes(), err
	}
	if verb == "file" {
		return fileOf(response, command.Get("name").Str)
	}
	number := func(path string) int { return int(command.Get(path).Int()) }
	index := number("table")
	if index < 0 || index >= len(response.Tables) {
		return nil, fmt.Errorf("there is no table %d", index)
	}
	chosen := &response.Tables[index]
	switch {
	case verb == "cells":
		wanted := area{number("area.top"), number("area.bottom"), number("area.left"), number("area.right")}
		return cells(chosen, wanted, number("clip")), nil
	case verb == "export" && command.Get("format").Str == "csv":
		err := chosen.WriteSpreadsheetCSV(&out)
		return out.Bytes(), err
	case verb == "export":
		err := chosen.WriteJSONLines(&out)
		return linesToArray(out.Bytes()), err
	}
	return nil, fmt.Errorf("there is no command %q", verb)
}

func fileOf(response *api.Response, name string) ([]byte, error) {
	for _, file := range response.Files {
		if file.Name == name {
			return []byte(file.Text), nil
		}
	}
	return nil, fmt.Errorf("there is no file %q", name)
}

// linesToArray turns JSON Lines into an array with one element a line.
func linesToArray(lines []byte) []byte {
	elements := bytes.ReplaceAll(bytes.TrimSuffix(lines, []byte("\n")), []byte("\n"), []byte(",\n"))
	return bytes.Join([][]byte{[]byte("["), elements, []byte("]\n")}, []byte("\n"))
}
