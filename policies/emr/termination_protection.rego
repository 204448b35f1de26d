# METADATA
# title: EMR clusters that keep running are protected from termination
# description: One mistaken call otherwise ends the cluster, and loses all that is in HDFS.
# custom:
#   id: emr-termination-protection
#   types: [AWS::EMR::Cluster]
#   severity: low
#   mode: warn
#   fix: Set Instances.TerminationProtected to true.
package cfngate.emr.termination_protection

deny contains {"path": "Properties.Instances.TerminationProtected", "msg": "termination protection is off", "edit": {"set": true}} if {
	not input.Resource.Properties.Instances.TerminationProtected == true

	# These clusters are meant to end by themselves.
	not input.Resource.Properties.Instances.KeepJobFlowAliveWhenNoSteps == false
	not input.Resource.Properties.AutoTerminationPolicy
}
