# METADATA
# title: CloudTrail logs are encrypted with a KMS key
# description: With a key, reading the audit log takes permission to decrypt as well as access to its storage.
# custom:
#   id: cloudtrail-encryption
#   types: [AWS::CloudTrail::Trail, AWS::CloudTrail::EventDataStore]
#   severity: medium
#   mode: warn
#   controls: [FSBP CloudTrail.2, CIS 3.5]
#   fix: Set KMSKeyId (KmsKeyId on an event data store) to a key whose policy allows CloudTrail.
#   with: {kmsKey: null}
package cfngate.cloudtrail.encryption

deny contains {
	"path": "Properties.KMSKeyId",
	"msg": "the trail's logs are not encrypted with a KMS key",
	"edit": {"set": input.With.kmsKey},
} if {
	input.Resource.Type == "AWS::CloudTrail::Trail"
	object.get(input.Resource, ["Properties", "KMSKeyId"], "") == ""
}

deny contains {
	"path": "Properties.KmsKeyId",
	"msg": "the events are encrypted with a key that AWS owns",
	"edit": {"set": input.With.kmsKey},
} if {
	input.Resource.Type == "AWS::CloudTrail::EventDataStore"
	object.get(input.Resource, ["Properties", "KmsKeyId"], "") == ""
}
