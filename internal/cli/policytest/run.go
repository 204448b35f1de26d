package policytest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/cfngate/cfngate/bundles"
	"github.com/cfngate/cfngate/evaluator"
	"github.com/cfngate/cfngate/internal/base/parallel"
	"github.com/cfngate/cfngate/internal/eval/redact"
)

// ErrNoTests is wrapped by the error for paths that hold no test.
var ErrNoTests = errors.New("no test found")

// Options say what to test.
type Options struct {
	// Paths are test files, policy files with tests beside them, and folders to search.
	Paths []string
	// Bundle holds the policies under test. Without one, they are those found in Paths.
	Bundle *bundles.Bundle
	// Overrides add data, schemas and the like to the policies that are found when there is no Bundle.
	// Its Namespaces also choose among the Rego tests.
	Overrides bundles.Overrides
	// Filter, if set, keeps the tests whose name or file it matches.
	Filter *regexp.Regexp
	// Coverage asks for Report.Coverage, and Threshold is the least percentage that passes.
	Coverage  bool
	Threshold float64
	// CacheDir and Timeout are as for an Evaluator, and may be left out.
	CacheDir string
	Timeout  time.Duration
	// Progress, if set, is told of tests as they are found and as they end.
	Progress interface {
		Grow(tests int)
		Step()
	}
}

type runner struct {
	Options
	files  []file
	report Report
	// rules are those that coverage counts. The mutex guards them.
	rules []RuleCoverage
	mutex sync.Mutex
}

// Run runs every test in the paths, on all processors. An error means that the run could not be completed.
func Run(ctx context.Context, o Options) (Report, error) {
	o.Timeout = cmp.Or(o.Timeout, evaluator.DefaultRuleTimeout)
	files, err := findFiles(o.Paths)
	if err != nil {
		return Report{}, err
	}
	r := &runner{Options: o, files: files}
	cases, guards := r.readSuites()
	if err = r.runGuard(ctx, guards); err == nil {
		r.runRego(ctx)
		err = r.runLoaded(ctx, cases)
	}
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return Report{}, err
	}
	if len(r.report.Results) == r.report.Count(StatusSkip) {
		return Report{}, r.noTests()
	}
	slices.SortStableFunc(r.report.Results, func(a, b Result) int {
		return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line)
	})
	secrets := redact.Find(nil)
	for i := range r.report.Results {
		result := &r.report.Results[i]
		result.mask(secrets)
		r.report.Notes = append(r.report.Notes, result.notes...)
	}
	r.report.Notes = distinct(r.report.Notes)
	if o.Coverage {
		r.report.Coverage = r.coverage()
	}
	return r.report, nil
}

func (r *runner) noTests() error {
	advice := "; a test is a *_test.yaml file of cases, a cfn-guard test file in tests/, or a Rego test_ rule"
	if len(r.report.Results) > 0 {
		advice = ", but for some that are skipped"
	} else if r.Filter != nil {
		advice = fmt.Sprintf(" that matches %q", r.Filter)
	}
	details := strings.Join(append([]string{advice}, r.report.Notes...), "\n")
	return fmt.Errorf("%w in %s%s", ErrNoTests, strings.Join(r.Paths, ", "), details)
}

func (r *runner) bundleFiles() []bundles.File {
	if r.Bundle == nil {
		return nil
	}
	return r.Bundle.Files
}

func (r *runner) selects(file, name string) bool {
	return r.Filter == nil || r.Filter.MatchString(name) || r.Filter.MatchString(file)
}

// failFile records, once, what keeps a whole file's tests from running.
func (r *runner) failFile(kind Kind, file string, err error) {
	result := Result{Kind: kind, File: file}.broken(err)
	isRepeat := func(other Result) bool { return other.File == file && other.Message == result.Message }
	if !slices.ContainsFunc(r.report.Results, isRepeat) {
		r.report.Results = append(r.report.Results, result)
	}
}

func (r *runner) note(format string, args ...any) {
	r.report.Notes = append(r.report.Notes, fmt.Sprintf(format, args...))
}

func (r *runner) explainTimeout(err error) error {
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("it ran for more than %s; --timeout allows more", r.Timeout)
	}
	return err
}

func (r *runner) run(tests []func() Result) {
	if r.Progress != nil {
		r.Progress.Grow(len(tests))
	}
	r.report.Results = append(r.report.Results, inParallel(tests, func(test func() Result) Result {
		if r.Progress != nil {
			defer r.Progress.Step()
		}
		return test()
	})...)
}

func inParallel[In, Out any](items []In, work func(In) Out) []Out {
	results := make([]Out, len(items))
	parallel.For(len(items), func(i int) { results[i] = work(items[i]) })
	return results
}
