# METADATA
# title: Lambda code signing refuses untrusted code
# description: By default, a code signing configuration only logs a warning and deploys the unsigned code anyway.
# custom:
#   id: lambda-enforce-code-signing
#   types: [AWS::Lambda::CodeSigningConfig]
#   severity: medium
#   mode: warn
#   fix: Set CodeSigningPolicies.UntrustedArtifactOnDeployment to Enforce.
package cfngate.lambda.enforce_code_signing

deny contains {
	"path": "Properties.CodeSigningPolicies.UntrustedArtifactOnDeployment",
	"msg": "code that fails the signature check is still deployed",
	"edit": {"set": "Enforce", "risk": "code that is not signed could no longer be deployed"},
} if {
	not input.Resource.Properties.CodeSigningPolicies.UntrustedArtifactOnDeployment == "Enforce"
}
