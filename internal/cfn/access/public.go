package access

import (
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn/iam"
	"github.com/cfngate/cfngate/internal/cfn/symbolic"
)

// Public returns the statements of a resource's policy under which a stranger can make some request. For a role,
// a stranger who comes with a web identity is left to OpenFederation.
func (s *Stack) Public(pc *symbolic.PathCondition, id string) []Grant {
	return s.decide(pc, id, "public", reading{}, func(v *view) []Grant {
		var grants []Grant
		for _, p := range v.resourcePolicies(id) {
			grants = append(grants, v.public(p)...)
			if p.kind != roleType {
				grants = append(grants, v.openFederation(p)...)
			}
		}
		return distinct(grants)
	})
}

func (v *view) public(p *resourcePolicy) []Grant {
	var grants []Grant
	var trusted iam.Permissions
	for _, s := range p.allows {
		path := s.principals.path
		if at := slices.IndexFunc(s.principals.entries, isEveryone); at >= 0 && !s.principals.negated {
			path = s.principals.entries[at].path
		} else if !s.principals.negated {
			continue
		}
		if trusted == nil {
			trusted = iam.Permissions{policyOf(v.trustedCallers(p)...)}
		}
		var filters []*statement
		if p.kind == roleType {
			filters = append(filters, allow([]string{assumeRole}, everything))
		}
		if found := v.prove(s, p.limits, p.allowed(s, filters...), trusted); found != nil {
			grant := v.grant(found, path, "the policy allows everyone")
			grant.Principal = "*"
			grants = append(grants, grant)
		}
	}
	return grants
}

const assumeRole = "sts:AssumeRole"

func isEveryone(principal entry) bool { return principal.kind == awsKind && principal.text == "*" }

// isForEveryone reports whether the statement's principals are everyone, or everyone but a few.
func (s *statement) isForEveryone() bool {
	return s.principals.negated || slices.ContainsFunc(s.principals.entries, isEveryone)
}

func isService(name string) bool {
	return strings.HasSuffix(name, ".amazonaws.com") || strings.HasSuffix(name, ".amazonaws.com.cn") ||
		strings.HasSuffix(name, ".amazon.com")
}

// namedAccounts lists the stack's own, and those that some statements name as callers.
func (v *view) namedAccounts(statements []*statement) []string {
	accounts := []string{v.names.account}
	for _, s := range statements {
		named := s.principals.entries
		for _, c := range s.conditions {
			if strings.HasPrefix(c.lowerKey(), "aws:principala") {
				named = append(slices.Clip(named), c.values...)
			}
		}
		for _, each := range named {
			accounts = append(accounts, twelveDigits.FindAllString(each.text, -1)...)
		}
	}
	slices.Sort(accounts)
	return slices.Compact(accounts)
}

// trustedCallers returns statements that allow whatever no stranger can ask of a resource.
func (v *view) trustedCallers(p *resourcePolicy) []*statement {
	statements := p.statements()
	trusted := []*statement{allowTo(serviceKind, "*"), allowTo(federatedKind, "*"), allowTo(canonicalKind, "*")}
	trusted = append(trusted, allowTo(awsKind, v.namedAccounts(statements)...))
	for _, c := range conditionsOf(statements) {
		if trustedWhenTrue[c.lowerKey()] {
			trusted = append(trusted, allowWhen(when("Bool", c.key, "true")))
		}
		// A call through the URL also needs lambda:InvokeFunctionUrl, and the statement that grants that is judged.
		if c.lowerKey() == "lambda:invokedviafunctionurl" {
			trusted = append(trusted, allow([]string{"lambda:InvokeFunction"}, everything, when("Bool", c.key, "true")))
		}
		for _, value := range c.values {
			// Anyone's URL can end like an address, so this takes the protocol too.
			if c.lowerKey() == "sns:endpoint" && addressOfDomain.MatchString(value.text) {
				isEmail := when("StringEquals", "sns:Protocol", "email", "email-json")
				trusted = append(trusted, allowWhen(when("StringLike", c.key, value.text), isEmail))
			}
		}
	}
	return append(trusted, v.trustedBy(statements, p.ownershipOf)...)
}

// ownershipOf says which values of a key keep strangers from the policy's resource. It is nil if none does.
func (p *resourcePolicy) ownershipOf(key string) ownership {
	switch {
	case key == "aws:sourceip":
		return isNarrowNetwork
	case sourceKeys[key] != nil:
		return sourceKeys[key]
	case bucketKeys[key] != nil && strings.HasSuffix(p.kind, "BucketPolicy"):
		return bucketKeys[key]
	default:
		return callerKeys[key]
	}
}
