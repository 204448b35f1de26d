# METADATA
# title: SES scans incoming mail
# description: Unscanned mail reaches your buckets and functions with no verdict on spam or viruses.
# custom:
#   id: ses-scan-incoming-mail
#   types: [AWS::SES::ReceiptRule]
#   severity: medium
#   mode: warn
#   fix: Set Rule.ScanEnabled to true.
package cfngate.ses.scan_incoming_mail

deny contains {"path": "Properties.Rule.ScanEnabled", "msg": "incoming mail is not scanned", "edit": {"set": true}} if {
	not input.Resource.Properties.Rule.ScanEnabled == true
}
