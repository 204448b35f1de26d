# METADATA
# title: Generated secrets are long
# description: No one has to remember a generated secret, so a short one only helps whoever guesses at it.
# custom:
#   id: secretsmanager-generated-length
#   types: [AWS::SecretsManager::Secret]
#   severity: medium
#   mode: warn
#   fix: Remove GenerateSecretString.PasswordLength, which is 32 by default, or raise it.
#   with: {length: 14}
package cfngate.secretsmanager.generated_length

deny contains {
	"path": "Properties.GenerateSecretString.PasswordLength",
	"msg": msg,
	"edit": {"set": input.With.length, "risk": "the update would generate a new secret, which its users do not know"},
} if {
	input.Resource.Properties.GenerateSecretString.PasswordLength < input.With.length
	msg := sprintf("the generated secret is shorter than %v characters", [input.With.length])
}
