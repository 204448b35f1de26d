# METADATA
# title: Parameters that take secrets are NoEcho
# description: >-
#   CloudFormation shows any other parameter's value in the console and to anyone who may call DescribeStacks. A parameter fails if it
#   supplies a password or a key, and warns if only its name tells of one.
# custom:
#   id: secrets-parameter-no-echo
#   severity: high
#   mode: fail
#   fix: Set NoEcho to true, or replace the parameter with a dynamic reference to Secrets Manager.
package cfngate.secrets.parameter_no_echo

deny contains with_edit(exposure) if {
	some exposure in cfngate.secrets.exposed("parameter")
	exposure.certain
}

# METADATA
# custom:
#   severity: medium
#   mode: warn
warn contains with_edit(exposure) if {
	some exposure in cfngate.secrets.exposed("parameter")
	not exposure.certain
}

with_edit(exposure) := object.union(exposure, {"edit": {"path": ["Parameters", exposure.path[1], "NoEcho"], "set": true}})
