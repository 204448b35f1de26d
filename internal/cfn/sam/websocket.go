package sam

import (
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
)

func expandWebSocketAPI(written *settings) {
	written.affects = []string{httpKind.service, "AWS::Route53::", permissionType}
	// SAM hands no other attribute down, not even to the API itself.
	s := written.standingFor(written.id, written.attributes("DependsOn", "Metadata"))
	s.accept("FailOnWarnings")
	marker := object{"websocketapi:createdBy": "SAM"}
	tags, partTags := s.extend(s.get("Tags"), marker), s.build(marker)
	if isSet(s.literal("PropagateTags", s.affects...)) {
		partTags = tags
	}
	s.addPrimary(s.id, apiV2Type, s.pick(
		"ApiKeySelectionExpression", "Description", "DisableExecuteApiEndpoint", "DisableSchemaValidation",
		"IpAddressType",
	).with(object{
		"Name": firstOf(s.field("Name"), s.id), "ProtocolType": "WEBSOCKET", "Tags": tags,
		"RouteSelectionExpression": s.required("RouteSelectionExpression"),
	}))

	name := s.build(firstOf(s.field("StageName"), "default"))
	var routes list
	s.required("Routes")
	auth := s.section("Auth")
	s.eachEntry("Routes", func(key string, route *settings) {
		made := addSocketRoute(route, key, name)
		if key == "$connect" && isSet(auth.node) {
			made.properties.with(socketAuthorization(auth))
		}
		routes = append(routes, made.id)
	})
	var prefix string
	if known := s.received(name); known != nil && !known.Secret { // logical IDs are shown
		prefix = known.Text
	}
	if prefix == "default" {
		prefix = "Default"
	}
	if s.resolvesEarly {
		s.prefixes[s.id] = true
	}
	properties := s.pick("AccessLogSettings", "DefaultRouteSettings", "RouteSettings", "StageVariables")
	stage := s.add(s.id+prefix+"Stage", "AWS::ApiGatewayV2::Stage", properties.with(object{
		"ApiId": ref(s.id), "StageName": name, "AutoDeploy": true, "Tags": partTags,
	}))
	if s.nonEmpty("RouteSettings") != nil {
		stage.body["DependsOn"] = routes
	}
	s.expose("Stage", stage)
	addHTTPDomain(s.section("Domain"), stage, partTags)
}

func addSocketRoute(s *settings, key string, stage *cfn.Node) *generated {
	name := strings.ToLower(strings.TrimPrefix(key, "$"))
	first := min(len(name), 1)
	prefix := s.id + strings.ToUpper(name[:first]) + name[first:]
	function := s.required("FunctionArn")
	integration := s.add(prefix+"Integration", "AWS::ApiGatewayV2::Integration", object{
		"ApiId": ref(s.id), "IntegrationType": "AWS_PROXY", "TimeoutInMillis": s.field("IntegrationTimeout"),
		"IntegrationUri": sub(invocationURI(anyPartition, "FunctionArn"), object{"FunctionArn": function}),
	})
	stageName, variables := stage.Text, object(nil)
	if !stage.Is(cfn.String) {
		stageName, variables = "${__StageName__}", object{"__StageName__": stage}
	}
	arn := regionalARN(anyPartition, "execute-api", "${"+s.id+".ApiId}/"+stageName+"/"+key)
	s.permit(prefix+"Permission", function, "apigateway.amazonaws.com", object{"SourceArn": sub(arn, variables)})
	return s.add(prefix+"Route", "AWS::ApiGatewayV2::Route", s.pick(
		"ApiKeyRequired", "ModelSelectionExpression", "OperationName", "RequestModels",
		"RouteResponseSelectionExpression",
	).with(s.pickSet("RequestParameters")).with(object{
		"ApiId": ref(s.id), "RouteKey": key,
		"Target": object{"Fn::Join": list{"/", list{"integrations", ref(integration.id)}}},
	}))
}

// socketAuthorization returns the properties that Auth gives to the $connect route, and creates its authorizer.
func socketAuthorization(s *settings) object {
	s.accept("AuthArn", "IdentitySource", "InvokeRole", "Name")
	properties := object{"AuthorizationType": s.required("AuthType")}
	if s.substituted("AuthType", s.affects...).Scalar() != "CUSTOM" {
		return properties
	}
	id := s.id + "ConnectAuthorizer"
	function := s.required("AuthArn")
	s.add(id, "AWS::ApiGatewayV2::Authorizer", s.pick("IdentitySource").with(object{
		"ApiId": ref(s.id), "AuthorizerType": "REQUEST", "Name": either(s.nonEmpty("Name"), id),
		"AuthorizerCredentialsArn": s.field("InvokeRole"),
		"AuthorizerUri":            sub(invocationURI(anyPartition, "AuthArn"), object{"AuthArn": function}),
	}))
	if s.nonEmpty("InvokeRole") == nil {
		arn := regionalARN(anyPartition, "execute-api", "${__ApiId__}/authorizers/*")
		s.permit(s.id+"AuthorizerPermission", function, "apigateway.amazonaws.com",
			object{"SourceArn": sub(arn, object{"__ApiId__": ref(s.id)})})
	}
	return properties.with(object{"AuthorizerId": ref(id)})
}
