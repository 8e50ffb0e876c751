package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/tidwall/gjson"

	"forebay/cmd/internal/terminal"
	"forebay/core/api"
	"forebay/core/diag"
	"forebay/core/table"
)

// say answers with its query, twice, or with an error if the query is "fail".
var say = tool{Operation: api.Operation{
	Name: "pinot/say", Files: []api.FileSpec{{Name: "events", Many: true, Positional: true}},
	Options: []api.OptionSpec{{Name: "query", Type: api.Query, Required: true, Positional: true, Doc: "a query"}},
	Run: func(r *api.Request) api.Response {
		query := r.Options["query"]
		if query == "fail" {
			return api.Failure(diag.NewSource("query", query).Errorf(diag.Span{End: 4}, "say/fail", "it failed"))
		}
		said := api.Table{Name: "said", Columns: []api.Column{{Name: "q", Type: "STRING"}}}
		said.Data = table.Batch{Rows: 1, Columns: []table.Column{table.Repeat(table.OfString(query), 1)}}
		return api.Response{Tables: []api.Table{said, said}}
	},
}}

// forebay runs a command line whose arguments hold no spaces.
func forebay(line, stdin string) (status int, stdout, stderr string) {
	var out strings.Builder
	status, stderr = forebayInto(&out, line, stdin)
	return status, out.String(), stderr
}

func forebayInto(stdout io.Writer, line, stdin string) (status int, stderr string) {
	var messages strings.Builder
	a := &app{tools: append(tools(), say), stdin: strings.NewReader(stdin), stdout: terminal.Screen{Writer: stdout}, stderr: terminal.Screen{Writer: &messages}}
	status = a.run(strings.Fields(line))
	return status, messages.String()
}

func inFolderWith(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		write(t, name, text)
	}
}

func write(t *testing.T, name, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(text), 0o666)); err != nil {
		t.Fatal(err)
	}
}

type expectation struct {
	line           string
	status         int
	stdout, stderr string
}

func (e expectation) check(t *testing.T) {
	t.Helper()
	status, stdout, stderr := forebay(e.line, event)
	if status != e.status || !strings.Contains(stdout, e.stdout) || !strings.Contains(stderr, e.stderr) {
		t.Errorf("want %#v, got status %d\n%s\n%s", e, status, stdout, stderr)
	}
}

const event = `{"id": 1, "name": "a", "ts": 1696357910000}` + "\n"

func TestCommandLines(t *testing.T) {
	var zipped bytes.Buffer
	writer := gzip.NewWriter(&zipped)
	if _, err := io.WriteString(writer, `{"zipped": true, "ts": 1696357910000}`); errors.Join(err, writer.Close()) != nil {
		t.Fatal(err)
	}
	inFolderWith(t, map[string]string{"e.jsonl": event, "e.gz": zipped.String(), "broken.jsonl": event + "{oops\n" + event, "q.sql": "\ufefffail"})
	for _, e := range []expectation{
		{"infer e.jsonl", 0, `"schemaName"`, "│ reason"},
		{"infer - e.gz", 0, `"zipped"`, ""},
		{"infer broken.jsonl", 0, `"schemaName"`, "broken.jsonl:2:"},
		{"infer --key id --key name e.jsonl --format csv", 0, "name,STRING,primary key,", ""},
		{"pinot say a,b --format csv", 0, "q\n\"a,b\"\n", `note: the format csv holds one table, and leaves out "said" [io/table-left-out]`},
		{"pinot say é --format jsonl", 0, `{"q":"é"}`, ""},
		{"pinot say @- --format jsonl", 0, `1696357910000`, ""},
		{"pinot say @q.sql", 1, "", "q.sql:1:1: error: it failed [say/fail]\n  1 | fail\n    | ^^^^\n"},
		{"infer e.jsonl none.jsonl", 1, "", `error: cannot read "none.jsonl": no such file or directory [io/cannot-read]`},
		{"infer .", 1, "", "it is a folder [io/cannot-read]\n  fix: Name the files in it, as in *."},
		{"infer -o e.jsonl e.jsonl", 1, "", `cannot write "e.jsonl": not a directory [io/cannot-write]`},
		{"serve --site nowhere", 1, "", `the folder "nowhere" has no index.html [serve/no-site]`},
		{"version", 0, "forebay version ", ""},
		{"pinot JsonToPinotSchema -help", 0, " -jsonFile FILE  ", ""},
		{"", 2, "", "a command is required [usage/missing-command]"},
		{"infre --key id e.jsonl", 2, "", `Did you mean "infer"?`},
		{"infer --nami x e.jsonl", 2, "", `Did you mean "--name"?`},
		{"infer --name a --name b e.jsonl", 2, "", "it was given already [usage/bad-flag]"},
		{"infer --format xml e.jsonl", 2, "", "Use one of: table, json, jsonl, csv."},
		{"infer - -", 2, "", "standard input can be read only once [usage/stdin-twice]"},
		{"version now", 2, "", `the argument "now" is not expected [usage/extra-argument]`},
		{"pinot say", 2, "", "Usage: forebay pinot say [flags] QUERY [EVENTS...]"},
	} {
		e.check(t)
	}
}

func TestJSONIsPrintedOnFailureToo(t *testing.T) {
	for line, code := range map[string]string{
		"infer --format json":            "usage/missing-file",
		"infer --bad --format=json":      "usage/unknown-flag",
		"pinot nothing --format json":    "usage/unknown-command",
		"infer --format json none.jsonl": "io/cannot-read",
		"pinot say fail --format json":   "say/fail",
		"test --format json none":        "io/cannot-read",
	} {
		status, stdout, _ := forebay(line, "")
		if got := gjson.Get(stdout, "[tables,files,diagnostics.#.code]").Raw; status == 0 || !gjson.Valid(stdout) || got != `[[],{},["`+code+`"]]` {
			t.Errorf("%s gave %d and %s", line, status, stdout)
		}
	}
}

func TestWrittenFilesAreThePrintedOnes(t *testing.T) {
	inFolderWith(t, map[string]string{"-e.json": event})
	for line, names := range map[string][]string{
		"infer - -o out": {"schema.json", "table.json"},
		"pinot JsonToPinotSchema -jsonFile -e.json -pinotSchemaName=a -dimensions= -outputDir out":     {"a.json"},
		"pinot jsontopinotschema --jsonFile=-e.json -metrics id -pinotSchemaName -b -outputDir=./out/": {"-b.json"},
	} {
		_, stdout, stderr := forebay(line+" --format json", event)
		for _, name := range names {
			if text, err := os.ReadFile("out/" + name); err != nil || string(text) != gjson.Get(stdout, "files").Map()[name].Str {
				t.Errorf("%s: %s holds %q (%v)\n%s", line, name, text, err, stderr)
			}
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, syscall.ENOSPC }

func TestLostOutputIsAnError(t *testing.T) {
	for _, line := range []string{"infer -", "pinot say a", "pinot say a --format json", "pinot say a --format csv", "--help", "version"} {
		if status, stderr := forebayInto(fullDisk{}, line, event); status != 1 || !strings.Contains(stderr, "cannot write standard output: no space left on device") {
			t.Errorf("%s gave %d and %s", line, status, stderr)
		}
	}
}
