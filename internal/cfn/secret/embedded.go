package secret

import (
	"cmp"
	"encoding/base64"
	"strings"
	"unicode/utf8"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/parse"
)

// readEmbedded reads the JSON, or the template, that a string holds.
func (f *Finder) readEmbedded(node *cfn.Node, in scope) bool {
	isTemplate := in.key == "TemplateBody" && !in.joined
	text := strings.TrimSpace(node.Text)
	if !isTemplate && (in.secret || !startsAsJSON(text)) {
		return false
	}
	inner := in.inside(node)
	if isTemplate {
		template, _, err := parse.Template([]byte(node.Text))
		if err != nil || template.Get("Resources") == nil {
			return false
		}
		f.embedded[node] = template
		f.readTemplate(template, inner)
		return true
	}
	document, err := parse.JSON([]byte(text))
	if err != nil {
		return false
	}
	f.embedded[node] = document
	inner.resolved = true // JSON text is no template
	visit(document, inner, f.read)
	return true
}

// inside returns the scope of the document that a string holds.
func (in scope) inside(holder *cfn.Node) scope {
	return scope{
		schemas:  in.schemas,
		unmarked: in.unmarked,
		sub:      in.sub,
		decoded:  in.decoded,
		resource: in.resource,
		holder:   cmp.Or(in.holder, holder),
	}
}

func startsAsJSON(text string) bool {
	return strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[")
}

// encoded is a string in base64, such as UserData, with the text that it stands for.
type encoded struct {
	node *cfn.Node
	text string
	// hasSecret is set if reading the text found one. It may also repeat one that is found elsewhere.
	hasSecret bool
}

// readEncoded reads the text that a string in base64 stands for, since a rule may decode it.
func (f *Finder) readEncoded(node *cfn.Node, in scope) {
	text := decode(node.Text)
	if text == "" {
		return
	}
	inner := in.inside(node)
	inner.decoded = true
	earlier := len(f.texts) + len(f.words)
	f.readText(cfn.NewString(text, node.Pos), inner)
	f.encoded = append(f.encoded, encoded{node: node, text: text, hasSecret: len(f.texts)+len(f.words) > earlier})
}

// decode returns "" unless its argument is UTF-8 text in base64, which may be broken into lines.
func decode(encoded string) string {
	const shortest = 12
	var head [shortest]byte
	if len(encoded) < shortest {
		return ""
	}
	// Nearly every other string fails within its first few characters.
	length, err := base64.StdEncoding.Decode(head[:], []byte(encoded[:shortest]))
	if err != nil || !utf8.Valid(head[:min(length, 3)]) {
		return ""
	}
	joined := strings.TrimRight(strings.Join(strings.Fields(encoded), ""), "=")
	text, err := base64.RawStdEncoding.DecodeString(joined)
	if err != nil || !utf8.Valid(text) {
		return ""
	}
	return string(text)
}

// hideEncoded takes each encoded string that has a secret in it for a secret as a whole, and returns their texts.
func (f *Finder) hideEncoded(known *Masker) []string {
	var texts []string
	for _, each := range f.encoded {
		if each.hasSecret || known.Covered(each.text) != nil {
			if known.Covered(each.node.Text) == nil {
				f.parts[each.node.Text] = []string{each.text}
			}
			f.values[each.node] = true
			texts = append(texts, each.node.Text)
		}
	}
	return texts
}
