package parallel_test

import (
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/cfngate/cfngate/internal/base/parallel"
)

func TestEveryNumberIsDoneOnceBeforeForReturns(t *testing.T) {
	t.Parallel()
	for _, count := range []int{0, 1, 2, 1000} {
		calls := make([]atomic.Int32, count)
		parallel.For(count, func(i int) {
			runtime.Gosched()
			calls[i].Add(1)
		})
		for i := range calls {
			got := calls[i].Load()
			if got != 1 {
				t.Errorf("of %d numbers, %d was done %d times", count, i, got)
			}
		}
	}
}

// It runs alone, since the processors are shared with every other For.
func TestThereIsOneCallAtOnceForEachProcessor(t *testing.T) {
	processors := runtime.GOMAXPROCS(0)
	var started sync.WaitGroup
	started.Add(processors)
	done := make(chan struct{})
	go func() {
		defer close(done)
		parallel.For(processors, func(int) {
			started.Done()
			started.Wait()
		})
	}()
	select {
	case <-done:
	case <-time.After(time.Minute):
		t.Fatalf("%d calls did not run side by side", processors)
	}
}

func TestAForWithinAnotherAddsNoMoreCallsAtOnce(t *testing.T) {
	processors := runtime.GOMAXPROCS(0)
	var running, excess atomic.Int32
	parallel.For(4*processors, func(int) {
		parallel.For(4*processors, func(int) {
			if int(running.Add(1)) > processors+1 { // a caller may wake before the helper that took its place ends
				excess.Add(1)
			}
			runtime.Gosched()
			running.Add(-1)
		})
	})
	if excess.Load() > 0 {
		t.Errorf("%d calls ran beside too many others", excess.Load())
	}
}
