# Reads a REST API's stage, whether it is a resource or comes with a deployment.
package cfngate.lib.stage

import data.cfngate.lib.edit

# The path of the stage's settings. It is undefined for a deployment that makes no stage.
path := ["Properties"] if input.Resource.Type == "AWS::ApiGateway::Stage"

path := ["Properties", "StageDescription"] if {
	input.Resource.Type == "AWS::ApiGateway::Deployment"
	input.Resource.Properties.StageName != ""
}

# Each group of settings for methods, with its path.
methods contains {"path": ["Properties", "MethodSettings", i], "value": settings} if {
	some i, settings in input.Resource.Properties.MethodSettings
}

methods contains {"path": ["Properties", "StageDescription", "MethodSettings", i], "value": settings} if {
	some i, settings in input.Resource.Properties.StageDescription.MethodSettings
}

methods contains {"path": ["Properties", "StageDescription"], "value": input.Resource.Properties.StageDescription}

# The settings that apply to every method.
defaults contains settings.value if {
	some settings in methods
	not is_for_some(settings.value)
}

is_for_some(settings) if settings.HttpMethod != "*"

is_for_some(settings) if settings.ResourcePath != "/*"

# The edits that give every method some settings.
edit_defaults(values) := [{"path": array.concat(path, [key]), "set": value} | some key, value in values] if {
	input.Resource.Type == "AWS::ApiGateway::Deployment"
} else := edit.put(["Properties", "MethodSettings"], listed, {"HttpMethod": "*", "ResourcePath": "/*"}, values)

default listed := []

listed := input.Resource.Properties.MethodSettings
