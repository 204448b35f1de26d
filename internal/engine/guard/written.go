package guard

import (
	"slices"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
	"github.com/cfngate/cfngate/internal/engine"
)

// writtenForms decides which values a rule sees as the functions that they were written as.
// The zero value shows none.
type writtenForms struct {
	reads *engine.Reads
	// revealed holds the lists and opaque values that the rule has asked a function of. Until it does they keep
	// their shape, since nothing can be both a list and a mapping.
	revealed map[*cfn.Node]bool
}

// references are shown to a rule that names any function, since it may tell them from literals by `is_struct`.
var references = []string{intrinsic.Ref, intrinsic.GetAtt, intrinsic.ImportValue}

// formOf returns the outermost call that gave the value and that the rule asks about, or nil.
func (w *writtenForms) formOf(node *cfn.Node) *cfn.Node {
	if w.reads == nil || !w.reads.References {
		return nil
	}
	isAskedAbout := func(form *cfn.Node) bool {
		name := intrinsic.Name(form)
		return name != "" && (slices.Contains(references, name) || w.reads.Keys.Has(name))
	}
	for _, form := range node.WrittenForms() {
		if isAskedAbout(form) {
			return form
		}
	}
	if node.Symbolic != nil && isAskedAbout(node.Symbolic.Written) {
		return node.Symbolic.Written
	}
	return nil
}

// hidesForm reports whether a value keeps its own shape until the rule asks for its written form.
// A list that a resource gives does not, so that a rule can follow each "item" of it to that resource.
func (w *writtenForms) hidesForm(node *cfn.Node) bool {
	isListLike := isOpaque(node) || node.EventualKind() == cfn.List && !node.IsResourceReference()
	return isListLike && !w.revealed[node]
}

// reveal has a value shown as it was written from the next encoding on, and reports whether that changes anything.
func (w *writtenForms) reveal(node *cfn.Node) bool {
	if w.formOf(node) == nil || !w.hidesForm(node) {
		return false
	}
	if w.revealed == nil {
		w.revealed = map[*cfn.Node]bool{}
	}
	w.revealed[node] = true
	return true
}

// spelledOut returns a part of a written form as a rule expects it, with Fn::GetAtt's argument as a list.
func spelledOut(written *cfn.Node) *cfn.Node {
	switch {
	case written.Is(cfn.Unknown):
		return spelledOut(written.Symbolic.Written)
	case written.Origin != nil && written.Origin.Resource != "":
		return written.Origin.Reference
	case intrinsic.Argument(written, intrinsic.GetAtt).Is(cfn.String):
		return intrinsic.ReadTarget(written).Call(written.Pos)
	default:
		return written
	}
}
