# METADATA
# title: Private keys of public certificates stay in ACM
# description: An exportable key can be copied out by anyone with the permission, and works anywhere until it is revoked.
# custom:
#   id: acm-no-export
#   types: [AWS::CertificateManager::Certificate]
#   severity: medium
#   mode: warn
#   fix: Remove CertificateExport, or exempt a certificate that is for servers outside AWS's services.
package cfngate.acm.no_export

deny contains {
	"path": "Properties.CertificateExport",
	"msg": "the private key can be exported",
	"edit": {"set": "DISABLED", "risk": "whoever exports the certificate would be cut off"},
} if {
	input.Resource.Properties.CertificateExport == "ENABLED"
}
