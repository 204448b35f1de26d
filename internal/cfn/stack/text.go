package stack

import (
	"encoding/base64"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
	"github.com/cfngate/cfngate/internal/cfn/parse"
)

// concatenate joins texts, which may have symbols. It measures them first, so that an oversized text is never built.
func concatenate(pieces []*cfn.Node, written func() *cfn.Node, pos cfn.Pos) (*cfn.Node, error) {
	size := 0
	for _, piece := range pieces {
		size += textSize(piece) - bytesPerValue
	}
	if size > parse.MaxBytes {
		err := diag.Errorf(pos, "this text expands to more than the limit of %d MB", parse.MaxBytes>>20)
		return nil, err.WithCause(parse.ErrOverLimit)
	}
	var parts []cfn.Part
	var known strings.Builder // the text since the last symbol
	for _, piece := range pieces {
		for _, part := range piece.TextParts() {
			known.WriteString(part.Text)
			if part.Symbol != nil {
				parts = cfn.AppendParts(parts, cfn.Part{Text: known.String()}, cfn.Part{Symbol: part.Symbol})
				known.Reset()
			}
		}
	}
	if parts == nil {
		return cfn.NewString(known.String(), pos), nil
	}
	return cfn.NewText(cfn.AppendParts(parts, cfn.Part{Text: known.String()}), written(), pos), nil
}

func isText(value *cfn.Node) bool {
	return value.IsScalar() || value.Is(cfn.Null) || value.Is(cfn.Unknown) && value.Symbolic.Type != cfn.List
}

func join(arguments *cfn.Node, pos cfn.Pos) (*cfn.Node, error) {
	call, ok := intrinsic.JoinArguments(arguments)
	isOther := func(item *cfn.Node) bool { return !isText(item) }
	if !ok || !isText(call.Delimiter) || !call.Pieces.Is(cfn.List) || slices.ContainsFunc(call.Pieces.Items, isOther) {
		return nil, diag.Errorf(pos, "Fn::Join takes a delimiter and a list of strings")
	}
	items := call.Pieces.Items
	hasDelimiter := call.Delimiter.Is(cfn.Unknown) || call.Delimiter.Text != ""
	pieces := make([]*cfn.Node, 0, 2*len(items))
	for i, item := range items {
		switch {
		case hasDelimiter && mayBeAbsent(item):
			// An absent item takes a delimiter with it, so those beside it become part of the unknown.
			item = derivedText(intrinsic.Join, cfn.NewList(pos, call.Delimiter, item), pos)
		case i > 0 && !mayBeAbsent(items[i-1]):
			pieces = append(pieces, call.Delimiter)
		}
		pieces = append(pieces, item)
	}
	return concatenate(pieces, func() *cfn.Node { return cfn.NewCall(intrinsic.Join, arguments, pos) }, pos)
}

func split(arguments *cfn.Node, pos cfn.Pos) (*cfn.Node, error) {
	if len(arguments.Items) != 2 || !arguments.Items[0].IsScalar() || !isText(arguments.Items[1]) {
		return nil, diag.Errorf(pos, "Fn::Split takes a delimiter and a string")
	}
	delimiter := arguments.Items[0].Text
	parts := arguments.Items[1].TextParts()
	// A dynamic reference is resolved only after the text has been split, so it is no symbol here.
	if slices.ContainsFunc(parts, func(part cfn.Part) bool { return mayBeSplit(part.Symbol, delimiter) }) {
		item := []cfn.Part{{Symbol: cfn.Derive(intrinsic.Split, arguments)}}
		return unknownList(item, cfn.NewCall(intrinsic.Split, arguments, pos)), nil
	}
	var tokens cfn.Tokens
	text := tokens.Join(parts)
	list := cfn.NewList(pos)
	if strings.Count(text, delimiter)*costOfCopy > parse.MaxNodes {
		return nil, parse.TooLarge(pos)
	}
	for piece := range strings.SplitSeq(text, delimiter) {
		list.Items = append(list.Items, cfn.NewText(tokens.Split(piece), nil, pos))
	}
	return list, nil
}

// mayBeSplit reports whether a delimiter could be found in a symbol's value, or among the digits of its token.
func mayBeSplit(symbol *cfn.Symbol, delimiter string) bool {
	if symbol == nil {
		return false
	}
	return delimiter == "" || strings.ContainsFunc(delimiter, symbol.Class.Admits) ||
		strings.ContainsAny(delimiter, "0123456789")
}

func base64Text(text *cfn.Node, pos cfn.Pos) (*cfn.Node, error) {
	if !text.IsScalar() {
		return nil, diag.Errorf(pos, "Fn::Base64 takes a string")
	}
	return cfn.NewString(base64.StdEncoding.EncodeToString([]byte(text.Text)), pos), nil
}

func toJSONString(value *cfn.Node, pos cfn.Pos) (*cfn.Node, error) {
	// An unknown is written inside quotes, which is wrong for one that may be a mapping, or may be left out.
	if holds(value, func(node *cfn.Node) bool { return node.WillBe(cfn.Null) || mayBeAbsent(node) }) {
		text := derivedText(intrinsic.ToJSONString, value, pos)
		text.Symbolic.Parts[0].Symbol.Key = cfn.Derive(cfn.Canonical(value), value).Key // as baselines hold it
		return text, nil
	}
	var tokens cfn.Tokens
	var withTokens func(string, *cfn.Node) *cfn.Node
	withTokens = func(_ string, node *cfn.Node) *cfn.Node {
		if node.Is(cfn.Unknown) {
			return cfn.NewString(tokens.Join(node.Symbolic.Parts), pos)
		}
		return node.Rebuild(withTokens)
	}
	parts := tokens.Split(withTokens("", value).JSON())
	return cfn.NewText(parts, cfn.NewCall(intrinsic.ToJSONString, value, pos), pos), nil
}
