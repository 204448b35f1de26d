package replay

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/cfngate/cfngate/internal/aws/decisionlog"
	"github.com/cfngate/cfngate/internal/cli/totals"
	"github.com/cfngate/cfngate/internal/eval"
)

// UnrecordedRule is the Rule of the finding about records that have no input to judge.
const UnrecordedRule = "unrecorded-input"

// comparison adds up how the candidate's decisions differ from the recorded ones.
type comparison struct {
	filter totals.Filter
	totals *totals.Counter
	// replayedUnstopped counts the replayed events that are not known to have been stopped.
	replayed, replayedUnstopped, identical    int
	blocked, stillBlocked, allowed, undecided stackCounts
	newFindings                               map[subject]*latestFinding
}

// subject is what an exemption would name.
type subject struct {
	stack                        Stack
	rule, nested, resource, kind string
	outcome                      eval.Outcome
}

// latestFinding is the latest finding about a subject.
type latestFinding struct {
	time    time.Time
	finding eval.Finding
}

func newComparison(filter totals.Filter) comparison {
	return comparison{
		filter:       filter,
		totals:       totals.NewCounter(filter.Organization),
		blocked:      stackCounts{},
		stillBlocked: stackCounts{},
		allowed:      stackCounts{},
		undecided:    stackCounts{},
		newFindings:  map[subject]*latestFinding{},
	}
}

func blocks(outcome eval.Outcome) bool { return !eval.Decision{Outcome: outcome}.Allows() }

func (c *comparison) add(record *decisionlog.Record, replayed *eval.Decision) {
	c.replayed++
	if !record.Stopped() {
		c.replayedUnstopped++
	}
	isSame := isIdentical(record, replayed)
	if isSame {
		c.identical++
	}
	confirmRefusals(record, replayed)
	isAllowed := replayed.Allows()
	c.filter.Narrow(replayed)
	var certain, undecided []string
	for _, finding := range replayed.Findings {
		if finding.Redacted && blocks(finding.Outcome()) {
			undecided = append(undecided, finding.Rule)
		} else if blocks(finding.Outcome()) {
			certain = append(certain, finding.Rule)
		}
	}
	switch {
	case certain != nil && !record.Stopped():
		c.blocked.add(record, certain...)
		c.totals.Add(placeOf(record), certain, nil)
	case certain != nil:
		c.stillBlocked.add(record, certain...)
	case undecided != nil:
		c.undecided.add(record, undecided...)
	case isAllowed && !record.Allowed() && c.concerns(record):
		c.allowed.add(record, blockingRules(record)...)
	}
	if !record.Stopped() && (!isSame || certain != nil) {
		c.addNewFindings(record, replayed)
	}
}

// concerns reports whether a refused event was refused for a rule that the filter selects.
func (c *comparison) concerns(record *decisionlog.Record) bool {
	rules := blockingRules(record)
	return rules == nil || c.filter.OnlyRules(rules) != nil
}

// confirmRefusals settles each finding that needs a removed value, where the same bundle knew it and refused.
func confirmRefusals(record *decisionlog.Record, replayed *eval.Decision) {
	if record.Allowed() || record.Digest != replayed.Digest {
		return
	}
	for i := range replayed.Findings {
		finding := &replayed.Findings[i]
		isRefusal := func(f decisionlog.Finding) bool {
			return blocks(f.Outcome()) && f.Rule == finding.Rule && f.Stack == finding.Stack &&
				f.Resource == finding.Resource
		}
		finding.Redacted = finding.Redacted && !slices.ContainsFunc(record.Findings, isRefusal)
	}
}

func blockingRules(record *decisionlog.Record) (rules []string) {
	for _, finding := range record.Findings {
		if blocks(finding.Outcome()) {
			rules = append(rules, finding.Rule)
		}
	}
	return rules
}

// findingCounts counts each finding of a Record.
func findingCounts(record *decisionlog.Record) map[decisionlog.Finding]int {
	counts := make(map[decisionlog.Finding]int, len(record.Findings))
	for _, finding := range record.Findings {
		counts[finding]++
	}
	return counts
}

func isIdentical(record *decisionlog.Record, replayed *eval.Decision) bool {
	recorded := len(record.Findings) + record.Omitted
	if record.Outcome != replayed.Outcome || record.Error == "" && recorded != len(replayed.Findings) {
		return false
	}
	counts := findingCounts(record)
	for _, finding := range replayed.Findings {
		if finding.Redacted {
			return false
		}
		counts[decisionlog.FindingOf(finding)]--
	}
	return !slices.ContainsFunc(record.Findings, func(finding decisionlog.Finding) bool { return counts[finding] > 0 })
}

// addNewFindings keeps what would block an event that went on, and the warnings that it did not get.
func (c *comparison) addNewFindings(record *decisionlog.Record, replayed *eval.Decision) {
	before := findingCounts(record)
	for _, finding := range replayed.Findings {
		recorded := decisionlog.FindingOf(finding)
		if !blocks(finding.Outcome()) && (!recorded.Fired() || before[recorded] > 0) {
			continue
		}
		// The same bundle had no objection while it knew the removed value, so the rule passed, unless it only
		// warned or an exemption applied.
		mayBlock := finding.Redacted && blocks(finding.Outcome())
		if mayBlock && record.Digest == replayed.Digest && !wasSpared(record, finding) {
			eval.SetStatus(&finding, eval.Basis{Undecided: true, Blocks: false})
		}
		// The record's JSON is not the template that its author wrote, so its lines would mislead.
		if finding.Status != eval.StatusError || finding.Rule == "" {
			finding.File = ""
			finding.Line = 0
			finding.Column = 0
		}
		if record.Target == eval.TargetCloudControl { // its id is made anew for each call
			finding.Resource = ""
		}
		finding.StackName = record.Stack
		finding.Account = record.Account
		finding.Region = record.Region
		about := subject{
			stackOf(record), finding.Rule, finding.Stack, finding.Resource, finding.Type, finding.Outcome(),
		}
		latest := entry(c.newFindings, about)
		// Records come in any order, and the report must not depend on it.
		order := cmp.Or(record.Time.Compare(latest.time), strings.Compare(latest.finding.Path, finding.Path),
			strings.Compare(latest.finding.Message, finding.Message))
		if order > 0 {
			*latest = latestFinding{record.Time, finding}
		}
	}
}

// wasSpared reports whether the rule of a finding may have let its resource through without having passed it.
func wasSpared(record *decisionlog.Record, finding eval.Finding) bool {
	isSpared := func(f decisionlog.Finding) bool {
		return f.Status == eval.StatusExempt && f.Rule == finding.Rule && f.Resource == finding.Resource
	}
	return record.Omitted > 0 || slices.Contains(record.WarnOnly, finding.Rule) ||
		slices.ContainsFunc(record.Findings, isSpared)
}

func (c *comparison) result(digest string, records int) *Comparison {
	return &Comparison{
		Digest:       digest,
		Replayed:     c.replayed,
		WithoutInput: records - c.replayed,
		Identical:    c.identical,
		Totals:       c.totals.Totals(),
		NewlyBlocked: c.blocked.list(),
		NewlyAllowed: c.allowed.list(),
		StillBlocked: c.stillBlocked.list(),
		Undecided:    c.undecided.list(),
	}
}

func compareSubjects(a, b subject) int {
	return cmp.Or(compareStacks(a.stack, b.stack), strings.Compare(a.nested, b.nested),
		strings.Compare(a.resource, b.resource),
		strings.Compare(a.rule, b.rule), strings.Compare(a.kind, b.kind), cmp.Compare(a.outcome, b.outcome))
}

const recordInputs = "replay the records in the bucket that cfngate deploy --record-inputs makes, " +
	"or those of cfngate invoke --record; the function's log holds no inputs"

func (c *comparison) decision(result *Result, unstopped int) eval.Decision {
	if c.replayed == 0 && result.Records > 0 {
		return eval.Failed("", errors.New("no record has an input, so the policy was tried on nothing; "+recordInputs))
	}
	var findings []eval.Finding
	for _, about := range slices.SortedFunc(maps.Keys(c.newFindings), compareSubjects) {
		findings = append(findings, c.newFindings[about].finding)
	}
	unchecked := unstopped - c.replayedUnstopped
	if unchecked > 0 {
		findings = append(findings, blockingUnknown(eval.Finding{
			Rule: UnrecordedRule, Fix: recordInputs,
			Message: fmt.Sprintf(
				"the policy could not be tried on %d of the events that went on, whose records have no input",
				unchecked),
		}))
	}
	if result.Damaged > 0 {
		findings = append(findings, blockingUnknown(eval.Finding{
			Rule: DamagedRule, Fix: "get the log again, or take out the damaged lines once you have looked at them",
			Message: "the policy could not be tried on the damaged lines, which may hold events that it would block",
		}))
	}
	d := decisionOf(findings)
	d.Digest = result.Candidate.Digest
	// The Hook blocks on an unknown as it does on a failure.
	if len(c.blocked) > 0 && d.Outcome != eval.OutcomeError {
		d.Outcome = eval.OutcomeFail
	}
	return d
}

// blockingUnknown marks a finding about something on which the candidate could not be tried.
func blockingUnknown(finding eval.Finding) eval.Finding {
	eval.SetStatus(&finding, eval.Basis{Undecided: true, Blocks: true})
	return finding
}
