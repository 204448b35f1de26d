package engine

import (
	"embed"
	"slices"
	"strings"
)

// AnalysisCode is what this package adds to an engine's analysis, for the key of a cache of that.
//
//go:embed check.go keys.go reads.go
var AnalysisCode embed.FS

// Reads is what a Check's syntax tree proves about it. Anything unproven is set to "all".
type Reads struct {
	// Needs, unless empty, lists resource types and root keys; with none present the Check skips.
	Needs []string
	// Types are the resources that the Check can see.
	Types Names
	// Sections, Attributes and Properties are the keys that it can see at the root,
	// on a resource, and under Properties.
	Sections, Attributes, Properties Names
	// ChangeFields are the keys that it can see on an item of Changes.
	ChangeFields Names `json:",omitzero"`
	// Keys holds every key that it names, at any depth. It limits nothing that the Check sees.
	Keys Names `json:",omitzero"`

	// Subjects, unless nil, are the types for which a native rule runs, one resource at a time.
	Subjects *Names `json:",omitzero"`
	// Related are the types of the subject's related resources that it sees, and Facts are the facts that it names.
	Related, Facts []string `json:",omitzero"`
	// WholeTemplate says that it can see keys of the Template fact that it does not name.
	WholeTemplate bool `json:",omitzero"`
	// Precondition counts the first expressions of a native rule that read only its parameters and the subject's type
	// and Schema.
	Precondition int `json:",omitzero"`
	// Repeatable says that the rule gives the same for the same values, whatever their origin, the file
	// or a logical ID that none of them holds. Its results can then be cached.
	Repeatable bool `json:",omitzero"`
	// Clock says that a Repeatable rule reads the time, so that its results hold only for the same time.
	Clock bool `json:",omitzero"`
	// EachResource says that judging the visible resources one at a time gives the same answer.
	EachResource bool `json:",omitzero"`
	// EachChange says the same of the items of Changes. A native rule's Subjects are then theirs.
	EachChange bool `json:",omitzero"`
	// Lookups says that it also fetches resources whose logical IDs stand in what it sees.
	Lookups bool `json:",omitzero"`
	// References says that it asks about Ref or Fn::GetAtt by name.
	References bool `json:",omitzero"`
	// Access says that it asks what policies allow, and PreviousAccess that it compares them with the deployed ones.
	Access, PreviousAccess bool `json:",omitzero"`
	// Escalations says that it asks for routes to more permissions, which may lead through several resources.
	Escalations bool `json:",omitzero"`
	// Network says that it follows references to tell what the internet can reach. Other resources only add to that,
	// unless it asks about Forwards, which a target's own groups can stop.
	Network, Forwards bool `json:",omitzero"`
	// Secrets says that it asks which secrets the template leaves in the open.
	Secrets bool `json:",omitzero"`
	// StackScoped says that its verdict depends on something that a resource event lacks.
	StackScoped bool `json:",omitzero"`
	// NamesServerless says that a string or a regular expression that it can reach mentions Serverless, so that
	// a rule for all types may be about SAM's own.
	NamesServerless bool `json:",omitzero"`
}

// NoteLiteral takes in a string or a regular expression that the Check can reach.
func (r *Reads) NoteLiteral(text string) {
	r.NamesServerless = r.NamesServerless || strings.Contains(text, "Serverless")
}

// SeeAll extends the Reads to the whole document.
func (r *Reads) SeeAll() {
	all := Names{All: true}
	r.Types = all
	r.Sections = all
	r.Attributes = all
	r.Properties = all
	r.ChangeFields = all
	r.EachResource = false
	r.EachChange = r.EachChange && r.Subjects != nil
}

// NamesPrevious reports whether the Check is proven to read the stack as it was before an update.
func (r *Reads) NamesPrevious() bool {
	return r.PreviousAccess || slices.Contains(r.Sections.List, "Previous")
}

// SeesChanges reports whether the Check can read the document's changes.
func (r *Reads) SeesChanges() bool { return r.EachChange || r.Sections.Has("Changes") }

// NamesChanges reports whether it is proven to.
func (r *Reads) NamesChanges() bool {
	return r.EachChange || slices.Contains(r.Sections.List, "Changes")
}

// OtherTypes returns the types of resource that the Check can see, apart from its subject.
func (r *Reads) OtherTypes() Names {
	return Names{All: r.Types.All, List: slices.Concat(r.Types.List, r.Related)}
}

// JudgesText reports whether the Check is about how a template is written, and not about what it deploys.
func (r *Reads) JudgesText() bool {
	return r.Secrets || slices.Contains(r.Facts, FactWritten) || slices.Contains(r.Facts, FactTemplate)
}

// Judged returns the types of resource that the Check passes judgement on.
func (r *Reads) Judged() Names {
	if r.Subjects != nil {
		return *r.Subjects
	}
	if r.EachChange {
		return Names{All: true}
	}
	return r.Types
}

// Names is a small set of names, or every name.
type Names struct {
	All  bool     `json:",omitzero"`
	List []string `json:",omitzero"`
}

// Has reports whether name is in the set.
func (n Names) Has(name string) bool { return n.All || slices.Contains(n.List, name) }

// Add puts names in the set.
func (n *Names) Add(names ...string) {
	for _, name := range names {
		if !slices.Contains(n.List, name) {
			n.List = append(n.List, name)
		}
	}
}
