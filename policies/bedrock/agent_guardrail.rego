# METADATA
# title: Bedrock agents have a guardrail
# description: An agent acts on text from users and documents, and without a guardrail nothing screens that text or its answers.
# custom:
#   id: bedrock-agent-guardrail
#   types: [AWS::Bedrock::Agent]
#   severity: medium
#   mode: warn
#   fix: Set GuardrailConfiguration, with a GuardrailIdentifier and a GuardrailVersion.
#   with: {guardrail: null, guardrailVersion: null}
package cfngate.bedrock.agent_guardrail

deny contains {
	"path": "Properties.GuardrailConfiguration",
	"msg": "the agent has no guardrail",
	"edit": {"set": {"GuardrailIdentifier": input.With.guardrail, "GuardrailVersion": input.With.guardrailVersion}},
} if {
	not input.Resource.Properties.GuardrailConfiguration.GuardrailIdentifier
}
