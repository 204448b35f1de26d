package input

import (
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/cdk"
	"github.com/cfngate/cfngate/internal/engine"
)

// Declaration is the resource of a resource event, in its stack's template.
type Declaration struct {
	Document *engine.Document
	ID       string
}

// Outranks reports whether the template tells more than the event does about a failure at a path. The event has
// the values that the template leaves open, so it has the last word on them unless another resource has a say.
func (d *Declaration) Outranks(path string) bool {
	isOpen := func(symbol *cfn.Symbol) bool { return symbol.Class != cfn.Generated }
	resource := d.Document.Resource(d.ID)
	atFault := resource.Lookup(cfn.ParsePath(path)).Symbols()
	isOwnID := atFault != nil && !slices.ContainsFunc(atFault, isOpen)
	return isOwnID || !slices.ContainsFunc(resource.Symbols(), isOpen) || d.Document.Access().IsWeighedWithOthers(d.ID)
}

// addStackTemplate gives a resource event's Unit what its stack's template says of the resource. It passes over
// a template that cannot be read, or that declares something else: it may be an old one.
func (b *builder) addStackTemplate(unit *Unit) {
	if b.request.Template.Body == nil {
		return
	}
	root, err := b.readTemplate(&b.request, b.request.Template)
	if err != nil {
		return
	}
	b.addHookContext(root)
	document := b.documentOf(root, root.Root)
	document.Facts.StackDetails = unit.Document.Facts.StackDetails
	shown := unit.Stack.Root.Get("Resources").Fields[0]
	if document.Type(shown.Key) != b.request.Resource.Type {
		return
	}
	// A logical ID is made of the construct path, so even an old template has that right.
	unit.App.constructs = map[string]string{shown.Key: cdk.PathOf(document.Resource(shown.Key))}
	declared := document.Resource(shown.Key).Get("Properties")
	if declares(declared, shown.Value.Get("Properties")) {
		unit.Declaration = &Declaration{Document: document, ID: shown.Key}
	}
	if unit.Declaration != nil || declared == nil {
		unit.Made = b.madeOf(unit.Stack, root.Root.Get("Resources"))
		unit.setDetails(unit.Document.Facts.StackDetails)
	}
}

// declares allows for the tags and the name that CloudFormation may add to a resource's properties.
func declares(declared, shown *cfn.Node) bool {
	if !declared.Is(cfn.Map) || shown == nil {
		return false
	}
	return couldBecome(declared.Filter(func(key string, _ *cfn.Node) bool { return key != "Tags" }),
		shown.Filter(func(key string, _ *cfn.Node) bool {
			return key != "Tags" && (declared.Get(key) != nil || !strings.HasSuffix(key, "Name"))
		}))
}

// couldBecome reports whether a value of a template could turn out to be one that an event shows.
func couldBecome(declared, shown *cfn.Node) bool {
	switch {
	case declared.IsChoice():
		return slices.ContainsFunc(declared.Symbolic.Options, func(option *cfn.Node) bool {
			return couldBecome(option, shown)
		})
	case declared.IsAbsent() || shown.IsAbsent():
		return declared.IsAbsent() && shown.IsAbsent()
	case declared.WillBe(cfn.String) && shown.IsScalar():
		return cfn.CouldEqual(declared.TextParts(), shown.Text)
	case declared.Is(cfn.Unknown) || shown.Is(cfn.Unknown):
		return true
	case declared.IsScalar() && shown.IsScalar():
		return declared.Text == shown.Text || declared.Text == asAWSShows(shown.Text)
	case declared.Is(cfn.List) && shown.Is(cfn.List):
		return itemsCouldBecome(declared.Items, shown.Items)
	case declared.Is(cfn.Map) && shown.Is(cfn.Map):
		before, after := declared.ByKey(), shown.ByKey()
		differs := func(field cfn.Field) bool { return !couldBecome(field.Value, after[field.Key]) }
		isExtra := func(field cfn.Field) bool { return before[field.Key] == nil && !field.Value.IsAbsent() }
		return !slices.ContainsFunc(declared.Fields, differs) && !slices.ContainsFunc(shown.Fields, isExtra)
	default:
		return false
	}
}

// itemsCouldBecome allows for items that may be absent, and for those that stand for several.
func itemsCouldBecome(declared, shown []*cfn.Node) bool {
	// counts holds, in order, each number of shown items that the declared ones so far could have become.
	counts := []int{0}
	for _, item := range declared {
		var next []int
		for _, count := range counts {
			if couldBecome(item, nil) {
				next = append(next, count)
			}
			if count < len(shown) && couldBecome(item, shown[count]) {
				next = append(next, count+1)
			}
		}
		if item.IsSpliced() && len(counts) > 0 {
			next = nil
			for count := counts[0]; count <= len(shown); count++ {
				next = append(next, count)
			}
		}
		counts = slices.Compact(next)
	}
	return slices.Contains(counts, len(shown))
}
