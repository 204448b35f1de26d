package hook_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/cfngate/cfngate/evaluator"
	"github.com/cfngate/cfngate/hook"
	"github.com/cfngate/cfngate/internal/eval"
)

func conditional(resourceType, rest string) string {
	return onlyTopic + "  Store: {Type: " + resourceType + ", Condition: Made, " + rest + "}\n"
}

func TestAParameterMayTurnOffOnlyAStoreThatIsProtected(t *testing.T) {
	t.Parallel()
	g := baselineGate(t)
	for template, blocks := range map[string]bool{
		conditional(tableType, "Properties: {}"):                                     true,
		conditional(tableType, "UpdateReplacePolicy: Retain"):                        true,
		conditional(tableType, "DeletionPolicy: Snapshot"):                           true,
		conditional(tableType, "Properties: {DeletionProtectionEnabled: !Ref Make}"): true,
		conditional("AWS::ECR::Repository", "Properties: {EmptyOnDelete: true}"):     true,
		conditional(tableType, "DeletionPolicy: Retain"):                             false,
		conditional(tableType, "DeletionPolicy: RetainExceptOnCreate"):               false,
		conditional(tableType, "Properties: {DeletionProtectionEnabled: true}"):      false,
		conditional("AWS::RDS::DBCluster", "Properties: {StorageEncrypted: true}"):   false,
		conditional("AWS::ECR::Repository", "Properties: {}"):                        false,
		conditional("AWS::Backup::BackupVault", "Properties: {}"):                    false,
		conditional("AWS::KMS::Key", "Properties: {}"):                               false,
		conditional(bucketType, "Properties: {}"):                                    false,
		conditional(queueType, "Properties: {}"):                                     false,
		conditional(topicType, "Properties: {}"):                                     false,
		// The Region stays as it is.
		strings.Replace(maybeTable, "!Ref Make, 'yes'", "!Ref AWS::Region, eu-west-1", 1): false,
	} {
		response := g.decide(t, directUpdate(t, g, template, template))
		if blocks {
			expect(t, response, hook.NonCompliant, "undecided: Store [stateful-no-data-loss] depends on parameter Make",
				"deploy through a change set", "DeletionPolicy: Retain")
		} else {
			expect(t, response, "")
		}
	}
}

func TestAPolicyThatIsNotDeployedYetProtectsNothing(t *testing.T) {
	t.Parallel()
	g := baselineGate(t)
	event := directUpdate(t, g, conditional(tableType, ""), conditional(tableType, "DeletionPolicy: Retain"))
	expect(t, g.decide(t, event), hook.NonCompliant, "once a change set has deployed it")
	event.ChangeSetID = changeSetID
	expect(t, g.decide(t, event), "")
}

func TestNothingIsLeftToAChangeSetThatTheHookSkips(t *testing.T) {
	t.Parallel()
	g := baselineGate(t)
	event := directUpdate(t, g, maybeTable, maybeTable)
	event.ChangeSetID = changeSetID
	expect(t, g.decide(t, event), "", "left to the change set: Orders")
	g.SkipsChangeSets = true
	expect(t, g.decide(t, event), hook.NonCompliant, "undecided: Orders")
}

// changeSetReply answers every question about parameters with no values, and with its error.
type changeSetReply struct{ err error }

func (r changeSetReply) Parameters(context.Context, string, string) (map[string]string, evaluator.Values, error) {
	return nil, evaluator.Values{}, r.err
}

func TestNothingIsLeftToAChangeSetThatMayBeAParents(t *testing.T) {
	t.Parallel()
	g := baselineGate(t)
	nested := strings.Replace(stackID, "/orders/", "/orders-Data-1A2B3C4D5E6F/", 1)
	throttled := errors.New("throttled")
	for _, x := range []struct {
		stackID  string
		err      error
		unjudged bool
	}{
		{stackID, nil, false},
		{stackID, throttled, false},
		{nested, nil, false},
		{nested, eval.ErrOtherStack, true},
		{nested, throttled, true},
	} {
		g.Parameters = changeSetReply{x.err}
		decide := func(template string) hook.Response {
			event := directUpdate(t, g, template, template)
			event.StackID, event.ChangeSetID = x.stackID, changeSetID
			return g.decide(t, event)
		}
		expect(t, decide(maybeTable), codeFor(x.unjudged), "Orders")
		decide(templateOf(topicType, "{}"))
		if g.request.Hook.ChangeSetUnjudged != x.unjudged {
			t.Errorf("%+v does not hold for a template without parameters", x)
		}
	}
}

func TestARuleOfOnesOwnSeesTheRemovalThatAParameterMayCause(t *testing.T) {
	t.Parallel()
	g := newGate(compile(t, files{
		"keys.guard": `rule keep_keys { Changes[ resourceType == "AWS::KMS::Key" ].action != "DELETE" }`,
	}))
	g.SeesResources = true
	key := conditional("AWS::KMS::Key", "")
	expect(t, g.decide(t, directUpdate(t, g, key, key)), hook.NonCompliant, "undecided: Store [keep_keys]")
	expect(t, g.decide(t, directUpdate(t, g, maybeTable, maybeTable)), "")
}

func TestAnUnseenOldSideWhenCloudFormationCannotBeAsked(t *testing.T) {
	t.Parallel()
	g := baselineGate(t)
	for _, x := range []struct {
		previous, template string
		blocks             bool
	}{
		{withModule, onlyTopic, true},
		{withMacro, onlyTopic, true},
		{withChild, onlyTopic, true},
		{withChild, maybeChild, true},
		{maybeChild, maybeChild, false},
		{withModule, withModule, false},
		{withMacro, withMacro, false},
	} {
		expect(t, g.decide(t, directUpdate(t, g, x.previous, x.template)), codeFor(x.blocks), "was not checked")
	}
}

func TestAReplacementThatAResourceEventWouldLetThroughIsUndecided(t *testing.T) {
	t.Parallel()
	const (
		restored = "Type: AWS::RDS::DBInstance, Properties: {DBSnapshotIdentifier: !Ref Make, " +
			"StorageEncrypted: true, PubliclyAccessible: false"
		domain  = "Type: AWS::OpenSearchService::Domain, Properties: {EngineVersion: !Ref Make}"
		emptier = "Type: Custom::S3AutoDeleteObjects, Properties: {BucketName: !Ref Make}"
	)
	g := baselineGate(t)
	for resource, rule := range map[string]string{
		restored + "}": "stateful-no-data-loss",
		restored + "}, UpdateReplacePolicy: Snapshot": "",
		restored + ", DeletionProtection: true}":      "",
		emptier:                                       "stateful-no-data-loss",
		domain:                                        "stateful-no-data-loss",
		domain + ", UpdateReplacePolicy: Retain":      "stateful-no-replacement",
		domain + ", UpdatePolicy: {EnableVersionUpgrade: true}":          "",
		"Type: AWS::DynamoDB::Table, Properties: {TableName: !Ref Make}": "",
	} {
		template := onlyTopic + "  Store: {" + resource + "}\n"
		response := g.decide(t, directUpdate(t, g, template, template))
		if rule == "" {
			expect(t, response, "", "passed")
		} else {
			expect(t, response, hook.NonCompliant, "undecided: Store ["+rule+"]", "parameter Make", "a change set")
		}
	}
}

func TestAReplacementIsLeftOnlyToResourceEventsThatWillRefuseIt(t *testing.T) {
	t.Parallel()
	previous := onlyTopic + "  Store: {Type: AWS::DynamoDB::Table, Properties: {TableName: orders}}\n"
	template := strings.Replace(previous, "TableName: orders", "TableName: !Ref Make", 1)
	const blocked = "undecided: Store [stateful-no-data-loss]"
	for settings, says := range map[string]string{
		"": "1 left to resource events | left to resource events: Store [stateful-no-replacement]",
		"rules: [{ids: [stateful-no-replacement], mode: warn}]":                                              blocked,
		"rules: [{ids: [stateful-no-replacement], mode: off}]":                                               blocked,
		"rules: [{ids: [stateful-no-replacement], targets: [RESOURCE], mode: off}]":                          blocked,
		"exemptions: [{id: stateful-no-replacement, resource: Store, reason: Scratch, expires: 2027-06-30}]": blocked,
	} {
		g := newGate(compile(t, files{"cfngate.yaml": "policies: [builtin:stateful-no-*]\n" + settings}))
		g.SeesResources = true
		expect(t, g.decide(t, directUpdate(t, g, previous, template)), codeFor(says == blocked), says)
		g.SeesResources = false
		expect(t, g.decide(t, directUpdate(t, g, previous, template)), hook.NonCompliant, blocked)
	}
}

// A bundle that was signed with an earlier release has no rule about replacements.
func TestAnOrdinaryChangeSetOnlyWarnsWhereNoResourceEventWillDecideIt(t *testing.T) {
	t.Parallel()
	g := newGate(compile(t, files{"cfngate.yaml": "policies: [builtin:stateful-no-data-loss]"}))
	g.SeesResources = true
	open := updateOf(tableType, table("orders"), table("{{changeSet:KNOWN_AFTER_APPLY}}"))
	response := g.decide(t, changeSetEvent(t, g, templateOf(tableType, "{TableName: !ImportValue name}"), open))
	expect(t, response, "", "cfngate: 1 warning |")
}

func TestAChangeSetShowsThatAStoreWhichIsTurnedOffHasNoPolicy(t *testing.T) {
	t.Parallel()
	g := baselineGate(t)
	template := maybeTable + "  Jobs: {Type: AWS::SNS::Topic, DeletionPolicy: Retain}\n"
	removal := object{
		"action": "DELETE", "logicalResourceId": "Orders", "resourceType": tableType,
		"beforeContext": `{"Properties": {}}`,
	}
	edit := updateOf(topicType, `{"DisplayName": "a"}`, `{"DisplayName": "b"}`)
	expect(t, g.decide(t, changeSetEvent(t, g, template, edit, removal)), hook.NonCompliant, "failure: Orders")
}

func TestAResourceEventDecidesWhetherAStoreStartsEmpty(t *testing.T) {
	t.Parallel()
	g := baselineGate(t)
	before := database(`"orders"`, small)
	for _, x := range []struct {
		resourceType, before, after string
		blocks                      bool
		says                        string
	}{
		{databaseType, before, database(`"v2"`, small), true, "cfngate: 1 failure | failure: Jobs [stateful-no-repl"},
		{databaseType, before, database(`"v2"`, `"DBSnapshotIdentifier": ""`), true, "new, empty resource"},
		{databaseType, before, database(`"v2"`, `"DBSnapshotIdentifier": "s"`), false, "[stateful-retention-unseen]"},
		{queueType, `{"QueueName": "a"}`, `{"QueueName": "b"}`, false, "cfngate: 1 warning |"},
	} {
		event := g.eventFor(t, evaluator.TargetResource, evaluator.Update, x.resourceType, x.after, x.before)
		expect(t, g.decide(t, event), codeFor(x.blocks), x.says)
	}
}
