package matrix

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"forebay/core/catalog"
	"forebay/core/dpl/commands"
)

func TestEveryCommandHasAJob(t *testing.T) {
	// These read no events, but for iplocation, which needs a database.
	without := []string{"dpl", "explain", "makeresults", "iplocation"}
	for _, command := range commands.All() {
		listed := slices.ContainsFunc(dplCommands, func(c [3]string) bool { return c[0] == command.Name })
		if command.Bind != nil && !listed && !slices.Contains(without, command.Name) {
			t.Errorf("%s has no job", command.Name)
		}
	}
}

func TestEveryOperationHasAJob(t *testing.T) {
	// These have no input that grows. Parsing has a figure of its own.
	timed := map[string]bool{"druid/options": true, "dpl/parse": true}
	for _, s := range suites() {
		for _, j := range s.jobs {
			timed[j.operation] = true
		}
	}
	for _, operation := range catalog.Operations() {
		if !timed[operation.Name] {
			t.Errorf("%s has no job", operation.Name)
		}
	}
}

func TestShapesFollowTheSeed(t *testing.T) {
	for _, s := range suites() {
		var texts [3]bytes.Buffer
		for i, seed := range []uint64{1, 1, 2} {
			if err := s.shape.write(&texts[i], 50_000, seed); err != nil {
				t.Fatal(err)
			}
		}
		if texts[0].String() != texts[1].String() || texts[0].String() == texts[2].String() {
			t.Errorf("%s does not follow the seed", s.shape.name)
		}
	}
}

func TestAnswersMustAgree(t *testing.T) {
	const theirs = "a,b\nx,1.50\n\"y,\",9007199254740993\nz,\n"
	for _, c := range []struct {
		ending, ours string
		kind         answerKind
		agrees       bool
	}{
		{"json", `{"tables":[{"rows":[["x",1.5],["y,",9007199254740993],["z",null]]}]}`, rowsInOrder, true},
		{"json", `{"tables":[{"rows":[["x",1.5],["y,",9007199254740992],["z",null]]}]}`, rowsInAnyOrder, false},
		{"json", `{"tables":[]}`, rowsInAnyOrder, false},
		{"jsonl", `{"a":"x","b":1.5}` + "\n" + `{"a":"y,","b":9007199254740993}`, rowsInOrder, false},
		{"csv", "a,b\nz,\nx,1.5\n\"y,\",9007199254740993\n", rowsInAnyOrder, true},
		{"csv", "a,b\nz,\nx,1.5\n\"y,\",9007199254740993\n", rowsInOrder, false},
		{"csv", "a,b\nz,0\nx,1.5\n\"y,\",9007199254740993\n", rowsInAnyOrder, false},
		{"table", "├┤\n│ x │ 1.5 │\n│ y, │ 9007199254740993 │\n│ z │ │\n╰╯\n", rowsInOrder, true},
	} {
		files := []string{filepath.Join(t.TempDir(), "ours."+c.ending), filepath.Join(t.TempDir(), "theirs.csv")}
		for i, text := range []string{c.ours, theirs} {
			if err := os.WriteFile(files[i], []byte(text), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if err := c.kind.agree(files[0], files[1]); (err == nil) != c.agrees {
			t.Errorf("%s: %v", c.ours, err)
		}
	}
}
