rule: eks-secrets-key
cases:
  - name: the default key
    template:
      Resources:
        Cluster:
          Type: AWS::EKS::Cluster
          Properties:
            RoleArn: arn:aws:iam::111122223333:role/app
            ResourcesVpcConfig:
              SubnetIds: [subnet-0a1b2c3d, subnet-4e5f6a7b]
    expect:
      - {resource: Cluster, path: Properties.EncryptionConfig}
  - name: a key of one's own
    template:
      Resources:
        Cluster:
          Type: AWS::EKS::Cluster
          Properties:
            RoleArn: arn:aws:iam::111122223333:role/app
            ResourcesVpcConfig:
              SubnetIds: [subnet-0a1b2c3d, subnet-4e5f6a7b]
            EncryptionConfig:
              - Resources: [secrets]
                Provider:
                  KeyArn: arn:aws:kms:us-east-1:111122223333:key/1234abcd-12ab-34cd-56ef-1234567890ab
    expect: []
  - name: an empty key is none
    template: {Resources: {R: {Type: AWS::EKS::Cluster, Properties: {EncryptionConfig: [{Provider: {KeyArn: ""}, Resources: [secrets]}]}}}}
    expect: [{resource: R}]
