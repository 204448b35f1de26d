package main

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// The records are made by editing one that the CLI wrote, so a change to its format could spoil them.
func TestEveryVariedRecordIsReplayed(t *testing.T) {
	t.Parallel()
	root, err := filepath.Abs("../../..")
	if err != nil {
		t.Fatal(err)
	}
	b := &bench{root: root, scratch: t.TempDir(), cfngate: filepath.Join(t.TempDir(), "cfngate.exe"), repeats: 1}
	output, err := exec.CommandContext(t.Context(), "go", "build", "-o", b.cfngate,
		filepath.Join(root, "cmd", "cfngate")).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	rows, err := b.replayOf(t.Context(), ruleSet{name: "baseline", policy: "builtin:baseline"}, 2*replayedStacks)
	if err != nil || !strings.Contains(rows.String(), "time per event") {
		t.Errorf("got error %v and\n%s", err, rows)
	}
}

// The rule is put in by matching text, which would silently do nothing to an event of another layout.
func TestVariedEventsHaveDifferentRules(t *testing.T) {
	t.Parallel()
	b := &bench{root: "../../.."}
	for _, file := range []string{"resource-bad.json", "cloud-control-bad.json"} {
		event, err := b.event(file)
		event = varied(event, 1<<16+1<<8+1)
		if err != nil || !json.Valid(event) || !bytes.Contains(event, []byte("10.1.1.1/32")) {
			t.Errorf("%s: got error %v and\n%s", file, err, event)
		}
	}
}
