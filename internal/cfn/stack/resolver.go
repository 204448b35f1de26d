package stack

import (
	"cmp"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
	"github.com/cfngate/cfngate/internal/cfn/parse"
	"github.com/cfngate/cfngate/internal/cfn/secret"
)

// resolver holds the state of resolving one template.
type resolver struct {
	*tree
	lineage
	inputs     Inputs
	template   *cfn.Node
	parameters map[string]*cfn.Node
	// pseudo holds the pseudo parameters that have been asked for.
	pseudo map[string][]cfn.Part
	// compared holds, by parameter, the literals that conditions compare it with.
	compared   map[string][]string
	mappings   map[string]*cfn.Node
	conditions definitions
	resources  definitions
	children   map[string]*Stack
	// rotations holds the nested stacks in which AWS makes a function that rotates a secret.
	rotations map[string]bool
	// explained holds, by condition, the defaults that its outcome rests on.
	explained map[string]explanation
	// at leads from the root to the value being resolved, leaving out the functions on the way.
	at cfn.Path
	// hasMacro is set when a transform may define names, and forms, that are not in the template.
	hasMacro bool
	// isRewritten is set when a user's macro runs first, so that the template need not be valid as written.
	isRewritten bool
	// samMayCreate knows the logical IDs that SAM makes from values which are not known here.
	samMayCreate func(id string) bool
	stack        Stack
}

func resolve(template *cfn.Node, inputs Inputs, from lineage, shared *tree) (*Stack, error) {
	r := &resolver{
		tree: shared, lineage: from, inputs: inputs,
		children: map[string]*Stack{}, rotations: map[string]bool{}, explained: map[string]explanation{},
		pseudo: map[string][]cfn.Part{}, at: make(cfn.Path, 0, 32),
	}
	r.stack = Stack{
		File:      inputs.File,
		Path:      from.path,
		Written:   template,
		Elsewhere: from.elsewhere,
		Identity:  r.identity(),
	}
	resolved, err := r.resolve(template)
	if err != nil || r.stack.Errors != nil {
		// A name that was not found may have been made from a secret, which a child does not know to be one.
		masker := secret.NewMasker(r.stack.Secrets)
		err = secret.MaskError(err, masker.Covered)
		for i, childErr := range r.stack.Errors {
			r.stack.Errors[i] = secret.MaskError(childErr, masker.Covered)
		}
	}
	return resolved, err
}

func (r *resolver) resolve(template *cfn.Node) (*Stack, error) {
	r.adopt(template)
	r.isRewritten = hasOwnMacro(template)
	if err := r.readParameters(); err != nil {
		return nil, err
	}
	template, err := r.withIncludes(template)
	if err != nil {
		return nil, err
	}
	r.adopt(template)
	r.findMacros()
	if template, err = r.expandLoops(template); err != nil {
		return nil, err
	}
	r.adopt(template)
	template, authored, err := r.expandServerless(r.expandRotations(template))
	if err != nil {
		return nil, err
	}
	r.adopt(template)
	r.stack.Expanded = template
	r.stack.exposures = searchOnDemand(template, r.inputs.Schemas)
	r.stack.Parameters = r.parameters
	r.resources = define(template.Get("Resources"), "resource")
	if r.stack.Root, err = rebuild(template, r.section); err != nil {
		return nil, err
	}
	return &r.stack, cmp.Or(r.resolveAuthored(authored), r.spend(0, template.Pos))
}

// adopt takes up the template as the last step has left it.
func (r *resolver) adopt(template *cfn.Node) {
	if template != r.template {
		r.template = template
		r.mappings = template.Get("Mappings").ByKey()
		r.conditions = define(template.Get("Conditions"), "condition")
	}
}

func (r *resolver) section(name string, section *cfn.Node) (*cfn.Node, error) {
	switch name {
	case "Resources":
		return rebuild(section, func(id string, _ *cfn.Node) (*cfn.Node, error) { return r.conditionalResource(id) })
	case "Outputs":
		return rebuild(section, r.output)
	case "Conditions":
		return section.Rebuild(func(name string, written *cfn.Node) *cfn.Node {
			if value, err := r.condition(name, written.Pos); err == nil && value.Is(cfn.Bool) {
				return value
			}
			return written
		}), nil
	default:
		return section, nil
	}
}

func (r *resolver) output(name string, output *cfn.Node) (*cfn.Node, error) {
	if intrinsic.HasPrefix(name) {
		return output, nil
	}
	defer r.standAt("Outputs", name)()
	return r.conditional(output, func() (*cfn.Node, error) { return r.members(output) })
}

// spend counts work against the limit on values, so that no template can expand without bound.
func (r *resolver) spend(values int, pos cfn.Pos) error {
	r.spent += values
	if r.isOverLimit() {
		return parse.TooLarge(pos)
	}
	return nil
}

func (r *resolver) isOverLimit() bool { return r.spent > parse.MaxNodes }

// rebuild is Node.Rebuild for a change that can fail.
func rebuild(node *cfn.Node, change func(string, *cfn.Node) (*cfn.Node, error)) (*cfn.Node, error) {
	var err error
	node = node.Rebuild(func(key string, child *cfn.Node) *cfn.Node {
		if err == nil {
			child, err = change(key, child)
		}
		return child
	})
	return node, err
}
