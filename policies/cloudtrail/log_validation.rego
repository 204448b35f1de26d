# METADATA
# title: CloudTrail logs can be validated
# description: Without signed digests, no one can tell whether a log file was changed or deleted.
# custom:
#   id: cloudtrail-log-validation
#   types: [AWS::CloudTrail::Trail]
#   severity: medium
#   mode: warn
#   controls: [FSBP CloudTrail.4, CIS 3.2]
#   fix: Set EnableLogFileValidation to true.
package cfngate.cloudtrail.log_validation

deny contains {"path": "Properties.EnableLogFileValidation", "msg": "log file validation is off", "edit": {"set": true}} if {
	not input.Resource.Properties.EnableLogFileValidation == true
}
