package deploy

import (
	"context"
	"crypto/rand"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	// parallelCalls bounds the calls that are made side by side.
	parallelCalls = 8
	longestPause  = 5 * time.Second
)

// firstPause is a variable for the tests, which shorten it.
var firstPause = 100 * time.Millisecond

// maxStaleReads is how many reads may miss what AWS has just accepted. The pauses add up to 6 seconds.
const maxStaleReads = 6

// poll calls check until it is done, at growing intervals.
func poll(ctx context.Context, check func() (done bool, err error)) error {
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		done, err := check()
		if done || err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause):
		}
	}
}

// each calls do for every item, a few at a time, and joins the errors. A failure does not stop the others.
func each[T any](items []T, do func(i int, item T) error) error {
	var group errgroup.Group
	group.SetLimit(parallelCalls)
	errs := make([]error, len(items))
	for i, item := range items {
		group.Go(func() error {
			errs[i] = do(i, item)
			return nil
		})
	}
	_ = group.Wait()
	return joinSome(errs)
}

// firstLast is each, but does the first item only once the others have succeeded.
func firstLast[T any](items []T, do func(item T) error) error {
	if len(items) == 0 {
		return nil
	}
	if err := each(items[1:], func(_ int, item T) error { return do(item) }); err != nil {
		return err
	}
	return do(items[0])
}

// newToken returns an idempotency token. It makes a request safe to send twice, and marks it as ours in AWS's lists.
func newToken() string { return "cfngate-" + rand.Text() }
