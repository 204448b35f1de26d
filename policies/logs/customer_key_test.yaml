rule: logs-customer-key
cases:
  - name: no key
    template:
      Resources:
        LogGroup:
          Type: AWS::Logs::LogGroup
    expect:
      - {resource: LogGroup, path: Properties.KmsKeyId}
  - name: a key
    template:
      Resources:
        LogGroup:
          Type: AWS::Logs::LogGroup
          Properties:
            KmsKeyId: arn:aws:kms:us-east-1:111122223333:key/1234abcd-12ab-34cd-56ef-1234567890ab
    expect: []
  - name: an empty key is none
    template: {Resources: {R: {Type: AWS::Logs::LogGroup, Properties: {KmsKeyId: ""}}}}
    expect: [{resource: R}]
