rule: redshift-namespace-customer-key
cases:
  - name: the default key
    template:
      Resources:
        Namespace:
          Type: AWS::RedshiftServerless::Namespace
          Properties:
            NamespaceName: analytics
    expect: [{resource: Namespace, path: Properties.KmsKeyId}]
  - name: a customer managed key
    template:
      Resources:
        Namespace:
          Type: AWS::RedshiftServerless::Namespace
          Properties:
            NamespaceName: analytics
            KmsKeyId: "arn:aws:kms:us-east-1:111122223333:key/1234abcd"
    expect: []
  - name: an empty key is none
    template: {Resources: {R: {Type: AWS::RedshiftServerless::Namespace, Properties: {KmsKeyId: ""}}}}
    expect: [{resource: R}]
