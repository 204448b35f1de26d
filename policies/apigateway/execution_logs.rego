# METADATA
# title: REST and WebSocket stages keep execution logs
# description: They show why a request was refused or failed, including what the authorizer decided.
# custom:
#   id: apigateway-execution-logs
#   types: [AWS::ApiGateway::Deployment, AWS::ApiGateway::Stage, AWS::ApiGatewayV2::Stage]
#   related: [AWS::ApiGatewayV2::Api]
#   severity: medium
#   mode: warn
#   controls: [FSBP APIGateway.1]
#   fix: >-
#     Set LoggingLevel to ERROR or INFO: in MethodSettings for path /* and method *, or in DefaultRouteSettings. SAM deploys an extra stage unless
#     OpenApiVersion is set.
#   with: {level: null}
package cfngate.apigateway.execution_logs

import data.cfngate.lib.link
import data.cfngate.lib.stage

deny contains {
	"path": array.concat(stage.path, ["MethodSettings"]),
	"msg": "execution logs are not on for all methods",
	"edit": stage.edit_defaults({"LoggingLevel": input.With.level}),
} if {
	not is_logged
}

deny contains {
	"path": array.concat(settings.path, ["LoggingLevel"]),
	"msg": "execution logs are off for these methods",
	"edit": {"set": input.With.level},
} if {
	is_logged
	some settings in stage.methods
	settings.value.LoggingLevel == "OFF"
}

# HTTP APIs have no execution logs.
deny contains {
	"path": "Properties.DefaultRouteSettings.LoggingLevel",
	"msg": "execution logs are off",
	"edit": {"set": input.With.level},
} if {
	not is_logged
	some api in link.targets("AWS::ApiGatewayV2::Api", "ApiId")
	api.Properties.ProtocolType == "WEBSOCKET"
}

is_logged if {
	some settings in stage.defaults
	settings.LoggingLevel in {"ERROR", "INFO"}
}

is_logged if input.Resource.Properties.DefaultRouteSettings.LoggingLevel in {"ERROR", "INFO"}
