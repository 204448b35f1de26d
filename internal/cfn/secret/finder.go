package secret

import (
	"maps"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
	"github.com/cfngate/cfngate/internal/cfn/schema"
)

// Finder collects the secrets of some documents that belong together, since one may repeat another's.
type Finder struct {
	schemas   schema.Set
	documents []*cfn.Node
	// values are secret as a whole, and kept are no secret wherever they stand.
	values, kept map[*cfn.Node]bool
	// texts are masked wherever they turn up.
	texts []finding
	// parts holds what some of those were made of, and whole the texts that are secret whatever they were made of.
	parts map[string][]string
	whole []string
	// words are secret only where they stand, since they may well turn up elsewhere with another meaning.
	words []word
	// names are the texts that name something in the open, and offered those among a parameter's AllowedValues.
	names, offered map[string]bool
	// unseen holds the logical IDs of the resources that give parameters to a template which cannot be seen.
	unseen map[string]bool

	// embedded holds the parsed documents of the strings that are JSON or templates.
	embedded map[*cfn.Node]*cfn.Node
	encoded  []encoded

	shadowedRead map[*cfn.Origin]bool
	// spans caches spansIn, since a template is read both as written and as resolved.
	spans map[string][]span

	templates []*cfn.Node
	sources   []source
	// fed holds the defaults and mapping entries that go into a credential, however plain they are.
	fed map[*cfn.Node]bool
	// onScalar, when set, is told of each scalar that is read.
	onScalar func(scalar)
}

// finding is the text of a secret, with how sure that is.
type finding struct {
	text  string
	grade grade
}

type grade uint8

const (
	// ingredient is a parameter or mapping entry that goes into a write-only value. Only a record does without it.
	ingredient grade = iota
	// writeOnly is what AWS never reads back, which is code and settings as often as secrets.
	writeOnly
	// suggested is a credential by a name that only suggests one.
	suggested
	// credential is one by NoEcho, by its shape, or by a name that says so.
	credential
)

// word is a text that is masked only in what is said of its resource, and in the string that holds it, if any.
type word struct {
	text, resource string
	holder         *cfn.Node
}

type scalar struct {
	node *cfn.Node
	in   scope
	// spans are the secrets that the text's own form reveals.
	spans []span
}

// NewFinder returns a Finder that has read nothing.
func NewFinder(schemas schema.Set) *Finder {
	return &Finder{
		schemas:  schemas,
		values:   map[*cfn.Node]bool{},
		parts:    map[string][]string{},
		fed:      map[*cfn.Node]bool{},
		kept:     map[*cfn.Node]bool{},
		names:    map[string]bool{},
		offered:  map[string]bool{},
		unseen:   map[string]bool{},
		embedded: map[*cfn.Node]*cfn.Node{},

		shadowedRead: map[*cfn.Origin]bool{},
		spans:        map[string][]span{},
	}
}

// Read takes in a template, resolved or not, or any other document. It may be nil.
func (f *Finder) Read(document *cfn.Node) {
	if document != nil {
		f.documents = append(f.documents, document)
		f.readTemplate(document, scope{schemas: f.schemas})
	}
}

// ReadParameter takes in the value that a parameter was given. It follows the Read of the template as written.
func (f *Finder) ReadParameter(name string, value *cfn.Node) {
	in := scope{schemas: f.schemas, key: name}
	if suggestsSecret(name) {
		in = in.guessed()
	}
	visit(value, in, f.read)
}

// ReadTexts takes in texts that are known to be secret, such as the values of NoEcho parameters. parts has the
// arguments of those that a function made.
func (f *Finder) ReadTexts(texts []string, parts map[string][]string) {
	maps.Copy(f.parts, parts)
	for _, text := range texts {
		f.texts = append(f.texts, finding{text, credential})
		if parts[text] == nil {
			f.whole = append(f.whole, text)
		}
	}
}

// dropParts keeps a text, and those that it was made of, from being taken apart.
func (f *Finder) dropParts(text string) {
	parts := f.parts[text]
	delete(f.parts, text)
	for _, part := range parts {
		f.dropParts(part)
	}
}

// PassesOn says that a resource gives its parameters to a template which cannot be seen, where any may be NoEcho.
// It comes before the Read of that resource.
func (f *Finder) PassesOn(resource string) { f.unseen[resource] = true }

func (f *Finder) read(node *cfn.Node, in scope) {
	switch {
	case node.Symbolic != nil:
		f.readUnknown(node, in)
	case !node.IsScalar():
		f.readCall(node, in)
	case node.Secret:
		if in.secretPlace {
			f.whole = append(f.whole, node.Text)
		}
		f.addValue(node, in)
		f.readText(node, in)
	case in.shape.IsEnum(node.Text), isSwitch(node.Text), isStandIn(node.Text):
	case f.kept[node] && (isCommon(node.Text) || !in.secret || in.joined) && spansIn(node.Text) == nil:
	default:
		f.weigh(node, in)
		f.readText(node, in)
	}
}

// weigh decides whether a scalar is a secret as a whole.
func (f *Finder) weigh(node *cfn.Node, in scope) {
	parameter := parameterOf(node)
	switch {
	case intrinsic.StartsDynamicReference(node.Text):
	case in.secret:
		f.addValue(node, in)
	case parameter != "": // its own declaration tells what it is
		if suggestsSecret(parameter) {
			f.addValue(node, in.guessed())
		}
	case in.passedOn && f.unseen[in.resource] && !isSetting(node, in):
		f.values[node] = true
		f.addWord(node.Text, in)
	case in.listed && strings.HasSuffix(in.key, "Name"):
		f.names[node.Text] = true
	}
}

// parameterOf names the parameter whose value a node is, if there is one.
func parameterOf(node *cfn.Node) string {
	if node.Origin == nil || node.Origin.Resource != "" {
		return ""
	}
	return node.Origin.Reference.Get(intrinsic.Ref).Scalar()
}

func (f *Finder) addValue(node *cfn.Node, in scope) {
	text := node.Text
	isReference := node.Origin != nil && node.Origin.Resource != ""
	switch {
	case node.Secret:
		f.texts = append(f.texts, finding{text, credential})
	case in.guess && (isEvident(text) || isSettingWord(text) || isReference || f.offered[text]):
		return
	case in.joined && (commonPiece().MatchString(text) || isUnmistakable(text)):
	case in.guess && (isCommon(text) || in.joined && !hasDigit(text)), isSettingWord(text):
		f.addWord(text, in)
	default:
		f.texts = append(f.texts, finding{text, in.grade()})
	}
	f.values[node] = true
	if node.Literal() != text && !in.guess {
		f.texts = append(f.texts, finding{node.Literal(), in.grade()})
	}
}

func (f *Finder) addWord(text string, in scope) {
	f.words = append(f.words, word{text: text, resource: in.resource, holder: in.holder})
}

// readText looks for secrets inside a string.
func (f *Finder) readText(node *cfn.Node, in scope) {
	if f.readEmbedded(node, in) {
		return
	}
	spans := f.spansIn(node.Text)
	f.addSpans(node.Text, spans, in)
	f.readEncoded(node, in)
	if in.sub && in.secret {
		f.readVariables(node.Text, in.share(in.guess || strings.ContainsAny(node.Text, " \n\"")))
	}
	if f.onScalar != nil && !in.decoded {
		f.onScalar(scalar{node: node, in: in, spans: spans})
	}
}

func (f *Finder) spansIn(text string) []span {
	const worthCaching = 24
	if len(text) < worthCaching {
		return spansIn(text)
	}
	spans, isCached := f.spans[text]
	if !isCached {
		spans = spansIn(text)
		f.spans[text] = spans
	}
	return spans
}

// readUnknown looks at an unknown text as a whole, since a form such as a URL may run across its parts.
func (f *Finder) readUnknown(node *cfn.Node, in scope) {
	if len(node.Symbolic.Parts) < 2 {
		return
	}
	var text strings.Builder
	for _, part := range node.Symbolic.Parts {
		text.WriteString(part.Text)
		if part.Symbol != nil {
			text.WriteString("${}")
		}
	}
	in.sub = false
	f.addSpans(text.String(), f.spansIn(text.String()), in)
}

func (f *Finder) addSpans(text string, spans []span, in scope) {
	for _, at := range spans {
		if in.sub {
			f.readVariables(text[at.from:at.to], ofCredential)
		}
		for _, literal := range at.literals(text) {
			f.addLiteral(text[literal.from:literal.to], literal, in)
		}
	}
}

func (f *Finder) addLiteral(text string, at span, in scope) {
	switch {
	case isCommon(text), at.isLoose && isIdentifier(text):
		f.addWord(text, in)
	case at.isShape:
		f.texts = append(f.texts, finding{text, credential})
	default:
		f.texts = append(f.texts, finding{text, suggested})
	}
	// In a connection string or a query the value ends at a mark, which in a script it need not.
	if end := strings.IndexAny(text, ";&,"); end > 0 && at.isLoose && !isEvident(text[:end]) {
		f.addLiteral(text[:end], span{}, in)
	}
}
