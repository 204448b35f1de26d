package iam

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn/iam/glob"
)

// A policy variable ties parts of a request together, so classes of each part alone do not cover every request.
// A yes therefore comes of trying values, and a no of a search that allows for more than any value can do.

// variablesOf lists those that some clauses use, each once.
func variablesOf(clauses []*clause) []variable {
	var variables []variable
	for _, c := range clauses {
		variables = append(variables, c.variables...)
	}
	slices.SortStableFunc(variables, func(a, b variable) int { return strings.Compare(a.key, b.key) })
	return slices.CompactFunc(variables, func(a, b variable) bool { return a.key == b.key })
}

// assumption says what a variable holds.
type assumption struct {
	variable
	// texts holds its value, or nothing if it has none. If it is open, they are the values that it does not have.
	texts  []string
	isOpen bool
}

type assumptions []assumption

// maxTried is how many combinations of assumptions are tried.
const maxTried = 256

// combined yields the first combinations of one assumption from each list. With no list it yields one, which is empty.
func combined(choices [][]assumption, budget *glob.Budget) iter.Seq[assumptions] {
	return func(yield func(assumptions) bool) {
		for n := 0; n < maxTried && *budget >= 0; n++ {
			var chosen assumptions
			rest := n
			for _, choice := range choices {
				chosen = append(chosen, choice[rest%len(choice)])
				rest /= len(choice)
			}
			if rest > 0 || !yield(chosen) {
				return
			}
		}
	}
}

// bind fills in the variables that have a value, and keeps a search to the requests that agree with the assumptions.
func (assumed assumptions) bind(clauses []*clause) []*clause {
	return assumed.bindOpen(clauses, nil)
}

// bindOpen is bind with patterns for the open variables.
func (assumed assumptions) bindOpen(clauses []*clause, open bindings) []*clause {
	if assumed == nil {
		return clauses
	}
	bound := bindings{}
	maps.Copy(bound, open)
	var conditions []boundCondition
	for _, c := range clauses {
		conditions = append(conditions, c.onContext...)
	}
	var result []*clause
	for _, a := range assumed {
		if !a.isOpen && a.texts != nil {
			bound[a.key] = glob.Literal(a.texts[0])
		}
		for _, c := range a.contradictions(conditions) {
			s := &Statement{conditions: []*condition{c}}
			result = append(result, &clause{boundStatement: s.bind(nil), group: excluded, index: -1 - len(result)})
		}
	}
	for _, c := range clauses {
		result = append(result, &clause{boundStatement: c.with(bound), group: c.group, index: c.index})
	}
	return result
}

// contradictions returns conditions that hold only where the assumption does not.
func (a assumption) contradictions(others []boundCondition) []*condition {
	on := func(operator string, texts ...string) *condition {
		c := &condition{key: a.key, name: a.name, operator: operators[operator]}
		for _, text := range texts {
			c.values = append(c.values, value{text: text})
		}
		return c
	}
	switch {
	case a.isOpen && a.texts != nil:
		return []*condition{on("Null", "true"), on("StringEquals", a.texts...)}
	case a.isOpen:
		return []*condition{on("Null", "true")}
	case a.texts != nil:
		return []*condition{on("StringNotEquals", a.texts...)}
	case !isMultivalued(a.key, others):
		return []*condition{on("Null", "false")}
	default: // a key with several values is no variable either
		return nil
	}
}

func (c *comparison) valuesToTry(clauses []*clause, variables []variable) iter.Seq[assumptions] {
	choices := make([][]assumption, len(variables))
	for i, v := range variables {
		for _, texts := range candidates(clauses, v.key) {
			choices[i] = append(choices[i], assumption{variable: v, texts: texts})
		}
	}
	return combined(choices, &c.budget)
}

// namedValues returns those that the clauses hold a key against, in order.
func namedValues(clauses []*clause, key string) []string {
	var named []string
	for _, c := range clauses {
		for _, condition := range c.conditions {
			for _, v := range condition.values {
				if condition.key == key && condition.family != presenceFamily && v.pieces == nil {
					named = append(named, condition.exampleOf(v.text))
				}
			}
		}
		if c.principals == nil || key != principalAccountKey {
			continue
		}
		named = slices.AppendSeq(named, maps.Keys(c.principals.accounts))
		for _, name := range c.principals.names[kindAWS] {
			named = append(named, Principal{Kind: kindAWS, Name: name}.values(key)...)
		}
	}
	slices.Sort(named)
	return slices.Compact(named)
}

// exampleOf returns a text that one of the condition's values matches.
func (c *condition) exampleOf(text string) string {
	if !c.hasWildcards {
		return text
	}
	if !isAccountKey(c.key) || len(text) > accountLength {
		return wildcards.Replace(text)
	}
	text = strings.Replace(text, "*", strings.Repeat("0", accountLength+1-len(text)), 1)
	return wildcardsToZero.Replace(text)
}

// candidates returns values that no policy names, none at all, and those that would make a text with the variable
// meet another text.
func candidates(clauses []*clause, key string) [][]string {
	var withKey, plain []value
	named := namedValues(clauses, key)
	holdsAccount := isAccountKey(key)
	sort := func(part string, values []value) {
		for _, v := range values {
			if slices.ContainsFunc(v.pieces, func(p piece) bool { return p.key == key }) {
				withKey = append(withKey, v)
				if isAccountKey(part) {
					holdsAccount = true
					named = append(named, namedValues(clauses, part)...)
				}
			} else if len(plain) < maxTried {
				plain = append(plain, v)
			}
		}
	}
	for _, c := range clauses {
		if c.resources != nil {
			sort("", c.resources.values)
		}
		for _, condition := range c.conditions {
			if condition.family == textFamily {
				sort(condition.key, condition.values)
			}
		}
	}
	for _, v := range withKey[:min(len(withKey), maxTried)] {
		for _, other := range plain {
			for _, text := range inPlaceOf(key, v, other.text) {
				if !holdsAccount || accountID.MatchString(text) {
					named = append(named, wildcards.Replace(text))
				}
			}
		}
	}
	slices.Sort(named)
	named = slices.Compact(named)

	var candidates [][]string
	for _, text := range unnamedValues(key, holdsAccount) {
		if len(candidates) < 2 && !slices.Contains(named, text) {
			candidates = append(candidates, []string{text})
		}
	}
	candidates = append(candidates, nil)
	for _, text := range named {
		candidates = append(candidates, []string{text})
	}
	return candidates
}

func unnamedValues(key string, holdsAccount bool) []string {
	switch {
	case holdsAccount:
		return exampleAccounts
	case strings.HasSuffix(key, "arn"):
		return []string{"arn:aws:iam::" + exampleAccounts[0] + ":role/example"}
	default:
		return []string{"example-" + key[strings.LastIndexAny(key, ":/")+1:]}
	}
}

var (
	wildcards       = strings.NewReplacer("*", "x", "?", "x")
	wildcardsToZero = strings.NewReplacer("*", "0", "?", "0")
)

// inPlaceOf returns what a text has where a value has a variable: all that follows, and that up to a separator.
func inPlaceOf(key string, v value, text string) []string {
	if len(v.pieces) < 2 || v.pieces[1].key != key {
		return nil
	}
	before := glob.Parse(v.pieces[0].text)
	for at := range len(text) + 1 {
		if before.Match(text[:at]) {
			rest := text[at:]
			name, _, _ := strings.Cut(strings.ReplaceAll(rest, ":", "/"), "/")
			return []string{name, rest}
		}
	}
	return nil
}
