package endpoint_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"forebay/core/api"
	"forebay/core/diag"
	"forebay/core/limits"
	"forebay/core/table"
	"forebay/endpoint"
)

// web/test/endpoint.test.js tries the real operations on both hosts. This one misbehaves in ways that they should not.
var probe = api.Operation{
	Name:    "try/it",
	Files:   []api.FileSpec{{Name: "jsonFile", Many: true}},
	Options: []api.OptionSpec{{Name: "do"}, {Name: "times", Type: api.Integer, Default: "2", Least: 1, Most: 9}},
	Run: func(request *api.Request) api.Response {
		switch request.Options["do"] {
		case "panic":
			panic("in the run")
		case "panic late":
			rows := api.Table{Columns: []api.Column{{Show: func(table.Value, *api.Room) table.Value { panic("in a cell") }}}}
			rows.Data = table.Batch{Rows: 1, Columns: []table.Column{{Kind: table.Mixed, Values: []table.Value{table.OfLong(1)}}}}
			return api.Response{Tables: []api.Table{rows}}
		case "flood":
			return api.Response{Files: []api.OutputFile{{Name: "f", Text: strings.Repeat("x", limits.EndpointResponseBytes)}}}
		case "hoard":
			hoard := make([]byte, limits.ServerMemoryBytes)
			defer runtime.KeepAlive(hoard)
			time.Sleep(time.Hour)
		case "linger":
			time.Sleep(time.Hour)
		case "warn":
			return api.Failure(diag.Warningf("try/careful", "careful"))
		}
		return api.Failure(diag.Errorf("try/wrong", "wrong"))
	},
}

var handler = endpoint.Handler(api.Operations{probe})

func send(t *testing.T, method, path string, body io.Reader) (status int, answer gjson.Result) {
	t.Helper()
	recorder := httptest.NewRecorder()
	handler.ServeHTTP(recorder, httptest.NewRequest(method, path, body))
	if !json.Valid(recorder.Body.Bytes()) {
		t.Fatalf("the answer is not JSON: %s", recorder.Body)
	}
	return recorder.Code, gjson.ParseBytes(recorder.Body.Bytes())
}

func TestStatuses(t *testing.T) {
	for _, c := range []struct {
		method, path, body string
		status             int
		code               string
	}{
		{"POST", "/v1/try/it", `{"options":{"do":"panic"}}`, 500, "internal/fault"},
		{"POST", "/v1/try/it", `{"options":{"do":"panic late"}}`, 500, "internal/fault"},
		{"POST", "/v1/try/it", `{"options":{"do":"flood"}}`, 422, "limit/response-size"},
		{"POST", "/v1/try/it", `{"options":{"do":"warn"}}`, 200, "try/careful"},
		{"POST", "/v1/TRY/it", "\uFEFF{}\r\n", 422, "try/wrong"},
		{"POST", "/v1/try/it", `{"options":{"times":10}}`, 400, "usage/bad-value"},
		{"POST", "/v1/try/it", `{"options":{"do":"warn"}}` + strings.Repeat(" ", 2<<20), 200, "try/careful"},
		{"PUT", "/v1/try/it", `{}`, 405, "usage/wrong-method"},
		{"POST", "/v1/openapi.json", `{}`, 405, "usage/wrong-method"},
		{"GET", "/v1/", ``, 404, "usage/unknown-operation"},
		{"GET", "/try/it", ``, 404, "usage/unknown-path"},
	} {
		status, answer := send(t, c.method, c.path, strings.NewReader(c.body))
		if code := answer.Get("diagnostics.0.code").Str; status != c.status || code != c.code {
			t.Errorf("%s %s %.40s: got %d %s, want %d %s", c.method, c.path, c.body, status, code, c.status, c.code)
		}
	}
}

func TestStalledUploadsHoldUpNoSmallRequest(t *testing.T) {
	stalled, upload := io.Pipe()
	done := make(chan int)
	go func() {
		recorder := httptest.NewRecorder()
		handler.ServeHTTP(recorder, httptest.NewRequest(http.MethodPost, "/v1/try/it", stalled))
		done <- recorder.Code
	}()
	if _, err := upload.Write([]byte("{")); err != nil {
		t.Fatal(err)
	}
	if status, _ := send(t, http.MethodPost, "/v1/try/it", strings.NewReader("{}")); status != 422 {
		t.Errorf("the small request got %d", status)
	}
	upload.CloseWithError(io.ErrUnexpectedEOF)
	if status := <-done; status != 400 {
		t.Errorf("the upload that broke off got %d", status)
	}
}

func TestOpenAPI(t *testing.T) {
	_, document := send(t, http.MethodGet, "/v1/openapi.json", nil)
	body := document.Get(`paths./v1/try/it.post.requestBody.content.application/json.schema.properties`)
	for path, want := range map[string]string{
		"files.properties.jsonfile":  `{"$ref":"#/components/schemas/Files","description":""}`,
		"options.properties.times":   `{"default":2,"description":"","maximum":9,"minimum":1,"type":"integer"}`,
		"files.additionalProperties": `false`,
	} {
		if got := body.Get(path + "|@ugly").Raw; got != want {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
	}
}

func FuzzBody(f *testing.F) {
	f.Add(`{"files":{"jsonfile":["a",{"name":"b","base64":"H4sIAAAAAAAAAwMAAAAAAAAAAAA="}]},"options":{"times":1}}`)
	f.Add(`{"files":{"jsonfile":{"text":"\ud800"}},"options":null}`)
	f.Fuzz(func(t *testing.T, body string) {
		status, answer := send(t, http.MethodPost, "/v1/try/it", strings.NewReader(body))
		if status == http.StatusInternalServerError && !strings.Contains(body, "panic") {
			t.Error(answer)
		}
	})
}
