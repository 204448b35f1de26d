package settings

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/cfngate/cfngate/bundles"
	"github.com/cfngate/cfngate/internal/base/hint"
	"github.com/cfngate/cfngate/internal/eval"
)

// Exemptions applies those of some settings in one Scope, and keeps track of which have met a finding.
type Exemptions struct {
	Settings bundles.Settings
	Scope    Scope
	Now      time.Time
	Names    hint.Names

	// Decision gets the exemptions that have named a finding, and notes on why some of those could not apply.
	Decision *eval.Decision
}

// Subject is the resource that a finding is about.
type Subject struct {
	// Names are its logical ID and then any other that it goes by, such as that of the SAM resource it was made of.
	Names []string
	// Stack leads to the nested stack that holds it, as in "Network/Subnets".
	Stack string
	// Construct is its path in a CDK app, if that is known, and InTemplate says that its Metadata has that.
	Construct  string
	InTemplate bool
}

// Covering returns the reason and expiry of the first exemption that covers a rule's finding on a resource.
// It returns "" if none does.
func (e *Exemptions) Covering(rule string, subject Subject) string {
	type refusal struct {
		exemption int
		why       remark
	}
	var refusals []refusal
	for i := range e.Settings.Exemptions {
		exemption := &e.Settings.Exemptions[i]
		if !Glob(exemption.ID, rule) {
			continue
		}
		result, missing := e.Scope.matchExemption(exemption, e.Settings.Organization)
		if result == noMatch {
			continue
		}
		isNamed := slices.ContainsFunc(subject.Names, func(name string) bool {
			return GlobAny(optional(exemption.Resource), name)
		})
		isConstruct := !isNamed && e.Scope.namesConstruct(exemption, subject)
		if !isNamed && !isConstruct && !e.Scope.namesPath(exemption, subject) {
			continue
		}
		var why remark
		switch {
		case !CanBeExempted(e.Settings, rule):
			why = doesNotApply(" to " + rule + ", which cannot be exempted")
		case e.Now.IsZero():
			why = doesNotApply(", since the time is not known")
		case hasExpired(exemption, e.Now):
			why = expired(exemption)
		case e.Scope.lacksUnit(exemption.Units, e.Settings.Organization):
			why = doesNotApply(", " + e.Scope.unitUnknown())
		case e.Scope.lacksRoot(optional(exemption.Stack)):
			why = doesNotApply(", " + rootUnknown)
		case result == indeterminate:
			why = doesNotApply(" without " + e.Names.Of(missing))
		default:
			e.Decision.MetExemptions = append(e.Decision.MetExemptions, i)
			if isConstruct && !subject.InTemplate && !e.Scope.namesByDigest(exemption, subject) {
				constructUnseenByHook.addTo(e.Decision, e.Settings, exemption)
			}
			return reasonOf(exemption)
		}
		refusals = append(refusals, refusal{i, why})
	}
	for _, each := range refusals {
		e.Decision.MetExemptions = append(e.Decision.MetExemptions, each.exemption)
		each.why.addTo(e.Decision, e.Settings, &e.Settings.Exemptions[each.exemption])
	}
	return ""
}

// remark is what a note says of one exemption, and what it would of many.
type remark struct{ ofOne, ofMany string }

func (r remark) addTo(d *eval.Decision, all bundles.Settings, exemption *bundles.Exemption) {
	note := fmt.Sprintf("%s:%d: the exemption for %s %s", all.FileOf(exemption), exemption.Line, exemption.ID, r.ofOne)
	eval.AddExemptionNote(d, note, r.ofMany)
}

func doesNotApply(cause string) remark {
	return remark{"does not apply" + cause, "do not apply" + cause}
}

func expired(exemption *bundles.Exemption) remark {
	return remark{"expired after " + lastDay(exemption), "have expired"}
}

var constructUnseenByHook = remark{
	ofOne: "will not apply in the Hook, since the template has no construct paths; " +
		"synthesize with path metadata, or give the exemption a stack and a path without wildcards",
	ofMany: "will not apply in the Hook",
}

func reasonOf(exemption *bundles.Exemption) string {
	details := append(optional(exemption.Owner), optional(exemption.Ticket)...)
	details = append(details, "until "+lastDay(exemption))
	return fmt.Sprintf("%s (%s)", exemption.Reason, strings.Join(details, ", "))
}

func lastDay(exemption *bundles.Exemption) string { return exemption.Expires.Format(time.DateOnly) }

func hasExpired(exemption *bundles.Exemption, now time.Time) bool {
	return !now.Before(exemption.Expires.AddDate(0, 0, 1))
}

func (s Scope) matchExemption(exemption *bundles.Exemption, organization *bundles.Organization) (match, hint.Input) {
	at, missing := s.matchLocation(optional(exemption.Stack), optional(exemption.Account), optional(exemption.Region))
	return min(at, s.matchUnits(exemption.Units, organization)), cmp.Or(missing, hint.Account)
}

func optional(pattern string) []string {
	if pattern == "" {
		return nil
	}
	return []string{pattern}
}
