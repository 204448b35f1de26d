package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

type githubAction struct {
	Inputs  map[string]struct{ Default string }
	Outputs map[string]any
	Runs    struct {
		Steps []struct {
			Run       string
			Env, With map[string]string
		}
	}
}

func fileText(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func writeTree(t *testing.T, files map[string]string) (folder string) {
	t.Helper()
	folder = t.TempDir()
	writeFiles(t, folder, files)
	return folder
}

func readAction(t *testing.T) (action githubAction) {
	t.Helper()
	if err := yaml.Unmarshal([]byte(fileText(t, "../../action.yml")), &action); err != nil {
		t.Fatal(err)
	}
	return action
}

// runAction runs the Action's last step as a runner would, and returns its outputs.
func runAction(
	t *testing.T, workspace string, inputs map[string]string,
) (log, summary string, outputs map[string]string, exitCode int) {
	t.Helper()
	_, err := exec.LookPath("bash")
	if err != nil || runtime.GOOS == "windows" {
		t.Skip("the Action needs bash")
	}
	action := readAction(t)
	temporary := writeTree(t, map[string]string{"outputs": "", "summary": ""})
	repository, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	step := action.Runs.Steps[len(action.Runs.Steps)-1]
	command := exec.CommandContext(t.Context(), "bash", "-eo", "pipefail", "-c", step.Run)
	command.Dir = workspace
	command.Env = append(os.Environ(),
		"CFNGATE_CACHE_DIR="+sharedCache,
		"GITHUB_ACTION_PATH="+repository,
		"RUNNER_TEMP="+temporary,
		"GITHUB_OUTPUT="+filepath.Join(temporary, "outputs"),
		"GITHUB_STEP_SUMMARY="+filepath.Join(temporary, "summary"))
	for variable, expression := range step.Env {
		name := strings.TrimSuffix(strings.TrimPrefix(expression, "${{ inputs."), " }}")
		value, isGiven := inputs[name]
		if !isGiven {
			value = action.Inputs[name].Default
		}
		command.Env = append(command.Env, variable+"="+value)
	}
	printed, _ := command.CombinedOutput()
	outputs = map[string]string{}
	for line := range strings.Lines(fileText(t, temporary, "outputs")) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		outputs[name] = value
	}
	return string(printed), fileText(t, temporary, "summary"), outputs, command.ProcessState.ExitCode()
}

func TestActionTakesInputsAsText(t *testing.T) {
	t.Parallel()
	const odd = `-my $(touch ran) "web" *.yaml`
	workspace := writeTree(t, map[string]string{
		odd:          fileText(t, "../../examples/web.yaml"),
		"other.yaml": "Resources: [",
		".git/HEAD":  "",
	})
	inputs := map[string]string{
		"program":  "cfngate",
		"paths":    odd + "\r\n\n",
		"policies": "builtin:baseline\nbuiltin:all\n",
	}
	log, summary, outputs, code := runAction(t, workspace, inputs)
	if code != 1 || outputs["exit-code"] != "1" || !strings.Contains(log, "::error file="+odd+",line=35,") ||
		!strings.Contains(summary, "ec2-no-open-ssh") {
		t.Errorf("exit code %d, outputs %v, summary %s, log %s", code, outputs, summary, log)
	}
	if _, err := os.Stat(filepath.Join(workspace, "ran")); err == nil {
		t.Error("an input ran as a command")
	}
	for name := range readAction(t).Outputs {
		if name != "exit-code" && !strings.Contains(fileText(t, outputs[name]), "ec2-no-open-ssh") {
			t.Errorf("the %s report lacks the finding", name)
		}
	}

	inputs["arguments"] = "--write-baseline=accepted.json"
	runAction(t, workspace, inputs)
	inputs["arguments"] = ""
	inputs["baseline"] = "accepted.json"
	log, _, _, code = runAction(t, workspace, inputs)
	if code != 0 {
		t.Errorf("exit code %d with a baseline: %s", code, log)
	}
	inputs["arguments"] = "--no-such-flag"
	_, summary, _, code = runAction(t, workspace, inputs)
	if code != 2 || !strings.Contains(summary, "cfngate check: error") {
		t.Errorf("exit code %d for a wrong flag: %s", code, summary)
	}
}

func TestActionHasNoExpressionInShellCodeAndBuildsWithOurGo(t *testing.T) {
	t.Parallel()
	steps := readAction(t).Runs.Steps
	for _, step := range steps {
		if strings.Contains(step.Run, "${{") {
			t.Errorf("%s holds an expression", step.Run)
		}
	}
	want := regexp.MustCompile(`(?m)^go (\d+\.\d+)`).FindStringSubmatch(fileText(t, "../../go.mod"))[1]
	if got := steps[2].With["go-version"]; got != want {
		t.Errorf("the Action installs Go %s, and go.mod asks for %s", got, want)
	}
}

func TestActionCacheKeyFollowsTheSourceAlone(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("git"); err != nil || runtime.GOOS == "windows" {
		t.Skip("the Action needs bash and git")
	}
	keyOf := func(files map[string]string) string {
		outputs := filepath.Join(t.TempDir(), "outputs")
		command := exec.CommandContext(t.Context(), "bash", "../../action/key.sh")
		command.Env = append(os.Environ(), "GITHUB_ACTION_PATH="+writeTree(t, files), "GITHUB_OUTPUT="+outputs,
			"RUNNER_OS=Linux", "RUNNER_ARCH=X64")
		if printed, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, printed)
		}
		return fileText(t, outputs)
	}
	first := keyOf(map[string]string{"policies/a.rego": "one"})
	built := keyOf(map[string]string{"policies/a.rego": "one", "internal/engine/guard/precompiled/code": "x"})
	if first != built || !strings.HasPrefix(first, "key=cfngate-Linux-X64-") {
		t.Errorf("one source has the keys %q and %q", first, built)
	}
	if first == keyOf(map[string]string{"policies/a.rego": "two"}) ||
		first == keyOf(map[string]string{"policies/b.rego": "one"}) {
		t.Error("another source has the same key")
	}
}
