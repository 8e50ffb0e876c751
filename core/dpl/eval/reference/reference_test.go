package reference

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the function reference")

var prefaces = map[string]string{
	Aggregates: "Aggregates skip nulls, and those of numbers skip all else, with a warning. Each element of a multivalue counts, except for `count`, `first`,\n" +
		"`last` and those that read `_time`. In the examples `x` is 4, 1, 4 and 11, newest first and ten seconds apart.\n\n",
}

func markdown() string {
	var page strings.Builder
	page.WriteString("# DPL functions and aggregates\n\n<!-- Written by `go generate ./core/dpl/eval/reference` from the registries. -->\n\n" +
		"[DPL expressions](dpl-expressions.md) has the rules for numbers, nulls, searches and times. Every example runs as a test,\n" +
		"at 2024-04-16T10:25:40.25Z, on an event in which `ports` is the multivalue 80, 443, 8080.\n")
	group := ""
	for _, entry := range Entries() {
		if entry.Group != group {
			group = entry.Group
			fmt.Fprintf(&page, "\n## %s\n\n%s| Function | Does | Example | Gives |\n|---|---|---|---|\n", group, prefaces[group])
		}
		if len(entry.Aliases) > 0 {
			entry.Doc += " Also named `" + strings.Join(entry.Aliases, "` or `") + "`."
		}
		cell := strings.NewReplacer("|", `\|`).Replace
		fmt.Fprintf(&page, "| `%s` | %s | `%s` | `%s` |\n", entry.Signature, cell(entry.Doc), cell(entry.Example), cell(entry.Result))
	}
	return page.String()
}

func TestReferenceIsCurrent(t *testing.T) {
	const path = "../../../../docs/dpl-functions.md"
	if *update {
		if err := os.WriteFile(path, []byte(markdown()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if written, err := os.ReadFile(path); err != nil || string(written) != markdown() {
		t.Errorf("%s is out of date (%v): run go generate ./core/dpl/eval/reference", path, err)
	}
}
