rule: rds-no-public-access
cases:
  - name: publicly accessible
    template:
      Resources:
        Database:
          Type: AWS::RDS::DBInstance
          Properties:
            Engine: postgres
            DBInstanceClass: db.m7g.large
            PubliclyAccessible: true
    expect: [{resource: Database, path: Properties.PubliclyAccessible}]
  - name: private
    template:
      Resources:
        Database:
          Type: AWS::RDS::DBInstance
          Properties:
            Engine: postgres
            DBInstanceClass: db.m7g.large
            PubliclyAccessible: false
    expect: []
  - name: public by default
    template: {Resources: {Database: {Type: AWS::RDS::DBInstance, Properties: {Engine: mysql}}}}
    expect: [{resource: Database, path: Properties.PubliclyAccessible, message: "by default"}]
  - name: a public member
    template: {Resources: {Database: {Type: AWS::RDS::DBInstance, Properties: {PubliclyAccessible: true, DBClusterIdentifier: orders}}}}
    expect: [{resource: Database, path: Properties.PubliclyAccessible}]
  - name: in a subnet group
    template: {Resources: {Database: {Type: AWS::RDS::DBInstance, Properties: {DBSubnetGroupName: private}}}}
    expect: []
  - name: a member
    template: {Resources: {Database: {Type: AWS::RDS::DBInstance, Properties: {DBClusterIdentifier: orders}}}}
    expect: []
  - name: a replica
    template: {Resources: {Database: {Type: AWS::RDS::DBInstance, Properties: {SourceDBInstanceIdentifier: orders}}}}
    expect: []
  - name: an Aurora cluster
    template: {Resources: {Cluster: {Type: AWS::RDS::DBCluster, Properties: {Engine: aurora-mysql}}}}
    expect: []
  - name: a Multi-AZ cluster
    template: {Resources: {Cluster: {Type: AWS::RDS::DBCluster, Properties: {DBClusterInstanceClass: db.m6gd.large}}}}
    expect: [{resource: Cluster, path: Properties.PubliclyAccessible}]
  - name: a private Multi-AZ cluster
    template: {Resources: {Cluster: {Type: AWS::RDS::DBCluster, Properties: {DBClusterInstanceClass: db.m6gd.large, PubliclyAccessible: false}}}}
    expect: []
  - name: a public shard group
    template: {Resources: {Shards: {Type: AWS::RDS::DBShardGroup, Properties: {PubliclyAccessible: true}}}}
    expect: [{resource: Shards, path: Properties.PubliclyAccessible}]
  - name: a shard group
    template: {Resources: {Shards: {Type: AWS::RDS::DBShardGroup, Properties: {DBClusterIdentifier: orders}}}}
    expect: []
  - name: an internet access gateway
    template: {Resources: {Cluster: {Type: AWS::RDS::DBCluster, Properties: {EnableInternetAccessGateway: true}}}}
    expect: [{resource: Cluster, path: Properties.EnableInternetAccessGateway}]
  - name: an express cluster
    template: {Resources: {Cluster: {Type: AWS::RDS::DBCluster, Properties: {WithExpressConfiguration: true}}}}
    expect: [{resource: Cluster, path: Properties.EnableInternetAccessGateway}]
  - name: an express cluster in a VPC
    template: {Resources: {Cluster: {Type: AWS::RDS::DBCluster, Properties: {WithExpressConfiguration: true, EnableInternetAccessGateway: false}}}}
    expect: []
  - name: the subnet group named default
    template:
      Resources:
        Db: {Type: AWS::RDS::DBInstance, Properties: {DBSubnetGroupName: default}}
    expect: [{resource: Db, path: Properties.DBSubnetGroupName}]
  - name: private in the subnet group named default
    template:
      Resources:
        Db: {Type: AWS::RDS::DBInstance, Properties: {DBSubnetGroupName: default, PubliclyAccessible: false}}
    expect: []
  - name: a subnet group of the template
    template:
      Resources:
        Db: {Type: AWS::RDS::DBInstance, Properties: {DBSubnetGroupName: !Ref Subnets}}
        Subnets: {Type: AWS::RDS::DBSubnetGroup}
    expect: []
  - name: a subnet group that is not known
    template:
      Resources:
        Db: {Type: AWS::RDS::DBInstance, Properties: {DBSubnetGroupName: !ImportValue subnets}}
    expect: [{resource: Db, status: unknown}]
  - name: an empty name is that of no cluster
    template: {Resources: {Db: {Type: AWS::RDS::DBInstance, Properties: {Engine: mysql, DBClusterIdentifier: ""}}}}
    expect: [{resource: Db}]
  - name: a name that is not known may be empty
    template:
      Parameters: {Cluster: {Type: String}}
      Resources: {Db: {Type: AWS::RDS::DBInstance, Properties: {Engine: mysql, DBClusterIdentifier: !Ref Cluster}}}
    expect: [{resource: Db, status: unknown}]
  - name: an Aurora instance is in a cluster, whatever its name
    template:
      Parameters: {Cluster: {Type: String}}
      Resources: {Db: {Type: AWS::RDS::DBInstance, Properties: {Engine: aurora-mysql, DBClusterIdentifier: !Ref Cluster}}}
    expect: []
