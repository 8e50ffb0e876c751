package disk_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"forebay/cmd/internal/disk"
	"forebay/core/api"
)

func TestAFailedWriteChangesNothing(t *testing.T) {
	for name, code := range map[string]string{"../out.json": "io/outside-folder", "link/out.json": "io/cannot-write", "folder": "io/cannot-write"} {
		parent := t.TempDir()
		folder := filepath.Join(parent, "config")
		old := filepath.Join(folder, "old.json")
		if err := errors.Join(os.MkdirAll(filepath.Join(folder, "folder"), 0o777), os.Symlink(parent, filepath.Join(folder, "link")),
			os.WriteFile(old, []byte("old"), 0o666)); err != nil {
			t.Fatal(err)
		}
		problems := disk.WriteFiles(folder, []api.OutputFile{{Name: "old.json", Text: "new"}, {Name: name}})
		text, _ := os.ReadFile(old)
		inside, _ := os.ReadDir(folder)
		outside, _ := os.ReadDir(parent)
		if len(problems) != 1 || problems[0].Code != code || string(text) != "old" || len(inside) != 3 || len(outside) != 1 {
			t.Errorf("%s gave %v and left %q, %v and %v", name, problems, text, inside, outside)
		}
	}
}

func TestAPrivateFileStaysPrivate(t *testing.T) {
	path := filepath.Join(t.TempDir(), "table.json")
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	problems := disk.WriteFiles(filepath.Dir(path), []api.OutputFile{{Name: "table.json", Text: "new"}})
	if info, err := os.Stat(path); problems != nil || err != nil || info.Mode().Perm() != 0o600 || info.Size() != 3 {
		t.Errorf("got %v, %v, %v", problems, err, info)
	}
}

func TestAFailedWriteLeavesNoFolder(t *testing.T) {
	parent := t.TempDir()
	files := []api.OutputFile{{Name: "a/b/fine.json"}, {Name: "c/" + strings.Repeat("x", 300)}}
	for _, folder := range []string{"", "new/config"} {
		problems := disk.WriteFiles(filepath.Join(parent, folder), files)
		if left, err := os.ReadDir(parent); len(problems) != 1 || err != nil || len(left) != 0 {
			t.Errorf("%q gave %v and left %v, %v", folder, problems, left, err)
		}
	}
}
