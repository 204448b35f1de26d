// Package parallel spreads work over the processors.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// helpers counts the goroutines that work for any call of For, less the callers that only wait for them.
var helpers atomic.Int64

// For calls do with each number below count, and returns when all calls have. The caller does the work, with a helper
// for each processor that is free or comes free. So a For within another adds no goroutines that would only compete.
func For(count int, do func(int)) {
	most := int64(runtime.GOMAXPROCS(0) - 1)
	var next atomic.Int64
	var own sync.WaitGroup
	take := func() int { return int(next.Add(1)) - 1 }
	help := func() {
		defer helpers.Add(-1)
		for i := take(); i < count; i = take() {
			do(i)
		}
	}
	for i := take(); i < count; i = take() {
		for left := count - i - 1; left > 0; left-- {
			busy := helpers.Load()
			if busy >= most || !helpers.CompareAndSwap(busy, busy+1) {
				break
			}
			own.Go(help)
		}
		do(i)
	}
	helpers.Add(-1)
	defer helpers.Add(1)
	own.Wait()
}
