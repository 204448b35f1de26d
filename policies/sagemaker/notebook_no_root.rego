# METADATA
# title: SageMaker notebook users are not root
# description: Root can remove whatever controls and monitoring the instance was set up with.
# custom:
#   id: sagemaker-notebook-no-root
#   types: [AWS::SageMaker::NotebookInstance]
#   severity: medium
#   mode: warn
#   controls: [FSBP SageMaker.3]
#   fix: Set RootAccess to Disabled. Lifecycle scripts still run as root.
package cfngate.sagemaker.notebook_no_root

deny contains {
	"path": "Properties.RootAccess",
	"msg": "users have root access",
	"edit": {"set": "Disabled", "risk": "the notebook's users would lose root access"},
} if {
	not input.Resource.Properties.RootAccess == "Disabled"
}
