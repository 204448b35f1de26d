package plan_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cfngate/cfngate/bundles"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/plan"
)

const declarations = "Parameters: {Env: {Type: String}, Key: {Type: String, NoEcho: true, Default: hunter2-key}}\n"

func template(name, resources string) eval.Template {
	return eval.Template{Name: name, Body: []byte(declarations + "Resources: {" + resources + "}")}
}

func predict(t *testing.T, old, next string) *plan.Plan {
	t.Helper()
	r := eval.Request{Previous: template("old.yaml", old), Template: template("new.yaml", next)}
	p, err := plan.New(r, &bundles.Bundle{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestAChangedValueIsSpeltWithoutSecrets(t *testing.T) {
	t.Parallel()
	const database = "Db: {Type: AWS::RDS::DBInstance, Properties: {%s: %s}}"
	for _, test := range []struct{ property, value, want string }{
		{"Timezone", "UTC", `"UTC"`},
		{"Timezone", "!Sub 'zone-${Env}'", `"zone-<parameter Env>"`},
		{"Timezone", "!Ref Key", `"****"`},
		{"MasterUserPassword", "hunter2-written", `"****"`},
	} {
		old := fmt.Sprintf(database, test.property, "earlier")
		p := predict(t, old, fmt.Sprintf(database, test.property, test.value))
		if got := string(p.Prediction.Changes[0].Details[0].After); got != test.want {
			t.Errorf("%+v: got %s", test, got)
		}
	}
}

func TestTheWorstChangeComesFirstAndARemovalIsInTheOldFile(t *testing.T) {
	t.Parallel()
	p := predict(t,
		"A: {Type: AWS::SNS::Topic}, B: {Type: AWS::SNS::Topic, Properties: {TopicName: b}}, "+
			"C: {Type: AWS::S3::Bucket}",
		"A: {Type: AWS::SNS::Topic, Properties: {DisplayName: a}}, B: {Type: AWS::SNS::Topic}")
	var got []string
	for _, c := range p.Prediction.Changes {
		got = append(got, fmt.Sprintf("%s %s %s %s", c.Resource, c.Action, c.DataLossLikelihood, c.File))
	}
	const want = "C Remove certain old.yaml, B Modify never new.yaml, A Modify never new.yaml"
	if strings.Join(got, ", ") != want {
		t.Errorf("got %q, want %s", got, want)
	}
}

func TestWhatIsNoUpdateIsRefused(t *testing.T) {
	t.Parallel()
	topic := template("new.yaml", "A: {Type: AWS::SNS::Topic}")
	for want, r := range map[string]eval.Request{
		"a drift report holds no update": {Template: eval.Template{Body: []byte(`{"StackResourceDrifts": []}`)}},
		"resolved for one deployment":    {Template: topic, AllScenarios: true},
		"a plan needs templates":         {Target: eval.TargetResource, Resource: &eval.Resource{}},
		"old.yaml":                       {Template: topic, Previous: template("old.yaml", "A: [")},
	} {
		if _, err := plan.New(r, &bundles.Bundle{}, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAPrincipalWithMoreActionsIsNotListedWithAnother(t *testing.T) {
	t.Parallel()
	const queue = "Q: {Type: AWS::SQS::Queue}"
	p := predict(t, queue, queue+", P: {Type: AWS::SQS::QueuePolicy, Properties: {Queues: [!Ref Q], PolicyDocument: "+
		"{Statement: [{Effect: Allow, Principal: {AWS: '111122223333'}, Action: 'sqs:AddPermission', Resource: '*'}, "+
		"{Effect: Allow, Principal: {AWS: '444455556666'}, NotAction: 'sqs:DeleteQueue', Resource: '*'}]}}}")
	var got []string
	for _, a := range p.Prediction.NewAccess {
		got = append(got, fmt.Sprint(a.Principals, a.Actions, a.MoreActions))
	}
	const want = "[111122223333] [sqs:AddPermission] false, [444455556666] [sqs:AddPermission] true"
	if strings.Join(got, ", ") != want {
		t.Errorf("got %q, want %s", got, want)
	}
}
