# METADATA
# title: GraphQL APIs limit the depth of a query
# description: One deeply nested query can run thousands of resolvers against the data sources.
# custom:
#   id: appsync-query-depth
#   types: [AWS::AppSync::GraphQLApi]
#   severity: low
#   mode: warn
#   fix: Set QueryDepthLimit to the deepest query that clients need.
#   with: {depth: null}
package cfngate.appsync.query_depth

deny contains {
	"path": "Properties.QueryDepthLimit",
	"msg": "queries may nest without limit",
	"edit": {"set": input.With.depth},
} if {
	not is_limited
}

is_limited if input.Resource.Properties.QueryDepthLimit != 0
