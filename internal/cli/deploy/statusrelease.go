package deploy

import (
	"fmt"

	"golang.org/x/mod/semver"

	"github.com/cfngate/cfngate/internal/aws/lambdazip"
	"github.com/cfngate/cfngate/internal/cli/terminal"
)

// releaseParameter holds the version of cfngate that the function is of.
const releaseParameter = "FunctionRelease"

// isOlderThan reports whether the Hook with these parameters is known to be of an earlier release.
func (p parameters) isOlderThan(release string) bool {
	own := p[releaseParameter]
	isFirstRelease := own == "" && p["Builtins"] == "" // its zip names neither
	return isFirstRelease || semver.IsValid(own) && semver.IsValid(release) && semver.Compare(own, release) < 0
}

// noteOlderFunctions says which Hooks may not know all that this release puts in a bundle.
func (s *Status) noteOlderFunctions() {
	older := where(s.Instances, func(i Instance) bool { return i.values != nil && i.values.isOlderThan(s.Release) })
	if len(older) == 0 {
		return
	}
	s.OlderFunction = true
	s.Notes = append(s.Notes, fmt.Sprintf("The function is older than this cfngate, %s, in %s. It may refuse a bundle "+
		"that this one builds. Upgrade it with cfngate deploy --function %s.",
		s.Release, terminal.Counted(len(older), "place"), lambdazip.FileName))
}
