package main

import (
	"bytes"
	"os"
	"runtime"

	"golang.org/x/sys/unix"
)

const hugePagedBytes = 256 << 20

// useHugePages saves a large run a quarter of its time, which goes to the faults of small pages. Most systems give huge ones
// only on request, and Go makes none. So this asks for them on a large allocation and frees it, for the heap to grow into.
func useHugePages() {
	setting, _ := os.ReadFile("/sys/kernel/mm/transparent_hugepage/enabled")
	if !bytes.Contains(setting, []byte("[madvise]")) || !canMap(2*hugePagedBytes) {
		return
	}
	_ = unix.Madvise(make([]byte, hugePagedBytes), unix.MADV_HUGEPAGE) // small pages work too
	runtime.GC()
}

// canMap asks first, since Go dies of an allocation that the system refuses.
func canMap(size int) bool {
	trial, err := unix.Mmap(-1, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS)
	return err == nil && unix.Munmap(trial) == nil
}
