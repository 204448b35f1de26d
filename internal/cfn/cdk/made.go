package cdk

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
	"github.com/cfngate/cfngate/internal/cfn/schema"
	"github.com/cfngate/cfngate/internal/cfn/stack"
)

// Made is what one of the CDK's custom resources makes.
type Made struct {
	// By is the custom resource's type, and Type the real one.
	By, Type string
	// Resource is the real resource. It has the custom one's attributes.
	Resource *cfn.Node
	// Sets lists the properties that the custom resource decides. With none, it decides them all.
	Sets []string
	// Completes is the logical ID of the resource that it sets them on, if that is in sight.
	Completes string
	// Rest stands for the other properties of one that is not. The Resource lacks them.
	Rest *cfn.Symbol
}

// IsWithin reports whether a path from a resource leads into one of some properties.
func IsWithin(path string, properties []string) bool {
	steps := cfn.ParsePath(path)
	return steps.KeyAt(0) == "Properties" && slices.Contains(properties, steps.KeyAt(1))
}

// Reader reads the custom resources of one stack.
type Reader struct {
	schemas   schema.Set
	resources map[string]*cfn.Node
	idPrefix  string
}

// NewReader takes a stack's resolved Resources, which may be nil, and the stack's IDPrefix.
func NewReader(resources *cfn.Node, idPrefix string, schemas schema.Set) Reader {
	return Reader{schemas: schemas, resources: resources.ByKey(), idPrefix: idPrefix}
}

// MayMake reports whether Read could know a resource.
func MayMake(resource *cfn.Node) bool {
	kind := resource.WhereItExists().Get("Type").Scalar()
	return handlers[kind].makes != "" || kind == anyCall
}

// Read returns what a resolved resource makes, or nil if it is not in the table.
func (r Reader) Read(id string, resource *cfn.Node) *Made {
	custom := resource.WhereItExists()
	h, isKnown := handlerOf(custom)
	if !isKnown {
		return nil
	}
	made := &Made{By: custom.Get("Type").Scalar(), Type: h.makes, Sets: h.sets}
	var base *cfn.Node
	if h.namedBy != "" {
		made.Completes, base = r.target(id, custom, h)
	}
	if h.namedBy != "" && base == nil {
		name := "the other properties of the " + h.makes + " that " + id + " changes"
		made.Rest = &cfn.Symbol{Key: name, Name: name, Hidden: true}
		base = cfn.NewMap(custom.Pos)
	}
	convert := func(custom *cfn.Node) *cfn.Node {
		given := cmp.Or(custom.Get("Properties"), cfn.NewMap(custom.Pos))
		properties := eachOption(h.settings(given), func(settings *cfn.Node) *cfn.Node {
			return r.properties(h, settings, base)
		})
		return custom.With("Type", cfn.NewString(h.makes, custom.Get("Type").Pos)).With("Properties", properties)
	}
	made.Resource = eachOption(resource, convert)
	if resource.IsChoice() {
		made.Resource.Symbolic.Written = convert(custom)
	}
	return made
}

func handlerOf(custom *cfn.Node) (handler, bool) {
	kind := custom.Get("Type").Scalar()
	if kind == anyCall {
		for _, h := range distinctCalls {
			if slices.ContainsFunc(calls(custom.Get("Properties")), h.isCalledBy) {
				return h, true
			}
		}
	}
	h, isKnown := handlers[kind]
	return h, isKnown
}

// calls lists the texts of the SDK calls that a creation and an update make.
func calls(properties *cfn.Node) []*cfn.Node {
	create, update := properties.Get("Create"), properties.Get("Update")
	if create == nil || update == nil || cfn.Hash(create) == cfn.Hash(update) {
		return slices.DeleteFunc([]*cfn.Node{cmp.Or(create, update)}, func(call *cfn.Node) bool { return call == nil })
	}
	return []*cfn.Node{create, update}
}

// isCalledBy allows for the SDK's other spelling, as in UpdateDomainConfigCommand.
func (h handler) isCalledBy(text *cfn.Node) bool {
	return strings.EqualFold(strings.TrimSuffix(parsed(text).Get("action").Scalar(), "Command"), h.action)
}

// parsed returns an SDK call as a mapping, or nil.
func parsed(text *cfn.Node) *cfn.Node {
	if text.Is(cfn.Map) {
		return text
	}
	call, _ := stack.ParseJSON(text) // what cannot be read is unknown
	return call
}

// settings returns what the handler passes to AWS. It may be a choice, or unknown.
func (h handler) settings(properties *cfn.Node) *cfn.Node {
	return whenKnown(properties, func(properties *cfn.Node) *cfn.Node {
		if h.action == "" && h.within == "" {
			return properties
		} else if h.action == "" {
			return cmp.Or(properties.Get(h.within), cfn.NewMap(properties.Pos))
		}
		var options []*cfn.Node
		for _, call := range calls(properties) {
			options = append(options, eachOption(call, func(text *cfn.Node) *cfn.Node {
				return cmp.Or(parsed(text).Get("parameters"), unknown(text))
			}))
		}
		if len(options) < 2 {
			return cmp.Or(append(options, cfn.NewMap(properties.Pos))...)
		}
		operation := &cfn.Symbol{
			Key: "the operation", Name: "the operation", Labels: []string{"it is created", "it is updated"},
			AnyDeploys: true,
		}
		return cfn.NewUnknown(cfn.Symbolic{Options: options, Chooser: operation, Written: options[0]}, properties.Pos)
	})
}

// properties returns the real resource's, given those that it had before, if it was there.
func (r Reader) properties(h handler, settings, base *cfn.Node) *cfn.Node {
	own := unknown(settings)
	if settings.Is(cfn.Map) {
		if h.reshape != nil {
			settings = h.reshape(settings)
		}
		inputs := stack.Inputs{Schemas: r.schemas}
		if typed, err := inputs.Typed(h.makes, fitted(settings, r.schemas.Properties(h.makes))); err == nil {
			own = typed
		}
	}
	if h.sets == nil || base == nil && own.Is(cfn.Map) {
		return own
	}
	properties := cmp.Or(base, cfn.NewMap(cfn.Pos{})).At(settings.Pos)
	for _, name := range h.sets {
		if own.Is(cfn.Map) {
			properties = properties.With(name, own.Get(name))
		} else {
			properties = properties.With(name, own)
		}
	}
	return properties
}

// target returns the resource that a custom one changes, and its properties. A resource event shows a physical name,
// so the custom resource is read as the stack declares it.
func (r Reader) target(id string, shown *cfn.Node, h handler) (string, *cfn.Node) {
	declared := cmp.Or(r.resources[id].WhereItExists(), shown).Get("Properties")
	if declared == nil {
		return "", nil
	}
	name := h.settings(declared).WhereItExists().Get(h.namedBy)
	for _, candidate := range r.namedBy(name, h) {
		target := r.resources[candidate].WhereItExists()
		if target.Get("Type").Scalar() != h.makes { // a parent stack's resource is not here at all
			continue
		}
		if properties := cmp.Or(target.Get("Properties"), cfn.NewMap(target.Pos)); properties.Is(cfn.Map) {
			return candidate, properties
		}
	}
	return "", nil
}

// namedBy lists the logical IDs that a value may stand for.
func (r Reader) namedBy(name *cfn.Node, h handler) (ids []string) {
	switch {
	case name == nil:
		return nil
	case name.Origin != nil && name.Origin.Resource != "":
		return []string{name.Origin.Resource}
	case name.IsResourceReference():
		return []string{intrinsic.ReadTarget(name.Symbolic.Written).Name}
	}
	if parts := name.TextParts(); len(parts) == 1 && parts[0].Symbol != nil && parts[0].Symbol.Identifies {
		if id, isHere := strings.CutPrefix(parts[0].Symbol.Resource, r.idPrefix); isHere {
			return []string{id}
		}
		return nil
	}
	// Within JSON, a reference to a resource that has a name of its own leaves only that name.
	for id, resource := range r.resources {
		if own := resource.WhereItExists().Get("Properties").Get(h.namedBy); own != nil && cfn.Same(own, name) {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return ids
}

// Completed returns a resource with the properties that it lacks, and that the custom one is sure to set.
func (m *Made) Completed(resource *cfn.Node) *cfn.Node {
	return whenKnown(resource, func(resource *cfn.Node) *cfn.Node {
		properties := cmp.Or(resource.Get("Properties"), cfn.NewMap(resource.Pos))
		for _, name := range m.Sets {
			if properties.Is(cfn.Map) && properties.Get(name) == nil {
				properties = properties.With(name, m.Resource.Get("Properties").Get(name))
			}
		}
		return resource.With("Properties", properties)
	})
}
