package stack

import (
	"maps"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
	"github.com/cfngate/cfngate/internal/cfn/parse"
)

// lookup is one Fn::FindInMap under way.
type lookup struct {
	*resolver
	written *cfn.Node
	// options holds DefaultValue. Without that key in it, the default is AWS::NoValue.
	options *cfn.Node
}

// missingEntryError says that a mapping has no entry for this Region, account or parameter value.
type missingEntryError struct{ error }

func (e missingEntryError) Unwrap() error { return e.error }

// entry returns what a table holds for a key. It also finds the key True for the value true,
// since YAML 1.1 types a value and not a key.
func entry(table *cfn.Node, key string) *cfn.Node {
	if value := table.Get(key); value != nil {
		return value
	}
	for _, field := range table.Entries() {
		if typed := parse.Scalar(field.Key, field.Pos); typed.IsScalar() && typed.Text == key {
			return field.Value
		}
	}
	return nil
}

func (r *resolver) findInMap(arguments *cfn.Node, pos cfn.Pos) (*cfn.Node, error) {
	call, ok := intrinsic.FindInMapArguments(arguments)
	options := arguments.Child(cfn.Index(3))
	if !ok || len(arguments.Items) > 4 || options != nil && !options.Is(cfn.Map) {
		return nil, diag.Errorf(pos, "Fn::FindInMap takes a mapping's name and two keys")
	}
	l := lookup{resolver: r, written: cfn.NewCall(intrinsic.FindInMap, arguments, pos), options: options}
	name := call.Keys[0]
	r.noteReference(ToMapping, name.Text, "", pos)
	if name.IsScalar() && r.mappings[name.Text] != nil {
		return l.descend(r.mappings[name.Text], call.Keys[1:], cfn.PathOf(name.Text))
	}
	return l.descend(r.template.Get("Mappings"), call.Keys, nil)
}

// descend follows the remaining keys into the table, to which path has led from Mappings.
func (l lookup) descend(table *cfn.Node, keys []*cfn.Node, path cfn.Path) (*cfn.Node, error) {
	pos := l.written.Pos
	if len(keys) == 0 {
		value, err := l.moved(withUnknownCalls(table), pos)
		return withOrigin(value, &cfn.Origin{Text: "mapping " + path.String()}), err
	}
	if at := slices.IndexFunc(table.Entries(), isFunction); at >= 0 {
		return leftToMacro(l.written, table.Fields[at]), nil
	}
	key := keys[0]
	next := func(name string) (*cfn.Node, error) {
		if value := entry(table, name); value != nil {
			return l.descend(value, keys[1:], path.Append(cfn.Key(name)))
		}
		return l.missing(table, name, path)
	}
	if !key.Is(cfn.Unknown) {
		return next(key.Text)
	}
	// The deployment fails unless the key is one of the table's, so those are all there is to try.
	names := slices.Sorted(maps.Keys(table.ByKey()))
	names = slices.DeleteFunc(names, func(name string) bool { return !cfn.CouldEqual(key.Symbolic.Parts, name) })
	if l.options != nil || len(names) == 0 {
		names = append(names, cfn.Display(key.Symbolic.Parts))
	}
	options, err := l.viable(len(names), func(option int) (*cfn.Node, error) { return next(names[option]) })
	if err != nil {
		return nil, err
	}
	chooser := cfn.Derive(strings.Join(names, ","), key)
	chooser.EndsWithRest = l.options != nil
	for _, name := range names {
		chooser.Labels = append(chooser.Labels, chooser.Name+" gives '"+name+"'")
	}
	return newChoice(cfn.Symbolic{Chooser: chooser, Options: options, Written: l.written}, pos), nil
}

func isFunction(field cfn.Field) bool { return intrinsic.IsName(field.Key) }

// withUnknownCalls makes an unknown of each function in a mapping's value, since only a transform can evaluate it.
func withUnknownCalls(value *cfn.Node) *cfn.Node {
	if at := slices.IndexFunc(value.Fields, isFunction); at >= 0 {
		return leftToMacro(value, value.Fields[at])
	}
	return value.Rebuild(func(_ string, child *cfn.Node) *cfn.Node { return withUnknownCalls(child) })
}

func (l lookup) missing(table *cfn.Node, key string, path cfn.Path) (*cfn.Node, error) {
	suggestion := func() string { return diag.Suggest(key, slices.Collect(maps.Keys(table.ByKey()))) }
	switch {
	case len(path) == 0 && l.hasMacro:
		return leftToMacro(l.written, cfn.Field{Key: "a transform"}), nil
	case len(path) == 0:
		return nil, diag.Errorf(l.written.Pos, "there is no mapping named %s%s", key, suggestion())
	case l.options != nil:
		return l.options.Get("DefaultValue"), nil
	case isSecret(l.written):
		return nil, diag.Errorf(l.written.Pos, "a mapping has no key for the value of a NoEcho parameter")
	default:
		err := diag.Errorf(l.written.Pos, "mapping %s has no key %q%s", path, key, suggestion())
		return nil, missingEntryError{err}
	}
}
