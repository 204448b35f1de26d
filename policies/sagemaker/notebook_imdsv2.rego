# METADATA
# title: SageMaker notebooks do not allow IMDSv1
# description: With IMDSv1, one forged request from the notebook is enough to fetch its role's credentials.
# custom:
#   id: sagemaker-notebook-imdsv2
#   types: [AWS::SageMaker::NotebookInstance]
#   severity: medium
#   mode: warn
#   fix: Set InstanceMetadataServiceConfiguration.MinimumInstanceMetadataServiceVersion to "2".
package cfngate.sagemaker.notebook_imdsv2

deny contains {
	"path": "Properties.InstanceMetadataServiceConfiguration.MinimumInstanceMetadataServiceVersion",
	"msg": "IMDSv2 is not required",
	"edit": {"set": "2", "risk": "software that knows only IMDSv1 would lose its credentials"},
} if {
	not input.Resource.Properties.InstanceMetadataServiceConfiguration.MinimumInstanceMetadataServiceVersion == "2"
}
