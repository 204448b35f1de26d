package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

const (
	regoRules      = 200
	largeResources = 500
	seedTries      = 100
)

// input is a template or a folder of them.
type input struct{ name, path string }

// ruleSet is a value of --policy, with a template of one resource that breaks it.
type ruleSet struct {
	name, policy string
	oneResource  input
}

type workload struct {
	baseline, all, controlTower, rego, denseGuard, denseRego ruleSet
	typical, large, huge, corpus, real, dense, eventResource input
}

func (w workload) inputs(rules ruleSet) []input { return []input{rules.oneResource, w.large, w.real} }

func (b *bench) makeWorkload(ctx context.Context) (workload, error) {
	controlTower, err := filepath.EvalSymlinks(filepath.Join(b.tools, "control-tower"))
	if err != nil {
		return workload{}, err
	}
	w := workload{
		baseline:     ruleSet{name: "baseline", policy: "builtin:baseline"},
		all:          ruleSet{name: "builtin:all", policy: "builtin:all"},
		controlTower: ruleSet{name: "Control Tower", policy: controlTower},
		corpus:       input{name: "corpus", path: filepath.Join(b.shared, "corpus", "aws-samples")},
	}
	if w.eventResource, err = b.resourceTemplate(); err != nil {
		return w, err
	}
	if w.real, err = b.realTemplates(ctx); err != nil {
		return w, err
	}
	dense := filepath.Join(b.scratch, "dense")
	if _, err := b.generate(ctx, "dense-workload", dense, "500", "100", strconv.Itoa(b.seed)); err != nil {
		return w, err
	}
	w.dense = input{name: "500 named resources", path: filepath.Join(dense, "template.json")}
	w.denseGuard = ruleSet{name: "100 dense Guard rules", policy: filepath.Join(dense, "guard")}
	w.denseRego = ruleSet{name: "100 dense Rego rules", policy: filepath.Join(dense, "rego")}
	if w.rego, err = b.regoRules(ctx, regoRules); err != nil {
		return w, err
	}
	if w.typical, err = b.scale(ctx, 20, b.seed); err != nil {
		return w, err
	}
	if w.large, err = b.scale(ctx, largeResources, b.seed); err != nil {
		return w, err
	}
	if w.huge, err = b.scale(ctx, 5000, b.seed); err != nil {
		return w, err
	}
	if w.baseline.oneResource, err = b.brokenResource(ctx, w.baseline, b.cfngateCheck); err != nil {
		return w, err
	}
	if w.controlTower.oneResource, err = b.brokenResource(ctx, w.controlTower, b.cfnGuard); err != nil {
		return w, err
	}
	w.rego.oneResource, err = b.brokenResource(ctx, w.rego, b.conftest)
	return w, err
}

// realTemplates copies the listed templates into one folder, so that no program is given other files. It leaves out
// those that need such a file, since cfngate would refuse them.
func (b *bench) realTemplates(ctx context.Context) (input, error) {
	corpus := filepath.Join(b.shared, "corpus", "real")
	in := input{path: filepath.Join(b.scratch, "real")}
	list, err := os.ReadFile(filepath.Join(corpus, "templates.txt"))
	err = errors.Join(err, os.Mkdir(in.path, 0o755))
	for i, name := range strings.Fields(string(list)) {
		text, readErr := os.ReadFile(filepath.Join(corpus, name))
		copied := filepath.Join(in.path, strconv.Itoa(i)+filepath.Ext(name))
		err = errors.Join(err, readErr, os.WriteFile(copied, text, 0o644))
	}
	if err != nil {
		return in, err
	}
	check := b.cfngateCheck(ruleSet{policy: "builtin:all"}, in)
	check.exitCodes = []int{0, 1, 2, 3}
	check.count = func(report []byte) (counts, error) {
		var parsed struct {
			Findings []struct{ Status, File string }
		}
		err := json.Unmarshal(report, &parsed)
		for _, finding := range parsed.Findings {
			if finding.Status == "error" {
				err = errors.Join(err, os.RemoveAll(filepath.Join(in.path, filepath.Base(finding.File))))
			}
		}
		return counts{}, err
	}
	_, err = b.execute(ctx, check)
	left, readErr := os.ReadDir(in.path)
	in.name = fmt.Sprint(len(left), " real templates")
	return in, errors.Join(err, readErr)
}

// brokenResource tries seeds in turn until program has findings for a resource. Many are of a type
// that no rule names, and timing one of those would flatter cfngate, which then evaluates nothing.
// The program is a peer where there is one, since only cfngate looks inside a StackSet's template.
func (b *bench) brokenResource(
	ctx context.Context, rules ruleSet, program func(ruleSet, input) command,
) (input, error) {
	for seed := b.seed; seed < b.seed+seedTries; seed++ {
		in, err := b.scale(ctx, 1, seed)
		if err != nil {
			return in, err
		}
		s, err := b.execute(ctx, program(rules, in))
		if err != nil || s.findings > 0 {
			in.name = fmt.Sprintf("1 resource (seed %d)", seed)
			return in, err
		}
	}
	return input{}, fmt.Errorf("none of %d seeds gives a resource that breaks %s", seedTries, rules.name)
}

func (b *bench) regoRules(ctx context.Context, count int) (ruleSet, error) {
	rules := ruleSet{
		name:   fmt.Sprint(count, " Rego rules"),
		policy: filepath.Join(b.scratch, fmt.Sprint("rego-", count)),
	}
	_, err := b.generate(ctx, "rego-workload", rules.policy, strconv.Itoa(count), strconv.Itoa(b.seed))
	return rules, err
}

func (b *bench) scale(ctx context.Context, resources, seed int) (input, error) {
	in := input{
		name: fmt.Sprint(resources, " resources"),
		path: filepath.Join(b.scratch, fmt.Sprintf("scale-%d-%d.json", resources, seed)),
	}
	if _, err := os.Stat(in.path); err == nil {
		return in, nil
	}
	template, err := b.generate(ctx, "scale", strconv.Itoa(resources), strconv.Itoa(seed))
	if err != nil {
		return in, err
	}
	return in, os.WriteFile(in.path, template, 0o644)
}

func (b *bench) generate(ctx context.Context, script string, arguments ...string) ([]byte, error) {
	process := exec.CommandContext(ctx, "python3", append([]string{
		filepath.Join(b.shared, "tools", script),
	}, arguments...)...)
	process.Stderr = os.Stderr
	output, err := process.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", script, err)
	}
	return output, nil
}
