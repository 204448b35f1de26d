rule: cloudtrail-encryption
cases:
  - name: no key
    template:
      Resources:
        Trail:
          Type: AWS::CloudTrail::Trail
          Properties:
            S3BucketName: audit-logs
            IsLogging: true
    expect:
      - {resource: Trail, path: Properties.KMSKeyId}
  - name: a key
    template:
      Resources:
        Trail:
          Type: AWS::CloudTrail::Trail
          Properties:
            S3BucketName: audit-logs
            IsLogging: true
            KMSKeyId: alias/audit
    expect: []
  - name: an event data store
    template: {Resources: {EventDataStore: {Type: AWS::CloudTrail::EventDataStore}}}
    expect: [{resource: EventDataStore, path: Properties.KmsKeyId}]
  - name: an event data store with a key
    template: {Resources: {EventDataStore: {Type: AWS::CloudTrail::EventDataStore, Properties: {KmsKeyId: alias/audit}}}}
    expect: []
  - name: an empty key is none
    template: {Resources: {R: {Type: AWS::CloudTrail::Trail, Properties: {KMSKeyId: ""}}}}
    expect: [{resource: R}]
