rule: sqs-require-tls
cases:
  - name: no policy
    template:
      Resources:
        Queue:
          Type: AWS::SQS::Queue
    expect: [{resource: Queue, path: Properties}]
  - name: plain HTTP is denied
    template:
      Resources:
        Queue:
          Type: AWS::SQS::Queue
        QueuePolicy:
          Type: AWS::SQS::QueuePolicy
          Properties:
            Queues: [!Ref Queue]
            PolicyDocument:
              Statement:
                - Effect: Deny
                  Principal: "*"
                  Action: sqs:*
                  Resource: !GetAtt Queue.Arn
                  Condition:
                    Bool:
                      aws:SecureTransport: false
    expect: []
  - name: an encrypted queue demands TLS
    template:
      Resources:
        Managed: {Type: AWS::SQS::Queue, Properties: {SqsManagedSseEnabled: true}}
        Keyed: {Type: AWS::SQS::Queue, Properties: {KmsMasterKeyId: alias/aws/sqs}}
    expect: []
  - name: an inline policy that minds only sending
    template:
      Resources:
        Queue: {Type: AWS::SQS::Queue}
        Policy:
          Type: AWS::SQS::QueueInlinePolicy
          Properties:
            Queue: !Ref Queue
            PolicyDocument: {Statement: [{Effect: Deny, Principal: "*", Action: "sqs:SendMessage", Resource: "*", Condition: {Bool: {aws:SecureTransport: false}}}]}
    expect: [{resource: Queue}]
  - name: a shared policy denies for only one queue
    template:
      Resources:
        Queue: {Type: AWS::SQS::Queue}
        Other: {Type: AWS::SQS::Queue}
        Policy:
          Type: AWS::SQS::QueuePolicy
          Properties:
            Queues: [!Ref Queue, !Ref Other]
            PolicyDocument: {Statement: [{Effect: Deny, Principal: "*", Action: "sqs:*", Resource: !GetAtt Other.Arn, Condition: {Bool: {aws:SecureTransport: false}}}]}
    expect: [{resource: Queue}]
  - name: an empty key is none
    template: {Resources: {R: {Type: AWS::SQS::Queue, Properties: {KmsMasterKeyId: ""}}}}
    expect: [{resource: R}]
