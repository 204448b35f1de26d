# METADATA
# title: EKS clusters are protected from deletion
# description: Deleting a cluster discards every Kubernetes object in it, and there is no snapshot to restore.
# custom:
#   id: eks-deletion-protection
#   types: [AWS::EKS::Cluster]
#   severity: low
#   mode: warn
#   fix: Set DeletionProtection to true.
package cfngate.eks.deletion_protection

deny contains {"path": "Properties.DeletionProtection", "msg": "deletion protection is off", "edit": {"set": true}} if {
	not input.Resource.Properties.DeletionProtection == true
}
