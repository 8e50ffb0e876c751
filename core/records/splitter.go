package records

import (
	"errors"
	"io"
	"runtime"
	"strings"

	"forebay/core/diag"
	"forebay/core/limits"
	"forebay/core/table"
)

const (
	// blockBytes is fixed, so that blocks are the same on any machine, and small enough to stay in cache.
	blockBytes       = 512 << 10
	widestBlockBytes = 4 << 20
	// A file's first read starts this small, since most inputs are.
	firstReadBytes = 16 << 10
	// mostBlockBytes leaves room to see that the largest record has ended.
	mostBlockBytes = limits.RecordBytes + 4<<10
)

// splitter cuts files into blocks. It is the sequential part of reading, so it looks at little of the text.
type splitter struct {
	files   []File
	options Options
	// blockBytes is a field so that tests can make many blocks from little text.
	blockBytes int

	reader io.Reader
	closer io.Closer
	// upcoming is the next block, with the text that has been read for it so far.
	upcoming *Block
	ended    bool
	saving   Saving
	total    int
	// unread is what is left of the open file's Size.
	unread int
	found  diag.List
	// spare holds the buffers of released blocks.
	spare chan []byte
}

func (s *splitter) next() (*Block, bool) {
	for !s.found.HasErrors() {
		if s.reader == nil {
			if len(s.files) == 0 {
				break
			}
			s.open()
		} else if block := s.cut(); block != nil {
			return block, true
		}
	}
	return nil, false
}

func (s *splitter) open() {
	file := s.files[0]
	s.files = s.files[1:]
	var err error
	if s.reader, s.closer, err = openText(file); err != nil {
		s.found.Add(unreadable(file.Name, err))
		return
	}
	s.upcoming, s.ended, s.unread = &Block{File: file.Name, firstLine: 1}, false, file.Size
	if !s.fill(min(firstReadBytes, s.blockBytes)) || !s.fill(max(firstReadBytes, s.blockBytes)) {
		return
	}
	s.unframe()
	for !s.ended && len(s.upcoming.Text) < mostBlockBytes && !s.showsLayout() {
		if !s.grow() {
			return
		}
	}
	start, found := s.upcoming.readLayout(s.options)
	if s.found.Add(found...); s.upcoming.Layout != nil {
		s.upcoming.Layout.Saving = s.saving
	}
	if s.take(start); s.options.BytesPerField > 0 && !s.ended && s.upcoming.Layout != nil {
		s.blockBytes = max(s.blockBytes, min(s.options.BytesPerField*s.upcoming.countFields(), widestBlockBytes))
	}
}

// countFields counts the paths in the first records of a block.
func (b *Block) countFields() int {
	const sampleBytes = 64 << 10
	if b.Layout.Format == Delimited {
		return len(b.Layout.Header)
	}
	var scanner Scanner
	for range scanner.Records(&Block{Text: b.Text[:min(len(b.Text), sampleBytes)], Layout: &Layout{Format: b.Layout.Format}}) {
		continue
	}
	return len(scanner.paths)
}

// showsLayout is false while the text may end inside a header row.
func (s *splitter) showsLayout() bool {
	text := s.upcoming.Text
	if s.options.EveryLine {
		return countLineFeeds(text) >= s.options.HeadLines
	}
	return text == "" || strings.ContainsAny(text[:1], "[{") || strings.Contains(strings.TrimLeft(text, jsonSpace), "\n")
}

func (s *splitter) close() {
	if s.reader != nil {
		s.reader, _ = nil, s.closer.Close()
	}
}

// fill reads until the upcoming block has size bytes or the file ends. It reports whether all went well.
func (s *splitter) fill(size int) bool {
	held := s.upcoming.Text
	if s.ended || size <= len(held) {
		return true
	}
	text, err := s.extend(held, size)
	s.upcoming.Text, s.ended = text, err != nil
	s.total += len(text) - len(held)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		s.found.Add(unreadable(s.upcoming.File, err))
		return false
	case s.options.MaxBytes > 0 && s.total > s.options.MaxBytes:
		s.found.Add(inFile(s.upcoming.File, diag.Errorf("limit/input-size", "the events are over the limit of %d MiB, uncompressed",
			s.options.MaxBytes>>20).WithFix("Use a sample, or the command line, which has no limit.")))
		return false
	case s.options.Progress != nil:
		s.options.Progress(s.total)
	}
	return true
}

// extend gives the text at hand with what follows it.
func (s *splitter) extend(held string, size int) (text string, err error) {
	if file, inMemory := s.reader.(*memoryFile); inMemory {
		text, err = file.extend(len(held), size)
		s.upcoming.Input, s.upcoming.Ahead = file.text, len(file.text)-file.read
		return text, err
	}
	buffer := s.newBuffer(size)
	length := copy(buffer, held)
	for err == nil && length < size {
		var read int
		read, err = s.reader.Read(buffer[length:])
		length += read
	}
	s.unread = max(0, s.unread-(length-len(held)))
	s.upcoming.buffer, s.upcoming.spare, s.upcoming.Ahead = buffer, s.spare, s.unread
	return table.View(buffer[:length]), err
}

func (s *splitter) newBuffer(size int) []byte {
	if s.spare == nil {
		s.spare = make(chan []byte, runtime.GOMAXPROCS(0)+1)
	}
	select {
	case buffer := <-s.spare:
		if cap(buffer) >= size {
			return buffer[:size]
		}
	default:
	}
	return make([]byte, size)
}

func (s *splitter) grow() bool { return s.fill(min(2*len(s.upcoming.Text), mostBlockBytes)) }

// cut gives the next block of the open file, or nil after an error.
func (s *splitter) cut() *Block {
	for ok := s.fill(s.blockBytes); ok; ok = s.grow() {
		block := s.upcoming
		if s.ended {
			s.close()
			s.finish(block)
			return block
		}
		lastBoundary := lastObjectBoundary
		switch block.Layout.Format {
		case Delimited:
			lastBoundary = lastRowBoundary
		case Lines:
			lastBoundary = lastLineBoundary
		}
		if boundary := lastBoundary(block); boundary > 0 {
			return s.take(boundary)
		}
		if len(block.Text) >= mostBlockBytes {
			s.found.Add(diag.Errorf("limit/record-size", "the record is over the limit of %d MiB", limits.RecordBytes>>20).
				OnLine(block.File, block.firstLine).WithFix("If it should be smaller, look for a quote or a bracket that is not closed."))
			break
		}
	}
	return nil
}

// take gives the start of the upcoming block as a block of its own.
func (s *splitter) take(length int) *Block {
	block, rest := s.upcoming, s.upcoming.Text[length:]
	block.Text = block.Text[:length]
	s.upcoming = block.following()
	s.upcoming.Text, s.upcoming.Input = rest, block.Input
	if block.buffer != nil {
		s.upcoming.Text = strings.Clone(rest)
	}
	return block
}
