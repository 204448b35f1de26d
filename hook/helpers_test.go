package hook_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/cfngate/cfngate/evaluator"
	"github.com/cfngate/cfngate/hook"
	"github.com/cfngate/cfngate/internal/dev/evaluatortest"
	"github.com/cfngate/cfngate/internal/dev/testenv"
)

const (
	token     = "7c1e-token"
	stackID   = "arn:aws:cloudformation:eu-west-1:111122223333:stack/orders/0f0e0d0c-1111-2222-3333-444455556666"
	queueType = "AWS::SQS::Queue"
	// secret stands for any value that must not be repeated.
	secret    = "hunter2-Zq8vK1xw"
	signature = "X-Amz-Signature=5eb63bbbe01eeed0"

	slowQueue = `{"DelaySeconds": 900}`
	fastQueue = `{"DelaySeconds": 5}`

	delayRego = `package main
deny contains msg if {
	some resource in input.Resources
	resource.Type == "AWS::SQS::Queue"
	resource.Properties.DelaySeconds > 60
	msg := "the delay is too long"
}`
	delayGuard = `let queues = Resources.*[ Type == 'AWS::SQS::Queue' ]
rule short_delay when %queues !empty {
	%queues.Properties.DelaySeconds <= 60 <<the delay is too long>>
}`
)

var (
	allTargets = []evaluator.Target{
		evaluator.TargetResource,
		evaluator.TargetCloudControl,
		evaluator.TargetStack,
		evaluator.TargetChangeSet,
	}
	today = time.Date(2027, 3, 1, 12, 0, 0, 0, time.UTC)
)

// cacheDir is shared by all tests, so that each need not compile the Guard module.
var cacheDir string

func TestMain(m *testing.M) { testenv.RunWithTempDir(m, &cacheDir) }

type (
	files  map[string]string
	object = map[string]any
)

// evaluateFunc stands in for the evaluator where a test needs it to misbehave.
type evaluateFunc func(context.Context, evaluator.Request) (evaluator.Decision, error)

func (f evaluateFunc) Evaluate(ctx context.Context, r evaluator.Request) (evaluator.Decision, error) {
	return f(ctx, r)
}

func compile(t *testing.T, policies files, options ...evaluator.Option) *evaluator.Evaluator {
	t.Helper()
	return evaluatortest.New(t, policies, append(options, evaluator.WithCacheDir(cacheDir))...)
}

// gate is a Handler that remembers its last decision.
type gate struct {
	hook.Handler
	request  evaluator.Request
	decision evaluator.Decision
}

func newGate(e hook.Evaluator) *gate {
	g := &gate{Handler: hook.Handler{Evaluator: e, Region: "us-east-2", Now: func() time.Time { return today }}}
	g.OnDecision = func(r evaluator.Request, d evaluator.Decision) {
		g.request = r
		g.decision = d
	}
	return g
}

// serve starts a payload server that the gate trusts, and returns a signed URL on it.
func (g *gate) serve(t *testing.T, handler http.HandlerFunc) string {
	t.Helper()
	server := httptest.NewUnstartedServer(handler)
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	t.Cleanup(server.Close)
	g.Client = server.Client()
	return server.URL + "/payload?" + signature
}

// eventFor returns the event of a target, for one resource named Jobs. Either side may be empty.
func (g *gate) eventFor(
	t *testing.T, target evaluator.Target, operation evaluator.Operation, resourceType, properties, previous string,
) hook.Event {
	t.Helper()
	if target == evaluator.TargetStack || target == evaluator.TargetChangeSet {
		return g.templateEvent(t, target, operation, object{
			"template":         templateOf(resourceType, properties),
			"previousTemplate": templateOf(resourceType, previous),
		})
	}
	model := object{"resourceProperties": nil}
	if properties != "" {
		model["resourceProperties"] = json.RawMessage(properties)
	}
	if previous != "" {
		model["previousResourceProperties"] = json.RawMessage(previous)
	}
	wire := envelope(operation, object{
		"targetName":      resourceType,
		"targetType":      resourceType,
		"targetLogicalId": "Jobs",
		"targetModel":     model,
	})
	if target == evaluator.TargetCloudControl {
		wire["stackId"] = nil
		wire["requestData"].(object)["targetType"] = "RESOURCE"
	}
	return parseEvent(t, marshal(t, wire))
}

func (g *gate) templateEvent(
	t *testing.T, target evaluator.Target, operation evaluator.Operation, payload object,
) hook.Event {
	t.Helper()
	body := marshal(t, payload)
	return payloadEvent(t, target, operation,
		g.serve(t, func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, body) }))
}

func queueEvent(t *testing.T, g *gate, properties string) hook.Event {
	t.Helper()
	return g.eventFor(t, evaluator.TargetResource, evaluator.Create, queueType, properties, "")
}

func payloadEvent(t *testing.T, target evaluator.Target, operation evaluator.Operation, address string) hook.Event {
	t.Helper()
	return parseEvent(t,
		marshal(t,
			envelope(operation, object{
				"targetName":      target,
				"targetType":      target,
				"targetLogicalId": "orders",
				"payload":         address,
			})))
}

func envelope(operation evaluator.Operation, requestData object) object {
	return object{
		"clientRequestToken":    token,
		"awsAccountId":          "111122223333",
		"stackId":               stackID,
		"hookTypeName":          "Acme::Policy::Gate",
		"hookTypeVersion":       "00000001",
		"actionInvocationPoint": string(operation) + "_PRE_PROVISION",
		"requestData":           requestData,
	}
}

func templateOf(resourceType, properties string) string {
	if properties == "" {
		return ""
	}
	return fmt.Sprintf("Resources:\n  Jobs:\n    Type: %s\n    Properties: %s\n", resourceType, properties)
}

func marshal(t *testing.T, value any) string {
	t.Helper()
	text, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func parseEvent(t *testing.T, text string) hook.Event {
	t.Helper()
	event, err := hook.ParseEvent([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return event
}

// decide handles an event that must reach a decision.
func (g *gate) decide(t *testing.T, event hook.Event) hook.Response {
	t.Helper()
	response, err := g.Handle(t.Context(), event)
	if err != nil {
		t.Fatal(err)
	}
	return response
}

// refuse handles an event that must not reach a decision, for the given reason.
func (g *gate) refuse(ctx context.Context, t *testing.T, event hook.Event, reason string) {
	t.Helper()
	response, err := g.Handle(ctx, event)
	if err == nil {
		t.Fatalf("no error, and the response is %+v", response)
	}
	expect(t, response, hook.InternalFailure, reason)
	expectNoLeak(t, marshal(t, response)+fmt.Sprintf("%+v", err))
}

// expect checks a response against AWS's contract. An empty code means success.
func expect(t *testing.T, response hook.Response, code hook.ErrorCode, phrases ...string) {
	t.Helper()
	status := hook.Failed
	if code == "" {
		status = hook.Success
	}
	if response.HookStatus != status || response.ErrorCode != code {
		t.Errorf("got %s %s, want %s %s: %s", response.HookStatus, response.ErrorCode, status, code, response.Message)
	}
	if response.ClientRequestToken != token {
		t.Errorf("the token is %q", response.ClientRequestToken)
	}
	if response.Message == "" || len(response.Message) > 990 {
		t.Errorf("the message has %d bytes", len(response.Message))
	}
	for _, phrase := range phrases {
		if !strings.Contains(response.Message, phrase) {
			t.Errorf("%q is not in the message: %s", phrase, response.Message)
		}
	}
}

func expectNoLeak(t *testing.T, text string) {
	t.Helper()
	for _, private := range []string{secret, signature, "127.0.0.1", "/payload"} {
		if strings.Contains(text, private) {
			t.Errorf("%q leaks in: %s", private, text)
		}
	}
}
