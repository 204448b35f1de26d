# METADATA
# title: Kinesis streams keep records for a week
# description: A consumer that is down for longer than the retention period loses records for good. The minimum parameter sets the least number of hours.
# custom:
#   id: kinesis-retention
#   types: [AWS::Kinesis::Stream]
#   severity: low
#   mode: warn
#   controls: [FSBP Kinesis.3]
#   fix: Set RetentionPeriodHours to 168 or more.
#   with: {minimum: 168}
package cfngate.kinesis.retention

import data.cfngate.lib.retention

deny contains {"path": "Properties.RetentionPeriodHours", "msg": msg, "edit": {"set": input.With.minimum}} if {
	msg := retention.shortfall("records", hours, "hours")
}

default hours := 24

hours := input.Resource.Properties.RetentionPeriodHours
