rule: iam-trusted-accounts
cases:
  - name: an unlisted account may assume the role
    with: {accounts: ["444455556666"]}
    account: "111122223333"
    template:
      Resources:
        Role:
          Type: AWS::IAM::Role
          Properties:
            AssumeRolePolicyDocument:
              Statement:
                - Effect: Allow
                  Principal:
                    AWS: arn:aws:iam::999988887777:root
                  Action: sts:AssumeRole
    expect:
      - {resource: Role, path: "Properties.AssumeRolePolicyDocument.Statement[0].Principal.AWS"}
  - name: a listed account may
    with: {accounts: ["444455556666"]}
    account: "111122223333"
    template:
      Resources:
        Role:
          Type: AWS::IAM::Role
          Properties:
            AssumeRolePolicyDocument:
              Statement:
                - Effect: Allow
                  Principal:
                    AWS: arn:aws:iam::444455556666:root
                  Action: sts:AssumeRole
    expect: []
  - name: no list
    template:
      Resources: {Role: {Type: AWS::IAM::Role, Properties: {AssumeRolePolicyDocument: {Statement: [{Effect: Allow, Principal: {AWS: "999988887777"}}]}}}}
    expect: []
  - name: bare ids
    with: {accounts: [444455556666]}
    account: "111122223333"
    template:
      Resources:
        BucketPolicy:
          Type: AWS::S3::BucketPolicy
          Properties: {PolicyDocument: {Statement: [{Effect: Allow, Principal: {AWS: [444455556666, 999988887777, "111122223333"]}}]}}
    expect: [{resource: BucketPolicy, path: "Properties.PolicyDocument.Statement[0].Principal.AWS[1]"}]
  - name: a trusted id in a role's name
    with: {accounts: ["444455556666"]}
    account: "111122223333"
    template:
      Resources:
        Role:
          Type: AWS::IAM::Role
          Properties:
            AssumeRolePolicyDocument: {Statement: [{Effect: Allow, Principal: {AWS: arn:aws:iam::999988887777:role/::444455556666:::111122223333:/x}}]}
    expect: [{resource: Role, path: "Properties.AssumeRolePolicyDocument.Statement[0].Principal.AWS"}]
  - name: in a condition
    with: {accounts: ["444455556666"]}
    account: "111122223333"
    template:
      Resources:
        Key:
          Type: AWS::KMS::Key
          Properties: {KeyPolicy: {Statement: [{Effect: Allow, Principal: "*", Condition: {StringEquals: {kms:CallerAccount: "999988887777"}}}]}}
    expect: [{resource: Key, path: "Properties.KeyPolicy.Statement[0].Condition.StringEquals.kms:CallerAccount"}]
  - name: a function permission
    with: {accounts: ["444455556666"]}
    account: "111122223333"
    template: {Resources: {Permission: {Type: AWS::Lambda::Permission, Properties: {Principal: "999988887777"}}}}
    expect: [{resource: Permission, path: Properties.Principal}]
  - name: a resource share
    with: {accounts: ["444455556666"]}
    account: "111122223333"
    template: {Resources: {ResourceShare: {Type: AWS::RAM::ResourceShare, Properties: {Principals: ["999988887777"]}}}}
    expect: [{resource: ResourceShare, path: "Properties.Principals[0]"}]
  - name: a service
    with: {accounts: ["444455556666"]}
    template: {Resources: {Permission: {Type: AWS::Lambda::Permission, Properties: {Principal: sns.amazonaws.com}}}}
    expect: []
  - name: the stack's account, whichever it is
    with: {accounts: ["444455556666"]}
    template:
      Resources:
        Role:
          Type: AWS::IAM::Role
          Properties:
            AssumeRolePolicyDocument:
              Statement: [{Effect: Allow, Principal: {AWS: [!Ref "AWS::AccountId", !Sub "arn:${AWS::Partition}:iam::${AWS::AccountId}:root"]}}]
    expect: []
  - name: a role of the template
    with: {accounts: ["444455556666"]}
    template:
      Resources:
        BucketPolicy: {Type: AWS::S3::BucketPolicy, Properties: {PolicyDocument: {Statement: [{Effect: Allow, Principal: {AWS: !GetAtt Role.Arn}}]}}}
        Role: {Type: AWS::IAM::Role}
    expect: []
  - name: a parameter
    with: {accounts: ["444455556666"]}
    template:
      Parameters: {Unset: {Type: String}}
      Resources: {Role: {Type: AWS::IAM::Role, Properties: {AssumeRolePolicyDocument: {Statement: [{Effect: Allow, Principal: {AWS: !Ref Unset}}]}}}}
    expect: [{resource: Role, status: unknown}]
  - name: an account named by its users' ids, or as the owner of an endpoint
    with: {accounts: ["111122223333"]}
    template:
      Resources:
        ByUser:
          Type: AWS::SQS::QueuePolicy
          Properties:
            Queues: [jobs]
            PolicyDocument:
              Statement: [{Effect: Allow, Principal: "*", Action: "sqs:*", Resource: "*", Condition: {StringLike: {"aws:userid": "999988887777:*"}}}]
        ByEndpoint:
          Type: AWS::SQS::QueuePolicy
          Properties:
            Queues: [mail]
            PolicyDocument:
              Statement: [{Effect: Allow, Principal: "*", Action: "sqs:*", Resource: "*", Condition: {StringEquals: {"aws:VpceAccount": "999988887777"}}}]
    account: "111122223333"
    expect: [{resource: ByUser}, {resource: ByEndpoint}]
