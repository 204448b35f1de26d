package input

import (
	"cmp"
	"slices"
	"strconv"
	"sync"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/secret"
	"github.com/cfngate/cfngate/internal/cfn/stack"
	"github.com/cfngate/cfngate/internal/engine"
)

func (b *builder) versionOf(resolved *stack.Stack) Version {
	version := Version{Document: b.documentOf(resolved, resolved.Root), Gaps: resolved.Gaps}
	version.Made = b.madeOf(resolved, resolved.Root.Get("Resources"))
	if resolved.Authored != nil {
		version.Authored = b.authoredDocument(resolved)
	}
	return version
}

// documentOf indexes a root that rules are to see of a stack, with the facts that they may ask for.
func (b *builder) documentOf(resolved *stack.Stack, root *cfn.Node) *engine.Document {
	facts := deploymentFacts(&b.request)
	expanded := cmp.Or(resolved.Expanded, resolved.Written)
	document := engine.NewDocument(root)
	document.Facts = engine.Facts{
		Stack:    cmp.Or(resolved.Identity, facts.Identity()),
		Schemas:  b.Schemas,
		IDPrefix: resolved.IDPrefix(),
		Template: sync.OnceValue(func() *cfn.Node { return templateFacts(resolved, expanded) }),
		Written:  sync.OnceValue(func() map[string]*cfn.Node { return b.writtenResources(expanded) }),
	}
	document.Facts.Exposures = sync.OnceValue(func() []secret.Exposure { return b.exposures(resolved) })
	document.Facts.AsWritten = b.request.AsWritten
	document.Facts.IsPartial = KindOf(&b.request) != Template
	if KindOf(&b.request) == SavedChangeSet {
		document.Facts.Changed = resolved.Root.Get("Previous").Get("Resources")
	}
	return document
}

func (b *builder) exposures(resolved *stack.Stack) []secret.Exposure {
	// What seems written in a computed template may be a parameter of its parent, which has findings of its own.
	return slices.DeleteFunc(secret.Distinct(resolved.Exposures(b.Schemas)), func(each secret.Exposure) bool {
		return resolved.IsComputed && each.Kind != secret.ByParameter
	})
}

// authoredDocument puts SAM's own resources in place of what SAM makes of them.
func (b *builder) authoredDocument(resolved *stack.Stack) *engine.Document {
	resources := slices.DeleteFunc(slices.Clone(resolved.Root.Get("Resources").Fields), func(resource cfn.Field) bool {
		_, isMade := resolved.Source[resource.Key]
		return isMade || resolved.Authored.Field(resource.Key) != nil
	})
	resources = append(resources, resolved.Authored.Fields...)
	document := b.documentOf(resolved, resolved.Root.With("Resources", cfn.NewMap(cfn.Pos{}, resources...)))

	// What SAM makes under the same logical ID is not what was written.
	expanded := document.Facts.Written
	document.Facts.Written = sync.OnceValue(func() map[string]*cfn.Node {
		written := expanded()
		for id, resource := range b.writtenResources(resolved.Written) {
			if IsServerless(document.Type(id)) {
				written[id] = resource
			}
		}
		return written
	})
	return document
}

func (b *builder) writtenResources(template *cfn.Node) map[string]*cfn.Node {
	resources := template.Get("Resources")
	if !b.InlineSuppressions {
		resources = eachWithoutSuppressions(resources)
	}
	return resources.ByKey()
}

func templateFacts(resolved *stack.Stack, expanded *cfn.Node) *cfn.Node {
	number := func(n int) *cfn.Node { return &cfn.Node{Kind: cfn.Number, Text: strconv.Itoa(n)} }
	facts := cfn.NewMap(cfn.Pos{},
		cfn.Field{Key: "ResourceCount", Value: number(len(expanded.Get("Resources").Entries()))},
		cfn.Field{Key: "Macros", Value: resolved.Macros()},
		cfn.Field{Key: "OutputConditions", Value: outputConditions(resolved.Root.Get("Outputs"))},
	)
	for _, section := range []string{"Parameters", "Outputs"} {
		facts = facts.With(section, expanded.Get(section))
	}
	if len(resolved.Path) > 0 {
		return facts
	}
	total := 0
	for _, each := range resolved.All() {
		if !each.Elsewhere {
			total += len(each.Root.Get("Resources").Entries())
		}
	}
	return facts.With("TreeResourceCount", number(total))
}

// outputConditions gives "true" for each output that the stack has. Under an undecided condition it gives unknown
// text, which is explored only if a rule compares it; the choices in Outputs itself are all explored together.
func outputConditions(outputs *cfn.Node) *cfn.Node {
	conditions := cfn.NewMap(cfn.Pos{})
	for _, output := range outputs.Entries() {
		holds := cfn.NewString("true", output.Pos)
		if output.Value.IsChoice() {
			symbol := cfn.Derive("holds", output.Value.Symbolic.When)
			symbol.Name = "condition " + output.Value.Symbolic.Written.Get("Condition").Scalar()
			holds = cfn.NewSymbolText(symbol, holds, output.Pos)
		}
		output.Value = holds
		conditions.Fields = append(conditions.Fields, output)
	}
	return conditions
}
