package hbase

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/term"

	"forebay/cmd/internal/disk"
	"forebay/core/api"
)

// keptLines is as many as the editor remembers.
const keptLines = 100

// history adds a file to the editor's own, so that the next shell has the lines too. It is a convenience: a file that
// cannot be read or written is passed over.
type history struct {
	term.History
	path string
}

func keptHistory(lines term.History) term.History {
	cache, err := os.UserCacheDir()
	if err != nil {
		return lines
	}
	folder, name := filepath.Join(cache, "forebay"), "hbase-history"
	kept := &history{lines, filepath.Join(folder, name)}
	_ = os.MkdirAll(folder, 0o777)
	text, _ := os.ReadFile(kept.path)
	earlier := slices.Collect(strings.Lines(string(text)))
	if len(earlier) > keptLines {
		earlier = earlier[len(earlier)-keptLines:]
		disk.WriteFiles(folder, []api.OutputFile{{Name: name, Text: strings.Join(earlier, "")}})
	}
	for _, line := range earlier {
		lines.Add(strings.TrimSuffix(line, "\n"))
	}
	return kept
}

// Add only appends, so that neither a crash nor another shell costs the earlier lines.
func (h *history) Add(line string) {
	if strings.TrimSpace(line) == "" || h.Len() > 0 && h.At(0) == line {
		return
	}
	h.History.Add(line)
	if file, err := os.OpenFile(h.path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600); err == nil {
		_, _ = file.WriteString(line + "\n")
		_ = file.Close()
	}
}
