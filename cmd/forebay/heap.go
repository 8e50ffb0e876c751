package main

import (
	"runtime"
	"runtime/debug"
	"sync"
)

const (
	// startPercent puts the first collection at 16 MB, which most commands never reach.
	startPercent = 400
	// heapFloor is counted by the collector but never touched, so it takes no memory. Without it a run
	// that streams its input would collect after every 4 MB.
	heapFloor = 32 << 20
	// largeInput is where making room starts to pay. The sooner that is done, the less it costs.
	largeInput = 512 << 10
)

var (
	floor        []byte //nolint:unused // it only has to stay
	usualPercent = 100
)

// tuneHeap spares a small command all work on the heap.
func tuneHeap() {
	usualPercent = debug.SetGCPercent(startPercent)
	runtime.AddCleanup(new(*byte), func(struct{}) { makeRoom() }, struct{}{})
}

// makeRoom prepares the heap for a large run.
var makeRoom = sync.OnceFunc(func() {
	percent := debug.SetGCPercent(-1)
	floor = make([]byte, heapFloor)
	// A command with settings of its own cares more for memory than for time.
	if percent == startPercent {
		percent = usualPercent
	}
	debug.SetGCPercent(percent)
})
