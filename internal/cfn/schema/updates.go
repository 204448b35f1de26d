package schema

import (
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/cfngate/cfngate/internal/cfn"
)

// Updates describes how resources of one type are updated, replaced and deleted.
type Updates struct {
	// Described is false for a type with no schema, of which nothing more is known.
	Described bool
	// Properties is the root of the rules for changing each property.
	Properties *UpdateRule
	// Name lists the properties that together make a name which no two resources can share.
	Name []string
	// NameWithin is the property that says where the Name must be unique, if not in the whole Region.
	NameWithin string
	// Versions gives, for an attribute that counts versions, the property whose every edit makes a new one.
	Versions map[string]string
	// Stateful is set for a type that stores data, unless it has the property MemberOf.
	Stateful bool
	MemberOf string
	// ClusterEngines is set for a type that can also stand alone. An Engine that starts with it needs a cluster.
	ClusterEngines string
	// DeletesFirst is set when a replacement deletes the old resource before it creates the new.
	DeletesFirst bool
	// FullyUpdatable is set when the provider can create, read, update and delete, which stack refactoring requires.
	FullyUpdatable bool
	// Importable is set when the provider can read an existing resource.
	Importable bool
	// Snapshots is set when the Snapshot policy works, unless the Engine is NoSnapshotOf.
	Snapshots    bool
	NoSnapshotOf string
	// SnapshotsByDefault is set when DeletionPolicy defaults to Snapshot.
	SnapshotsByDefault bool
	Store
}

// UpdateRule says what it takes to change a value, or anything inside it. A nil rule asks nothing.
// The items of a list share the list's rule.
type UpdateRule struct {
	CreateOnly, Conditional, Interrupts bool
	// Default is what leaving out a Likely value means.
	Default string
	// Likely is set where a change replaces the resource although the schema does not say that it must.
	Likely *LikelyReplacement
	fields map[string]*UpdateRule
}

// LikelyReplacement says when a change is expected to replace a resource.
type LikelyReplacement struct {
	Why string `yaml:"why"`
	// Path leads to the value, with no step for a list's items.
	Path []string `yaml:"-"`
	// When lists the edits that replace, if not all do.
	When []Edit `yaml:"when"`
	// ExceptIn names the fields inside the value that can be changed in place.
	ExceptIn []string `yaml:"exceptIn"`
	// Unless holds the settings, any one of which avoids the replacement.
	Unless Settings `yaml:"unless"`
	// UnlessUpdatePolicy names a switch in the resource's UpdatePolicy that avoids the replacement.
	UnlessUpdatePolicy string `yaml:"unlessUpdatePolicy"`
	// Except maps an old value to the new one that it can be given in place.
	Except map[string]string `yaml:"except"`
}

// Edit is what an update does to a value as a whole. A value that is empty or false counts as not there.
type Edit string

// The edits. A change to a part of a value is an Edited.
const (
	Added   Edit = "added"
	Edited  Edit = "edited"
	Removed Edit = "removed"
)

// Field returns the rule for a field of the value, which applies on top of this one.
func (u *UpdateRule) Field(name string) *UpdateRule {
	if u == nil {
		return nil
	}
	return u.fields[name]
}

// Fields returns the names of the fields that have rules, sorted.
func (u *UpdateRule) Fields() []string {
	if u == nil {
		return nil
	}
	return slices.Sorted(maps.Keys(u.fields))
}

func (u *UpdateRule) at(path string) *UpdateRule {
	for name := range strings.SplitSeq(path, ".") {
		if u.fields == nil {
			u.fields = map[string]*UpdateRule{}
		}
		if u.fields[name] == nil {
			u.fields[name] = &UpdateRule{}
		}
		u = u.fields[name]
	}
	return u
}

// overlayEntry is what updates.yaml adds to one type's schema.
type overlayEntry struct {
	Stateful           bool                          `yaml:"stateful"`
	MemberOf           string                        `yaml:"memberOf"`
	ClusterEngines     string                        `yaml:"clusterEngines"`
	Snapshots          bool                          `yaml:"snapshots"`
	NoSnapshotOf       string                        `yaml:"noSnapshotOf"`
	SnapshotsByDefault bool                          `yaml:"snapshotsByDefault"`
	Name               string                        `yaml:"name"`
	NameWithin         string                        `yaml:"nameWithin"`
	Versions           map[string]string             `yaml:"versions"`
	Defaults           map[string]string             `yaml:"defaults"`
	Interrupts         []string                      `yaml:"interrupts"`
	Likely             map[string]*LikelyReplacement `yaml:"likely"`
	Store              Store                         `yaml:",inline"`
}

//go:embed updates.yaml
var overlayText string

var overlay = sync.OnceValue(func() map[string]overlayEntry {
	return decodeByType[overlayEntry]("updates.yaml", overlayText)
})

// decodeByType reads an embedded file that has an entry for each of some resource types.
func decodeByType[Entry any](file, text string) map[string]Entry {
	var entries map[string]Entry
	decoder := yaml.NewDecoder(strings.NewReader(text))
	decoder.KnownFields(true)
	if err := decoder.Decode(&entries); err != nil {
		panic(fmt.Sprintf("%s: %v", file, err)) // only a damaged build gets here: the tests read it
	}
	return entries
}

var updatesByResource sync.Map // *Resource to *Updates, for AWS's types

// Updates returns the update behaviour of a type. It is never nil.
func (s Set) Updates(typeName string) *Updates {
	own := s[typeName]
	if own != nil {
		return own.updates()
	}
	described := Lookup(typeName)
	if described == nil {
		return &Updates{}
	}
	u, known := updatesByResource.Load(described)
	if !known {
		u, _ = updatesByResource.LoadOrStore(described, described.updates())
	}
	return u.(*Updates)
}

const customResource = "AWS::CloudFormation::CustomResource"

// knownHandlers holds the update behaviour of the Custom:: types that the overlay has.
var knownHandlers = sync.OnceValue(func() map[string]*Updates {
	known := map[string]*Updates{}
	for typeName, entry := range overlay() {
		if strings.HasPrefix(typeName, "Custom::") {
			known[typeName] = Lookup(customResource).updatesWith(entry)
		}
	}
	return known
})

// CustomUpdates is Updates for a custom resource, with what is known of the handler that its type stands for.
func (s Set) CustomUpdates(typeName string) *Updates {
	if known := knownHandlers()[typeName]; known != nil {
		return known
	}
	return s.Updates(customResource)
}

func (r *Resource) updates() *Updates { return r.updatesWith(overlay()[r.Type]) }

func (r *Resource) updatesWith(extra overlayEntry) *Updates {
	has := func(t traits) bool { return r.declared.traits&t != 0 }
	u := &Updates{
		Described:          true,
		Properties:         &UpdateRule{},
		Stateful:           has(stateful) || extra.Stateful,
		MemberOf:           extra.MemberOf,
		ClusterEngines:     extra.ClusterEngines,
		DeletesFirst:       has(deletesFirst),
		FullyUpdatable:     has(provisionable) && has(hasUpdateHandler),
		Importable:         has(provisionable),
		Snapshots:          extra.Snapshots,
		NoSnapshotOf:       extra.NoSnapshotOf,
		SnapshotsByDefault: extra.SnapshotsByDefault,
		NameWithin:         extra.NameWithin,
		Versions:           extra.Versions,
		Store:              extra.Store,
	}
	// A provider that cannot update may not have listed all that it must replace for.
	u.Properties.Conditional = has(hasHandlers) && !has(hasUpdateHandler)
	for _, path := range r.declared.createOnly {
		u.Properties.at(path).CreateOnly = true
	}
	for _, path := range r.declared.conditional {
		u.Properties.at(path).Conditional = true
	}
	for _, path := range extra.Interrupts {
		u.Properties.at(path).Interrupts = true
	}
	for path, value := range extra.Defaults {
		u.Properties.at(path).Default = value
	}
	for path, likely := range extra.Likely {
		placed := *likely
		placed.Path = strings.Split(path, ".")
		u.Properties.at(path).Likely = &placed
	}
	if extra.Name != "" {
		u.Name = []string{extra.Name}
	} else if !slices.ContainsFunc(r.Identifier, r.isNotChosen) {
		u.Name = r.Identifier
	}
	return u
}

// isNotChosen reports whether a part of the identifier is anything but a name that the template fixes.
func (r *Resource) isNotChosen(property string) bool {
	shape := r.Properties.Field(property)
	return shape == nil || shape.ReadOnly() || !slices.Contains(r.declared.createOnly, property)
}

// IsMember reports whether a value of the property MemberOf names a cluster, in every case of its conditions.
// The cluster then holds the data.
func (u *Updates) IsMember(cluster *cfn.Node) bool {
	if cluster.IsChoice() {
		namesNone := func(option *cfn.Node) bool { return !u.IsMember(option) }
		return !slices.ContainsFunc(cluster.Symbolic.Options, namesNone)
	}
	return u.MemberOf != "" && !cluster.IsAbsent() && (!cluster.IsScalar() || cluster.Text != "")
}

// InCluster reports whether a cluster certainly holds a resource's data. If not, it returns the unknowns that could
// yet make it so. One that shows no properties, as in a plain change set, goes by its type.
func (u *Updates) InCluster(properties *cfn.Node) (bool, []*cfn.Symbol) {
	if u.MemberOf == "" {
		return false, nil
	}
	if properties.Is(cfn.Unknown) && !properties.IsChoice() {
		return u.ClusterEngines == "", nil
	}
	named := Settings{u.MemberOf: "*"}
	if named.AnyHolds(properties) || !u.CanStandAlone(properties) && u.IsMember(properties.Get(u.MemberOf)) {
		return true, nil
	}
	return false, named.WaitsFor(properties)
}

// CanStandAlone reports whether a resource would deploy, and hold its own data, if its cluster's name were empty.
func (u *Updates) CanStandAlone(properties *cfn.Node) bool {
	needsCluster := func(engine *cfn.Node) bool {
		parts := engine.TextParts()
		return len(parts) > 0 && strings.HasPrefix(parts[0].Text, u.ClusterEngines)
	}
	return u.ClusterEngines != "" && !inEveryValue(properties, "Engine", needsCluster)
}
