package fix

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/edit"
	"github.com/cfngate/cfngate/internal/cfn/parse"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/ruleset"
)

// candidate is a finding with the edits, in its file's own terms, that should clear it.
type candidate struct {
	finding  *eval.Finding
	identity identity
	subject  subject
	file     *file
	edits    []edit.Edit
}

// nextBatch returns candidates that have no reason against them yet, and notes the reasons that need no proof.
// A batch edits each resource once, so that whatever goes wrong with a resource has one cause.
func (p *prover) nextBatch(v *version, reasons map[identity]string) (batch []*candidate) {
	type place struct {
		file *file
		path string
	}
	isEdited, isTaken := map[place]bool{}, map[subject]bool{}
	for request, f := range v.all() {
		c := &candidate{finding: f, identity: identityOf(request, f)}
		c.subject = v.subjectOf(request, f.Stack, f.Resource)
		if _, isSettled := reasons[c.identity]; isSettled || f.Edit == nil || !p.selects(f) || isTaken[c.subject] {
			continue
		}
		if err := p.prepare(v, c); err != nil {
			reasons[c.identity] = err.Error()
			continue
		}
		var places []place
		for _, e := range c.edits {
			places = append(places, place{c.file, e.Path.Head(2).String()})
		}
		if slices.ContainsFunc(places, func(each place) bool { return isEdited[each] }) {
			continue
		}
		for _, each := range places {
			isEdited[each] = true
		}
		isTaken[c.subject] = true
		batch = append(batch, c)
	}
	return batch
}

func (p *prover) selects(f *eval.Finding) bool {
	return f.IsViolation() && !f.Baselined && (p.Selects == nil || p.Selects(f))
}

// prepare finds the candidate's file and edits. The error is the reason why it has none.
func (p *prover) prepare(v *version, c *candidate) error {
	f, request := c.finding, c.identity.request
	s, parent := stackAt(v.roots[request], f.Stack)
	switch {
	case p.obstacle != nil:
		return p.obstacle
	case p.group[request].IsGenerated():
		return errors.New("the CDK writes this template, so change the app's code")
	case s == nil || s.File != f.File || contentOf(&v.requests[request], s.File) == nil ||
		parent != nil && parent.File == s.File:
		return errors.New("the resource is not written in a template file of its own")
	}
	c.file = v.open(request, s)
	switch {
	case c.file.generator != "":
		return fmt.Errorf("%s writes this template, so change what it is made from", c.file.generator)
	case f.Edit.Err != nil:
		return f.Edit.Err
	case slices.ContainsFunc(f.Edit.Edits, edit.Edit.LacksValue):
		return p.choiceFor(f.Rule, v.requests[request])
	case f.Edit.Risk != "":
		return errors.New(f.Edit.Risk)
	}
	for _, e := range f.Edit.Edits {
		placed, err := c.file.place(s, f, e)
		if err == nil {
			err = c.file.Check(placed)
		}
		if err != nil {
			return errors.New(p.secrets[request].Text(err.Error()))
		}
		if err := caution(v, s, c, e); err != nil {
			return err
		}
		c.edits = append(c.edits, placed)
	}
	return p.checkOtherDeployments(v, s, c)
}

// choiceFor names the parameters that a rule has no value for.
func (p *prover) choiceFor(id string, r eval.Request) error {
	if p.choices[id] != nil {
		return p.choices[id]
	}
	var names []string
	only, _ := (*ruleset.Set)(p.Evaluator).Only(id, nil) // the rule has given a finding
	for _, rule := range only.Describe(r) {
		with, _ := parse.JSON(rule.With) // a rule may have none
		for _, parameter := range with.Entries() {
			if parameter.Value.Is(cfn.Null) {
				names = append(names, parameter.Key+": ...")
			}
		}
	}
	p.choices[id] = errors.New("it needs a value that the rule does not have")
	if names != nil {
		const format = "it needs a choice; add to the rules in cfngate.yaml: {ids: [%s], with: {%s}}"
		p.choices[id] = fmt.Errorf(format, id, strings.Join(names, ", "))
	}
	return p.choices[id]
}
