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
	return strings.ReplaceAll("\n"+encodeYAML(yamlNode(value), len(step)), "\n", s.lineBreak(after)+margin)
}

func encodeYAML(node *yaml.Node, indent int) string {
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(indent)
	_ = encoder.Encode(node) // File.Apply reads the result back
	return strings.TrimSuffix(text.String(), "\n")
}

func yamlNode(value *cfn.Node) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode, Value: value.Text}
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
		node.Tag = "!!str"
		// CloudFormation reads YAML 1.1, in which OFF is false.
		if !parse.Scalar(value.Text, cfn.Pos{}).Is(cfn.String) || strings.ContainsAny(value.Text, "\r\n") {
			node.Style = yaml.DoubleQuotedStyle
		}
	case cfn.Null:
		node.Value = "null"
	default:
	}
	return node
}
