package stack

import (
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/base/hint"
	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
	"github.com/cfngate/cfngate/internal/cfn/secret"
)

// fromDefault starts the origin of a value that a parameter has for want of another.
const fromDefault = "default of parameter "

// parameter is one entry of the Parameters section.
type parameter struct {
	*cfn.Node
	name   string
	keyPos cfn.Pos
	secret bool
}

func (r *resolver) readParameters() error {
	section := r.template.Get("Parameters")
	r.parameters = make(map[string]*cfn.Node, len(section.Entries()))
	for _, field := range section.Entries() {
		if !field.Value.Is(cfn.Map) {
			if r.isRewritten {
				continue
			}
			return diag.Errorf(field.Pos, "parameter %s must be a mapping with a Type", field.Key)
		}
		p := parameter{Node: field.Value, name: field.Key, keyPos: field.Pos}
		p.secret = p.isDeclaredSecret()
		text, isSupplied := r.inputs.Parameters[p.name]
		// AWS shows a NoEcho value as stars.
		if !isSupplied || text == secret.Stars && !r.inputs.UseDefaults {
			r.parameters[p.name] = r.passedValue(p, r.passed, func() *cfn.Node { return r.unsupplied(p) })
			continue
		}
		if r.inputs.UseDefaults {
			if err := p.checkSupplied(text); err != nil {
				return err
			}
		}
		r.parameters[p.name] = r.supplied(p, text, "parameter "+p.name)
	}
	return nil
}

// supplied returns the parameter's value when it is given text.
func (r *resolver) supplied(p parameter, text, origin string) *cfn.Node {
	if p.isStoreEntry() {
		// The text only names the entry that holds the value.
		entry := r.inputs.external(ParameterStore, cfn.NewString(text, p.Pos))
		if !entry.IsScalar() {
			return p.unknown(storeSymbol(text + ", for parameter " + p.name))
		}
		origin = "Parameter Store entry " + text
		text = entry.Text
		p.secret = p.secret || entry.Secret
	}
	// Ref gives text even for a Number, so only a schema makes a number of it.
	scalar := func(text string) *cfn.Node {
		node := cfn.NewString(text, p.Pos)
		node.Secret = p.secret
		if p.secret {
			r.stack.Secrets = append(r.stack.Secrets, text)
		}
		return node
	}
	node := scalar(text)
	if p.isList() {
		node = cfn.NewList(p.Pos)
		for _, item := range p.items(text) {
			node.Items = append(node.Items, scalar(item))
		}
	}
	node.Origin = &cfn.Origin{Text: origin, Reference: p.reference()}
	return node
}

// isDeclaredSecret goes by NoEcho and by the name. CreateSecret, with its AllowedValues, is a switch and no secret.
func (p parameter) isDeclaredSecret() bool {
	fallback := p.Get("Default").Scalar()
	isSwitch := p.Get("AllowedValues") != nil || fallback == "true" || fallback == "false"
	return secret.IsNoEcho(p.Node) || secret.IsName(p.name) && p.kind() == "String" && !isSwitch
}

func storeSymbol(entry string) *cfn.Symbol {
	return &cfn.Symbol{
		Key:    entry,
		Name:   "Parameter Store entry " + entry,
		Supply: supplyValues,
		Allows: isNotEmpty,
		Reread: true,
	}
}

func isNotEmpty(text string) bool { return text != "" }

// unsupplied returns the parameter's value when it is given none.
func (r *resolver) unsupplied(p parameter) *cfn.Node {
	symbol := &cfn.Symbol{
		Key:    r.key(p.name),
		Name:   "parameter " + p.name,
		Supply: hint.GiveParameter("pass %s", p.name),
	}
	if len(r.path) > 0 {
		symbol.Supply = hint.Text("pass " + p.name + " in the Parameters of " + r.path[len(r.path)-1])
	}
	fallback := p.Get("Default")
	allowed := p.Get("AllowedValues").Texts()
	hasDefault := r.inputs.UseDefaults && fallback != nil && fallback.Kind != cfn.Map && len(fallback.Symbols()) == 0
	text := strings.Join(fallback.Texts(), ",")
	switch {
	case hasDefault && r.inputs.AllScenarios && (!p.isList() || len(allowed) > 0):
		return r.scenarios(p, symbol, text, allowed)
	case hasDefault:
		return r.supplied(p, text, fromDefault+p.name)
	case len(allowed) > 0 && !p.isList():
		return r.oneOf(p, symbol, allowed)
	default:
		return p.unknown(p.constrained(symbol, nil))
	}
}

// oneOf returns the choice among some values of a parameter. What follows them stands for any other value.
func (r *resolver) oneOf(p parameter, chooser *cfn.Symbol, values []string, more ...*cfn.Node) *cfn.Node {
	var options []*cfn.Node
	for _, value := range values {
		options = append(options, r.supplied(p, value, "parameter "+p.name))
		chooser.Labels = append(chooser.Labels, p.name+"="+value)
	}
	for range more {
		chooser.Labels = append(chooser.Labels, p.name+" has any other value")
	}
	return newChoice(cfn.Symbolic{Chooser: chooser, Options: append(options, more...), Written: p.reference()}, p.Pos)
}

func (p parameter) kind() string { return p.Get("Type").Scalar() }

func (p parameter) isList() bool { return strings.Contains(p.kind(), "List") }

func (p parameter) isStoreEntry() bool {
	return strings.HasPrefix(p.kind(), "AWS::SSM::Parameter::Value<")
}

func (p parameter) items(text string) []string {
	if !p.isList() {
		return []string{text}
	}
	items := strings.Split(text, ",")
	for i, item := range items {
		items[i] = strings.TrimSpace(item)
	}
	return items
}

func (p parameter) reference() *cfn.Node {
	return intrinsic.Target{Name: p.name}.Call(p.Pos)
}

// constrained limits a symbol to what the parameter accepts, less some values.
func (p parameter) constrained(symbol *cfn.Symbol, except []string) *cfn.Symbol {
	if !p.isStoreEntry() {
		broken := p.constraints()
		symbol.Allows = func(text string) bool { return broken(text) == "" && !slices.Contains(except, text) }
		symbol.Range = p.numberRange()
		symbol.Pattern = p.Get("AllowedPattern").Scalar()
		if nestedClass.MatchString(symbol.Pattern) {
			symbol.Pattern = ""
		}
	}
	return symbol
}

// unknown returns the parameter's value as a symbol, with what its Type says of it.
func (p parameter) unknown(symbol *cfn.Symbol) *cfn.Node {
	if strings.Contains(p.kind(), "AWS::EC2::") || strings.Contains(p.kind(), "AWS::Route53::") {
		symbol.Allows = isNotEmpty
		if !strings.Contains(p.kind(), "Name") {
			symbol.Class = cfn.Generated
		}
	}
	node := cfn.NewSymbolText(symbol, p.reference(), p.Pos)
	if p.isList() {
		node.Symbolic.Type = cfn.List
	}
	return node
}
