package engine

import (
	"sync/atomic"
	"time"

	"github.com/cfngate/cfngate/internal/base/panics"
	"github.com/cfngate/cfngate/internal/base/parallel"
)

// parallelAfter is how long a Check keeps to one core. Most end sooner, and a second core would first have to parse
// a Guard rule again.
const parallelAfter = 3 * time.Millisecond

// eachSubject reports on the subjects in their order, up to the first error. A slow Check gets all cores,
// or it would still be running alone when the others have ended.
func eachSubject(subjects []int, judge func(*Report, int) error) (Report, error) {
	var report Report
	for start := time.Now(); len(subjects) > 0 && time.Since(start) < parallelAfter; subjects = subjects[1:] {
		if err := judge(&report, subjects[0]); err != nil {
			return report, err
		}
	}
	if len(subjects) == 0 {
		return report, nil
	}
	reports := make([]Report, len(subjects))
	failures := make([]error, len(subjects))
	var firstFailed atomic.Int64
	firstFailed.Store(int64(len(subjects)))
	parallel.For(len(subjects), func(i int) {
		defer panics.Into(&failures[i])
		if int64(i) > firstFailed.Load() {
			return
		}
		failures[i] = judge(&reports[i], subjects[i])
		if failures[i] != nil {
			firstFailed.Store(int64(i))
		}
	})
	for i, part := range reports {
		report.add(part)
		if failures[i] != nil {
			return report, failures[i]
		}
	}
	return report, nil
}
