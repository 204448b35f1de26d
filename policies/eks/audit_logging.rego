# METADATA
# title: EKS clusters keep an audit log
# description: CloudTrail does not see the Kubernetes API, so without this log nothing records who did what in the cluster.
# custom:
#   id: eks-audit-logging
#   types: [AWS::EKS::Cluster]
#   severity: medium
#   mode: warn
#   controls: [FSBP EKS.8]
#   fix: >-
#     Add {Type: audit} to Logging.ClusterLogging.EnabledTypes.
package cfngate.eks.audit_logging

deny contains {
	"path": "Properties.Logging",
	"msg": "the audit log is off",
	"edit": {"path": "Properties.Logging.ClusterLogging.EnabledTypes", "append": {"Type": "audit"}},
} if {
	not is_on
}

is_on if {
	some log in input.Resource.Properties.Logging.ClusterLogging.EnabledTypes
	log.Type == "audit"
}
