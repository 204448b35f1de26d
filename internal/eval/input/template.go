package input

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cfn/stack"
	"github.com/cfngate/cfngate/internal/eval"
)

// template builds the Units of a template, whether it is a file or comes with a stack or change set event.
func (b *builder) template() (*Input, error) {
	if err := b.checkTarget(); err != nil {
		return nil, err
	}
	root, err := b.newStacks()
	if err != nil {
		return b.unreadable(err)
	}
	for _, nested := range root.All()[1:] { // a rule that is off for the root may be on there
		b.addNeeds(b.scopeOf(nested))
	}
	known, err := b.templateUpdate(root)
	if err != nil {
		return nil, err
	}
	in := b.newInput(root, known)
	for _, unit := range in.Units {
		unit.Omissions = append(unit.Omissions, known.omissions[unit.Stack]...)
		unit.predictsChanges = known.isPredicted && !b.executesChangeSet()
	}
	if event := b.request.Hook; event != nil {
		for _, unit := range in.Units {
			unit.Later = b.afterTemplateEvent(unit, event, known)
			unit.isHookEvent = true
			unit.Visibility = b.visibility()
		}
		return in, nil
	}
	in.Sources = b.sources()
	in.Units[0].ExportFailures = b.request.Neighbours.Failures
	if known.isPredicted {
		in.Notes = append(in.Notes, Assumptions(&b.request, known.previous, root, b.Names)...)
	}
	return in, nil
}

func (b *builder) checkTarget() error {
	if target := b.scope.Target; target != eval.TargetStack && target != eval.TargetChangeSet {
		return fmt.Errorf("unknown target %q", target)
	}
	return b.checkOperation()
}

// newStacks returns the tree of stacks as it will be. A stack delete, which has no template, is one empty stack.
func (b *builder) newStacks() (*stack.Stack, error) {
	root := &stack.Stack{Root: cfn.NewMap(cfn.Pos{})}
	if b.scope.Operation != eval.Delete || b.request.Template.Body != nil {
		var err error
		if root, err = b.readTemplate(&b.request, b.request.Template); err != nil {
			return nil, err
		}
	}
	b.addHookContext(root)
	return root, nil
}

func (b *builder) previousStacks() (*stack.Stack, error) { return b.previousStacksHiding(nil) }

// previousStacksHiding gives some more parameters unknown values that the new side does not share.
func (b *builder) previousStacksHiding(parameters []string) (*stack.Stack, error) {
	earlier := b.request
	earlier.Previous.Hidden = slices.Concat(earlier.Previous.Hidden, parameters)
	if earlier.Hook != nil { // what the Hook reads from AWS is about the new template
		earlier.Values = eval.Values{}
	}
	previous, err := b.readTemplate(&earlier, earlier.Previous)
	// InFile also keeps this from being passed over as stack.ErrNotTemplate.
	return previous, diag.InFile(cmp.Or(earlier.Previous.Name, "the previous template"), err)
}

func (b *builder) readTemplate(r *eval.Request, template eval.Template) (*stack.Stack, error) {
	root, err := Resolve(r, template, b.Schemas)
	if err != nil {
		return nil, err
	}
	if !r.AsWritten {
		b.sanitize(root.All())
	}
	return root, nil
}

func (b *builder) sources() map[string][]byte {
	r := &b.request
	bodies := make(map[string][]byte, len(r.Files)+2)
	for name, file := range r.Files {
		bodies[name] = file.Body
	}
	bodies[r.Previous.Name] = r.Previous.Body
	bodies[r.Template.Name] = r.Template.Body
	return bodies
}

// Sides resolves what a Hook event shows of the stack as it will be, and as it was. A side that cannot be read is nil.
// A resource event has no previous template, and gives in its place that of its stack, if it came with one.
func Sides(r eval.Request, options Options) (next, previous *stack.Stack) {
	b := newBuilder(r, options)
	if b.scope.IsOneResource() {
		next, _ = b.resourceStacks()
		if r.Template.Body != nil {
			previous, _ = b.readTemplate(&b.request, b.request.Template)
		}
	} else {
		next, _ = b.newStacks()
	}
	if r.Previous.Body != nil {
		previous, _ = b.previousStacks()
	}
	return next, previous
}
