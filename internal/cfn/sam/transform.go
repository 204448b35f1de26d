// Package sam expands AWS SAM into the resources that SAM creates. It works on a template
// that is not yet resolved, so intrinsic functions pass through it.
//
// What it cannot produce exactly is either an Unknown value or a Gap.
package sam

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cfn/parse"
)

// The names by which a template asks for AWS's two transforms.
const (
	SAM                = "AWS::Serverless-2016-10-31"
	LanguageExtensions = "AWS::LanguageExtensions"
)

// Expansion is a template with SAM's resources replaced by those that SAM creates.
type Expansion struct {
	// Template has no Globals. A SAM resource of a type that is not expanded stays in it, with a Gap.
	Template *cfn.Node
	// Authored holds each AWS::Serverless::* resource as written, with Globals merged in.
	Authored []cfn.Field
	// Source maps each generated logical ID to the SAM resource that caused it, or to "" if no one did.
	Source map[string]string
	// StableIDs maps each logical ID that ends in a hash of its content to that ID with zeros for the hash.
	StableIDs map[string]string
	Gaps      []Gap

	// prefixes start the logical IDs that SAM ends with a hash or with the value of a parameter.
	prefixes map[string]bool
}

// MayCreate reports whether SAM could give a resource this logical ID although Template has none,
// so that a reference to it is no error. WorkerAliaslive is one while the alias's name is not known.
func (e *Expansion) MayCreate(id string) bool {
	const maxLogicalID = 255
	for length := range min(len(id), maxLogicalID) {
		if e.prefixes[id[:length]] {
			return true
		}
	}
	return false
}

// Gap is a part of the template whose effect is not in the Expansion.
type Gap struct {
	// Resource is empty when no one resource is the cause.
	Resource string
	Pos      cfn.Pos
	// What reads like "the Cognito event Signup of Worker".
	What string
	// Types are the types, or prefixes ending in ::, that it could create or change. Nil means any.
	Types []string
}

// expander holds the state of one expansion.
type expander struct {
	Expansion
	resolve   func(*cfn.Node) *cfn.Node
	partition string
	// resolvesEarly is set when AWS::LanguageExtensions evaluates functions before SAM sees them.
	resolvesEarly bool
	// seesOriginal is set when SAM gets the template as it is written, so that an error in it is certain.
	seesOriginal bool

	// declared holds the template's parameters.
	declared map[string]*cfn.Node
	// written holds the template's resources, with Globals merged into SAM's.
	written    map[string]*cfn.Node
	generated  []*generated
	byID       map[string]*generated
	edits      map[string]*additions
	conditions object
	// renamed maps a name such as Worker.Alias to the logical ID that it stands for.
	renamed map[string]string
	opened  []*settings
	// routes holds the events of each API, and planned the APIs that share a usage plan.
	routes   map[string][]route
	planned  []plannedAPI
	rollouts []rollout
	// replaced holds the resources that each connector became, and awaited those that a resource must wait for.
	replaced, awaited map[string][]string
	// mappings holds the event source mappings by their source and function, once a connector has asked.
	mappings map[[2]string][]string

	nodeCount int
	err       error
}

// A samType expands one type of resource. Types go by rank, because events add to APIs.
type samType struct {
	rank   int
	expand func(*settings)
}

// connectorRank is the last, since a connector can name whatever else SAM creates.
const connectorRank = 4

var samTypes = map[string]samType{
	"Function":         {0, expandFunction},
	"WebFunction":      {0, expandWebFunction},
	"StateMachine":     {1, expandMachine},
	"Api":              {2, expandRestAPI},
	"HttpApi":          {2, expandHTTPAPI},
	"WebSocketApi":     {2, expandWebSocketAPI},
	"LayerVersion":     {3, expandLayer},
	"SimpleTable":      {3, expandTable},
	"Application":      {3, expandApplication},
	"GraphQLApi":       {3, expandGraphQLAPI},
	"CapacityProvider": {3, expandCapacityProvider},
	"NetworkConnector": {3, expandNetworkConnector},
	"MicrovmImage":     {3, expandMicroVMImage},
	"Connector":        {connectorRank, expandConnector},
}

// Serverless applies the SAM transform to a template.
//
// resolve evaluates an expression over parameters, mappings and conditions. It returns nil for
// AWS::NoValue and an Unknown for a value that is not known.
//
// The error is a *diag.Error, for a template that SAM is certain to refuse or that grows too large.
func Serverless(template *cfn.Node, resolve func(*cfn.Node) *cfn.Node) (*Expansion, error) {
	x := &expander{
		Expansion: Expansion{
			Source:    map[string]string{},
			StableIDs: map[string]string{},
			prefixes:  map[string]bool{},
		},
		resolve:    resolve,
		partition:  partitionOf(resolve),
		declared:   template.Get("Parameters").ByKey(),
		written:    map[string]*cfn.Node{},
		byID:       map[string]*generated{},
		edits:      map[string]*additions{},
		conditions: object{},
		renamed:    map[string]string{},
		routes:     map[string][]route{},
		replaced:   map[string][]string{},
		awaited:    map[string][]string{},
	}
	x.findMacros(template)
	globals := x.readGlobals(template.Get("Globals"))
	sources := x.readResources(template.Get("Resources"), globals)
	expand := func(connectors bool) {
		for _, s := range sources {
			if kind := samTypes[s.kind]; x.err == nil && (kind.rank == connectorRank) == connectors {
				kind.expand(s)
			}
		}
	}
	expand(false)
	x.expandImplicitAPIs(template.Get("Resources").ByKey(), globals)
	expand(true)
	x.addRolloutApplication()
	x.addSharedUsagePlan()
	x.reportUnread()
	if x.err == nil {
		x.Template = x.assemble(template)
	}
	if x.err != nil {
		return nil, x.err
	}
	return new(x.Expansion), nil
}

func (x *expander) findMacros(template *cfn.Node) {
	x.seesOriginal = true
	for _, macro := range listed(template.Get("Transform")) {
		if macro.Text == SAM {
			break
		}
		x.seesOriginal = false
		x.resolvesEarly = x.resolvesEarly || macro.Text == LanguageExtensions
	}
	template.Walk(func(node *cfn.Node) bool {
		x.seesOriginal = x.seesOriginal && !isLeftToMacro(node)
		return x.seesOriginal
	})
}

// readResources returns the resources to expand, in the order to expand them.
func (x *expander) readResources(resources *cfn.Node, globals map[string]*cfn.Node) []*settings {
	var sources []*settings
	for _, field := range resources.Entries() {
		x.written[field.Key] = field.Value
		sources = append(sources, x.embeddedConnectors(field)...)
		kind, isSAM := samKind(field.Value)
		if !isSAM || x.err != nil {
			continue
		}
		field.Value = x.inherit(field.Value, globals[kind])
		x.written[field.Key] = field.Value
		x.Authored = append(x.Authored, field)
		if samTypes[kind].expand == nil {
			x.addGap(field.Key, field.Pos, "the "+kind+" "+field.Key, nil)
			continue
		}
		sources = append(sources, x.open(field, kind))
	}
	slices.SortStableFunc(sources, func(a, b *settings) int {
		return cmp.Compare(samTypes[a.kind].rank, samTypes[b.kind].rank)
	})
	return sources
}

func samKind(resource *cfn.Node) (kind string, isSAM bool) {
	return strings.CutPrefix(resource.Get("Type").Scalar(), "AWS::Serverless::")
}

func (x *expander) assemble(template *cfn.Node) *cfn.Node {
	written := template.Get("Resources")
	if !written.Is(cfn.Map) {
		return template.With("Globals", nil)
	}
	var fields []cfn.Field
	for _, field := range written.Fields {
		kind, isSAM := samKind(field.Value)
		isExpanded := isSAM && samTypes[kind].expand != nil
		if isExpanded || x.byID[field.Key] != nil {
			continue
		}
		if field.Value.Get("Connectors") != nil {
			field.Value = field.Value.With("Connectors", nil)
		}
		field.Value = x.edits[field.Key].apply(field.Value)
		fields = append(fields, field)
	}
	for _, resource := range x.generated {
		body := build(resource.body, resource.pos)
		fields = append(fields, cfn.Field{Key: resource.id, Pos: resource.pos, Value: body})
	}
	resources := cfn.NewMap(written.Pos, fields...).Rebuild(x.withConnectorDependencies)
	template = template.With("Globals", nil).With("Resources", resources)
	if len(x.conditions) > 0 {
		conditions := x.merge(template.Get("Conditions"), build(x.conditions, written.Pos), 1)
		template = template.With("Conditions", conditions)
	}
	return x.renameReferences(template)
}

// fail keeps the first error.
func (x *expander) fail(err error) {
	if x.err == nil {
		x.err = err
	}
}

// refuse reports what SAM refuses. If a macro could correct it first, it is only a Gap.
func (x *expander) refuse(resource string, pos cfn.Pos, format string, args ...any) {
	if x.seesOriginal {
		x.fail(diag.Errorf(pos, format, args...))
		return
	}
	x.addGap(resource, pos, "a template in which "+fmt.Sprintf(format, args...), nil)
}

// countNodes counts a value against the limit, since Globals and policy templates multiply what is written.
func (x *expander) countNodes(value *cfn.Node) {
	value.Walk(func(*cfn.Node) bool {
		x.nodeCount++
		return x.nodeCount <= parse.MaxNodes
	})
	if x.nodeCount > parse.MaxNodes && value != nil {
		x.fail(parse.TooLarge(value.Pos))
	}
}
