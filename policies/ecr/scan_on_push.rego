# METADATA
# title: ECR repositories scan their images
# description: An unscanned image can carry known vulnerabilities into production unnoticed.
# custom:
#   id: ecr-scan-on-push
#   types: [AWS::ECR::Repository]
#   severity: medium
#   mode: warn
#   controls: [FSBP ECR.1]
#   fix: Set ImageScanningConfiguration.ScanOnPush to true. Turn the rule off where the registry's own settings scan every repository.
package cfngate.ecr.scan_on_push

deny contains {
	"path": "Properties.ImageScanningConfiguration",
	"msg": "the repository does not scan pushed images",
	"edit": {"path": "Properties.ImageScanningConfiguration.ScanOnPush", "set": true},
} if {
	not input.Resource.Properties.ImageScanningConfiguration.ScanOnPush == true
}
