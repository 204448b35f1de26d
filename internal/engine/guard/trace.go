package guard

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/engine"
)

// tracedCheck is one check as the shim's `explain` reports it (see steps.rs).
type tracedCheck struct {
	Line   int    `json:"line"`
	Status string `json:"status"`
	Values []struct {
		// Value is the number of what was found or, when Missing holds the rest of the query, of what was reached.
		Value   int      `json:"value"`
		Missing *string  `json:"missing"`
		Scalar  *operand `json:"scalar"`
	} `json:"values"`
}

var outcomes = map[string]engine.Outcome{"PASS": engine.Holds, "FAIL": engine.Fails, "SKIP": engine.Skipped}

// steps has one for each line and outcome, with the values of all the times that it came to that.
func (e *encoding) steps(checks []tracedCheck, file string, rules []byte) (steps []engine.Step) {
	lines := strings.Split(string(rules), "\n")
	wording := wording{encoding: e, rules: rules}
	for _, check := range checks {
		step := engine.Step{File: file, Line: check.Line, Outcome: outcomes[check.Status]}
		at := slices.IndexFunc(steps, func(each engine.Step) bool {
			return each.Line == step.Line && each.Outcome == step.Outcome
		})
		if at < 0 {
			step.Text = strings.TrimSpace(lines[min(max(check.Line, 1), len(lines))-1])
			at, steps = len(steps), append(steps, step)
		}
		for _, value := range check.Values {
			path := e.path(value.Value)
			seen := engine.Seen{Value: e.values[value.Value].node}
			switch {
			case value.Missing != nil:
				path, seen.Value = append(path, firstKey(*value.Missing)...), nil
			case value.Scalar != nil &&
				(value.Value == 0 || e.isComputed(failure{Left: value.Scalar, Value: value.Value})):
				path, seen.Value = nil, e.node(*value.Scalar)
				if text := value.Scalar.String; text != nil && !wording.isWritten(*text) {
					seen.Value = cfn.NewString(wording.format(*value.Scalar), cfn.Pos{})
				}
			case seen.Value == nil:
				continue
			case path.KeyAt(0) == "With":
				seen.Value = seen.Value.At(cfn.Pos{})
			}
			seen.Name = cmp.Or(path.String(), "the value")
			if !slices.Contains(steps[at].Values, seen) {
				steps[at].Values = append(steps[at].Values, seen)
			}
		}
	}
	return steps
}
