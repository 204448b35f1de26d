package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
)

// growthLimit is the most that ten times the resources, files or rules may cost.
const growthLimit = 12

func (b *bench) growth(ctx context.Context, w workload) (table, error) {
	fewFiles, fewErr := b.folderOf(ctx, 20)
	manyFiles, manyErr := b.folderOf(ctx, 200)
	fewRules, fewRulesErr := b.regoRules(ctx, 100)
	manyRules, manyRulesErr := b.regoRules(ctx, 1000)
	if err := errors.Join(fewErr, manyErr, fewRulesErr, manyRulesErr); err != nil {
		return table{}, err
	}
	steps := []growthStep{
		{
			"Rego rules, on " + w.large.name,
			fewRules.name,
			manyRules.name,
			b.cfngateCheck(fewRules, w.large),
			b.cfngateCheck(manyRules, w.large),
		},
	}
	for _, rules := range []ruleSet{w.baseline, w.all, w.controlTower} {
		for _, pair := range [][2]input{{w.large, w.huge}, {fewFiles, manyFiles}} {
			steps = append(steps, growthStep{
				rules.name, pair[0].name, pair[1].name, b.cfngateCheck(rules, pair[0]), b.cfngateCheck(rules, pair[1]),
			})
		}
	}
	return b.growthTable(ctx, "Growth", steps)
}

// growthStep is one job at two sizes.
type growthStep struct {
	rules, from, to string
	small, large    command
}

func (b *bench) growthTable(ctx context.Context, title string, steps []growthStep) (table, error) {
	t := newTable(title, "Rules", "From", "To", "Time", "Ratio", "Peak memory", "Ratio", "Target")
	for _, s := range steps {
		samples, err := b.measure(ctx, s.small, s.large)
		if err != nil {
			return t, err
		}
		small := samples[0]
		large := samples[1]
		time := float64(large.elapsed) / float64(small.elapsed)
		memory := 0.0
		peaks := []string{"not measured", ""}
		if small.peakBytes > 0 && large.peakBytes > 0 {
			memory = float64(large.peakBytes) / float64(small.peakBytes)
			peaks = []string{mebibytes(small.peakBytes) + " to " + mebibytes(large.peakBytes), times(memory)}
		}
		elapsed := duration(small.elapsed) + " to " + duration(large.elapsed)
		t.add(s.rules, s.from, s.to, elapsed, times(time), peaks[0], peaks[1], atMost(max(time, memory), growthLimit))
	}
	return t, nil
}

// folderOf holds that many different templates of 20 resources.
func (b *bench) folderOf(ctx context.Context, files int) (input, error) {
	folder := input{name: fmt.Sprint(files, " files"), path: filepath.Join(b.scratch, "files-"+strconv.Itoa(files))}
	err := os.Mkdir(folder.path, 0o755)
	if errors.Is(err, fs.ErrExist) {
		return folder, nil
	}
	for i := 0; i < files && err == nil; i++ {
		var in input
		if in, err = b.scale(ctx, 20, b.seed+i); err == nil {
			err = os.Link(in.path, filepath.Join(folder.path, filepath.Base(in.path)))
		}
	}
	return folder, err
}
