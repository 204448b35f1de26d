package sam

import (
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
)

const (
	rolloutApplication = "ServerlessDeploymentApplication"
	rolloutRole        = "CodeDeployServiceRole"
	rolloutCondition   = "ServerlessCodeDeployCondition"
)

var rolloutTypes = []string{"AWS::CodeDeploy::", roleType, "AWS::Lambda::Alias"}

// rollout is a function whose alias CodeDeploy moves.
type rollout struct {
	// settings are the DeploymentPreference, with no attribute but the Condition that it hands on.
	*settings
	// tags are the function's, if it propagates them.
	tags *cfn.Node
}

// addRollout creates the deployment group that a function's DeploymentPreference asks for, and returns the
// UpdatePolicy of its alias. It returns nil if there is none.
func addRollout(function *settings) object {
	s := function.section("DeploymentPreference", rolloutTypes...)
	s.accept("Alarms", "Enabled", "Hooks", "PassthroughCondition", "Role", "TriggerConfigurations", "Type")
	if !isSet(s.node) {
		return nil
	}
	enabled := s.gapIfUnknown("Enabled", s.lookedUp(s.get("Enabled")), rolloutTypes)
	if s.node.Get("Enabled") != nil && (!isSet(enabled) || enabled.Text == "false" || enabled.Text == "False") {
		return nil
	}
	if !isSet(function.get("AutoPublishAlias")) {
		s.refuseAt(s.pos, "needs AutoPublishAlias")
	}
	attributes := object{}
	handsOn := s.gapIfUnknown("PassthroughCondition", s.lookedUp(s.get("PassthroughCondition")), rolloutTypes)
	if strings.EqualFold(handsOn.Scalar(), "true") {
		attributes = s.attributes("Condition")
	}
	r := rollout{settings: s.standingFor(s.id, attributes)}
	properties := s.pickSet("TriggerConfigurations").with(object{
		"ApplicationName":      ref(rolloutApplication),
		"DeploymentConfigName": s.deploymentConfig(s.build(s.required("Type"))),
		"ServiceRoleArn":       either(s.nonEmpty("Role"), arnOf(rolloutRole)),
		"DeploymentStyle":      object{"DeploymentType": "BLUE_GREEN", "DeploymentOption": "WITH_TRAFFIC_CONTROL"},
		"AutoRollbackConfiguration": object{
			"Enabled": true,
			"Events":  list{"DEPLOYMENT_FAILURE", "DEPLOYMENT_STOP_ON_ALARM", "DEPLOYMENT_STOP_ON_REQUEST"},
		},
	})
	if alarms := s.nonEmpty("Alarms"); alarms != nil && !intrinsic.IsNoValue(alarms) {
		properties["AlarmConfiguration"] = eachBranch(alarms, s.alarmConfiguration)
	}
	if s.propagated != nil {
		properties["Tags"], r.tags = s.propagated, function.get("Tags")
	}
	group := r.add(s.id+"DeploymentGroup", "AWS::CodeDeploy::DeploymentGroup", properties)
	s.rollouts = append(s.rollouts, r)
	hooks := s.section("Hooks")
	return object{"CodeDeployLambdaAliasUpdate": object{
		"ApplicationName": ref(rolloutApplication), "DeploymentGroupName": ref(group.id),
		"BeforeAllowTrafficHook": hooks.field("PreTraffic"), "AfterAllowTrafficHook": hooks.field("PostTraffic"),
	}}
}

// lookedUp returns a value in a place where SAM fills in both parameters and mappings.
func (s *settings) lookedUp(value *cfn.Node) *cfn.Node {
	if s.isParameter(value) || intrinsic.Name(value) == intrinsic.FindInMap {
		return s.resolve(value)
	}
	return s.received(value)
}

var predefinedConfigs = []string{
	"AllAtOnce", "Canary10Percent5Minutes", "Canary10Percent10Minutes", "Canary10Percent15Minutes",
	"Canary10Percent30Minutes", "Linear10PercentEvery1Minute", "Linear10PercentEvery2Minutes",
	"Linear10PercentEvery3Minutes", "Linear10PercentEvery10Minutes",
}

// deploymentConfig gives one of CodeDeploy's own configurations its full name.
func (s *settings) deploymentConfig(kind *cfn.Node) *cfn.Node {
	return eachBranch(kind, func(written *cfn.Node) *cfn.Node {
		if written == nil || s.written[intrinsic.RefName(written)] != nil {
			return written
		}
		name := s.lookedUp(written)
		if text := s.withParameters(written).Get(intrinsic.Sub); text != nil {
			name = text
		}
		switch {
		case name.Is(cfn.Unknown):
			return unknown("the deployment configuration of "+s.id, written.Pos, written)
		case slices.Contains(predefinedConfigs, name.Scalar()):
			return build(sub("CodeDeployDefault.Lambda${ConfigName}", object{"ConfigName": name}), written.Pos)
		default:
			return written
		}
	})
}

func (s *settings) alarmConfiguration(alarms *cfn.Node) *cfn.Node {
	if !alarms.Is(cfn.List) {
		return unknown("the alarms of "+s.name, alarms.Pos, alarms)
	}
	if len(alarms.Items) == 0 || intrinsic.IsNoValue(alarms.Items[0]) {
		return cfn.NewMap(alarms.Pos)
	}
	var named list
	for _, alarm := range alarms.Items {
		named = append(named, object{"Name": alarm})
	}
	return build(object{"Enabled": true, "Alarms": named}, alarms.Pos)
}

// addRolloutApplication creates the application and the role that all deployment groups share.
func (x *expander) addRolloutApplication() {
	if len(x.rollouts) == 0 {
		return
	}
	pos := x.rollouts[0].pos
	var users []*source
	var tags *cfn.Node
	needsRole := false
	for _, r := range x.rollouts {
		users = append(users, r.source)
		tags = x.merge(tags, r.tags, 1)
		needsRole = needsRole || r.nonEmpty("Role") == nil
	}
	attributes := x.implicitAttributes(users, rolloutCondition, pos)
	s := x.openImplicit(rolloutApplication, build(attributes.with(object{"Properties": object{"Tags": tags}}), pos))
	s.add(rolloutApplication, "AWS::CodeDeploy::Application", object{"ComputePlatform": "Lambda", "Tags": s.tags("")})
	if !needsRole {
		return
	}
	policy := "AWSCodeDeployRoleForLambda"
	if x.partition == "aws-iso" || x.partition == "aws-iso-b" {
		policy += "Limited"
	}
	s.add(rolloutRole, roleType, object{
		"AssumeRolePolicyDocument": trustPolicy("codedeploy"),
		"ManagedPolicyArns":        list{x.servicePolicy(policy, pos)},
		"Tags":                     s.tags(""),
	})
}
