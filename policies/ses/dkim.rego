# METADATA
# title: SES signs mail with a strong DKIM key
# description: Without a sound signature, recipients cannot tell your mail from a forgery.
# custom:
#   id: ses-dkim
#   types: [AWS::SES::EmailIdentity]
#   severity: medium
#   mode: warn
#   fix: Remove DkimAttributes.SigningEnabled, and set DkimSigningAttributes.NextSigningKeyLength to RSA_2048_BIT.
package cfngate.ses.dkim

deny contains {"path": "Properties.DkimAttributes.SigningEnabled", "msg": "DKIM signing is turned off", "edit": {"set": true}} if {
	input.Resource.Properties.DkimAttributes.SigningEnabled == false
}

deny contains {
	"path": "Properties.DkimSigningAttributes.NextSigningKeyLength",
	"msg": "the DKIM key has only 1024 bits",
	"edit": {"set": "RSA_2048_BIT"},
} if {
	input.Resource.Properties.DkimSigningAttributes.NextSigningKeyLength == "RSA_1024_BIT"
}
