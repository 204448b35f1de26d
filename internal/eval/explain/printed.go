package explain

import (
	"regexp"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn/secret"
	"github.com/cfngate/cfngate/internal/eval/ruleset"
)

var word = regexp.MustCompile(`[\pL\pN]+`)

// maskedInput returns all that a run could read, and whether a secret is in it.
func (o observed) maskedInput(run ruleset.Observation) (text string, hasSecret bool) {
	text = o.masks.Value(o.unit, run.Input)
	return text, strings.Contains(text, secret.Stars)
}

// printed masks the lines of a run. No mask knows a secret that a rule has taken apart, so if the run reads one,
// a line may hold only words of the masked input and of the file that prints it.
func (o observed) printed(run ruleset.Observation) (lines []string) {
	if len(run.Printed) == 0 {
		return nil
	}
	input, hasSecret := o.maskedInput(run)
	safe := map[string]bool{}
	trust := func(text string) {
		for _, each := range word.FindAllString(text, -1) {
			safe[each] = true
		}
	}
	if hasSecret {
		trust(input)
		for _, file := range o.set.Bundle().Files {
			if slices.ContainsFunc(run.Printed, func(line string) bool { return strings.HasPrefix(line, file.Name) }) {
				trust(string(file.Body))
			}
		}
	}
	for _, line := range run.Printed {
		line = o.masks.Text(o.unit, line)
		place, text, _ := strings.Cut(line, ": ")
		if hasSecret && slices.ContainsFunc(word.FindAllString(text, -1), func(w string) bool { return !safe[w] }) {
			line = place + ": " + secret.Stars
		}
		lines = append(lines, line)
	}
	return lines
}
