# METADATA
# title: GraphQL logs leave out headers and content
# description: Verbose logs hold request headers, with their tokens, and the data that resolvers read and write.
# custom:
#   id: appsync-no-verbose-logs
#   types: [AWS::AppSync::GraphQLApi]
#   severity: medium
#   mode: warn
#   fix: Set LogConfig.ExcludeVerboseContent to true.
package cfngate.appsync.no_verbose_logs

deny contains {
	"path": "Properties.LogConfig.ExcludeVerboseContent",
	"msg": "headers and content are written to the log",
	"edit": {"set": true},
} if {
	input.Resource.Properties.LogConfig
	not input.Resource.Properties.LogConfig.ExcludeVerboseContent == true
}
