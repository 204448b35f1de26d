# METADATA
# title: Cognito user pools demand strong passwords
# description: The default policy is strong. One of your own replaces it, so a requirement that it leaves out is off.
# custom:
#   id: cognito-password-policy
#   types: [AWS::Cognito::UserPool]
#   severity: medium
#   mode: warn
#   controls: [FSBP Cognito.3]
#   fix: Under Policies.PasswordPolicy, set MinimumLength to 8 or more and all four Require settings to true.
#   with: {length: 8, temporaryDays: 7}
package cfngate.cognito.password_policy

deny contains {"path": "Properties.Policies.PasswordPolicy.MinimumLength", "msg": msg, "edit": {"set": input.With.length}} if {
	input.Resource.Properties.Policies.PasswordPolicy.MinimumLength < input.With.length
	msg := sprintf("passwords may be shorter than %v characters", [input.With.length])
}

deny contains {"path": "Properties.Policies.PasswordPolicy.MinimumLength", "msg": msg, "edit": {"set": input.With.length}} if {
	not input.Resource.Properties.Policies.PasswordPolicy.MinimumLength
	input.With.length > 8
	msg := sprintf("passwords may be shorter than %v characters", [input.With.length])
}

deny contains {
	"path": "Properties.Policies.PasswordPolicy.TemporaryPasswordValidityDays",
	"msg": msg,
	"edit": {"set": input.With.temporaryDays},
} if {
	input.Resource.Properties.Policies.PasswordPolicy.TemporaryPasswordValidityDays > input.With.temporaryDays
	msg := sprintf("temporary passwords last more than %v days", [input.With.temporaryDays])
}

deny contains {
	"path": "Properties.Policies.PasswordPolicy",
	"msg": msg,
	"edit": [{"path": ["Properties", "Policies", "PasswordPolicy", name], "set": true} | some name in missing],
} if {
	rules := input.Resource.Properties.Policies.PasswordPolicy
	missing := [name | some name in requirements; not rules[name] == true]
	count(missing) > 0
	msg := sprintf("the policy does not set %s", [concat(", ", missing)])
}

requirements := ["RequireLowercase", "RequireNumbers", "RequireSymbols", "RequireUppercase"]
