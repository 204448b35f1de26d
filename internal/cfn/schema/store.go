package schema

import (
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
)

// Store says what becomes of data when a resource is deleted, and where a new one gets its data.
// The head of updates.yaml explains each field.
type Store struct {
	ProtectedBy       Settings  `yaml:"protectedBy"`
	DeletesOnlyEmpty  bool      `yaml:"deletesOnlyEmpty"`
	EmptiedBy         string    `yaml:"emptiedBy"`
	EmptiedByTag      string    `yaml:"emptiedByTag"`
	Recoverable       bool      `yaml:"recoverable"`
	RestoredFrom      []string  `yaml:"restoredFrom"`
	RetainedByDefault bool      `yaml:"retainedByDefault"`
	DeletesIf         Settings  `yaml:"deletesIf"`
	DeletesUnless     Settings  `yaml:"deletesUnless"`
	Empties           *Emptying `yaml:"empties"`
	HandlerDeletes    string    `yaml:"handlerDeletes"`
	ToKeep            string    `yaml:"toKeep"`
	Stateless         []string  `yaml:"statelessApplications"`
}

// Emptying describes a custom resource whose handler, on its deletion, deletes what another resource holds.
type Emptying struct {
	// Type is that of the store, and NamedBy the property that holds its name.
	Type    string `yaml:"type"`
	NamedBy string `yaml:"namedBy"`
	// Prefix is the property that limits the handler to some objects. Such a handler spares them while the store
	// has a tag that starts with OwnerTag and the prefix. Any other acts only while the store has its EmptiedByTag.
	Prefix   string `yaml:"prefix"`
	OwnerTag string `yaml:"ownerTag"`
}

// IsProtected reports whether AWS certainly refuses to delete a store with these properties while it holds data,
// or keeps it recoverable.
func (s *Store) IsProtected(properties *cfn.Node) bool {
	return s.Recoverable || s.ProtectedBy.AnyHolds(properties) || s.DeletesOnlyEmpty && !s.mayBeEmptied(properties)
}

// IsProtectedByType is IsProtected for a store whose properties are not known, and that no handler empties.
func (s *Store) IsProtectedByType() bool {
	return s.Recoverable || s.DeletesOnlyEmpty && s.EmptiedBy == ""
}

func (s *Store) mayBeEmptied(properties *cfn.Node) bool {
	if s.EmptiedBy != "" && !inEveryValue(properties, s.EmptiedBy, IsUnset) {
		return true
	}
	return s.EmptiedByTag != "" && properties.Is(cfn.Unknown) || s.IsTaggedToEmpty(properties)
}

// IsTaggedToEmpty reports whether a store has, in any case of its conditions, the tag that lets a handler empty it.
func (s *Store) IsTaggedToEmpty(properties *cfn.Node) bool {
	return s.EmptiedByTag != "" && slices.ContainsFunc(Tags(properties), func(tag *cfn.Node) bool {
		value := tag.Get("Value")
		return tag.Get("Key").Scalar() == s.EmptiedByTag && (value.Scalar() == "true" || value.Is(cfn.Unknown))
	})
}

// IsRestored reports whether a new store with these properties certainly starts with the data of a snapshot or
// of another store.
func (s *Store) IsRestored(properties *cfn.Node) bool {
	return slices.ContainsFunc(s.RestoredFrom, func(path string) bool {
		return inEveryValue(properties, path, isFilled)
	})
}

// DeletesData reports whether these properties let the deletion of a store reach its data.
// Where that hangs on unknown values, it returns true and those values.
func (s *Store) DeletesData(properties *cfn.Node) (bool, []*cfn.Symbol) {
	if s.DeletesUnless.AnyHolds(properties) || s.IsStatelessApplication(properties) {
		return false, nil
	}
	if s.DeletesIf.AnyHolds(properties) {
		return true, nil
	}
	waitsFor := cfn.AddSymbols(s.DeletesIf.WaitsFor(properties), s.DeletesUnless.WaitsFor(properties)...)
	return s.DeletesIf == nil || len(waitsFor) > 0, waitsFor
}

// IsStatelessApplicationID reports whether an ARN is that of a published application that is known to store nothing.
func IsStatelessApplicationID(id string) bool {
	starts := func(prefix string) bool { return strings.HasPrefix(id, prefix) }
	return slices.ContainsFunc(overlay()["AWS::CloudFormation::Stack"].Store.Stateless, starts)
}

// IsStatelessApplication reports whether a nested stack is such an application.
func (s *Store) IsStatelessApplication(properties *cfn.Node) bool {
	isListed := func(id *cfn.Node) bool { return IsStatelessApplicationID(id.Scalar()) }
	namesOne := func(tag *cfn.Node) bool {
		return tag.Get("Key").Scalar() == "serverlessrepo:applicationId" && inEveryValue(tag, "Value", isListed)
	}
	// Any stack can carry the tag, so the template must come from the repository too.
	return s.Stateless != nil && slices.ContainsFunc(properties.Get("Tags").Elements(), namesOne) &&
		inEveryValue(properties, "TemplateURL", isPublished)
}

// isPublished reports whether a template's address is one that SAM gets from the Serverless Application Repository.
func isPublished(address *cfn.Node) bool {
	parts := address.TextParts()
	isLeftToSAM := len(parts) == 1 && parts[0].Symbol != nil && parts[0].Symbol.Class == cfn.Generated
	return isLeftToSAM && !address.IsResourceReference() ||
		strings.HasPrefix(address.Scalar(), "https://awsserverlessrepo-changesets-")
}
