package evaluator_test

import (
	"strings"
	"testing"

	"github.com/cfngate/cfngate/bundles"
	"github.com/cfngate/cfngate/evaluator"
	"github.com/cfngate/cfngate/internal/eval/ruleset"
)

func native(kind, body string) string {
	return "# METADATA\n# custom: {id: x, types: [" + kind + "], with: {limit: 1}}\npackage x\n\n" +
		"p := input.Resource.Properties\n\ndeny contains \"m\" if {\n" + body + "\n}\n"
}

const (
	bucketType = "AWS::S3::Bucket"
	groupType  = "AWS::EC2::SecurityGroup"
	inBuckets  = "let b = Resources.*[ Type == 'AWS::S3::Bucket' ]\n"
)

// lintOf returns what is said of one policy, and whether its rule is dead.
func lintOf(t *testing.T, policy string) (notes string, isDead bool) {
	t.Helper()
	name := "policy.guard"
	if strings.Contains(policy, "package ") {
		name = "policy.rego"
	}
	compiled, err := evaluator.New(t.Context(),
		&bundles.Bundle{Files: []bundles.File{{Name: name, Body: []byte(policy)}}},
		evaluator.WithCacheDir(cacheDir))
	if err != nil {
		t.Fatalf("%v\n%s", err, policy)
	}
	defer func() { _ = compiled.Close(t.Context()) }()
	rules := (*ruleset.Set)(compiled)
	return strings.Join(rules.Notes(), "\n"), len(rules.Dead()) > 0
}

func TestMistakesThatKillARule(t *testing.T) {
	t.Parallel()
	const conftest = "package main\ndeny contains id if {\nsome id, r in input.Resources\n"
	for _, c := range [][2]string{
		{native(bucketType, `p.Versioning.Status == "Enabled"`), `did you mean "VersioningConfiguration"`},
		{native(bucketType, `p.Colour`), "AWS::S3::Bucket has no property Colour"},
		{native(bucketType, `p.BlockPublicAcls == false`), `"PublicAccessBlockConfiguration.BlockPublicAcls"`},
		{native(bucketType, `input.Resource.BucketName`), `did you mean "Properties.BucketName"`},
		{native(bucketType, `input.Properties.BucketName`), `did you mean "Resource.Properties"`},
		{native(bucketType, `input.resource.Properties`), `did you mean "Resource"`},
		{native(bucketType, `p.Arn`), "only AWS sets"},
		{native(bucketType, `p.VersioningConfiguration.Status == "suspended"`), `did you mean "Suspended"`},
		{native(bucketType, `p.VersioningConfiguration.Status in {"Off", "Disabled"}`), "one of Enabled, Suspended"},
		{native(bucketType, `p.VersioningConfiguration == "Suspended"`), "is an object"},
		{native(bucketType, `p.ObjectLockEnabled == "false"`), "is a boolean"},
		{native(bucketType, `p.Tags.Owner == "x"`), "Tags is a list"},
		{native(bucketType, `p.Tags[_].key == "x"`), `did you mean "Key"`},
		{native(bucketType, `p.BucketName.Prefix`), "is a string"},
		{native(bucketType, `startswith(p.Tags, "x")`), "takes a string"},
		{native(bucketType, `object.get(p, "Acl", "") == "PublicRead"`), "no property Acl"},
		{native(bucketType, `count([t | some t in p.Tag]) > 0`), `did you mean "Tags"`},
		{native(bucketType, `input.Resource.Type == "AWS::SQS::Queue"`), "never AWS::SQS::Queue"},
		{native(bucketType, `input.Resource.DeletionPolicy == "delete"`), `did you mean "Delete"`},
		{native(bucketType, `input.With.limits > 0`), `did you mean "limit"`},
		{native(bucketType, `input.Stack.AccountId == "1"`), `did you mean "Account"`},
		{native(bucketType, `input.Schema.Statefull`), `did you mean "Stateful"`},
		{native(bucketType, `input.HookContext.InvocationPoint == "DELETE"`), "DELETE_PRE_PROVISION"},
		{native(bucketType, `helper`) + "helper if p.Nope\nhelper if p.Never\n", "no property Never"},
		{native(bucketType, `some x in bad; x`) + "bad contains t if some t in p.Tagz\n", `did you mean "Tags"`},
		{native("AWS::S3::Buckets", `true`), `did you mean "AWS::S3::Bucket"`},
		{native(groupType, `p.SecurityGroupIngress.CidrIp == "0.0.0.0/0"`), "look in each of its items"},
		{native(groupType, "some r in p.SecurityGroupIngress\nr.FromPort == 22\nr.FromPort == 3389"), "cannot be both"},
		{native(groupType, `p.SecurityGroupIngress[_].FromPort == "ssh"`), "is an integer"},
		{native("AWS::IAM::Policy", `p.PolicyDocument.Statement[_].Effect == "allow"`), `did you mean "Allow"`},
		{native("AWS::IAM::Policy", `p.PolicyDocument.Statements[_]`), `did you mean "Statement"`},
		{"# METADATA\n# custom: {subject: change}\npackage x\ndeny if input.Change.action == \"Delete\"", `"DELETE"`},
		{"# METADATA\n# custom: {subject: change}\npackage x\ndeny if input.Change.replacement == true", "never true"},
		{"# METADATA\n# custom: {type: AWS::S3::Bucket}\npackage x\ndeny if input.Resource.Type", "custom.types"},
		{conftest + "r.Type == \"AWS::S3::bucket\"\n}", `did you mean "AWS::S3::Bucket"`},
		{conftest + "r.Type == \"AWS::EC2::Volume\"\nr.Encrypted == false\n}", `"Properties.Encrypted"`},
		{conftest + "r.Type == \"AWS::EC2::Volume\"\nr.Properties.Encryption == false\n}", "no property Encryption"},
		{conftest + "r.Type == \"AWS::EC2::Volume\"\nr.Type == \"AWS::S3::Bucket\"\n}", "never AWS::S3::Bucket"},
		{conftest + "}\ndenied contains 1 if true", "is never run"},
		{"let q = Resource.*[ Type == 'AWS::SQS::Queue' ]\nrule r when %q !empty { %q.Type exists }", `"Resources"`},
		{"rule r { Resources.*[ type == 'AWS::SQS::Queues' ].Properties.QueueName exists }", `"AWS::SQS::Queue"`},
		{"rule r { AWS::SQS::Queues { Properties.QueueName exists } }", `"AWS::SQS::Queue"`},
		{inBuckets + "rule r when %b !empty { %b.Properties.Website !exists }", "no property Website"},
		{inBuckets + "rule r { %b { when Properties.Logging exists { Type == 'x' } } }", "no property Logging"},
		{inBuckets + "rule r { %b { Properties.Acl !exists or Properties.Acl == 'x' } }", "no property Acl"},
		{inBuckets + "rule r { %b[ Properties.AccessControl == 'public-read' ] empty }", `did you mean "PublicRead"`},
		{inBuckets + "rule r { %b[ AccessControl == 'PublicRead' ] empty }", `"Properties.AccessControl"`},
	} {
		if notes, isDead := lintOf(t, c[0]); !isDead || !strings.Contains(notes, c[1]) {
			t.Errorf("dead: %v; got %q, want %q, for\n%s", isDead, notes, c[1], c[0])
		}
	}
}

func TestMistakesThatLeaveARuleAlive(t *testing.T) {
	t.Parallel()
	for _, c := range [][2]string{
		{native(bucketType, `not p.Versioning`), "no property Versioning"},
		{native(bucketType, `p.VersioningConfiguration.Status != "enabled"`), `did you mean "Enabled"`},
		{native(bucketType, `p.AccessControl in {"PublicRead", "PublicReadWirte"}`), `"PublicReadWrite"`},
		{native(bucketType, `object.get(p, "Acl", "none") == "none"`), "no property Acl"},
		{native(bucketType, `count([t | some t in p.Tag]) == 0`), `did you mean "Tags"`},
		{native(bucketType, `helper`) + "helper if p.Nope\nhelper if p.Tags\n", "no property Nope"},
		{inBuckets + "rule r when %b !empty { %b.Properties.Versioning exists }", "no property Versioning"},
	} {
		if notes, isDead := lintOf(t, c[0]); isDead || !strings.Contains(notes, c[1]) {
			t.Errorf("dead: %v; got %q, want %q, for\n%s", isDead, notes, c[1], c[0])
		}
	}
}

func TestSoundRulesGetNoWarning(t *testing.T) {
	t.Parallel()
	for _, policy := range []string{
		native("AWS::Teleport::Gate", `p.Anything.At.All == 1`),
		native("AWS::ApiGatewayV3::Api", `p.Name`),
		native("Custom::Thing", `p.Size > 1`),
		native("AWS::CloudFormation::CustomResource", `p.Size > 1`),
		native(`"*"`, `p.Tags.Owner`),
		native(bucketType+", AWS::SQS::Queue", `p.QueueName`),
		native(bucketType, `p.BucketName.Ref == "Name"`),
		native(bucketType, `input.Stack.Tags.Owner == "x"; input.With.limit > 0`),
		native("AWS::Lambda::Function", `p.Runtime in {"python2.7", "python4.0"}; p.Environment.Variables.X == "1"`),
		native(groupType, "p.SecurityGroupIngress[_].FromPort == 22\np.SecurityGroupIngress[_].FromPort == \"3389\""),
		native("AWS::IAM::Policy", `p.PolicyDocument.Statement.Effect == "Allow"`),
		native("AWS::RDS::DBInstance", `p.Port == 5432`),
		inBuckets + "rule r when %b !empty { %b.properties.object_lock_enabled == 'true' }",
		inBuckets + "rule r { %b.Properties.Tags[ Key == 'Owner' ].Value != '' }",
	} {
		if notes, _ := lintOf(t, policy); notes != "" {
			t.Errorf("got %q for\n%s", notes, policy)
		}
	}
}
