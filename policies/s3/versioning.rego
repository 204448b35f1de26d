# METADATA
# title: S3 buckets keep versions
# description: Without versioning, an object that is overwritten or deleted is gone.
# custom:
#   id: s3-versioning
#   types: [AWS::S3::Bucket]
#   severity: low
#   mode: warn
#   controls: [SecurityHub S3.14]
#   fix: Set VersioningConfiguration.Status to Enabled.
package cfngate.s3.versioning

deny contains {
	"path": "Properties.VersioningConfiguration",
	"msg": "versioning is off",
	"edit": {"path": "Properties.VersioningConfiguration.Status", "set": "Enabled"},
} if {
	not input.Resource.Properties.VersioningConfiguration.Status == "Enabled"
	not input.Resource.Properties.ObjectLockEnabled == true
}
