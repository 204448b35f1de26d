# METADATA
# title: REST stages trace requests with X-Ray
# description: A trace ties a request to the calls that it caused, which shortens the search when something goes wrong.
# custom:
#   id: apigateway-tracing
#   types: [AWS::ApiGateway::Deployment, AWS::ApiGateway::Stage]
#   severity: low
#   mode: warn
#   controls: [FSBP APIGateway.3]
#   fix: Set TracingEnabled to true. SAM deploys an extra stage unless OpenApiVersion is set.
package cfngate.apigateway.tracing

import data.cfngate.lib.stage

deny contains {"path": array.concat(stage.path, ["TracingEnabled"]), "msg": "tracing is off", "edit": {"set": true}} if {
	not input.Resource.Properties.TracingEnabled == true
	not input.Resource.Properties.StageDescription.TracingEnabled == true
}
