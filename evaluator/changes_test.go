package evaluator_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cfngate/cfngate/evaluator"
)

const (
	baselineSettings = "policies: [builtin:baseline]\n"
	table            = "AWS::DynamoDB::Table"
	twoTables        = `
		Resources:
		  Kept:
		    Type: AWS::DynamoDB::Table
		    Properties:
		      BillingMode: PAY_PER_REQUEST
		      TableName: kept
		  Dropped:
		    Type: AWS::DynamoDB::Table`
	oneTable = `
		Resources:
		  Kept:
		    Type: AWS::DynamoDB::Table
		    Properties:
		      BillingMode: PAY_PER_REQUEST
		      TableName: kept`
)

// eachChange makes a rule about each change. The Guard clauses say what must hold, and the Rego expressions, about c,
// what is denied.
func eachChange(required, denied string) rule {
	return rule{
		guard: fmt.Sprintf(`
			let tables = Changes[ resourceType == %q ]
			rule checked when %%tables !empty { %%tables { %s } }`,
			table, required),
		rego: fmt.Sprintf("deny contains \"not allowed\" if { some c in input.Changes; c.resourceType == %q; %s }",
			table, denied),
	}
}

var (
	noRemoval     = eachChange(`action != "DELETE"`, `c.action == "DELETE"`)
	noReplacement = eachChange(`replacement != "True"`, `c.replacement == "True"`)
)

func onlyFinding(t *testing.T, d evaluator.Decision) string {
	t.Helper()
	if len(d.Findings) != 1 {
		t.Fatalf("want one finding, got:\n%s", output(d))
	}
	f := d.Findings[0]
	return fmt.Sprintf("%s %s %s:%d %s|%s",
		strings.Trim(f.Stack+"/"+f.Resource, "/"), f.Type, f.File, f.Line, f.Path, strings.TrimSpace(f.Excerpt))
}

func TestFindingsAboutChangesLandOnTheirResource(t *testing.T) {
	t.Parallel()
	const (
		removed = "Dropped " + table + " old.yaml:7 |Dropped:"
		renamed = "Kept " + table + " t.yaml:6 Properties.TableName|TableName: other"
	)
	edited := strings.NewReplacer("PAY_PER_REQUEST", "PROVISIONED", ": kept", ": other").Replace(oneTable)
	weighsAll := rule{
		guard: "let n = count(Changes[*])\nrule checked when %n > 1 { Changes[*].action != \"DELETE\" }",
		rego: `deny contains "not allowed" if {
			count(input.Changes) > 1
			some c in input.Changes
			c.action == "DELETE"
		}`,
	}
	for name, x := range map[string]struct {
		rule rule
		want string
	}{
		"removal":     {noRemoval, removed},
		"replacement": {noReplacement, renamed},
		"whole list":  {weighsAll, removed},
		"contexts": {
			rule: eachChange(`when action == "UPDATE" { let after = json_parse(afterContext)`+"\n"+
				`%after.Properties.TableName == "kept" }`,
				`json.unmarshal(c.afterContext).Properties.TableName != "kept"`),
			want: renamed,
		},
	} {
		t.Run(name, func(t *testing.T) {
			x.rule.inBothLanguages(t, func(t *testing.T, e *evaluator.Evaluator) {
				got := onlyFinding(t, decide(t, e, request(edited, nil, previous(twoTables))))
				if got != x.want {
					t.Errorf("got %q, want %q", got, x.want)
				}
			})
		})
	}
}

func TestNativeRuleAboutChanges(t *testing.T) {
	t.Parallel()
	const metadata = "# METADATA\n# custom:\n#   id: billing\n#   subject: change\n#   types: [" + table + "]\n" +
		"package billing\n"
	e := compile(t, files{"billing.rego": metadata + `deny contains {"path": d.path, "msg": d.cause} if {
		some d in input.Change.details
		d.effect != "replacement"
	}`})
	edited := strings.NewReplacer("PAY_PER_REQUEST", "PROVISIONED", ": kept", ": other").Replace(oneTable)
	const other = "\n  Q: {Type: AWS::SQS::Queue, Properties: {DelaySeconds: %d}}"
	d := decide(t, e, request(edited+fmt.Sprintf(other, 1), nil, previous(oneTable+fmt.Sprintf(other, 2))))
	got := onlyFinding(t, d)
	want := "Kept " + table + " t.yaml:5 Properties.BillingMode|BillingMode: PROVISIONED"
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	expect(t, d, "fail Kept", "BillingMode changes")

	_, err := newEvaluator(files{"billing.rego": metadata + `deny contains "x" if input.Resource.Type`})
	if err == nil || !strings.Contains(err.Error(), "input.Change") {
		t.Errorf("a rule about changes that reads input.Resource gives %v", err)
	}
}

func TestSettingsGoByTheChangedResource(t *testing.T) {
	t.Parallel()
	given := []fact{previous(twoTables)}
	const exemption = "exemptions: [{id: '*', resource: %s, reason: moved, expires: 2030-01-01}]"
	runExamples(t, []example{
		{name: "creation", rule: noRemoval, template: oneTable, want: "pass"},
		{name: "no change", rule: noRemoval, template: twoTables, given: given, want: "pass"},
		{
			name:     "exempt",
			rule:     noRemoval.withSettings(fmt.Sprintf(exemption, "Dropped")),
			template: oneTable,
			given:    given,
			want:     "exempt Dropped",
		},
		{
			name:     "another is exempt",
			rule:     noRemoval.withSettings(fmt.Sprintf(exemption, "Kept")),
			template: oneTable,
			given:    given,
			want:     "fail Dropped",
		},
		{
			name:     "its type warns",
			rule:     noRemoval.withSettings("rules: [{types: ['AWS::DynamoDB::*'], mode: warn}]"),
			template: plainVolume,
			given:    given,
			want:     "warn Dropped, warn Kept",
		},
		{
			name:     "only its type is on",
			rule:     noRemoval.withSettings("rules: [{mode: off}, {types: ['AWS::DynamoDB::*'], mode: fail}]"),
			template: plainVolume,
			given:    given,
			want:     "fail Dropped, fail Kept",
		},
		{
			name:     "scope new excuses no change",
			rule:     noRemoval.withSettings("rules: [{scope: new}]"),
			template: oneTable,
			given:    given,
			want:     "fail Dropped",
		},
	})
}

func TestUndecidedChanges(t *testing.T) {
	t.Parallel()
	byParameter := unsetP + strings.Replace(oneTable, ": kept", ": !Ref P", 1)
	given := []fact{previous(oneTable)}
	runExamples(t, []example{
		{
			name:     "unset",
			rule:     noReplacement,
			template: byParameter,
			given:    given,
			want:     "unknown Kept",
			says:     []string{"parameter P", "Previous.Parameters"},
		},
		{
			name:     "same value",
			rule:     noReplacement,
			template: byParameter,
			given:    append(given, parameter("P", "kept")),
			want:     "pass",
		},
		{
			name:     "another value",
			rule:     noReplacement,
			template: byParameter,
			given:    append(given, parameter("P", "other")),
			want:     "fail Kept",
		},
		{name: "a rule that does not ask", rule: noRemoval, template: byParameter, given: given, want: "pass"},
		{
			name:     "in the Hook",
			rule:     noReplacement,
			template: byParameter,
			given:    append(given, inHook),
			want:     "deferred Kept",
		},
		{
			name:     "with no later event",
			rule:     noReplacement,
			template: byParameter,
			given:    append(given, inStackOnlyHook),
			want:     "unknown Kept",
		},
		{
			name:     "in a context",
			rule:     eachChange(`afterContext != /secret/`, `contains(c.afterContext, "secret")`),
			template: byParameter,
			given:    given,
			want:     "unknown Kept",
		},
	})
}

func TestManyUndecidedChangesAreJudgedOneAtATime(t *testing.T) {
	t.Parallel()
	old := "Resources:\n"
	next := "Resources:\n"
	parameters := "Parameters:\n"
	for i := range 500 {
		parameters += fmt.Sprintf("  P%d: {Type: String}\n", i)
		old += fmt.Sprintf("  T%d: {Type: %s, Properties: {TableName: t%d}}\n", i, table, i)
		next += fmt.Sprintf("  T%d: {Type: %s, Properties: {TableName: !Ref P%d}}\n", i, table, i)
	}
	r := request(parameters+next, nil, previous(old))
	check := func(t *testing.T, e *evaluator.Evaluator) {
		named := 0
		for _, f := range decide(t, e, r).Findings {
			if f.Status == evaluator.StatusUnknown &&
				strings.HasPrefix(f.Message, "depends on parameter P"+strings.TrimPrefix(f.Resource, "T")+",") {
				named++
			}
		}
		if named != 500 {
			t.Errorf("%d findings name their own parameter", named)
		}
	}
	noReplacement.inBothLanguages(t, check)
	check(t, compile(t, files{"cfngate.yaml": baselineSettings}))
	noRemoval.inBothLanguages(t, func(t *testing.T, e *evaluator.Evaluator) { expect(t, decide(t, e, r), "pass") })
}

func TestEachNestedStackHasItsOwnChanges(t *testing.T) {
	t.Parallel()
	const parent = "Resources:\n  Data: {Type: AWS::CloudFormation::Stack, Properties: {TemplateURL: %s}}"
	beside := files{"two.yaml": twoTables, "one.yaml": oneTable}
	noRemoval.inBothLanguages(t, func(t *testing.T, e *evaluator.Evaluator) {
		old := previous(fmt.Sprintf(parent, "two.yaml"))
		d := decide(t, e, request(fmt.Sprintf(parent, "one.yaml"), beside, old))
		got := onlyFinding(t, d)
		want := "Data/Dropped " + table + " two.yaml:7 |Dropped:"
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		expect(t, decide(t, e, request(plainVolume, beside, old)), "fail Data/Dropped, fail Data/Kept")
	})
}

func TestBuiltInRulesAboutChanges(t *testing.T) {
	t.Parallel()
	const cascade = `
		Parameters: {Zone: {Type: String, Default: %s}}
		Resources:
		  Subnets: {Type: AWS::RDS::DBSubnetGroup, Properties: {DBSubnetGroupName: !Ref Zone}}
		  Db: {Type: AWS::RDS::DBInstance, Properties: {DBSubnetGroupName: !Ref Subnets, StorageEncrypted: true,
		    PubliclyAccessible: false}}`
	const policy = "Parameters: {P: {Type: String}}\n" +
		"Resources: {R: {Type: " + table + ", UpdateReplacePolicy: !Ref P, Properties: {TableName: %s}}}"
	e := compile(t, files{"cfngate.yaml": baselineSettings})
	for name, x := range map[string]struct{ old, next, want, says string }{
		"cascade": {
			old:  fmt.Sprintf(cascade, "east"),
			next: fmt.Sprintf(cascade, "west"),
			want: "fail Db",
			says: "DBSubnetGroupName changes, because Subnets is replaced for a change of DBSubnetGroupName, " +
				"because parameter Zone changes",
		},
		"logical ID": {
			old:  oneTable,
			next: strings.Replace(oneTable, "Kept", "Main", 1),
			want: "fail Kept, fail Main",
			says: "keep the logical ID Kept",
		},
		"retained": {twoTables + "\n    DeletionPolicy: Retain", oneTable, "pass", ""},
		"queue": {
			old:  resource(queue, "QueueName: a"),
			next: resource(queue, "QueueName: b"),
			want: "warn R",
			says: "QueueName changes",
		},
		"no data": {
			old:  resource("AWS::SNS::Topic", "TopicName: a"),
			next: resource("AWS::SNS::Topic", "TopicName: b"),
			want: "pass",
			says: "",
		},
		"policy not known": {fmt.Sprintf(policy, "a"), fmt.Sprintf(policy, "b"), "fail R", "new, empty resource"},
		"policy of a removal not known": {
			old:  strings.Replace(fmt.Sprintf(policy, "a"), "UpdateReplace", "Deletion", 1),
			next: "Resources: {News: {Type: AWS::SNS::Topic}}",
			want: "unknown R",
			says: "parameter P",
		},
		"previous macro": {
			old:  "Transform: Expand\n" + oneTable,
			next: oneTable,
			want: "unknown",
			says: "cannot be seen in the previous template",
		},
	} {
		t.Run(name, func(t *testing.T) {
			expect(t, decide(t, e, request(x.next, nil, previous(x.old))), x.want, x.says)
		})
	}
}

// nesting returns a template with one nested stack, which has some more attributes.
func nesting(id, location, attributes string) string {
	const format = "Resources: {%s: {Type: AWS::CloudFormation::Stack, Properties: {TemplateURL: '%s'}, %s}}"
	return fmt.Sprintf(format, id, location, attributes)
}

func TestAnOldSideThatCannotBeSeenIsUnknown(t *testing.T) {
	t.Parallel()
	const (
		topic  = "Resources: {News: {Type: AWS::SNS::Topic}}"
		module = "Resources: {Data: {Type: Acme::Data::Table::MODULE}}"
		remote = "https://example.com/data.yaml"
	)
	beside := files{"topic.yaml": topic, "module.yaml": module}
	e := compile(t, files{"cfngate.yaml": baselineSettings})
	for name, x := range map[string]struct{ old, next, want string }{
		"a removed module":       {module, topic, "unknown Data"},
		"a child that was in S3": {nesting("Data", remote, ""), nesting("Data", "topic.yaml", ""), "unknown Data"},
		"a module in a child":    {nesting("A", "module.yaml", ""), nesting("A", "topic.yaml", ""), "unknown A/Data"},
		"a child that lives on":  {nesting("Data", remote, "DeletionPolicy: Retain"), topic, "pass"},
		"a module that lives on": {nesting("App", "module.yaml", "DeletionPolicy: Retain"), topic, "pass"},
	} {
		t.Run(name, func(t *testing.T) { expect(t, decide(t, e, request(x.next, beside, previous(x.old))), x.want) })
	}

	const changesWarn = "rules: [{ids: ['stateful-*', 'update-*'], mode: warn}]"
	relaxed := compile(t, files{"cfngate.yaml": baselineSettings + changesWarn})
	expect(t, decide(t, relaxed, request(topic, nil, previous(module))), "advisory Data")
}

func TestARetainedStoreThatMovesWithOrToANestedStackIsSwapped(t *testing.T) {
	t.Parallel()
	const (
		retained = "Resources: {Orders: {Type: " + table + ", DeletionPolicy: Retain}}"
		keeps    = "DeletionPolicy: Retain"
	)
	beside := files{"table.yaml": retained, "topic.yaml": "Resources: {News: {Type: AWS::SNS::Topic}}"}
	e := compile(t, files{"cfngate.yaml": "policies: [builtin:stateful-no-*]"})
	for name, x := range map[string]struct{ old, next, want string }{
		"into a child":     {retained, nesting("Data", "table.yaml", ""), "fail Orders"},
		"with its stack":   {nesting("Old", "table.yaml", ""), nesting("New", "table.yaml", ""), "fail Old/Orders"},
		"a retained stack": {nesting("Old", "table.yaml", keeps), nesting("New", "table.yaml", keeps), "fail Old"},
		"one with no data": {nesting("Old", "topic.yaml", keeps), nesting("New", "topic.yaml", keeps), "pass"},
	} {
		t.Run(name, func(t *testing.T) { expect(t, decide(t, e, request(x.next, beside, previous(x.old))), x.want) })
	}
}

func TestThePreviousTemplateIsReadOnlyWhenARuleNeedsIt(t *testing.T) {
	t.Parallel()
	r := request(oneTable, nil, previous("Resources: ["), inHook)
	for settings, want := range map[string]string{"rules: [{mode: warn}]": "advisory", "rules: [{mode: off}]": "pass"} {
		noRemoval.withSettings(settings).inBothLanguages(t, func(t *testing.T, e *evaluator.Evaluator) {
			expect(t, decide(t, e, r), want)
		})
	}
}

func TestChangesHoldNoSecretInOutput(t *testing.T) {
	t.Parallel()
	const (
		old    = "Old-pass\\\"<word>1"
		next   = "New-password-2"
		hidden = "no-echo-default-3"
	)
	side := func(password, name string) string {
		return fmt.Sprintf("Parameters: {H: {Type: String, NoEcho: true, Default: %s}}\nResources:\n"+
			"  %s: {Type: %s, DeletionPolicy: Delete, Properties: {MasterUserPassword: \"%s\", DBName: !Ref H}}",
			hidden, name, database, password)
	}
	e := compile(t, files{"cfngate.yaml": baselineSettings})
	for _, name := range []string{"Db", "Renamed"} {
		r := request(side(next, name), nil, previous(side(old, "Db")))
		d := decide(t, e, r)
		document := inputOf(t, r)
		if !strings.Contains(document, "beforeContext") ||
			name == "Renamed" && !strings.Contains(output(d), "  Db: {Type") {
			t.Fatalf("the old side is not shown:\n%s\n%s", document, output(d))
		}
		for _, secret := range []string{"Old-pass", "word>1", next, hidden} {
			if strings.Contains(document+output(d), secret) {
				t.Errorf("%s leaks in:\n%s\n%s", secret, document, output(d))
			}
		}
	}
}

func TestAssumedDefaultsOfThePreviousTemplateAreNoted(t *testing.T) {
	t.Parallel()
	template := declare("Type: String, Default: kept") + strings.Replace(oneTable, ": kept", ": !Ref P", 1)
	runExamples(t, []example{
		{
			name:     "new value only",
			rule:     noReplacement,
			template: template,
			given:    []fact{previous(template), parameter("P", "other")},
			want:     "fail Kept",
			says:     []string{"taken to use the default of P"},
		},
	})
}

func savedChangeSet(settings string, changes ...string) evaluator.Request {
	return request(`{"ChangeSetName": "c", "StackName": "s", "Status": "CREATE_COMPLETE", `+settings+
		`"Changes": [{"Type": "Resource", "ResourceChange": {`+
		strings.Join(changes, `}}, {"Type": "Resource", "ResourceChange": {`)+`}}]}`, nil)
}

func TestAPlainChangeSetLosesDataOnlyWithAnInstanceThatCanStandAlone(t *testing.T) {
	t.Parallel()
	e := compile(t, files{"cfngate.yaml": baselineSettings})
	for service, want := range map[string]string{"DocDB": "pass", "Neptune": "pass", "RDS": "fail Db"} {
		removed := `"ResourceType": "AWS::` + service + `::DBInstance", "LogicalResourceId": "Db", ` +
			`"Action": "Remove", "PolicyAction": "Delete"`
		expect(t, decide(t, e, savedChangeSet("", removed)), want)
	}
}

func TestBuiltInRulesAboutImportsAndDrift(t *testing.T) {
	t.Parallel()
	const topic = `"ResourceType": "AWS::SNS::Topic", "LogicalResourceId": `
	imported := func(policy string) string {
		return topic + `"Old", "Action": "Import", "AfterContext": "{` + policy + `\"Properties\": {}}"`
	}
	added := topic + `"New", "Action": "Add", "AfterContext": "{\"Properties\": {}}"`
	reverted := topic + `"Drifted", "Action": "Modify", "Replacement": "False", "ResourceDriftStatus": "MODIFIED",
		"BeforeContext": "{\"Properties\": {\"DisplayName\": \"b\"}}",
		  "AfterContext": "{\"Properties\": {\"DisplayName\": \"a\"}}",
		"PreviousDeploymentContext": "{\"Properties\": {\"DisplayName\": \"a\"}}"`
	const (
		retain    = `\"DeletionPolicy\": \"Retain\", `
		remove    = `\"DeletionPolicy\": \"Delete\", `
		automatic = `"ImportExistingResources": true, `
	)
	e := compile(t, files{"cfngate.yaml": baselineSettings})
	expect(t, decide(t, e, savedChangeSet("", imported(retain))), "pass")
	expect(t, decide(t, e, savedChangeSet("", imported(""))), "warn Old", "with no DeletionPolicy")
	expect(t, decide(t, e, savedChangeSet(automatic, imported(remove))), "warn Old", "imported automatically")
	d := decide(t, e, savedChangeSet(automatic, imported(retain), added))
	expect(t, d, "warn Old", "also changes 1 other resource")
	d = decide(t, e, savedChangeSet(`"DeploymentMode": "REVERT_DRIFT", `, reverted, added))
	expect(t, d, "warn Drifted", "the edit does not touch Drifted")
}

func TestOnlyRulesThatTakeChangesOneAtATimeRunAtResourceEvents(t *testing.T) {
	t.Parallel()
	const removed = "let removed = Changes[ action == 'DELETE' ]\n"
	for name, x := range map[string]struct {
		rule  rule
		scope string
	}{
		"each": {rule{
			guard: "rule r when Changes exists { Changes[*].action != 'DELETE' }",
			rego:  `deny contains "x" if input.Changes[_].action == "DELETE"`,
		}, "resource"},
		"none": {rule{
			guard: removed + "rule r { %removed empty }",
			rego:  `deny contains "x" if { some i; input.Changes[i].certain; input.Changes[i].action == "DELETE" }`,
		}, "resource"},
		"loss": {eachChange("dataLoss == false", "c.dataLoss"), "stack"},
		"position": {rule{
			guard: "rule r { Changes[1].action != 'DELETE' }",
			rego:  `deny contains "x" if { some i, c in input.Changes; i > 0; c.action == "DELETE" }`,
		}, "stack"},
		"pair": {
			rule: rule{
				guard: "rule r when some Changes[*].action == 'UPDATE' { Changes[*].action != 'DELETE' }",
				rego: `deny contains "x" if {
					input.Changes[_].action == "UPDATE"
					some c in input.Changes
					c.action == "DELETE"
					c.certain
				}`,
			},
			scope: "stack",
		},
	} {
		t.Run(name, func(t *testing.T) {
			x.rule.inBothLanguages(t, func(t *testing.T, e *evaluator.Evaluator) {
				got := e.Rules(evaluator.Request{})[0].Scope
				if got != x.scope {
					t.Errorf("the scope is %s", got)
				}
				r := request(strings.Replace(oneTable, "PAY_PER_REQUEST", "PROVISIONED", 1), nil, previous(twoTables))
				d := decide(t, e, r)
				expect(t, d, "fail Dropped")
				expect(t, decide(t, e, resourceEvent(table, "{}")), "pass")
			})
		})
	}
}

func TestGuardRuleThatParsesAllContextsAtOnce(t *testing.T) {
	t.Parallel()
	e := compile(t, files{"names.guard": `
		let updated = Changes[ action == 'UPDATE' ]
		rule names when %updated !empty {
			let after = json_parse(%updated.afterContext)
			%after.Properties.TableName == 'kept'
		}`})
	d := decide(t, e, request(strings.Replace(oneTable, ": kept", ": other", 1), nil, previous(twoTables)))
	expect(t, d, "fail Kept")
}

func TestARuleMeetsEachOutcomeOfAnUndecidedCondition(t *testing.T) {
	t.Parallel()
	template := unsetP + "\nConditions: {Wanted: !Equals [!Ref P, a]}" +
		strings.Replace(oneTable, ": kept", ": other", 1) + "\n    Condition: Wanted"
	given := []fact{previous(oneTable + "\n    DeletionPolicy: Retain")}
	runExamples(t, []example{
		{name: "removed", rule: noRemoval, template: template, given: given, want: "unknown Kept"},
		{name: "replaced", rule: noReplacement, template: template, given: given, want: "unknown Kept"},
	})
}
