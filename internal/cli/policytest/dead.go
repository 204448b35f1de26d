package policytest

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/bundles"
	"github.com/cfngate/cfngate/internal/eval/ruleset"
)

// DeadRules returns a failed Result for each mistake that keeps a rule of the project from ever firing.
// Unless the rules are known to be for templates, those about another kind of document are let be.
func DeadRules(rules *ruleset.Set, areForTemplates bool) (results []Result) {
	for _, dead := range rules.Dead() {
		isItsFile := func(file bundles.File) bool { return file.Name == dead.File && isVendored(file) }
		if (areForTemplates || !dead.IsForeign) && !slices.ContainsFunc(rules.Bundle().Files, isItsFile) {
			results = append(results, Result{
				Kind: KindLint, Name: dead.ID, Status: StatusFail, File: dead.File, Line: dead.Line,
				Message: dead.Text(),
			})
		}
	}
	return results
}

// awsHeader is in each file of Control Tower's rules and of the Guard Rules Registry.
var awsHeader = regexp.MustCompile(`(?m)^#\s*Rule Identifier:`)

// isVendored reports whether a file is someone else's, which the project uses and does not mend.
func isVendored(file bundles.File) bool {
	holdsOthers := func(folder string) bool {
		return folder == "vendor" || folder == "third_party" || folder == "node_modules"
	}
	return isGuard(file.Name) && awsHeader.Match(file.Body) ||
		slices.ContainsFunc(strings.Split(filepath.ToSlash(file.Name), "/"), holdsOthers)
}
