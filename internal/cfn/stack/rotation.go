package stack

import (
	_ "embed" // for the template
	"regexp"
	"slices"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
	"github.com/cfngate/cfngate/internal/cfn/parse"
	"github.com/cfngate/cfngate/internal/cfn/schema"
)

// rotationTemplate stands for the nested stack of a hosted rotation function, and of AWS's rotation applications.
//
//go:embed rotation.yaml
var rotationTemplate []byte

var rotationTransforms = []string{"AWS::SecretsManager-2020-07-23", "AWS::SecretsManager-2024-09-16"}

// rotationServices are what a transform of Secrets Manager can create.
var rotationServices = []string{"AWS::Lambda::", "AWS::IAM::", "AWS::CloudFormation::Stack"}

var rotationName = regexp.MustCompile(`:applications/SecretsManager\w*Rotation\w+$`)

// isRotationApplication reports whether an ARN is that of one of AWS's own rotation applications. Anyone can publish
// one of the same name, so it must also come from an account that the schema package lists.
func isRotationApplication(id string) bool {
	return rotationName.MatchString(id) && schema.IsStatelessApplicationID(id)
}

// rotationParameters names the parameter that each setting of HostedRotationLambda becomes. "" has no effect here.
var rotationParameters = map[string]string{
	"RotationLambdaName": "functionName", "Runtime": "runtime", "KmsKeyArn": "kmsKeyArn",
	"VpcSubnetIds": "vpcSubnetIds", "VpcSecurityGroupIds": "vpcSecurityGroupIds",
	"MasterSecretArn": "masterSecretArn", "MasterSecretKmsKeyArn": "masterSecretKmsKeyArn",
	"SuperuserSecretArn": "superuserSecretArn", "SuperuserSecretKmsKeyArn": "superuserSecretKmsKeyArn",
	"RotationType": "", "ExcludeCharacters": "",
}

// expandRotations adds the nested stack that the Secrets Manager transform makes for each hosted rotation function.
func (r *resolver) expandRotations(template *cfn.Node) *cfn.Node {
	isRotation := func(macro *cfn.Node) bool { return slices.Contains(rotationTransforms, macroName(macro)) }
	resources := template.Get("Resources")
	if !slices.ContainsFunc(macros(template), isRotation) || !resources.Is(cfn.Map) {
		return template
	}
	written, fields := resources.ByKey(), slices.Clone(resources.Fields)
	for _, schedule := range resources.Fields {
		if schedule.Value.Get("Type").Scalar() != "AWS::SecretsManager::RotationSchedule" {
			continue
		}
		id := schedule.Key + "HostedRotationLambda"
		hosted := r.takenBranch(r.takenBranch(schedule.Value.Get("Properties")).Get("HostedRotationLambda"))
		isUnread := func(setting cfn.Field) bool { _, isKnown := rotationParameters[setting.Key]; return !isKnown }
		switch {
		case hosted == nil && !intrinsic.IsCall(r.takenBranch(schedule.Value.Get("Properties"))):
		case !hosted.Is(cfn.Map) || slices.ContainsFunc(hosted.Fields, isUnread) || written[id] != nil:
			gap := Gap{Resource: schedule.Key, Type: schedule.Value.Get("Type").Text, Pos: schedule.Pos}
			gap.Services = rotationServices
			r.addGap(gap, "the rotation function of "+schedule.Key, supplyExpanded)
		default:
			r.rotations[id] = true
			fields = append(fields, cfn.Field{Key: id, Pos: hosted.Pos, Value: rotationStack(schedule, hosted)})
		}
	}
	return template.With("Resources", cfn.NewMap(resources.Pos, fields...))
}

// takenBranch follows each Fn::If that can be decided. It returns nil for AWS::NoValue.
func (r *resolver) takenBranch(written *cfn.Node) *cfn.Node {
	if intrinsic.IsNoValue(written) {
		return nil
	}
	if call, ok := intrinsic.ReadIf(written); ok {
		if when, err := r.condition(call.Condition.Scalar(), written.Pos); err == nil && when.Is(cfn.Bool) {
			return r.takenBranch(call.Branches[slices.Index([]string{"true", "false"}, when.Text)])
		}
	}
	return written
}

func rotationStack(schedule cfn.Field, hosted *cfn.Node) *cfn.Node {
	pos := hosted.Pos
	chosen := func(what string) *cfn.Node {
		name := "the " + what + " that Secrets Manager gives to the rotation function of " + schedule.Key
		return cfn.NewSymbolText(&cfn.Symbol{Key: name, Name: name, Class: cfn.Generated}, nil, pos)
	}
	parameters := cfn.NewCall("endpoint", chosen("endpoint"), pos).With("functionName", chosen("name"))
	for _, setting := range hosted.Fields {
		if name := rotationParameters[setting.Key]; name != "" {
			parameters = parameters.With(name, setting.Value)
		}
	}
	return cfn.NewCall("Type", cfn.NewString("AWS::CloudFormation::Stack", pos), pos).
		With("Condition", schedule.Value.Get("Condition")).
		With("Properties", cfn.NewCall("Parameters", parameters, pos).With("TemplateURL", chosen("template")))
}

// noteRotationApplications finds AWS's rotation applications among SAM's resources.
func (r *resolver) noteRotationApplications(authored []cfn.Field) {
	var isAWS func(id *cfn.Node) bool
	isAWS = func(id *cfn.Node) bool {
		if id.IsChoice() {
			return !slices.ContainsFunc(id.Symbolic.Options, func(option *cfn.Node) bool { return !isAWS(option) })
		}
		return isRotationApplication(id.Scalar())
	}
	for _, resource := range authored {
		if resource.Value.Get("Type").Text == "AWS::Serverless::Application" {
			id, err := r.value(resource.Value.Get("Properties").Get("Location").Get("ApplicationId"))
			r.rotations[resource.Key] = err == nil && isAWS(id)
		}
	}
}

// rotationChild returns the template of a rotation function, placed where the user asks for one.
func rotationChild(pos cfn.Pos) (*cfn.Node, error) {
	template, _, err := parse.Template(rotationTemplate)
	if err != nil {
		return nil, err
	}
	return template.At(pos), nil
}
