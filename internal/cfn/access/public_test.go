package access_test

import (
	"strings"
	"sync"
	"testing"

	"github.com/cfngate/cfngate/internal/cfn/access"
	"github.com/cfngate/cfngate/internal/cfn/symbolic"
)

const (
	bucketPolicy = `B: {Type: AWS::S3::Bucket}, T: {Type: AWS::SNS::Topic}, Ip: {Type: AWS::EC2::EIP},
		R: {Type: AWS::S3::BucketPolicy, Properties: {Bucket: !Ref B, PolicyDocument: {Statement: [@]}}}`
	anyone       = `Effect: Allow, Principal: "*", Action: "s3:GetObject", Resource: !Sub "${B.Arn}/*"`
	denyOutside  = `Effect: Deny, Principal: "*", Condition: {StringNotEquals: {"aws:PrincipalOrgID": o-abc123}}`
	bucketToTest = `B: {Type: AWS::S3::Bucket}, T: {Type: AWS::SNS::Topic}, Ip: {Type: AWS::EC2::EIP},
		R: {Type: AWS::S3::BucketPolicy, Properties: {Bucket: !Ref B, PolicyDocument: {Version: "2012-10-17",
		Statement: [{` + anyone + `, Condition: @}]}}}`
)

func TestOnlyWhatAStrangerCannotChooseKeepsAPolicyPrivate(t *testing.T) {
	t.Parallel()
	check(t, (*access.Stack).Public, bucketToTest, map[string][]string{
		"no": {
			`{StringEquals: {"AWS:SourceOwner": 444455556666}}`,
			`{stringequals: {"aws:PrincipalOrgID": o-abc123}, Bool: {"aws:SecureTransport": true}}`,
			`{"ForAnyValue:StringLike": {"aws:PrincipalOrgPaths": ["o-abc123/*"]}}`,
			`{"ForAnyValue:StringLike": {"aws:PrincipalOrgPaths": "*/ou-ab12-11111111/*"}}`,
			`{"ForAllValues:StringLike": {"aws:PrincipalOrgPaths": "o-abc123/*"},
				"Null": {"aws:PrincipalOrgPaths": false}}`,
			`{StringEqualsIfExists: {"aws:SourceVpc": vpc-1}, "Null": {"aws:sourcevpc": false}}`,
			`{StringEquals: {"s3:AccessPointNetworkOrigin": VPC}}`,
			`{StringLike: {"s3:DataAccessPointArn": "arn:aws:s3:*:111122223333:accesspoint/*"}}`,
			`{StringLike: {"aws:PrincipalAccount": "*444455556666*"}}`,
			`{StringLike: {"aws:userid": "AROAEXAMPLEID1234567:*"}}`,
			`{StringEquals: {"aws:ResourceAccount": "${aws:PrincipalAccount}"}}`,
			`{StringEquals: {"aws:PrincipalOrgID": "${aws:ResourceOrgID}"}}`,
			`{IpAddress: {"aws:SourceIp": [203.0.113.0/24, "2001:db8::/32", !Sub "${Ip}/32"]}}`,
			`{ArnLike: {"aws:SourceArn": "arn:aws:sns:*:111122223333:*"}}`,
			`{ArnLike: {"aws:PrincipalArn": !Sub "arn:*:iam::${Digits}:role/*"}}`,
			`{ArnLike: {"aws:SourceArn": ["arn:aws:s3:::logs", "arn:aws:s3:*:*:logs", !Ref T, !GetAtt B.Arn]}}`,
			`{StringEquals: {"aws:PrincipalAccount": !Ref Text}}`,
			`{Bool: {"aws:PrincipalIsAWSService": true}}`,
			`{StringLike: {"aws:SourceIp": "203.0.113.*"}}`, `{StringEquals: {"aws:SourceVpc": []}}`,
			`{StringLike: {"aws:SourceArn": !Sub "arn:aws:*:${Digits}:*"}}`,
			`{ArnLike: {"aws:SourceArn": !Sub "arn:aws:sns:${Name}:111122223333:*"}}`,
		},
		"yes": {
			`{}`, `{Bool: {"aws:SecureTransport": "true"}}`, `{StringLike: {"aws:Referer": "https://example.com/*"}}`,
			`{StringNotEquals: {"aws:PrincipalAccount": "111122223333"}}`,
			`{StringEqualsIfExists: {"aws:SourceAccount": "111122223333"}}`,
			`{StringEqualsIfExists: {"aws:PrincipalAccount": "111122223333"}}`,
			`{"ForAllValues:StringEquals": {"aws:PrincipalOrgID": o-abc123}}`,
			`{StringLike: {"aws:PrincipalOrgID": "o-*"}}`, `{StringLike: {"aws:SourceAccount": ["111122223333", "*"]}}`,
			`{StringEquals: {"s3:AccessPointNetworkOrigin": Internet}}`,
			`{IpAddress: {"aws:SourceIp": [203.0.113.0/24, 0.0.0.0/1]}}`, `{IpAddress: {"aws:SourceIp": "2000::/16"}}`,
			`{NotIpAddress: {"aws:SourceIp": 203.0.113.0/24}}`,
			`{StringLike: {"aws:userid": "AROA*"}}`, `{StringLike: {"aws:userid": "*:admin@example.com"}}`,
			`{StringLike: {"aws:PrincipalArn": "*:role/Admin"}}`,
			`{StringLike: {"aws:PrincipalArn": "*444455556666*"}}`,
			`{StringLike: {"aws:PrincipalAccount": "????????????"}}`, `{StringLike: {"aws:PrincipalAccount": "4444*"}}`,
			`{"ForAnyValue:StringLike": {"aws:PrincipalOrgPaths": "o-*/*"}}`,
			`{StringEquals: {"aws:ResourceAccount": "111122223333"}}`, `{StringEquals: {"aws:PrincipalTag/team": a}}`,
			`{ArnEquals: {"aws:SourceArn": "arn:aws:sns:*:*:topic"}}`,
			`{ArnEquals: {"aws:SourceArn": "arn:aws:sns:*"}}`,
			`{ArnEquals: {"aws:SourceArn": "arn:aws:s3:::logs-*"}}`,
			`{ArnEquals: {"aws:SourceArn": "arn:aws:s3:us-east-1:*:accesspoint/data"}}`,
			`{ArnLike: {"aws:PrincipalArn": "arn:aws:iam::*:role/Admin"}}`,
			`{ArnLike: {"aws:SourceArn": !Sub "arn:aws:sns:${Name}:*:*"}}`,
			`{StringLike: {"aws:SourceArn": !Sub "arn:aws:sns:${Name}*"}}`,
			`{StringLike: {"aws:SourceIp": "*"}}`, `{NumericGreaterThan: {"aws:SourceAccount": 1}}`,
			`{"ForAllValues:StringEquals": {"aws:TagKeys": []}}`, `{StringEqualsIfExists: {"aws:SourceVpc": []}}`,
		},
		"unknown": {
			`{StringLike: {"aws:SourceArn": !Sub "arn:aws:*:${Text}:*"}}`,
			`{StringLike: {"aws:SourceVpc": !Ref Text}}`, `{IpAddress: {"aws:SourceIp": !Ref Text}}`,
			`!If [Maybe, {StringEquals: {"aws:SourceVpc": vpc-1}}, !Ref AWS::NoValue]`,
			`{StringEquals: {"aws:SourceVpc": !If [Maybe, vpc-1, !Ref AWS::NoValue]}}`,
			`{StringIsLike: {"aws:SourceVpc": vpc-1}}`, `{IpAddress: {"aws:SourceIp": !Sub "${Text}/1"}}`,
		},
	})
}

func TestADenyCountsAsFarAsItReaches(t *testing.T) {
	t.Parallel()
	check(t, (*access.Stack).Public, bucketPolicy, map[string][]string{
		"no": {
			`{` + anyone + `}, {` + denyOutside + `, Action: "s3:*", Resource: !Sub "arn:aws:s3:::${B}/*"}`,
			`{Effect: Allow, Principal: "*", Action: "*", Resource: "*"},
			 {` + denyOutside + `, Action: "s3:*", Resource: [!GetAtt B.Arn, !Sub "${B.Arn}/*"]}`,
			`{` + anyone + `}, {Effect: Deny, NotPrincipal: {AWS: "444455556666"}, Action: "s3:*", Resource: "*"}`,
			`!If [Maybe, {` + anyone + `}, !Ref AWS::NoValue],
			 !If [Maybe, {` + denyOutside + `, Action: "*", Resource: "*"}, !Ref AWS::NoValue]`,
			`{Effect: Allow, Principal: {AWS: [!Ref Digits, !Sub "arn:aws:iam::${Text}:root"]}, Action: "*",
				Resource: "*"}`,
		},
		"yes": {
			`{` + anyone + `}, {` + denyOutside + `, Action: "s3:Put*", Resource: "*"}`,
			`{` + anyone + `}, {` + denyOutside + `, Action: "s3:*", Resource: !GetAtt B.Arn}`,
			`{` + anyone + `}, {Effect: Deny, Principal: "*", Action: "*", Resource: "*",
			 Condition: {Bool: {"aws:SecureTransport": false}}}`,
			`{` + anyone + `}, {Effect: Allow, Principal: {AWS: !Ref Text}, Action: "*", Resource: "*"}`,
			`{Effect: Allow, NotPrincipal: {AWS: "444455556666"}, Action: "*", Resource: "*"}`,
			`{Effect: allow, Principal: "*", Action: "*", Resource: "*"}`,
			`{` + anyone + `}, {Effect: Deny, Principal: "*", Action: "*", Resource: "*",
			 Condition: {"ForAnyValue:StringNotEquals": {"aws:TagKeys": []}}}`,
		},
		"unknown": {
			`{Effect: Allow, Principal: {AWS: !Ref Text}, Action: "*", Resource: "*"}`,
			`{` + anyone + `}, !If [Maybe, {` + denyOutside + `, Action: "*", Resource: "*"}, !Ref AWS::NoValue]`,
		},
	})
}

func TestADenyOnAnotherResourceDoesNotCount(t *testing.T) {
	t.Parallel()
	queues := func(queue, denied string) string {
		return resource("Q", "SQS::Queue") + resource("Another", "SQS::Queue") + resource("R", "SQS::QueuePolicy",
			"Queues: ["+queue+"]", documentOf(may("sqs:*", "*", toEveryone), mayNot("sqs:*", denied, toEveryone)))
	}
	const url = `"https://sqs.eu-west-1.amazonaws.com/111122223333/orders"`
	check(t, (*access.Stack).Public, "@", map[string][]string{
		"no": {
			queues("!Ref Q", "!GetAtt Q.Arn"), queues(url, "arn:aws:sqs:*:*:ord*"), queues("!Ref Text", "!Ref Other"),
		},
		"yes": {
			queues("!Ref Q", "!GetAtt Another.Arn"), queues("!Ref Q", "arn:aws:sns:*:*:*"),
			queues(url, "arn:aws:sqs:eu-west-1:111122223333:refunds"),
		},
	})
}

func TestAWildcardBeforeTheOwnerAdmitsEveryone(t *testing.T) {
	t.Parallel()
	const role = `R: {Type: AWS::IAM::Role, Properties: {AssumeRolePolicyDocument: {Statement: [{Effect: Allow,
		Principal: {Federated: "arn:aws:iam::111122223333:oidc-provider/gitlab.com"},
		Action: "sts:AssumeRoleWithWebIdentity", Condition: {StringLike: {"gitlab.com:sub": "@"}}}]}}}`
	check(t, (*access.Stack).OpenFederation, role, map[string][]string{
		"no":  {"project_path:acme/*"},
		"yes": {"project*", "project_path*", "project_path:acme*"},
	})
}

func TestATokenMustComeFromSomeoneInParticular(t *testing.T) {
	t.Parallel()
	const role = `Github: {Type: AWS::IAM::OIDCProvider,
		Properties: {Url: "https://token.actions.githubusercontent.com"}},
		R: {Type: AWS::IAM::Role, Properties: {AssumeRolePolicyDocument: {Statement: [{Effect: Allow,
		Principal: {Federated: !Ref Github}, Action: "sts:AssumeRoleWithWebIdentity", Condition: @}]}}}`
	const subject = `"token.actions.githubusercontent.com:sub"`
	check(t, (*access.Stack).OpenFederation, role, map[string][]string{
		"no": {
			`{StringLike: {` + subject + `: "repo:acme/*"}}`, `{StringLikeIfExists: {` + subject +
				`: "repo:acme/a:*"}}`,
			`{StringEquals: {` + subject + `: "repository_owner_id:42"}}`, `{StringEquals: {` + subject +
				`: !Ref Text}}`,
			`{StringEquals: {"gitlab.com:sub": "project_path:acme/a"}}`, // which no token of GitHub's has
		},
		"yes": {
			`{StringLike: {` + subject + `: ["repo:acme/*", "repo:*/shop:*"]}}`,
			`{StringEquals: {` + subject + `: "environment:production"}}`,
			`{StringEqualsIfExists: {"gitlab.com:sub": "project_path:acme/a"}}`,
			`{StringNotLike: {` + subject + `: "repo:rival/*"}}`,
		},
		"unknown": {`{StringLike: {` + subject + `: !Sub "repo:${Text}/shop:*"}}`},
	})
}

const queuePolicy = `T: {Type: AWS::SNS::Topic}, R: {Type: AWS::SQS::QueuePolicy, Properties: {Queues: [q],
	PolicyDocument: {Statement: [{Effect: Allow, Action: "sqs:SendMessage", Resource: "*", @}]}}}`

func TestAServiceMustActForSomeoneInParticular(t *testing.T) {
	t.Parallel()
	const sns = `Principal: {Service: sns.amazonaws.com}`
	check(t, (*access.Stack).ConfusedDeputies, queuePolicy, map[string][]string{
		"no": {
			sns + `, Condition: {ArnEquals: {"aws:SourceArn": !Ref T}}`,
			sns + `}, {Effect: Deny, Principal: "*", Action: "sqs:*", Resource: "arn:aws:sqs:eu-west-1:111122223333:q",
			 Condition: {StringNotEquals: {"aws:SourceAccount": "111122223333"}}`,
		},
		"yes": {sns, sns + `, Condition: {StringEqualsIfExists: {"aws:SourceVpc": vpc-1}}`},
	})
}

func TestAnOutsiderIsFoundWhereverItIsNamed(t *testing.T) {
	t.Parallel()
	ask := func(s *access.Stack, pc *symbolic.PathCondition, id string) []access.Grant {
		return s.Outsiders(pc, id, []string{"444455556666"}, []string{"*"})
	}
	const butDenies = `}, {Effect: Deny, Action: "*", Resource: "*", `
	unless := func(account string) string {
		return butDenies + `Principal: "*", Condition: {StringNotEquals: {"aws:PrincipalAccount": ` + account + `}}`
	}
	check(t, ask, queuePolicy, map[string][]string{
		"no": {
			`Principal: "*"` + unless("444455556666"), `Principal: {AWS: "444455556666"}` + unless("999988887777"),
			`Principal: "*", Condition: {ArnEquals: {"aws:SourceArn": !Ref T}}` + unless("999988887777"),
			`Principal: "*", Condition: {ArnLike: {"aws:SourceArn": !Sub "arn:aws:sns:${Name}:*:*"}}`,
			`Principal: {AWS: ["444455556666", "arn:aws:iam::111122223333:role/a"]}`,
			`Principal: "*", Condition: {ArnEquals: {"aws:SourceArn": !Ref T}}`,
			`Principal: {AWS: "999988887777"}}, {Effect: Deny, Principal: "*", Action: "*", Resource: "*",
			 Condition: {StringNotEquals: {"aws:PrincipalAccount": "444455556666"}}`,
		},
		"yes": {
			`Principal: {AWS: "arn:aws:sts::999988887777:assumed-role/a/b"}`, `Principal: {CanonicalUser: abc}`,
			`Principal: "*", Condition: {ArnLike: {"aws:PrincipalArn": "arn:aws:iam::999988887777:role/*"}}`,
			`Principal: "*", Condition: {StringLike: {"aws:PrincipalArn": "arn:aws:iam::999988887777*"}}`,
			`Principal: "*", Condition: {StringLike: {"aws:PrincipalAccount": "*999988887777*"}}`,
			`Principal: "*", Condition: {ArnLike: {"lambda:SourceFunctionArn": "arn:aws:lambda:*:999988887777:*"}}`,
			`Principal: "*"` + unless("999988887777"),
			`Principal: "*"` + butDenies + `NotPrincipal: {AWS: "999988887777"}`,
		},
		"unknown": {`Principal: {AWS: !Ref Digits}`, `Principal: "*"` + unless("!Ref Digits")},
	})
}

func TestAnAccountThatADenySparesIsAnOutsiderUnlessTheAllowSaysWhoCalls(t *testing.T) {
	t.Parallel()
	ask := func(s *access.Stack, pc *symbolic.PathCondition, id string) []access.Grant {
		return s.Outsiders(pc, id, []string{"444455556666", "o-ours123456"}, []string{"*"})
	}
	sparing := func(key string) string {
		return `}, {Effect: Deny, Action: "*", Resource: "*", Principal: "*",
			Condition: {StringNotEquals: {"` + key + `": [111122223333, 999988887777]}}`
	}
	caller, source := sparing("aws:PrincipalAccount"), sparing("aws:SourceAccount")
	everyoneIf := func(operator, key, value string) string {
		return `Principal: "*", Condition: {` + operator + `: {"` + key + `": "` + value + `"}}`
	}
	const sns = `Principal: {Service: sns.amazonaws.com}`
	check(t, ask, "B: {Type: AWS::S3::Bucket}, "+queuePolicy, map[string][]string{
		"no": {
			everyoneIf("StringEquals", "aws:PrincipalOrgID", "o-ours123456") + caller,
			everyoneIf("StringEquals", "kms:CallerAccount", "444455556666") + caller,
			everyoneIf("ArnLike", "aws:PrincipalArn", "arn:aws:iam::444455556666:role/*") + caller,
			everyoneIf("ArnEquals", "aws:SourceArn", "arn:aws:s3:::uploads") + caller,
			sns + `, Condition: {ArnEquals: {"aws:SourceArn": !Ref T}}` + source,
			everyoneIf("StringEquals", "aws:SourceVpce", "vpce-1") +
				strings.Replace(caller, `"*"`, "sqs:PurgeQueue", 1),
			sns + `, Condition: {ArnEquals: {"aws:SourceArn": !GetAtt B.Arn}}` + source,
			sns + caller, `Principal: {AWS: "444455556666"}` + source,
		},
		"yes": {
			everyoneIf("StringEquals", "aws:SourceVpce", "vpce-1") + caller,
			everyoneIf("IpAddress", "aws:SourceIp", "203.0.113.0/24") + caller,
			everyoneIf("StringEquals", "aws:VpceAccount", "111122223333") + caller,
			everyoneIf("StringEquals", "s3:DataAccessPointAccount", "111122223333") + caller,
			everyoneIf("StringNotEquals", "aws:PrincipalAccount", "444455556666") + caller,
			everyoneIf("StringEqualsIfExists", "aws:SourceAccount", "111122223333") + caller,
			everyoneIf("ArnEquals", "aws:SourceArn", "arn:aws:s3:::uploads") + source,
			everyoneIf("StringLike", "aws:PrincipalArn", "*111122223333*") + caller,
			sns + source,
		},
	})
}

func TestAnUnknownRangeHasTheSameExampleInEveryRun(t *testing.T) {
	t.Parallel()
	template := strings.Replace(queuePolicy, "@",
		`Principal: {AWS: "999988887777"}, Condition: {IpAddress: {"aws:SourceIp": !Sub "10.${Name}.0.0/16"}}`, 1)
	_, proof := answer(access.NewStack(resolve(t, template), nil),
		func(s *access.Stack, pc *symbolic.PathCondition, id string) []access.Grant {
			return s.Outsiders(pc, id, nil, []string{"*"})
		})
	if want := "aws:SourceIp = 198.18.41.168"; !strings.Contains(proof, want) {
		t.Errorf("got %s, want %s in it", proof, want)
	}
}

// The race detector is what can fail this test in most runs.
func TestIsSharedCanBeAskedFromManyGoroutines(t *testing.T) {
	t.Parallel()
	s := access.NewStack(resolve(t, `Q: {Type: AWS::SQS::Queue}, `+strings.NewReplacer(
		"[q]", "[!Ref Q]", "@", `Principal: {AWS: "999988887777"}`).Replace(queuePolicy)), nil)
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			if !s.IsShared("Q") || s.IsShared("T") {
				t.Error("only Q is shared")
			}
		})
	}
	group.Wait()
}
