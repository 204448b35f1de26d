# METADATA
# title: Stages keep access logs
# description: Without them, nothing records who called the API.
# custom:
#   id: apigateway-access-logs
#   types: [AWS::ApiGateway::Deployment, AWS::ApiGateway::Stage, AWS::ApiGatewayV2::Stage]
#   severity: medium
#   mode: warn
#   controls: [FSBP APIGateway.9]
#   fix: >-
#     Set DestinationArn and Format under AccessLogSetting, or under AccessLogSettings for an HTTP or WebSocket API. SAM deploys an extra stage unless
#     OpenApiVersion is set.
#   with: {logGroupArn: null}
package cfngate.apigateway.access_logs

import data.cfngate.lib.stage

deny contains {"path": array.concat(stage.path, ["AccessLogSetting"]), "msg": "access logs are off", "edit": {"set": destination}} if {
	not input.Resource.Properties.AccessLogSetting.DestinationArn
	not input.Resource.Properties.StageDescription.AccessLogSetting.DestinationArn
}

deny contains {"path": "Properties.AccessLogSettings", "msg": "access logs are off", "edit": {"set": destination}} if {
	input.Resource.Type == "AWS::ApiGatewayV2::Stage"
	not input.Resource.Properties.AccessLogSettings.DestinationArn
}

destination := {"DestinationArn": input.With.logGroupArn, "Format": format}

format := `$context.identity.sourceIp [$context.requestTime] $context.path $context.status $context.requestId`
