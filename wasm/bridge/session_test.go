package bridge

import (
	"io"
	"testing"

	"forebay/core/api"
	"forebay/core/table"
)

// echo answers with two rows: the text of its events and a large integer, then nulls. It also makes a binary file.
var echo = api.Operation{
	Name: "echo", Files: []api.FileSpec{api.Events},
	Run: func(request *api.Request) api.Response {
		reader, _ := request.Files["events"][0].Open()
		text, _ := io.ReadAll(reader)
		return api.Response{Files: []api.OutputFile{{Name: "b", Text: "\xff\x00", Binary: true}}, Tables: []api.Table{{
			Name:    "rows",
			Columns: []api.Column{{Name: "text", Type: "STRING"}, {Name: "n", Type: "LONG"}},
			Data: table.Batch{Rows: 2, Columns: []table.Column{
				{Kind: table.Mixed, Values: []table.Value{table.OfString(string(text)), {}}},
				{Kind: table.Mixed, Values: []table.Value{table.OfLong(9007199254740993), {}}},
			}},
		}}}
	},
}

func TestSession(t *testing.T) {
	session := NewSession(api.Operations{echo})
	for _, step := range []struct{ command, content, want string }{
		{`{"verb":"load","id":1,"size":13}`, "=𝄞", ``},
		{`{"verb":"load","id":1,"size":13,"at":5}`, "𝄞𝄞 and the rest of the buffer", ``},
		{
			`{"verb":"run","id":2,"operation":"echo","files":{"events":[{"name":"e","input":1}]}}`, "",
			`{"tables":[{"name":"rows","columns":[{"name":"text","type":"STRING","characters":4,"numeric":false},` +
				`{"name":"n","type":"LONG","characters":16,"numeric":true}],"rowCount":2}],"files":{},` +
				`"binaryFiles":[{"name":"b","size":2}],"diagnostics":[]}`,
		},
		{`{"verb":"file","id":2,"name":"b"}`, "", "\xff\x00"},
		{`{"verb":"file","id":2,"name":"c"}`, "", `there is no file "c"`},
		{`{"verb":"release","id":1}`, "", ``},
		{`{"verb":"cells","id":2,"area":{"top":-1,"bottom":9,"right":9}}`, "", `[["=𝄞𝄞𝄞","9007199254740993"],[null,null]]`},
		{`{"verb":"cells","id":2,"area":{"bottom":1,"right":1},"clip":2}`, "", `[["=𝄞…"]]`},
		{`{"verb":"cells","id":2,"area":{"bottom":1,"right":1},"clip":4}`, "", `[["=𝄞𝄞𝄞"]]`},
		{`{"verb":"cells","id":2,"area":{"top":1,"bottom":2,"left":1,"right":2}}`, "", `[[null]]`},
		{`{"verb":"export","id":2,"format":"csv"}`, "", "text,n\n'=𝄞𝄞𝄞,9007199254740993\n,\n"},
		{
			`{"verb":"export","id":2,"format":"json"}`, "",
			"[\n{\"text\":\"=𝄞𝄞𝄞\",\"n\":9007199254740993},\n{\"text\":null,\"n\":null}\n]\n",
		},
		{`{"verb":"cells","id":2,"table":1}`, "", `there is no table 1`},
		{`{"verb":"compare","id":3,"before":{"id":2},"after":{"id":9}}`, "", `there is no table {"id":9}`},
		{`{"verb":"excerpt","files":{"events":[{"name":"e","text":"a\nb"}]},"name":"e","line":2}`, "", `b`},
		{`{"verb":"sort","id":2}`, "", `there is no command "sort"`},
		{`{"verb":"release","id":2}`, "", ``},
		{`{"verb":"response","id":2}`, "", `there is no result 2`},
	} {
		answer, err := session.Do([]byte(step.command), func(into []byte) { copy(into, step.content) })
		if err != nil {
			answer = []byte(err.Error())
		}
		if string(answer) != step.want {
			t.Errorf("%s\n got %s\nwant %s", step.command, answer, step.want)
		}
	}
}
