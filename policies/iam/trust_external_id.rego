# METADATA
# title: Roles that trust another account ask for an external id
# description: >-
#   A vendor assumes roles for all of its customers. Without an external id, one who learns the role's ARN can have the vendor assume it. A
#   condition on the organization or on MFA also passes, and so do the accounts in the accounts parameter.
# related_resources:
#   - ref: https://docs.aws.amazon.com/IAM/latest/UserGuide/confused-deputy.html
# custom:
#   id: iam-trust-external-id
#   types: [AWS::IAM::Role]
#   severity: medium
#   mode: warn
#   fix: Add a StringEquals condition on sts:ExternalId, or on aws:PrincipalOrgID if the account is your own.
#   with: {accounts: []}
package cfngate.iam.trust_external_id

import data.cfngate.lib.account
import data.cfngate.lib.value

statements := [entry | some entry in value.entries(input.Resource.Properties.AssumeRolePolicyDocument.Statement, root)]

root := ["Properties", "AssumeRolePolicyDocument", "Statement"]

# What the policy still allows under these is what needs none of the keys.
refusals := [{"Effect": "Deny", "Principal": "*", "Action": "*", "Condition": {"Null": {key: false}}} |
	some key in ["sts:ExternalId", "aws:PrincipalOrgID", "aws:PrincipalOrgPaths", "aws:MultiFactorAuthPresent", "aws:MultiFactorAuthAge"]
]

deny contains {"path": path, "msg": sprintf("%s may assume the role with no external id", [grant.principal])} if {
	may_trust_accounts
	document := {"Statement": array.concat([entry.value | some entry in statements], refusals)}
	some grant in cfngate.iam.outsiders(document, account.trusted, ["sts:AssumeRole"])
	path := array.concat(statements[grant.path[1]].path, array.slice(grant.path, 2, count(grant.path)))
}

# Most roles trust only services, and need no search.
may_trust_accounts if {
	some entry in statements
	not is_for_services(entry.value)
}

is_for_services(statement) if {
	statement.Principal.Service
	not statement.Principal.AWS
	not statement.Principal.CanonicalUser
	not statement.Principal.Federated
	not statement.Condition
}
