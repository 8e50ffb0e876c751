// Package records reads events: JSON Lines, a JSON array, pretty-printed objects, CSV, TSV and logs, gzipped or not.
//
// Input is cut into blocks that end between records, so that blocks can be scanned in parallel. One pass
// over a block turns each record into tokens, whatever its format.
package records

import "io"

// File is named input. Open may be called more than once, unless the file is standard input.
type File struct {
	Name string
	// Alias is what a query calls the file, if the user said so.
	Alias string
	Open  func() (io.ReadCloser, error)
	// Size, if not zero, is its length in bytes, by which readers guess how much room to make.
	Size int
	// Text is the content of a file that is in memory, by which a cache can tell it from another.
	Text string
}

// TextFile makes a File of text that is in memory.
func TextFile(name, text string) File {
	return File{Name: name, Text: text, Open: func() (io.ReadCloser, error) { return &memoryFile{text: text}, nil }}
}

// memoryFile is an open TextFile. Its blocks are parts of its text, and need no buffers.
type memoryFile struct {
	text string
	read int
}

func (f *memoryFile) Read(buffer []byte) (int, error) {
	if f.read == len(f.text) {
		return 0, io.EOF
	}
	length := copy(buffer, f.text[f.read:])
	f.read += length
	return length, nil
}

func (*memoryFile) Close() error { return nil }

// extend gives the last bytes that were read with those that follow, up to a size.
func (f *memoryFile) extend(held, size int) (text string, err error) {
	start := f.read - held
	if f.read = min(start+size, len(f.text)); f.read < start+size {
		err = io.EOF
	}
	return f.text[start:f.read], err
}

// Options are an adapter's say in reading.
type Options struct {
	// MaxBytes bounds all files together, after decompression. Zero means no bound.
	MaxBytes int
	// First, if not zero, ends the input after so many records, broken ones included.
	First int
	// Workers, if not zero, bounds the blocks that are in work at once.
	Workers int
	// BytesPerField, if not zero, makes blocks larger for events of many fields, for a stage that pays for each field of a block.
	BytesPerField int
	// Progress, if set, hears how many bytes have been read so far.
	Progress func(bytes int)
	// Logs reads text that is neither JSON nor a table with a header as Lines.
	Logs bool
	// EveryLine reads any text as Lines, blank ones too, for an engine that takes each line by its own rules.
	// The first HeadLines of each file are then no records, and the last of them is Layout.LastHeadLine.
	EveryLine bool
	HeadLines int
	// Base64Values gives the value of each envelope as a line of Base64, whatever it holds.
	Base64Values bool
}
