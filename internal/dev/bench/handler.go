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
)

// inProcess times the Hook's handler on each target, and the Go API.
func (b *bench) inProcess(ctx context.Context, w workload) (table, error) {
	t := newTable("The warm Hook handler, and the Go API", "Rules", "Call", "Calls", "p50", "p99", "Against")
	stack, stackErr := payloadOf(w.large, false)
	changeSet, changeSetErr := payloadOf(w.large, true)
	template, templateErr := os.ReadFile(w.large.path)
	peers, err := b.measure(ctx, b.cfnGuard(w.controlTower, w.eventResource),
		b.cfnGuardCrate(w.controlTower, w.eventResource))
	if err = errors.Join(stackErr, changeSetErr, templateErr, err); err != nil {
		return t, err
	}
	for _, rules := range []ruleSet{w.baseline, w.all, w.controlTower} {
		e, err := compile(ctx, rules)
		if err != nil {
			return t, err
		}
		evaluate := func() error {
			_, err := e.Evaluate(ctx, evaluator.Request{
				Template: evaluator.Template{Name: "large.json", Body: template},
			})
			return err
		}
		for i, row := range []struct {
			name  string
			calls int
			call  func() error
		}{
			{"resource event", 200, b.handling(ctx, e, "resource-bad.json", nil)},
			{"Cloud Control event", 200, b.handling(ctx, e, "cloud-control-bad.json", nil)},
			{"stack event, " + w.large.name, 6, b.handling(ctx, e, "stack.json", stack)},
			{"change set event, " + w.large.name, 6, b.handling(ctx, e, "change-set.json", changeSet)},
			{"Evaluate, " + w.large.name, 6, evaluate},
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

func timeCalls(calls int, call func() error) ([]time.Duration, error) {
	elapsed := make([]time.Duration, warmUpCalls+calls)
	for i := range elapsed {
		start := time.Now()
		if err := call(); err != nil {
			return nil, err
		}
		elapsed[i] = time.Since(start)
	}
	return elapsed[warmUpCalls:], nil
}

// handling returns a call that goes from an event's bytes to the response's, as the function does.
// Each call has another resource, unless a payload holds the resources.
func (b *bench) handling(ctx context.Context, e *evaluator.Evaluator, file string, payload []byte) func() error {
	handler := &hook.Handler{Evaluator: e, Payload: payload, SeesResources: true, Region: "us-east-1"}
	text, readErr := b.event(file)
	calls := 0
	return func() error {
		calls++
		event, err := hook.ParseEvent(varied(text, calls))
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
