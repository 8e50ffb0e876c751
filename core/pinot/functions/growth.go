package functions

import (
	"forebay/core/expr"
	"forebay/core/limits"
	"forebay/core/table"
)

// growth counts the bytes that a function adds to one batch, where a small argument can ask for many.
type growth struct{ bytes int64 }

// growing makes a kernel that starts each batch with a fresh count.
func growing(kernel func(*growth) expr.Kernel) expr.Kernel {
	counted := kernel(nil)
	counted.Apply = func(frame *expr.Frame) table.Column { return kernel(new(growth)).Apply(frame) }
	return counted
}

// add counts pieces of a size before they are made.
func (g *growth) add(pieces, size int) error {
	if g.bytes += int64(max(pieces, 0)) * int64(max(size, 0)); g.bytes > int64(limits.GrownBytes) {
		g.bytes = int64(limits.GrownBytes) + 1
		return expr.ErrTooLarge
	}
	return nil
}
