# METADATA
# title: AWS Config records every type of resource
# description: Config rules and Security Hub controls are blind to the types that are not recorded.
# custom:
#   id: config-record-all-resources
#   types: [AWS::Config::ConfigurationRecorder]
#   severity: medium
#   mode: warn
#   controls: [FSBP Config.1, CIS 3.3]
#   fix: Under RecordingGroup, set AllSupported to true, and IncludeGlobalResourceTypes to true in one Region.
package cfngate.config.record_all_resources

deny contains {"path": "Properties.RecordingGroup", "msg": "only some types of resource are recorded"} if {
	not input.Resource.Properties.RecordingGroup.AllSupported == true
	is_selective
}

deny contains {"path": "Properties.StartedOnCreate", "msg": "the recorder is not started", "edit": {"set": true}} if {
	input.Resource.Properties.StartedOnCreate == false
}

is_selective if input.Resource.Properties.RecordingGroup.ResourceTypes[0]

# IAM's types are the same in every Region, so all but one Region may leave them out.
is_selective if {
	some type in input.Resource.Properties.RecordingGroup.ExclusionByResourceTypes.ResourceTypes
	not startswith(type, "AWS::IAM::")
}
