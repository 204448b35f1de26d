# METADATA
# title: Log groups keep their events long enough
# description: Breaches are often found months later, when a short retention has already erased the evidence.
# custom:
#   id: logs-retention
#   types: [AWS::Logs::LogGroup]
#   severity: low
#   mode: warn
#   controls: [SecurityHub CloudWatch.16]
#   fix: Raise RetentionInDays, or remove it to keep events for ever.
#   with: {days: 365}
package cfngate.logs.retention

deny contains {"path": "Properties.RetentionInDays", "msg": msg, "edit": {"set": period}} if {
	input.Resource.Properties.RetentionInDays < input.With.days
	not input.Resource.Properties.LogGroupClass == "DELIVERY"
	msg := sprintf("events are kept for less than %v days", [input.With.days])
}

# CloudWatch Logs takes only these periods, and nothing longer but for ever.
periods := [1, 3, 5, 7, 14, 30, 60, 90, 120, 150, 180, 365, 400, 545, 731, 1096, 1827, 2192, 2557, 2922, 3288, 3653]

default period := null

period := min([days | some days in periods; days >= input.With.days])
