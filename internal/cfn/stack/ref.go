package stack

import (
	"maps"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
)

func (r *resolver) ref(argument *cfn.Node, pos cfn.Pos) (*cfn.Node, error) {
	if argument.Is(cfn.Unknown) {
		return derivedText(intrinsic.Ref, argument, pos), nil
	}
	if !argument.IsScalar() {
		return nil, diag.Errorf(pos, "Ref takes the name of a parameter or resource")
	}
	name := argument.Text
	if name == intrinsic.NoValue {
		return nil, nil
	}
	parameter := r.parameters[name]
	if parameter != nil || strings.HasPrefix(name, "AWS::") {
		r.noteReference(ToParameter, name, "", pos)
	}
	if parameter != nil {
		return r.moved(parameter, pos)
	}
	written := intrinsic.Target{Name: name}.Call(pos)
	if parts := r.pseudoParts(name); parts != nil {
		value := cfn.NewText(parts, written, pos)
		value.Origin = &cfn.Origin{Text: name, Reference: written}
		return value, nil
	}
	if name == "AWS::NotificationARNs" {
		return unknownList(generatedARN(&cfn.Symbol{Key: name, Name: name}), written), nil
	}
	return r.resourceValue(name, "", written)
}

func (r *resolver) getAtt(argument *cfn.Node, pos cfn.Pos) (*cfn.Node, error) {
	if len(argument.Symbols()) > 0 {
		return derivedText(intrinsic.GetAtt, argument, pos), nil
	}
	target := intrinsic.GetAttArguments(argument)
	if target.Name == "" || target.Attribute == "" {
		return nil, diag.Errorf(pos, "Fn::GetAtt takes a resource and an attribute")
	}
	return r.resourceValue(target.Name, target.Attribute, target.Call(pos))
}

// resourceValue returns an attribute of a resource, or with no attribute what Ref gives:
// the value itself where the template sets it, and otherwise an unknown.
func (r *resolver) resourceValue(id, attribute string, written *cfn.Node) (*cfn.Node, error) {
	if r.resources.written[id] == nil && !r.mayBeMade(id) {
		names := slices.AppendSeq(r.resources.names(), maps.Keys(r.parameters))
		suggestion := diag.Suggest(id, names)
		return nil, diag.Errorf(written.Pos, "there is no parameter or resource named %s%s", id, suggestion)
	}
	r.noteReference(ToResource, id, attribute, written.Pos)
	value, from, err := r.knownAttribute(id, attribute)
	switch {
	case err != nil:
		return nil, err
	case value == nil:
		return r.symbolicAttribute(id, attribute, written), nil
	default:
		return r.referred(value, &cfn.Origin{Text: id + "." + from, Reference: written, Resource: id}, written.Pos)
	}
}

// mayBeMade reports whether a transform, a module or a loop could add a resource of this name.
func (r *resolver) mayBeMade(id string) bool {
	if r.hasMacro || r.samMayCreate != nil && r.samMayCreate(id) {
		return true
	}
	for name, resource := range r.resources.written {
		isModule := isLeftToMacro(resource) || strings.HasSuffix(resource.Get("Type").Scalar(), "::MODULE")
		if intrinsic.HasPrefix(name) || isModule && strings.HasPrefix(id, name) {
			return true
		}
	}
	return false
}
