package eval

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn/edit"
)

// UncheckedRule is the Rule of a finding about resources that cannot be seen, such as those of a
// macro. It stands for all the rules that could have judged them, and settings can name it.
const UncheckedRule = "unchecked-resources"

// Finding is one thing that a rule has to say. Its texts are already masked, but may hold any
// character.
type Finding struct {
	// Rule is empty on an error that no rule caused, such as a template that does not parse.
	Rule   string `json:"rule"`
	Status Status `json:"status"`
	// Severity is informational, low, medium, high or critical.
	Severity string `json:"severity,omitempty"`
	File     string `json:"file,omitempty"`
	Line     int    `json:"line,omitempty"`
	Column   int    `json:"column,omitempty"`
	// StackName, Account and Region say where the stack is deployed. A caller that reports on many stacks sets them.
	StackName string `json:"stackName,omitempty"`
	Account   string `json:"account,omitempty"`
	Region    string `json:"region,omitempty"`
	// Stack leads from the root to the nested stack that holds the resource, as in "Network/Subnets".
	Stack    string `json:"stack,omitempty"`
	Resource string `json:"resource,omitempty"`
	// Construct is the resource's path in a CDK app.
	Construct string `json:"construct,omitempty"`
	// Source is the line of that app's code which made the resource, or set the value.
	Source Source `json:"source,omitzero"`
	Type   string `json:"type,omitempty"`
	// Path leads from the resource, or from the root when there is none, to the value.
	Path string `json:"path,omitempty"`
	// Message ends with where the value came from, when it was not written in place.
	Message string `json:"message"`
	// Fix is how to comply, or for an unknown how to supply the value.
	Fix  string `json:"fix,omitempty"`
	Link string `json:"link,omitempty"`
	// Advisory marks an unknown that does not block: its rule only warns, unknowns are set to
	// warn, or it is Deferred.
	Advisory bool `json:"advisory,omitempty"`
	// Deferred marks an unknown that is left to other events: the resource events that follow or, if ByChangeSet is
	// set too, the event of the change set that is being executed.
	Deferred    bool `json:"deferred,omitempty"`
	ByChangeSet bool `json:"byChangeSet,omitempty"`
	// AwaitsTemplate marks a finding that blocks a resource event, and that the stack's template could undo.
	AwaitsTemplate bool `json:"-"`
	// Redacted marks an unknown that rests on a value which was removed from a recorded Request.
	Redacted bool `json:"redacted,omitempty"`
	// CausedByDrift is set on a drift report's findings: true if the expected properties do not give the finding.
	CausedByDrift *bool `json:"causedByDrift,omitempty"`
	// Deployed marks a violation that only warns because it was there before the update.
	Deployed bool `json:"deployed,omitempty"`
	// Exemption is the reason and expiry of the exemption that applies.
	Exemption string `json:"exemption,omitempty"`
	// Acknowledged is the reason that a CDK app's code gives for the finding. The Hook never sees that, so one that
	// it would block has a SuggestedExemption: an entry for the settings, in YAML.
	Acknowledged       string `json:"acknowledged,omitempty"`
	SuggestedExemption string `json:"suggestedExemption,omitempty"`
	// Baselined marks a finding that a baseline accepts.
	Baselined bool `json:"baselined,omitempty"`
	// Fingerprint identifies the finding in a baseline or in SARIF, and is set only for those. It has one digest for
	// each violation, with spaces between them, and is empty on errors and on findings about an update.
	Fingerprint string `json:"-"`
	// StableID is what a baseline calls the Resource, where SAM changes its logical ID with its content.
	StableID string `json:"-"`
	// FirstFingerprint is the Fingerprint as the first release made it, with fewer secrets masked. It serves to read
	// that release's baselines, and must not be stored or shown, since a short secret could be guessed from it.
	FirstFingerprint string `json:"-"`
	// CertainFingerprint is the FirstFingerprint that an unknown would have as a failure, which a baseline may have
	// accepted. It must not be stored or shown either.
	CertainFingerprint string `json:"-"`

	// Edit is what the rule offers to clear the finding. It is set only for `fix` and SARIF.
	Edit *edit.Proposal `json:"-"`
	// Excerpt is the source line, shortened if long. ExcerptColumn is Column within it.
	Excerpt       string `json:"-"`
	ExcerptColumn int    `json:"-"`
}

// Sort puts findings in order of file, position and rule, and keeps the worst of those that say the same.
// That one then stands for the violations of them all.
func Sort(findings []Finding) []Finding {
	slices.SortFunc(findings, func(a, b Finding) int {
		return cmp.Or(compareFindings(&a, &b), compareOutcomes(b.Outcome(), a.Outcome()))
	})
	kept := findings[:0]
	for len(findings) > 0 {
		count := 1
		for count < len(findings) && compareFindings(&findings[0], &findings[count]) == 0 {
			count++
		}
		kept, findings = append(kept, merged(findings[:count])), findings[count:]
	}
	return kept
}

// merged returns the first of some findings, with the digests of them all.
func merged(findings []Finding) Finding {
	first := findings[0]
	if len(findings) == 1 {
		return first
	}
	var digests, firstDigests, certainDigests []string
	for _, f := range findings {
		digests = append(digests, strings.Fields(f.Fingerprint)...)
		firstDigests = append(firstDigests, strings.Fields(f.FirstFingerprint)...)
		certainDigests = append(certainDigests, strings.Fields(f.CertainFingerprint)...)
	}
	first.Fingerprint, first.FirstFingerprint = JoinDigests(digests), JoinDigests(firstDigests)
	first.CertainFingerprint = ""
	if len(certainDigests) == len(digests) { // or it would leave out those that are certain already
		first.CertainFingerprint = JoinDigests(certainDigests)
	}
	return first
}

// JoinDigests makes a Fingerprint.
func JoinDigests(digests []string) string {
	return strings.Join(slices.Sorted(slices.Values(digests)), " ")
}

func compareFindings(a, b *Finding) int {
	if order := cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column); order != 0 {
		return order
	}
	return cmp.Or(
		strings.Compare(a.Resource, b.Resource),
		strings.Compare(a.Rule, b.Rule),
		strings.Compare(a.Path, b.Path),
		strings.Compare(a.Message, b.Message),
		strings.Compare(a.Stack, b.Stack),
	)
}
