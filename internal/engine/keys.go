package engine

import (
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
)

// InResourceEvent reports whether a resource event shows the given key of a resource.
// Suppression metadata counts, since a rule only mentions it to let a resource off.
func InResourceEvent(attribute, child string) bool {
	return attribute == "Type" || attribute == "Properties" || attribute == "Metadata" && IsSuppression(child)
}

// MayBeUnseen reports whether a key, wherever it is met, may be one that a resource event does not show.
func MayBeUnseen(key string) bool {
	attributes := []string{
		"Condition", "CreationPolicy", "DeletionPolicy", "DependsOn", "UpdatePolicy", "UpdateReplacePolicy",
	}
	return slices.Contains(attributes, key) || IsSection(key) || NamesFunction(key)
}

// ChangeInResourceEvent reports whether a resource event can tell the given field of a change.
func ChangeInResourceEvent(field string) bool {
	stackOnly := []string{"dataLoss", "policy", "policyNote", "DeletionPolicy", "UpdateReplacePolicy", "Metadata"}
	return !slices.Contains(stackOnly, field)
}

// IsSuppression reports whether a key under Metadata is some tool's way to switch rules off.
func IsSuppression(key string) bool {
	tools := []string{"guard", "cfnnag", "cdknag", "checkov", "cfnlint", "cfngate"}
	// Guard finds a key under any of several cases and separators.
	return slices.Contains(tools, separators.Replace(strings.ToLower(key)))
}

// SpellsKey reports whether name is key, in any of the cases and separators that Guard tries.
func SpellsKey(name, key string) bool { return strings.EqualFold(separators.Replace(name), key) }

var separators = strings.NewReplacer("-", "", "_", "", " ", "")

// AtResourceEventRoot reports whether the document of a resource event can have the given key.
func AtResourceEventRoot(key string) bool {
	return key == "Resources" || key == "Previous" || key == "HookContext" || key == "With"
}

// IsOwnKey reports whether the document may have a root key without any input parameter.
func IsOwnKey(key string) bool {
	ofSubjects := []string{"Changes", "Change", "Resource", "LogicalId"}
	return IsSection(key) || AtResourceEventRoot(key) || slices.Contains(ofSubjects, key)
}

var sections = []string{
	"AWSTemplateFormatVersion", "Description", "Metadata", "Transform", "Parameters", "Rules",
	"Mappings", "Conditions", "Resources", "Outputs",
}

// IsSection reports whether a key is one of a template's sections.
func IsSection(key string) bool { return slices.Contains(sections, key) }

// RootKeys are those that a rule of either language may find, with the sections of AWS's transforms.
var RootKeys = slices.Concat(sections,
	[]string{"Globals", "Hooks", "Constants", "Previous", "Changes", "HookContext", "With"})

// NamesFunction reports whether a text in a rule names an intrinsic function. The bare prefix, which a rule may
// test for, does not.
func NamesFunction(key string) bool { return intrinsic.IsName(key) && key != "Fn::" }
