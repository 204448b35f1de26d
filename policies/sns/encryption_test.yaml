rule: sns-encryption
cases:
  - name: no key
    template:
      Resources:
        Topic:
          Type: AWS::SNS::Topic
    expect:
      - {resource: Topic, path: Properties.KmsMasterKeyId}
  - name: a key
    template:
      Resources:
        Topic:
          Type: AWS::SNS::Topic
          Properties:
            KmsMasterKeyId: alias/alerts
    expect: []
  - name: an empty key is none
    template: {Resources: {R: {Type: AWS::SNS::Topic, Properties: {KmsMasterKeyId: ""}}}}
    expect: [{resource: R}]
