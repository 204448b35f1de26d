package policytest

import (
	"cmp"
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cfn/parse"
	"github.com/cfngate/cfngate/internal/cli/source"
	"github.com/cfngate/cfngate/internal/eval"
)

var errNotCases = errors.New("it has no list of cases")

// caseFile is a *_test.yaml file.
type caseFile struct {
	name  string
	lines []string
	read  func(name string) ([]byte, error)
	rule  *cfn.Node
	cases []*testCase
}

// testCase is an input with the findings that it should give.
type testCase struct {
	name string
	node *cfn.Node
	// template, previous, event and payload are mappings in place, or the names of files.
	template, previous, event, payload   *cfn.Field
	parameters, previousParameters, tags map[string]string
	// with holds each value as JSON.
	with                       map[string]string
	region, account, stackName string
	now                        time.Time
	values                     eval.Values
	expect                     []expectation
}

func parseCases(name string, content []byte, read func(string) ([]byte, error)) (*caseFile, error) {
	root, err := parse.Document(content)
	if err != nil {
		return nil, err
	}
	if !root.Is(cfn.Null) && cmp.Or(root.Get("cases"), root.Get("case"), root.Get("Cases"), root.Get("rule")) == nil {
		return nil, errNotCases
	}
	f := &caseFile{
		name:  name,
		lines: strings.Split(string(parse.Text(content)), "\n"),
		read:  read,
		rule:  root.Get("rule"),
	}
	if err := onlyKeys(root, "a file of cases", "rule", "cases"); err != nil {
		return nil, err
	}
	if _, err := textAt(root, "rule"); err != nil {
		return nil, err
	}
	if len(root.Get("cases").Elements()) == 0 {
		return nil, diag.Errorf(cmp.Or(root.Get("cases"), root).Pos, "cases must be a list of at least one case")
	}
	for i, node := range root.Get("cases").Items {
		c, err := f.parseCase(node)
		if err != nil {
			return nil, err
		}
		c.name = cmp.Or(c.name, "case "+strconv.Itoa(i+1))
		f.cases = append(f.cases, c)
	}
	return f, nil
}

var caseKeys = []string{
	"name", "template", "parameters", "previous", "previousParameters", "event", "payload",
	"with", "region", "account", "stackName", "tags", "values", "now", "expect",
}

func (f *caseFile) parseCase(n *cfn.Node) (*testCase, error) {
	if err := onlyKeys(n, "a case", caseKeys...); err != nil {
		return nil, err
	}
	c := &testCase{
		node:     n,
		template: n.Field("template"),
		previous: n.Field("previous"),
		event:    n.Field("event"),
		payload:  n.Field("payload"),
	}
	var errs [12]error
	c.name, errs[0] = textAt(n, "name")
	errs[1] = f.checkInputs(c)
	c.parameters, errs[2] = valuesAt(n, "parameters", parameterText)
	c.previousParameters, errs[3] = valuesAt(n, "previousParameters", parameterText)
	c.with, errs[4] = valuesAt(n, "with", func(value *cfn.Node) (string, bool) { return value.JSON(), true })
	c.region, errs[5] = textAt(n, "region")
	c.account, errs[6] = textAt(n, "account")
	c.stackName, errs[7] = textAt(n, "stackName")
	c.now, errs[8] = timeAt(n, "now")
	c.expect, errs[9] = parseExpectations(n)
	c.tags, errs[10] = valuesAt(n, "tags", parameterText)
	if values := n.Get("values"); values != nil {
		c.values, errs[11] = source.ValuesOf(values)
	}
	return c, cmp.Or(errs[:]...)
}

// checkInputs refuses a key that would have no effect, since the case would not test what it seems to.
func (f *caseFile) checkInputs(c *testCase) error {
	if (c.template == nil) == (c.event == nil) {
		return diag.Errorf(c.node.Pos, "a case takes either a template or an event")
	}
	needs := map[string]string{
		"parameters":         "template",
		"previous":           "template",
		"account":            "template",
		"stackName":          "template",
		"tags":               "template",
		"values":             "template",
		"previousParameters": "previous",
		"payload":            "event",
	}
	for _, field := range c.node.Fields {
		needed := needs[field.Key]
		isDocument := slices.Contains([]string{"template", "previous", "event", "payload"}, field.Key)
		switch {
		case needed != "" && c.node.Get(needed) == nil:
			return diag.Errorf(field.Pos, "%s goes with %s, which this case lacks", field.Key, needed)
		case field.Key == "with" && f.rule == nil:
			return diag.Errorf(field.Pos,
				"with sets the parameters of one rule; name it in `rule` at the top of the file")
		case isDocument && !field.Value.Is(cfn.Map) && !field.Value.Is(cfn.String):
			return diag.Errorf(field.Pos, "%s takes a mapping, or the name of a file", field.Key)
		}
	}
	return nil
}

// document is a case's template, event or payload.
type document struct {
	name string
	body []byte
}

func (f *caseFile) document(field *cfn.Field) (document, error) {
	switch {
	case field == nil:
		return document{}, nil
	case field.Value.Is(cfn.Map):
		return document{name: f.name, body: []byte(f.written(field))}, nil
	case strings.Contains(field.Value.Text, "\n"):
		return document{name: f.name, body: []byte(field.Value.Text)}, nil
	}
	name := filepath.ToSlash(field.Value.Text)
	if !filepath.IsAbs(field.Value.Text) {
		name = path.Join(path.Dir(f.name), name)
	}
	body, err := f.read(name)
	if err != nil {
		return document{}, diag.Errorf(field.Value.Pos, "%v", err)
	}
	return document{name: name, body: body}, nil
}

// json returns an event or a payload as CloudFormation would send it.
func (f *caseFile) json(field *cfn.Field) ([]byte, error) {
	if field == nil {
		return nil, nil
	}
	if field.Value.Is(cfn.Map) {
		return field.Value.AppendJSON(nil), nil
	}
	d, err := f.document(field)
	if err != nil {
		return nil, err
	}
	root, err := parse.Document(d.body)
	if err != nil {
		return nil, diag.InFile(d.name, err)
	}
	return root.AppendJSON(nil), nil
}
