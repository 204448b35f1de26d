package input

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/change"
	"github.com/cfngate/cfngate/internal/cfn/parse"
	"github.com/cfngate/cfngate/internal/cfn/schema"
	"github.com/cfngate/cfngate/internal/cfn/stack"
	"github.com/cfngate/cfngate/internal/engine"
	"github.com/cfngate/cfngate/internal/eval"
)

// resourceEvent builds the Unit of a resource or Cloud Control event: a stack of one resource, with nothing written.
func (b *builder) resourceEvent() (*Input, error) {
	root, err := b.resourceStacks()
	if err != nil {
		return nil, err
	}
	in := b.newInput(root, b.resourceUpdate(root))
	// Cloud Control has no template, so there nothing is out of sight.
	if b.scope.Target == eval.TargetResource {
		unit := in.Units[0]
		unit.Visibility = b.visibility()
		unit.Earlier = beforeResourceEvent(b.scope, b.request.Hook)
		if b.scope.Operation != eval.Delete {
			b.addStackTemplate(unit)
			unit.AwaitsTemplate = unit.Visibility.ReadsTemplate && b.request.Template.Body == nil
		}
	}
	return in, nil
}

func (b *builder) visibility() *engine.Visibility {
	return &engine.Visibility{
		InlineSuppressions: b.InlineSuppressions,
		IsResourceEvent:    b.scope.Target == eval.TargetResource,
		ReadsTemplate:      b.request.Hook != nil && b.request.Hook.ReadsTemplate,
	}
}

func (b *builder) resourceStacks() (*stack.Stack, error) {
	if err := b.checkOperation(); err != nil {
		return nil, err
	}
	resource := b.request.Resource
	if resource == nil || !schema.IsTypeName(resource.Type) {
		return nil, errors.New("the request names no resource type")
	}
	proposed, err := b.oneResource(resource.Properties)
	if err != nil {
		return nil, err
	}
	root := &stack.Stack{Root: cfn.NewCall("Resources", proposed, cfn.Pos{})}
	if err := b.addStackSetTemplate(root); err != nil {
		return nil, err
	}
	if len(resource.PreviousProperties) > 0 {
		previous, err := b.oneResource(resource.PreviousProperties)
		if err != nil {
			return nil, err
		}
		root.Root = root.Root.With("Previous", previous)
	}
	b.addHookContext(root)
	return root, nil
}

// oneResource returns a mapping from the event's logical ID to a resource with these properties.
func (b *builder) oneResource(properties []byte) (*cfn.Node, error) {
	event := b.request.Resource
	resource := cfn.NewCall("Type", text(event.Type), cfn.Pos{})
	if len(properties) > 0 {
		parsed, err := parse.JSON(properties)
		if err != nil {
			return nil, fmt.Errorf("the resource's properties: %w", err)
		}
		if !parsed.Is(cfn.Map) {
			return nil, errors.New("the resource's properties are not a JSON object")
		}
		inputs := stack.Inputs{Schemas: b.Schemas}
		typed, err := inputs.Typed(event.Type, withRemovedUnknown(&b.request, parsed.At(cfn.Pos{})))
		if err != nil {
			return nil, fmt.Errorf("the resource's properties: %w", err)
		}
		resource = resource.With("Properties", typed)
	}
	return cfn.NewCall(cmp.Or(event.LogicalID, "Resource"), resource, cfn.Pos{}), nil
}

// addStackSetTemplate adds the template that a StackSet carries inline, so that what a stack event left open
// is judged here.
func (b *builder) addStackSetTemplate(root *stack.Stack) error {
	if b.request.Resource.Type != "AWS::CloudFormation::StackSet" || b.scope.Operation == eval.Delete {
		return nil
	}
	resolved, err := stack.Resolve(root.Root, stack.Inputs{Schemas: b.Schemas})
	if err != nil {
		return err
	}
	root.Children = resolved.Children
	root.Errors = resolved.Errors
	b.sanitize(root.All()[1:])
	return nil
}

// resourceUpdate compares the two sides of the event.
func (b *builder) resourceUpdate(root *stack.Stack) *update {
	before := root.Root.Get("Previous").Entries()
	if b.scope.Operation != eval.Update || len(before) == 0 {
		return &update{}
	}
	if b.needs.Changes {
		id := before[0].Key
		var changes []change.Change
		if c := change.PredictResource(id, before[0].Value, root.Root.Get("Resources").Get(id), b.Schemas); c != nil {
			if b.scope.Target == eval.TargetCloudControl {
				c.InPlaceOnly(b.Schemas)
			}
			changes = append(changes, *c)
		}
		b.addChanges(root, changes, nil)
	}
	return &update{previous: &stack.Stack{Root: resourcesSection(before)}}
}
