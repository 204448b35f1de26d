package settings

import (
	"path"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/bundles"
	"github.com/cfngate/cfngate/internal/cfn/stack"
)

// matchStack matches the stack's own name, or that of the root stack in which it is nested.
func (s Scope) matchStack(patterns []string) match {
	own := matchFact(patterns, s.StackName)
	switch {
	case slices.ContainsFunc(patterns, s.willBeNamed):
		return fullMatch
	case s.RootStackName != "":
		return max(own, matchFact(patterns, s.RootStackName))
	case own == noMatch && s.lacksRoot(patterns):
		return indeterminate
	default:
		return own
	}
}

// lacksRoot reports whether a Hook event's stack looks nested in one that the patterns select, and has not been
// confirmed to be. Anyone can choose such a name, so the look of it relaxes nothing.
func (s Scope) lacksRoot(patterns []string) bool {
	if s.At != "hook" || s.RootStackName != "" || GlobAny(patterns, s.StackName) {
		return false
	}
	isParent := func(pattern string) bool { return Glob(pattern+"-*-*", s.StackName) }
	return slices.ContainsFunc(patterns, isParent) && stack.LooksNested(s.StackName)
}

// NeedsRoot reports whether some entry or exemption would apply if the stack were confirmed to be nested.
func NeedsRoot(all bundles.Settings, scope Scope) bool {
	if !stack.LooksNested(scope.StackName) {
		return false
	}
	byEntry := func(entry bundles.Entry) bool { return scope.lacksRoot(entry.Stacks) }
	byExemption := func(exemption bundles.Exemption) bool {
		return scope.lacksRoot(optional(exemption.Stack)) || isPath(exemption.Resource) && scope.RootStackName == ""
	}
	return slices.ContainsFunc(all.Rules, byEntry) || slices.ContainsFunc(all.Exemptions, byExemption)
}

const rootUnknown = "since the stack's root could not be read"

// willBeNamed reports whether a pattern is sure to match the name that CloudFormation gives the nested stack at
// NestedPath. That name is what the Hook matches.
func (s Scope) willBeNamed(pattern string) bool {
	if s.NestedPath == "" || s.StackName == "" {
		return false
	}
	names := stack.NestedNames(s.StackName, strings.Split(s.NestedPath, "/"))
	isMissed := func(name string) bool { return !Glob(pattern, name) } // only a wildcard matches #
	return names != nil && !slices.ContainsFunc(names, isMissed)
}

func isPath(resource string) bool { return strings.Contains(resource, "/") }

// namesPath reports whether an exemption's resource is a path through nested stacks, as in Site/Assets. A pattern
// without a slash is none: Site* must not come to cover all of a stack named Site.
//
// A nested stack's own Hook events give no path, so there it is read from the stack's name, once the root is known.
func (s Scope) namesPath(exemption *bundles.Exemption, subject Subject) bool {
	if !isPath(exemption.Resource) {
		return false
	}
	fromRoot := path.Join(append(stack.PathInName(s.RootStackName, s.StackName), subject.Stack)...)
	return slices.ContainsFunc(subject.Names, func(name string) bool {
		isNamed := func(at string) bool { return at != "" && Glob(exemption.Resource, path.Join(at, name)) }
		return name != "" && (isNamed(subject.Stack) || isNamed(fromRoot))
	})
}
