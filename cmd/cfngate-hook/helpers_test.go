package main

import (
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/cfngate/cfngate/hook"
	"github.com/cfngate/cfngate/internal/aws/account/accounttest"
	"github.com/cfngate/cfngate/internal/dev/testenv"
)

const (
	eventsDir = "../../testdata/events"
	// eventToken and eventURL are in the saved events.
	eventToken = "7c1e0b52-5d1f-4c39-9f5e-2b6a8d3c4e10"
	eventURL   = "https://payloads.example.com/payload.json"
)

var baseline = map[string]string{"cfngate.yaml": "policies: [builtin:baseline]"}

// buildDir holds what the tests build once and share.
var buildDir string

func TestMain(m *testing.M) { testenv.RunWithTempDir(m, &buildDir) }

// buildFunction keeps the symbol table, from which a test reads the AWS calls that are linked.
var buildFunction = sync.OnceValues(func() (string, error) {
	binary := filepath.Join(buildDir, "bootstrap")
	output, err := exec.Command("go", "build", "-tags=lambda.norpc", "-ldflags=-w", "-o", binary, ".").CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("build the function: %w\n%s", err, output)
	}
	return binary, nil
})

// builtFunction returns the path of the function's executable.
func builtFunction(t *testing.T) string {
	t.Helper()
	binary, err := buildFunction()
	if err != nil {
		t.Fatal(err)
	}
	return binary
}

// fakeAccount serves the saved events' payloads and CloudFormation's API, and holds the environment
// of a function that uses them. The environment has nothing of the test's own, so no real credentials.
type fakeAccount struct {
	payloads       *httptest.Server
	cloudFormation *accounttest.Server
	environment    []string
	// customPayload is served for the events that event returns for "custom" in place of "good" or "bad".
	customPayload atomic.Pointer[[]byte]
}

func newAccount(t *testing.T) *fakeAccount {
	t.Helper()
	a := &fakeAccount{cloudFormation: accounttest.Start(t)}
	a.payloads = httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "-custom.payload.json") {
			_, _ = w.Write(*a.customPayload.Load())
			return
		}
		http.FileServer(http.Dir(eventsDir)).ServeHTTP(w, r)
	}))
	t.Cleanup(a.payloads.Close)
	dir := t.TempDir()
	certificate := filepath.Join(dir, "certificate.pem")
	writeFile(t, certificate, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: a.payloads.Certificate().Raw}))

	a.environment = append(a.cloudFormation.Environment(), "SSL_CERT_FILE="+certificate, "TMPDIR="+dir)
	for name, value := range defaultEnvironment(t) {
		a.environment = append(a.environment, name+"="+value)
	}
	return a
}

// event returns the good or bad saved event of a target, with its payload on loopback.
func (a *fakeAccount) event(t *testing.T, target, quality string) string {
	t.Helper()
	name := target + "-" + quality
	file := name
	if target == "stack" || target == "change-set" {
		file = target
	}
	text, err := os.ReadFile(filepath.Join(eventsDir, file+".json"))
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), eventURL, a.payloads.URL+"/"+name+".payload.json")
}

// expectVerdicts has a function with builtin:baseline block a bad event of each target, and
// admit a good one.
func (a *fakeAccount) expectVerdicts(t *testing.T, targets []string, invoke func(event string) hook.Response) {
	t.Helper()
	for _, target := range targets {
		bad := invoke(a.event(t, target, "bad"))
		if bad.HookStatus != hook.Failed || bad.ErrorCode != hook.NonCompliant ||
			bad.ClientRequestToken != eventToken ||
			!strings.Contains(bad.Message, "[ec2-no-open-ssh] port 22 is open to 0.0.0.0/0") ||
			len(bad.Annotations) != 1 {
			t.Errorf("bad %s: %+v", target, bad)
		}
		good := invoke(a.event(t, target, "good"))
		if good.HookStatus != hook.Success || good.ErrorCode != "" || good.ClientRequestToken != eventToken ||
			!strings.Contains(good.Message, "passed") {
			t.Errorf("good %s: %+v", target, good)
		}
	}
}

func expectInternalFailure(t *testing.T, response hook.Response, cause string) {
	t.Helper()
	if response.HookStatus != hook.Failed || response.ErrorCode != hook.InternalFailure ||
		!strings.Contains(response.Message, cause) {
		t.Errorf("want an InternalFailure about %q, got %+v", cause, response)
	}
}

// expectDiscreet checks a log for the saved events' URLs and property values.
func expectDiscreet(t *testing.T, log string) {
	t.Helper()
	for _, private := range []string{
		"X-Amz-Signature", "payload.json", "Bastion", "0.0.0.0/0", "10.0.0.0/8", privateValue,
	} {
		if strings.Contains(log, private) {
			t.Errorf("%q is in the log:\n%s", private, log)
		}
	}
}

func decodeResponse(t *testing.T, body []byte) hook.Response {
	t.Helper()
	var response hook.Response
	err := json.Unmarshal(body, &response)
	if err != nil || response.HookStatus == "" {
		t.Fatalf("not a Hook's response: %s", body)
	}
	return response
}

func writeFile(t *testing.T, name string, content []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, content, 0o644); err != nil {
		t.Fatal(err)
	}
}

func run(t *testing.T, name string, args ...string) string {
	t.Helper()
	output, err := exec.CommandContext(t.Context(), name, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s %s: %v\n%s", name, strings.Join(args, " "), err, output)
	}
	return string(output)
}
