# METADATA
# title: Distributions are behind a web ACL
# description: A web ACL is where known attacks and floods are stopped before they reach the origin.
# custom:
#   id: cloudfront-web-acl
#   types: [AWS::CloudFront::Distribution]
#   severity: medium
#   mode: warn
#   controls: [FSBP CloudFront.6]
#   fix: Set WebACLId to the ARN of a web ACL whose scope is CLOUDFRONT.
#   with: {webAclArn: null}
package cfngate.cloudfront.web_acl

deny contains {
	"path": "Properties.DistributionConfig.WebACLId",
	"msg": "the distribution has no web ACL",
	"edit": {"set": input.With.webAclArn},
} if {
	not is_guarded
}

is_guarded if input.Resource.Properties.DistributionConfig.WebACLId != ""
