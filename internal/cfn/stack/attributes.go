package stack

import (
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
)

// knownAttribute returns what Ref or Fn::GetAtt will give, or nil if the template does not tell.
// It also returns the name of the attribute or property that holds the value.
func (r *resolver) knownAttribute(id, attribute string) (*cfn.Node, string, error) {
	kind := r.resources.written[id].Get("Type").Scalar()
	described := r.inputs.Schemas.Lookup(kind)
	switch {
	case kind == "Custom::AWSCDKCfnJson" && attribute == "Value":
		// CDK's provider only parses the text. A text that it could not parse stays unknown.
		value, _ := ParseJSON(r.property(id, "Value"))
		return value, attribute, nil
	case isDatabasePort(kind, attribute):
		return r.databasePort(id, kind), attribute, nil
	case isChosenByUser(kind, attribute):
		value, err := r.childOutput(id, attribute)
		return value, attribute, err
	case described == nil:
		return nil, attribute, nil
	}
	if attribute == "" && len(described.Identifier) == 1 && arnOfRef[kind] == "" {
		attribute = described.Identifier[0]
	}
	if described.Properties.Field(attribute) == nil {
		return nil, attribute, nil
	}
	return r.property(id, attribute), attribute, nil
}

// isChosenByUser reports whether an attribute comes from users' own code or templates.
func isChosenByUser(kind, attribute string) bool {
	return !strings.HasPrefix(kind, "AWS::") || kind == "AWS::CloudFormation::CustomResource" ||
		strings.HasPrefix(attribute, "Outputs.")
}

// property returns the value that the template gives to a property, if it is one that AWS could hand back unchanged.
func (r *resolver) property(id, name string) *cfn.Node {
	if r.resources.written[id].Get("Properties").Get(name) == nil {
		return nil
	}
	// An error in the resource is reported where the resource itself is resolved.
	resource, err := r.resource(id)
	if err != nil {
		return nil
	}
	value := resource.Get("Properties").Get(name)
	isEmpty := value.Is(cfn.Null) || value.Is(cfn.String) && value.Text == ""
	if isEmpty || value.Is(cfn.Map) || holds(value, mayBeAbsent) {
		return nil
	}
	return value
}
