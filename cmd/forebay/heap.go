package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// spareHeap is how far the heap may grow beyond the usual doubling. Without it a run that streams its input
	// would collect after every 4 MB.
	spareHeap = 32 << 20
	// leastHeap is where Go first collects at 100 percent. It scales with the percentage.
	leastHeap = 4 << 20
	// mostPercent puts the first collection at spareHeap, which most commands never reach.
	mostPercent = 100 * spareHeap / leastHeap
)

// tuneHeap makes collections rare while the heap is small, unless the user has a setting of their own.
func tuneHeap() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(mostPercent)
		retuneAfterCollection(mostPercent)
	}
}

func retuneAfterCollection(current int) {
	runtime.AddCleanup(new(*byte), func(current int) {
		samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/gogc:percent"}}
		metrics.Read(samples)
		// A command that has set another percentage cares more for memory than for time.
		if samples[1].Value.Uint64() == uint64(current) {
			next := min(mostPercent, 100+int(100*spareHeap/max(1, samples[0].Value.Uint64())))
			debug.SetGCPercent(next)
			retuneAfterCollection(next)
		}
	}, current)
}
