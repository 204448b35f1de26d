package secret

import (
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
	"github.com/cfngate/cfngate/internal/cfn/schema"
)

// Exposure is a place where a template leaves a secret in the open.
type Exposure struct {
	Kind Kind
	// IsCertain is false if the value could as well be a name or a sample.
	IsCertain bool
	// Resource is a logical ID, or is empty for the other sections. Path starts at the template's root.
	Resource string
	Path     cfn.Path
	Pos      cfn.Pos
	// Message holds no part of the secret.
	Message string
	// Removed is set if there may be an exposure, but a record has left out the value that would tell.
	Removed *cfn.Node

	// text is the secret, and values are those that must be masked whole to hide it.
	text   string
	values []*cfn.Node
	// isWhole is set if the secret is a value, and not a part of a script or a URL.
	isWhole bool
}

// Kind is the way in which a secret is exposed.
type Kind string

// The kinds of Exposure.
const (
	// InTemplate is a secret that is written out, anywhere but in the next two places.
	InTemplate Kind = "literal"
	// InEnvironment is one that is written in an environment variable.
	InEnvironment Kind = "environment"
	// InDefault is one that is written as a parameter's default.
	InDefault Kind = "default"
	// ByParameter is one that a parameter without NoEcho takes.
	ByParameter Kind = "parameter"
	// ByPlainStore is one that is read from an entry of Parameter Store that is not encrypted.
	ByPlainStore Kind = "ssm"
)

// Kinds lists every Kind.
var Kinds = []Kind{InTemplate, InEnvironment, InDefault, ByParameter, ByPlainStore}

// Exposures searches a template as it is written. No parameter's value or condition bears on the result, since the
// text is there for anyone to read whatever deploys.
//
// Masking takes whatever may be a secret, because a wrong guess costs only stars. Here one costs a finding, so the
// same names and patterns only give candidates, and each is then weighed by its value.
func Exposures(template *cfn.Node, schemas schema.Set) []Exposure {
	s := &search{schemas: schemas, uses: map[origin]role{}}
	for _, resource := range template.Get("Resources").Entries() {
		s.resource(resource.Key, resource.Value)
	}
	for _, output := range template.Get("Outputs").Entries() {
		s.path = append(s.path[:0], cfn.Key("Outputs"), cfn.Key(output.Key))
		s.field(output.Value, "Value", place{kind: InTemplate, role: roleOf(output.Key)})
		s.field(output.Value, "Description", place{kind: InTemplate, isProse: true})
	}
	s.path = s.path[:0]
	s.field(template, "Description", place{kind: InTemplate, isProse: true})
	s.field(template, "Metadata", place{kind: InTemplate, isProse: true})
	// These come last, when their uses are known.
	s.mappings(template.Get("Mappings"))
	for _, parameter := range template.Get("Parameters").Entries() {
		s.parameter(parameter)
	}
	return s.found
}

// Distinct keeps one exposure of each property that holds several secrets, as a list of passwords does.
func Distinct(exposures []Exposure) []Exposure {
	var kept []Exposure
	for _, each := range exposures {
		last := len(kept) - 1
		if last < 0 || !each.repeats(kept[last]) {
			kept = append(kept, each)
		} else if each.IsCertain && !kept[last].IsCertain {
			kept[last] = each
		}
	}
	return kept
}

func (e Exposure) repeats(other Exposure) bool {
	return e.isWhole && other.isWhole && e.Message == other.Message && slices.Equal(e.Path, other.Path)
}

// ReadExposed takes in the Exposures of a template, so that no finding about a secret can show it.
func (f *Finder) ReadExposed(exposures []Exposure) {
	for _, exposure := range exposures {
		for _, value := range exposure.values {
			f.values[value] = true
		}
		if exposure.text != "" {
			f.addLiteral(exposure.text, span{}, scope{resource: exposure.Resource})
		}
	}
}

// search is one run of Exposures.
type search struct {
	schemas schema.Set
	found   []Exposure
	// path leads to the value at hand, in the resource with this logical ID and type.
	path             cfn.Path
	id, resourceType string
	// uses holds the weightiest role that each parameter and mapping entry fills.
	uses map[origin]role
	// holes are the calls within texts. Each is set to nil once it has been searched.
	holes []*cfn.Node
	// removedSecret is a value that a record has left out, in which any parameter may have had a role.
	removedSecret *cfn.Node
}

// place is what a search knows about the surroundings of a value.
type place struct {
	kind  Kind
	role  role
	key   string
	shape *schema.Shape
	// isProse is set where names and commands are only talked about, and isPolicy in a policy's statement.
	isProse, isPolicy bool
	// inSecret is set within the JSON of a secret's value.
	inSecret bool
	// inCall is set within the argument of a function, to which no path leads.
	inCall bool
	// holder is the text whose JSON or base64 holds the value, if one does.
	holder *text
}

func (s *search) resource(id string, resource *cfn.Node) {
	s.id, s.resourceType = id, resource.Get("Type").Scalar()
	s.path = append(s.path[:0], cfn.Key("Resources"), cfn.Key(id))
	s.field(resource, "Properties", place{kind: InTemplate, shape: s.schemas.Properties(s.resourceType)})
	for _, entry := range resource.Get("Metadata").Entries() {
		s.path = append(s.path[:2], cfn.Key("Metadata"), cfn.Key(entry.Key))
		// cfn-init acts on these keys. The rest is for people and tools.
		s.value(entry.Value, place{kind: InTemplate, isProse: !strings.HasPrefix(entry.Key, "AWS::CloudFormation::")})
	}
	s.id, s.resourceType = "", ""
}

func (s *search) field(parent *cfn.Node, key string, at place) {
	at.key = key
	s.step(cfn.Key(key), parent.Get(key), at)
}

func (s *search) step(step cfn.Step, value *cfn.Node, at place) {
	depth := len(s.path)
	if !at.inCall {
		s.path = append(s.path, step)
	}
	s.value(value, at)
	s.path = s.path[:depth]
}

func (s *search) value(node *cfn.Node, at place) {
	switch {
	case node == nil, node.Kind == cfn.Bool, node.Kind == cfn.Null:
	case node.IsScalar() && at.role.weight == weightless && len(node.Text) < LongText:
	case node.IsChoice():
		for _, option := range node.Symbolic.Options {
			s.value(option, at)
		}
	case node.Kind == cfn.List:
		s.items(node.Items, at)
	case node.Kind != cfn.Map:
		s.text(node, at)
	case intrinsic.IsCall(node):
		s.call(node, at)
	default:
		for _, field := range node.Fields {
			if !s.isSearchedElsewhere(field) {
				s.step(cfn.Key(field.Key), field.Value, s.below(at, node, field.Key))
			}
		}
	}
}

// isSearchedElsewhere recognises a StackSet's template, which is a stack of its own.
func (s *search) isSearchedElsewhere(field cfn.Field) bool {
	return field.Key == "TemplateBody" && field.Value.Is(cfn.String) && slices.Contains(parentTypes, s.resourceType)
}

func (s *search) items(items []*cfn.Node, at place) {
	if at.shape.Kind() == schema.List {
		at.shape = at.shape.Item()
	}
	for i, item := range items {
		own := at
		switch {
		case at.role.weight != weightless && (item.IsScalar() || intrinsic.IsCall(item)):
			s.value(item, own) // a list of passwords is one finding
			continue
		case i > 0 && strings.HasPrefix(items[i-1].Scalar(), "--") && !strings.HasPrefix(item.Scalar(), "-"):
			own.role = roleOf(trailingName(items[i-1].Text, " "))
		}
		s.step(cfn.Index(i), item, own)
	}
}

func (s *search) call(call *cfn.Node, at place) {
	argument := call.Fields[0].Value
	switch call.Fields[0].Key {
	case intrinsic.If:
		if conditional, ok := intrinsic.IfArguments(argument); ok {
			s.value(conditional.Branches[0], at)
			s.value(conditional.Branches[1], at)
		}
	case intrinsic.Sub, intrinsic.Join:
		s.text(call, at)
	case intrinsic.Ref:
		s.use(origin{parameter: argument.Scalar()}, at.role)
	case intrinsic.FindInMap:
		if lookup, ok := intrinsic.FindInMapArguments(argument); ok {
			keys := [3]string{lookup.Keys[0].Scalar(), lookup.Keys[1].Scalar(), lookup.Keys[2].Scalar()}
			s.use(origin{entry: keys}, at.role)
			s.value(lookup.Default, at)
		}
	case intrinsic.Base64, intrinsic.ToJSONString:
		at.inCall = true
		s.value(argument, at)
	case intrinsic.Select:
		at.inCall = true
		if options := argument.Child(cfn.Index(1)); !options.Is(cfn.List) {
			at.role = role{} // only a part of it is taken
		}
		s.value(argument.Child(cfn.Index(1)), at)
	case intrinsic.Split:
		at.inCall = true
		s.value(argument.Child(cfn.Index(1)), at)
	}
}

// storeSections are those of a buildspec whose values name entries of a store.
var storeSections = []string{"parameter-store", "secrets-manager"}

// proseKeys hold remarks, samples and patterns, in which a name such as password is given no real value.
var proseKeys = []string{"Comment", "example", "examples", "EventPattern", "FilterPattern", "AttributeMapping"}

// below returns the place of a mapping's field.
func (s *search) below(at place, parent *cfn.Node, key string) place {
	next := at
	next.key = key
	next.shape = at.shape.Field(key)
	next.role = role{}
	next.inSecret = at.inSecret || at.role.isContainer
	next.isPolicy = at.isPolicy || key == "Statement"
	next.isProse = at.isProse || next.isPolicy || strings.HasSuffix(key, "escription") ||
		slices.Contains(proseKeys, key) || slices.Contains(storeSections, key)
	if !next.isProse {
		next.role = s.roleIn(at, parent, key)
	}
	isVariable := next.role.weight != weightless && !next.role.isListed || key == "Variables" || key == "Value"
	if isVariable && at.kind == InTemplate && s.isInEnvironment() {
		next.kind = InEnvironment
	}
	return next
}

func (s *search) isInEnvironment() bool {
	return s.id != "" && slices.ContainsFunc(s.path[2:], func(step cfn.Step) bool {
		return step.Key == "Environment" || strings.HasSuffix(step.Key, "EnvironmentVariables")
	})
}

// roleIn returns the role of a field: by its key, by the label beside it, or by the resource's type.
func (s *search) roleIn(at place, parent *cfn.Node, key string) role {
	own := roleOf(key)
	isOfResource := at.key == "Properties" && len(s.path) == 3
	switch {
	case isOfResource && (key == "Value" || key == "Token") && IsName(s.resourceType):
		own = role{name: key, weight: ofKey}
	case own.weight == weightless && (strings.HasSuffix(key, "Value") || key == "value"):
		own = labelledRole(parent, key)
		if isOfResource {
			own.name, own.isListed = key, false
		}
		if own.weight != weightless {
			return own
		}
	}
	isInGroup := at.inSecret || at.role.isContainer || isSecretGroup(at.key) && !at.shape.Lists(key)
	if own.weight == weightless && isInGroup && !aboutSecret().MatchString(key) {
		if strings.EqualFold(key, "key") || strings.EqualFold(key, "value") {
			return role{name: key, weight: ofVague}
		}
		return role{name: key, weight: ofHint}
	}
	if own.weight != weightless && at.shape.Lists(key) {
		return own.listed(at.key, at.shape.Field(key))
	}
	return own
}

// labelledRole reads a pair such as {Name: DB_PASSWORD, Value: ...}.
func labelledRole(pair *cfn.Node, key string) role {
	for _, source := range []string{"Type", "type"} {
		if text := pair.Get(source).Scalar(); text == "PARAMETER_STORE" || text == "SECRETS_MANAGER" {
			return role{}
		}
	}
	prefix := strings.TrimSuffix(key, "Value")
	var weightiest role
	for _, field := range pair.Fields {
		if slices.Contains(labelKeys, field.Key) || field.Key == prefix+"Name" {
			if labelled := roleOf(lastWords(field.Value)); labelled.weight > weightiest.weight {
				weightiest = labelled
			}
		}
	}
	return weightiest
}

// lastWords returns the text that a name ends with, however it is put together.
func lastWords(name *cfn.Node) string {
	if sub, ok := intrinsic.ReadSub(name); ok {
		text := sub.Text.Scalar()
		return text[strings.LastIndexByte(text, '}')+1:]
	}
	if join, ok := intrinsic.JoinArguments(name.Get(intrinsic.Join)); ok && len(join.Pieces.Items) > 0 {
		return lastWords(join.Pieces.Items[len(join.Pieces.Items)-1])
	}
	return name.Scalar()
}

// report adds an exposure at the current path.
func (s *search) report(exposure Exposure) {
	exposure.Resource = s.id
	exposure.Path = slices.Clone(s.path)
	s.found = append(s.found, exposure)
}
