package stack

import (
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
)

// referred returns value as seen through a reference, which stays visible to rules that ask for it.
func (r *resolver) referred(value *cfn.Node, origin *cfn.Origin, pos cfn.Pos) (*cfn.Node, error) {
	value, err := r.moved(value, pos)
	if err != nil {
		return nil, err
	}
	return withOrigin(value, origin), nil
}

func withOrigin(value *cfn.Node, origin *cfn.Origin) *cfn.Node {
	if value == nil {
		return nil
	}
	out := new(*value)
	if value.IsChoice() {
		out = value.EachOption(func(option *cfn.Node) *cfn.Node { return withOrigin(option, origin) })
	}
	out.Origin = origin
	if out.Symbolic != nil && origin.Reference != nil {
		out.Symbolic = new(*out.Symbolic)
		out.Symbolic.Written = origin.Reference
	}
	return out
}

// withSource returns a copy of value that names its source, and keeps the calls that it was written as.
func withSource(value *cfn.Node, text string) *cfn.Node {
	return editOrigin(value, func(origin *cfn.Origin) { *origin = cfn.Origin{Text: text, Calls: origin.Calls} })
}

// orSource is withSource for a value, or each option of it, that names no source yet.
func orSource(value *cfn.Node, text string) *cfn.Node {
	switch {
	case value == nil || value.HasSource():
		return value
	case value.IsChoice():
		return value.EachOption(func(option *cfn.Node) *cfn.Node { return orSource(option, text) })
	default:
		return withSource(value, text)
	}
}

// withCall returns a copy of value that keeps the call which gave it, for rules that ask about that function.
func withCall(value, call *cfn.Node) *cfn.Node {
	calls := []*cfn.Node{call}
	// Fn::If passes a branch on whole, so a rule may ask about that branch's function too.
	keepsInner := intrinsic.Name(call) == intrinsic.If
	return editOrigin(value, func(origin *cfn.Origin) {
		if keepsInner {
			origin.Calls = slices.Concat(calls, origin.Calls)
		} else {
			origin.Calls = calls
		}
	})
}

// editOrigin returns a copy of value with edit applied to its Origin, and to that of each option.
func editOrigin(value *cfn.Node, edit func(*cfn.Origin)) *cfn.Node {
	if value == nil {
		return nil
	}
	out := new(*value)
	if value.IsChoice() {
		out = value.EachOption(func(option *cfn.Node) *cfn.Node { return editOrigin(option, edit) })
	}
	out.Origin = &cfn.Origin{}
	if value.Origin != nil {
		*out.Origin = *value.Origin
	}
	edit(out.Origin)
	return out
}

// moved returns a copy of value in which everything stands at pos, where it is used.
func (r *resolver) moved(value *cfn.Node, pos cfn.Pos) (*cfn.Node, error) {
	size := 0
	value.Walk(func(node *cfn.Node) bool {
		size += costOfCopy + len(node.Text)/bytesPerValue
		return true
	})
	if err := r.spend(size, pos); err != nil {
		return nil, err
	}
	return value.At(pos), nil
}

// maxOrigins is how many origins a computed value names.
const maxOrigins = 3

// traced passes the secrecy and the origins of a function's argument on to its result.
// picks is set for a function that only picks its result out of the argument.
func (r *resolver) traced(result, argument *cfn.Node, picks bool) *cfn.Node {
	if result.Is(cfn.Bool) {
		return result
	}
	var origins []string
	argument.Walk(func(node *cfn.Node) bool {
		isComputed := node.Origin != nil && node.Origin.Text != "" && node.Kind != cfn.Unknown
		if isComputed && len(origins) < maxOrigins && !slices.Contains(origins, node.Origin.Text) {
			origins = append(origins, node.Origin.Text)
		}
		return true
	})
	if len(origins) > 0 {
		result = orSource(result, strings.Join(origins, ", "))
	}
	// What is picked out of a mapping or a list is as secret as it was before.
	if isSecret(argument) && !picks {
		result = r.secret(result)
		r.noteParts(result, argument)
	}
	return result
}
