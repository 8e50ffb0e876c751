package disk

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"forebay/core/api"
	"forebay/core/diag"
)

// WriteFiles puts files into a folder, making it if need be. No file is replaced until all have been
// written beside their places, and no name or symbolic link leads out of the folder.
func WriteFiles(folder string, files []api.OutputFile) diag.List {
	var parents []string
	for _, file := range files {
		parents = append(parents, filepath.Join(folder, filepath.Dir(file.Name)))
		if !filepath.IsLocal(file.Name) {
			return diag.List{diag.Errorf("io/outside-folder", "the file name %s leads out of the folder %s",
				diag.Quote(file.Name), diag.Quote(folder)).WithFix(`Use a name without ".." or a leading "/".`)}
		}
	}
	defer RemovingNewFolders(parents...)()
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return Unwritable(diag.Quote(folder), err)
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return Unwritable(diag.Quote(folder), err)
	}
	defer root.Close()
	if name, err := replaceAll(root, files); err != nil {
		return Unwritable(diag.Quote(filepath.Join(folder, name)), err)
	}
	return nil
}

// RemovingNewFolders notes which folders of some paths are yet to be made, and gives what removes those that stayed empty.
func RemovingNewFolders(paths ...string) func() {
	var absent []string
	for _, path := range paths {
		for path = filepath.Clean(path); path != filepath.Dir(path); path = filepath.Dir(path) {
			if _, err := os.Lstat(path); err == nil {
				break
			}
			absent = append(absent, path)
		}
	}
	return func() {
		for _, folder := range absent {
			_ = syscall.Rmdir(folder) // it fails on one that holds something
		}
	}
}

func replaceAll(root *os.Root, files []api.OutputFile) (failed string, err error) {
	// Ctrl-C is held back, so that the drafts can be removed.
	interrupt, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	drafts := make([]string, 0, len(files))
	defer func() {
		for _, draft := range drafts {
			_ = root.Remove(draft) // gone already, unless writing failed
		}
	}()
	for i, file := range files {
		drafts = append(drafts, filepath.Join(filepath.Dir(file.Name), ".forebay-"+rand.Text()))
		if err := cmp.Or(writeDraft(root, drafts[i], file), context.Cause(interrupt)); err != nil {
			return file.Name, err
		}
	}
	for i, file := range files {
		if err := root.Rename(drafts[i], file.Name); err != nil {
			return file.Name, err
		}
	}
	return "", nil
}

// writeDraft keeps the permissions of the file that the draft will replace: a config may hold secrets.
func writeDraft(root *os.Root, name string, file api.OutputFile) error {
	if err := root.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	permissions := os.FileMode(0o666)
	switch old, err := root.Stat(file.Name); {
	case errors.Is(err, syscall.ENAMETOOLONG):
		return err
	case err == nil && old.IsDir():
		return errors.New("it is a folder")
	case err == nil:
		permissions = old.Mode().Perm()
	}
	draft, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, permissions)
	if err != nil {
		return err
	}
	_, err = draft.WriteString(file.Text)
	return cmp.Or(err, draft.Sync(), draft.Close())
}
