// Package mutate gives fuzz tests their seeds, and changes documents by structure. A changed byte
// nearly always stops at the parser, while a changed node reaches whatever reads it.
package mutate

import (
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/parse"
)

// Each editBytes of the fuzzer's edits seed one change, so that it can keep some and vary the others.
const (
	editBytes = 4
	maxEdits  = 8
)

// scalars are in JSON.
var scalars = []string{
	`null`, `true`, `false`, `0`, `1`, `-1`, `1.5`, `1e400`, `4294967296`, `99999999999999999999`,
	`""`, `" "`, `"*"`, `"."`, `"a.b"`, `"a,b"`, `"/"`, `"::"`, `"true"`, `"22"`, `"é"`,
	`"${"`, `"${}"`, `"${a.}"`, `"0.0.0.0/0"`, `"::/0"`, `"arn:"`, `"****"`, `"{"`, `"{}"`,
	`"{{resolve:"`, `"{{resolve:ssm:a}}"`, `"{{resolve:secretsmanager:a}}"`, `"{{changeSet:KNOWN_AFTER_APPLY}}"`,
	`"AWS::NoValue"`, `"AWS::Region"`, `"AWS::NotificationARNs"`,
	`"AWS::CloudFormation::Stack"`, `"AWS::CloudFormation::StackSet"`, `"AWS::Serverless::Function"`,
	`"CommaDelimitedList"`,
}

// shapes have an @ for any value, and a # for a word of the document.
var shapes = []string{
	`[]`, `{}`, `[@]`, `[@, @]`, `[[@]]`, `{#: @}`, `[{#: @}]`,
	`{"Ref": #}`, `{"Ref": @}`, `{"Ref": "AWS::NoValue"}`, `{"Condition": #}`,
	`{"Fn::GetAtt": [#, #]}`, `{"Fn::GetAtt": @}`,
	`{"Fn::If": [#, @, @]}`, `{"Fn::If": [#, @, {"Ref": "AWS::NoValue"}]}`, `{"Fn::If": @}`,
	`{"Fn::Sub": @}`, `{"Fn::Sub": ["${a}-${b}", {"a": @, "b": @}]}`,
	`{"Fn::Join": [",", @]}`, `{"Fn::Join": [@, [@, @]]}`,
	`{"Fn::Select": [0, @]}`, `{"Fn::Select": [@, [@, @]]}`, `{"Fn::Split": [",", @]}`, `{"Fn::Split": [@, @]}`,
	`{"Fn::FindInMap": [#, @, @]}`, `{"Fn::FindInMap": [@, @, @, {"DefaultValue": @}]}`,
	`{"Fn::ImportValue": "shared"}`, `{"Fn::ImportValue": @}`, `{"Fn::GetAZs": @}`,
	`{"Fn::GetStackOutput": {"StackName": @, "OutputName": @}}`,
	`{"Fn::Base64": @}`, `{"Fn::Cidr": [@, @, @]}`, `{"Fn::Length": @}`, `{"Fn::ToJsonString": @}`,
	`{"Fn::Equals": [@, @]}`, `{"Fn::And": [@, @]}`, `{"Fn::Or": @}`, `{"Fn::Not": [@]}`,
	`{"Fn::Transform": {"Name": "Macro"}}`,
	`{"Fn::Transform": {"Name": "AWS::Include", "Parameters": {"Location": @}}}`, `{"Fn::Transform": @}`,
	`{"Fn::ForEach::Loop": ["X", ["a", "b"], {"${X}": @}]}`, `{"Fn::ForEach::Loop": [@, @, @]}`,
}

// Apply returns a YAML or JSON document with some of its nodes swapped, dropped, renamed or repeated, as JSON.
// The same edits make the same changes. With none, or when text does not parse, it is returned as it is.
func Apply(text, edits []byte) []byte {
	if len(edits) == 0 {
		return text
	}
	root, err := parse.Document(text)
	if err != nil {
		return text
	}
	for edit := range slices.Chunk(edits[:min(len(edits), editBytes*maxEdits)], editBytes) {
		seed := fnv.New64a()
		_, _ = seed.Write(edit) // a hash never fails
		root = change(root, rand.New(rand.NewPCG(seed.Sum64(), 0)))
	}
	return root.AppendJSON(nil)
}

// mutator makes one change, of parts of the document itself where it can, so that names still refer to something.
type mutator struct {
	*rand.Rand
	nodes  []*cfn.Node
	words  []string
	target *cfn.Node
}

func change(root *cfn.Node, random *rand.Rand) *cfn.Node {
	m := &mutator{Rand: random, words: []string{"Missing"}}
	root.Walk(func(node *cfn.Node) bool {
		m.nodes = append(m.nodes, node)
		for _, field := range node.Entries() {
			m.words = append(m.words, field.Key)
		}
		return true
	})
	m.target = pick(m, m.nodes)
	return m.replace("", root)
}

func pick[T any](m *mutator, from []T) T { return from[m.IntN(len(from))] }

func (m *mutator) replace(_ string, node *cfn.Node) *cfn.Node {
	if node != m.target {
		return node.Rebuild(m.replace)
	}
	// Payloads, change contexts and StackSets carry documents in strings.
	inner, err := parse.Document([]byte(node.Text))
	if err == nil && inner.Is(cfn.Map) && m.IntN(8) > 0 {
		return cfn.NewString(change(inner, m.Rand).JSON(), node.Pos)
	}
	keeps := m.IntN(2) == 0
	switch {
	case keeps && len(node.Fields) > 0:
		return m.editMap(node)
	case keeps && len(node.Items) > 0:
		at := m.IntN(len(node.Items))
		droppedOrDoubled := slices.Repeat(node.Items[at:at+1], 2*m.IntN(2))
		return cfn.NewList(node.Pos, slices.Concat(node.Items[:at], droppedOrDoubled, node.Items[at+1:])...)
	}
	if value, err := parse.JSON([]byte(m.value(2))); err == nil {
		return value
	}
	return node
}

func (m *mutator) editMap(node *cfn.Node) *cfn.Node {
	field := pick(m, node.Fields)
	switch m.IntN(4) {
	case 0:
		return node.With(pick(m, m.words), field.Value)
	case 1:
		return node.With(field.Key, nil).With(pick(m, m.words), field.Value)
	default:
		return node.With(field.Key, nil)
	}
}

func (m *mutator) word() string { return cfn.NewString(pick(m, m.words), cfn.Pos{}).JSON() }

// value returns JSON.
func (m *mutator) value(depth int) string {
	choice := m.IntN(10)
	switch {
	case choice < 5 && depth > 0:
		var text strings.Builder
		for _, character := range pick(m, shapes) {
			switch character {
			case '@':
				text.WriteString(pick(m, []string{m.target.JSON(), m.value(depth - 1)}))
			case '#':
				text.WriteString(m.word())
			default:
				text.WriteRune(character)
			}
		}
		return text.String()
	case choice == 5:
		return "null"
	case choice == 6:
		return m.word()
	case choice == 7:
		return pick(m, m.nodes).JSON()
	default:
		return pick(m, scalars)
	}
}
