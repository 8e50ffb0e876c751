package manual

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

// Shell is a reader's terminal, in a copy of the folders that the manual reads.
type Shell struct {
	// Repository is the path of the project's root, and Program that of the command.
	Repository, Program string
	// Environment holds NAME=VALUE, beside PATH and HOME.
	Environment []string
	// Setup is a script that makes what the page takes for granted.
	Setup string
	// StandIns holds pairs: a host or a path that the manual shows, and the test's own.
	StandIns []string
}

// buildTools do nothing here. The command's tests check that their targets exist.
const buildTools = "make() { :; }; npm() { :; }; go() { :; }"

// address finds the host that a command is told to reach.
var address = regexp.MustCompile(`(?:hdfs://|(?:--(?:feed|controller|url|server|broker|spark) |feed=)'?(?:\w+://)?)([\w.-]+)[:/]|--(?:controller|url) \w+://(\S+)`)

// TypePage types all the blocks of a page in docs/, and gives the folder in which it did.
func (s Shell) TypePage(t *testing.T, name string) (folder string) {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(s.Repository, "docs", name))
	if err != nil {
		t.Fatal(err)
	}
	return s.Type(t, Read(content).Blocks...)
}

// Type types blocks into one bash, compares what they print with what the page shows, and gives the folder.
func (s Shell) Type(t *testing.T, blocks ...Block) (folder string) {
	t.Helper()
	folder, home := t.TempDir(), t.TempDir()
	script := s.script(blocks)
	for _, found := range address.FindAllStringSubmatch(script, -1) {
		if host := found[1] + found[2]; !strings.HasPrefix(host, "127.0.0.1") {
			t.Fatalf("%s has no stand-in", host)
		}
	}
	if err := s.furnish(folder, script); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Minute)
	defer cancel()
	bash := exec.CommandContext(ctx, "bash", "-c", script)
	bash.Dir = folder
	bash.Env = append([]string{"PATH=" + filepath.Join(folder, "bin") + ":" + os.Getenv("PATH"), "HOME=" + home}, s.Environment...)
	complaints, failure := bash.CombinedOutput()
	var last string
	for i, block := range blocks {
		printed, err := os.ReadFile(filepath.Join(home, fmt.Sprint(i)))
		if err != nil {
			break
		}
		last = block.Script + string(printed)
		if line, found := firstMissingLine(block.Shown, string(printed)); found {
			t.Errorf("the page shows a line that is not printed:\n%s\n\n%s", line, last)
		}
	}
	if failure != nil {
		t.Fatalf("%v\n%s%s", failure, last, complaints)
	}
	return folder
}

func (s Shell) script(blocks []Block) string {
	lines := []string{"set -eo pipefail", buildTools, s.Setup}
	for i, block := range blocks {
		line := fmt.Sprintf("{\n%s\n} > ~/%d 2>&1", block.Script, i)
		if block.Fails {
			line += " && exit 3 || [ $? = 1 ]"
		}
		lines = append(lines, line)
	}
	return strings.NewReplacer(s.StandIns...).Replace(strings.Join(lines, "\n"))
}

func (s Shell) furnish(folder, script string) error {
	for _, name := range []string{"examples", "docs"} {
		if !strings.Contains(script, name) {
			continue
		}
		if err := os.CopyFS(filepath.Join(folder, name), os.DirFS(filepath.Join(s.Repository, name))); err != nil {
			return err
		}
	}
	if err := os.Mkdir(filepath.Join(folder, "bin"), 0o777); err != nil {
		return err
	}
	return os.Symlink(s.Program, filepath.Join(folder, "bin", "forebay"))
}

// firstMissingLine lets a page leave out lines, and cut one short with an ellipsis, but not reorder them.
func firstMissingLine(shown, printed string) (string, bool) {
	rest := strings.Split(printed, "\n")
	for line := range strings.Lines(shown) {
		start, cut := strings.CutSuffix(strings.TrimRight(line, " \n"), "…")
		at := slices.IndexFunc(rest, func(p string) bool { return strings.TrimRight(p, " ") == start || cut && strings.HasPrefix(p, start) })
		if at < 0 {
			return line, true
		}
		rest = rest[at+1:]
	}
	return "", false
}
