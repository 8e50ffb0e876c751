package output

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"forebay/cmd/clickhouse/store"
	"forebay/cmd/internal/disk"
	"forebay/core/clickhouse/build"
	"forebay/core/clickhouse/scratch"
	"forebay/core/diag"
)

const (
	checkpointVersion = 1
	checkpointName    = "checkpoint.json"
	runsName          = "runs"
)

// checkpoint is how far a build has come.
type checkpoint struct {
	Version int `json:"version"`
	// Inputs is the digest of the finished files.
	Inputs  string            `json:"inputs"`
	Rejects rejectsMark       `json:"rejects"`
	Builder *build.Checkpoint `json:"builder"`
}

// workspace is the local folder of a build, which a rerun finds by the destination.
type workspace struct {
	store.Place
	// drafts and staging are on the destination's file system.
	drafts, staging store.Place
	unlock          func()
	// removeParents takes away the empty folders that were made to hold this one and the drafts.
	removeParents func()
	// finished counts the files that the stored checkpoint covers.
	finished int
	// foreign says that a later release left the folder.
	foreign bool
	// damaged says that a scratch file is gone, so that the checkpoint is of no more use.
	damaged  atomic.Bool
	unsynced sync.Map
}

func openWorkspace(to Destination, scratchFolder string) (*workspace, error) {
	drafts, err := to.drafts()
	if err != nil {
		return nil, err
	}
	w := &workspace{Place: drafts, drafts: drafts}
	if scratchFolder == "" && !to.IsLocal() {
		// Not the temporary folder, which is often held in memory.
		cache, err := os.UserCacheDir()
		if scratchFolder = filepath.Join(cache, "forebay"); err != nil || os.MkdirAll(scratchFolder, 0o777) != nil {
			scratchFolder = os.TempDir()
		}
	}
	if scratchFolder != "" {
		w.Place = store.Local(scratchFolder).Join("forebay-build-" + shortHash(absolute(to.Place), fmt.Sprint(os.Getuid())))
	}
	host, _ := os.Hostname() // only to keep apart the drafts of machines that share a destination
	w.staging = drafts.Join("load-" + shortHash(host, absolute(w.Place)))

	parents := []string{filepath.Dir(w.Path)}
	if drafts.IsLocal() {
		parents = append(parents, filepath.Dir(drafts.Path))
	}
	w.removeParents = disk.RemovingNewFolders(parents...)
	if err := os.MkdirAll(filepath.Dir(w.Path), 0o777); err != nil {
		return nil, w.Join("..").Unwritable(err)
	}
	if err = os.MkdirAll(w.Path, 0o700); err == nil && scratchFolder != "" {
		err = os.Chmod(w.Path, 0o700) // it fails if another user has put a folder there
	}
	if err != nil {
		return nil, w.Unwritable(err)
	}
	if w.unlock, err = store.Lock(w.Join("lock").Path); errors.Is(err, store.ErrLocked) {
		return nil, diag.Errorf("clickhouse/busy", "another build is writing to %s", diag.Quote(to.String())).WithFix("Run this again when it has ended.")
	}
	return w, w.Unwritable(err)
}

func absolute(place store.Place) string {
	if path, err := filepath.Abs(place.Path); err == nil && place.IsLocal() {
		return path
	}
	return place.String()
}

func shortHash(texts ...string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", texts))
	return fmt.Sprintf("%x", sum[:8])
}

// load gives the zero checkpoint for one that is absent or unreadable: the work is only done again.
func (w *workspace) load() (state checkpoint, err error) {
	file := w.Join(checkpointName)
	text, err := file.ReadFile()
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return state, file.Unreadable(err)
	}
	malformed := json.Unmarshal([]byte(text), &state) != nil
	if w.foreign = state.Version > checkpointVersion; w.foreign {
		return state, diag.Errorf("clickhouse/checkpoint-version", "the unfinished build in %s has version %d, and this release reads up to %d",
			diag.Quote(w.String()), state.Version, checkpointVersion).WithFix("Finish it with the release that began it, or delete that folder.")
	}
	if malformed || state.Builder == nil || state.Builder.Files < 1 {
		return checkpoint{}, nil
	}
	w.finished = state.Builder.Files
	return state, nil
}

func (w *workspace) save(state checkpoint) error {
	for path := range w.unsynced.Range {
		if err := store.Sync(path.(string)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return w.Unwritable(err)
		}
		w.unsynced.Delete(path)
	}
	text, err := json.Marshal(state)
	if err = cmp.Or(err, store.Sync(w.Join(runsName).Path)); err != nil {
		return w.Unwritable(err)
	}
	if err := w.Join(checkpointName).WriteFile(string(text)); err != nil {
		return err
	}
	w.finished = state.Builder.Files
	return nil
}

// clear removes the checkpoint before what it names.
func (w *workspace) clear() error {
	w.finished = 0
	if err := os.RemoveAll(w.Join(checkpointName).Path); err != nil {
		return w.Unwritable(err)
	}
	return w.Unwritable(cmp.Or(os.RemoveAll(w.Join(runsName).Path), os.Mkdir(w.Join(runsName).Path, 0o700)))
}

// close removes all that a rerun has no use for, and counts the finished files that it keeps. What cannot be
// removed is hidden, and goes with the next run.
func (w *workspace) close(published bool) (kept int) {
	defer w.removeParents()
	defer w.unlock()
	_ = w.staging.System.RemoveAll(w.staging.Path)
	if w.Path != w.drafts.Path {
		if left, err := w.drafts.System.List(w.drafts.Path); err == nil && (published || len(left) == 0) {
			_ = w.drafts.System.RemoveAll(w.drafts.Path)
		}
	}
	if w.foreign || (!published && w.finished > 0 && !w.damaged.Load()) {
		return w.finished
	}
	_, _ = w.clear(), os.RemoveAll(w.Path)
	return 0
}

func (w *workspace) space(ctx context.Context) scratch.Space { return runs{ctx, w} }

// runs syncs nothing until a checkpoint asks for it, since most builds never have one.
type runs struct {
	ctx  context.Context
	work *workspace
}

func (r runs) place(name string) store.Place { return r.work.Join(runsName, name) }

func (r runs) Create(name string) (io.WriteCloser, error) {
	file, err := os.Create(r.place(name).Path)
	if err != nil {
		return nil, r.place(name).Unwritable(err)
	}
	r.work.unsynced.Store(file.Name(), true)
	return r.place(name).Writer(r.ctx, file), nil
}

func (r runs) Open(name string) (scratch.File, error) {
	file, err := os.Open(r.place(name).Path)
	if err != nil {
		r.work.damaged.Store(true)
		return nil, r.place(name).Unreadable(err)
	}
	return file, nil
}

func (r runs) Remove(name string) error {
	return r.place(name).Unwritable(os.Remove(r.place(name).Path))
}
