package input

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cfn/drift"
	"github.com/cfngate/cfngate/internal/cfn/stack"
	"github.com/cfngate/cfngate/internal/engine"
	"github.com/cfngate/cfngate/internal/eval"
)

const checkTemplate = "check the stack's template, or look at the resource itself"

// Drift is the other side of a Unit that shows resources as they really are.
type Drift struct {
	// Expected has the properties that the template gave them.
	Expected  *engine.Document
	resources map[string]*drift.Resource
	inputs    stack.Inputs
}

// LeavesOut reports whether a violation points at a property on which the report is silent.
func (d *Drift) LeavesOut(verdict engine.Verdict) bool {
	resource := d.resources[verdict.Resource]
	path, isProperty := strings.CutPrefix(verdict.Path, "Properties.")
	return resource != nil && isProperty && resource.Omits(cfn.ParsePath(path))
}

// WithOmitted returns the actual resources, with an unknown for each property that a rule names and the report
// is silent on.
func (d *Drift) WithOmitted(actual *engine.Document, reads *engine.Reads) *engine.Document {
	resources := actual.Root.Get("Resources").Rebuild(func(id string, _ *cfn.Node) *cfn.Node {
		resource := d.resources[id]
		properties := resource.WithOmitted(reads.Properties.List)
		typed, _ := d.inputs.Typed(resource.Type, properties) // only a dynamic reference could be refused
		return resource.Actual.With("Properties", typed)
	})
	document := engine.NewDocument(actual.Root.With("Resources", resources))
	document.Facts = actual.Facts
	return document
}

// drift builds the Unit of a drift report. Like a saved change set, it quotes no source lines.
func (b *builder) drift() (*Input, error) {
	in, err := b.readDrift()
	return in, diag.InFile(b.request.Template.Name, err)
}

func (b *builder) readDrift() (*Input, error) {
	document, err := b.savedDocument()
	if err != nil {
		return nil, err
	}
	report, err := drift.Read(document, b.Schemas)
	if err != nil {
		return nil, err
	}
	notes, err := b.adoptStack(report.StackID)
	if err != nil {
		return nil, err
	}
	var actual, expected []cfn.Field
	resources := map[string]*drift.Resource{}
	for i := range report.Resources {
		each := &report.Resources[i]
		resources[each.ID] = each
		if each.Actual != nil {
			actual = append(actual, cfn.Field{Key: each.ID, Pos: each.Pos, Value: each.Actual})
			expected = append(expected, cfn.Field{Key: each.ID, Pos: each.Pos, Value: each.Expected})
		}
	}
	context := b.hookContext(&eval.Hook{StackID: report.StackID.Scalar()})
	actualRoot := resourcesSection(actual).With("HookContext", context)
	expectedRoot := resourcesSection(expected).With("HookContext", context)
	root := &stack.Stack{
		File:    b.request.Template.Name,
		Written: document,
		Root:    actualRoot,
	}

	in := b.newInput(root, &update{})
	in.Notes = slices.Concat(notes, driftNotes(root.File, report))
	unit := in.Units[0]
	unit.Drift = &Drift{
		Expected:  b.documentOf(root, expectedRoot),
		resources: resources,
		inputs:    stack.Inputs{Schemas: b.Schemas},
	}
	unit.Drift.Expected.Facts.StackDetails = unit.Document.Facts.StackDetails
	unit.View = View{
		Name:       "a drift report",
		Fix:        checkTemplate,
		Types:      unit.Document.Types(),
		attributes: []string{"Type", "Properties"},
	}
	unit.Advice = offlineAdvice{names: b.Names, otherwise: checkTemplate}
	unit.Omissions = driftOmissions(report, document.Pos)
	return in, nil
}

func driftNotes(file string, report *drift.Report) []string {
	var notes []string
	note := func(format string, values ...any) { notes = append(notes, file+": "+fmt.Sprintf(format, values...)) }
	note("a drift report leaves out resources that drift detection does not cover, " +
		"and properties that the template does not set")
	for _, each := range report.Resources {
		if each.Assumed != nil {
			const format = "AWS gave no actual value for %s of %s, so the expected one was checked"
			note(format, strings.Join(each.Assumed, ", "), each.ID)
		}
		if each.Type == "AWS::CloudFormation::Stack" {
			note("the resources inside %s have a drift report of their own", each.ID)
		}
	}
	return notes
}

func driftOmissions(report *drift.Report, start cfn.Pos) []Omission {
	var omissions []Omission
	if report.NextToken != nil {
		omissions = append(omissions, Omission{
			Pos:     report.NextToken.Pos,
			Message: eval.Plain("the resources after NextToken are not in this file, and were not checked"),
			Fix:     "save each page with --next-token, and join their StackResourceDrifts in one file",
		})
	} else if len(report.Resources) == 0 {
		omissions = append(omissions, Omission{
			Pos:     start,
			Message: eval.Plain("the drift report lists no resource, so nothing was checked"),
			Fix: "run aws cloudformation detect-stack-drift, wait for it, " +
				"and save the report without a status filter",
		})
	}
	for _, each := range report.Resources {
		if each.Actual != nil {
			continue
		}
		omission := Omission{Resource: each.ID, Type: each.Type, Pos: each.Pos}
		if each.Status == drift.Deleted {
			omission.Message = eval.Plain("not checked: its drift status is DELETED (caused by drift)")
			omission.Fix = "create the resource again, or remove it from the template"
			omission.Risk = DeletedByDrift
		} else {
			const format = "not checked: its drift status is %s, so its actual properties are not known"
			omission.Message = eval.Plain(fmt.Sprintf(format, each.Status))
			omission.Fix = checkTemplate
			omission.Risk = RulesOfType
		}
		omissions = append(omissions, omission)
	}
	return omissions
}
