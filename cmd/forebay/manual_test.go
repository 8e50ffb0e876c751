package main

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"forebay/conformance/manual"
)

func manualPaths(t *testing.T) []string {
	paths := []string{"README.md", "conformance/README.md"}
	err := fs.WalkDir(os.DirFS(repository), "docs", func(name string, _ fs.DirEntry, err error) error {
		if path.Ext(name) == ".md" && name != "docs/commands.md" { // that page holds the examples of --help
			paths = append(paths, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return paths
}

// takenForGranted makes what a page expects its reader to have.
var takenForGranted = map[string]string{
	"docs/clusters.md":   "cp examples/wikipedia/{schema,table}.json .",
	"docs/kafka.md":      "forebay kafka create --topic wiki --partitions 1",
	"docs/production.md": "id=" + feedEntry,
}

// typedInConformance names, for each page with blocks that need an engine, the test that types the whole page.
var typedInConformance = map[string]string{
	"docs/clickhouse-loading.md":   "conformance/clickhouse/loading/manual_test.go",
	"docs/tutorials/clickhouse.md": "conformance/clickhouse/loading/manual_test.go",
	"docs/dpl-spark-jobs.md":       "conformance/spark/jobs/manual_test.go",
	"docs/druid-spec.md":           "cmd/protoc-gen-druid-spec/protoc_test.go",
}

func TestTheManualsCommands(t *testing.T) {
	for _, name := range manualPaths(t) {
		t.Run(name, func(t *testing.T) {
			content, err := os.ReadFile(filepath.Join(repository, name))
			if err != nil {
				t.Fatal(err)
			}
			page := manual.Read(content)
			for _, line := range page.Inline {
				checkScript(t, line, func(words []string) error { return checkCall(words, true) })
			}
			for _, block := range page.Blocks {
				checkScript(t, block.Script, func(words []string) error {
					if block.Needs == "" && !canRun(words) {
						return errors.New("the test cannot run this: mark its block as in ```sh needs=spark")
					}
					return checkCall(words, false)
				})
			}
			blocks := slices.DeleteFunc(slices.Clone(page.Blocks), func(b manual.Block) bool { return b.Needs != "" })
			if inDocs, isDoc := strings.CutPrefix(name, "docs/"); isDoc && len(blocks) < len(page.Blocks) {
				if test, _ := os.ReadFile(filepath.Join(repository, typedInConformance[name])); !strings.Contains(string(test), `"`+inDocs+`"`) {
					t.Error("no test types the blocks that need an engine")
				}
			}
			if len(blocks) > 0 && !t.Failed() {
				t.Parallel()
				shellWithStandIns(t, string(content), takenForGranted[name]).Type(t, blocks...)
			}
		})
	}
}

// TestTheExamplesOfTheHelp runs each line by itself, among the files that testdata/help-files.sh makes.
func TestTheExamplesOfTheHelp(t *testing.T) {
	files, err := os.ReadFile("testdata/help-files.sh")
	if err != nil {
		t.Fatal(err)
	}
	made := shellWithStandIns(t, "", string(files)).Type(t)
	for _, command := range slices.DeleteFunc(commandsBelow(commandTree()), (*cobra.Command).HasSubCommands) {
		for line := range strings.Lines(command.Example) {
			if line = strings.TrimSpace(line); needsMore.MatchString(line) {
				continue
			}
			t.Run(command.Name(), func(t *testing.T) {
				t.Parallel()
				shellWithStandIns(t, line, "cp -r "+made+"/files/. .\n"+stateFor(line)).Type(t, manual.Block{Script: line})
			})
		}
	}
}

// stateFor gives the servers what a line expects to find there.
func stateFor(line string) string {
	switch {
	case strings.Contains(line, "pinot DeleteSchema"):
		return "forebay pinot deploy config; forebay pinot drop wiki --keep-schema"
	case strings.Contains(line, "--type offline"):
		return "forebay pinot deploy offline"
	case regexp.MustCompile(`pinot (drop|pull|DeleteTable)`).MatchString(line):
		return "forebay pinot deploy config"
	case strings.Contains(line, "forebay kafka"):
		return "forebay kafka create --topic wiki --partitions 4; forebay kafka create --topic orders --partitions 1"
	case strings.Contains(line, "completion fish"):
		return "mkdir -p ~/.config/fish/completions"
	}
	return ""
}

func checkScript(t *testing.T, script string, check func(words []string) error) {
	calls, err := callsIn(script)
	if err != nil {
		t.Errorf("%s: %v", script, err)
	}
	for _, words := range calls {
		if err := check(words); err != nil {
			t.Errorf("%s: %v", strings.Join(words, " "), err)
		}
	}
}

var (
	localPrograms = strings.Fields("forebay bin/forebay make npm go base64 cat cd cp echo eval grep gzip head jq ls mkdir printf sed tail tr")
	// needsMore matches the commands that would stay, or need an engine or a shell that has no stand-in.
	needsMore = regexp.MustCompile(`forebay (serve|clickhouse (attach|job)|completion zsh)\b| --(server|spark)\b|forebay clickhouse .*hdfs://`)
)

func canRun(words []string) bool {
	if words[0] == "curl" {
		return slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(word, documentedServer+"/") })
	}
	line := strings.Join(words, " ")
	namesBrokers := regexp.MustCompile(`forebay kafka .*(-b|--brokers)\b`).MatchString(line)
	return slices.Contains(localPrograms, words[0]) && !needsMore.MatchString(line) && !namesBrokers
}
