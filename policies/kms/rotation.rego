# METADATA
# title: KMS keys rotate
# description: Rotation limits how much data any one piece of key material protects, and needs no change in the key's users.
# custom:
#   id: kms-rotation
#   types: [AWS::KMS::Key]
#   severity: medium
#   mode: warn
#   controls: [SecurityHub KMS.4, CIS 3.6]
#   fix: Set EnableKeyRotation to true.
package cfngate.kms.rotation

deny contains {"path": "Properties.EnableKeyRotation", "msg": "automatic rotation is off", "edit": {"set": true}} if {
	not input.Resource.Properties.EnableKeyRotation == true
	not is_manual_only
}

# KMS rotates only symmetric encryption keys whose material it made.
is_manual_only if input.Resource.Properties.KeySpec != "SYMMETRIC_DEFAULT"

is_manual_only if input.Resource.Properties.Origin != "AWS_KMS"
