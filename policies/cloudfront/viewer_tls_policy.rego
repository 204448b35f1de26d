# METADATA
# title: Distributions demand a current TLS policy of viewers
# description: Older policies accept TLS 1.0 and 1.1, or ciphers without forward secrecy or authenticated encryption.
# custom:
#   id: cloudfront-viewer-tls-policy
#   types: [AWS::CloudFront::Distribution]
#   severity: medium
#   mode: warn
#   controls: [FSBP CloudFront.15]
#   fix: Set ViewerCertificate.MinimumProtocolVersion to TLSv1.2_2021 or later.
package cfngate.cloudfront.viewer_tls_policy

import data.cfngate.lib.distribution

# The default certificate ignores the setting. That is for cloudfront-own-certificate to report.
deny contains {
	"path": "Properties.DistributionConfig.ViewerCertificate.MinimumProtocolVersion",
	"msg": "the TLS policy is older than TLSv1.2_2021",
	"edit": {"set": "TLSv1.2_2021", "risk": "clients with an older TLS would be cut off"},
} if {
	distribution.has_own_certificate
	not is_current
}

is_current if regex.match(`^TLSv1\.[23]_20[2-9]`, input.Resource.Properties.DistributionConfig.ViewerCertificate.MinimumProtocolVersion)
