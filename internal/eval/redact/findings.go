package redact

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/cfngate/cfngate/bundles"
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
	bundle  *bundles.Bundle
	schemas schema.Set
	secrets *Secrets
	// parameters are the values that the Hook has read from AWS.
	parameters []string
	// supplied masks those, and firstRelease what the first release did.
	supplied, firstRelease func() *secret.Masker
}

// NewMasks returns the Masks for what was built from a Request, and is judged by a Bundle's rules.
func NewMasks(r *eval.Request, in *input.Input, bundle *bundles.Bundle, schemas schema.Set) *Masks {
	parameters := hookParameters(r)
	return &Masks{
		bundle:       bundle,
		parameters:   parameters,
		input:        in,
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
	pieces   func() *secret.Pieces
	// vocabularies caches vocabularyFor. vocabulary, if set, is that of the draft that is being masked.
	vocabularies map[*cfn.Node]secret.Vocabulary
	vocabulary   secret.Vocabulary
}

func (m *Masks) forUnit(unit *input.Unit) unitMasks {
	return unitMasks{
		Masks:    m,
		unmarked: sync.OnceValue(func() *secret.Masker { return secret.NewMasker(m.search(unit, secret.Suspects)) }),
		pieces: sync.OnceValue(func() *secret.Pieces {
			more := m.parameters
			if m.input.MayHideSecrets {
				more = slices.Concat(more, m.search(unit, secret.LikelySuspects))
			}
			return m.secrets.set().Pieces(more, func() []string { return m.publicTexts(unit) })
		}),
		vocabularies: map[*cfn.Node]secret.Vocabulary{},
	}
}

// vocabularyFor returns the words that a rule may say once it has rewritten the texts of an input. It is nil,
// for any words, unless that input holds a secret.
func (m unitMasks) vocabularyFor(read *cfn.Node) secret.Vocabulary {
	vocabulary, isCached := m.vocabularies[read]
	if !isCached && read != nil {
		vocabulary = m.pieces().VocabularyFor(m.secrets.value(read).JSON())
		m.vocabularies[read] = vocabulary
	}
	return vocabulary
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

// publicTexts lists what a user's rule can quote beside the templates: its own files, data and parameters, and the
// facts of the stack.
func (m *Masks) publicTexts(unit *input.Unit) []string {
	texts := []string{unit.Stack.File, unit.Scope.StackName}
	if details := unit.Document.Facts.StackDetails; details != nil {
		texts = append(texts, m.secrets.value(details).JSON())
	}
	for _, file := range m.bundle.Files {
		if !file.Builtin {
			texts = append(texts, string(file.Body))
		}
	}
	for _, file := range m.bundle.Data {
		texts = append(texts, string(file.Body))
	}
	for _, entry := range m.bundle.Settings.Rules {
		texts = slices.AppendSeq(texts, maps.Values(entry.With))
	}
	return texts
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
	f := draft.Finding
	m.vocabulary = m.vocabularyFor(draft.Input)
	f.Message = m.secrets.examplesIn(m.text(f.Resource, draft.Message))
	f.Fix = m.text(f.Resource, draft.Fix)
	f.Path = m.secrets.Keys(f.Path)
	if draft.Message.Holds(eval.AnyPiece) { // the rule has built the path too
		covered := m.pieces().Cover(nil, f.Path)
		if m.vocabulary != nil && m.vocabulary.Cover(nil, cfn.StripIndexes(f.Path)) != nil {
			covered = m.vocabulary.Cover(covered, f.Path)
		}
		f.Path = secret.Blank(f.Path, covered)
	}
	if draft.Edit != nil {
		f.Edit = m.edit(f.Resource, draft.Edit)
	}
	if len(draft.Fingerprints) > 0 {
		inFact := func(text string) []bool { return m.covered(eval.AnyValue, f.Resource, text) }
		inMessage := func(text string) []bool { return m.vocabulary.Cover(inFact(text), text) }
		f.Fingerprint = digests(draft.Fingerprints, inFact, inMessage)
		f.FirstFingerprint = digests(draft.Fingerprints, m.firstRelease().Covered, m.firstRelease().Covered)
	}
	return f
}

// edit withdraws a Proposal that would copy a secret, since that could neither be shown nor be written masked.
func (m unitMasks) edit(resource string, proposal *edit.Proposal) *edit.Proposal {
	texts := []string{proposal.Risk}
	if proposal.Err != nil {
		texts = append(texts, proposal.Err.Error())
	}
	for _, each := range proposal.Edits {
		texts = append(texts, each.Path.WithoutIndexes().String())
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
		if slices.Contains(m.covered(eval.AnyPiece, resource, text), true) {
			return &edit.Proposal{Err: errors.New("the edit holds a secret")}
		}
	}
	return proposal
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
	case eval.AnyPiece:
		return m.vocabulary.Cover(m.pieces().Cover(m.covered(eval.AnyValue, resource, text), text), text)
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
