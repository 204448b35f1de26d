# METADATA
# title: CodeBuild verifies its source's certificate
# description: Without the check, anyone on the network path can swap the code that gets built.
# custom:
#   id: codebuild-verify-source-tls
#   types: [AWS::CodeBuild::Project]
#   severity: high
#   mode: fail
#   fix: Remove InsecureSsl. For a private authority, give its certificate in Environment.Certificate.
package cfngate.codebuild.verify_source_tls

import data.cfngate.lib.codebuild

deny contains {
	"path": array.concat(source.path, ["InsecureSsl"]),
	"msg": "certificate errors are ignored when the source is fetched",
	"edit": {"set": false, "risk": "a source with a certificate that is not trusted could not be read"},
} if {
	some source in codebuild.sources
	source.value.InsecureSsl == true
}
