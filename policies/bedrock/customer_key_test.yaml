rule: bedrock-customer-key
cases:
  - name: an agent without a key
    template:
      Resources:
        Agent:
          Type: AWS::Bedrock::Agent
          Properties:
            AgentName: support
    expect:
      - {resource: Agent, path: Properties.CustomerEncryptionKeyArn}
  - name: an agent with a key
    template:
      Resources:
        Agent:
          Type: AWS::Bedrock::Agent
          Properties:
            AgentName: support
            CustomerEncryptionKeyArn: arn:aws:kms:us-east-1:111122223333:key/1234abcd-12ab-34cd-56ef-1234567890ab
    expect: []
  - name: a data source
    template: {Resources: {DataSource: {Type: AWS::Bedrock::DataSource, Properties: {Name: manuals}}}}
    expect: [{resource: DataSource, path: Properties.ServerSideEncryptionConfiguration.KmsKeyArn}]
  - name: a gateway
    template: {Resources: {Gateway: {Type: AWS::BedrockAgentCore::Gateway, Properties: {Name: tools}}}}
    expect: [{resource: Gateway, path: Properties.KmsKeyArn}]
  - name: a memory
    template: {Resources: {Memory: {Type: AWS::BedrockAgentCore::Memory, Properties: {Name: chats}}}}
    expect: [{resource: Memory, path: Properties.EncryptionKeyArn}]
  - name: an empty key is none
    template:
      Resources:
        Agent: {Type: AWS::Bedrock::Agent, Properties: {CustomerEncryptionKeyArn: ""}}
        Gateway: {Type: AWS::BedrockAgentCore::Gateway, Properties: {KmsKeyArn: ""}}
        Memory: {Type: AWS::BedrockAgentCore::Memory, Properties: {EncryptionKeyArn: ""}}
        Source: {Type: AWS::Bedrock::DataSource, Properties: {ServerSideEncryptionConfiguration: {KmsKeyArn: ""}}}
    expect: [{resource: Agent}, {resource: Gateway}, {resource: Memory}, {resource: Source}]
