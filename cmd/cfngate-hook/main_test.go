package main

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cfngate/cfngate/hook"
)

func TestBinary(t *testing.T) {
	t.Parallel()
	binary := builtFunction(t)

	t.Run("judges and logs each event", func(t *testing.T) {
		t.Parallel()
		a := newAccount(t)
		targets := []string{"resource", "cloud-control"}
		// Elsewhere Go ignores SSL_CERT_FILE, so the function cannot trust the payload server.
		if runtime.GOOS == "linux" {
			targets = append(targets, "stack", "change-set")
		}
		function := startRuntime(t, binary, a.environment, 30*time.Second, baseline)
		a.expectVerdicts(t, targets, function.invoke)

		log := function.stop()
		expectDiscreet(t, log)
		lines := strings.Split(strings.TrimSpace(log), "\n")
		var first struct {
			RequestID, Status, Target, Stack, Resource string
			Rules                                      []string
		}
		err := json.Unmarshal([]byte(lines[0]), &first)
		if err != nil || len(lines) != 2*len(targets) ||
			first.RequestID != "request-1" || first.Status != "FAILED" || first.Target != "RESOURCE" ||
			first.Stack != "orders" || first.Resource != "Firewall" ||
			!slices.Equal(first.Rules, []string{"ec2-no-open-ssh"}) {
			t.Errorf("the log is:\n%s", log)
		}
	})

	t.Run("reads parameter values", func(t *testing.T) {
		t.Parallel()
		a := newAccount(t)
		if runtime.GOOS != "linux" {
			t.Skip("Go ignores SSL_CERT_FILE here, so the function cannot trust the payload server")
		}
		a.expectParametersRead(t, func(t *testing.T, environment []string, policies map[string]string) started {
			function := startRuntime(t, binary, environment, 30*time.Second, policies)
			return started{invoke: function.invoke, stop: function.stop}
		})
	})

	t.Run("follows published bundles", func(t *testing.T) {
		t.Parallel()
		a := newAccount(t)
		expectUpdatesFollowed(t, a, binary)
	})

	t.Run("survives what it cannot check", func(t *testing.T) {
		t.Parallel()
		a := newAccount(t)
		function := startRuntime(t, binary, a.environment, 30*time.Second, baseline)
		expectInternalFailure(t, function.invoke(`{"Bastion`), "not valid JSON")
		expectInternalFailure(t, function.invoke(`{}`), "targetName")
		expectInternalFailure(t, function.invoke(a.event(t, "stack", "missing")), "fetch the payload")
		a.expectVerdicts(t, []string{"resource"}, function.invoke)
		expectDiscreet(t, function.stop())
	})

	t.Run("answers a runaway rule before the deadline", func(t *testing.T) {
		t.Parallel()
		a := newAccount(t)
		const runaway = `package main
deny contains "never reached" if {
	input.Resources[_].Type == "AWS::EC2::SecurityGroup"
	some a in numbers.range(1, 30000)
	some b in numbers.range(1, 30000)
	a + b < 0
}`
		function := startRuntime(t, binary, a.environment, 2*time.Second, map[string]string{"runaway.rego": runaway})
		expectInternalFailure(t, function.invoke(a.event(t, "resource", "good")), "did not finish in time")
	})

	for name, test := range map[string]struct {
		policies map[string]string
		cause    string
	}{
		"no policy folder":         {nil, "load the policies"},
		"empty policy folder":      {map[string]string{"README.md": "Nothing yet."}, "no policy file"},
		"rule that does not parse": {map[string]string{"broken.rego": "package main\ndeny contains {"}, "broken.rego"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			a := newAccount(t)
			function := startRuntime(t, binary, a.environment, 30*time.Second, test.policies)
			for _, target := range []string{"resource", "stack"} {
				response := function.invoke(a.event(t, target, "good"))
				expectInternalFailure(t, response, test.cause)
				if response.ClientRequestToken != eventToken {
					t.Errorf("the token is %q", response.ClientRequestToken)
				}
			}
		})
	}
}

// The registered Hook sets none of the variables that describe the Lambda Hook's targets.
func TestTheRegisteredHookLeavesFindingsOnlyToEventsThatItGets(t *testing.T) {
	t.Parallel()
	a := newAccount(t)
	root := t.TempDir()
	writeFile(t, filepath.Join(root, "policies", "kept.guard"), []byte(`rule kept {
		AWS::EC2::SecurityGroup { DeletionPolicy == 'Retain' or Properties.GroupDescription == 'Scratch' }
	}`))
	for setting, want := range map[string]hook.ErrorCode{"true": "", "false": hook.NonCompliant} {
		flag := "-sees-resources=" + setting
		process := exec.CommandContext(t.Context(), builtFunction(t), "-stdin", flag)
		process.Env = append(a.cloudFormation.Environment(), "LAMBDA_TASK_ROOT="+root, "TMPDIR="+root)
		process.Stdin = strings.NewReader(a.event(t, "resource", "good"))
		output, err := process.Output()
		if err != nil {
			t.Fatal(err)
		}
		if response := decodeResponse(t, output); response.ErrorCode != want {
			t.Errorf("with %s the response is %+v", flag, response)
		}
	}
}

// Executing a template turns off the linker's pruning of methods, which slows every cold start.
func TestLinksOnlyWhatItNeeds(t *testing.T) {
	t.Parallel()
	linked := strings.Fields(run(t, "go", "list", "-deps", "-tags=lambda.norpc", "."))
	for _, banned := range []string{
		"text/template", "html/template", "net/rpc", "github.com/spf13/cobra",
		"github.com/open-policy-agent/opa/v1/tester", "github.com/cfngate/cfngate/internal/cli/report",
		"github.com/cfngate/cfngate/internal/cli/source",
	} {
		if slices.Contains(linked, banned) {
			t.Errorf("%s is linked", banned)
		}
	}
}
