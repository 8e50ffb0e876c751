package hbase

import (
	"os"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/term"
)

func TestShellsShareAPrivateHistoryOfTheLastLines(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	open := func() *history { return keptHistory(term.NewTerminal(nil, "").History).(*history) }
	shells := []*history{open(), open()}
	for i := range 150 {
		shells[i%2].Add(strconv.Itoa(i))
	}
	next := open()
	if next.Len() != keptLines || next.At(0) != "149" || next.At(1) != "148" {
		t.Errorf("the next shell has %d lines, which end in %s and %s", next.Len(), next.At(1), next.At(0))
	}
	text, _ := os.ReadFile(next.path)
	if info, err := os.Stat(next.path); err != nil || info.Mode().Perm() != 0o600 || !strings.HasPrefix(string(text), "50\n51\n") {
		t.Errorf("the file is %v, %v, and holds %q", info, err, text)
	}
}
