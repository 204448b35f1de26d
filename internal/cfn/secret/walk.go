package secret

import (
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
	"github.com/cfngate/cfngate/internal/cfn/schema"
)

// visit calls found on each scalar of a template, resolved or not, on each unknown, and on each call that holds
// only names.
func visit(node *cfn.Node, in scope, found func(*cfn.Node, scope)) {
	if node == nil {
		return
	}
	in.secretPlace = in.secret || in.throughout || in.isWriteOnly()
	in.throughout = in.throughout || node.Secret || in.shape.WriteOnly() && in.shape.IsDocument()
	in.secret = in.secret || in.throughout
	in.credential = in.credential || node.Secret
	in.guess = in.guess && !node.Secret
	if in.secret && !node.Secret && !in.firstRelease && isARN(node) {
		in.secret = false
		in.throughout = false
	}
	switch {
	case node.IsScalar():
		in.secret = in.isSecret(node)
		found(node, in)
	case node.Symbolic != nil:
		found(node, in)
		visitUnknown(node, in, found)
	case node.Kind == cfn.List:
		if in.shape.Kind() == schema.List {
			in.shape = in.shape.Item()
		}
		visitItems(node.Items, " ", in, found)
	default:
		for _, field := range node.Fields {
			visitField(node, field, in, found)
		}
		visitShadowed(node, in, found)
	}
}

func visitUnknown(node *cfn.Node, in scope, found func(*cfn.Node, scope)) {
	for _, option := range node.Symbolic.Options {
		visit(option, in, found)
	}
	if !node.IsChoice() {
		visit(node.Symbolic.Written, in, found)
	}
	in.joined = true
	for _, part := range node.Symbolic.Parts {
		if len(part.Text) >= LongText || in.secret && part.Text != "" {
			visit(cfn.NewString(part.Text, cfn.Pos{}), in, found)
		}
	}
}

// visitItems visits the items of a list, or the pieces of an Fn::Join, in which a secret may follow its name.
func visitItems(items []*cfn.Node, separator string, in scope, found func(*cfn.Node, scope)) {
	for i, item := range items {
		own := in
		if i > 0 {
			own = in.after(items[i-1], separator, item)
		}
		visit(item, own, found)
	}
}

// visitField goes by the key alone, and not by intrinsic.Name, so that a function beside other keys hides no secret.
func visitField(parent *cfn.Node, field cfn.Field, in scope, found func(*cfn.Node, scope)) {
	isProperty := !intrinsic.IsName(field.Key) || field.Key == intrinsic.Ref && len(parent.Fields) > 1
	if in.resolved || isProperty {
		visit(field.Value, in.below(parent, field.Key, field.Value), found)
		return
	}
	switch field.Key {
	case intrinsic.Ref, intrinsic.GetAtt, intrinsic.FindInMap, intrinsic.ImportValue:
		if lookup, ok := intrinsic.FindInMapArguments(field.Value); ok && field.Key == intrinsic.FindInMap {
			visit(lookup.Default, in, found)
		}
		in.secret = in.secret || in.isWriteOnly()
		found(parent, in)
		return
	case intrinsic.If:
		if conditional, ok := intrinsic.IfArguments(field.Value); ok {
			visit(conditional.Branches[0], in, found)
			visit(conditional.Branches[1], in, found)
			return
		}
	case intrinsic.Join:
		if join, ok := intrinsic.JoinArguments(field.Value); ok {
			visitJoin(join, in, found)
			return
		}
	}
	visitArgument(parent, field, in, found)
}

func visitJoin(join intrinsic.Concatenation, in scope, found func(*cfn.Node, scope)) {
	in.joined = true
	if join.Pieces.Is(cfn.List) && !join.Pieces.Secret {
		visitItems(join.Pieces.Items, join.Delimiter.Text, in, found)
	} else {
		visit(join.Pieces, in, found)
	}
}

// visitArgument visits the argument of a function, any part of which may end up in the result.
func visitArgument(call *cfn.Node, field cfn.Field, in scope, found func(*cfn.Node, scope)) {
	in.throughout = in.secret || in.isWriteOnly() && in.shape.Kind() == schema.String
	in.sub = in.sub || field.Key == intrinsic.Sub
	argument := field.Value
	if isMistakenTag(field) {
		in.secret = in.throughout
		found(call, in)
		argument = cfn.NewString(strings.TrimPrefix(field.Key, intrinsic.Prefix), field.Pos)
	}
	visit(argument, in, found)
}

// isMistakenTag recognises a password that starts with !, which YAML has taken for a tag.
func isMistakenTag(field cfn.Field) bool {
	return field.Key != intrinsic.GetAZs && field.Value.Is(cfn.String) && field.Value.Text == ""
}

// Suspects returns the strings of a document that could be unmarked secrets:
// all but names, enums and CIDRs.
func Suspects(document *cfn.Node, schemas schema.Set) []string {
	return stringsWhere(document, schemas, isSuspect)
}

// LikelySuspects returns the Suspects that a decision record would not keep: those that are not plainly settings.
func LikelySuspects(document *cfn.Node, schemas schema.Set) []string {
	return stringsWhere(document, schemas, func(node *cfn.Node, in scope) bool {
		return isSuspect(node, in) && !isPlain(node, in)
	})
}

func isSuspect(node *cfn.Node, in scope) bool {
	isName := strings.HasSuffix(in.key, "Name") ||
		in.key == "Key" || in.key == "Condition" || in.key == "DependsOn" ||
		in.key == "Type" && strings.Contains(node.Text, "::")
	return !isName && !isCIDR(node.Text) && !in.shape.IsEnum(node.Text)
}

func stringsWhere(document *cfn.Node, schemas schema.Set, holds func(*cfn.Node, scope) bool) []string {
	var texts []string
	visit(document, scope{schemas: schemas}, func(node *cfn.Node, in scope) {
		if node.Kind == cfn.String && holds(node, in) {
			texts = append(texts, node.Text)
		}
	})
	return texts
}
