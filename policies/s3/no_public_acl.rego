# METADATA
# title: S3 buckets have no public ACL
# description: PublicRead and PublicReadWrite open a bucket to anyone. AuthenticatedRead opens it to anyone with an AWS account.
# related_resources:
#   - ref: https://docs.aws.amazon.com/AmazonS3/latest/userguide/access-control-block-public-access.html
# custom:
#   id: s3-no-public-acl
#   types: [AWS::S3::Bucket]
#   severity: critical
#   mode: fail
#   controls: [FSBP S3.2, FSBP S3.3]
#   fix: Remove AccessControl and grant access to named principals in a bucket policy.
package cfngate.s3.no_public_acl

deny contains {
	"path": "Properties.AccessControl",
	"msg": msg,
	"edit": {"remove": true, "risk": "whoever reads the bucket through its ACL would be cut off"},
} if {
	acl := input.Resource.Properties.AccessControl
	acl in {"AuthenticatedRead", "PublicRead", "PublicReadWrite"}
	msg := sprintf("the %s ACL makes the bucket public", [acl])
}
