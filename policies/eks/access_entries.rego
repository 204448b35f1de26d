# METADATA
# title: EKS clusters manage access through the EKS API
# description: With only the aws-auth ConfigMap, grants are invisible to CloudTrail, and the cluster's creator is a hidden administrator for good.
# custom:
#   id: eks-access-entries
#   types: [AWS::EKS::Cluster]
#   severity: low
#   mode: warn
#   fix: Set AccessConfig.AuthenticationMode to API, or to API_AND_CONFIG_MAP while you migrate.
package cfngate.eks.access_entries

deny contains {
	"path": "Properties.AccessConfig.AuthenticationMode",
	"msg": "access is managed only in the aws-auth ConfigMap",
	"edit": {"set": "API_AND_CONFIG_MAP"},
} if {
	not uses_api
}

uses_api if input.Resource.Properties.AccessConfig.AuthenticationMode != "CONFIG_MAP"
