package main

import (
	"os"
	"runtime/debug"
)

// ballast is never touched, so it takes no memory. It counts as live, which spares a small heap its first collections.
var ballast []byte //nolint:unused // It is there to be counted.

// tuneHeap trades memory for time, since the process is short-lived. The soft limit brings the collector back to its
// usual pace on very large inputs.
func tuneHeap() {
	if os.Getenv("GOGC") != "" {
		return
	}
	debug.SetGCPercent(400)
	ballast = make([]byte, 16<<20)
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(2 << 30)
	}
}
