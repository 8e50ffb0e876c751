package explain_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"forebay/core/api"
	"forebay/core/catalog"
	"forebay/core/diag"
	"forebay/core/records"
	"forebay/core/scenario"
)

var update = flag.Bool("update", false, "rewrite testdata/answers.txt")

func runsOf(t *testing.T, example string) []scenario.Run {
	read := func(name string) string {
		text, err := os.ReadFile(filepath.Join("../../examples", example, name))
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	runs, problems := scenario.Parse(diag.NewSource("", read(scenario.FileName)), func(path string) (records.File, diag.List) {
		return records.TextFile(path, read(path)), nil
	})
	if problems != nil {
		t.Fatal(problems)
	}
	return runs
}

func ask(run scenario.Run, option, value string) api.Response {
	run.Request.Options[option] = value
	defer delete(run.Request.Options, option)
	return catalog.Operations().Run(run.Operation, run.Request)
}

// Each entry of the file is "EXAMPLE RUN OPTION VALUE", then the tables.
func TestAnswers(t *testing.T) {
	const path = "testdata/answers.txt"
	want, _ := os.ReadFile(path)
	var got strings.Builder
	for entry := range strings.SplitSeq(strings.TrimPrefix(string(want), "== "), "\n== ") {
		heading, _, _ := strings.Cut(entry, "\n")
		words := strings.SplitN(heading, " ", 4)
		response := ask(runsOf(t, words[0])[words[1][0]-'1'], words[2], words[3])
		fmt.Fprintln(&got, "==", heading)
		for _, table := range response.Tables {
			table.Data = table.Data.Slice(0, min(table.Data.Rows, 6))
			_ = table.WriteCSV(&got)
		}
		for _, d := range response.Diagnostics {
			if d.Severity == diag.Error {
				fmt.Fprintln(&got, d.Error(), d.Fix)
			}
		}
	}
	if *update {
		_ = os.WriteFile(path, []byte(got.String()), 0o600)
	} else if got.String() != string(want) {
		t.Errorf("got\n%s", got.String())
	}
}

// An event that a row names as kept must, when followed, reach that row.
func TestWhyAndFollowAgreeOnEveryExample(t *testing.T) {
	examples, _ := os.ReadDir("../../examples")
	checked := 0
	for _, example := range examples {
		for _, run := range runsOf(t, example.Name()) {
			if !strings.HasSuffix(run.Operation, "/run") {
				continue
			}
			run.Request.Host.Cache = &api.Cache{}
			for row := 1; row <= 3; row++ {
				why := ask(run, "why", fmt.Sprint(row))
				if why.Outcome() == api.WrongUsage && row > 1 {
					break
				}
				if why.Outcome() != api.Done {
					t.Fatal(example.Name(), run.Request.Options, why.Diagnostics)
				}
				events := &why.Tables[1]
				for i := range min(events.Data.Rows, 4) {
					if outcome := events.Shown(i, 2).Text(); !slices.Contains([]string{"stored", "kept", "merged", "aggregated"}, outcome) {
						continue
					}
					reached, found := ask(run, "follow", events.Shown(i, 0).String()).Tables[2], false
					for at := range reached.Data.Rows {
						found = found || reached.Shown(at, 0).Int() == int64(row)
					}
					if checked++; !found {
						t.Errorf("%s %v: line %s does not reach row %d", example.Name(), run.Request.Options, events.Shown(i, 0), row)
					}
				}
			}
		}
	}
	if checked < 100 {
		t.Errorf("only %d events were followed", checked)
	}
}

func TestFollowsTheEventOfARow(t *testing.T) {
	run := runsOf(t, "app-log")[0]
	for _, query := range []string{"| table level | makemv absent", "| dedup level", "| dedup 2 level", "level=* | sort level", "| accum ms", "| delta ms"} {
		run.Request.Options["query"] = query
		why := ask(run, "why", "1")
		if why.Outcome() != api.Done || why.Tables[1].Data.Rows != 1 {
			t.Fatal(query, ": no one event made the first row", why.Diagnostics)
		}
		if reached := ask(run, "follow", why.Tables[1].Shown(0, 0).String()).Tables[2]; reached.Data.Rows != 1 {
			t.Error(query, ": its event does not reach the first row")
		}
	}
}
