# METADATA
# title: Stages do not log whole requests and responses
# description: Data tracing copies bodies, with any passwords and personal data in them, into CloudWatch Logs.
# custom:
#   id: apigateway-no-data-trace
#   types: [AWS::ApiGateway::Deployment, AWS::ApiGateway::Stage, AWS::ApiGatewayV2::Stage]
#   severity: high
#   mode: warn
#   fix: Remove DataTraceEnabled.
package cfngate.apigateway.no_data_trace

import data.cfngate.lib.stage

deny contains {
	"path": array.concat(settings.path, ["DataTraceEnabled"]),
	"msg": "requests and responses are written to the log",
	"edit": {"set": false},
} if {
	some settings in stage.methods
	settings.value.DataTraceEnabled == true
}

deny contains {
	"path": "Properties.DefaultRouteSettings.DataTraceEnabled",
	"msg": "messages are written to the log",
	"edit": {"set": false},
} if {
	input.Resource.Properties.DefaultRouteSettings.DataTraceEnabled == true
}

deny contains {
	"path": ["Properties", "RouteSettings", route, "DataTraceEnabled"],
	"msg": "messages are written to the log",
	"edit": {"set": false},
} if {
	some route, settings in input.Resource.Properties.RouteSettings
	settings.DataTraceEnabled in {true, "true"}
}
