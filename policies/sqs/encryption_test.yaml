rule: sqs-encryption
cases:
  - name: encryption is off
    template:
      Resources:
        Queue:
          Type: AWS::SQS::Queue
          Properties:
            SqsManagedSseEnabled: false
    expect:
      - {resource: Queue, path: Properties.SqsManagedSseEnabled}
  - name: encrypted by default
    template:
      Resources:
        Queue:
          Type: AWS::SQS::Queue
    expect: []
  - name: a KMS key instead
    template: {Resources: {Queue: {Type: AWS::SQS::Queue, Properties: {SqsManagedSseEnabled: false, KmsMasterKeyId: alias/orders}}}}
    expect: []
  - name: an empty key is none
    template: {Resources: {R: {Type: AWS::SQS::Queue, Properties: {KmsMasterKeyId: "", SqsManagedSseEnabled: false}}}}
    expect: [{resource: R}]
