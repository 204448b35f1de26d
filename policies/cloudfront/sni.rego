# METADATA
# title: Distributions serve HTTPS by server name
# description: Dedicated addresses exist for clients too old to name a server, which also need old versions of TLS.
# custom:
#   id: cloudfront-sni
#   types: [AWS::CloudFront::Distribution]
#   severity: low
#   mode: warn
#   controls: [FSBP CloudFront.8]
#   fix: Set ViewerCertificate.SslSupportMethod to sni-only.
package cfngate.cloudfront.sni

import data.cfngate.lib.distribution

deny contains {
	"path": "Properties.DistributionConfig.ViewerCertificate.SslSupportMethod",
	"msg": "HTTPS is served from dedicated addresses",
	"edit": {"set": "sni-only", "risk": "clients without SNI would be cut off"},
} if {
	distribution.has_own_certificate
	input.Resource.Properties.DistributionConfig.ViewerCertificate.SslSupportMethod != "sni-only"
}
