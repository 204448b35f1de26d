package secret

import (
	"slices"
	"strings"
)

// Vocabulary holds sets of words, in lower case, that are known to be no secret. A nil one allows every word.
//
// It is for a rule that has read a secret and rewrites texts. No mask could recognise all that such a rule can make
// of the secret, so any word that it has computed is masked.
type Vocabulary []map[string]bool

// VocabularyFor returns the words of a rule's input, in which the Set's secrets are masked already, and of its
// policy. It is nil if that input holds no secret.
func (p *Pieces) VocabularyFor(input string) Vocabulary {
	input = p.more().Mask(input)
	if !strings.Contains(input, Stars) {
		return nil
	}
	return Vocabulary{wordSet(unescaped.Replace(input)), p.public()}
}

// unescaped keeps JSON's escapes from joining the word that follows.
var unescaped = strings.NewReplacer(`\\`, " ", `\n`, " ", `\r`, " ", `\t`, " ")

func wordSet(texts ...string) map[string]bool {
	words := map[string]bool{}
	for word := range strings.FieldsSeq(plainWords(texts...)) {
		words[word] = true
	}
	return words
}

// Cover marks the other words of a text in covered, which may be nil and marks what is masked already.
func (v Vocabulary) Cover(covered []bool, text string) []bool {
	if v == nil {
		return covered
	}
	letters, words := lettersOf(text, covered)
	for _, word := range words {
		has := func(known map[string]bool) bool { return known[letters[word.inLetters.from:word.inLetters.to]] }
		if !slices.ContainsFunc(v, has) {
			covered = cover(covered, text, word.inText)
		}
	}
	return covered
}
