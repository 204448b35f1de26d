# METADATA
# title: Bedrock keeps documents and conversations under a customer managed key
# description: They hold whatever users and documents told the model, and only a key of your own can be audited and revoked.
# custom:
#   id: bedrock-customer-key
#   types: [AWS::Bedrock::DataSource, AWS::Bedrock::Agent, AWS::BedrockAgentCore::Gateway, AWS::BedrockAgentCore::Memory]
#   severity: low
#   mode: warn
#   controls: [SecurityHub Bedrock.1, SecurityHub BedrockAgentCore.3, SecurityHub BedrockAgentCore.4]
#   fix: Set the property that the finding points at to the ARN of a KMS key.
package cfngate.bedrock.customer_key

deny contains {"path": "Properties.ServerSideEncryptionConfiguration.KmsKeyArn", "msg": "ingested documents have no customer managed key"} if {
	input.Resource.Type == "AWS::Bedrock::DataSource"
	object.get(input.Resource, ["Properties", "ServerSideEncryptionConfiguration", "KmsKeyArn"], "") == ""
}

deny contains {"path": "Properties.CustomerEncryptionKeyArn", "msg": "the agent's sessions have no customer managed key"} if {
	input.Resource.Type == "AWS::Bedrock::Agent"
	object.get(input.Resource, ["Properties", "CustomerEncryptionKeyArn"], "") == ""
}

deny contains {"path": "Properties.KmsKeyArn", "msg": "the gateway has no customer managed key"} if {
	input.Resource.Type == "AWS::BedrockAgentCore::Gateway"
	object.get(input.Resource, ["Properties", "KmsKeyArn"], "") == ""
}

deny contains {"path": "Properties.EncryptionKeyArn", "msg": "the memory has no customer managed key"} if {
	input.Resource.Type == "AWS::BedrockAgentCore::Memory"
	object.get(input.Resource, ["Properties", "EncryptionKeyArn"], "") == ""
}
