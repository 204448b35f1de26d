package planview

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cli/terminal"
	"github.com/cfngate/cfngate/internal/eval/plan"
)

// Text writes the Plan for a person about to deploy: the changes, worst first, then a summary.
func Text(w io.Writer, plan Plan, style terminal.Style) error {
	p := terminal.NewPrinter(w, style)
	for i := range plan.Exports {
		printExport(p, &plan.Exports[i])
	}
	// A change with no more to say than its heading needs no blank line after it.
	isOpen := false
	for i := range plan.Changes {
		c := &plan.Changes[i]
		if isBrief(c) {
			p.Line(changeHeading(p, c), terminal.Escape(briefReason(c)))
		} else {
			if isOpen {
				p.Line()
			}
			p.Line(changeHeading(p, c))
			printChangeDetails(p, c)
			p.Line()
		}
		isOpen = isBrief(c)
	}
	if isOpen {
		p.Line()
	}
	printAccess(p, plan)
	if err := printMappings(p, plan.ResourceMappings); err != nil {
		return err
	}
	printTiming(p, plan.Timing)
	for _, unseen := range plan.Unseen {
		p.Line(heading(p, unseen.Position, "unknown", "unseen"), " ", terminal.Escape(unseen.Message))
		p.Labelled("fix: ", unseen.Fix)
	}
	p.Notes(plan.Notes)
	printStacks(p, plan.Stacks)
	printPlanSummary(p, plan, "Plan: ")
	return p.Flush()
}

func heading(p terminal.Printer, at plan.Position, colour, verb string) string {
	return p.Strong(terminal.Position(at.File, at.Line, at.Column)) + ": " + p.Coloured(colour, verb)
}

func isBrief(c *plan.Change) bool {
	return c.Likelihood == plan.Possible && c.DataLossLikelihood == plan.Never ||
		c.Action == "Add" && len(c.Failures)+len(c.WaitsFor) == 0
}

func changeVerb(c *plan.Change) (verb, colour string) {
	verb = strings.ToLower(c.Action)
	colour = "pass"
	switch {
	case isExpected(c.ReplacementLikelihood):
		verb = "replace"
		colour = "warn"
	case c.Action == "Remove" || c.Interrupts || c.ReplacementLikelihood != plan.Never:
		colour = "warn"
	}
	switch {
	case c.ReplacementLikelihood == plan.Likely:
		verb = "likely replace"
	case c.ReplacementLikelihood == plan.Undecided:
		verb = "may replace"
	case !c.Certain:
		verb = "may " + verb
	}
	if c.DataLoss || len(c.Failures) > 0 {
		colour = "fail"
	}
	return verb, colour
}

func changeHeading(p terminal.Printer, c *plan.Change) string {
	verb, colour := changeVerb(c)
	kind := terminal.Joined(", ", c.Type, terminal.Prefixed("construct ", c.Construct))
	return heading(p, c.Position, colour, verb) + " " + p.Strong(changeName(c)) + " (" + terminal.Escape(kind) + ")"
}

func changeName(c *plan.Change) string { return terminal.Joined("/", c.StackName, c.Stack, c.Resource) }

func briefReason(c *plan.Change) (why string) {
	switch {
	case c.RenamedFrom != "":
		why = ", which looks like " + c.RenamedFrom + " renamed"
	case len(c.Causes) > 0:
		why = ", because " + c.Causes[0].Text
	case len(c.Details) > 0 && len(c.Details[0].Causes) > 0:
		why = ", because " + c.Details[0].Causes[0].Text
	case len(c.Details) > 0:
		why = ": " + c.Details[0].Note
	}
	if c.ReplacementLikelihood != plan.Never {
		why += "; that could replace it"
	}
	return why
}

// shownDetails keeps a rewritten policy document from burying the rest.
const shownDetails = 8

var likelihoods = []plan.Likelihood{plan.Never, plan.Possible, plan.Undecided, plan.Likely, plan.Certain}

func printChangeDetails(p terminal.Printer, c *plan.Change) {
	p.Labelled("source: ", terminal.Position(c.Source.File, c.Source.Line, c.Source.Column))
	printCauses(p, "  ", c.Causes)
	p.Labelled("or else: ", strings.ToLower(strings.Join(c.Otherwise, " or ")))
	details := slices.Clone(c.Details)
	slices.SortStableFunc(details, func(a, b plan.Detail) int {
		return slices.Index(likelihoods, b.ReplacementLikelihood) - slices.Index(likelihoods, a.ReplacementLikelihood)
	})
	for i, d := range details {
		if i == shownDetails {
			p.Line("  and ", terminal.Counted(len(details)-i, "more value"), ", which --format json lists")
			break
		}
		change := strings.TrimPrefix(d.Path, "Properties.") + valueChange(&d)
		effect := fmt.Sprintf("(%s, line %d)", effectWords(&d), d.Line)
		p.Line("  ", terminal.Escape(change), " ", p.Paint(terminal.Dim, effect))
		if d.Note != "" {
			p.Line("    ", terminal.Escape(d.Note))
		}
		printCauses(p, "    ", d.Causes)
	}
	if c.RenamedTo != "" {
		p.Line("  ", terminal.Escape(c.RenamedTo),
			" looks like it renamed, but CloudFormation creates a new resource and moves no data")
	}
	for _, unknown := range c.WaitsFor {
		p.Labelled("hangs on: ", strings.TrimSuffix(unknown.Name+"; "+unknown.Supply, "; "))
	}
	printFailures(p, c.Failures)
	printFateOfData(p, c)
}

func effectWords(d *plan.Detail) string {
	words := d.Effect
	switch {
	case d.ReplacementLikelihood == plan.Likely:
		words = "likely replacement"
	case d.Effect == "conditional" && d.Interrupts:
		words = "some interruption, conditional replacement"
	case d.Effect == "conditional":
		words = "conditional replacement"
	}
	if !isExpected(d.Likelihood) {
		words += " if it changes"
	}
	return words
}

func valueChange(d *plan.Detail) string {
	before, after := shortened(string(d.Before), string(d.After))
	switch {
	case d.Before == nil && d.After == nil:
		return ""
	case d.Before == nil:
		return ": added " + after
	case d.After == nil:
		return ": removed " + before
	default:
		return ": " + before + " -> " + after
	}
}

// shortened cuts two long values down to the stretch where they start to differ.
func shortened(before, after string) (string, string) {
	const width, lead = 60, 20
	a := []rune(before)
	b := []rune(after)
	start := 0
	for max(len(a), len(b)) > width && start < min(len(a), len(b)) && a[start] == b[start] {
		start++
	}
	start = max(0, start-lead)
	cut := func(text []rune) string {
		shown := string(text[start:min(len(text), start+width)])
		if start > 0 {
			shown = "..." + shown
		}
		if start+width < len(text) {
			shown += "..."
		}
		return shown
	}
	return cut(a), cut(b)
}

func printCauses(p terminal.Printer, indent string, causes []plan.Cause) {
	for _, cause := range causes {
		var at string
		if cause.Line > 0 {
			at = fmt.Sprintf(" (%s:%d)", cause.File, cause.Line)
		}
		p.Line(indent, "because ", terminal.Escape(cause.Text), p.Paint(terminal.Dim, terminal.Escape(at)))
	}
}

var (
	failureLabels  = map[plan.Likelihood]string{plan.Certain: "will fail: ", plan.Likely: "likely to fail: "}
	dataLossLabels = map[plan.Likelihood]string{plan.Certain: "data loss: ", plan.Likely: "likely data loss: "}
)

func printFailures(p terminal.Printer, failures []plan.Failure) {
	for _, failure := range failures {
		label := failureLabels[failure.Likelihood]
		p.Line("  ", p.Coloured("fail", cmp.Or(label, "may fail: ")), terminal.Escape(failure.Message))
		p.Labelled("fix: ", failure.Fix)
	}
}

func printFateOfData(p terminal.Printer, c *plan.Change) {
	if c.Action != "Remove" && c.ReplacementLikelihood == plan.Never {
		return
	}
	policy := c.PolicyAttribute + " is " + c.Policy
	if c.PolicyNote != "" {
		policy += "; " + c.PolicyNote
	}
	fate := "the old resource is deleted"
	if c.Policy == "Retain" {
		fate = "the old resource stays, without its data"
	}
	switch {
	case c.DataLoss || c.DataLossLikelihood == plan.Undecided:
		label := dataLossLabels[c.DataLossLikelihood]
		danger := p.Coloured("fail", cmp.Or(label, "possible data loss: "))
		p.Line("  ", danger, fate, " (", terminal.Escape(policy), ")")
		p.Labelled("to keep the data: ", c.Advice)
	case c.DataLossLikelihood == plan.Possible:
		p.Labelled("data: ", "seldom at risk, but a replacement would delete it ("+policy+")")
	case c.ReplacementLikelihood == plan.Possible:
	case c.Policy == "Retain":
		p.Labelled("kept: ", "the old resource stays in the account, outside the stack ("+policy+")")
	case c.Policy == "Snapshot":
		p.Labelled("kept: ",
			"a snapshot is taken before the old resource is deleted, and nothing restores it for you ("+policy+")")
	}
}

func exportVerb(e *plan.Export) (verb, colour string) {
	verb = strings.ToLower(e.Action)
	colour = "warn"
	if e.Likelihood != plan.Certain {
		verb = "may " + verb
	}
	if len(e.Failures) > 0 {
		colour = "fail"
	}
	return verb, colour
}

func printExport(p terminal.Printer, e *plan.Export) {
	verb, colour := exportVerb(e)
	p.Line(heading(p, e.Position, colour, verb), " export ", p.Strong(e.Name))
	printExportDetails(p, e)
	p.Line()
}

func printExportDetails(p terminal.Printer, e *plan.Export) {
	printCauses(p, "  ", e.Causes)
	printFailures(p, e.Failures)
	if len(e.Failures) == 0 && e.StackName != "" {
		p.Line("  None of these stacks stands in its way. The update fails if any other imports it.")
	} else if len(e.Failures) == 0 {
		p.Line("  The update fails if another stack imports it; name their templates with plan --siblings to check.")
	}
}

func printMappings(p terminal.Printer, mappings []plan.ResourceMapping) error {
	if len(mappings) == 0 {
		return nil
	}
	p.Line("To rename without replacing, first give these mappings to `aws cloudformation create-stack-refactor`,")
	p.Line("with a template that changes nothing else. --write-mappings saves them.")
	for _, mapping := range mappings {
		text, err := json.Marshal(mapping)
		if err != nil {
			return err
		}
		p.Line("  ", terminal.Escape(string(text)))
	}
	p.Line()
	return nil
}

// printStacks names the stacks that change, and counts the others.
func printStacks(p terminal.Printer, stacks []plan.Stack) {
	names := map[string][]string{}
	for _, each := range stacks {
		names[each.Action] = append(names[each.Action], each.Name)
	}
	var parts []string
	for _, action := range []string{"Add", "Modify", "Remove"} {
		parts = append(parts, terminal.Prefixed(strings.ToLower(action)+" ", strings.Join(names[action], ", ")))
	}
	if unchanged := len(names["None"]); unchanged > 0 {
		parts = append(parts, fmt.Sprintf("%d unchanged", unchanged))
	}
	if len(stacks) > 0 {
		p.Line("Stacks: ", terminal.Escape(terminal.Joined("; ", parts...)), ".")
	}
}

// printPlanSummary writes the counts of changes after a label, and then a line for each danger.
func printPlanSummary(p terminal.Printer, plan Plan, label string) {
	s := summarize(plan.Prediction)
	var counts []string
	for _, each := range []struct {
		count int
		words string
	}{
		{s.Add, "to add"},
		{s.Modify, "to modify"},
		{s.Replace, "to replace"},
		{s.Remove, "to remove"},
		{s.MayChange, "that may change"},
	} {
		if each.count > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", each.count, each.words))
		}
	}
	var unseen string
	if len(plan.Unseen) > 0 {
		unseen = ", apart from " + terminal.Counted(len(plan.Unseen), "part") + " that cannot be seen"
	}
	p.Line(label, cmp.Or(strings.Join(counts, ", "), "no resource changes"), unseen, ".")
	if s.DataLoss > 0 {
		verb := "will"
		if !s.losesDataForCertain {
			verb = "is likely to"
		}
		p.Line(p.Coloured("fail", "Data "+verb+" be lost in "+terminal.Counted(s.DataLoss, "resource")+"."))
	}
	if s.UndecidedDataLoss > 0 {
		resources := terminal.Counted(s.UndecidedDataLoss, "resource")
		p.Line(p.Coloured("unknown", "Data may be lost in "+resources+", depending on values that were not given."))
	}
	printAccessSummary(p, plan, s)
	switch {
	case s.failsForCertain:
		p.Line(p.Coloured("fail", "The update will fail."))
	case s.Failures > 0:
		p.Line(p.Coloured("fail", "The update is likely to fail."))
	case s.PossibleFailures > 0:
		p.Line(p.Coloured("warn", "The update may fail."))
	}
}
