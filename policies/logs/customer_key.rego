# METADATA
# title: Log groups are encrypted with a customer managed key
# description: Logs often hold personal data and tokens. They are always encrypted, but only a key of your own can be audited and revoked.
# custom:
#   id: logs-customer-key
#   types: [AWS::Logs::LogGroup]
#   severity: low
#   mode: warn
#   fix: Set KmsKeyId to the ARN of a key whose policy allows CloudWatch Logs.
#   with: {kmsKey: null}
package cfngate.logs.customer_key

deny contains {
	"path": "Properties.KmsKeyId",
	"msg": "events are encrypted with a key that AWS owns",
	"edit": {"set": input.With.kmsKey},
} if {
	object.get(input.Resource, ["Properties", "KmsKeyId"], "") == ""
}
