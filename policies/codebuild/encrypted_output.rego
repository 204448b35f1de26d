# METADATA
# title: CodeBuild encrypts what it writes to S3
# description: Artifacts, logs and reports hold source code, and often secrets that a build printed.
# custom:
#   id: codebuild-encrypted-output
#   types: [AWS::CodeBuild::Project, AWS::CodeBuild::ReportGroup]
#   severity: medium
#   mode: warn
#   controls: [FSBP CodeBuild.3, FSBP CodeBuild.7]
#   fix: Remove EncryptionDisabled.
package cfngate.codebuild.encrypted_output

deny contains {
	"path": "Properties.LogsConfig.S3Logs.EncryptionDisabled",
	"msg": "encryption of the logs is turned off",
	"edit": {"set": false},
} if {
	input.Resource.Properties.LogsConfig.S3Logs.EncryptionDisabled == true
	input.Resource.Properties.LogsConfig.S3Logs.Status == "ENABLED"
}

deny contains {
	"path": "Properties.ExportConfig.S3Destination.EncryptionDisabled",
	"msg": "encryption of the reports is turned off",
	"edit": {"set": false},
} if {
	input.Resource.Properties.ExportConfig.S3Destination.EncryptionDisabled == true
}

deny contains {
	"path": "Properties.Artifacts.EncryptionDisabled",
	"msg": "encryption of the artifacts is turned off",
	"edit": {"set": false},
} if {
	input.Resource.Properties.Artifacts.EncryptionDisabled == true
	upper(input.Resource.Properties.Artifacts.Type) != "NO_ARTIFACTS"
}

deny contains {
	"path": ["Properties", "SecondaryArtifacts", i, "EncryptionDisabled"],
	"msg": "encryption of the artifacts is turned off",
	"edit": {"set": false},
} if {
	some i, artifacts in input.Resource.Properties.SecondaryArtifacts
	artifacts.EncryptionDisabled == true
}
