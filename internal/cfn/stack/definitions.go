package stack

import (
	"maps"
	"slices"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cfn/parse"
)

// definitions are the named entries of a section, each resolved at most once, when first needed.
type definitions struct {
	noun     string
	written  map[string]*cfn.Node
	resolved map[string]*resolution
	// waiting counts the entries that wait for another's value.
	waiting int
}

// maxChain bounds the entries that each need the next, since every one takes room on the stack.
const maxChain = 10_000

type resolution struct {
	value *cfn.Node
	err   error
	done  bool
}

func define(section *cfn.Node, noun string) definitions {
	return definitions{noun: noun, written: section.ByKey(), resolved: map[string]*resolution{}}
}

// resolve returns the value of an entry, which compute makes of its written form the first time.
func (d *definitions) resolve(name string, pos cfn.Pos, compute func(*cfn.Node) (*cfn.Node, error)) (*cfn.Node, error) {
	written := d.written[name]
	state := d.resolved[name]
	switch {
	case written == nil:
		return nil, diag.Errorf(pos, "there is no %s named %s%s", d.noun, name, diag.Suggest(name, d.names()))
	case state == nil && d.waiting >= maxChain:
		const format = "%s %s is at the end of a chain of references that is longer than the limit of %d"
		return nil, diag.Errorf(pos, format, d.noun, name, maxChain).WithCause(parse.ErrOverLimit)
	case state == nil:
		state = &resolution{}
		d.resolved[name] = state
		d.waiting++
		state.value, state.err = compute(written)
		d.waiting--
		state.done = true
	case !state.done:
		return nil, diag.Errorf(pos, "%s %s depends on itself", d.noun, name)
	}
	return state.value, state.err
}

func (d *definitions) names() []string { return slices.Collect(maps.Keys(d.written)) }
