package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"time"
)

const (
	replayedEvents = 100_000
	replayedStacks = 500
	// flatMemory is the most that ten times the events may cost in memory.
	flatMemory = 1.25
)

// replay must come before any section that raises this process's peak memory, which it then does itself.
func (b *bench) replay(ctx context.Context, w workload) (table, error) {
	return b.replayOf(ctx, w.baseline, replayedEvents)
}

func (b *bench) replayOf(ctx context.Context, rules ruleSet, events int) (table, error) {
	t := newTable("Replay of resource events under "+rules.name, "Measure", "Against",
		"Replay of "+strconv.Itoa(events), "Ratio", "Target")
	event := filepath.Join(b.root, "testdata", "events", "resource-bad.json")
	record, err := b.recordOf(ctx, rules, event)
	if err != nil {
		return t, err
	}
	few, err := b.timeReplay(ctx, rules, record, events/10)
	if err != nil {
		return t, err
	}
	many, err := b.timeReplay(ctx, rules, record, events)
	if err != nil {
		return t, err
	}
	if few.peakBytes == 0 || many.peakBytes == 0 {
		t.add("peak memory", "", "", "", "not measured")
	} else {
		ratio := float64(many.peakBytes) / float64(few.peakBytes)
		t.add("peak memory",
			fmt.Sprintf("%s for %d events", mebibytes(few.peakBytes), events/10), mebibytes(many.peakBytes),
			times(ratio), atMost(ratio, flatMemory))
	}

	e, err := compile(ctx, rules)
	if err != nil {
		return t, err
	}
	calls, err := timeCalls(resourceCalls*b.repeats, b.handling(ctx, e, filepath.Base(event), nil))
	if err = errors.Join(err, e.Close(ctx)); err != nil {
		return t, err
	}
	warm := median(calls)
	each := many.elapsed / time.Duration(events)
	ratio := float64(each) / float64(warm)
	t.add("time per event", duration(warm)+" in the warm handler", duration(each), times(ratio), atMost(ratio, 1))
	return t, err
}

func (b *bench) recordOf(ctx context.Context, rules ruleSet, event string) ([]byte, error) {
	file := filepath.Join(b.scratch, "record.jsonl")
	_, err := b.execute(ctx, command{
		name:      "invoke --record",
		argv:      []string{b.cfngate, "invoke", event, "--policy", rules.policy, "--record", file},
		exitCodes: []int{1},
		count:     func([]byte) (counts, error) { return counts{}, nil },
	})
	if err != nil {
		return nil, err
	}
	return os.ReadFile(file)
}

// timeReplay times the whole process on records that all differ, spread over many stacks.
func (b *bench) timeReplay(ctx context.Context, rules ruleSet, record []byte, events int) (sample, error) {
	file, err := os.Create(filepath.Join(b.scratch, "records.jsonl"))
	if err != nil {
		return sample{}, err
	}
	lines := bufio.NewWriter(file)
	records := make([][]byte, replayedStacks)
	for i := range records {
		records[i] = bytes.ReplaceAll(record, []byte("orders"), fmt.Append(nil, "stack-", i))
	}
	for i := range events {
		// Replay drops copies by this id.
		line := bytes.Replace(varied(records[i%replayedStacks], i), []byte(`"requestId":"`),
			fmt.Appendf(nil, `"requestId":"%d-`, i), 1)
		_, _ = lines.Write(line) // Flush returns the first error
	}
	if err := errors.Join(lines.Flush(), file.Close()); err != nil {
		return sample{}, err
	}
	return b.execute(ctx, command{
		name:      "replay",
		argv:      []string{b.cfngate, "replay", file.Name(), "--policy", rules.policy, "--format", "json"},
		exitCodes: []int{1}, // invoke records no mode of the Hook, so what it refuses counts as newly blocked
		count: func(report []byte) (counts, error) {
			var parsed struct {
				Replay struct{ Candidate struct{ Identical int } }
			}
			err := json.Unmarshal(report, &parsed)
			identical := parsed.Replay.Candidate.Identical
			if err == nil && identical != events {
				err = fmt.Errorf("%d of %d decisions were reproduced", identical, events)
			}
			return counts{}, err
		},
	})
}
