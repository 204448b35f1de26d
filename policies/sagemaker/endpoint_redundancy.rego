# METADATA
# title: SageMaker endpoints run on more than one instance
# description: SageMaker spreads an endpoint over Availability Zones only if it has at least two instances.
# custom:
#   id: sagemaker-endpoint-redundancy
#   types: [AWS::SageMaker::EndpointConfig]
#   severity: low
#   mode: warn
#   controls: [FSBP SageMaker.4]
#   fix: Set each production variant's InitialInstanceCount to 2 or more.
package cfngate.sagemaker.endpoint_redundancy

# An asynchronous endpoint queues its requests while it has no instance.
deny contains {
	"path": ["Properties", "ProductionVariants", i, "InitialInstanceCount"],
	"msg": "the variant runs on a single instance",
	"edit": {"set": 2},
} if {
	not input.Resource.Properties.AsyncInferenceConfig
	some i, variant in input.Resource.Properties.ProductionVariants
	variant.InitialInstanceCount < 2
}
