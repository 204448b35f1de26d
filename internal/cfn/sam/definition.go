package sam

import (
	"regexp"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
)

const (
	extension      = "x-amazon-apigateway-"
	anyMethod      = extension + "any-method"
	integrationKey = extension + "integration"
	iamAuthorizer  = "AWS_IAM"
)

var version3 = regexp.MustCompile(`^3(\.\d){1,2}$`)

// definition is the OpenAPI document of an API while SAM edits it. Its nodes are its own, and change in place.
type definition struct {
	api  *settings
	root *cfn.Node
	// isManaged is set when SAM starts the document itself.
	isManaged bool
	// isOpen is set once an edit rests on something that cannot be read. The whole document is then unknown.
	isOpen bool
	byPath map[string]*cfn.Node
	// statements holds the JSON of each statement of the resource policy.
	statements map[string]bool
}

// openDefinition returns the document that the API comes with, or else a new one under the given version key.
func openDefinition(s *settings, versionKey, version string) *definition {
	d := &definition{api: s, statements: map[string]bool{}}
	if body := s.nonEmpty("DefinitionBody"); body != nil {
		d.root = cloned(body)
		return d
	}
	d.isManaged = true
	d.root = s.build(skeleton(versionKey, version))
	return d
}

func skeleton(versionKey, version string) object {
	info := object{"version": "1.0", "title": ref("AWS::StackName")}
	return object{versionKey: version, "info": info, "paths": object{}}
}

// body returns the finished document.
func (d *definition) body() any {
	s := d.api
	if !d.isOpen {
		s.countNodes(d.root)
		return firstOf(inPlaceOf(s.field("DefinitionBody"), d.root), d.root)
	}
	inputs := []*cfn.Node{s.build(object{"api": s.node})}
	for _, route := range s.routes[s.id] {
		inputs = append(inputs, s.build(list{route.target.id, route.node}))
	}
	return unknown("the OpenAPI document that SAM writes for "+s.id, s.positionedAt("DefinitionBody").pos, inputs...)
}

func cloned(node *cfn.Node) *cfn.Node {
	if node == nil {
		return nil
	}
	clone := new(*node)
	clone.Items, clone.Fields = slices.Clone(node.Items), slices.Clone(node.Fields)
	for i, item := range clone.Items {
		clone.Items[i] = cloned(item)
	}
	for i, field := range clone.Fields {
		clone.Fields[i].Value = cloned(field.Value)
	}
	return clone
}

// mapping returns a value that SAM looks into, or nil if it is absent or cannot be read.
func (d *definition) mapping(value *cfn.Node) *cfn.Node {
	if isMapping(value) && !isLeftToMacro(value) {
		return value
	}
	d.isOpen = d.isOpen || !value.IsAbsent()
	return nil
}

// items is mapping for a list.
func (d *definition) items(value *cfn.Node) []*cfn.Node {
	d.isOpen = d.isOpen || !value.IsAbsent() && !value.Is(cfn.List)
	return value.Elements()
}

// decisive returns a value on which SAM decides something, as it reaches SAM.
func (d *definition) decisive(value *cfn.Node) *cfn.Node {
	value = d.api.received(value)
	d.isOpen = d.isOpen || value.Is(cfn.Unknown) || isLeftToMacro(value) || value != nil && value.Secret
	if value.IsAbsent() {
		return nil
	}
	return value
}

// filled is decisive for a place where SAM fills in a parameter.
func (d *definition) filled(value *cfn.Node) *cfn.Node {
	if d.api.isParameter(value) {
		value = d.api.resolve(value)
	}
	return d.decisive(value)
}

// text returns a value that SAM takes only as a text, or "".
func (d *definition) text(value *cfn.Node) string {
	d.isOpen = d.isOpen || value != nil && !value.Is(cfn.String)
	return value.Scalar()
}

// put sets an entry of one of the document's mappings. Nil removes it.
func (d *definition) put(parent *cfn.Node, key string, value any) {
	if d.mapping(parent) == nil {
		return
	}
	child := build(value, parent.Pos)
	i := slices.IndexFunc(parent.Fields, func(field cfn.Field) bool { return field.Key == key })
	switch {
	case child == nil && i >= 0:
		parent.Fields = slices.Delete(parent.Fields, i, i+1)
	case child == nil:
	case i >= 0:
		parent.Fields[i].Value = child
	default:
		parent.Fields = append(parent.Fields, cfn.Field{Key: key, Pos: child.Pos, Value: child})
	}
}

// within returns the mapping under a key, which it creates if need be.
func (d *definition) within(parent *cfn.Node, key string) *cfn.Node {
	if parent.Get(key).IsAbsent() {
		d.put(parent, key, object{})
	}
	return d.mapping(parent.Get(key))
}

// push adds to the list under a key.
func (d *definition) push(parent *cfn.Node, key string, value any) {
	if d.mapping(parent) != nil {
		items := append(d.items(parent.Get(key)), build(value, parent.Pos))
		d.put(parent, key, cfn.NewList(items[0].Pos, items...))
	}
}

// branches returns the mappings that a path or an operation can be: itself, or those of an Fn::If.
func (d *definition) branches(value *cfn.Node) []*cfn.Node {
	_, options := ifParts(value)
	if options == nil {
		options = []*cfn.Node{value}
	}
	var found []*cfn.Node
	for _, option := range options {
		if !intrinsic.IsNoValue(option) && d.mapping(option) != nil {
			found = append(found, option)
		}
	}
	return found
}

// paths returns the mapping of paths, without which SAM edits no document.
func (d *definition) paths() *cfn.Node {
	paths := d.mapping(d.mapping(d.root).Get("paths"))
	if paths == nil || !isSet(d.root.Get("swagger")) && !d.isVersion3() {
		d.isOpen = true
		return cfn.NewMap(d.root.Pos)
	}
	return paths
}

func (d *definition) isVersion3() bool { return version3.MatchString(d.root.Get("openapi").Scalar()) }

// path returns the entry of a path, which it creates at pos if need be.
func (d *definition) path(name string, pos cfn.Pos) *cfn.Node {
	if d.byPath == nil {
		d.byPath = map[string]*cfn.Node{}
		for _, field := range d.paths().Fields {
			d.byPath[field.Key] = field.Value
		}
	}
	if d.byPath[name] == nil {
		d.byPath[name] = cfn.NewMap(pos)
		// Only the first call needs the checks of paths, which take time.
		if paths := d.root.Get("paths"); !d.isOpen {
			paths.Fields = append(paths.Fields, cfn.Field{Key: name, Pos: pos, Value: d.byPath[name]})
		}
	}
	return d.byPath[name]
}

// address is the place of an event's operation in the document.
type address struct{ path, method string }

func (d *definition) addressOf(r route) address {
	path, method := d.text(d.decisive(r.get("Path"))), strings.ToLower(d.text(d.decisive(r.get("Method"))))
	if path == "" && method == "" {
		return address{defaultRoute, anyMethod}
	}
	if method == "any" {
		method = anyMethod
	}
	return address{path, method}
}

// declareRoutes gives a document that SAM manages an empty operation for each event. A path whose events all have
// conditions exists only when one of them holds.
func (d *definition) declareRoutes() {
	if !d.isManaged {
		return
	}
	users := map[string][]*source{}
	for _, r := range d.api.routes[d.api.id] {
		at := d.addressOf(r)
		d.put(d.path(at.path, r.pos), at.method, r.build(object{}))
		users[at.path] = append(users[at.path], r.source)
	}
	paths := d.paths()
	for i, path := range paths.Fields {
		conditions := conditionsOf(users[path.Key])
		if conditions == nil {
			continue
		}
		name := conditions[0]
		if len(conditions) > 1 {
			spelled := strings.NewReplacer("/", "SLASH", "{", "OB", "}", "CB").Replace(path.Key)
			name = d.api.id + spelled + "PathCondition"
			d.api.conditions[name] = build(anyOf(conditions), path.Pos)
		}
		paths.Fields[i].Value = build(choose(name, path.Value, noValue()), path.Pos)
		d.byPath[path.Key] = paths.Fields[i].Value
	}
}

// operations returns the forms of an operation that have an integration.
func (d *definition) operations(at address) []*cfn.Node {
	if d.byPath == nil {
		d.byPath = d.paths().ByKey()
	}
	var found []*cfn.Node
	for _, item := range d.branches(d.byPath[at.path]) {
		found = append(found, d.integrated(item.Get(at.method))...)
	}
	return found
}

func (d *definition) integrated(operation *cfn.Node) []*cfn.Node {
	lacksIntegration := func(form *cfn.Node) bool { return !isSet(form.Get(integrationKey)) }
	return slices.DeleteFunc(d.branches(operation), lacksIntegration)
}

// eachOperation visits every operation that has an integration.
func (d *definition) eachOperation(visit func(method string, operation *cfn.Node)) {
	for _, path := range d.paths().Fields {
		for _, item := range d.branches(path.Value) {
			for _, field := range item.Fields {
				if slices.Contains([]string{"summary", "description", "parameters"}, field.Key) {
					continue
				}
				for _, operation := range d.integrated(field.Value) {
					visit(strings.ToLower(field.Key), operation)
				}
			}
		}
	}
}

// integrate points an operation at the event's target, under the target's condition. The operation gets the
// entries of defaults that it lacks.
func (d *definition) integrate(r route, at address, integration, defaults object) {
	condition := r.resource.Get("Condition")
	if condition != nil {
		integration["uri"] = choose(condition, integration["uri"], noValue())
	}
	for _, item := range d.branches(d.path(at.path, r.pos)) {
		if item.Get(at.method).IsAbsent() {
			d.put(item, at.method, r.build(object{}))
		}
		operation := item.Get(at.method)
		d.put(operation, integrationKey, r.build(integration))
		for _, field := range r.build(defaults).Fields {
			if operation.Get(field.Key) == nil {
				d.put(operation, field.Key, field.Value)
			}
		}
		if condition != nil {
			d.put(item, at.method, r.build(choose(condition, operation, noValue())))
		}
	}
}

// configure sets an entry of an operation's integration, if the value is set.
func (d *definition) configure(at address, key string, value *cfn.Node) {
	if isSet(value) {
		for _, operation := range d.operations(at) {
			d.put(operation.Get(integrationKey), key, value)
		}
	}
}

// disableDefaultEndpoint writes DisableExecuteApiEndpoint, whose place depends on the version.
func (d *definition) disableDefaultEndpoint() {
	value := d.api.get("DisableExecuteApiEndpoint")
	if value == nil {
		return
	}
	holders := []*cfn.Node{d.root}
	if d.isVersion3() {
		if d.root.Get("servers") == nil {
			d.put(d.root, "servers", list{object{}})
		}
		holders = d.items(d.root.Get("servers"))
	}
	for _, holder := range holders {
		d.put(d.within(holder, extension+"endpoint-configuration"), "disableExecuteApiEndpoint", value)
	}
}

// invocationURI writes the address at which API Gateway invokes a function, for an Fn::Sub.
func invocationURI(partition, function string) string {
	return "arn:" + partition + ":apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${" + function +
		"}/invocations"
}

// variable returns the name of a function's ARN in an Fn::Sub.
func (t *target) variable() string {
	if t.arn[intrinsic.Ref] != nil {
		return t.id
	}
	return t.id + ".Arn"
}
