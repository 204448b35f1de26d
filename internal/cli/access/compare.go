// Package access answers the command line's questions about IAM policies.
package access

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cfn/iam"
	"github.com/cfngate/cfngate/internal/cfn/parse"
	"github.com/cfngate/cfngate/internal/cli/source"
	"github.com/cfngate/cfngate/internal/cli/terminal"
	"github.com/cfngate/cfngate/internal/eval"
)

// Comparison says whether one policy grants more than another.
type Comparison struct {
	Version int `json:"version"`
	// Outcome is pass if the new policy grants nothing more, fail if it does, and otherwise unknown.
	Outcome eval.Outcome `json:"outcome"`
	// Example is a request that only the new policy allows.
	Example *iam.Request `json:"example,omitempty"`
	// AllowedBy is the new statement that allows it, and DeniedBy the old one that denied it, if any did.
	AllowedBy *Statement `json:"allowedBy,omitempty"`
	DeniedBy  *Statement `json:"deniedBy,omitempty"`

	oldName, newName string
}

// Statement is where one stands.
type Statement struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Sid  string `json:"sid,omitempty"`
	// Resource is the logical ID of what holds it in a template, and Policy the managed one that is attached there.
	Resource string `json:"resource,omitempty"`
	Policy   string `json:"policy,omitempty"`
}

var outcomes = map[iam.Answer]eval.Outcome{
	iam.No:      eval.OutcomePass,
	iam.Yes:     eval.OutcomeFail,
	iam.Unknown: eval.OutcomeUnknown,
}

// Compare reads two policy documents and compares them.
func Compare(oldFile, newFile source.Input) (*Comparison, error) {
	old, err := read(oldFile)
	if err != nil {
		return nil, err
	}
	next, err := read(newFile)
	if err != nil {
		return nil, err
	}
	answer, example := iam.GrantsMore(iam.Permissions{old}, iam.Permissions{next})
	c := &Comparison{Version: terminal.JSONVersion, Outcome: outcomes[answer], Example: example}
	c.oldName, c.newName = oldFile.Name, newFile.Name
	if example != nil {
		c.AllowedBy = deciding(next, example, newFile.Name)
		c.DeniedBy = deciding(old, example, oldFile.Name)
	}
	return c, nil
}

// read also takes a document in the wrapping that the AWS CLI's get-policy-version and get-role-policy give it.
func read(file source.Input) (*iam.Policy, error) {
	content, err := file.Read()
	if err != nil {
		return nil, err
	}
	document, err := parse.Document(content)
	if err != nil {
		return nil, diag.InFile(file.Name, err)
	}
	if document.Get("Statement") == nil {
		document = cmp.Or(document.Get("PolicyVersion").Get("Document"), document.Get("PolicyDocument"), document)
	}
	policy, err := iam.Parse(document)
	return policy, diag.InFile(file.Name, err)
}

func deciding(policy *iam.Policy, request *iam.Request, file string) *Statement {
	_, by := policy.Decide(request)
	if by == nil {
		return nil
	}
	return &Statement{File: file, Line: int(by.Pos.Line), Sid: by.Sid}
}

// WriteText gives the answer in a line, and then the example.
func (c *Comparison) WriteText(w io.Writer) error {
	var text strings.Builder
	for _, line := range c.lines() {
		text.WriteString(terminal.Escape(line) + "\n")
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func (c *Comparison) lines() []string {
	switch c.Outcome {
	case eval.OutcomePass:
		return []string{fmt.Sprintf("%s grants nothing that %s does not.", c.newName, c.oldName)}
	case eval.OutcomeUnknown:
		return []string{fmt.Sprintf("It could not be decided whether %s grants more than %s.", c.newName, c.oldName)}
	default:
	}
	lines := []string{fmt.Sprintf("%s grants more than %s. Only %[1]s allows this request:", c.newName, c.oldName)}
	add := func(label, text string) { lines = append(lines, fmt.Sprintf("  %-11s %s", label+":", text)) }
	if principal := c.Example.Principal; principal != nil {
		add("principal", cmp.Or(strings.TrimSpace(principal.Kind+" "+principal.Name), "anonymous"))
		if principal.Role != "" {
			add("of role", principal.Role)
		}
	}
	add("action", c.Example.Action)
	add("resource", c.Example.Resource)
	for _, key := range slices.Sorted(maps.Keys(c.Example.Context)) {
		add("with", fmt.Sprintf("%s = %s", key, strings.Trim(fmt.Sprintf("%q", c.Example.Context[key]), "[]")))
	}
	add("allowed by", c.AllowedBy.String())
	if c.DeniedBy != nil {
		add("was denied", c.DeniedBy.String())
	}
	return lines
}

func (s *Statement) String() string {
	place := fmt.Sprintf("%s:%d", s.File, s.Line)
	if names := terminal.Joined(": ", s.Resource, s.Policy, s.Sid); names != "" {
		return place + " (" + names + ")"
	}
	return place
}
