package replay_test

import (
	"context"
	"encoding/json"
	"errors"
	"testing"
	"time"

	"github.com/cfngate/cfngate/bundles"
	"github.com/cfngate/cfngate/evaluator"
	"github.com/cfngate/cfngate/hook"
	"github.com/cfngate/cfngate/internal/aws/account/accounttest"
	"github.com/cfngate/cfngate/internal/aws/decisionlog"
	"github.com/cfngate/cfngate/internal/cli/replay"
	"github.com/cfngate/cfngate/internal/dev/evaluatortest"
	"github.com/cfngate/cfngate/internal/eval"
)

// belowOrders stands in for CloudFormation, where every stack is nested in orders and no template can be read.
type belowOrders struct{ err error }

func (b belowOrders) Names(context.Context, string) (alias, root string, err error) {
	return "", "orders", b.err
}

func (belowOrders) Tags(context.Context, string, string) (map[string]string, error) { return nil, nil }

func (belowOrders) Template(context.Context, string) ([]byte, error) {
	return nil, errors.New("denied")
}

// recordOf has a Hook in FAIL mode judge the creation of one resource, and returns the record with its input.
func recordOf(t *testing.T, e *evaluator.Evaluator, source belowOrders, resourceType, properties string) string {
	t.Helper()
	handler := hook.Handler{Stacks: source, Templates: source}
	observer := decisionlog.Observe(&handler, func(context.Context) (*evaluator.Evaluator, func(), error) {
		return e, func() {}, nil
	})
	event := hook.Event{
		StackID:         accounttest.ARN("orders-Network-1A2B3C4D5E6F-Subnets-6F5E4D3C2B1A"),
		InvocationPoint: "CREATE_PRE_PROVISION",
		TargetName:      resourceType,
		TargetModel:     &hook.TargetModel{Properties: json.RawMessage(properties)},
	}
	response, err := handler.Handle(t.Context(), event)
	record := observer.Record(event, response, err)
	record.FailureMode = "FAIL"
	input, inputErr := observer.Input()
	record.Input = input
	line, lineErr := record.Line()
	if err := errors.Join(err, inputErr, lineErr); err != nil {
		t.Fatal(err)
	}
	return string(line)
}

// expectReplay checks what a replay makes of one record, and that only a certain block gets an exemption.
func expectReplay(t *testing.T, record string, e *evaluator.Evaluator, want string, outcome eval.Outcome) {
	t.Helper()
	result := run(t, record, replay.Options{Candidate: e})
	c := result.Candidate
	counts := map[string]int{
		"identical": c.Identical, "newly blocked": len(c.NewlyBlocked), "undecided": len(c.Undecided),
	}
	if counts[want] != 1 || result.Decision.Outcome != outcome {
		t.Errorf("want it %s, with the outcome %s; got %+v and %+v", want, outcome, c, result.Decision)
	}
	_, written, _, err := result.Exemptions(bundles.Settings{}, time.Now())
	if err != nil || written != len(c.NewlyBlocked) {
		t.Errorf("%d exemptions are written (%v)", written, err)
	}
}

func TestAReplayAllowsForTheRootThatARecordLacks(t *testing.T) {
	t.Parallel()
	with := func(settings string) *evaluator.Evaluator {
		return evaluatortest.New(t, evaluatortest.Files{"p.rego": openSSH, "cfngate.yaml": settings})
	}
	const group, open = "AWS::EC2::SecurityGroup", `{"SecurityGroupIngress": [{"CidrIp": "0.0.0.0/0"}]}`
	lenient := with("rules: [{stacks: [orders], mode: warn}]")
	exempting := with("exemptions: [{id: '*', stack: orders, reason: Bastion, expires: 2999-01-01}]")

	allowed := recordOf(t, lenient, belowOrders{}, group, open)
	expectReplay(t, allowed, lenient, "identical", eval.OutcomePass)
	expectReplay(t, allowed, exempting, "undecided", eval.OutcomeUnknown)
	expectReplay(t, allowed, with("rules: [{stacks: [orders], mode: fail}]"), "newly blocked", eval.OutcomeFail)

	unconfirmed := recordOf(t, lenient, belowOrders{errors.New("denied")}, group, open)
	expectReplay(t, unconfirmed, lenient, "identical", eval.OutcomePass)
}

func TestAReplayAllowsForTheTemplateThatARecordLacks(t *testing.T) {
	t.Parallel()
	const role, admin = "AWS::IAM::Role", `{"Policies": [{"PolicyName": "all", "PolicyDocument":
		{"Statement": [{"Effect": "Allow", "Action": "*", "Resource": "*"}]}}]}`
	strict := evaluatortest.New(t, evaluatortest.Files{"cfngate.yaml": "policies: [builtin:iam-no-full-admin-policy]"})

	neverAsked := recordOf(t, candidate(t, openSSH), belowOrders{}, role, admin)
	expectReplay(t, neverAsked, strict, "undecided", eval.OutcomeUnknown)
	askedInVain := recordOf(t, strict, belowOrders{}, role, admin)
	expectReplay(t, askedInVain, strict, "identical", eval.OutcomePass)
}
