package hook

import (
	"context"
	"fmt"
	"time"

	"github.com/cfngate/cfngate/internal/base/panics"
)

// TimeLimit is the longest that Handle takes. CloudFormation waits for 30 seconds.
const TimeLimit = 25 * time.Second

// sendMargin is kept back from the caller's deadline, for sending the answer.
const sendMargin = 500 * time.Millisecond

func withAnswerDeadline(ctx context.Context) (context.Context, context.CancelFunc) {
	limit := TimeLimit
	if deadline, ok := ctx.Deadline(); ok {
		left := time.Until(deadline)
		limit = min(limit, left-min(sendMargin, left/4))
	}
	return context.WithTimeout(ctx, limit)
}

// sourceLimit is how long one question to CloudFormation may take, its retries included.
type sourceLimit struct {
	longest time.Duration
	// parts divides the time that is left, so that however short that is, most of it stays for the rules.
	parts time.Duration
	// late is the error for an answer that takes longer.
	late error
}

func (l sourceLimit) start(ctx context.Context) (context.Context, context.CancelFunc) {
	deadline, _ := ctx.Deadline()
	return context.WithTimeout(ctx, min(l.longest, time.Until(deadline)/l.parts))
}

// ask puts one question to a source, and waits for the answer within a limit.
func ask[T any](ctx context.Context, limit sourceLimit, question func(context.Context) (T, error)) (T, error) {
	ctx, cancel := limit.start(ctx)
	defer cancel()
	answer, err := watch(ctx, func() (T, error) { return question(ctx) })
	if err != nil && ctx.Err() != nil {
		err = limit.late
	}
	return answer, err
}

// watch returns what work returns, or an error as soon as work panics or the context ends.
// Work that ignores the context is left running.
func watch[T any](ctx context.Context, work func() (T, error)) (T, error) {
	type result struct {
		value T
		err   error
	}
	done := make(chan result, 1)
	go func() {
		defer func() {
			value := recover()
			if value != nil {
				done <- result{err: panics.Error(value)}
			}
		}()
		value, err := work()
		done <- result{value, err}
	}()

	select {
	case r := <-done:
		return r.value, r.err
	case <-ctx.Done():
		var none T
		return none, outOfTime(ctx)
	}
}

func outOfTime(ctx context.Context) error {
	return fmt.Errorf("the check did not finish in time: %w", ctx.Err())
}
