package redact

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/change"
	"github.com/cfngate/cfngate/internal/cfn/edit"
	"github.com/cfngate/cfngate/internal/cfn/schema"
	"github.com/cfngate/cfngate/internal/cfn/secret"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/input"
)

// Masks turns the drafts of one Input into findings.
type Masks struct {
	input   *input.Input
	schemas schema.Set
	secrets *Secrets
	// parameters are the values that the Hook has read from AWS.
	parameters []string
	// supplied masks those, and firstRelease what the first release did.
	supplied, firstRelease func() *secret.Masker
}

// NewMasks returns the Masks for what was built from a Request.
func NewMasks(r *eval.Request, in *input.Input, schemas schema.Set) *Masks {
	parameters := hookParameters(r)
	return &Masks{
		input:        in,
		parameters:   parameters,
		schemas:      schemas,
		secrets:      Find(schemas, in.Root, in.Previous),
		supplied:     sync.OnceValue(func() *secret.Masker { return secret.NewMasker(parameters) }),
		firstRelease: sync.OnceValue(func() *secret.Masker { return firstReleaseMasker(in, schemas) }),
	}
}

// FindAhead starts the search for secrets on another core.
func (m *Masks) FindAhead() { m.secrets.FindAhead() }

// Findings masks the drafts of a Unit and sorts them. The errors of its nested stacks follow.
func (m *Masks) Findings(unit *input.Unit, drafts []eval.Draft) []eval.Finding {
	masks := m.forUnit(unit)
	countOnce(drafts)
	findings := make([]eval.Finding, len(drafts))
	for i := range drafts {
		findings[i] = masks.finding(&drafts[i])
	}
	findings = eval.Sort(findings)
	for _, err := range unit.Errors {
		err = secret.MaskError(err, func(text string) []bool { return masks.covered(eval.AnyValue, "", text) })
		findings = append(findings, eval.Failed(unit.Stack.File, err).Findings...)
	}
	return findings
}

// Notes masks the notes of the Input.
func (m *Masks) Notes() []string {
	var notes []string
	for _, note := range m.input.Notes {
		notes = append(notes, m.secrets.Text(note))
	}
	return notes
}

// Text masks what a rule has said of a Unit outside any finding.
func (m *Masks) Text(unit *input.Unit, text string) string {
	text = m.forUnit(unit).text("", eval.Text{}.Add(eval.AnyValue, text))
	return m.secrets.Source(text)
}

// Value returns one of a Unit's values as JSON, masked, with each unknown spelt as <its name>.
func (m *Masks) Value(unit *input.Unit, node *cfn.Node) string {
	return m.Text(unit, m.secrets.value(node).JSON())
}

// unitMasks adds, for an event, the strings of one Unit that could be NoEcho values with nothing to mark them.
type unitMasks struct {
	*Masks
	unmarked func() *secret.Masker
	// likely masks the parameters' values and those of the strings that are not plainly settings.
	likely func() *secret.Masker
}

func (m *Masks) forUnit(unit *input.Unit) unitMasks {
	return unitMasks{
		Masks:    m,
		unmarked: sync.OnceValue(func() *secret.Masker { return secret.NewMasker(m.search(unit, secret.Suspects)) }),
		likely: sync.OnceValue(func() *secret.Masker {
			if !m.input.MayHideSecrets {
				return m.supplied()
			}
			return secret.NewMasker(slices.Concat(m.parameters, m.search(unit, secret.LikelySuspects)))
		}),
	}
}

// search returns the strings that a function finds among the values that rules see of a Unit.
func (m *Masks) search(unit *input.Unit, find func(*cfn.Node, schema.Set) []string) []string {
	root := unit.Stack.Root
	found := find(root.With("HookContext", nil).With("Changes", changedValues(root)), m.schemas)
	if unit.Made != nil { // rules see the strings within a custom resource's JSON
		found = append(found, find(unit.Made.Document.Root.Get("Resources"), m.schemas)...)
	}
	return found
}

// changedValues lists the parts of a document's Changes that hold the input's values. The rest is names and
// cfngate's own words.
func changedValues(root *cfn.Node) *cfn.Node {
	values := cfn.NewList(cfn.Pos{})
	for _, entry := range root.Get("Changes").Elements() {
		entry = entry.WhereItExists()
		for _, key := range append([]string{"before", "after"}, change.ContextKeys...) {
			values.Items = append(values.Items, entry.Get(key))
		}
	}
	return values
}

func (m unitMasks) finding(draft *eval.Draft) eval.Finding {
	asWritten := draft.Fingerprints
	draft = m.untainted(draft)
	f := draft.Finding
	f.Message = m.secrets.examplesIn(m.text(f.Resource, draft.Message))
	f.Fix = m.text(f.Resource, draft.Fix)
	f.Path = m.secrets.Keys(f.Path)
	if draft.Edit != nil {
		f.Edit = m.edit(f.Resource, draft.Edit)
	}
	if len(draft.Fingerprints) > 0 {
		f.Fingerprint = digests(draft.Fingerprints, func(text string) []bool {
			return m.covered(eval.AnyValue, f.Resource, text)
		})
		f.FirstFingerprint = digests(asWritten, m.firstRelease().Covered)
		f.CertainFingerprint = digests(draft.CertainFingerprints, m.firstRelease().Covered)
	}
	return f
}

// edit withdraws a Proposal that would copy a secret, since that could neither be shown nor be written masked.
func (m unitMasks) edit(resource string, proposal *edit.Proposal) *edit.Proposal {
	texts := []string{proposal.Risk, fmt.Sprint(proposal.Err)}
	for _, each := range proposal.Edits {
		texts = append(texts, each.Path.String())
		each.Value.Walk(func(node *cfn.Node) bool {
			if !node.Is(cfn.Bool) {
				texts = append(texts, node.Text)
			}
			for _, field := range node.Fields {
				texts = append(texts, field.Key)
			}
			return true
		})
	}
	for _, text := range texts {
		if slices.Contains(m.covered(eval.AnyValue, resource, text), true) {
			return withdrawnEdit()
		}
	}
	return proposal
}

func withdrawnEdit() *edit.Proposal {
	return &edit.Proposal{Err: errors.New("the edit holds a secret")}
}

func (m unitMasks) text(resource string, text eval.Text) string {
	var masked strings.Builder
	for _, span := range text {
		masked.WriteString(secret.Blank(span.Text, m.covered(span.Content, resource, span.Text)))
	}
	return masked.String()
}

// covered marks the bytes to hide in a text that is about a resource, or about none.
func (m unitMasks) covered(content eval.Content, resource, text string) []bool {
	switch content {
	case eval.NoValue:
		return nil
	case eval.OnlyNames:
		return secret.Union(m.secrets.set().Covered(text), m.supplied().Covered(text))
	default:
		covered := secret.Union(m.secrets.set().CoveredAbout(resource, text), m.supplied().Covered(text))
		if m.input.MayHideSecrets {
			return secret.Union(covered, m.unmarked().Covered(text))
		}
		return covered
	}
}

// Unmarked masks, in findings that are already made, every string of some resolved resources that could be
// a NoEcho value or what a dynamic reference stood for.
func Unmarked(findings []eval.Finding, resources []*cfn.Node) {
	var texts []string
	for _, resource := range resources {
		texts = append(texts, secret.Suspects(resource, nil)...)
	}
	masker := secret.NewMasker(texts)
	for i := range findings {
		findings[i].Message = masker.Mask(findings[i].Message)
		findings[i].Fix = masker.Mask(findings[i].Fix)
	}
}
