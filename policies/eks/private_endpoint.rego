# METADATA
# title: EKS API endpoints are private
# description: A public endpoint, even one limited to some addresses, puts the cluster's control plane outside the VPC's defences.
# custom:
#   id: eks-private-endpoint
#   types: [AWS::EKS::Cluster]
#   severity: medium
#   mode: warn
#   controls: [FSBP EKS.1]
#   fix: Under ResourcesVpcConfig, set EndpointPublicAccess to false and EndpointPrivateAccess to true.
package cfngate.eks.private_endpoint

deny contains {
	"path": "Properties.ResourcesVpcConfig.EndpointPublicAccess",
	"msg": "the cluster has a public API endpoint",
	"edit": {"set": false, "risk": "clients outside the VPC would be cut off"},
} if {
	not input.Resource.Properties.ResourcesVpcConfig.EndpointPublicAccess == false
}
