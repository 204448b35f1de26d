package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strconv"
	"time"

	"github.com/cfngate/cfngate/bundles"
	"github.com/cfngate/cfngate/evaluator"
	"github.com/cfngate/cfngate/hook"
)

const (
	// warmUpCalls lets the engines compile and fill their pools.
	warmUpCalls = 3
	warmTarget  = 50
	// resourceCalls and stackCalls are how many calls are timed for each repeat.
	resourceCalls = 200
	stackCalls    = 6
)

// largeInputs has, for each call, a template and the payloads that hold it.
type largeInputs struct{ templates, stacks, changeSets [][]byte }

// largeInputs makes each template from another seed, so that no two calls are given the same one.
func (b *bench) largeInputs(ctx context.Context) (large largeInputs, _ error) {
	for i := range warmUpCalls + stackCalls*b.repeats {
		in, err := b.scale(ctx, largeResources, b.seed+i)
		if err != nil {
			return large, err
		}
		template, templateErr := os.ReadFile(in.path)
		stack, stackErr := payloadOf(in, false)
		changeSet, changeSetErr := payloadOf(in, true)
		if err := errors.Join(templateErr, stackErr, changeSetErr); err != nil {
			return large, err
		}
		large.templates = append(large.templates, template)
		large.stacks = append(large.stacks, stack)
		large.changeSets = append(large.changeSets, changeSet)
	}
	return large, nil
}

// inProcess times the Hook's handler on each target, and the Go API.
func (b *bench) inProcess(ctx context.Context, w workload) (table, error) {
	t := newTable("The warm Hook handler, and the Go API", "Rules", "Call", "Calls", "p50", "p99", "Against")
	large, largeErr := b.largeInputs(ctx)
	peers, err := b.measure(ctx, b.cfnGuard(w.controlTower, w.eventResource),
		b.cfnGuardCrate(w.controlTower, w.eventResource))
	if err = errors.Join(largeErr, err); err != nil {
		return t, err
	}
	for _, rules := range []ruleSet{w.baseline, w.all, w.controlTower} {
		e, err := compile(ctx, rules)
		if err != nil {
			return t, err
		}
		evaluate := func(call int) error {
			_, err := e.Evaluate(ctx, evaluator.Request{
				Template: evaluator.Template{Name: "large.json", Body: large.templates[call]},
			})
			return err
		}
		for i, row := range []struct {
			name  string
			calls int
			call  func(int) error
		}{
			{"resource event", resourceCalls, b.handling(ctx, e, "resource-bad.json", nil)},
			{"Cloud Control event", resourceCalls, b.handling(ctx, e, "cloud-control-bad.json", nil)},
			{"stack event, " + w.large.name, stackCalls, b.handling(ctx, e, "stack.json", large.stacks)},
			{"change set event, " + w.large.name, stackCalls, b.handling(ctx, e, "change-set.json", large.changeSets)},
			{"Evaluate, " + w.large.name, stackCalls, evaluate},
		} {
			elapsed, err := timeCalls(row.calls*b.repeats, row.call)
			if err != nil {
				return t, fmt.Errorf("%s with %s: %w", row.name, rules.name, err)
			}
			p99 := percentile(elapsed, 99)
			against := ""
			ratio := float64(fastest(peers).elapsed) / float64(p99)
			if i == 0 && rules == w.controlTower {
				against = fmt.Sprintf("one cfn-guard run, %s: %s; %s",
					duration(fastest(peers).elapsed), times(ratio), atLeast(ratio, warmTarget))
			}
			t.add(rules.name, row.name, strconv.Itoa(len(elapsed)), duration(median(elapsed)), duration(p99), against)
		}
		if err := e.Close(ctx); err != nil {
			return t, err
		}
	}
	return t, nil
}

func compile(ctx context.Context, rules ruleSet) (*evaluator.Evaluator, error) {
	bundle, err := bundles.LoadPaths("", []string{rules.policy})
	if err != nil {
		return nil, err
	}
	return evaluator.New(ctx, bundle)
}

// timeCalls gives each call its number.
func timeCalls(calls int, call func(int) error) ([]time.Duration, error) {
	elapsed := make([]time.Duration, warmUpCalls+calls)
	for i := range elapsed {
		start := time.Now()
		if err := call(i); err != nil {
			return nil, err
		}
		elapsed[i] = time.Since(start)
	}
	return elapsed[warmUpCalls:], nil
}

// handling returns a call that goes from an event's bytes to the response's, as the function does.
// Each call has another resource, or else another of the payloads.
func (b *bench) handling(ctx context.Context, e *evaluator.Evaluator, file string, payloads [][]byte) func(int) error {
	handler := &hook.Handler{Evaluator: e, SeesResources: true, Region: "us-east-1"}
	text, readErr := b.event(file)
	return func(call int) error {
		if payloads != nil {
			handler.Payload = payloads[call]
		}
		event, err := hook.ParseEvent(varied(text, call))
		if err = errors.Join(readErr, err); err != nil {
			return err
		}
		response, err := handler.Handle(ctx, event)
		if err != nil {
			return err
		}
		if response.ErrorCode != hook.NonCompliant {
			return fmt.Errorf("want a broken rule, got %s: %s", response.HookStatus, response.Message)
		}
		_, err = json.Marshal(response)
		return err
	}
}
