# METADATA
# title: Mutual TLS refuses expired client certificates
# description: When expiry is ignored, every certificate that was ever issued still opens the door.
# custom:
#   id: elb-client-certificate-expiry
#   types: [AWS::ElasticLoadBalancingV2::Listener]
#   severity: high
#   mode: fail
#   fix: Remove MutualAuthentication.IgnoreClientCertificateExpiry.
package cfngate.elb.client_certificate_expiry

deny contains {
	"path": "Properties.MutualAuthentication.IgnoreClientCertificateExpiry",
	"msg": "expired client certificates are accepted",
	"edit": {"set": false, "risk": "clients with an expired certificate would be cut off"},
} if {
	input.Resource.Properties.MutualAuthentication.IgnoreClientCertificateExpiry == true
}
