package report

import (
	"cmp"
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cli/terminal"
	"github.com/cfngate/cfngate/internal/cli/violation"
	"github.com/cfngate/cfngate/internal/eval"
)

const (
	sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
	// runRule is the ruleId of a result that no rule caused.
	runRule = "cfngate"
)

type sarifText struct {
	Text     string `json:"text"`
	Markdown string `json:"markdown,omitempty"`
}

type sarifRule struct {
	ID            string         `json:"id"`
	Short         sarifText      `json:"shortDescription"`
	Full          sarifText      `json:"fullDescription"`
	Help          sarifText      `json:"help"`
	HelpURI       string         `json:"helpUri,omitempty"`
	Configuration map[string]any `json:"defaultConfiguration"`
	Properties    map[string]any `json:"properties,omitempty"`
}

type sarifResult struct {
	RuleID       string            `json:"ruleId"`
	RuleIndex    int               `json:"ruleIndex"`
	Level        string            `json:"level"`
	Message      sarifText         `json:"message"`
	Locations    []sarifLocation   `json:"locations"`
	Related      []sarifLocation   `json:"relatedLocations,omitempty"`
	Fingerprints sarifFingerprints `json:"partialFingerprints"`
	Fixes        []sarifFix        `json:"fixes,omitempty"`
	Properties   sarifProperties   `json:"properties"`
}

// sarifFingerprints lacks primaryLocationLineHash. GitHub's upload action adds that, and warns of any other value.
type sarifFingerprints struct {
	Own string `json:"cfngate/v1"`
}

type sarifProperties struct {
	Status    eval.Status `json:"status"`
	Severity  string      `json:"severity,omitempty"`
	Type      string      `json:"resourceType,omitempty"`
	Construct string      `json:"construct,omitempty"`
}

type sarifLocation struct {
	Physical struct {
		Artifact sarifArtifact `json:"artifactLocation"`
		Region   struct {
			Line   int `json:"startLine"`
			Column int `json:"startColumn,omitempty"`
		} `json:"region,omitzero"`
	} `json:"physicalLocation"`
	Logical []sarifLogicalLocation `json:"logicalLocations,omitempty"`
}

type sarifArtifact struct {
	URI  string `json:"uri"`
	Base string `json:"uriBaseId,omitempty"`
}

type sarifLogicalLocation struct {
	Name      string `json:"name"`
	Qualified string `json:"fullyQualifiedName"`
	Kind      string `json:"kind"`
}

type sarifNotification struct {
	Level   string    `json:"level"`
	Message sarifText `json:"message"`
}

// SARIF writes the Report as SARIF 2.1.0, with one result a line.
func SARIF(w io.Writer, r Report, _ terminal.Style) error {
	findings := r.explained()
	name := r.namer()
	rules, indexes := sarifRules(r.Rules, findings)
	fingerprints := violation.Fingerprints(findings, name)
	// GitHub ignores suppressions, so a finding that is accepted would open an alert.
	var open []int
	for i := range findings {
		if findings[i].Status != eval.StatusExempt && !findings[i].Baselined {
			open = append(open, i)
		}
	}
	notes := r.Notes
	if accepted := len(findings) - len(open); accepted > 0 {
		notes = append(slices.Clip(notes), fmt.Sprintf("exempt or baselined findings that are left out: %d", accepted))
	}
	out := newJSONStream(w)
	out.value(`{"$schema":`, sarifSchema)
	out.value(`,"version":"2.1.0","runs":[{"columnKind":`, "unicodeCodePoints")
	out.value(`,"tool":{"driver":{"name":"cfngate","version":`, r.Version)
	out.list(`,"rules":`, len(rules), func(i int) any { return rules[i] })
	out.list(`}},"results":`, len(open), func(i int) any {
		f := &findings[open[i]]
		id := cmp.Or(f.Rule, runRule)
		var related []sarifLocation
		if f.Source.File != "" {
			related = append(related, r.sarifLocation(f, eval.Source{File: f.File, Line: f.Line, Column: f.Column}))
		}
		return sarifResult{
			RuleID:       terminal.Escape(id),
			RuleIndex:    indexes[id],
			Level:        level(f, "note"),
			Message:      sarifMessage(terminal.Joined("\n", cmp.Or(sentence(f), id), advice(f))),
			Locations:    []sarifLocation{r.sarifLocation(f, place(f))},
			Related:      related,
			Fingerprints: sarifFingerprints{fingerprints[open[i]]},
			Fixes:        r.sarifFixes(f),
			Properties: sarifProperties{
				Status:    f.Status,
				Severity:  terminal.Escape(f.Severity),
				Type:      terminal.Escape(f.Type),
				Construct: terminal.Escape(f.Construct),
			},
		}
	})
	out.value(`,"invocations":[{"executionSuccessful":`, r.outcome() != string(eval.OutcomeError))
	out.value(`,"toolExecutionNotifications":`, sarifNotifications(findings, notes))
	out.value(`}],"properties":`, map[string]string{"outcome": r.outcome(), "summary": terminal.Escape(r.summary())})
	return out.end("}]}")
}

func sarifNotifications(findings []eval.Finding, notes []string) []sarifNotification {
	notifications := []sarifNotification{}
	for i := range findings {
		f := &findings[i]
		if f.Status == eval.StatusError {
			position := terminal.Escape(terminal.Position(f.File, f.Line, f.Column))
			notifications = append(notifications, sarifNotification{
				"error", sarifMessage(terminal.Joined(": ", position, sentence(f))),
			})
		}
	}
	for _, note := range notes {
		notifications = append(notifications, sarifNotification{"note", sarifMessage(terminal.Escape(note))})
	}
	return notifications
}

// sarifRules describes the rules in force and any others that findings name.
func sarifRules(loaded []eval.Rule, findings []eval.Finding) (rules []sarifRule, indexes map[string]int) {
	indexes = map[string]int{}
	add := func(rule eval.Rule) {
		if _, isKnown := indexes[rule.ID]; !isKnown {
			indexes[rule.ID] = len(rules)
			rules = append(rules, newSARIFRule(rule))
		}
	}
	for _, rule := range loaded {
		add(rule)
	}
	for i := range findings {
		f := &findings[i]
		switch f.Rule {
		case "":
			add(eval.Rule{ID: runRule, Title: "The check did not pass, or could not be completed"})
		case eval.UncheckedRule:
			add(eval.Rule{ID: f.Rule, Severity: f.Severity, Title: "Resources that cannot be seen were not checked"})
		default:
			add(eval.Rule{ID: f.Rule, Severity: f.Severity, Link: f.Link})
		}
	}
	return rules, indexes
}

// securityScores lie in the middle of the bands from which GitHub tells a severity.
var securityScores = map[string]string{"critical": "9.5", "high": "8.0", "medium": "5.5", "low": "2.0"}

func newSARIFRule(rule eval.Rule) sarifRule {
	const longestDescription = 1000 // GitHub takes 1,024 characters
	title := cmp.Or(rule.Title, rule.ID)
	about := cmp.Or(strings.Join(strings.Fields(rule.Description), " "), title)
	fix := terminal.Prefixed("Fix: ", terminal.Escape(rule.Fix))
	described := sarifRule{
		ID:            terminal.Escape(rule.ID),
		HelpURI:       webLink(rule.Link),
		Configuration: map[string]any{"level": "error"},
		Short:         sarifMessage(clipped(terminal.Escape(title), longestDescription)),
		Full:          sarifMessage(clipped(terminal.Escape(about), longestDescription)),
		Help:          sarifMessage(terminal.Joined("\n\n", terminal.Escape(about), fix)),
	}
	help := terminal.Joined("\n\n", "**About:** "+markdownText(about),
		terminal.Prefixed("**Fix:** ", markdownText(rule.Fix)))
	described.Help.Markdown = sarifBraces.Replace(help)
	switch rule.Mode {
	case "warn":
		described.Configuration["level"] = "warning"
	case "off":
		described.Configuration["enabled"] = false
	}
	score := securityScores[rule.Severity]
	if score != "" {
		described.Properties = map[string]any{"security-severity": score, "tags": []string{"security"}}
	}
	return described
}

var (
	sarifBraces   = strings.NewReplacer("{", "{{", "}", "}}")
	sarifBrackets = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`)
)

// sarifMessage escapes what SARIF reads in plain text: {0} is a placeholder, and [text](target) a link.
func sarifMessage(text string) sarifText {
	if strings.Contains(text, "](") {
		text = sarifBrackets.Replace(text)
	}
	return sarifText{Text: sarifBraces.Replace(text)}
}

// sarifLocation always has a physical part, since GitHub refuses a whole file for one result without it.
func (r Report) sarifLocation(f *eval.Finding, in eval.Source) (at sarifLocation) {
	file := r.namer()(in.File)
	artifact := &at.Physical.Artifact
	stack := terminal.Joined("/", f.Account, f.Region, f.StackName)
	if slices.Contains(strings.Split(file, "/"), "..") && r.Root != "" {
		absolute := filepath.ToSlash(filepath.Join(r.Root, file))
		artifact.URI = (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(absolute, "/")}).String()
	} else {
		artifact.URI = (&url.URL{Path: cmp.Or(file, stack, ".")}).String()
		artifact.Base = "%SRCROOT%"
	}
	if in.Line > 0 {
		at.Physical.Region.Line = in.Line
		at.Physical.Region.Column = in.Column
	}
	if f.Resource != "" {
		qualified := terminal.Joined("/", stack, resourceName(f))
		at.Logical = []sarifLogicalLocation{{terminal.Escape(f.Resource), terminal.Escape(qualified), "resource"}}
	}
	return at
}
