// Command bench times cfngate against its peers, and by itself. Run it with
// `make bench`; docs/performance.md gives the method. A missed target is reported and is no error.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"runtime"
)

// bench holds what all the measurements of one run share.
type bench struct {
	// Paths are absolute, because programs run in scratch, away from any settings file.
	cfngate, tools, shared, scratch string
	root                            string
	seed, repeats                   int
}

func main() {
	seed := flag.Int("seed", 1, "the seed of the generated templates and Rego rules")
	repeats := flag.Int("repeats", 5, "the least number of timed runs of each command")
	pattern := flag.String("only",
		"",
		"run only the sections that match: growth, iam-size, memory, replay, peers, first, library, plan, iam-z3, "+
			"alone, commands, start, warm")
	flag.Parse()
	only, err := regexp.Compile(*pattern)
	if err != nil || flag.NArg() > 0 || *repeats < 1 {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(*seed, *repeats, only); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(2)
	}
}

type section struct {
	name string
	run  func(context.Context, workload) (table, error)
}

// sections has those that measure memory first: a child's peak starts at this process's, which the others raise.
func (b *bench) sections() []section {
	return []section{
		{"growth", b.growth}, {"iam-size", b.accessGrowth}, {"memory", b.functionMemory}, {"replay", b.replay},
		{"peers", b.againstPeers}, {"first", b.firstRun}, {"library", b.library}, {"plan", b.plan},
		{"iam-z3", b.againstZ3}, {"alone", b.alone}, {"commands", b.commands}, {"start", b.coldStart},
		{"warm", b.inProcess},
	}
}

func run(seed, repeats int, only *regexp.Regexp) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()

	b := &bench{tools: os.Getenv("CFNGATE_TOOLS"), shared: os.Getenv("CFNGATE_SHARED"), seed: seed, repeats: repeats}
	if !filepath.IsAbs(b.tools) || !filepath.IsAbs(b.shared) {
		return errors.New("CFNGATE_TOOLS and CFNGATE_SHARED must be absolute paths; run `make bench`")
	}
	var err error
	if b.root, err = os.Getwd(); err != nil {
		return err
	}
	b.cfngate = filepath.Join(b.root, "bin", "cfngate")
	if b.scratch, err = os.MkdirTemp("", "cfngate-bench"); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(b.scratch) }()

	w, err := b.makeWorkload(ctx)
	if err != nil {
		return fmt.Errorf("make the inputs: %w", err)
	}
	fmt.Printf("%s/%s, %d cores, %s, seed %d, repeats %d\n",
		runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version(), seed, repeats)

	for _, section := range b.sections() {
		if !only.MatchString(section.name) {
			continue
		}
		t, err := section.run(ctx, w)
		if err != nil {
			return err
		}
		fmt.Print("\n", t)
	}
	return nil
}
