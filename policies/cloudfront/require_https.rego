# METADATA
# title: Distributions do not serve plain HTTP
# description: Anyone on the path can read or rewrite what is served in the clear.
# custom:
#   id: cloudfront-require-https
#   types: [AWS::CloudFront::Distribution]
#   severity: medium
#   mode: warn
#   controls: [FSBP CloudFront.3]
#   fix: Set ViewerProtocolPolicy to redirect-to-https or https-only.
package cfngate.cloudfront.require_https

import data.cfngate.lib.distribution

deny contains {
	"path": array.concat(behavior.path, ["ViewerProtocolPolicy"]),
	"msg": "viewers may use plain HTTP",
	"edit": {"set": "redirect-to-https", "risk": "clients that do not follow a redirect would be cut off"},
} if {
	some behavior in distribution.behaviors
	behavior.value.ViewerProtocolPolicy == "allow-all"
}
