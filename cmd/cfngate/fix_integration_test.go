//go:build integration

package main

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/cfngate/cfngate/internal/dev/testenv"
	"github.com/cfngate/cfngate/internal/eval"
)

// lintErrors counts cfn-lint's errors by file and rule.
func lintErrors(t *testing.T, files []string) map[[2]string]int {
	t.Helper()
	lint := exec.Command(testenv.Tool(t, "cfn-lint"), append([]string{"--format", "json", "--template"}, files...)...)
	lint.Env = append(os.Environ(), "AWS_ACCESS_KEY_ID=testing", "AWS_SECRET_ACCESS_KEY=testing",
		"AWS_ENDPOINT_URL=http://127.0.0.1:1", "AWS_EC2_METADATA_DISABLED=true")
	text, _ := lint.Output() // it exits with the kinds of what it found
	var matches []struct {
		Filename, Level string
		Rule            struct{ ID string }
	}
	if err := json.Unmarshal(text, &matches); err != nil {
		t.Fatal(err)
	}
	counts := map[[2]string]int{}
	for _, match := range matches {
		if match.Level == "Error" {
			counts[[2]string{match.Filename, match.Rule.ID}]++
		}
	}
	return counts
}

func TestFixClearsAThirdOfTheFindingsOfRealTemplates(t *testing.T) {
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS(testenv.Shared(t, "corpus/real"))); err != nil {
		t.Fatal(err)
	}
	t.Chdir(folder)
	list, err := os.ReadFile("templates.txt")
	if err != nil {
		t.Fatal(err)
	}
	type output struct {
		Findings []eval.Finding
		Files    []struct{ File string }
	}
	cfngate := func(words ...string) (out output) {
		var stdout bytes.Buffer
		words = slices.Concat(words, []string{"--policy", "builtin:all", "--format", "json"},
			strings.Fields(string(list)))
		if run(t.Context(), words, nil, &stdout, io.Discard) == exitError ||
			json.Unmarshal(stdout.Bytes(), &out) != nil {
			t.Fatalf("%s failed: %.500s", words[0], &stdout)
		}
		return out
	}
	var changed []string
	for _, each := range cfngate("fix").Files {
		changed = append(changed, each.File)
	}
	before, lintBefore := cfngate("check").Findings, lintErrors(t, changed)
	cfngate("fix", "--write")
	after := cfngate("check").Findings
	t.Logf("%d findings of %d are left", len(after), len(before))
	if 3*len(after) >= 2*len(before) {
		t.Error("no more than a third are cleared")
	}
	counts := map[[3]string]int{}
	for _, f := range before {
		counts[[3]string{f.File, f.Rule, string(f.Status)}]++
	}
	for _, f := range after {
		key := [3]string{f.File, f.Rule, string(f.Status)}
		if counts[key]--; counts[key] < 0 {
			t.Errorf("a new finding: %v", key)
		}
	}
	for key, count := range lintErrors(t, changed) {
		if count > lintBefore[key] {
			t.Errorf("a new error from cfn-lint: %v", key)
		}
	}
	if again := cfngate("fix").Files; len(again) > 0 {
		t.Errorf("a second run changes %v", again)
	}
}
