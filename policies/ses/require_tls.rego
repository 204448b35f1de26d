# METADATA
# title: SES sends and receives mail only over TLS
# description: By default SES falls back to plain text, which anyone on the path can force.
# custom:
#   id: ses-require-tls
#   types: [AWS::SES::ConfigurationSet, AWS::SES::ReceiptRule]
#   severity: medium
#   mode: warn
#   controls: [SecurityHub SES.3]
#   fix: Set DeliveryOptions.TlsPolicy to REQUIRE, or a receipt rule's TlsPolicy to Require.
package cfngate.ses.require_tls

deny contains {
	"path": "Properties.DeliveryOptions.TlsPolicy",
	"msg": "mail may be sent without TLS",
	"edit": {"set": "REQUIRE", "risk": "mail to servers without TLS would bounce"},
} if {
	input.Resource.Type == "AWS::SES::ConfigurationSet"
	not input.Resource.Properties.DeliveryOptions.TlsPolicy == "REQUIRE"
}

deny contains {
	"path": "Properties.Rule.TlsPolicy",
	"msg": "mail is accepted without TLS",
	"edit": {"set": "Require", "risk": "mail from servers without TLS would bounce"},
} if {
	input.Resource.Properties.Rule
	not input.Resource.Properties.Rule.TlsPolicy == "Require"
}
