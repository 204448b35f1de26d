package sam

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/edit"
)

// authoredAs leads back from a property of a type that SAM makes to the property that SAM copies it from.
// An empty value stands for the same name.
var authoredAs = map[string]map[string]string{
	functionType: {
		"Architectures": "", "CodeSigningConfigArn": "", "Description": "", "Environment": "", "EphemeralStorage": "",
		"FileSystemConfigs": "", "KmsKeyArn": "", "Layers": "", "LoggingConfig": "", "MemorySize": "",
		"RecursiveLoop": "", "ReservedConcurrentExecutions": "", "Runtime": "", "RuntimeManagementConfig": "",
		"SnapStart": "", "Timeout": "", "VpcConfig": "", "TracingConfig.Mode": "Tracing",
	},
	urlType:  {"AuthType": "FunctionUrlConfig.AuthType", "Cors": "FunctionUrlConfig.Cors"},
	roleType: {"PermissionsBoundary": "", "Path": "RolePath"},
	restAPIType: {
		"DisableExecuteApiEndpoint": "", "MinimumCompressionSize": "", "SecurityPolicy": "", "Description": "",
	},
	"AWS::ApiGateway::Stage": {
		"AccessLogSetting": "", "CacheClusterEnabled": "", "CacheClusterSize": "", "CanarySetting": "",
		"MethodSettings": "", "TracingEnabled": "", "Variables": "",
	},
	"AWS::ApiGateway::DomainName": {"SecurityPolicy": "Domain.SecurityPolicy"},
	"AWS::ApiGatewayV2::Stage": {
		"AccessLogSettings": "", "DefaultRouteSettings": "", "RouteSettings": "", "StageVariables": "",
	},
	tableType:   {"PointInTimeRecoverySpecification": "", "ProvisionedThroughput": "", "SSESpecification": ""},
	machineType: {"LoggingConfiguration": "Logging", "TracingConfiguration": "Tracing"},
	graphQLType: {
		"IntrospectionConfig": "", "QueryDepthLimit": "", "ResolverCountLimit": "", "XrayEnabled": "",
		"LogConfig": "Logging",
	},
}

// Made names a resource that SAM has made, and the one that it was made of. That is "" for an implicit API's.
type Made struct {
	ID, Type, Source string
	// Authored is the Source with its includes and functions resolved, or nil.
	Authored *cfn.Node
}

// Authored turns an edit of a resource that SAM has made, with a path from that resource, into an edit of the
// template. The error says why there is none.
func Authored(template *cfn.Node, made Made, e edit.Edit) (edit.Edit, error) {
	holder := cfn.PathOf("Resources", made.Source, "Properties")
	if template.Get("Resources").Get(made.Source) == nil {
		kind := restKind
		if strings.HasPrefix(made.Type, httpKind.service) {
			kind = httpKind
		}
		holder = cfn.PathOf("Globals", kind.name)
		if err := checkGlobals(template, kind); err != nil {
			return e, err
		}
	}
	if made.Type == "AWS::ApiGateway::Deployment" && e.Path.KeyAt(1) == "StageDescription" {
		return withoutExtraStage(made.Authored.Get("Properties").Get("DefinitionBody"), holder)
	}
	if e.Path.KeyAt(0) != "Properties" && made.ID == made.Source {
		e.Path = holder.Head(2).Append(e.Path...)
		return e, nil
	}
	for property, authored := range authoredAs[made.Type] {
		if prefix := cfn.ParsePath("Properties." + property); e.Path.HasPrefix(prefix) {
			if authored == "" {
				authored = property
			}
			e.Path = holder.Append(cfn.ParsePath(authored)...).Append(e.Path[len(prefix):]...)
			return e, nil
		}
	}
	return e, fmt.Errorf("SAM makes this resource, and has no property that gives its %s", e.Path.WithoutIndexes())
}

// checkGlobals refuses to reach an implicit API through Globals where other APIs would be changed too.
func checkGlobals(template *cfn.Node, kind apiKind) error {
	for _, resource := range template.Get("Resources").Entries() {
		if resource.Value.Get("Type").Scalar() == "AWS::Serverless::"+kind.name {
			return errors.New("only Globals can set this for the API that SAM adds, and that would change other APIs")
		}
	}
	return nil
}

// withoutExtraStage answers for the stage named Stage, which SAM deploys beside the wanted one and which no property
// can configure. Any OpenApiVersion stops that, and the document's own changes nothing else.
func withoutExtraStage(document *cfn.Node, holder cfn.Path) (edit.Edit, error) {
	version := cmp.Or(document.Get("openapi"), cfn.NewString("2.0", cfn.Pos{}))
	e := edit.Edit{Action: edit.Set, Path: holder.Append(cfn.Key("OpenApiVersion"))}
	if !version.IsScalar() || document != nil && cmp.Or(document.Get("openapi"), document.Get("swagger")) == nil {
		return e, errors.New("OpenApiVersion would stop SAM's extra stage, but the document's version cannot be told")
	}
	e.Value = cfn.NewString(version.Literal(), cfn.Pos{})
	return e, nil
}
