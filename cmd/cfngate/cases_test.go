package main

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cfngate/cfngate/internal/dev/testenv"
)

// casesDir has a README that gives the format of a case.
const casesDir = "../../testdata/cases"

type caseFile struct {
	Why    string
	Source string
	Runs   []caseRun
}

// caseRun is one command and what must hold of its output.
type caseRun struct {
	Args     []string
	Event    *caseEvent
	Exit     []int
	Findings []any
	Absent   []any
	Changes  []any
	Says     []string
	Never    []string
}

// caseEvent is a stack event if it has a Template, and otherwise a resource event.
type caseEvent struct {
	Template   string
	Type       string
	Properties json.RawMessage
	// Previous is a file's name at a stack event, and properties at a resource event.
	Previous json.RawMessage
}

func TestCases(t *testing.T) {
	t.Parallel()
	names, err := filepath.Glob(filepath.Join(casesDir, "*", "*", "case.json"))
	if err != nil || len(names) == 0 {
		t.Fatalf("no cases in %s: %v", casesDir, err)
	}
	for _, name := range names {
		folder := filepath.Dir(name)
		group := filepath.Base(filepath.Dir(folder))
		t.Run(group+"/"+filepath.Base(folder), func(t *testing.T) {
			t.Parallel()
			c := readCase(t, name)
			t.Log(c.Why)
			dir := copyCase(t, folder)
			for _, run := range c.Runs {
				run.check(t, dir)
			}
		})
	}
}

func readCase(t *testing.T, name string) caseFile {
	t.Helper()
	decoder := json.NewDecoder(strings.NewReader(fileText(t, name)))
	// A misspelt field would assert nothing.
	decoder.DisallowUnknownFields()
	var c caseFile
	if err := decoder.Decode(&c); err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	if len(c.Runs) == 0 {
		t.Fatalf("%s has no runs", name)
	}
	return c
}

// copyCase returns a copy of a case's folder, which its commands are free to write in.
func copyCase(t *testing.T, folder string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(folder)); err != nil {
		t.Fatal(err)
	}
	// A repository root ends the search for cfngate.yaml and .gitignore files.
	if err := os.Mkdir(filepath.Join(dir, ".git"), 0o750); err != nil {
		t.Fatal(err)
	}
	return dir
}

func (r caseRun) check(t *testing.T, dir string) {
	t.Helper()
	args := r.Args
	if r.Event != nil {
		args = slices.Concat(r.Event.invocation(t, dir), args)
	}
	hasPatterns := r.Findings != nil || r.Absent != nil || r.Changes != nil
	if hasPatterns {
		args = slices.Concat(args, []string{"--format", "json"})
	}
	code, stdout, stderr := runProgram(t, dir, args)
	output := stdout + stderr
	t.Logf("cfngate %s\n%s", strings.Join(args, " "), output)

	rightCodes := r.Exit
	if rightCodes == nil {
		rightCodes = []int{exitPass, exitFail, exitUnknown}
	}
	if !slices.Contains(rightCodes, code) {
		t.Errorf("exit code %d, want one of %v", code, rightCodes)
	}
	if strings.Contains(stderr, "goroutine ") {
		t.Error("the command printed a stack trace")
	}
	for _, text := range r.Says {
		if !strings.Contains(output, text) {
			t.Errorf("the output lacks %q", text)
		}
	}
	for _, text := range r.Never {
		if strings.Contains(output, text) {
			t.Errorf("the output shows %q", text)
		}
	}
	if hasPatterns {
		r.checkPatterns(t, stdout)
	}
}

func (r caseRun) checkPatterns(t *testing.T, stdout string) {
	t.Helper()
	var report struct{ Findings, Changes []any }
	if err := json.Unmarshal([]byte(stdout), &report); err != nil {
		t.Fatalf("the output is not a JSON report: %v", err)
	}
	for _, pattern := range r.Findings {
		if !matchesSome(pattern, report.Findings) {
			t.Errorf("no finding matches %v", pattern)
		}
	}
	for _, pattern := range r.Absent {
		if matchesSome(pattern, report.Findings) {
			t.Errorf("a finding matches %v", pattern)
		}
	}
	for _, pattern := range r.Changes {
		if !matchesSome(pattern, report.Changes) {
			t.Errorf("no change matches %v", pattern)
		}
	}
}

// runProgram runs the cfngate that TestMain put on the PATH, with none of the caller's settings.
func runProgram(t *testing.T, dir string, args []string) (code int, stdout, stderr string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	var out, errOut bytes.Buffer
	command := exec.CommandContext(ctx, "cfngate", args...)
	command.Dir = dir
	command.Env = append(testenv.AWSEnvironment("http://127.0.0.1:1", "us-east-1"), "CFNGATE_CACHE_DIR="+sharedCache)
	command.Stdout = &out
	command.Stderr = &errOut
	err := command.Run()
	if ctx.Err() != nil || command.ProcessState == nil {
		t.Fatalf("cfngate %s gave no answer: %v", strings.Join(args, " "), err)
	}
	return command.ProcessState.ExitCode(), out.String(), errOut.String()
}

// invocation writes the event as CloudFormation would send it, and returns the arguments that invoke it.
func (e caseEvent) invocation(t *testing.T, dir string) []string {
	t.Helper()
	var flags []string
	data := map[string]any{
		"targetName":      e.Type,
		"targetType":      e.Type,
		"targetLogicalId": "Thing",
		"targetModel":     map[string]any{"resourceProperties": e.Properties, "previousResourceProperties": e.Previous},
	}
	if e.Template != "" {
		flags = []string{"--payload", temporaryJSON(t, e.payload(t, dir))}
		data = map[string]any{
			"targetName":      "STACK",
			"targetType":      "STACK",
			"targetLogicalId": "orders",
			"payload":         "https://127.0.0.1:1/",
		}
	}
	point := "CREATE_PRE_PROVISION"
	if e.Previous != nil {
		point = "UPDATE_PRE_PROVISION"
	}
	const stack = "arn:aws:cloudformation:eu-west-1:111122223333:stack/orders/0f0e0d0c-1111-2222-3333-444455556666"
	event := temporaryJSON(t, map[string]any{
		"clientRequestToken":    "t-1",
		"awsAccountId":          "111122223333",
		"stackId":               stack,
		"hookTypeName":          "Acme::Policy::Gate",
		"actionInvocationPoint": point,
		"requestData":           data,
	})
	return append([]string{"invoke", event}, flags...)
}

func (e caseEvent) payload(t *testing.T, dir string) map[string]any {
	t.Helper()
	payload := map[string]any{"template": fileText(t, filepath.Join(dir, e.Template)), "previousTemplate": nil}
	if e.Previous != nil {
		var name string
		if err := json.Unmarshal(e.Previous, &name); err != nil {
			t.Fatalf("previous is not a file's name: %v", err)
		}
		payload["previousTemplate"] = fileText(t, filepath.Join(dir, name))
	}
	return payload
}

// temporaryJSON writes a value to a new file, and returns the file's name.
func temporaryJSON(t *testing.T, value any) string {
	t.Helper()
	return filepath.Join(writeTree(t, map[string]string{"input.json": encodeJSON(t, value)}), "input.json")
}

func matchesSome(pattern any, values []any) bool {
	return slices.ContainsFunc(values, func(value any) bool { return matchesPattern(pattern, value) })
}

func matchesPattern(pattern, value any) bool {
	switch pattern := pattern.(type) {
	case map[string]any:
		object, ok := value.(map[string]any)
		for key, part := range pattern {
			ok = ok && matchesPattern(part, object[key])
		}
		return ok
	case []any:
		items, ok := value.([]any)
		for _, part := range pattern {
			ok = ok && matchesSome(part, items)
		}
		return ok
	case string:
		text, ok := value.(string)
		return ok && globsRegexp(pattern).MatchString(text)
	default:
		return pattern == value
	}
}

var globToken = regexp.MustCompile(`(?s)\[!?[^\]|]+\]|.`)

// globsRegexp translates globs joined by "|". Unlike in path.Match, a star matches slashes too.
func globsRegexp(globs string) *regexp.Regexp {
	translated := globToken.ReplaceAllStringFunc(globs, func(token string) string {
		switch {
		case token == "*":
			return ".*"
		case token == "?":
			return "."
		case token == "|":
			return token
		case strings.HasPrefix(token, "[!"):
			return "[^" + regexp.QuoteMeta(token[2:len(token)-1]) + "]"
		case token != "[" && token[0] == '[':
			return "[" + regexp.QuoteMeta(token[1:len(token)-1]) + "]"
		default:
			return regexp.QuoteMeta(token)
		}
	})
	return regexp.MustCompile("(?s)^(?:" + translated + ")$")
}

// A matcher that accepted too much would let every case pass.
func TestCasePatterns(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		pattern, value string
		want           bool
	}{
		{`"fail|unknown"`, `"unknown"`, true},
		{`"fail|unknown"`, `"failed"`, false},
		{`"*0.0.0.0*"`, `"a/b\nis 0.0.0.0/0"`, true},
		{`"a.c"`, `"abc"`, false},
		{`"a?[0-9][!x]["`, `"ab1y["`, true},
		{`"[!x]"`, `"x"`, false},
		{`"*"`, `null`, false},
		{`{"a": 1, "b": null}`, `{"a": 1, "c": 2}`, true},
		{`{"a": true}`, `{"a": false}`, false},
		{`{}`, `[]`, false},
		{`[2, 1]`, `[1, 2, 3]`, true},
		{`[1, 4]`, `[1, 2, 3]`, false},
	} {
		var pair [2]any
		if err := json.Unmarshal([]byte("["+test.pattern+","+test.value+"]"), &pair); err != nil {
			t.Fatal(err)
		}
		got := matchesPattern(pair[0], pair[1])
		if got != test.want {
			t.Errorf("%s against %s: got %v, want %v", test.pattern, test.value, got, test.want)
		}
	}
}
