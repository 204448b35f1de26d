package edit

import (
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v3"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/parse"
)

// inFlow spells a value that stands between brackets. JSON gets a line for each part if its holder has its own.
func (s *source) inFlow(value *cfn.Node, in holder) string {
	if !s.isJSON {
		return flowYAML(value, true)
	}
	options := []jsontext.Options{jsontext.SpaceAfterColon(true), jsontext.SpaceAfterComma(true)}
	if s.startsLine(in.start) {
		options = []jsontext.Options{jsontext.WithIndentPrefix(s.indentation(in.start)), jsontext.WithIndent(in.step)}
	}
	text := jsontext.Value(value.AppendJSON(nil))
	_ = text.Format(options...) // it is valid
	return strings.ReplaceAll(string(text), "\n", s.lineBreak(in.start))
}

// flowYAML spells a value on one line. Between brackets, more characters call for quotes.
func flowYAML(value *cfn.Node, isInFlow bool) string {
	node := yamlNode(value)
	if isInFlow {
		node = &yaml.Node{Kind: yaml.SequenceNode, Content: []*yaml.Node{node}}
	}
	node.Style |= yaml.FlowStyle
	text := encodeYAML(node, len(defaultStep))
	if isInFlow {
		return text[1 : len(text)-1]
	}
	return text
}

// blockLines spells a mapping or a list as lines that follow an offset, each with a break before it.
func (s *source) blockLines(value *cfn.Node, margin, step string, after int) string {
	return strings.ReplaceAll("\n"+YAML(value, len(step)), "\n", s.lineBreak(after)+margin)
}

// YAML spells a value as block YAML that CloudFormation reads as the same value. It ends without a line break.
// The text is empty for a value that YAML cannot hold, so the caller should read it back.
func YAML(value *cfn.Node, indent int) string { return encodeYAML(yamlNode(value), indent) }

func encodeYAML(node *yaml.Node, indent int) string {
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(indent)
	_ = encoder.Encode(node) // the text is read back
	return strings.TrimSuffix(text.String(), "\n")
}

func yamlNode(value *cfn.Node) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode, Value: value.Literal()}
	switch value.Kind {
	case cfn.Map:
		node.Kind = yaml.MappingNode
		for _, field := range value.Fields {
			node.Content = append(node.Content, yamlNode(cfn.NewString(field.Key, cfn.Pos{})), yamlNode(field.Value))
		}
	case cfn.List:
		node.Kind = yaml.SequenceNode
		for _, item := range value.Items {
			node.Content = append(node.Content, yamlNode(item))
		}
	case cfn.String:
		node.Tag, node.Value = "!!str", value.Text
		// CloudFormation reads YAML 1.1, in which OFF is false. Quotes also keep a text with line breaks on one line.
		if !parse.Scalar(value.Text, cfn.Pos{}).Is(cfn.String) || strings.ContainsAny(value.Text, "\r\n") {
			node.Style = yaml.DoubleQuotedStyle
		}
	case cfn.Null:
		node.Value = "null"
	default:
	}
	return node
}
