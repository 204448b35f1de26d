package change_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/change"
	"github.com/cfngate/cfngate/internal/cfn/parse"
)

const unknowns = `
Parameters:
  Env: {Type: String}
  Name: {Type: String}
  Size: {Type: String, AllowedValues: [«s, l¦l, m, s»]}
Conditions:
  IsProd: !Equals [!Ref Env, prod]
  IsLarge: !Equals [!Ref Size, l]
Mappings:
  Same: {«¦eu-west-1: {V: c}, »us-east-1: {V: a}, us-west-2: {V: b}}
  Edited: {us-east-1: {V: a}, us-west-2: {V: «b¦c»}}
  Each: {us-east-1: {V: «a¦c»}, us-west-2: {V: «b¦d»}}
`

const replacedTopic = "  T: {Type: AWS::SNS::Topic, Properties: {TopicName: «a¦b»}}"

func waitsFor(symbols string) string {
	return "R Modify (undecided) replaced=undecided loss=undecided " + symbols
}

func TestUnknownValues(t *testing.T) {
	t.Parallel()
	named := func(value string) string { return unknowns + lone(table, "TableName: "+value) }
	checkUpdates(t, []updateCase{
		{"the same expression", named("!Sub 'db-${Env}'"), nil},
		{"rewritten", named("«!Sub 'db-${Env}'¦!Join ['-', [db, !Ref Env]]»"), nil},
		{"another prefix", named("!Sub '«db¦orders»-${Env}'"), want(lost)},
		{"a suffix", named("!Sub '${Env}«¦-v2»'"), want(lost)},
		{"between symbols", named("!Sub '${Env}-«a¦b»-${Name}'"), want(lost)},
		{"longer around the same symbols", named("!Sub '«${Env}-${Name}¦${Name}-x-${Env}»'"), want(lost)},
		{"a literal that it cannot equal", named("«db¦!Sub 'db-${Env}'»"), want(lost)},
		{"a literal that it can", named("«db-prod¦!Sub 'db-${Env}'»"), want(waitsFor("<parameter Env>"))},
		{"another parameter", named("!Ref «Env¦Name»"), want(waitsFor("<parameter Env> <parameter Name>"))},
		{"another import", named("!ImportValue «a¦b»"), want(waitsFor("<import a> <import b>"))},
		{"more allowed values", named("!Sub 'db-${Size}'"), nil},
		{"a condition on them", named("!If [IsLarge, a, b]"), nil},
		{"an edit for each", named("!Sub '«a¦b»-${Size}'"), want(lost)},
		{"one branch", named("!If [IsProd, «a¦b», c]"), want(waitsFor("<parameter Env>"))},
		{"both branches", named("!If [IsProd, «a, b¦b, a»]"), want(lost)},
		{"another condition", named("!If [«IsProd¦IsLarge», a, b]"),
			want(waitsFor("<parameter Env> <parameter Size>"))},
		{"a mapping grows", named("!FindInMap [Same, !Ref AWS::Region, V]"), nil},
		{"a key leaves the default", named("!FindInMap [Same, !Ref AWS::Region, V, DefaultValue: z]"),
			want(waitsFor("<AWS::Region>"))},
		{"one entry", named("!FindInMap [Edited, !Ref AWS::Region, V]"), want(waitsFor("<AWS::Region>"))},
		{"every entry", named("!FindInMap [Each, !Ref AWS::Region, V]"), want(lost)},
		{"encoded", named("{Fn::Base64: !Sub 'echo «a¦b» ${Env}'}"), want(lost)},
		{"beside a certain edit", unknowns + lone(table, "TableName: !Ref «Env¦Name», BillingMode: «a¦b»"),
			want("R Modify replaced=undecided loss=undecided <parameter Env> <parameter Name>")},
		{"retained whatever it is", unknowns + lone(table, "TableName: !Ref «Env¦Name»", "UpdateReplacePolicy: Retain"),
			want("R Modify (undecided) replaced=undecided kept=Retain <parameter Env> <parameter Name>")},
		{"its reader", unknowns + lone(database, "KmsKeyId: !Ref T") +
			"  T: {Type: AWS::SNS::Topic, Properties: {TopicName: !Ref «Env¦Name»}}",
			want(waitsFor("<parameter Env> <parameter Name>"),
				"T Modify (undecided) replaced=undecided <parameter Env> <parameter Name>")},
		{"read in one branch",
			unknowns + lone(database, "KmsKeyId: !If [IsProd, !Ref T, !Ref AWS::NoValue]") + replacedTopic,
			want(waitsFor("<parameter Env>"), "T Modify replaced=certain")},
		{"read in both", unknowns + lone(database, "KmsKeyId: !If [IsProd, !Ref T, !Sub '${T}-x']") + replacedTopic,
			want(lost, "T Modify replaced=certain")},
		{"read beside a choice", unknowns + lone(database, "KmsKeyId: !Sub '${Size}-${T}'") + replacedTopic,
			want(lost, "T Modify replaced=certain")},
		{"an optional item", unknowns + lone(table, "Tags: [{Key: a}«¦, !If [IsProd, {Key: b}, !Ref AWS::NoValue]»]"),
			want("R Modify (undecided) <parameter Env>")},
		{"beside an optional item", unknowns +
			lone(table, "Tags: [!If [IsProd, {Key: b}, !Ref AWS::NoValue], {Key: a, Value: «1¦2»}]"), want("R Modify")},
	})
}

func TestUndecidedConditions(t *testing.T) {
	t.Parallel()
	const renamedInside = "--- child\nResources: {T: {Type: AWS::DynamoDB::Table, Properties: {TableName: «a¦b»}}}"
	checkUpdates(t, []updateCase{
		{"unchanged", unknowns + lone(table, "", "Condition: IsLarge"), nil},
		{"edited", unknowns + lone(table, "TableName: «a¦b»", "Condition: IsProd"), want(waitsFor("<parameter Env>"))},
		{"a branch it never takes", unknowns + lone(table, "TableName: !If [IsProd, a, «b¦c»]", "Condition: IsProd"),
			nil},
		{"removed", unknowns + removed(table, "", "Condition: IsProd"),
			want("R Remove (undecided) loss=undecided <parameter Env>")},
		{"attached", unknowns + lone(table, "", "«¦Condition: IsProd»"),
			want("R Remove (undecided) loss=undecided <parameter Env>")},
		{"attached and edited", unknowns + lone(table, "BillingMode: «a¦b»", "«¦Condition: IsProd»"),
			want("R Remove (undecided) or=[Modify] loss=undecided <parameter Env>")},
		{"kept if removed, but not if replaced",
			unknowns + lone(table, "TableName: «a¦b»", "DeletionPolicy: Retain", "Condition: «IsProd¦IsLarge»"),
			want("R Modify (undecided) or=[Add Remove] replaced=undecided loss=undecided " +
				"<parameter Env> <parameter Size>")},
		{"inside a nested stack",
			unknowns + lone("CloudFormation::Stack", "TemplateURL: child", "Condition: IsProd") + renamedInside,
			want("R Modify (undecided) <parameter Env>",
				"R/T Modify (undecided) replaced=undecided loss=undecided <parameter Env>")},
		{"attached to a nested stack",
			unknowns + lone("CloudFormation::Stack", "TemplateURL: child", "«¦Condition: IsProd»") + renamedInside,
			want("R Remove (undecided) or=[Modify] <parameter Env>",
				"R/T Remove (undecided) or=[Modify] loss=undecided <parameter Env>")},
		{"detached", unknowns + lone(table, "", "«Condition: IsProd¦»"), want("R Add (undecided) <parameter Env>")},
		{"made a macro's", "Resources:\n  «R: {Type: AWS::S3::Bucket}¦Fn::Transform: {Name: M}»",
			want("R Remove (undecided) loss=undecided <the output of macro M>")},
		{"beside a macro", "Transform: M\n" + removed(table, ""), want("R Remove loss=certain")},
	})
}

func TestTooManyChoicesAreUndecided(t *testing.T) {
	t.Parallel()
	var conditions, items []string
	for i := range 40 {
		conditions = append(conditions, fmt.Sprintf("C%d: !Equals [!Ref P, v%[1]d]", i))
		items = append(items, fmt.Sprintf("!If [C%d, «a¦b»%[1]d, !Ref AWS::NoValue]", i))
	}
	template := "Parameters: {P: {Type: String}}\nConditions: {" + strings.Join(conditions, ", ") + "}\n" +
		lone("Lambda::Function", "Layers: ["+strings.Join(items, ", ")+"]")
	checkUpdates(t, []updateCase{{"forty", template, want("R Modify (undecided) <parameter P>")}})
}

func TestPoliciesSeeUndecidedLossAsUnknown(t *testing.T) {
	t.Parallel()
	template := unknowns + lone(table, "TableName: !If [IsProd, «a¦b», c], BillingMode: «a¦b»")
	document := change.Entries(predicted(t, template).Changes, nil, nil)[0]
	if loss := document.Get("dataLoss"); !loss.IsChoice() || loss.Symbols()[0].Name != "parameter Env" {
		t.Errorf("dataLoss is %s", loss.JSON())
	}
	document = change.Entries(predicted(t, lone(table, "TableName: «a¦b»")).Changes, nil, nil)[0]
	loss := document.Get("dataLoss")
	if !loss.Is(cfn.Bool) || loss.Text != "true" || document.Get("replacement").Text != "True" {
		t.Errorf("got %s", document.JSON())
	}
}

// What is said without the parameters' values must hold for every value that they are then given.
func TestUnknownsAgreeWithKnownValues(t *testing.T) {
	t.Parallel()
	expressions := []string{
		"a", "ab", "!Ref AWS::NoValue", "!Ref P", "!Ref Q", "!Ref C",
		"!Sub 'a${P}'", "!Sub '${P}a'", "!Sub '${P}${Q}'", "!Sub '${Q}b${P}'", "!Sub 'a${C}'",
		"!If [PIsA, a, b]", "!If [PIsA, !Ref Q, !Ref AWS::NoValue]", "!If [CIsA, b, a]", "!FindInMap [M, !Ref C, V]",
		"{Fn::Base64: !Ref P}", "{Fn::Base64: !Sub 'a${P}'}",
		"[a, b]", "[b, a]", "[!Ref P, b]", "[!Ref Q, !Ref P]", "[a, !If [PIsA, b, !Ref AWS::NoValue]]",
		"[!If [CIsA, a, !Ref AWS::NoValue], b]", "[a]", "!Split [',', !Ref P]",
		"{Name: !Ref P}", "[{Name: a}, {Name: !Ref Q}]", "[{Name: b}, {Name: a}]",
	}
	chance := func(before, after string, defaults ...any) change.Likelihood {
		const sections = `
Parameters: {P: {Type: String, %s}, Q: {Type: String, %s}, C: {Type: String, AllowedValues: [a, b], %s}}
Conditions: {PIsA: !Equals [!Ref P, a], CIsA: !Equals [!Ref C, a]}
Mappings: {M: {a: {V: b}, b: {V: a}}}
`
		template := fmt.Sprintf(sections, defaults...) + lone("Not::Known", "V: «"+before+"¦"+after+"»")
		return append(predicted(t, template).Changes, change.Change{})[0].Chance
	}
	for i, before := range expressions {
		for _, after := range expressions[i:] {
			said := chance(before, after, "", "", "")
			if said == change.Undecided {
				continue
			}
			for _, values := range [][3]string{
				{"a", "a", "a"}, {"a", "b", "b"}, {"b", "a", "a"}, {"b", "b", "b"}, {"", "a", "b"}, {"a,b", "", "a"},
			} {
				got := chance(before, after, "Default: '"+values[0]+"'", "Default: '"+values[1]+"'",
					"Default: "+values[2])
				if got != said {
					t.Errorf("%s to %s is %s, but with %q it is %s", before, after, said, values, got)
				}
			}
		}
	}
}

func TestASettingThatIsNotKnownLeavesItsEffectUndecided(t *testing.T) {
	t.Parallel()
	const open = "R Modify replaced=undecided loss=undecided"
	const mayBeLost = "R Modify replaced=certain loss=undecided"
	domain := func(policy string) string {
		return unknowns + lone("OpenSearchService::Domain", "EngineVersion: «a¦b»", "UpdatePolicy: "+policy)
	}
	moved := func(multiAZ string) string {
		return unknowns + lone(database, "AvailabilityZone: «a¦b», MultiAZ: "+multiAZ)
	}
	instance := func(cluster string) string {
		return unknowns + lone(database, "DBInstanceIdentifier: «a¦b», DBClusterIdentifier: "+cluster)
	}
	checkUpdates(t, []updateCase{
		{"a switch", domain("{EnableVersionUpgrade: !Ref Env}"), want(open + " <parameter Env>")},
		{"a policy in one branch", domain("!If [IsProd, {EnableVersionUpgrade: true}, !Ref AWS::NoValue]"),
			want(open + " <parameter Env>")},
		{"off in both branches", domain("{EnableVersionUpgrade: !If [IsProd, false, !Ref AWS::NoValue]}"),
			want(likely)},
		{"a property", moved("!Ref Env"), want(open + " interrupts <parameter Env>")},
		{"an unknown beside the setting", unknowns + lone("Batch::ComputeEnvironment",
			"ComputeResources: {Type: EC2, ImageId: «a¦b», Subnets: [!Ref Name]}"), want("R Modify replaced=likely")},
		{"a cluster in both branches", instance("!If [IsProd, a, !Sub 'db-${Name}']"),
			want("R Modify replaced=certain")},
		{"a cluster in one branch", instance("!If [IsProd, a, '']"), want(mayBeLost + " <parameter Env>")},
		{"a cluster's name that may be empty", instance("!Ref Name"), want(mayBeLost + " <parameter Name>")},
		{"an engine that needs a cluster", instance("!Ref Name, Engine: aurora-mysql"),
			want("R Modify replaced=certain")},
		{"engines that all need one", instance("!Ref Name, Engine: !If [IsProd, aurora, !Sub 'aurora-${Name}']"),
			want("R Modify replaced=certain")},
		{"a deployment that may retain", unknowns + "Resources: {R: {Type: Custom::CDKBucketDeployment, Properties: " +
			"{DestinationBucketName: «a¦b», RetainOnDelete: !Ref Env}}}",
			want("R Modify replaced=possible loss=undecided <parameter Env>")},
	})
}

func TestAChangeSetThatHidesSuchASettingIsUndecidedToo(t *testing.T) {
	t.Parallel()
	root, err := parse.Document([]byte(`Changes:
- ResourceChange:
    {Action: Modify, LogicalResourceId: R, ResourceType: AWS::RDS::DBInstance, Replacement: Conditional,
     BeforeContext: {Properties: {AvailabilityZone: a, MultiAZ: '****'}},
     AfterContext: {Properties: {AvailabilityZone: b, MultiAZ: '****'}},
     Details: [{Target: {Attribute: Properties, Name: AvailabilityZone, RequiresRecreation: Conditionally}}]}
`))
	if err != nil {
		t.Fatal(err)
	}
	set, err := change.ReadSet(change.Saved{Root: root}, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	const expected = "R Modify replaced=undecided loss=undecided interrupts <a NoEcho parameter>"
	if got := summary(&set.Changes[0]); got != expected {
		t.Errorf("got %s, want %s", got, expected)
	}
}

func TestUnknownsThatDifferOnlyInTheirKeysAreNotTheSame(t *testing.T) {
	t.Parallel()
	output := lone("DynamoDB::Table",
		"TableName: {Fn::GetStackOutput: {«StackName¦OutputName»: a, «OutputName¦StackName»: b}}")
	selected := func(items string) string {
		return unknowns + lone("SQS::Queue", "RedrivePolicy: !Select [!Ref Name, "+items+"]")
	}
	checkUpdates(t, []updateCase{
		{"another stack's output", output,
			want("R Modify (undecided) replaced=undecided loss=undecided <stack output a/b> <stack output b/a>")},
		{"a mapping", selected("[{«A¦B»: x}, y]"), want("R Modify (undecided) <parameter Name>")},
		{"a list", selected("«[[x], y]¦[[x, y]]»"), want("R Modify (undecided) <parameter Name>")},
	})
}
