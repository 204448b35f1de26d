# METADATA
# title: SNS topics are encrypted with a KMS key
# description: With a key, reading or publishing messages also takes permission to use it, and each use is logged.
# custom:
#   id: sns-encryption
#   types: [AWS::SNS::Topic]
#   severity: medium
#   mode: warn
#   controls: [SecurityHub SNS.1]
#   fix: Set KmsMasterKeyId. If AWS services publish to the topic, use a key of your own whose policy allows them.
#   with: {kmsKey: null}
package cfngate.sns.encryption

deny contains {
	"path": "Properties.KmsMasterKeyId",
	"msg": "messages are not encrypted with a KMS key",
	"edit": {"set": input.With.kmsKey},
} if {
	object.get(input.Resource, ["Properties", "KmsMasterKeyId"], "") == ""
}
