package secret

import (
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
	"github.com/cfngate/cfngate/internal/cfn/parse"
	"github.com/cfngate/cfngate/internal/cfn/schema"
)

// Redactor removes what a Finder finds in some documents, and leaves markers that Restore turns into unknowns.
// A record is stored unread, so a value that is only in doubt is removed too.
type Redactor struct {
	// KeptTags are the keys of tags whose values are known not to be NoEcho ones. Any other secret in them still goes.
	KeptTags []string

	finder  *Finder
	scalars []scalar
	// shown holds the texts that an author wrote in the open.
	shown map[string]bool

	numbers      map[string]int
	replacements map[*cfn.Node]*cfn.Node
}

// NewRedactor returns a Redactor that has read nothing.
func NewRedactor(schemas schema.Set) *Redactor {
	r := &Redactor{finder: NewFinder(schemas), shown: map[string]bool{}, numbers: map[string]int{}}
	r.finder.onScalar = func(each scalar) {
		r.scalars = append(r.scalars, each)
		if !each.in.secret && !each.in.unmarked {
			r.shown[each.node.Text] = true
		}
	}
	return r
}

// ReadWritten takes in a template, or values that are known to hold no NoEcho value unmarked.
func (r *Redactor) ReadWritten(document *cfn.Node) {
	r.finder.Read(document)
	r.finder.ReadExposed(Exposures(document, r.finder.schemas))
}

// ReadResolved takes in a resource as CloudFormation has resolved it, in which any string may be a NoEcho value.
func (r *Redactor) ReadResolved(resource *cfn.Node) {
	visit(resource, scope{schemas: r.finder.schemas, unmarked: true, resolved: true}, r.finder.read)
}

// ReadFound takes in what resolving has shown to be secret: the values of NoEcho parameters, and all the rest.
func (r *Redactor) ReadFound(noEcho []string, others *Finder) {
	r.finder.ReadTexts(noEcho, nil)
	for _, each := range others.texts {
		r.finder.texts = append(r.finder.texts, finding{each.text, ingredient})
	}
}

// ReadSecret takes every scalar of a value that has been read for a credential.
func (r *Redactor) ReadSecret(value *cfn.Node) {
	r.finder.suspect(value, ofCredential)
	value.Walk(func(node *cfn.Node) bool {
		r.finder.ReadTexts([]string{node.Text}, nil)
		return true
	})
}

// Redact returns a value that has been read, or a part of one, without its secrets. It is the same
// Node if there were none. Nothing can be read after the first call.
func (r *Redactor) Redact(node *cfn.Node) *cfn.Node {
	if r.replacements == nil {
		r.decide()
	}
	if node == nil {
		return nil
	}
	if replacement := r.replacements[node]; replacement != nil {
		return replacement
	}
	if document := r.finder.embedded[node]; document != nil {
		// All but strict JSON is always written again, which drops its comments and the values of duplicate keys.
		_, notStrict := parse.JSON([]byte(node.Text))
		redacted := r.Redact(document)
		if redacted != document || notStrict != nil {
			return cfn.NewString(redacted.JSON(), node.Pos)
		}
	}
	if r.finder.values[node] && !node.IsScalar() {
		return cfn.NewString(r.marker(node.JSON(), node.Is(cfn.Map)), node.Pos)
	}
	redacted := node.Rebuild(func(_ string, child *cfn.Node) *cfn.Node { return r.Redact(child) })
	// Keys hold a template together, so only one whose own form reveals a secret loses it.
	return WithKeys(redacted, func(key string) string {
		return r.withMarkers(scalar{node: cfn.NewString(key, node.Pos)}, cover(nil, key, shapesIn(key)...))
	})
}

// forgedMarker matches text that merely looks like a marker, and must not be read as one.
var forgedMarker = pattern{hint: markerStart, expression: lazy(`(\{\{removed:[^}]*\}*)`)}

// decide works out the replacement of every scalar, once all the secrets are known.
func (r *Redactor) decide() {
	f := r.finder
	f.followSources()
	masker := NewMasker(r.copies())
	f.hideEncoded(masker)
	r.replacements = map[*cfn.Node]*cfn.Node{}
	for _, each := range r.scalars {
		node := each.node
		whole := span{to: len(node.Text)}
		var covered []bool
		switch {
		case f.values[node], f.fed[node], each.in.secret, each.in.key == "TemplateBody":
			covered = cover(nil, node.Text, whole)
		case isStructure(node, each.in):
		case each.in.unmarked && !r.isKnownHarmless(each):
			covered = cover(nil, node.Text, whole)
		default:
			covered = cover(masker.Covered(node.Text), node.Text, each.spans...)
			if forgedMarker.mayMatch(node.Text) {
				covered = cover(covered, node.Text, forgedMarker.matches(node.Text, 0)...)
			}
		}
		if text := r.withMarkers(each, covered); text != node.Text {
			r.replacements[node] = cfn.NewString(text, node.Pos)
		}
	}
}

func (r *Redactor) isKnownHarmless(s scalar) bool {
	return r.shown[s.node.Text] || isPlain(s.node, s.in) || slices.Contains(r.KeptTags, s.in.tagKey)
}

// copies lists the texts to remove wherever they turn up: all but those so common that much else would go with them.
func (r *Redactor) copies() []string {
	all := slices.Clone(r.finder.texts)
	for _, each := range r.finder.words {
		if !isSettingWord(each.text) {
			all = append(all, finding{each.text, ingredient})
		}
	}
	var texts []string
	for _, each := range all {
		text := each.text
		isRare := each.grade >= suggested && len(text) >= keyLength && !isSwitch(text) ||
			len(text) >= LongText && !isEvident(text)
		if isRare && !r.finder.offered[text] && !intrinsic.StartsDynamicReference(text) {
			texts = append(texts, text)
		}
	}
	return texts
}

var structureKeys = []string{
	"Type", "Condition", "DependsOn", "Transform", "DeletionPolicy", "UpdateReplacePolicy", "AWSTemplateFormatVersion",
}

// isStructure reports whether a value is one of the names that hold a template together.
func isStructure(node *cfn.Node, in scope) bool {
	return !in.inProperties && slices.Contains(structureKeys, in.key) && !strings.ContainsAny(node.Text, " @=")
}
