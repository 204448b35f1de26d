package guard

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// The types below mirror the JSON form of Guard's syntax tree (the crate's exprs.rs).

type rulesFile struct {
	Assignments []assignment `json:"assignments"`
	Rules       []rule       `json:"guard_rules"`
	Callable    []struct {
		Parameters []string `json:"parameter_names"`
		Rule       rule     `json:"rule"`
	} `json:"parameterized_rules"`
}

// callable returns the rule that a call runs, with the names of its parameters, or nil. The last one wins.
func (f *rulesFile) callable(call *ruleCall) (_ *rule, parameters []string) {
	for i, each := range slices.Backward(f.Callable) {
		if each.Rule.Name == call.Rule.Name && len(each.Parameters) == len(call.Arguments) {
			return &f.Callable[i].Rule, each.Parameters
		}
	}
	return nil, nil
}

// named returns each definition of a rule.
func (f *rulesFile) named(name string) (rules []*rule) {
	for i := range f.Rules {
		if f.Rules[i].Name == name {
			rules = append(rules, &f.Rules[i])
		}
	}
	return rules
}

type rule struct {
	Name       string `json:"rule_name"`
	Conditions lines  `json:"conditions"`
	Block      block  `json:"block"`
}

type block struct {
	Assignments []assignment `json:"assignments"`
	Lines       lines        `json:"conjunctions"`
}

// lines must all hold, and one clause on each must.
type lines [][]clause

type assignment struct {
	Name  string     `json:"var"`
	Value expression `json:"value"`
}

type expression struct {
	Literal *struct {
		Value any `json:"value"`
	} `json:"Value"`
	Query *query `json:"AccessClause"`
	Call  *struct {
		Name      string       `json:"name"`
		Arguments []expression `json:"parameters"`
	} `json:"FunctionCall"`
}

type query struct {
	Parts    []part `json:"query"`
	MatchAll bool   `json:"match_all"`
}

// isSelection reports whether `empty` would ask about the values as a whole, and not about each of them.
func (q query) isSelection() bool {
	last := q.Parts[len(q.Parts)-1]
	return last.Kind == "Filter" || last.Kind == "MapKeyFilter" || len(q.Parts) == 1 && isVariable(last)
}

func isVariable(step part) bool { return strings.HasPrefix(step.Key, "%") }

// part is one step of a query. Kind is the variant's name.
type part struct {
	Kind string
	Key  string
	// Capture names the variable that collects keys, if any.
	Capture string
	Filter  lines
	Keys    comparison
}

func (p *part) UnmarshalJSON(text []byte) error {
	if text[0] == '"' {
		return json.Unmarshal(text, &p.Kind)
	}
	var variant map[string]jsontext.Value
	err := json.Unmarshal(text, &variant)
	for kind, content := range variant {
		p.Kind = kind
		switch kind {
		case "Key":
			err = json.Unmarshal(content, &p.Key)
		case "AllValues", "AllIndices":
			err = json.Unmarshal(content, &p.Capture)
		case "Filter":
			err = tuple(content, &p.Capture, &p.Filter)
		case "MapKeyFilter":
			err = tuple(content, &p.Capture, &p.Keys)
		}
	}
	return err
}

func tuple(text []byte, first, second any) error {
	var pair [2]jsontext.Value
	if err := json.Unmarshal(text, &pair); err != nil {
		return err
	}
	if err := json.Unmarshal(pair[0], first); err != nil {
		return err
	}
	return json.Unmarshal(pair[1], second)
}

type comparison struct {
	Operator operator    `json:"comparator"`
	Right    *expression `json:"compare_with"`
}

type operator struct {
	Name    string
	Negated bool
}

func (o *operator) UnmarshalJSON(text []byte) error { return tuple(text, &o.Name, &o.Negated) }

type namedRule struct {
	Name    string `json:"dependent_rule"`
	Negated bool   `json:"negation"`
	Message string `json:"custom_message"`
}

// clause is any of Guard's three kinds of clause. At a rule's top level, Inner wraps the others.
type clause struct {
	Inner *clause `json:"Clause"`

	Check *struct {
		Left query `json:"query"`
		comparison
		Message string `json:"custom_message"`
	} `json:"access_clause"`
	Negated bool `json:"negation"`

	Named *namedRule `json:"NamedRule"`
	Call  *ruleCall  `json:"ParameterizedNamedRule"`
	Each  *eachBlock `json:"BlockClause"`
	When  *whenBlock `json:"WhenBlock"`
	Typed *struct {
		Conditions lines  `json:"conditions"`
		Block      block  `json:"block"`
		Parts      []part `json:"query"`
	} `json:"TypeBlock"`
}

func (c *clause) unwrapped() *clause {
	for c.Inner != nil {
		c = c.Inner
	}
	return c
}

// isNegated takes the two ways to negate a Check together, as in `not x != y`.
func (c *clause) isNegated() bool { return c.Check.Operator.Negated != c.Negated }

// conditional returns a `when` block, or a type block written out as one. It is nil for any other clause.
func (c *clause) conditional() *whenBlock {
	if c.Typed == nil {
		return c.When
	}
	each := clause{Each: &eachBlock{Query: query{Parts: c.Typed.Parts, MatchAll: true}, Block: c.Typed.Block}}
	return &whenBlock{Conditions: c.Typed.Conditions, Block: block{Lines: lines{{each}}}}
}

type ruleCall struct {
	Arguments []expression `json:"parameters"`
	Rule      namedRule    `json:"named_rule"`
}

type eachBlock struct {
	Query    query `json:"query"`
	Block    block `json:"block"`
	NotEmpty bool  `json:"not_empty"`
}

type whenBlock struct {
	Conditions lines
	Block      block
}

func (w *whenBlock) UnmarshalJSON(text []byte) error { return tuple(text, &w.Conditions, &w.Block) }
