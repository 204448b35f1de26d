package access_test

import (
	"strings"
	"testing"

	"github.com/cfngate/cfngate/internal/cfn/access"
)

func allow(action, resource string, more ...string) string {
	return `{Effect: Allow, Action: ` + action + `, Resource: ` + resource + strings.Join(more, "") + `}`
}

func inline(statements string) string {
	return `Policies: [{PolicyName: p, PolicyDocument: {Version: "2012-10-17", Statement: [` + statements + `]}}]`
}

func trusting(principal string) string {
	return `AssumeRolePolicyDocument: {Statement: [{Effect: Allow, Action: "sts:AssumeRole", Principal: ` +
		principal + `}]}`
}

const (
	all           = `"*"`
	account       = `{AWS: "111122223333"}`
	lambda        = `{Service: lambda.amazonaws.com}`
	administrator = `ManagedPolicyArns: ["arn:aws:iam::aws:policy/AdministratorAccess"]`
)

func TestEscalationByAnIdentitysOwnStatements(t *testing.T) {
	t.Parallel()
	role := `R: {Type: AWS::IAM::Role, Properties: {Path: /app/, Tags: [{Key: team, Value: a}], ` + inline("@") + `}}`
	const apps = `"arn:aws:iam::111122223333:role/other/*"`
	const bounded = `, Condition: {StringEquals: {"iam:PermissionsBoundary": "arn:aws:iam::111122223333:policy/b"}}`
	tagged := func(team string) string { return `, Condition: {StringEquals: {"aws:ResourceTag/team": ` + team + `}}` }
	check(t, (*access.Stack).Escalations, role, map[string][]string{
		"yes": {
			allow(`"iam:PutRolePolicy"`, `!Sub "arn:aws:iam::${AWS::AccountId}:role/app/${AWS::StackName}-*"`),
			allow(`"iam:PutRolePolicy"`, all, tagged("a")),
			allow(`["iam:CreateRole", "iam:PutRolePolicy"]`, apps),
			allow(`"iam:CreateRole"`, `"arn:aws:iam::*:role/*-ci"`) + `,` + allow(`"iam:AttachRolePolicy"`, apps),
			allow(`["iam:CreateUser", "iam:PutUserPolicy", "iam:CreateAccessKey"]`, `"arn:aws:iam::*:user/bots/*"`),
			allow(`["iam:PutRolePolicy", "iam:PassRole"]`, apps) + `,` + allow(`"lambda:CreateFunction"`, all),
			allow(`"iam:PassRole"`, all, `, Condition: {StringEquals: {"iam:PassedToService": ec2.amazonaws.com}}`) +
				`,` + allow(`"ec2:RunInstances"`, all),
			allow(`"iam:CreatePolicy"`, `"arn:aws:iam::*:policy/app/*"`) + `,` + allow(`"iam:AttachRolePolicy"`, all,
				`, Condition: {ArnLike: {"iam:PolicyARN": "arn:aws:iam::*:policy/app/*"}}`),
			allow(`"lambda:UpdateFunctionCode"`, all), allow(`"ssm:SendCommand"`, all),
			allow(`["cloudformation:CreateChangeSet", "cloudformation:ExecuteChangeSet"]`, all),
			allow(`"iam:UpdateLoginProfile"`, all, `, Condition: {Bool: {"aws:MultiFactorAuthPresent": true}}`),
		},
		"no": {
			allow(`"iam:PutRolePolicy"`, apps), allow(`"iam:PutRolePolicy"`, all, tagged("b")),
			allow(`["iam:CreateRole", "iam:PutRolePolicy"]`, apps, bounded),
			allow(`"iam:CreateRole"`, apps) + `,` + allow(`"iam:PutRolePolicy"`, `"arn:aws:iam::*:role/third/*"`),
			allow(`"iam:PassRole"`, all, `, Condition: {StringEquals: {"iam:PassedToService": s3.amazonaws.com}}`) +
				`,` + allow(`"ec2:RunInstances"`, all),
			allow(`"iam:CreateAccessKey"`, `"arn:aws:iam::*:user/${aws:username}"`),
			allow(`"lambda:UpdateFunctionCode"`, `"arn:aws:lambda:*:*:function:shop-*"`),
			allow(`"ssm:SendCommand"`, `"arn:aws:ssm:*:*:document/*"`), allow(`"cloudformation:CreateChangeSet"`, all),
			allow(`"iam:*"`, all) + `, {Effect: Deny, NotAction: ["iam:Get*", "iam:List*"], Resource: "*"}`,
		},
		"unknown": {
			allow(`!Ref Text`, all), allow(`"iam:PutRolePolicy"`, `!Sub "arn:aws:iam::*:role/${Text}"`),
			allow(`["s3:GetObject", !If [Maybe, "iam:PutRolePolicy", !Ref AWS::NoValue]]`, all),
		},
	})
}

func TestAnUnknownTagMayBeTheOneThatAConditionWants(t *testing.T) {
	t.Parallel()
	role := func(tag, wanted string) string {
		condition := `, Condition: {StringEquals: {"aws:ResourceTag/team": ` + wanted + `}}`
		return roleR("Tags: ["+tag+"]", inline(allow(`"iam:PutRolePolicy"`, all, condition)))
	}
	team := func(value string) string { return "{Key: team, Value: " + value + "}" }
	check(t, (*access.Stack).Escalations, "@", map[string][]string{
		"yes": {role(team("!Ref Text"), "!Ref Text")},
		"no":  {role(team("!If [Maybe, b, c]"), "a"), role("{Key: owner, Value: !Ref Text}", "a")},
		"unknown": {
			role(team("!Ref Text"), "a"), role(team("!If [Maybe, a, b]"), "a"), role(perhaps(team("a")), "a"),
		},
	})
}

func TestEscalationThroughOtherIdentities(t *testing.T) {
	t.Parallel()
	role := func(id string, properties ...string) string {
		return id + `: {Type: AWS::IAM::Role, Properties: {` + strings.Join(properties, ", ") + `}},`
	}
	assumes := func(id string) string { return inline(allow(`"sts:AssumeRole"`, `!GetAtt `+id+`.Arn`)) }
	passes := inline(allow(`"iam:PassRole"`, `!GetAtt A.Arn`) + `,` + allow(`"lambda:CreateFunction"`, all))
	const maybeIAM = `ManagedPolicyArns: [!If [Maybe, "arn:aws:iam::aws:policy/IAMFullAccess", !Ref AWS::NoValue]]`
	const function = `F: {Type: AWS::Lambda::Function, Properties: {Role: !GetAtt A.Arn}}`
	check(t, (*access.Stack).Escalations, "@", map[string][]string{
		"yes": {
			role("R", assumes("A")) + role("A", trusting(account), assumes("B")) + role("B",
				trusting(account), administrator),
			role("R") + role("A", trusting(`{AWS: !GetAtt R.Arn}`), administrator),
			role("R", passes) + role("A", trusting(lambda), administrator),
			role("R", assumes("A"), maybeIAM) + role("A", trusting(account), administrator),
			role("R", inline(allow(`"lambda:UpdateFunctionCode"`, `!GetAtt F.Arn`))) + role("A",
				administrator) + function,
			`R: {Type: AWS::IAM::User, Properties: {` + inline(allow(`"iam:AddUserToGroup"`, `!GetAtt G.Arn`)) + `}},
			 G: {Type: AWS::IAM::Group, Properties: {` + administrator + `}}`,
			`R: {Type: AWS::IAM::Group, Properties: {` + inline(allow(`"iam:PutUserPolicy"`, `!GetAtt U.Arn`)) + `}},
			 U: {Type: AWS::IAM::User, Properties: {Groups: [!Ref R]}}`,
		},
		"no": {
			role("R", assumes("A")) + role("A", trusting(lambda), administrator),
			role("R", assumes("A")) + role("A", trusting(account), assumes("B")) + role("B", trusting(account)),
			role("R") + role("A", trusting(account), administrator),
			role("R", passes) + role("A", trusting(`{Service: ec2.amazonaws.com}`), administrator),
			role("R", inline(allow(`"lambda:UpdateFunctionCode"`, `!GetAtt F.Arn`))) + role("A") + function,
		},
		"unknown": {
			role("R", assumes("A")) + role("A", trusting(account), maybeIAM),
			role("R", assumes("A")) + role("A", trusting(account), assumes("B")) +
				role("B", trusting(account), maybeIAM),
		},
	})
}

func TestABoundaryOrADenyElsewhereCounts(t *testing.T) {
	t.Parallel()
	template := `R: {Type: AWS::IAM::Policy, Properties: {Roles: [!Ref A], PolicyDocument: {Statement: [` +
		allow(all, all) + `]}}},
		Logs: {Type: AWS::IAM::ManagedPolicy, Properties: {PolicyDocument: {Statement: [` + allow(`"logs:*"`,
		all) + `]}}},
		NoIam: {Type: AWS::IAM::ManagedPolicy, Properties: {PolicyDocument: {Statement: [
			{Effect: Deny, Action: "iam:*", Resource: "*"}]}}},
		A: {Type: AWS::IAM::Role, Properties: {@}}`
	check(t, (*access.Stack).Administrators, template, map[string][]string{
		"yes": {``, `PermissionsBoundary: "arn:aws:iam::aws:policy/AdministratorAccess"`,
			`ManagedPolicyArns: [!Ref Logs]`},
		"no": {
			`PermissionsBoundary: !Ref Logs`, `PermissionsBoundary: "arn:aws:iam::aws:policy/PowerUserAccess"`,
			`ManagedPolicyArns: [!GetAtt NoIam.PolicyArn]`,
		},
		"unknown": {
			`PermissionsBoundary: "arn:aws:iam::111122223333:policy/elsewhere"`,
			`PermissionsBoundary: !If [Maybe, !Ref Logs, !Ref AWS::NoValue]`,
		},
	})
}

func TestAPolicyReachesEachIdentityThatItMayName(t *testing.T) {
	t.Parallel()
	given := func(name, holder string) string {
		return resource("A", "IAM::Role", name) +
			resource("R", "IAM::Policy", "Roles: ["+holder+"]", documentOf(may("iam:PutRolePolicy", "!GetAtt A.Arn")))
	}
	check(t, (*access.Stack).Escalations, "@", map[string][]string{
		"yes": {given("RoleName: App", "app"), given("RoleName: !Ref Text", "!Ref Text")},
		"no": {
			given("Path: /", "!Ref Text"), given("RoleName: app", "other"), given("RoleName: app", `!Sub "${Text}-ci"`),
			given(`RoleName: !Sub "${Text}-app"`, `!Sub "${Text}-ci"`),
		},
		"unknown": {
			given("RoleName: app", "!Ref Text"), given("RoleName: !Ref Text", "app"),
			given(`RoleName: !Sub "${Other}-app"`, "!Ref Text"), given("RoleName: "+perhaps("app"), "app"),
		},
	})
	rewrites := own(may("iam:PutRolePolicy", "arn:aws:iam::*:role/app"))
	check(t, (*access.Stack).Escalations, roleR("RoleName: @", rewrites), map[string][]string{
		"no": {"!If [Maybe, one, other]"}, "unknown": {"!If [Maybe, app, other]"},
	})
	denies := resource("P", "IAM::Policy", "Roles: [!Ref Text]", documentOf(mayNot("iam:*", "*")))
	check(t, (*access.Stack).Administrators, denies+"@", map[string][]string{
		"yes":     {roleR(administrator)},
		"unknown": {roleR(administrator, "RoleName: app")},
	})
}

func TestADenyMustCloseEveryWayToMorePermissions(t *testing.T) {
	t.Parallel()
	check(t, (*access.Stack).Administrators, roleR(own(may("*", "*"), "@")), map[string][]string{
		"yes": {mayNot("iam:Put* iam:Attach*", "*")},
		"no":  {mayNot("iam:Put* iam:Attach* iam:Create* iam:Update* iam:Delete* iam:Set* iam:Add*", "*")},
	})
}

func TestAnExampleIsInTheStacksRegionWhereItCanBe(t *testing.T) {
	t.Parallel()
	elsewhere := mayNot("ssm:*", "arn:aws:ec2:eu-west-1:*:*")
	for policies, want := range map[string]string{
		own(may("ssm:SendCommand", "*")):            "arn:aws:ec2:eu-west-1:111122223333:",
		own(may("ssm:SendCommand", "*"), elsewhere): "arn:aws:ec2:us-east-1:111122223333:",
	} {
		s := access.NewStack(resolve(t, roleR(policies)), nil)
		if _, proof := answer(s, (*access.Stack).Escalations); !strings.Contains(proof, want) {
			t.Errorf("got %q, want %s in it", proof, want)
		}
	}
}
