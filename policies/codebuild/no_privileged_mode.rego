# METADATA
# title: CodeBuild projects do not run privileged
# description: Privileged mode gives the build, and each dependency that it runs, control of its host. Only Docker builds need it.
# custom:
#   id: codebuild-no-privileged-mode
#   types: [AWS::CodeBuild::Project]
#   severity: low
#   mode: warn
#   fix: Remove Environment.PrivilegedMode. Exempt a project that builds images.
package cfngate.codebuild.no_privileged_mode

deny contains {
	"path": "Properties.Environment.PrivilegedMode",
	"msg": "builds run in privileged mode",
	"edit": {"set": false, "risk": "a build that runs Docker would fail"},
} if {
	input.Resource.Properties.Environment.PrivilegedMode == true
}
