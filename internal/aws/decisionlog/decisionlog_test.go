package decisionlog_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cfngate/cfngate/evaluator"
	"github.com/cfngate/cfngate/hook"
	"github.com/cfngate/cfngate/internal/aws/account/accounttest"
	"github.com/cfngate/cfngate/internal/aws/decisionlog"
	"github.com/cfngate/cfngate/internal/dev/evaluatortest"
	"github.com/cfngate/cfngate/internal/eval"
)

const password = "correct-horse-battery"

var policies = evaluatortest.Files{"open.rego": `package open
deny contains {"msg": "the database is public", "resource": id} if {
	some id, resource in input.Resources
	resource.Properties.PubliclyAccessible
}`}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// recordOf judges a stack of public databases, and returns the Record with its Input.
func recordOf(t *testing.T, compiled *evaluator.Evaluator, databases int) decisionlog.Record {
	t.Helper()
	body := "Resources:\n"
	for i := range databases {
		body += fmt.Sprintf("  Db%d:\n    Type: AWS::RDS::DBInstance\n", i)
		body += "    Properties: {PubliclyAccessible: true, MasterUserPassword: " + password + "}\n"
	}
	observer := decisionlog.Observe(&hook.Handler{}, func(context.Context) (*evaluator.Evaluator, func(), error) {
		return compiled, func() {}, nil
	})
	_, err := observer.Evaluate(t.Context(), eval.Request{
		Account:   "111122223333",
		Region:    "eu-west-1",
		StackName: "orders",
		Now:       time.Date(2027, time.March, 4, 5, 6, 7, 0, time.UTC),
		Template:  eval.Template{Name: "template", Body: []byte(body)},
		Hook:      &eval.Hook{},
	})
	must(t, err)
	record := observer.Record(hook.Event{}, hook.Response{}, nil)
	record.Input, err = observer.Input()
	must(t, err)
	return record
}

func TestARecordHasNoSecretAndReplaysToTheSameFinding(t *testing.T) {
	t.Parallel()
	compiled := evaluatortest.New(t, policies)
	record := recordOf(t, compiled, 1)
	line, err := record.Line()
	must(t, err)
	if bytes.Contains(line, []byte(password)) || bytes.Contains(line, []byte("the database is public")) {
		t.Errorf("a value or a message is in %s", line)
	}
	var stored decisionlog.Record
	must(t, json.Unmarshal(line, &stored))
	if stored.Allowed() || len(stored.Findings) != 1 || stored.Findings[0].Resource != "Db0" {
		t.Fatalf("got %s", line)
	}
	again, err := compiled.Evaluate(t.Context(), stored.Request())
	must(t, err)
	if len(again.Findings) != 1 || decisionlog.FindingOf(again.Findings[0]) != stored.Findings[0] {
		t.Errorf("the replay finds %+v, and the record has %+v", again.Findings, stored.Findings)
	}
}

func TestFindingsPastTheLimitAreCounted(t *testing.T) {
	t.Parallel()
	record := recordOf(t, evaluatortest.New(t, policies), 203)
	if len(record.Findings) != 200 || record.Omitted != 3 || len(record.Rules) != 1 {
		t.Errorf("got %d findings of %q, and %d omitted", len(record.Findings), record.Rules, record.Omitted)
	}
}

func TestPoliciesThatDoNotLoadAreAnError(t *testing.T) {
	t.Parallel()
	observer := decisionlog.Observe(&hook.Handler{}, func(context.Context) (*evaluator.Evaluator, func(), error) {
		return nil, nil, errors.New("no bundle")
	})
	_, err := observer.Evaluate(t.Context(), eval.Request{})
	record := observer.Record(hook.Event{}, hook.Response{Message: "try again"}, err)
	if record.Outcome != eval.OutcomeError || record.Allowed() || record.Error != "try again" {
		t.Errorf("got %+v", record)
	}
}

func TestLogHasMetricsAndNoInput(t *testing.T) {
	t.Parallel()
	var out bytes.Buffer
	record := recordOf(t, evaluatortest.New(t, policies), 1)
	must(t, decisionlog.Log(t.Context(), slog.New(slog.NewJSONHandler(&out, nil)), record))
	var got map[string]any
	must(t, json.Unmarshal(out.Bytes(), &got))
	isCounted := got[decisionlog.MetricBlocked] == 1.0 && got[decisionlog.MetricErrors] == 0.0
	if !isCounted || got["record"] != decisionlog.Kind || got["input"] != nil {
		t.Errorf("got %s", &out)
	}
}

func TestPutStoresUnderTheAccountsPrefix(t *testing.T) {
	t.Parallel()
	server := accounttest.StartBucket(t)
	bucket := decisionlog.Bucket{Client: server.Client(), Name: "logs"}
	record := recordOf(t, evaluatortest.New(t, policies), 1)
	must(t, bucket.Put(t.Context(), &record))
	must(t, bucket.Put(t.Context(), &record))
	record.Account = ""
	if bucket.Put(t.Context(), &record) == nil {
		t.Error("a record with no account was stored")
	}
	var accounts []string
	for name := range server.Objects() {
		if !strings.HasPrefix(name, "logs/records/111122223333/eu-west-1/2027/03/04/050607-") {
			t.Errorf("got the key %s", name)
		}
		accounts = append(accounts, decisionlog.AccountOf(strings.TrimPrefix(name, "logs/")))
	}
	if !slices.Equal(accounts, []string{"111122223333", "111122223333"}) {
		t.Errorf("the objects are those of %q", accounts)
	}
}

func TestAnErrorIsCountedAsOne(t *testing.T) {
	t.Parallel()
	var out bytes.Buffer
	record := decisionlog.Record{Outcome: eval.OutcomeError, Status: "FAILED", ErrorCode: "InternalFailure"}
	must(t, decisionlog.Log(t.Context(), slog.New(slog.NewJSONHandler(&out, nil)), record))
	var got map[string]any
	must(t, json.Unmarshal(out.Bytes(), &got))
	if got[decisionlog.MetricErrors] != 1.0 || got[decisionlog.MetricBlocked] != 0.0 {
		t.Errorf("got %s", &out)
	}
}

func TestEachCallThatFailedIsLoggedAsAWarning(t *testing.T) {
	t.Parallel()
	for _, record := range []decisionlog.Record{
		{ParametersUnread: "denied"}, {ResourcesUnlisted: "denied"}, {TemplateUnread: "denied"},
		{StackUnread: "denied"}, {RecordError: "denied"},
	} {
		var out bytes.Buffer
		record.Outcome = eval.OutcomePass
		must(t, decisionlog.Log(t.Context(), slog.New(slog.NewJSONHandler(&out, nil)), record))
		if !strings.Contains(out.String(), `"level":"WARN"`) {
			t.Errorf("got %s", &out)
		}
	}
}
