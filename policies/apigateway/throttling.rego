# METADATA
# title: Stages limit their rate of requests
# description: Without a limit of its own, one API can use up the quota that every API in the account and Region shares.
# custom:
#   id: apigateway-throttling
#   types: [AWS::ApiGateway::Deployment, AWS::ApiGateway::Stage, AWS::ApiGatewayV2::Stage]
#   severity: low
#   mode: warn
#   fix: >-
#     Set ThrottlingRateLimit and ThrottlingBurstLimit in the MethodSettings for every method, or in DefaultRouteSettings for an HTTP or
#     WebSocket API. SAM deploys an extra stage unless OpenApiVersion is set.
#   with: {rateLimit: null, burstLimit: null}
package cfngate.apigateway.throttling

import data.cfngate.lib.stage

deny contains {
	"path": array.concat(stage.path, ["MethodSettings"]),
	"msg": "only the account's quota limits requests",
	"edit": stage.edit_defaults(limits),
} if {
	not is_limited
}

deny contains {
	"path": "Properties.DefaultRouteSettings",
	"msg": "only the account's quota limits requests",
	"edit": [{"path": ["Properties", "DefaultRouteSettings", key], "set": limit} | some key, limit in limits],
} if {
	input.Resource.Type == "AWS::ApiGatewayV2::Stage"
	not input.Resource.Properties.DefaultRouteSettings.ThrottlingRateLimit
}

is_limited if {
	some settings in stage.defaults
	settings.ThrottlingRateLimit
}

limits := {"ThrottlingRateLimit": input.With.rateLimit, "ThrottlingBurstLimit": input.With.burstLimit}
