rule: ecr-customer-key
cases:
  - name: the default key
    template:
      Resources:
        Repository:
          Type: AWS::ECR::Repository
    expect:
      - {resource: Repository, path: Properties.EncryptionConfiguration}
  - name: a key of one's own
    template:
      Resources:
        Repository:
          Type: AWS::ECR::Repository
          Properties:
            EncryptionConfiguration:
              EncryptionType: KMS
              KmsKey: arn:aws:kms:us-east-1:111122223333:key/1234abcd-12ab-34cd-56ef-1234567890ab
    expect: []
  - name: KMS without a key
    template: {Resources: {Repository: {Type: AWS::ECR::Repository, Properties: {EncryptionConfiguration: {EncryptionType: KMS}}}}}
    expect: [{resource: Repository, path: Properties.EncryptionConfiguration}]
  - name: an empty key is none
    template: {Resources: {R: {Type: AWS::ECR::Repository, Properties: {EncryptionConfiguration: {EncryptionType: KMS, KmsKey: ""}}}}}
    expect: [{resource: R}]
