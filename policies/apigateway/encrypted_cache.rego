# METADATA
# title: Cached responses are encrypted
# description: The cache holds whole responses, and stores them in the clear by default.
# custom:
#   id: apigateway-encrypted-cache
#   types: [AWS::ApiGateway::Deployment, AWS::ApiGateway::Stage]
#   severity: medium
#   mode: warn
#   controls: [FSBP APIGateway.5]
#   fix: Set CacheDataEncrypted to true beside CachingEnabled.
package cfngate.apigateway.encrypted_cache

import data.cfngate.lib.stage

deny contains {
	"path": array.concat(settings.path, ["CacheDataEncrypted"]),
	"msg": "cached responses are not encrypted",
	"edit": {"set": true},
} if {
	some settings in stage.methods
	settings.value.CachingEnabled == true
	not settings.value.CacheDataEncrypted == true
}
