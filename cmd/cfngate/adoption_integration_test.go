//go:build integration

package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cfngate/cfngate/internal/dev/testenv"
)

func runIn(t *testing.T, folder, program string, arguments ...string) (string, error) {
	command := exec.CommandContext(t.Context(), program, arguments...)
	command.Dir = folder
	command.Env = append(os.Environ(), "PRE_COMMIT_HOME="+t.TempDir(), "CFNGATE_CACHE_DIR="+t.TempDir(),
		"GIT_CONFIG_GLOBAL="+os.DevNull)
	output, err := command.CombinedOutput()
	return string(output), err
}

func committed(t *testing.T, files map[string]string) (folder string) {
	t.Helper()
	folder = writeTree(t, files)
	for _, line := range []string{
		"init -q",
		"add .",
		"-c user.name=test -c user.email=test@example.com commit -qm test",
	} {
		output, err := runIn(t, folder, "git", strings.Fields(line)...)
		if err != nil {
			t.Fatal(err, output)
		}
	}
	return folder
}

func TestActionlintAcceptsTheManualsWorkflow(t *testing.T) {
	// actionlint reads the metadata of a local action, and holds the workflow's inputs and outputs to it.
	workflow := bytes.ReplaceAll(blocks(t, "docs/reports.md", "yaml")[0], []byte("cfngate/cfngate@main"),
		[]byte("./gate"))
	folder := committed(t, map[string]string{
		".github/workflows/gate.yml": string(workflow),
		"gate/action.yml":            fileText(t, "../../action.yml"),
	})
	output, err := runIn(t, folder, testenv.Tool(t, "actionlint"))
	if err != nil || !bytes.Contains(workflow, []byte("./gate")) {
		t.Error(err, output)
	}
}

func TestActionBuildsItsOwnProgram(t *testing.T) {
	workspace := writeTree(t, map[string]string{"web.yaml": fileText(t, "../../examples/web.yaml"), ".git/HEAD": ""})
	temporary := t.TempDir()
	build := exec.CommandContext(t.Context(), "bash", "../../action/build.sh")
	build.Env = append(os.Environ(), "GITHUB_ACTION_PATH=../..", "RUNNER_TEMP="+temporary)
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	program := filepath.Join(temporary, "cfngate-program", "cfngate")
	log, _, _, code := runAction(t, workspace, map[string]string{"program": program})
	if code != 1 || !strings.Contains(log, "::error file=web.yaml,line=35,") {
		t.Errorf("exit code %d: %s", code, log)
	}
}

func TestPreCommitRunsTheHook(t *testing.T) {
	hooks := committed(t, map[string]string{".pre-commit-hooks.yaml": fileText(t, "../../.pre-commit-hooks.yaml")})
	project := committed(t, map[string]string{
		"package.json":                    `{"name": "web"}`,
		"pods.yaml":                       "kind: Pod\n---\nkind: Pod\n",
		filepath.Join("infra", "web.YML"): fileText(t, "../../examples/web.yaml"),
	})
	preCommit := testenv.Tool(t, "pre-commit")
	output, err := runIn(t, project, preCommit, "try-repo", hooks, "cfngate-system", "--files", "package.json",
		"pods.yaml")
	if err != nil ||
		!strings.Contains(output, "Passed") {
		t.Error(err, output)
	}
	output, err = runIn(t, project, preCommit, "try-repo", hooks, "cfngate-system", "--all-files")
	if err == nil ||
		!strings.Contains(output, "infra/web.YML:35:19: fail ec2-no-open-ssh") ||
		!strings.Contains(output, "exit code: 1") {
		t.Error(err, output)
	}
}
