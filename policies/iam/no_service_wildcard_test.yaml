rule: iam-no-service-wildcard
cases:
  - name: all of S3
    template:
      Resources:
        ManagedPolicy:
          Type: AWS::IAM::ManagedPolicy
          Properties:
            PolicyDocument:
              Statement:
                - Effect: Allow
                  Action: "s3:*"
                  Resource: arn:aws:s3:::reports/*
    expect:
      - {resource: ManagedPolicy, path: "Properties.PolicyDocument.Statement[0].Action"}
  - name: named actions
    template:
      Resources:
        ManagedPolicy:
          Type: AWS::IAM::ManagedPolicy
          Properties:
            PolicyDocument:
              Statement:
                - Effect: Allow
                  Action: [s3:GetObject, s3:List*]
                  Resource: arn:aws:s3:::reports/*
    expect: []
  - name: in a role's list
    template:
      Resources: {Role: {Type: AWS::IAM::Role, Properties: {Policies: [{PolicyDocument: {Statement: [{Effect: Allow, Action: [s3:GetObject, "sqs:*"]}]}}]}}}
    expect: [{resource: Role, path: "Properties.Policies[0].PolicyDocument.Statement[0].Action[1]"}]
  - name: a bare wildcard
    template:
      Resources:
        ManagedPolicy:
          Type: AWS::IAM::ManagedPolicy
          Properties: {PolicyDocument: {Statement: [{Effect: Allow, Action: "*", Resource: arn:aws:s3:::reports}]}}
    expect: [{resource: ManagedPolicy, path: "Properties.PolicyDocument.Statement[0].Action"}]
  - name: a denial
    template: {Resources: {ManagedPolicy: {Type: AWS::IAM::ManagedPolicy, Properties: {PolicyDocument: {Statement: {Effect: Deny, Action: "s3:*"}}}}}}
    expect: []
  - name: an effect in another case
    template:
      Resources:
        Policy:
          Type: AWS::IAM::ManagedPolicy
          Properties: {PolicyDocument: {Statement: [{Effect: aLLow, Action: "s3:*", Resource: "*"}]}}
    expect: [{resource: Policy}]
