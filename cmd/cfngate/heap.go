package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// ballast is never touched, so it takes no memory. It counts as live, which spares a small heap its first collections.
var ballast []byte //nolint:unused // It is there to be counted.

// hugeHeap is how much of the heap may lie in huge pages. Only the part that is used takes memory.
const hugeHeap = 256 << 20

// tuneHeap trades memory for time, since the process is short-lived. The soft limit brings the collector back to its
// usual pace on very large inputs.
func tuneHeap() {
	if os.Getenv("GOGC") != "" {
		return
	}
	debug.SetGCPercent(-1) // the large allocations that follow would each start a collection
	ballast = make([]byte, 16<<20)
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(2 << 30)
		// Faulting in small pages takes a sixth of a short run. Go has no setting for huge ones, so a block is
		// marked for them and then freed, for the heap to grow into.
		adviseHugePages(hugeHeap)
	}
	runtime.GC()
	debug.SetGCPercent(400)
}
