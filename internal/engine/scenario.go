package engine

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/cfngate/cfngate/internal/syntax"
)

// Scenario is one way that the unknown values could turn out. A question that the known facts do
// not answer is a fork: this Scenario takes one branch, and the Check is run again for the others.
type Scenario struct {
	footprint
	// script holds the branch to take for some questions; the others take branch 0.
	script    map[string]int
	forks     []fork
	taken     map[string]int
	assumed   map[string]*syntax.Node
	intervals map[string]interval
	// abandoned are the unknowns that were used in a way that cannot be explored.
	abandoned []*syntax.Node
	veil      *veil
	// keepsDefaults is set when parameters that have defaults are not tried with other values.
	keepsDefaults bool
}

type fork struct {
	question         string
	branch, branches int
	holes            []*syntax.Hole
	// labels, if any, say what each branch means.
	labels []string
}

func (s *Scenario) choose(f fork) int {
	s.noteAsk(f.question)
	if branch, asked := s.taken[f.question]; asked {
		return branch
	}
	f.branch = s.script[f.question]
	s.forks = append(s.forks, f)
	return s.take(f.question, f.branch)
}

func (s *Scenario) ask(question string, about ...*syntax.Node) bool {
	return s.choose(fork{question: question, branches: 2, holes: syntax.NewList(syntax.Pos{}, about...).Holes()}) == 1
}

// askEqual forks on whether an unknown has a value.
func (s *Scenario) askEqual(unknown, value *syntax.Node) bool {
	name, text := strings.Trim(syntax.Display(unknown.Open.Parts), "<>"), "'"+syntax.Display(value.TextParts())+"'"
	if len(unknown.Open.Parts) > 1 {
		name = "'" + syntax.Display(unknown.Open.Parts) + "'"
	}
	return s.choose(fork{
		question: unknown.Open.Key() + "?=" + spell(value), branches: 2, holes: syntax.NewList(syntax.Pos{}, unknown, value).Holes(),
		labels: []string{name + " is not " + text, name + " is " + text},
	}) == 1
}

func (s *Scenario) take(question string, branch int) int {
	if s.taken == nil {
		s.taken = map[string]int{}
	}
	s.taken[question] = branch
	return branch
}

func (s *Scenario) pick(choice *syntax.Open) int {
	switch {
	case s.keepsDefaults && choice.Chooser.AnyDeploys:
		return s.take(choice.Chooser.Key, 0)
	case choice.Compared == nil:
		return s.choose(fork{question: choice.Chooser.Key, branches: len(choice.Options), holes: []*syntax.Hole{choice.Chooser}, labels: choice.Chooser.Labels})
	case s.Equal(choice.Compared[0], choice.Compared[1]):
		return s.take(choice.Chooser.Key, 1)
	default:
		return s.take(choice.Chooser.Key, 0)
	}
}

func (s *Scenario) pickUnlessVeiled(choice *syntax.Open) int {
	if s.veil.covers(choice) {
		return -1
	}
	return s.pick(choice)
}

// settle takes a branch of every choice in node. An unknown Bool is a choice too.
func (s *Scenario) settle(node *syntax.Node) *syntax.Node {
	switch node = node.Pick(s.pickUnlessVeiled); {
	case node == nil:
		return nil
	case node.IsChoice():
		return s.veil.over(node)
	case node.WillBe(syntax.Bool):
		settled := syntax.NewBool(s.askEqual(node, syntax.NewBool(true, node.Pos)), node.Pos)
		settled.Origin = node.Origin
		return settled
	default:
		return node.Rebuild(func(_ string, child *syntax.Node) *syntax.Node { return s.settle(child) })
	}
}

// Guess forks on a yes-or-no question about an unknown. The same question gets the same answer.
func (s *Scenario) Guess(unknown *syntax.Node, question string) bool {
	return s.ask(unknown.Open.Key()+"?"+question, unknown)
}

// Abandon records that the verdict may depend on the unknown in a way that cannot be explored.
func (s *Scenario) Abandon(unknown *syntax.Node) {
	if !slices.Contains(s.abandoned, unknown) {
		s.abandoned = append(s.abandoned, unknown)
	}
}

// Assumed returns the value that this Scenario has taken node to be, or else node.
func (s *Scenario) Assumed(node *syntax.Node) *syntax.Node {
	for len(s.assumed) > 0 && node.Is(syntax.Unknown) {
		value := s.assumed[assumptionKey(node)]
		if value == nil {
			break
		}
		node = value
	}
	return node
}

func assumptionKey(unknown *syntax.Node) string {
	return strconv.Itoa(int(unknown.Open.Type)) + unknown.Open.Key()
}

// Equal answers whether two scalars, either of which may be unknown, are equal.
func (s *Scenario) Equal(a, b *syntax.Node) bool {
	a, b = s.Assumed(a), s.Assumed(b)
	if b.Is(syntax.Unknown) && (!a.Is(syntax.Unknown) || givesWay(b.Open.Key(), a.Open.Key())) {
		a, b = b, a
	}
	switch {
	case !a.Is(syntax.Unknown):
		return a.Kind == b.Kind && (a.Text == b.Text || a.Kind == syntax.Number && a.Float() == b.Float())
	case b.Is(syntax.Unknown) && a.Open.Key() == b.Open.Key():
		return true
	case a.Open.Spelling != nil && strings.Contains(b.Text, "{{resolve:"):
		return a.Open.Written.Scalar() == b.Text
	case b.Is(syntax.Number) && !s.interval(a).holds(b.Float()):
		s.leanOn(a)
		return false
	case !couldEqual(a, b) || !s.askEqual(a, b):
		return false
	}
	// A list stands for any one of its items, so it neither takes a value nor gives one.
	if !a.WillBe(syntax.List) && !b.WillBe(syntax.List) {
		if s.assumed == nil {
			s.assumed = map[string]*syntax.Node{}
		}
		s.assumed[assumptionKey(a)] = b
	}
	return true
}

// givesWay picks which of two equal unknowns is taken to be the other. What is computed from a value has
// the longer key, and putting it in that value's place would compute it again without end.
func givesWay(key, other string) bool {
	return len(key) > len(other) || len(key) == len(other) && key < other
}

func spell(node *syntax.Node) string {
	if node.Is(syntax.Unknown) {
		return node.Open.Key()
	}
	return node.Text
}

// manyValues is the size past which membership is one fork, and not one for each value.
const manyValues = 8

// OneOf answers whether a scalar equals one of values or matches one of the regular expressions.
func (s *Scenario) OneOf(node *syntax.Node, values []*syntax.Node, patterns []string) bool {
	if node = s.Assumed(node); node.Is(syntax.Unknown) {
		values = slices.DeleteFunc(slices.Clone(values), func(value *syntax.Node) bool {
			return node.Open.Spelling == nil && !couldEqual(node, value)
		})
	}
	var open []string
	if node.Is(syntax.Unknown) && len(values) > manyValues && !slices.ContainsFunc(values, isUnknown) {
		open = append(open, syntax.NewList(node.Pos, values...).JSON())
	} else if slices.ContainsFunc(values, func(value *syntax.Node) bool { return s.Equal(node, value) }) {
		return true
	}
	for _, pattern := range patterns {
		switch may, must := matches(node, pattern); {
		case must:
			return true
		case may:
			open = append(open, pattern)
		}
	}
	return len(open) > 0 && s.ask(spell(node)+"?~"+strings.Join(open, "\x00"), node)
}

func isUnknown(node *syntax.Node) bool { return node.Is(syntax.Unknown) }

// Is answers whether an unknown will be of the given kind.
func (s *Scenario) Is(unknown *syntax.Node, kind syntax.Kind) bool {
	if unknown.Open.Type == syntax.Null {
		return s.Guess(unknown, "is"+strconv.Itoa(int(kind)))
	}
	return unknown.Open.Type == kind
}

// couldEqual reports whether the known part of an unknown leaves room for the value.
func couldEqual(unknown, value *syntax.Node) bool {
	kind := unknown.Open.Type
	switch {
	case isUnknown(value):
		return !areDistinctIDs(unknown.Open.Parts, value.Open.Parts)
	case !value.IsScalar():
		return kind == syntax.Null
	case kind != value.Kind && kind != syntax.Null && kind != syntax.List:
		return false
	default:
		return syntax.CouldSpell(unknown.Open.Parts, value.Text)
	}
}

// areDistinctIDs reports whether two texts are identifiers that AWS makes for different resources.
func areDistinctIDs(a, b []syntax.Part) bool {
	owner := func(parts []syntax.Part) string {
		return cmp.Or(parts[len(parts)-1].Hole, &syntax.Hole{}).Resource
	}
	return a[len(a)-1].Hole.Differs(b[len(b)-1].Hole) || owner(a) != "" && owner(b) != "" && owner(a) != owner(b)
}

// IsOpen reports whether anything has been assumed of an unknown, or given up on.
func (s *Scenario) IsOpen() bool { return len(s.forks)+len(s.abandoned) > 0 }

// replay picks what the Scenario has picked, without forking on anything new.
func (s *Scenario) replay(choice *syntax.Open) int {
	if branch, taken := s.taken[choice.Chooser.Key]; taken {
		return branch
	}
	return -1
}

// HasAbandoned reports whether Abandon has been called.
func (s *Scenario) HasAbandoned() bool { return len(s.abandoned) > 0 }

// IsResourceReference reports whether an unknown is a Ref or Fn::GetAtt of a resource, which stays a mapping to any rule that asks.
func IsResourceReference(node *syntax.Node) bool {
	return isUnknown(node) && (node.Open.Written.Get("Fn::GetAtt") != nil ||
		node.Open.Written.Get("Ref") != nil && slices.ContainsFunc(node.Holes(), func(hole *syntax.Hole) bool { return hole.Resource != "" }))
}
