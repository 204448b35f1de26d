// Package redact keeps secrets out of all that cfngate shows or stores: findings, source lines, the document that
// rules see, plans and decision records. Package secret says which values are secrets.
package redact

import (
	"slices"
	"sync"

	"github.com/cfngate/cfngate/internal/base/panics"
	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/schema"
	"github.com/cfngate/cfngate/internal/cfn/secret"
	"github.com/cfngate/cfngate/internal/cfn/stack"
)

// Secrets are those of some trees of stacks, as written and as resolved. No work is done until something is masked.
// It is safe for concurrent use.
type Secrets struct {
	set func() *secret.Set
	// inPolicies is set by Find.
	inPolicies func() policySecrets
}

// Find gathers the secrets of some trees. It passes over a nil root. With none, only a secret's form reveals it.
func Find(schemas schema.Set, roots ...*stack.Stack) *Secrets {
	s := newSecrets(func() *secret.Finder { return read(schemas, roots...) })
	s.inPolicies = sync.OnceValue(func() policySecrets { return s.findInPolicies(roots) })
	return s
}

// FindAhead starts the work on another core, for a caller that will surely mask something.
func (s *Secrets) FindAhead() {
	go func() {
		defer panics.Into(new(error)) // whoever needs the set gets the same panic
		s.set()
	}()
}

func newSecrets(find func() *secret.Finder) *Secrets {
	return &Secrets{set: sync.OnceValue(func() *secret.Set { return find().Set() })}
}

func read(schemas schema.Set, roots ...*stack.Stack) *secret.Finder {
	finder := secret.NewFinder(schemas)
	for _, each := range allStacks(roots...) {
		for _, resource := range each.Root.Get("Resources").Entries() {
			isItsStack := func(child *stack.Stack) bool { return child.Path[len(child.Path)-1] == resource.Key }
			if !slices.ContainsFunc(each.Children, isItsStack) {
				finder.PassesOn(resource.Key)
			}
		}
		finder.ReadTexts(each.Secrets, each.SecretParts)
		finder.Read(each.Written)
		finder.Read(each.Root)
		finder.ReadExposed(each.Exposures(schemas))
		if each.Authored != nil {
			finder.Read(cfn.NewCall("Resources", each.Authored, cfn.Pos{}))
		}
		for name, value := range each.Parameters {
			finder.ReadParameter(name, value)
		}
	}
	return finder
}

func allStacks(roots ...*stack.Stack) []*stack.Stack {
	var all []*stack.Stack
	for _, root := range roots {
		if root != nil {
			all = append(all, root.All()...)
		}
	}
	return all
}

// Text masks cfngate's own words, which quote values only where they serve as names.
func (s *Secrets) Text(text string) string { return secret.Blank(text, s.set().Covered(text)) }

// Source masks code or data, in which a secret may also follow its name.
func (s *Secrets) Source(text string) string {
	return secret.Blank(text, s.set().CoveredInSource(text))
}

// Keys masks a key, or a path of keys.
func (s *Secrets) Keys(path string) string { return secret.MaskKeys(path, s.set) }
