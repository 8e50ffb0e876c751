package terminal

import (
	"fmt"
	"sync/atomic"
	"time"
)

const (
	progressInterval = 200 * time.Millisecond
	clearLine        = "\r\x1b[K"
)

// Progress shows on a terminal how much has been read. Report may be called from any goroutine.
func (s Screen) Progress() (report func(bytes int), stop func()) {
	if s.Width == 0 {
		return func(int) {}, func() {}
	}
	var read atomic.Int64
	return func(bytes int) { read.Store(int64(bytes)) }, s.Status(func() string {
		// While nothing has arrived, someone may be typing the input on this line.
		if read.Load() == 0 {
			return ""
		}
		return fmt.Sprintf("%.1f MB read", float64(read.Load())/1e6)
	})
}

// Status keeps a text that is not empty on a terminal's last line, with the time so far. A run that ends within
// one interval shows nothing. The text is asked for from another goroutine; stop clears the line.
func (s Screen) Status(text func() string) (stop func()) {
	if s.Width == 0 {
		return func() {}
	}
	stopping, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		started, ticks, erase := time.Now(), time.Tick(progressInterval), ""
		for {
			select {
			case <-stopping:
				fmt.Fprint(s, erase)
				return
			case <-ticks:
				if line := text(); line != "" {
					erase = clearLine
					fmt.Fprintf(s, "%s%s, %.1f s", clearLine, line, time.Since(started).Seconds())
				}
			}
		}
	}()
	return func() { close(stopping); <-stopped }
}
