package change_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/cfngate/cfngate/internal/cfn/change"
)

// failureCase wants the failures of an update as "resource likelihood", with commas between them.
type failureCase struct{ name, template, want string }

func checkFailures(t *testing.T, cases []failureCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			var got []string
			for _, each := range predicted(t, "Parameters: {P: {Type: String}}\n"+c.template).Changes {
				for _, failure := range each.Failures {
					got = append(got, fmt.Sprint(each.Name(), " ", failure.Chance))
				}
			}
			if joined := strings.Join(slices.Compact(got), ", "); joined != c.want {
				t.Errorf("got %q, want %q", joined, c.want)
			}
		})
	}
}

const (
	fails     = "R certain"
	mayFail   = "R undecided"
	doubtful  = "R likely"
	userPool  = "Cognito::UserPool"
	replicas  = "DynamoDB::GlobalTable"
	condition = "Conditions: {C: !Equals [!Ref P, a]}\n"
)

func TestImmutableValues(t *testing.T) {
	t.Parallel()
	const logs = "Logs::LogGroup"
	custom := func(token, more string) string {
		return "Resources:\n  R: {Type: Custom::X, Properties: {ServiceToken: " + token + "}}\n" +
			"  F: {Type: AWS::Lambda::Function, Properties: {" + more + "}}\n  G: {Type: AWS::Lambda::Function}"
	}
	checkFailures(t, []failureCase{
		{"edited", lone(logs, "LogGroupClass: «STANDARD¦INFREQUENT_ACCESS»"), fails},
		{"added", lone(logs, "«¦LogGroupClass: INFREQUENT_ACCESS»"), fails},
		{"default written out", lone(logs, "«¦LogGroupClass: STANDARD»"), ""},
		{"switch written out as off", lone("EC2::Volume", "Size: 8«¦, Encrypted: false»"), ""},
		{"removed", lone(logs, "«LogGroupClass: INFREQUENT_ACCESS¦»"), doubtful},
		{"made a parameter", lone(logs, "LogGroupClass: «STANDARD¦!Ref P»"), mayFail},
		{"added as a parameter", lone(logs, "«¦LogGroupClass: !Ref P»"), mayFail},
		{"replaced anyway", lone(logs, "LogGroupName: «a¦b», LogGroupClass: «STANDARD¦DELIVERY»"), ""},
		{"perhaps replaced", lone(logs, "LogGroupName: «a¦!Ref P», LogGroupClass: «STANDARD¦DELIVERY»"), mayFail},
		{"perhaps absent", condition + lone(logs, "LogGroupClass: «STANDARD¦DELIVERY»", "Condition: C"), mayFail},
		{"type, perhaps absent", condition + "Resources: {R: {Type: Custom::«A¦B», Condition: C}}", mayFail},
		{"type that a transform makes", "Resources: {R: {Type: AWS::«Serverless¦AppSync»::GraphQLApi}}", doubtful},
		{"sign-in", lone(userPool, "«¦AliasAttributes: [email]»"), fails},
		{"sign-in reordered", lone(userPool, "AliasAttributes: [«email, phone_number¦phone_number, email»]"), ""},
		{"empty list written out", lone(userPool, "«¦UsernameAttributes: []»"), ""},
		{"inside what is added", lone(userPool, "«¦UsernameConfiguration: {CaseSensitive: false}»"), fails},
		{"default inside what is added", lone(userPool, "«¦UsernameConfiguration: {CaseSensitive: true}»"), ""},
		{"in doubt", lone("WAFv2::RuleGroup", "Capacity: «10¦20»"), doubtful},
		{"updatable after all", lone("ServiceDiscovery::Service", "«¦Tags: [{Key: a, Value: b}]»"), ""},
		{"another function", custom("!GetAtt «F¦G».Arn", ""), fails},
		{"a replaced function", custom("!GetAtt F.Arn", "FunctionName: «a¦b»"), fails},
		{"new code", custom("!GetAtt F.Arn", "Code: {S3Key: «a¦b»}"), ""},
		{"the ARN spelled out", custom("«!GetAtt F.Arn¦!Sub 'arn:aws:lambda:r:1:function:${F}'»", ""), "R possible"},
		{"the zone of a replaced host", lone("EC2::Volume", "AvailabilityZone: !GetAtt I.AvailabilityZone") +
			"  I: {Type: AWS::EC2::Instance, Properties: {ImageId: «a¦b»}}", "R possible"},
	})
}

func TestListConstraints(t *testing.T) {
	t.Parallel()
	attributes := func(items string) string { return lone(userPool, "Schema: ["+items+"]") }
	const regions = "Replicas: [{Region: a}«¦, {Region: b}, {Region: c}»]"
	checkFailures(t, []failureCase{
		{"attribute edited", attributes("{Name: team, Mutable: «true¦false»}"), fails},
		{"attribute lengthened", attributes("{Name: team, StringAttributeConstraints: {MaxLength: «9¦20»}}"), fails},
		{"attribute added", attributes("«¦{Name: new, Mutable: false}, »{Name: team, Mutable: true}"), ""},
		{"attribute removed", attributes("«{Name: old}, ¦»{Name: team}"), fails},
		{"attribute renamed", attributes("{Name: «team¦squad»}"), fails},
		{"standard attribute left out", attributes("«{Name: email}, ¦»{Name: team}"), ""},
		{"data type written out", attributes("{Name: email«¦, AttributeDataType: String»}"), ""},
		{"attributes reordered", attributes("«{Name: a}, {Name: b}¦{Name: b}, {Name: a}»"), ""},
		{"two replicas", lone(replicas, regions), fails},
		{"two replicas, strongly consistent", lone(replicas, "MultiRegionConsistency: STRONG, "+regions), ""},
		{"one replica", lone(replicas, "Replicas: [«¦{Region: b}, »{Region: a}]"), ""},
		{"replica moved", lone(replicas, "Replicas: [{Region: a}, {Region: «b¦c»}]"), fails},
		{"replica edited", lone(replicas, "Replicas: [{Region: a«¦, TableClass: STANDARD»}]"), ""},
		{"second index perhaps", condition + lone(table,
			"GlobalSecondaryIndexes: [«¦{IndexName: i}, !If [C, {IndexName: j}, !Ref AWS::NoValue]»]"), mayFail},
		{"projection widened", lone(replicas,
			"GlobalSecondaryIndexes: [{IndexName: i, Projection: {NonKeyAttributes: [a«¦, b»]}}]"), fails},
	})
}

func TestSizesAndVersions(t *testing.T) {
	t.Parallel()
	engine := func(name, versions string) string {
		return lone(database, "Engine: "+name+", EngineVersion: "+versions)
	}
	const cache = "ElastiCache::ReplicationGroup"
	checkFailures(t, []failureCase{
		{"shrinks", lone(database, "AllocatedStorage: «100¦20»"), fails},
		{"grows", lone(database, "AllocatedStorage: «20¦100»"), ""},
		{"size unknown", lone("EC2::Volume", "Size: «20¦!Ref P»"), mayFail},
		{"major", engine("postgres", "«'15.4'¦'16.1'»"), fails},
		{"major allowed", engine("postgres", "«'15.4'¦'16.1', AllowMajorVersionUpgrade: true»"), ""},
		{"major forbidden", engine("postgres", "«'15.4'¦'16.1'», AllowMajorVersionUpgrade: false"), fails},
		{"major perhaps allowed", engine("postgres", "«'15.4'¦'16.1'», AllowMajorVersionUpgrade: !Ref P"), mayFail},
		{"major in a cluster", engine("aurora-postgresql", "«'15.4'¦'16.1'», DBClusterIdentifier: c"), ""},
		{"major in no cluster", engine("postgres", "«'15.4'¦'16.1'», DBClusterIdentifier: ''"), fails},
		{"major perhaps in a cluster", engine("postgres", "«'15.4'¦'16.1'», DBClusterIdentifier: !Ref P"), mayFail},
		{"an engine that needs a cluster", engine("aurora-mysql", "«'8.0'¦'5.7'», DBClusterIdentifier: !Ref P"), ""},
		{"major of a cluster", lone("RDS::DBCluster", "EngineVersion: «'15.4'¦'16.1'»"), ""},
		{"minor", engine("postgres", "«'15.4'¦'15.10'»"), ""},
		{"minor left open", engine("postgres", "«'15.4'¦'15'»"), ""},
		{"major in two numbers", engine("mysql", "«8.0.39¦8.4.3»"), fails},
		{"minor in three", engine("mysql", "«8.0.39¦8.0.40»"), ""},
		{"downgrade", lone(cache, "EngineVersion: «'7.1'¦'6.2'»"), fails},
		{"another engine", lone(cache, "Engine: «valkey¦redis», EngineVersion: «'7.2'¦'7.1'»"), ""},
		{"minor skipped", lone("EKS::Cluster", "Version: «'1.29'¦'1.31'»"), doubtful},
		{"next minor", lone("EKS::Cluster", "Version: «'1.29'¦'1.30'»"), ""},
		{"backwards", lone("EKS::Cluster", "AccessConfig: {AuthenticationMode: «API¦CONFIG_MAP»}"), fails},
		{"forwards", lone("EKS::Cluster", "AccessConfig: {AuthenticationMode: «API_AND_CONFIG_MAP¦API»}"), ""},
		{"together", lone("EC2::PrefixList", "MaxEntries: «1¦2», Entries: [{Cidr: a}«¦, {Cidr: b}»]"), doubtful},
		{"alone", lone("EC2::PrefixList", "MaxEntries: «1¦2», Entries: [{Cidr: a}]"), ""},
	})
}

func TestWhatAnOldResourceHolds(t *testing.T) {
	t.Parallel()
	renamed := func(kind, properties string) string {
		return strings.Replace(lone(kind, properties), "  R:", "  «Old¦R»:", 1)
	}
	subnet := func(id, properties, network string) string {
		return "Resources:\n  V: {Type: AWS::EC2::VPC, Properties: {" + network + "}}\n" +
			"  " + id + ": {Type: AWS::EC2::Subnet, Properties: {VpcId: !Ref V, " + properties + "}}"
	}
	record := func(properties string) string { return renamed("Route53::RecordSet", "HostedZoneId: Z, "+properties) }
	const moved = "CidrBlock: 10.0.1.0/24, AvailabilityZone: «a¦b»"
	const rule = "{Type: AWS::ElasticLoadBalancingV2::ListenerRule, Properties: {ListenerArn: l, Priority: "
	checkFailures(t, []failureCase{
		{"subnet moved", subnet("R", moved, ""), fails},
		{"subnet widened", subnet("R", "CidrBlock: «10.0.1.0/24¦10.0.0.0/23»", ""), fails},
		{"subnet narrowed and renamed", subnet("«Old¦R»", "CidrBlock: «10.0.0.0/23¦10.0.1.0/24»", ""), fails},
		{"subnet next door", subnet("R", "CidrBlock: «10.0.1.0/24¦10.0.2.0/24»", ""), ""},
		{"subnet in a new VPC", subnet("R", moved, "CidrBlock: «10.0.0.0/16¦10.0.0.0/17»"), ""},
		{"subnet renamed in a new VPC", subnet("«Old¦R»", moved, "CidrBlock: «10.0.0.0/16¦10.0.0.0/17»"), ""},
		{"subnet in a tagged VPC", subnet("R", moved, "«¦Tags: [{Key: a, Value: b}]»"), fails},
		{"record respelled", record("Name: «App.example.com.¦app.example.com», Type: A"), fails},
		{"record of another type", record("Name: a, Type: «A¦AAAA»"), ""},
		{"record becomes a CNAME", record("Name: a, Type: «A¦CNAME»"), fails},
		{"record of another set", record("Name: a, Type: CNAME, SetIdentifier: «blue¦green»"), ""},
		{"record in another zone", renamed("Route53::RecordSet", "HostedZoneId: «Y¦Z», Name: a, Type: A"), ""},
		{"record deleted first", record("Name: a, Type: A") + "«#¦»  D: {Type: Custom::DeleteExistingRecordSet}", ""},
		{"record put in a group", renamed("Route53::RecordSet«¦Group»",
			"HostedZoneId: Z, «Name: a, Type: A¦RecordSets: [{Name: a, Type: A}]»"), fails},
		{"route", renamed("EC2::Route", "RouteTableId: t, DestinationCidrBlock: 0.0.0.0/0"), fails},
		{"narrower route", renamed("EC2::Route", "RouteTableId: t, DestinationCidrBlock: 10.0.0.0/«8¦16»"), ""},
		{"inbound entry", renamed("EC2::NetworkAclEntry", "NetworkAclId: n, RuleNumber: 1«¦, Egress: false»"), fails},
		{"outbound entry", renamed("EC2::NetworkAclEntry", "NetworkAclId: n, RuleNumber: 1«¦, Egress: true»"), ""},
		{"priority taken in place", "Resources: {R: " + rule + "«2¦1»}}«, Old: " + rule + "1}}¦»}", fails},
		{"one alias kept", renamed("CloudFront::Distribution", "DistributionConfig: {Aliases: [«a¦b», c]}"), fails},
		{"no alias kept", renamed("CloudFront::Distribution", "DistributionConfig: {Aliases: [«a¦b»]}"), ""},
		{"nested name", renamed("CloudFront::CachePolicy", "CachePolicyConfig: {Name: a}"), fails},
		{"table made global", renamed("DynamoDB::«¦Global»Table", "TableName: orders"), fails},
		{"job definition", renamed("Batch::JobDefinition", "JobDefinitionName: a"), ""},
		{"name from the stack", lone(database, "DBInstanceIdentifier: !Ref AWS::StackName, DBName: «a¦b»"), fails},
		{"name from a parameter", lone(database, "DBInstanceIdentifier: !Ref P, DBName: «a¦b»"), mayFail},
		{"name in another VPC", lone("EC2::SecurityGroup", "GroupName: g, VpcId: «a¦b»"), ""},
		{"policy of a new bucket", lone("S3::BucketPolicy", "Bucket: !Ref B") +
			"  B: {Type: AWS::S3::Bucket, Properties: {BucketName: «a¦b»}}", ""},
	})
}

func TestALoneResourceConflictsWithItself(t *testing.T) {
	t.Parallel()
	template := lone("EC2::Subnet", "VpcId: v, CidrBlock: 10.0.1.0/24, AvailabilityZone: «a¦b»")
	before := resolved(t, template, 0).Root.Get("Resources").Get("R")
	after := resolved(t, template, 1).Root.Get("Resources").Get("R")
	c := change.PredictResource("R", before, after, nil)
	if len(c.Failures) != 1 || c.Failures[0].Kind != change.NameTaken || c.Failures[0].Chance != change.Certain {
		t.Errorf("got %+v", c.Failures)
	}
}
