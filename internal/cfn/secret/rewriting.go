package secret

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Splitter tells the open part of texts from their secrets. It is for one goroutine.
type Splitter struct {
	set *Set
	// unmarked masks an event's strings that could be NoEcho values.
	unmarked *Masker
	// A rule may search one long text many times, so its split and its words are kept.
	splits map[string]split
	words  map[string]map[string]bool
}

type split struct {
	open   string
	hidden []string
}

// worthKeeping is the length from which a text is slow enough to split.
const worthKeeping = 16 << 10

// Splitter returns one for the Set's secrets and for some unmarked ones.
func (s *Set) Splitter(unmarked *Masker) *Splitter {
	return &Splitter{set: s, unmarked: unmarked, splits: map[string]split{}, words: map[string]map[string]bool{}}
}

// Split returns a text with its secrets masked, and those secrets.
func (s *Splitter) Split(text string) (open string, hidden []string) {
	found, isKept := s.splits[text]
	if !isKept {
		covered := Union(s.set.CoveredAbout("", text), s.unmarked.Covered(text))
		found = split{Blank(text, covered), CoveredTexts(text, covered)}
		if len(text) >= worthKeeping {
			s.splits[text] = found
		}
	}
	return found.open, slices.Clip(found.hidden)
}

// Rewriting tells what comes of the open part of some texts, once they have been cut up or changed.
type Rewriting struct {
	splitter *Splitter
	open     []map[string]bool
	secrets  []string
	// joined is all the secrets in lower case, unless they are longer than longestHidden.
	joined string
}

// longestHidden bounds the search for each word. Past it, nothing is open.
const longestHidden = 64 << 10

// Rewriting takes the texts with their secrets masked, and those secrets.
func (s *Splitter) Rewriting(open, hidden []string) *Rewriting {
	around, secrets := s.takenApart(hidden)
	r := &Rewriting{splitter: s, secrets: secrets}
	length := 0
	for _, text := range secrets {
		length += len(text)
	}
	if length > longestHidden {
		return r
	}
	r.joined = strings.ToLower(strings.Join(secrets, " "))
	short := []string{"*"}
	for _, text := range slices.Concat(open, around) {
		if len(text) < worthKeeping {
			short = append(short, text)
			continue
		}
		if s.words[text] == nil {
			s.words[text] = wordSet(text)
		}
		r.open = append(r.open, s.words[text])
	}
	r.open = append(r.open, wordSet(strings.Join(short, " ")))
	return r
}

// takenApart replaces each text that is masked whole only because a secret went into it, such as a script, with that
// secret. It also returns the open text around those.
func (s *Splitter) takenApart(hidden []string) (around, secrets []string) {
	isTakenApart := map[string]bool{}
	for rest := slices.Clone(hidden); len(rest) > 0; rest = rest[1:] {
		text := rest[0]
		parts := s.set.parts[text]
		if parts == nil || s.unmarked.Covered(text) != nil {
			secrets = append(secrets, text)
			continue
		}
		if isTakenApart[text] {
			continue
		}
		isTakenApart[text] = true
		for _, at := range spansIn(text) { // a password in a URL, say, may run across the parts
			secrets = append(secrets, text[at.from:at.to])
		}
		for _, part := range parts {
			open, inner := s.Split(part)
			around = append(around, open)
			for _, each := range inner {
				if len(each) < len(text) {
					rest = append(rest, each)
				} else { // the function added nothing to it
					secrets = append(secrets, each)
				}
			}
		}
	}
	return around, secrets
}

// IsOpen reports whether a result has a word, and has only words and marks of the open part. A word that the secrets
// hold too may have come from them.
func (r *Rewriting) IsOpen(result string) (hasWord bool) {
	for token := range wordsAndMarks(result) {
		isWord := strings.ContainsFunc(token, isWordRune)
		hasToken := func(words map[string]bool) bool { return words[token] }
		if !slices.ContainsFunc(r.open, hasToken) || isWord && strings.Contains(r.joined, token) {
			return false
		}
		hasWord = hasWord || isWord
	}
	return hasWord
}

// IsOfCodeOrSettings reports whether a result is less than all of some texts that are no more than write-only.
func (r *Rewriting) IsOfCodeOrSettings(result string) bool {
	return !slices.ContainsFunc(r.secrets, func(text string) bool {
		return !r.splitter.set.onlyWriteOnly[text] || r.splitter.unmarked.Covered(text) != nil ||
			strings.EqualFold(strings.TrimSpace(text), strings.TrimSpace(result))
	})
}

func wordSet(text string) map[string]bool {
	words := map[string]bool{}
	for token := range wordsAndMarks(text) {
		words[token] = true
	}
	return words
}

// wordsAndMarks yields each word of a text in lower case, and each other character but white space.
func wordsAndMarks(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest := strings.ToLower(text); rest != ""; {
			first, size := utf8.DecodeRuneInString(rest)
			if isWordRune(first) {
				size = len(rest) - len(strings.TrimLeftFunc(rest, isWordRune))
			}
			if !unicode.IsSpace(first) && !yield(rest[:size]) {
				return
			}
			rest = rest[size:]
		}
	}
}
