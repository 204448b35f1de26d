package redact

import (
	"regexp"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/access"
	"github.com/cfngate/cfngate/internal/cfn/iam"
	"github.com/cfngate/cfngate/internal/cfn/secret"
	"github.com/cfngate/cfngate/internal/cfn/stack"
)

// Example masks a request that was worked out from the policies. It need not spell a secret to give it away: it may
// have it in another case, with its wildcards filled in, or as an address of its range.
func (s *Secrets) Example(r iam.Request) iam.Request {
	found := s.inPolicies()
	text := func(text string) string { return found.mask(s.Text(text)) }
	masked := iam.Request{Action: text(r.Action), Resource: text(r.Resource)}
	if r.Principal != nil {
		masked.Principal = &iam.Principal{Kind: r.Principal.Kind, Name: text(r.Principal.Name)}
	}
	for key, values := range r.Context {
		if masked.Context == nil {
			masked.Context = map[string][]string{}
		}
		shown := s.Text(key)
		for _, value := range values {
			if found.keys[strings.ToLower(key)] {
				value = secret.Stars
			}
			masked.Context[shown] = append(masked.Context[shown], text(value))
		}
	}
	return masked
}

// spelledExample matches the start of a request as iam.Request spells it.
var spelledExample = regexp.MustCompile(`\w:[\w*]+ on \S`)

// examplesIn is Example for the requests that a message spells out.
func (s *Secrets) examplesIn(message string) string {
	if !strings.Contains(message, " on ") || !spelledExample.MatchString(message) {
		return message
	}
	found := s.inPolicies()
	for key := range found.keys {
		values := regexp.MustCompile(`(?i)(` + regexp.QuoteMeta(strings.ToValidUTF8(key, "?")) + ` = ).*?(, [\w-]+:|$)`)
		message = values.ReplaceAllString(message, "${1}"+secret.Stars+"${2}")
	}
	return found.mask(message)
}

// policySecrets are those that an example could be made from.
type policySecrets struct {
	// keys are the condition keys, in lower case, that are compared with one.
	keys map[string]bool
	// patterns match what an example makes of each.
	patterns []*regexp.Regexp
}

func (p policySecrets) mask(text string) string {
	for _, pattern := range p.patterns {
		text = pattern.ReplaceAllLiteralString(text, secret.Stars)
	}
	return text
}

func (s *Secrets) findInPolicies(roots []*stack.Stack) policySecrets {
	found := policySecrets{keys: map[string]bool{}}
	isSeen := map[string]bool{}
	hasSecret := func(value *cfn.Node) (has bool) {
		value.Walk(func(node *cfn.Node) bool {
			for _, part := range node.TextParts() {
				has = has || node.Secret || s.set().Covered(part.Text) != nil
			}
			return !has
		})
		return has
	}
	visit := func(node *cfn.Node) bool {
		for _, field := range node.Fields {
			if strings.Contains(field.Key, ":") && hasSecret(field.Value) {
				found.keys[strings.ToLower(field.Key)] = true
			}
		}
		for _, part := range node.TextParts() {
			for _, run := range secret.CoveredTexts(part.Text, s.set().Covered(part.Text)) {
				if run = strings.Trim(run, "*?"); len(run) >= shortestPattern && !isSeen[run] {
					isSeen[run] = true
					source := wildcards.Replace(regexp.QuoteMeta(strings.ToValidUTF8(run, "?")))
					found.patterns = append(found.patterns, regexp.MustCompile("(?i)"+source))
				}
			}
		}
		return true
	}
	for _, each := range allStacks(roots...) {
		each.Root.Get("Resources").Walk(func(node *cfn.Node) bool {
			kind := node.Get("Type")
			if access.BearsOnAccess(kind.Scalar()) {
				node.Walk(visit)
			}
			return !kind.IsScalar()
		})
	}
	return found
}

// shortestPattern keeps a secret of a letter or two from masking every word.
const shortestPattern = 3

var wildcards = strings.NewReplacer(`\*`, ".*?", `\?`, ".")
