package timing

import (
	"fmt"
	"slices"

	"github.com/cfngate/cfngate/internal/base/graph"
	"github.com/cfngate/cfngate/internal/cfn/cdk"
)

// editableEntries lists the DependsOn entries that a person wrote, and not SAM, CDK or a loop.
func (a *adviser) editableEntries() (entries []dependency) {
	written := map[graph.Edge]bool{}
	for _, resource := range a.Written.Get("Resources").Entries() {
		for _, entry := range dependsOn(resource.Value) {
			written[graph.Edge{From: resource.Key, To: entry.Text}] = cdk.PathOf(resource.Value) == ""
		}
	}
	for _, d := range a.dependencies {
		if d.declared && written[d.Edge] {
			entries = append(entries, d)
		}
	}
	return entries
}

// redundantEntries finds the DependsOn entries that order nothing under any parameter values.
func (a *adviser) redundantEntries(entries []dependency) (advice []Advice) {
	if len(entries) == 0 {
		return nil
	}
	referred := map[graph.Edge]bool{}
	listed := map[graph.Edge]bool{}
	for _, edge := range a.edges(func(d dependency) bool { return d.always && !d.declared }) {
		referred[edge] = true
	}
	closure := a.subgraph(func(d dependency) bool { return d.always }).Closure()
	for _, entry := range entries {
		through, implied := closure.Implied(entry.Edge)
		var reason string
		switch {
		case listed[entry.Edge]:
			reason = "it is listed twice"
		case referred[entry.Edge]:
			reason = entry.From + " already refers to it"
		case implied:
			reason = entry.From + " already waits for it through " + through
		}
		listed[entry.Edge] = true
		if reason != "" && a.steps[entry.From].Work != None {
			message := fmt.Sprintf("%s's DependsOn %s is redundant: %s", entry.From, entry.To, reason)
			advice = append(advice, entry.advice(RedundantDependsOn, message))
		}
	}
	return advice
}

func (d dependency) advice(kind AdviceKind, message string) Advice {
	return Advice{Kind: kind, Pos: d.pos, Resource: d.From, DependsOn: d.To, Message: message}
}

// slowEntries finds the DependsOn entries without which the deployment would end sooner.
func (a *adviser) slowEntries(entries []dependency) (advice []Advice) {
	settled := map[graph.Edge]bool{}
	for _, edge := range a.edges(func(d dependency) bool { return !d.declared }) {
		settled[edge] = true
	}
	var suspects []dependency
	for _, entry := range entries {
		if !settled[entry.Edge] && a.schedule.Slack(entry.Edge) < worthSaving && a.schedule.Finish(entry.To) > 0 &&
			!a.isKnownToBeNeeded(entry.Edge) {
			suspects = append(suspects, entry)
			settled[entry.Edge] = true
		}
	}
	if len(suspects) == 0 {
		return nil
	}
	savings := a.schedule.Savings()
	for _, entry := range suspects {
		saves := savings[entry.Edge]
		if saves >= worthSaving {
			one := entry.advice(SlowDependsOn, fmt.Sprintf(
				"%s's DependsOn %s adds about %s; remove it unless %[1]s needs %[2]s to be ready", entry.From, entry.To,
				Rough(saves)))
			one.Saves = saves
			advice = append(advice, one)
		}
	}
	if len(advice) > 0 {
		return advice
	}
	return a.slowTogether(suspects)
}

// slowTogether handles entries that cover for each other, as when two resources wait for one database.
func (a *adviser) slowTogether(suspects []dependency) (advice []Advice) {
	dropped := map[graph.Edge]bool{}
	for _, entry := range suspects {
		dropped[entry.Edge] = true
	}
	without := a.subgraph(func(d dependency) bool { return !dropped[d.Edge] })
	saves := a.schedule.Total - without.Schedule(a.takes).Total
	if saves < worthSaving {
		return nil
	}
	for _, entry := range suspects {
		one := entry.advice(SlowDependsOn, fmt.Sprintf(
			"%s's DependsOn %s is one of %d entries that together add about %s; "+
				"remove it unless %[1]s needs %[2]s to be ready",
			entry.From, entry.To, len(suspects), Rough(saves)))
		one.Saves = saves
		advice = append(advice, one)
	}
	return advice
}

// enablers are types that others need in place but have no reason to refer to: they open a
// route, grant a permission or send a signal.
var enablers = []string{
	"AWS::EC2::VPCGatewayAttachment",
	"AWS::EC2::Route",
	"AWS::EC2::SubnetRouteTableAssociation",
	"AWS::EC2::NatGateway",
	"AWS::EC2::TransitGatewayAttachment",
	"AWS::EC2::VPCEndpoint",
	"AWS::EC2::VPCCidrBlock",
	"AWS::EFS::MountTarget",
	"AWS::IAM::Policy",
	"AWS::IAM::ManagedPolicy",
	"AWS::IAM::RolePolicy",
	"AWS::IAM::ServiceLinkedRole",
	"AWS::Lambda::Permission",
	"AWS::S3::BucketPolicy",
	"AWS::SNS::TopicPolicy",
	"AWS::SQS::QueuePolicy",
	"AWS::SecretsManager::SecretTargetAttachment",
	"AWS::ElasticLoadBalancingV2::Listener",
	"AWS::ElasticLoadBalancingV2::ListenerRule",
	"AWS::ApiGateway::Method", "AWS::ApiGatewayV2::Route", "AWS::AppSync::GraphQLSchema", waitCondition,
}

const waitCondition = "AWS::CloudFormation::WaitCondition"

func (a *adviser) isKnownToBeNeeded(edge graph.Edge) bool {
	from := a.typeOf(edge.From)
	to := a.typeOf(edge.To)
	needsHosts := from == "AWS::ECS::Service" &&
		(to == "AWS::AutoScaling::AutoScalingGroup" || to == "AWS::EC2::Instance")
	return from == waitCondition || needsHosts || slices.Contains(enablers, to)
}
