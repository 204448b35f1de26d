package settings

import (
	"slices"
	"strings"

	"github.com/cfngate/cfngate/bundles"
	"github.com/cfngate/cfngate/internal/cfn/cdk"
)

// constructPattern returns an exemption's resource if that may be a construct path. One without a slash is a logical
// ID: Web* must not come to cover all of a stack named Web.
func constructPattern(exemption *bundles.Exemption) string {
	if !strings.Contains(exemption.Resource, "/") {
		return ""
	}
	return strings.TrimPrefix(exemption.Resource, "/")
}

func (s Scope) namesConstruct(exemption *bundles.Exemption, subject Subject) bool {
	pattern := constructPattern(exemption)
	switch {
	case pattern == "":
		return false
	case subject.Construct == "":
		return s.namesByDigest(exemption, subject)
	default:
		return slices.ContainsFunc(cdk.Owners(subject.Construct), func(path string) bool { return Glob(pattern, path) })
	}
}

// namesByDigest reports whether the logical ID is what the CDK makes of an exemption's path, which a Hook can tell
// without any Metadata. The ID says nothing of the stack, so the stack's name or the exemption has to.
func (s Scope) namesByDigest(exemption *bundles.Exemption, subject Subject) bool {
	stacks := cdk.StacksOf(constructPattern(exemption), subject.Names[0])
	return len(stacks) > 0 && exemption.Stack != "" || slices.Contains(stacks, s.StackName)
}

// MayNameConstruct reports whether an exemption for a rule could apply here if a resource's construct path were known.
func (e *Exemptions) MayNameConstruct(rule string) bool {
	return slices.ContainsFunc(e.Settings.Exemptions, func(exemption bundles.Exemption) bool {
		result, _ := e.Scope.matchExemption(&exemption, e.Settings.Organization)
		isInForce := result != noMatch && !hasExpired(&exemption, e.Now)
		return isInForce && constructPattern(&exemption) != "" && Glob(exemption.ID, rule)
	})
}
