rule: secretsmanager-customer-key
cases:
  - name: the default key
    template:
      Resources:
        Secret:
          Type: AWS::SecretsManager::Secret
          Properties:
            Name: orders-db
    expect:
      - {resource: Secret, path: Properties.KmsKeyId}
  - name: a key of one's own
    template:
      Resources:
        Secret:
          Type: AWS::SecretsManager::Secret
          Properties:
            Name: orders-db
            KmsKeyId: alias/orders
    expect: []
  - name: the default key by name
    template: {Resources: {Secret: {Type: AWS::SecretsManager::Secret, Properties: {KmsKeyId: alias/aws/secretsmanager}}}}
    expect: [{resource: Secret, path: Properties.KmsKeyId}]
  - name: an empty key is none
    template: {Resources: {R: {Type: AWS::SecretsManager::Secret, Properties: {KmsKeyId: ""}}}}
    expect: [{resource: R}]
