// Package lint checks what a rule reads, and what it compares that with, against the schemas and the input's shape.
// A rule that asks for something which is never there passes everything.
package lint

import (
	"cmp"
	"embed"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cfn/schema"
)

// Code is this package's source, for the key of a cache of warnings.
//
//go:embed lint.go reference.go literals.go input.json
var Code embed.FS

// Warning is a likely mistake in a rule.
type Warning struct {
	// File is empty when it is the rule's own.
	File string `json:",omitzero"`
	Line int
	// Name is the mistaken name or value, if there is one.
	Name    string
	Message string
	// IsFatal says that the mistake keeps the rule from ever firing.
	IsFatal bool `json:",omitzero"`
	// Parameter is set if the mistake is none once settings give the rule a parameter of this name.
	Parameter string `json:",omitzero"`
	// Rule is set if it is about another rule than the one that carries it.
	Rule string `json:",omitzero"`
	// IsForeign says that the rule seems to be about some other kind of document than a template.
	IsForeign bool `json:",omitzero"`
	// isSlight is set for what a helper that several rules share may well do.
	isSlight bool
}

// Format returns the Warning as a user sees it. file is the rule's own.
func (w Warning) Format(file string) string {
	return fmt.Sprintf("%s:%d: warning: %s", cmp.Or(w.File, file), w.Line, w.Text())
}

// Text returns the message with its consequence.
func (w Warning) Text() string {
	if w.IsFatal {
		return w.Message + " (so the rule can never fire)"
	}
	return w.Message
}

// Settle returns warnings in order and once each, with those among them that are fatal marked so.
func Settle(all, fatal []*Warning) (settled []Warning) {
	for _, warning := range slices.Concat(fatal, all) {
		each := *warning
		each.IsFatal = slices.Contains(fatal, warning)
		isSame := func(other Warning) bool {
			return other.File == each.File && other.Line == each.Line && other.Message == each.Message
		}
		if (each.IsFatal || !each.isSlight) && !slices.ContainsFunc(settled, isSame) {
			settled = append(settled, each)
		}
	}
	slices.SortFunc(settled, func(x, y Warning) int {
		return cmp.Or(strings.Compare(x.File, y.File), x.Line-y.Line, strings.Compare(x.Message, y.Message))
	})
	return settled
}

var awsType = regexp.MustCompile(`^(?i)aws::?\w+::?\w+$`)

// ResourceType warns of a string that is nearly the name of a resource type. One that is far from all, or that
// differs from one only by a version, may be newer than the schemas.
func ResourceType(text string, own schema.Set) *Warning {
	startsLikeType := len(text) >= len("AWS::X::Y") && strings.EqualFold(text[:4], "AWS:")
	// A lowercase name with single colons is one of an option or of a condition key.
	isOption := text == strings.ToLower(text) && !strings.Contains(text, "::")
	if !startsLikeType || isOption || schema.Has(text) || own[text] != nil || !awsType.MatchString(text) {
		return nil
	}
	types := schema.Types()
	types = slices.DeleteFunc(types, func(each string) bool { return !diag.IsNearMiss(text, []string{each}) })
	isOtherVersion := func(each string) bool { return withoutVersion(each) == withoutVersion(text) }
	if len(types) == 0 || version.MatchString(text) && slices.ContainsFunc(types, isOtherVersion) {
		return nil
	}
	return &Warning{Name: text, Message: "there is no resource type " + text + diag.Suggest(text, types)}
}

var version = regexp.MustCompile(`[Vv]\d+\b`)

func withoutVersion(resourceType string) string { return version.ReplaceAllString(resourceType, "") }
