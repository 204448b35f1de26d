package sam

import (
	"crypto/sha1" //nolint:gosec // SAM names resources with it; nothing is secured by it
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
)

// zeroHash stands for any hash in a stable ID.
const zeroHash = "0000000000"

// hashedID returns a logical ID that changes with the content of its resource, and notes the stable form of it.
func (x *expander) hashedID(prefix, hash string) string {
	x.StableIDs[prefix+hash] = prefix + zeroHash
	return prefix + hash
}

// digest returns the ending of a logical ID that SAM derives from a value. If a part of the value is not known, the
// result is not SAM's, but it changes whenever what is known does.
func digest(value *cfn.Node) string {
	if value == nil || value.IsScalar() {
		return digestText(value.Scalar())
	}
	return digestText(asciiOnly(hashable(value).JSON()))
}

func digestText(text string) string {
	return fmt.Sprintf("%.5x", sha1.Sum([]byte(text))) //nolint:gosec // as at the import
}

// hashable sorts keys, as SAM does, and puts in place of an unknown what tells it from others.
func hashable(value *cfn.Node) *cfn.Node {
	if value.Is(cfn.Unknown) {
		return cfn.NewString(value.Symbolic.Key(), value.Pos)
	}
	value = value.Rebuild(func(_ string, child *cfn.Node) *cfn.Node { return hashable(child) })
	if !value.Is(cfn.Map) {
		return value
	}
	return cfn.NewMap(value.Pos, slices.SortedFunc(slices.Values(value.Fields), byKey)...)
}

// asciiOnly escapes JSON text as Python does.
func asciiOnly(text string) string {
	var out strings.Builder
	for _, r := range text {
		if r < utf8.RuneSelf-1 {
			out.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&out, `\u%04x`, unit)
		}
	}
	return out.String()
}

// withParameters fills in the parameters of Ref and Fn::Sub, as SAM does before it takes a hash. A NoEcho value stays
// out, since logical IDs are shown.
func (x *expander) withParameters(value *cfn.Node) *cfn.Node {
	if value == nil {
		return nil
	}
	known := func(call *cfn.Node) *cfn.Node {
		if result := x.resolve(call); result.IsScalar() && !result.Secret {
			return result
		}
		return nil
	}
	if intrinsic.RefName(value) != "" || x.resolvesEarly && intrinsic.IsCall(value) {
		if result := known(value); result != nil {
			return result
		}
	}
	fill := func(variable intrinsic.SubToken) string {
		if result := known(build(ref(variable.Text), value.Pos)); result != nil {
			return result.Text
		}
		return variable.Raw
	}
	if sub, ok := intrinsic.ReadSub(value); ok && sub.Text.Is(cfn.String) {
		var arguments any = intrinsic.ReplaceSubVariables(sub.Text.Text, fill)
		if sub.Variables != nil {
			arguments = list{arguments, x.withParameters(sub.Variables)}
		}
		return build(object{intrinsic.Sub: arguments}, value.Pos)
	}
	return value.Rebuild(func(_ string, child *cfn.Node) *cfn.Node { return x.withParameters(child) })
}

// contentHash is the digest of content as it reaches SAM.
func (s *settings) contentHash(content any) string {
	node := s.build(content)
	if s.resolvesEarly {
		node = s.withParameters(node)
	}
	return digest(node)
}

// versionHash covers what makes SAM publish a new version of a function with these properties.
func versionHash(s *settings, function object) string {
	if given := s.withParameters(s.nonEmpty("AutoPublishCodeSha256")); given != nil {
		start := given.Scalar()[:min(len(given.Scalar()), len(zeroHash))]
		if start == "" || start != alphanumeric(start) {
			return digest(given)
		}
		return start
	}
	code := s.withParameters(s.build(function["Code"]))
	if isSet(s.received(s.get("AutoPublishAliasAllProperties"))) {
		content := object{}.with(function).with(object{"Code": code, "Role": s.field("Role")})
		return s.contentHash(content.with(publishingLayers(s)))
	}
	content := s.pickSet("MemorySize")
	if !code.Is(cfn.Map) {
		content["Code"] = code
	}
	for _, field := range slices.Concat(code.Entries(), s.get("Environment").Entries()) {
		content[field.Key] = field.Value
	}
	if applyOn := s.get("SnapStart").Get("ApplyOn"); applyOn != nil && applyOn.Text != "None" {
		content["SnapStart"] = s.field("SnapStart")
	}
	return s.contentHash(content)
}

// publishingLayers returns the properties of the function's layers whose changes call for a new version.
func publishingLayers(s *settings) object {
	layers := object{}
	for _, layer := range s.get("Layers").Elements() {
		id := intrinsic.ReadTarget(layer).Name
		if properties := s.written[id].Get("Properties"); isSet(properties.Get("PublishLambdaVersion")) {
			layers[id] = properties
		}
	}
	return layers
}

// layerHash covers the layer as it is written.
func layerHash(s *settings) string {
	properties := s.pick("CompatibleArchitectures", "CompatibleRuntimes", "ContentUri", "PublishLambdaVersion")
	for _, key := range []string{"Description", "LayerName", "LicenseInfo", "RetentionPolicy"} {
		properties[key] = s.withParameters(s.get(key))
	}
	layer := s.attributes("Type", "Condition", "DependsOn", "UpdatePolicy").with(object{"Properties": properties})
	return s.contentHash(object{s.id: layer})
}

// deploymentHash is not SAM's, which is taken from the OpenAPI document that SAM writes. It covers what goes into that.
func deploymentHash(s *settings) string {
	keys := slices.Concat(documentEditors, []string{"DefinitionBody", "DefinitionUri", "Domain", "OpenApiVersion"})
	routes := object{}
	for _, route := range s.routes[s.id] {
		name := s.withParameters(route.resource.Get("Properties").Get("FunctionName"))
		routes[route.key] = list{route.target.id, route.node, name}
	}
	return s.contentHash(list{s.pick(keys...), routes})
}
