// Package disk reads the files that a command names, and writes files whole or not at all.
package disk

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"forebay/core/diag"
	"forebay/core/records"
)

// File checks that a path can be read, so that a slip in the last name shows before the first file is read.
func File(path string) (records.File, diag.List) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return records.File{}, Unreadable(path, err)
	case info.IsDir():
		problem := Unreadable(path, errors.New("it is a folder"))[0]
		return records.File{}, diag.List{problem.WithFix("Name the files in it, as in %s.", filepath.Join(diag.Clip(path), "*"))}
	}
	return records.File{Name: path, Size: int(info.Size()), Open: func() (io.ReadCloser, error) { return os.Open(path) }}, nil
}

// Unreadable reports a path that cannot be read.
func Unreadable(path string, err error) diag.List {
	return diag.List{diag.Errorf("io/cannot-read", "cannot read %s: %v", diag.Quote(path), cause(err)).
		WithFix("Check the path and its permissions.")}
}

// Unwritable reports a path or stream that cannot be written.
func Unwritable(name string, err error) diag.List {
	return diag.List{diag.Errorf("io/cannot-write", "cannot write %s: %v", name, cause(err)).
		WithFix("Check the path, its permissions and the free space.")}
}

// cause drops the system call and the path from an error.
func cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}
