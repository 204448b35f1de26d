package secret

import (
	"encoding/base64"
	"net/url"
	"slices"
	"sync"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
)

// Set is what a Finder has found, and masks it. It is safe for concurrent use.
type Set struct {
	documents []*cfn.Node
	values    map[*cfn.Node]bool
	texts     *Masker
	// credentials are the texts that are more than write-only, of which even a part is masked.
	credentials []string
	fragments   *fragments
	// onlyWriteOnly holds the other texts, and parts is the Finder's.
	onlyWriteOnly map[string]bool
	parts         map[string][]string
	// words is a set of them all. The Maskers hold those of each resource, of each string, and of the whole Set.
	words      map[string]bool
	byResource map[string]func() *Masker
	byHolder   map[*cfn.Node]func() *Masker
	anyWord    func() *Masker
}

// Set returns the secrets of all that has been read. Nothing can be read after it.
func (f *Finder) Set() *Set {
	f.followSources()
	var texts, credentials []string
	seen := map[finding]bool{}
	onlyWriteOnly := map[string]bool{}
	for _, each := range f.texts {
		isName := each.grade == suggested && f.names[each.text]
		if seen[each] || isName || each.grade == ingredient || intrinsic.StartsDynamicReference(each.text) {
			continue
		}
		seen[each] = true
		texts = append(texts, each.text)
		if each.grade >= suggested {
			credentials = append(credentials, each.text)
			texts = append(texts, encodings(each.text)...)
		} else {
			onlyWriteOnly[each.text] = true
		}
	}
	for _, text := range f.whole {
		f.dropParts(text)
	}
	s := &Set{
		documents: f.documents, values: f.values, texts: NewMasker(texts), onlyWriteOnly: onlyWriteOnly, parts: f.parts,
	}
	if hidden := f.hideEncoded(s.texts); hidden != nil {
		credentials = append(credentials, hidden...)
		s.texts = NewMasker(append(texts, hidden...))
	}
	s.credentials = credentials
	for _, text := range credentials {
		delete(s.onlyWriteOnly, text)
	}
	s.fragments = newFragments(s)
	s.indexWords(f.words)
	return s
}

// encodings returns the forms that a rule's encoding or decoding would give a credential.
func encodings(text string) []string {
	if len(text) < keyLength || len(text) > longestCredential {
		return nil
	}
	forms := []string{base64.StdEncoding.EncodeToString([]byte(text)), url.QueryEscape(text)}
	if unescaped, err := url.PathUnescape(text); err == nil {
		forms = append(forms, unescaped)
	}
	return slices.DeleteFunc(forms, func(form string) bool { return form == text })
}

func (s *Set) indexWords(words []word) {
	s.words = map[string]bool{}
	for _, each := range words {
		s.words[each.text] = true
	}
	s.byResource = maskersBy(words, func(each word) string { return each.resource })
	s.byHolder = maskersBy(words, func(each word) *cfn.Node { return each.holder })
	s.anyWord = maskersBy(words, func(word) bool { return true })[true]
}

func maskersBy[K comparable](words []word, key func(word) K) map[K]func() *Masker {
	texts := map[K][]string{}
	for _, each := range words {
		texts[key(each)] = append(texts[key(each)], each.text)
	}
	maskers := map[K]func() *Masker{}
	for group, all := range texts {
		maskers[group] = sync.OnceValue(func() *Masker { return NewMasker(all) })
	}
	return maskers
}

// Has reports whether a value is itself a secret.
func (s *Set) Has(node *cfn.Node) bool { return node != nil && (node.Secret || s.values[node]) }

// In lists the scalars of a document that are themselves secrets.
func (s *Set) In(document *cfn.Node) []*cfn.Node {
	var found []*cfn.Node
	document.Walk(func(node *cfn.Node) bool {
		if node.IsScalar() && s.Has(node) {
			found = append(found, node)
		}
		for _, field := range node.Shadowed() {
			found = append(found, s.In(field.Value)...)
		}
		return true
	})
	return found
}

// Covered marks the bytes of any text that are a secret, a fragment of one, or shaped like one. It is nil if none is.
// The methods below add to it what only their kind of text can show.
func (s *Set) Covered(text string) []bool {
	covered := s.fragments.cover(s.texts.Covered(text), text)
	for _, at := range shapesIn(text) {
		covered = cover(covered, text, at.literals(text)...)
	}
	return covered
}

// CoveredAbout is Covered for what is said of a resource, which may quote any of its values. With no resource
// named, it may be about any.
func (s *Set) CoveredAbout(resource, text string) []bool {
	words := s.byResource[resource]
	if resource == "" {
		words = s.anyWord
	}
	if words == nil {
		return s.Covered(text)
	}
	return Union(s.Covered(text), words().Covered(text))
}

// CoveredInSource is Covered for a line of a template or a script, in which a secret may follow its name.
func (s *Set) CoveredInSource(text string) []bool {
	covered := s.fragments.cover(s.texts.Covered(text), text)
	for _, at := range spansIn(text) {
		for _, literal := range at.literals(text) {
			value := text[literal.from:literal.to]
			if literal.isShape || !isPlainWord(value) || s.words[value] {
				covered = cover(covered, text, literal)
			}
		}
	}
	return covered
}

// CoveredInValue is CoveredInSource for the text that spells a value, which may hold a document of its own.
func (s *Set) CoveredInValue(node *cfn.Node, text string) []bool {
	covered := s.CoveredInSource(text)
	if words := s.byHolder[node]; words != nil {
		return Union(covered, words().Covered(text))
	}
	return covered
}

// eachOpenText visits the keys of the Set's documents, and the texts that are not secret as a whole.
func (s *Set) eachOpenText(visit func(text string)) {
	for _, document := range s.documents {
		document.Walk(func(node *cfn.Node) bool {
			if s.Has(node) {
				return false
			}
			for _, part := range node.TextParts() {
				visit(part.Text)
			}
			for _, field := range node.Fields {
				visit(field.Key)
			}
			return true
		})
	}
}

// coveredWhole marks the secrets that a text of a document holds in full.
func (s *Set) coveredWhole(text string) []bool {
	return cover(s.texts.Covered(text), text, spansIn(text)...)
}
