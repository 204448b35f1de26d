package sam

import (
	"cmp"
	"maps"
	"slices"

	"github.com/cfngate/cfngate/internal/cfn"
)

// maxOperands is CloudFormation's limit on the conditions of one Fn::Or.
const maxOperands = 10

// expandImplicitAPIs creates the APIs of the events that name none.
func (x *expander) expandImplicitAPIs(authored, globals map[string]*cfn.Node) {
	for _, kind := range []apiKind{restKind, httpKind} {
		routes := x.routes[kind.implicit]
		if len(routes) == 0 || x.err != nil {
			continue
		}
		pos := routes[0].pos
		if x.written[kind.implicit] != nil {
			types := []string{kind.service, permissionType, recordsType}
			x.addGap(kind.implicit, pos, "the API that SAM puts in place of "+kind.implicit, types)
			continue
		}
		var users []*source
		for _, route := range routes {
			users = append(users, route.source)
		}
		properties := object{}
		if kind == restKind {
			properties["StageName"] = "Prod"
		}
		if tags := x.propagatedToAPI(routes, kind, authored, globals); tags != nil {
			properties.with(object{"Tags": tags, "PropagateTags": true})
		}
		attributes := x.implicitAttributes(users, kind.implicit+"Condition", pos)
		resource := x.inherit(build(attributes.with(object{"Properties": properties}), pos), globals[kind.name])
		samTypes[kind.name].expand(x.openImplicit(kind.implicit, resource))
	}
}

// propagatedToAPI returns the tags that PropagateTags gives to an implicit API. Here SAM takes a resource's own
// tags in place of those in Globals, and not together with them.
func (x *expander) propagatedToAPI(routes []route, kind apiKind, authored, globals map[string]*cfn.Node) *cfn.Node {
	var tags *cfn.Node
	for _, r := range routes {
		setting := func(key string) *cfn.Node {
			return cmp.Or(present(authored[r.id].Get("Properties").Get(key)), present(globals[r.kind].Get(key)))
		}
		if r.node.Get(kind.key) == nil && setting("PropagateTags") != nil {
			tags = x.merge(tags, setting("Tags"), 1)
		}
	}
	return tags
}

// openImplicit returns the properties of a resource that SAM adds on behalf of several.
func (x *expander) openImplicit(id string, resource *cfn.Node) *settings {
	from := &source{expander: x, id: id, resource: resource, isImplicit: true}
	return from.read(id, resource.Pos, resource.Get("Properties"), nil)
}

// sharedAttributes returns the attributes of a resource that serves several: it exists if any of
// them does, under a new condition of the given name, and is retained if any of them is.
func (x *expander) sharedAttributes(users []*source, condition string, pos cfn.Pos) object {
	attributes := object{}
	conditions := conditionsOf(users)
	if conditions != nil {
		x.conditions[condition] = build(anyOf(conditions), pos)
		attributes["Condition"] = condition
	}
	for _, name := range []string{"DeletionPolicy", "UpdateReplacePolicy"} {
		var strongest *cfn.Node
		for _, user := range users {
			policy := user.resource.Get(name)
			if policy != nil && !policy.IsScalar() {
				policy = unknown("the "+name+" that SAM derives from that of "+user.id, policy.Pos, policy)
			}
			if policyStrength(policy) > policyStrength(strongest) {
				strongest = policy
			}
		}
		attributes[name] = strongest
	}
	return attributes
}

// implicitAttributes is sharedAttributes where SAM adds no condition if all the users have the same one.
func (x *expander) implicitAttributes(users []*source, condition string, pos cfn.Pos) object {
	attributes := x.sharedAttributes(users, condition, pos)
	if names := conditionsOf(users); len(names) == 1 {
		delete(x.conditions, condition)
		attributes["Condition"] = names[0]
	}
	return attributes
}

func policyStrength(policy *cfn.Node) int {
	if policy.Is(cfn.Unknown) {
		return 3
	}
	return map[string]int{"Delete": 1, "Snapshot": 2, "Retain": 4}[policy.Scalar()]
}

// conditionsOf returns the names of the resources' conditions, or nil if any resource has none.
func conditionsOf(users []*source) []string {
	names := map[string]bool{}
	for _, user := range users {
		name := user.resource.Get("Condition").Scalar()
		if name == "" {
			return nil
		}
		names[name] = true
	}
	return slices.Sorted(maps.Keys(names))
}

func anyOf(names []string) any {
	var operands list
	for _, name := range names {
		operands = append(operands, object{"Condition": name})
	}
	for len(operands) > 1 {
		var grouped list
		for group := range slices.Chunk(operands, maxOperands) {
			if len(group) == 1 {
				grouped = append(grouped, group[0])
			} else {
				grouped = append(grouped, object{"Fn::Or": group})
			}
		}
		operands = grouped
	}
	return operands[0]
}
