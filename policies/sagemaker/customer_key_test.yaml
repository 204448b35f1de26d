rule: sagemaker-customer-key
cases:
  - name: no key
    template:
      Resources:
        NotebookInstance:
          Type: AWS::SageMaker::NotebookInstance
          Properties:
            InstanceType: ml.t3.medium
            RoleArn: arn:aws:iam::111122223333:role/app
    expect:
      - {resource: NotebookInstance, path: Properties.KmsKeyId}
  - name: a key
    template:
      Resources:
        NotebookInstance:
          Type: AWS::SageMaker::NotebookInstance
          Properties:
            InstanceType: ml.t3.medium
            RoleArn: arn:aws:iam::111122223333:role/app
            KmsKeyId: alias/research
    expect: []
  - name: a domain
    template: {Resources: {Domain: {Type: AWS::SageMaker::Domain}}}
    expect: [{resource: Domain, path: Properties.KmsKeyId}]
  - name: both stores
    template:
      Resources:
        FeatureGroup:
          Type: AWS::SageMaker::FeatureGroup
          Properties: {OfflineStoreConfig: {S3StorageConfig: {}}, OnlineStoreConfig: {EnableOnlineStore: true}}
    expect:
      - {resource: FeatureGroup, path: Properties.OfflineStoreConfig.S3StorageConfig.KmsKeyId}
      - {resource: FeatureGroup, path: Properties.OnlineStoreConfig.SecurityConfig.KmsKeyId}
  - name: in memory
    template:
      Resources: {FeatureGroup: {Type: AWS::SageMaker::FeatureGroup, Properties: {OnlineStoreConfig: {EnableOnlineStore: true, StorageType: InMemory}}}}
    expect: []
  - name: an experiment
    template: {Resources: {InferenceExperiment: {Type: AWS::SageMaker::InferenceExperiment, Properties: {DataStorageConfig: {Destination: "s3://captures"}}}}}
    expect: [{resource: InferenceExperiment, path: Properties.KmsKey}, {resource: InferenceExperiment, path: Properties.DataStorageConfig.KmsKey}]
  - name: an empty key is none
    template:
      Resources:
        Domain: {Type: AWS::SageMaker::Domain, Properties: {KmsKeyId: ""}}
        Experiment: {Type: AWS::SageMaker::InferenceExperiment, Properties: {KmsKey: "", DataStorageConfig: {KmsKey: ""}}}
        Group: {Type: AWS::SageMaker::FeatureGroup, Properties: {OfflineStoreConfig: {S3StorageConfig: {KmsKeyId: ""}}, OnlineStoreConfig: {EnableOnlineStore: true, SecurityConfig: {KmsKeyId: ""}}}}
    expect: [{resource: Domain}, {resource: Experiment}, {resource: Experiment}, {resource: Group}, {resource: Group}]
