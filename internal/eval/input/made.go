package input

import (
	"slices"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/cdk"
	"github.com/cfngate/cfngate/internal/cfn/stack"
	"github.com/cfngate/cfngate/internal/engine"
)

// Made is a stack with real resources in place of the CDK's custom ones, under the same logical IDs.
type Made struct {
	Document *engine.Document
	// Resources is by the logical ID of the custom resource.
	Resources map[string]*cdk.Made
	// Completed lists, by logical ID, the properties that the Document has added to other resources.
	Completed map[string][]string
}

// madeOf returns nil for a stack that has no such custom resource. At a resource event, declared holds the resources
// of the stack's template, if that came with it.
func (b *builder) madeOf(resolved *stack.Stack, declared *cfn.Node) *Made {
	isCustom := func(resource cfn.Field) bool { return cdk.MayMake(resource.Value) }
	if b.request.AsWritten || !slices.ContainsFunc(declared.Entries(), isCustom) {
		return nil
	}
	shown := resolved.Root.Get("Resources")
	resources := shown.ByKey()
	reader := cdk.NewReader(declared, resolved.IDPrefix(), b.Schemas)
	made := &Made{Resources: map[string]*cdk.Made{}, Completed: map[string][]string{}}
	for _, field := range declared.Fields {
		resource, isShown := resources[field.Key]
		if !isShown {
			resource = field.Value
		}
		each := reader.Read(field.Key, resource)
		if each == nil {
			continue
		}
		if isShown {
			made.Resources[field.Key], resources[field.Key] = each, each.Resource
		}
		if target := resources[each.Completes]; target != nil {
			resources[each.Completes] = each.Completed(target)
			made.Completed[each.Completes] = each.Sets
		}
	}
	if len(made.Resources)+len(made.Completed) == 0 {
		return nil
	}
	standard := shown.Rebuild(func(id string, _ *cfn.Node) *cfn.Node { return resources[id] })
	made.Document = b.documentOf(resolved, resolved.Root.With("Resources", standard))
	return made
}
