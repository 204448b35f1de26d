package engine

import (
	"slices"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/access"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
	"github.com/cfngate/cfngate/internal/cfn/schema"
	"github.com/cfngate/cfngate/internal/cfn/symbolic"
	"github.com/cfngate/cfngate/internal/engine/footprint"
)

// Visibility asks what a Check reads that a resource event does not show. That is unknown there, and not absent.
type Visibility struct {
	// InlineSuppressions says that rules see suppression Metadata in a template, where it is otherwise absent.
	InlineSuppressions bool
	// IsResourceEvent says that the Document is a resource event's, and not a template's.
	IsResourceEvent bool
	// ReadsTemplate says that a resource event can look up, in the stack's template, what confines an IAM policy.
	ReadsTemplate bool
}

// What a resource event does not show, apart from keys.
const (
	unseenTemplate   = "the rest of the template"
	unseenResources  = "the other resources"
	unseenAttributes = "the resource's attributes"
	unseenFunctions  = "how a value is written"
	// UnseenBoundary is what a permissions boundary allows.
	UnseenBoundary = "the permissions boundary"
)

// Unseen names something that a resource event does not show and that a Verdict may rest on, or returns "".
// At a resource event, a failure with none is real. On a template, a resource event will decide a Verdict with none.
func (v Visibility) Unseen(job Job, verdict Verdict) string {
	if name := v.inAccess(job, verdict); name != "" {
		return name
	}
	if reads := &job.Check.Reads; reads.Forwards || reads.Network && !v.IsResourceEvent {
		return unseenResources
	}
	t := &task{job: &job, scope: verdict.scope}
	clauses := job.Check.footprint().Reporting(verdict.reported)
	return v.inClauses(job.Check, clauses, t.openSlice(&symbolic.PathCondition{}))
}

// inAccess is for what a Check reads through its questions about IAM policies. A resource event cannot tell that a
// Deny is out of its sight, so only a boundary is unseen there.
func (v Visibility) inAccess(job Job, verdict Verdict) string {
	reads := &job.Check.Reads
	if !reads.Access {
		return ""
	}
	if v.IsResourceEvent {
		isOther := func(symbol *cfn.Symbol) bool { return symbol.Key != access.UnseenBoundary.Key }
		if !v.ReadsTemplate && len(verdict.Symbols) > 0 && !slices.ContainsFunc(verdict.Symbols, isOther) {
			return UnseenBoundary
		}
		return ""
	}
	stack, id := job.Document.Access(), verdict.Resource
	switch {
	case id == "", stack.IsWeighedWithOthers(id), reads.Escalations && stack.EscalatesWithOthers(id):
		return unseenResources
	case !v.ReadsTemplate && stack.HasBoundary(id):
		return UnseenBoundary
	default:
		return ""
	}
}

// UnseenAnywhere is Unseen for resources of which nothing is known yet.
func (v Visibility) UnseenAnywhere(check *Check) string {
	return v.inClauses(check, check.footprint(), nil)
}

// inClauses takes a nil slice to be any at all.
func (v Visibility) inClauses(check *Check, clauses footprint.Footprint, slice *cfn.Node) string {
	for _, clause := range clauses {
		for _, use := range clause.Uses {
			if name := v.inUse(&check.Reads, use, slice); name != "" {
				return name
			}
		}
		if !v.IsResourceEvent && !check.Reads.EachResource && weighsResources(clause, slice) {
			return unseenResources
		}
	}
	return ""
}

// weighsResources reports whether a clause could fail on the resources together, and on none of them alone.
func weighsResources(clause footprint.Clause, slice *cfn.Node) bool {
	resources := cfn.NewMap(cfn.Pos{})
	dependence := footprint.Footprint{clause}.Cursor().Enter(resources, "Resources").Dependence(resources)
	isAlone := slice != nil && len(slice.Get("Resources").Entries()) == 1 && dependence.Effect == footprint.Accuses
	return !dependence.IsItemwise && !isAlone
}

func (v Visibility) inUse(reads *Reads, use footprint.Use, slice *cfn.Node) string {
	exists := func(path footprint.Path) bool { return path.Finds(slice, func(*cfn.Node) bool { return true }) }
	// What only accuses cannot undo a failure that is found without it, and adds none unless it is there.
	onlyAccuses := use.Effect == footprint.Accuses
	switch {
	case use.InWords, v.IsResourceEvent && onlyAccuses:
		return ""
	case slice != nil && len(use.Within) > 0 && !slices.ContainsFunc(use.Within, exists):
		return ""
	}
	name := v.inKeys(reads, use, slice)
	if name != "" && (slice == nil || !onlyAccuses || findsUnseen(use.Path, name, slice)) {
		return name
	}
	if asksForFunction(reads, use, slice) {
		return unseenFunctions
	}
	return ""
}

// findsUnseen reports whether a template has what a path leads to or, for all of a resource, has any attribute.
func findsUnseen(path footprint.Path, name string, slice *cfn.Node) bool {
	isAttribute := func(field cfn.Field) bool { return field.Key != "Type" && field.Key != "Properties" }
	return path.Finds(slice, func(value *cfn.Node) bool {
		return name != unseenAttributes || slices.ContainsFunc(value.Fields, isAttribute)
	})
}

// inKeys goes by the Path alone.
func (v Visibility) inKeys(reads *Reads, use footprint.Use, slice *cfn.Node) string {
	path := use.Path
	switch {
	case len(path) == 0 && use.Kind == footprint.Surface:
		return ""
	case len(path) == 0 || path[0].Keys == nil:
		return unseenTemplate
	case path.Names(0, "Resources"):
		return v.inResources(reads, use, slice)
	case path.Names(0, "Resource"):
		return v.inResource(path[1:], use.Kind)
	case path.Names(0, "Changes") && !reads.EachChange:
		return "Changes"
	case path.Names(0, "Changes") && len(path) == 1:
		return ""
	case path.Names(0, "Changes"):
		return v.inChange(path[2:], use.Kind)
	case path.Names(0, "Change"):
		return v.inChange(path[1:], use.Kind)
	case path.Names(0, "Previous"):
		return named(path[1:min(2, len(path))], IsSection)
	default:
		return named(path[:1], IsSection)
	}
}

// named returns the first key on a path that satisfies test, or "".
func named(path footprint.Path, test func(key string) bool) string {
	for _, step := range path {
		if at := slices.IndexFunc(step.Keys, test); at >= 0 {
			return step.Keys[at]
		}
	}
	return ""
}

func (v Visibility) inResources(reads *Reads, use footprint.Use, slice *cfn.Node) string {
	path := use.Path
	if len(path) == 1 {
		isOrdered := use.Effect == footprint.Accuses || reads.EachResource && !use.IsLookup
		if use.Kind == footprint.Whole || use.Kind == footprint.Loop && !isOrdered {
			return unseenResources
		}
		return ""
	}
	isShown := func(id string) bool { return v.IsResourceEvent && slice.Get("Resources").Get(id) != nil }
	if ids := path[1].Keys; ids != nil && !slices.ContainsFunc(ids, isShown) && !NamesFunction(ids[0]) {
		return unseenResources
	}
	return v.inResource(path[2:], use.Kind)
}

// inChange takes a path from an item of Changes.
func (v Visibility) inChange(path footprint.Path, kind footprint.Kind) string {
	switch {
	case len(path) == 0:
		return v.inResource(path, kind)
	case path.Names(0, "before"), path.Names(0, "after"):
		return v.inResource(path[1:], kind)
	default:
		return named(path[:1], func(key string) bool { return !ChangeInResourceEvent(key) })
	}
}

// inResource takes a path from a resource.
func (v Visibility) inResource(path footprint.Path, kind footprint.Kind) string {
	switch {
	case len(path) == 0 && (kind == footprint.Loop || kind == footprint.Whole):
		return unseenAttributes
	case len(path) == 0, path.Names(0, "Type"), path.Names(0, "Properties"):
		return ""
	case path[0].Keys == nil: // the Loop that leads here is a Use of its own
		return ""
	case NamesFunction(path[0].Keys[0]):
		return ""
	case path.Names(0, "Metadata") && len(path) > 1 && !v.InlineSuppressions && named(path[1:2], IsSuppression) != "":
		return ""
	default:
		return path[0].Keys[0]
	}
}

// generatedID stands for what a reference to a resource gives.
var generatedID = []cfn.Part{{Symbol: &cfn.Symbol{Class: cfn.Generated}}}

// asksForFunction reports whether a Use asks for a function in the place of a value that one may have given.
// One that takes in the Whole asks that of everything inside the value too.
func asksForFunction(reads *Reads, use footprint.Use, slice *cfn.Node) bool {
	path := use.Path
	isFunction := func(step footprint.Step) bool { return slices.ContainsFunc(step.Keys, NamesFunction) }
	at := slices.IndexFunc(path, isFunction)
	properties := slices.IndexFunc(path, func(step footprint.Step) bool {
		return slices.Contains(step.Keys, "Properties")
	})
	switch {
	case at > 0 && use.Kind == footprint.Whole && reads.References && !path.Names(0, "With"):
		return slice == nil || path[:at].Finds(slice, func(*cfn.Node) bool { return true })
	case properties < 0 || at <= properties:
		return false
	case slice == nil:
		return reads.References || mayBeText(reads.Judged(), path[properties+1:at])
	}
	asksOfMappings := slices.ContainsFunc([]string{intrinsic.If, intrinsic.FindInMap, intrinsic.Select}, reads.Keys.Has)
	return path[:at].Finds(slice, func(value *cfn.Node) bool {
		if reads.References {
			return !value.Is(cfn.Map) || asksOfMappings
		}
		// A rule that names no function still finds a mapping where there is a reference to a resource.
		isUnknownText := value.WillBe(cfn.String) || value.WillBe(cfn.Null)
		return isUnknownText || value.Is(cfn.String) && cfn.CouldEqual(generatedID, value.Text)
	})
}

// mayBeText reports whether the schemas leave room for a text at a path below the properties of some types.
func mayBeText(types Names, path footprint.Path) bool {
	var admits func(shape *schema.Shape, path footprint.Path) bool
	admits = func(shape *schema.Shape, path footprint.Path) bool {
		switch {
		case shape.Kind() == schema.Any || shape.IsDocument():
			return true
		case len(path) == 0:
			return shape.Kind() == schema.String
		case path[0].Keys == nil:
			return shape.Kind() == schema.Object || shape.Kind() == schema.List && admits(shape.Item(), path[1:])
		case shape.Kind() != schema.Object:
			return false
		}
		return slices.ContainsFunc(path[0].Keys, func(name string) bool {
			field := shape.Field(name)
			return (field != nil || len(shape.Fields()) == 0) && admits(field, path[1:])
		})
	}
	return len(path) > 0 && (types.All || slices.ContainsFunc(types.List, func(kind string) bool {
		return admits(schema.Set{}.Properties(kind), path)
	}))
}

// VariesByEvent reports whether a Check could tell a stack's event from a resource's, and so judge something else at
// each. A stack that is being created only creates resources, so then both have the same invocation point.
func (c *Check) VariesByEvent(isCreation bool) bool {
	if c.Reads.NamesPrevious() { // it has another shape at a resource event
		return true
	}
	if !slices.Contains(c.Reads.Sections.List, "HookContext") {
		return false
	}
	varying := []string{"TargetType", "TargetName", "TargetLogicalId", "ChangeSetId"}
	if !isCreation {
		varying = append(varying, "InvocationPoint")
	}
	varies := func(use footprint.Use) bool {
		if use.InWords || !use.Path.Names(0, "HookContext") {
			return false
		}
		if len(use.Path) == 1 {
			return use.Kind == footprint.Whole || use.Kind == footprint.Loop
		}
		return slices.ContainsFunc(varying, func(key string) bool { return use.Path.Names(1, key) })
	}
	return slices.ContainsFunc(c.footprint(), func(clause footprint.Clause) bool {
		return slices.ContainsFunc(clause.Uses, varies)
	})
}
