// Package replay sums up decision records, and judges their inputs again under a candidate policy.
package replay

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/cfngate/cfngate/evaluator"
	"github.com/cfngate/cfngate/internal/aws/decisionlog"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cli/totals"
	"github.com/cfngate/cfngate/internal/eval"
)

// Options say what to read, and what to ask of it.
type Options struct {
	// Paths are files, folders, s3://BUCKET/PREFIX, or - for Stdin.
	Paths []string
	Stdin io.Reader
	// BucketOwner is the only account whose buckets are read. A path in S3 needs it.
	BucketOwner string
	// Since leaves out older records, and Filter those of other stacks and what other rules say.
	Since  time.Time
	Filter totals.Filter
	// A rule that only warns must have gone without firing for Quiet, and for QuietChecks events, to be ready for fail
	// mode.
	Quiet       time.Duration
	QuietChecks int
	// Candidate, unless nil, judges each recorded input again, at Now or else at the record's own time.
	Candidate *evaluator.Evaluator
	Now       time.Time
	// OnRecord, unless nil, is called for each record, from any goroutine.
	OnRecord func()
}

const (
	// openLogs is for S3, where each record is an object and most of the time goes in waiting.
	openLogs = 32
	// A batch spreads the cost of a hand-over among many lines, and bytesInHand bounds the memory of all of them.
	batchBytes  = 32 << 10
	bytesInHand = 2 * decisionlog.MaxInputBytes
)

// batch is some lines of one log.
type batch struct {
	log   *log
	lines []line
	size  int64
}

// logLine is a line of a log.
type logLine struct {
	log  string
	line int
}

type run struct {
	Options
	tally   *tally
	seen    *seen
	batches chan batch
	inHand  *semaphore.Weighted
}

// Run reads the logs on all processors, in memory that grows with the stacks, resources
// and rules and not with the records. What cannot be read is part of the Result.
func Run(ctx context.Context, options Options) (*Result, error) {
	r := &run{
		Options: options,
		tally:   newTally(options.Filter),
		seen:    newSeen(),
		batches: make(chan batch),
		inHand:  semaphore.NewWeighted(bytesInHand),
	}
	defer r.seen.close()
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for b := range r.batches {
				r.digest(ctx, b)
				r.inHand.Release(min(b.size, bytesInHand))
			}
		})
	}
	var readers errgroup.Group
	readers.SetLimit(openLogs)
	for _, path := range options.Paths {
		err := r.logsAt(ctx, path, func(l log) {
			readers.Go(func() error {
				r.read(ctx, &l)
				return nil
			})
		})
		if err != nil {
			r.tally.unreadable(path, err)
		}
	}
	_ = readers.Wait() // a reader's error is in the tally
	close(r.batches)
	workers.Wait()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return r.tally.result(options), nil
}

func (r *run) read(ctx context.Context, l *log) {
	next := batch{log: l}
	handOver := func() {
		if len(next.lines) > 0 && r.inHand.Acquire(ctx, min(next.size, bytesInHand)) == nil {
			r.batches <- next
		}
		next = batch{log: l}
	}
	err := l.scan(ctx, func(each line) {
		next.lines = append(next.lines, line{each.number, bytes.Clone(each.text)})
		next.size += int64(len(each.text))
		if next.size >= batchBytes {
			handOver()
		}
	})
	handOver()
	if err != nil {
		r.tally.unreadable(l.name, err)
	}
}

func (r *run) digest(ctx context.Context, b batch) {
	for _, each := range b.lines {
		at := logLine{b.log.name, each.number}
		err := errDamaged
		if each.text != nil {
			err = recordsIn(each.text, func(record *decisionlog.Record) { r.take(ctx, record, at, b.log.account) })
		}
		if errors.Is(err, errNewer) {
			r.tally.unreadable(b.log.name, err)
		} else if err != nil {
			r.tally.damaged(at, errDamaged)
		}
	}
}

func (r *run) take(ctx context.Context, record *decisionlog.Record, at logLine, writer string) {
	if writer != "" && record.Account != writer {
		r.tally.damaged(at, fmt.Errorf("account %s wrote a record about another account", writer))
		return
	}
	if record.Time.Before(r.Since) || !r.Filter.HasStack(record.Account, record.Stack) {
		return
	}
	isFirst, isFirstInput, err := r.seen.add(record)
	if err != nil {
		tooLong := fmt.Errorf("a log this long needs a temporary file: %w", diag.WithoutPath(err))
		r.tally.unreadable(os.TempDir(), tooLong)
		return
	}
	var replayed *eval.Decision
	if r.Candidate != nil && isFirstInput {
		replayed = new(r.judge(ctx, record))
	}
	r.tally.add(record, !isFirst, replayed)
	if r.OnRecord != nil {
		r.OnRecord()
	}
}
