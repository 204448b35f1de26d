package stack

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/diag"
)

// tree is what the stacks of one deployment share: the count against the limit on values, and the files parsed.
type tree struct {
	spent  int
	parsed map[string]*cfn.Node
}

// costOfStack is what a child counts for against the limit on values, however small it is.
const costOfStack = 500

// lineage is what a parent hands to a child.
type lineage struct {
	// path lists the logical IDs of the stacks from the root down, and files their templates.
	path, files []string
	// passed holds the parameters that the parent gives, which may be unknown.
	passed *cfn.Node
	// exists lists the undecided conditions that the stack's creation depends on.
	exists []*cfn.Node
	// stackName is set for a nested stack, whose name is made from its parent's.
	stackName []cfn.Part
	// elsewhere is set within a StackSet, which deploys to other accounts and Regions.
	elsewhere bool
	// switchedOnBy lists the parameters for whose defaults the stack exists, and passedDefaults those behind each
	// value that it is given.
	switchedOnBy   []string
	passedDefaults map[string][]string
}

// key keeps the symbols of two stacks apart, though their names may be the same.
func (l lineage) key(name string) string { return strings.Join(append(slices.Clip(l.path), name), "/") }

func isParent(kind string) bool {
	return kind == "AWS::CloudFormation::Stack" || kind == "AWS::CloudFormation::StackSet"
}

// child resolves the template of a nested stack or StackSet. It is nil if that cannot be had.
func (r *resolver) child(id string) *Stack {
	if child, tried := r.children[id]; tried {
		return child
	}
	r.children[id] = nil
	resource, err := r.resource(id)
	if err != nil {
		return nil // reported where the resource itself is resolved
	}
	child, err := r.resolveChild(id, resource)
	if err != nil && !errors.Is(err, ErrNotCollected) && !r.isOverLimit() {
		r.stack.Errors = append(r.stack.Errors, diag.InFile(r.inputs.File, err))
		child = &Stack{} // nothing more to say of it
	}
	r.children[id] = child
	return child
}

func (r *resolver) resolveChild(id string, resource *cfn.Node) (*Stack, error) {
	properties := resource.Get("Properties")
	inputs := r.inputs
	inputs.Parameters = nil
	inputs.UseDefaults = true
	inputs.StackID, inputs.StackName = "", ""
	from := lineage{
		path:      append(slices.Clip(r.path), id),
		files:     append(slices.Clip(r.files), path.Clean(r.inputs.File)),
		exists:    r.exists,
		elsewhere: r.elsewhere,

		switchedOnBy:   r.defaultsBehind(r.resources.written[id]),
		passedDefaults: r.defaultsPassed(id),
	}
	if name := resource.Get("Condition"); name.IsScalar() {
		when, err := r.condition(name.Text, name.Pos)
		if err != nil || when.Scalar() == "false" {
			return nil, ErrNotCollected
		}
		if when.IsChoice() {
			from.exists = append(slices.Clip(r.exists), when)
		}
	}
	if resource.Get("Type").Text == "AWS::CloudFormation::StackSet" {
		inputs.Account, inputs.Region = "", ""
		inputs.External = nil
		from.passed = stackSetParameters(properties, from)
		from.elsewhere = true
	} else {
		suffix := &cfn.Symbol{Key: from.key(""), Name: "the name of stack " + id, Class: cfn.Label}
		ending := []cfn.Part{{Text: "-" + id + "-"}, {Symbol: suffix}}
		from.stackName = slices.Concat(r.pseudoParts("AWS::StackName"), ending)
		from.passed = properties.Get("Parameters")
	}
	template, file, err := r.childTemplate(id, resource)
	if err != nil {
		return nil, err
	}
	inputs.File = file
	if properties.Get("TemplateBody") == nil && !r.rotations[id] && slices.Contains(from.files, file) {
		if file == r.uploadedAs(properties.Get("TemplateURL")) && !isLocal(properties.Get("TemplateURL")) {
			return nil, ErrNotCollected // the URL leads to another file of the same name
		}
		cycle := strings.Join(append(from.files, file), " -> ")
		return nil, diag.Errorf(resource.Pos, "nested stacks form a cycle: %s", cycle)
	}
	if err := r.spend(costOfStack, resource.Pos); err != nil {
		return nil, err
	}
	if err := Check(template); err != nil {
		return nil, diag.InFile(file, err)
	}
	child, err := resolve(template, inputs, from, r.tree)
	if body := r.resources.written[id].Get("Properties").Get("TemplateBody"); child != nil && body != nil {
		child.IsComputed = !body.Is(cfn.String)
	}
	return child, diag.InFile(file, err)
}

func (r *resolver) childTemplate(id string, resource *cfn.Node) (template *cfn.Node, file string, err error) {
	if r.rotations[id] { // even if the deployed template is at hand, so that both sides of an update are alike
		template, err = rotationChild(resource.Pos)
		return template, r.inputs.File, err
	}
	if body := r.inputs.Nested[r.lineage.key(id)]; body != nil {
		file = path.Join(r.inputs.File, id)
		template, err = r.parse(file, body)
		return template, file, err
	}
	properties := resource.Get("Properties")
	if body := properties.Get("TemplateBody"); body != nil {
		template, err = r.inlineTemplate(body)
		return template, r.inputs.File, err
	}
	location := properties.Get("TemplateURL")
	// CDK points TemplateURL at S3, and notes the local file beside it.
	metadata := resource.Get("Metadata")
	if metadata.Get("aws:asset:property").Scalar() == "TemplateURL" && !isLocal(location) {
		template, file, err = r.read(metadata.Get("aws:asset:path"))
		if err != nil && template == nil && !isErrorIn(file, err) {
			err = ErrNotCollected
		}
		return template, file, err
	}
	return r.read(location)
}

// childOutput returns the value of a nested stack's output, or nil if it cannot be told.
func (r *resolver) childOutput(id, attribute string) (*cfn.Node, error) {
	name, isOutput := strings.CutPrefix(attribute, "Outputs.")
	if !isOutput || r.resources.written[id].Get("Type").Scalar() != "AWS::CloudFormation::Stack" {
		return nil, nil
	}
	if _, err := r.resource(id); err != nil {
		return nil, err
	}
	child := r.child(id)
	if child == nil && r.inputs.StackName != "" {
		output := path.Join(r.inputs.StackName, id, name)
		return r.inputs.external(StackOutput, cfn.NewString(output, cfn.Pos{})), nil
	}
	if child == nil {
		return nil, nil
	}
	// A deployment that reads the output is one in which it exists.
	return child.Root.Get("Outputs").Get(name).WhereItExists().Get("Value"), nil
}

// whereItExists makes a resource absent in the scenarios in which its stack is not created.
func (r *resolver) whereItExists(resource *cfn.Node) *cfn.Node {
	if resource == nil {
		return nil
	}
	written := resource.WhereItExists()
	for _, when := range r.exists {
		options := []*cfn.Node{resource, nil}
		resource = cfn.NewUnknown(cfn.Symbolic{When: when, Options: options, Written: written}, written.Pos)
	}
	return resource
}
