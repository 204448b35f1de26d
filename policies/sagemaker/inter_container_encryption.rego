# METADATA
# title: SageMaker monitoring jobs encrypt traffic between their instances
# description: A job on several instances passes production data among them, in the clear by default.
# custom:
#   id: sagemaker-inter-container-encryption
#   types:
#     - AWS::SageMaker::DataQualityJobDefinition
#     - AWS::SageMaker::ModelBiasJobDefinition
#     - AWS::SageMaker::ModelExplainabilityJobDefinition
#     - AWS::SageMaker::ModelQualityJobDefinition
#     - AWS::SageMaker::MonitoringSchedule
#   severity: medium
#   mode: warn
#   controls: [SecurityHub SageMaker.9, SecurityHub SageMaker.10, SecurityHub SageMaker.13, SecurityHub SageMaker.15, SecurityHub SageMaker.22]
#   fix: Set NetworkConfig.EnableInterContainerTrafficEncryption to true.
package cfngate.sagemaker.inter_container_encryption

import data.cfngate.lib.sagemaker

deny contains {
	"path": array.concat(job.path, ["EnableInterContainerTrafficEncryption"]),
	"msg": "traffic between the job's instances is not encrypted",
	"edit": {"set": true},
} if {
	some job in sagemaker.monitoring_jobs
	not job.network.EnableInterContainerTrafficEncryption == true
	job.cluster.InstanceCount > 1
}
