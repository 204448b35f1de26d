# METADATA
# title: A StackSet's concurrency is one that it can reach
# description: In strict mode, the default, no more accounts run at once than the failure tolerance plus one, so the rollout is far slower than it reads.
# custom:
#   id: stackset-concurrency-takes-effect
#   types: [AWS::CloudFormation::StackSet]
#   severity: low
#   mode: warn
#   fix: Set ConcurrencyMode to SOFT_FAILURE_TOLERANCE, raise the failure tolerance, or lower the concurrency.
package cfngate.stackset.concurrency_takes_effect

preferences := input.Resource.Properties.OperationPreferences

deny contains {"path": ["Properties", "OperationPreferences", setting], "msg": msg, "edit": {"set": reached(setting)}} if {
	not preferences.ConcurrencyMode == "SOFT_FAILURE_TOLERANCE"
	some setting in ignored
	msg := sprintf("strict mode holds %s to the failure tolerance plus one account", [setting])
}

ignored contains "MaxConcurrentCount" if preferences.MaxConcurrentCount > preferences.FailureToleranceCount + 1

ignored contains "MaxConcurrentCount" if {
	tolerates_none
	preferences.MaxConcurrentCount > 1
}

ignored contains "MaxConcurrentPercentage" if preferences.MaxConcurrentPercentage > preferences.FailureTolerancePercentage + 1

ignored contains "MaxConcurrentPercentage" if {
	tolerates_none
	preferences.MaxConcurrentPercentage > 1
}

# The edit lowers the setting to what strict mode allows anyway.
reached(setting) := object.get(preferences, replace(setting, "MaxConcurrent", "FailureTolerance"), 0) + 1

tolerates_none if {
	object.get(preferences, "FailureToleranceCount", 0) == 0
	object.get(preferences, "FailureTolerancePercentage", 0) == 0
}
