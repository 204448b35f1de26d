package ruleset

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"github.com/cfngate/cfngate/internal/base/panics"
	"github.com/cfngate/cfngate/internal/engine"
)

// memoryPoll is longer than nearly every rule takes, so most are never looked at.
const memoryPoll = 10 * time.Millisecond

var errMemory = errors.New("the rule was stopped because memory in use passed the limit")

// guarded turns a panic, and memory past the limit, into the rule's error.
func (x execution) guarded(ctx context.Context) (result Result) {
	defer func() {
		if cause := recover(); cause != nil {
			result = Result{Rule: x.rule, Errors: []error{panics.Error(cause)}}
		}
	}()
	limit := x.set.options.MemoryLimit
	if limit == 0 {
		return x.onAllForms(ctx)
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer time.AfterFunc(memoryPoll, func() { watchHeap(ctx, limit, cancel) }).Stop()
	result = x.onAllForms(ctx)
	if !errors.Is(context.Cause(ctx), errMemory) {
		return result
	}
	debug.FreeOSMemory() // the rules that follow are not to be blamed for this one's garbage
	return Result{Rule: x.rule, Applied: true, Errors: []error{fmt.Errorf("%w of %d MB", errMemory, limit>>20)}}
}

// runJob runs a job within the time limit, which leaves out the wait for Guard's module to compile.
func (x execution) runJob(ctx context.Context, job engine.Job) (engine.Report, error) {
	if job.Check.Language == "guard" {
		if err := x.set.guard.Ready(); err != nil {
			return engine.Report{}, err
		}
	}
	timeout := x.set.options.Timeout
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	report, err := job.Run(limited)
	switch {
	case err != nil && ctx.Err() != nil:
		err = errors.New("the rule did not finish before the request's deadline")
	case err != nil && limited.Err() != nil:
		err = fmt.Errorf("the rule did not finish within the time limit of %v", timeout)
	}
	return report, err
}

// watchHeap asks for growth as well as size, since a large input or an idle Guard instance is no fault of the rule.
func watchHeap(ctx context.Context, limit uint64, stop context.CancelCauseFunc) {
	ticker := time.NewTicker(memoryPoll)
	defer ticker.Stop()
	least := liveHeap()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		live := liveHeap()
		least = min(least, live)
		if live > limit && live-least > limit/8 {
			stop(errMemory)
			return
		}
	}
}

func liveHeap() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
