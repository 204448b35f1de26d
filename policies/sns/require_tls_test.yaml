rule: sns-require-tls
cases:
  - name: no policy
    template:
      Resources:
        Topic:
          Type: AWS::SNS::Topic
    expect:
      - {resource: Topic, path: Properties}
  - name: plain HTTP is denied
    template:
      Resources:
        Topic:
          Type: AWS::SNS::Topic
        TopicPolicy:
          Type: AWS::SNS::TopicPolicy
          Properties:
            Topics: [!Ref Topic]
            PolicyDocument:
              Statement:
                - Effect: Deny
                  Principal: "*"
                  Condition:
                    Bool:
                      aws:SecureTransport: false
                  Action: sns:Publish
                  Resource: !Ref Topic
    expect: []
  - name: an inline policy
    template:
      Resources:
        Topic: {Type: AWS::SNS::Topic}
        TopicInlinePolicy:
          Type: AWS::SNS::TopicInlinePolicy
          Properties:
            TopicArn: !Ref Topic
            PolicyDocument: {Statement: [{Effect: Deny, Principal: "*", Condition: {Bool: {aws:SecureTransport: false}}, Action: sns:Publish, Resource: "*"}]}
    expect: []
  - name: an encrypted topic demands TLS
    template: {Resources: {Topic: {Type: AWS::SNS::Topic, Properties: {KmsMasterKeyId: alias/aws/sns}}}}
    expect: []
  - name: a shared policy denies for only one topic
    template:
      Resources:
        Topic: {Type: AWS::SNS::Topic}
        Other: {Type: AWS::SNS::Topic}
        TopicPolicy:
          Type: AWS::SNS::TopicPolicy
          Properties:
            Topics: [!Ref Topic, !Ref Other]
            PolicyDocument:
              Statement:
                - {Effect: Deny, Principal: "*", Condition: {Bool: {aws:SecureTransport: false}}, Action: sns:Publish, Resource: !Ref Other}
    expect: [{resource: Topic}]
  - name: a shared policy denies for each topic
    template:
      Resources:
        Topic: {Type: AWS::SNS::Topic}
        Other: {Type: AWS::SNS::Topic}
        TopicPolicy:
          Type: AWS::SNS::TopicPolicy
          Properties:
            Topics: [!Ref Topic, !Ref Other]
            PolicyDocument:
              Statement:
                - {Effect: Deny, Principal: "*", Condition: {Bool: {aws:SecureTransport: false}}, Action: sns:Publish, Resource: !Ref Other}
                - {Effect: Deny, Principal: "*", Condition: {Bool: {aws:SecureTransport: false}}, Action: sns:Publish, Resource: !Ref Topic}
                - {Effect: Allow, Principal: "*", Action: sns:Publish, Resource: "*"}
    expect: []
  - name: only a grant names the topic
    template:
      Resources:
        Topic: {Type: AWS::SNS::Topic}
        Other: {Type: AWS::SNS::Topic}
        TopicPolicy:
          Type: AWS::SNS::TopicPolicy
          Properties:
            Topics: [!Ref Topic]
            PolicyDocument:
              Statement:
                - {Effect: Deny, Principal: "*", Condition: {Bool: {aws:SecureTransport: false}}, Action: sns:Publish, Resource: !Ref Other}
                - {Effect: Allow, Principal: "*", Action: sns:Publish, Resource: !Ref Topic}
    expect: [{resource: Topic}, {resource: Other}]
  - name: only subscribing is denied
    template:
      Resources:
        Topic: {Type: AWS::SNS::Topic}
        Other: {Type: AWS::SNS::Topic}
        TopicPolicy:
          Type: AWS::SNS::TopicPolicy
          Properties:
            Topics: [!Ref Topic, !Ref Other]
            PolicyDocument:
              Statement:
                - {Effect: Deny, Principal: "*", Condition: {Bool: {aws:SecureTransport: false}}, Action: sns:Subscribe, Resource: "*"}
    expect: [{resource: Topic}, {resource: Other}]
  - name: an empty key is none
    template: {Resources: {R: {Type: AWS::SNS::Topic, Properties: {KmsMasterKeyId: ""}}}}
    expect: [{resource: R}]
