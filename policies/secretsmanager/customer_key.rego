# METADATA
# title: Secrets are encrypted with a customer managed key
# description: The default key lets everyone in the account who may call Secrets Manager decrypt, and its policy cannot be changed.
# custom:
#   id: secretsmanager-customer-key
#   types: [AWS::SecretsManager::Secret]
#   severity: low
#   mode: warn
#   fix: Set KmsKeyId to a key of your own.
#   with: {kmsKey: null}
package cfngate.secretsmanager.customer_key

deny contains {"path": "Properties.KmsKeyId", "msg": "the secret uses the AWS managed key", "edit": {"set": input.With.kmsKey}} if {
	object.get(input.Resource, ["Properties", "KmsKeyId"], "") == ""
}

deny contains {"path": "Properties.KmsKeyId", "msg": "the secret uses the AWS managed key", "edit": {"set": input.With.kmsKey}} if {
	input.Resource.Properties.KmsKeyId == "alias/aws/secretsmanager"
}
