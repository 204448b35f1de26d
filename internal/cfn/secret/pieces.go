package secret

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

const (
	// shortestPiece spares counts and the like, which many a secret holds by chance.
	shortestPiece = 4
	// shortestPhrase is the same for several words together, unless they spell a whole secret.
	shortestPhrase = 6
	// longestPassword keeps out keys and scripts, in which any short word may turn up.
	longestPassword = 512
)

// Pieces recognises what is left of a secret that a rule has split, cut short, reversed or put in another case.
// It is not safe for concurrent use.
//
// It goes by letters and digits alone. A word that the policy or the documents also show in the open is no piece,
// since the rule may have it from there, and stars would only tell that the secret holds it.
type Pieces struct {
	// wholes holds the letters and digits of each secret, and windows each run of shortestPiece bytes in those.
	wholes, windows map[string]bool
	// open holds the words that are no secret. Each source is read only when it is first needed.
	open []func() string
	// wasOpen caches the phrases that have been looked for in those.
	wasOpen map[string]bool
	// more masks the secrets that are not the Set's, and public holds the words from outside its documents.
	more   func() *Masker
	public func() map[string]bool
}

// Pieces returns those of the Set's credentials and of some more secrets. public lists the texts outside the Set's
// documents from which a rule may take words.
func (s *Set) Pieces(more []string, public func() []string) *Pieces {
	more = slices.DeleteFunc(slices.Clone(more), isUnmistakable)
	p := &Pieces{wholes: map[string]bool{}, windows: map[string]bool{}, wasOpen: map[string]bool{}}
	p.more = sync.OnceValue(func() *Masker { return NewMasker(more) })
	p.public = sync.OnceValue(func() map[string]bool { return wordSet(public()...) })
	for _, text := range slices.Concat(slices.DeleteFunc(slices.Clone(s.credentials), isUnmistakable), more) {
		if len(text) > longestPassword {
			continue
		}
		letters, _ := lettersOf(text, nil)
		backwards := []rune(letters)
		slices.Reverse(backwards)
		for _, form := range []string{letters, string(backwards)} {
			p.wholes[form] = true
			for at := range len(form) - shortestPiece + 1 {
				p.windows[form[at:at+shortestPiece]] = true
			}
		}
	}
	p.open = []func() string{
		sync.OnceValue(func() string { return plainWords(s.openTexts(p.more())...) }),
		sync.OnceValue(func() string { return plainWords(public()...) }),
	}
	return p
}

// openTexts lists the keys and texts of the documents, less the Set's secrets and those of a Masker.
func (s *Set) openTexts(more *Masker) []string {
	var texts []string
	s.eachOpenText(func(text string) {
		texts = append(texts, Blank(text, Union(s.coveredWhole(text), more.Covered(text))))
	})
	return texts
}

// plainWords joins the words of some texts, in lower case and with one space between them.
func plainWords(texts ...string) string {
	var words strings.Builder
	for _, text := range texts {
		for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !isWordRune(r) }) {
			words.WriteString(strings.ToLower(word))
			words.WriteByte(' ')
		}
	}
	return strings.TrimSuffix(words.String(), " ")
}

// placedWord is a word's place in a text, and among the text's letters.
type placedWord struct{ inText, inLetters span }

// lettersOf returns the letters and digits of a text in lower case, and its words. It leaves out covered bytes.
func lettersOf(text string, covered []bool) (string, []placedWord) {
	var letters []byte
	var words []placedWord
	for at, r := range text {
		if !isWordRune(r) || covered != nil && covered[at] {
			continue
		}
		if len(words) == 0 || words[len(words)-1].inText.to != at {
			words = append(words, placedWord{span{from: at}, span{from: len(letters)}})
		}
		letters = utf8.AppendRune(letters, unicode.ToLower(r))
		last := &words[len(words)-1]
		last.inText.to, last.inLetters.to = at+utf8.RuneLen(r), len(letters)
	}
	return string(letters), words
}

// Cover marks the pieces of a text in covered, which may be nil and marks what is masked already.
func (p *Pieces) Cover(covered []bool, text string) []bool {
	if len(p.windows) == 0 {
		return covered
	}
	letters, words := lettersOf(text, covered)
	coverUnlessOpen := func(first, last placedWord) {
		piece := span{from: first.inText.from, to: last.inText.to}
		if !p.isOpen(plainWords(text[piece.from:piece.to])) {
			covered = cover(covered, text, piece)
		}
	}
	// The letters from the start of words[i] up to reach could all be a secret's, and words[next] is not within those.
	reach, next := 0, 0
	for i, word := range words {
		from := word.inLetters.from
		reach = max(reach, from+shortestPiece-1)
		for reach < len(letters) && p.windows[letters[reach+1-shortestPiece:reach+1]] {
			reach++
		}
		if word.inLetters.to <= reach && word.inLetters.to-from >= shortestPiece {
			coverUnlessOpen(word, word)
		}
		earlier := next
		for next < len(words) && words[next].inLetters.to <= reach {
			next++
		}
		if next == earlier || next <= i+1 { // no longer phrase starts here
			continue
		}
		phrase := letters[from:words[next-1].inLetters.to]
		if len(phrase) >= shortestPhrase || len(phrase) >= shortestPiece && p.wholes[phrase] {
			coverUnlessOpen(word, words[next-1])
		}
	}
	return covered
}

func (p *Pieces) isOpen(phrase string) bool {
	isOpen, isCached := p.wasOpen[phrase]
	if !isCached {
		isOpen = slices.ContainsFunc(p.open, func(all func() string) bool { return strings.Contains(all(), phrase) })
		p.wasOpen[phrase] = isOpen
	}
	return isOpen
}
