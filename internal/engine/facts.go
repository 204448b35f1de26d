package engine

import (
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/schema"
	"github.com/cfngate/cfngate/internal/cfn/secret"
)

// The keys that a Rego rule finds at the root of its input only if it names them.
const (
	// FactStack holds the stack's Name, Account and Region, and its Tags, Unit, AccountName and Organization.
	FactStack = "Stack"
	// FactTemplate holds the template's ResourceCount, TreeResourceCount, Macros and OutputConditions,
	// and its Parameters and Outputs as written.
	FactTemplate = "Template"
	// FactWritten is the subject before its functions were resolved.
	FactWritten = "Written"
	// FactSchema describes the subject's type.
	FactSchema = "Schema"
	// FactRelated holds the resources that name the subject, or that it names.
	FactRelated = "Related"
)

// IsFact reports whether a root key is one of those above, for a rule that has a subject or has none.
func IsFact(key string, hasSubject bool) bool {
	isOfSubject := key == FactWritten || key == FactSchema || key == FactRelated
	return key == FactStack || key == FactTemplate || hasSubject && isOfSubject
}

// Facts are what is known of a stack beside its document. Any of them may be missing.
type Facts struct {
	Stack *cfn.Node
	// StackDetails are the keys of Stack that a rule gets only if it names them, being large or often unknown.
	StackDetails *cfn.Node
	Template     func() *cfn.Node
	// Written returns the resources, unresolved, by logical ID.
	Written func() map[string]*cfn.Node
	// Exposures returns the secrets that the template, as it is written, leaves in the open.
	Exposures func() []secret.Exposure
	// Previous holds the resources before an update, in which each unknown is what it is now.
	Previous *cfn.Node
	Schemas  schema.Set
	// IDPrefix starts the Resource of each Symbol that stands for a resource of this stack.
	IDPrefix string
	// AsWritten is set when nothing is resolved, and no schema has typed the values.
	AsWritten bool
	// IsPartial is set when there is no template, so that a physical id may stand for any resource of the stack.
	IsPartial bool
	// Changed is set when the document has only the resources that an update changes. It holds them as they were.
	Changed *cfn.Node
}

func (s slicer) fact(key string, subject int) *cfn.Node {
	facts := &s.document.Facts
	switch {
	case key == FactStack:
		stack := facts.Stack
		for _, detail := range facts.StackDetails.Entries() {
			if s.reads.Keys.Has(detail.Key) {
				stack = stack.With(detail.Key, detail.Value)
			}
		}
		return stack
	case key == FactTemplate && facts.Template != nil:
		return facts.Template().Filter(func(key string, _ *cfn.Node) bool {
			return s.reads.WholeTemplate || s.reads.Keys.Has(key)
		})
	case subject == noSubject:
		return nil
	case key == FactWritten && facts.Written != nil:
		return s.settle(withoutGenerated("", facts.Written()[s.document.resources[subject].Key]))
	case key == FactSchema:
		return s.schemaFact(written(s.document.resources[subject].Value))
	case key == FactRelated:
		return s.related(subject)
	default:
		return nil
	}
}

// withoutGenerated drops the documents that SAM writes, which no one wrote and which could hold anything.
func withoutGenerated(_ string, node *cfn.Node) *cfn.Node {
	switch {
	case node == nil:
		return nil
	case node.Is(cfn.Unknown) && !node.IsChoice() && node.Symbolic.Type == cfn.Null:
		if !cfn.AnyRemoved(node.Symbols()) {
			return nil
		}
	}
	return node.Rebuild(withoutGenerated)
}

func (s slicer) schemaFact(resource *cfn.Node) *cfn.Node {
	schemas := s.document.Facts.Schemas
	kind := typeOf(resource)
	updates := schemas.Updates(kind)
	described := cfn.NewMap(cfn.Pos{},
		cfn.Field{Key: "Stateful", Value: cfn.NewBool(updates.Stateful && !s.isClusterMember(resource), cfn.Pos{})},
		cfn.Field{Key: "Snapshots", Value: cfn.NewBool(updates.Snapshots, cfn.Pos{})},
		cfn.Field{Key: "SnapshotsByDefault", Value: cfn.NewBool(updates.SnapshotsByDefault, cfn.Pos{})},
		cfn.Field{Key: "RetainedByDefault", Value: cfn.NewBool(updates.RetainedByDefault, cfn.Pos{})})
	if name := tagProperty(schemas.Properties(kind), kind); name != "" {
		described = described.With("TagProperty", cfn.NewString(name, cfn.Pos{}))
	}
	return described
}

// isClusterMember reports whether the resource's data belongs to a cluster.
func (s slicer) isClusterMember(resource *cfn.Node) bool {
	updates := s.document.Facts.Schemas.Updates(typeOf(resource))
	if updates.MemberOf == "" {
		return false
	}
	properties := resource.Get("Properties").Pick(s.pc.Pick)
	cluster := properties.Get(updates.MemberOf).Pick(s.pc.Pick)
	if cluster.Is(cfn.Unknown) && updates.CanStandAlone(properties) {
		return !s.pc.Equal(cluster, cfn.NewString("", cfn.Pos{}))
	}
	return updates.IsMember(cluster)
}

// tagProperty returns Tags, or a name that is made of the type's own, as FileSystemTags is.
func tagProperty(properties *schema.Shape, kind string) string {
	names := properties.Fields()
	for _, name := range []string{"Tags", kind[strings.LastIndex(kind, ":")+1:] + "Tags"} {
		if slices.Contains(names, name) && !properties.Field(name).ReadOnly() {
			return name
		}
	}
	return ""
}
