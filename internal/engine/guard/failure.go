package guard

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/engine"
)

// outcome is the shim's answer to `evaluate` (see run.rs and trace.rs).
type outcome struct {
	Status     string    `json:"status"`
	Failures   []failure `json:"failures"`
	Irrelevant []struct {
		Start int `json:"start"`
		End   int `json:"end"`
	} `json:"irrelevant"`
	// Checks is set by `explain`.
	Checks []tracedCheck `json:"checks"`
	// size is the length of the answer.
	size     int
	isCached bool
}

// UnmarshalJSON splits each message once, however often the outcome is cached.
func (o *outcome) UnmarshalJSON(text []byte) error {
	type fields outcome
	err := json.Unmarshal(text, (*fields)(o))
	o.size = len(text)
	for i := range o.Failures {
		f := &o.Failures[i]
		if i > 0 && f.Message == o.Failures[i-1].Message {
			f.words = o.Failures[i-1].words
			continue
		}
		f.words.Message, f.words.Fix = splitMessage(f.Message)
		f.words.Fixed = f.Message != ""
	}
	return err
}

type failure struct {
	Resource int `json:"resource"`
	// Subject is the resource that an enclosing block was on.
	Subject int    `json:"subject"`
	Message string `json:"message"`
	Rule    string `json:"rule"`
	// Value is what failed or, when Missing holds the rest of the query, the last value reached.
	Value   int     `json:"value"`
	Missing *string `json:"missing"`

	Left      *operand  `json:"left"`
	Operator  string    `json:"operator"`
	Negated   bool      `json:"negated"`
	Selection bool      `json:"selection"`
	Right     []operand `json:"right"`

	words engine.Words
}

// violations gives one for each value, since rules often say `exists` and then `== true` of one thing.
func (e *encoding) violations(failures []failure, check *engine.Check, rules []byte) []engine.Violation {
	wording := wording{encoding: e, rules: rules}
	var violations []engine.Violation
	seen := map[[2]string]int{}
	for _, f := range failures {
		if f.Left != nil {
			f.Left = new(e.counted(*f.Left, 0))
		}
		// A function's result carries the number of its first argument, which is not to blame for a count or a join.
		isOfSeveral := f.Subject == 0 && !check.Reads.EachResource
		if isOfSeveral && e.isComputed(f) && !strings.HasSuffix(e.values[f.Value].key, "Context") {
			f.Resource = 0
			f.Value = 0
		}
		violation := engine.Violation{Resource: e.resources[f.Resource], Path: e.path(f.Value), Words: f.words}
		if f.Missing != nil {
			violation.Path = append(violation.Path, firstKey(*f.Missing)...)
		}
		if !violation.Fixed {
			violation.Message = wording.describe(f, violation.Path.Texts())
		}
		key := [2]string{violation.Resource, strings.Join(violation.Path.Texts(), "\x00")}
		if at, repeated := seen[key]; !repeated {
			seen[key] = len(violations)
			violations = append(violations, violation)
		} else if !violations[at].Fixed && violation.Fixed {
			violations[at] = violation
		}
	}
	if len(violations) == 0 {
		message := cmp.Or(check.Title, "the rule does not hold")
		return []engine.Violation{{Words: engine.Words{Message: message}}}
	}
	return violations
}

func (e *encoding) isComputed(f failure) bool {
	if f.Left == nil || f.Value == 0 {
		return false
	}
	found := e.node(*f.Left)
	written := e.values[f.Value].node
	if found.Is(cfn.Number) {
		return written.Kind != cfn.Number || found.Float() != written.Float()
	}
	return found.IsScalar() && written.Kind != cfn.Unknown && (found.Kind != written.Kind || found.Text != written.Text)
}

var queryKey = regexp.MustCompile(`^[\w:@-]+`)

// firstKey returns the key that a query failed to find, if it was a key.
func firstKey(query string) cfn.Path { return cfn.PathOf(queryKey.FindAllString(query, 1)...) }

var fixLabel = regexp.MustCompile(`(?i)(?:^|\s)(?:\[fix\]|fix):`)

// splitMessage separates the text of << >> into message and fix, as AWS's own rules label them.
func splitMessage(text string) (message, fix string) {
	parts := append(fixLabel.Split(text, 2), "")
	message = strings.Join(strings.Fields(parts[0]), " ")
	fix = strings.Join(strings.Fields(parts[1]), " ")
	if _, violation, labelled := strings.Cut(message, "Violation: "); labelled {
		message = violation
	}
	return cmp.Or(message, fix), fix
}
