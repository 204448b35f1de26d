# METADATA
# title: CodeBuild results are not public
# description: A public project shows every past and future build's logs, variables and artifacts to anyone.
# custom:
#   id: codebuild-no-public-builds
#   types: [AWS::CodeBuild::Project]
#   severity: high
#   mode: fail
#   fix: Remove Visibility, or set it to PRIVATE.
package cfngate.codebuild.no_public_builds

deny contains {
	"path": "Properties.Visibility",
	"msg": "anyone can read the project's logs and artifacts",
	"edit": {"set": "PRIVATE", "risk": "the public would be cut off from the builds"},
} if {
	input.Resource.Properties.Visibility == "PUBLIC_READ"
}
