package refactor

import (
	"maps"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/change"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cfn/stack"
	"github.com/cfngate/cfngate/internal/eval/redact"
)

// member is one resolved stack. A nested one is named after those that lead to it: app/Network.
type member struct {
	*stack.Stack
	name     string
	template *Template
	ids      []string
}

func (m *member) isNested() bool { return len(m.Path) > 0 }

func (m *member) at(pos cfn.Pos) change.Position { return change.Position{File: m.File, Pos: pos} }

func memberName(root string, path []string) string {
	return strings.Join(append([]string{root}, path...), "/")
}

// offerName is what another stack asks for: an export's name, or stack/Output.
type offerName struct {
	source stack.Source
	name   string
}

// offer is an output. It has no value when two stacks export one name.
type offer struct {
	value *cfn.Node
	by    *member
}

// side is a resolved Folder. An import yields the very value that the exporter's own reference
// does, so a Ref that has become an import compares as equal.
type side struct {
	Folder
	members []*member
	byName  map[string]*member
	// resources holds a choice for one whose condition is undecided.
	resources map[Location]*cfn.Node
	offers    map[offerName]offer
	secrets   *redact.Secrets
}

// resolve reads a Folder in which the resources that origins lists go by their former locations.
func resolve(folder Folder, origins map[Location]Location) (*side, error) {
	s := &side{Folder: folder}
	roots := make([]*stack.Stack, len(folder.Templates))
	asks := make([]bool, len(folder.Templates))
	// Each round carries values one import further.
	for round := range len(roots) + 1 {
		for i := range roots {
			if round > 0 && !asks[i] {
				continue
			}
			var err error
			if roots[i], asks[i], err = s.resolveOne(&folder.Templates[i], origins); err != nil {
				return nil, err
			}
		}
		earlier := s.offers
		s.index(roots)
		if maps.EqualFunc(earlier, s.offers, func(a, b offer) bool { return cfn.Same(a.value, b.value) }) {
			break
		}
	}
	s.secrets = redact.Find(folder.Templates[0].Inputs.Schemas, roots...)
	return s, nil
}

func (s *side) resolveOne(t *Template, origins map[Location]Location) (root *stack.Stack, asks bool, err error) {
	if IsEmpty(t.Written) {
		return &stack.Stack{File: t.Inputs.File, Written: t.Written, Root: t.Written}, false, nil
	}
	inputs := t.Inputs
	inputs.Identify = func(path []string, name string) string {
		return origin(Location{memberName(inputs.StackName, path), name}, origins).String()
	}
	inputs.External = func(source stack.Source, name string) *cfn.Node {
		asks = asks || source != stack.ParameterStore
		offered, isOffered := s.offers[offerName{source, name}]
		if isOffered || t.Inputs.External == nil {
			return offered.value
		}
		return t.Inputs.External(source, name)
	}
	if root, err = stack.Resolve(t.Written, inputs); err != nil {
		return nil, false, redact.ErrorIn(t.Written, inputs.Parameters, inputs.Schemas, diag.InFile(inputs.File, err))
	}
	for _, each := range root.All() {
		if len(each.Errors) > 0 {
			return nil, false, redact.Find(inputs.Schemas, root).Error(each.Errors[0])
		}
	}
	return root, asks, nil
}

// IsEmpty reports whether a template has been left with a Resources section that holds nothing.
func IsEmpty(template *cfn.Node) bool {
	resources := template.Get("Resources")
	return resources.Is(cfn.Null) || resources.Is(cfn.Map) && len(resources.Fields) == 0
}

func origin(location Location, origins map[Location]Location) Location {
	former, hasMoved := origins[location]
	if hasMoved {
		return former
	}
	return location
}

func (s *side) index(roots []*stack.Stack) {
	s.members = nil
	s.byName = map[string]*member{}
	s.resources = map[Location]*cfn.Node{}
	s.offers = map[offerName]offer{}
	for i, root := range roots {
		for _, each := range slices.DeleteFunc(root.All(), func(each *stack.Stack) bool { return each.Elsewhere }) {
			m := &member{
				Stack:    each,
				name:     memberName(s.Templates[i].Inputs.StackName, each.Path),
				template: &s.Templates[i],
			}
			s.members = append(s.members, m)
			s.byName[m.name] = m
			for _, resource := range each.Root.Get("Resources").Entries() {
				m.ids = append(m.ids, resource.Key)
				s.resources[Location{m.name, resource.Key}] = resource.Value
			}
			s.addOffers(m)
		}
	}
}

func (s *side) addOffers(m *member) {
	for _, output := range m.Root.Get("Outputs").Entries() {
		offered := offer{value: output.Value.Get("Value"), by: m}
		s.offers[offerName{stack.StackOutput, m.name + "/" + output.Key}] = offered
		name := output.Value.Get("Export").Get("Name")
		if name.IsScalar() {
			export := offerName{stack.Export, name.Text}
			if _, isTaken := s.offers[export]; isTaken {
				offered.value = nil
			}
			s.offers[export] = offered
		}
	}
}

// locations lists the resources in the order of their files.
func (s *side) locations() (all []Location) {
	for _, m := range s.members {
		for _, id := range m.ids {
			all = append(all, Location{m.name, id})
		}
	}
	return all
}

// resource returns a resource as it is if it deploys.
func (s *side) resource(at Location) *cfn.Node {
	return s.resources[at].WhereItExists()
}

func (s *side) typeOf(at Location) string { return s.resource(at).Get("Type").Scalar() }

func (s *side) position(at Location) change.Position {
	return s.byName[at.Stack].at(s.resource(at).Pos)
}
