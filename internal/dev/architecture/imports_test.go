package architecture

import (
	"slices"
	"strings"
	"testing"
)

// rows run from the top down. A package imports only from lower rows.
var rows = [][]string{
	{
		"cmd/cfngate", "cmd/cfngate-hook", "internal/dev/architecture", "internal/dev/soundness",
		"internal/dev/bench", "internal/dev/capabilities", "internal/dev/dist", "internal/dev/precompile",
		"internal/cfn/schema/generate", "internal/cfn/sam/generate", "policies/generate",
		"internal/cfn/iam/catalog/generate", "internal/cfn/iam/managed/generate",
	},
	{"internal/cli/access", "internal/cli/planview"},
	{
		"internal/cli/audit", "internal/cli/baseline", "internal/cli/deploy", "internal/cli/fix",
		"internal/cli/policytest", "internal/cli/replay", "internal/cli/scaffold",
	},
	{"internal/aws/decisionlog", "internal/aws/kmskey", "internal/aws/lambdazip", "internal/aws/published"},
	{"hook", "internal/aws/account", "internal/cli/source"},
	{"internal/cli/refactor", "internal/cli/timing", "internal/dev/evaluatortest"},
	{"internal/cli/explanation", "internal/cli/report", "internal/cli/totals"},
	{"internal/cli/terminal", "internal/cli/violation"},
	{"evaluator", "internal/cli", "internal/eval/explain"},
	{"internal/eval/classify", "internal/eval/plan"},
	{"internal/eval/redact", "internal/eval/ruleset"},
	{"internal/eval/input"},
	{"internal/eval/settings"},
	{"internal/eval"},
	{"internal/cfn/drift", "internal/engine/fingerprint", "internal/engine/rego/regotest"},
	{"bundles", "internal/cfn/cdk", "internal/cfn/change", "internal/engine/guard", "internal/engine/rego"},
	{"internal/cfn/stack"},
	{"internal/cfn/sam", "internal/engine", "internal/dev/mutate"},
	{"internal/cfn/access", "internal/cfn/network", "internal/cfn/secret"},
	{"internal/cfn/iam", "internal/engine/explore", "internal/engine/footprint", "internal/engine/lint"},
	{"internal/cfn/edit", "internal/cfn/schema", "internal/cfn/symbolic"},
	{"internal/cfn/parse"},
	{"internal/cfn/diag", "internal/cfn/intrinsic"},
	{"internal/cfn", "internal/cfn/iam/catalog", "internal/cfn/iam/managed"},
	{"internal/cfn/iam/glob"},
	{
		".", "policies", "internal/base/hint", "internal/base/graph", "internal/base/panics", "internal/base/parallel",
		"internal/aws/metrics", "internal/dev/iampairs", "internal/dev/testenv",
		"internal/aws/account/accounttest", "internal/cli/deploy/deploytest",
	},
}

func rowOf(name string) int {
	return slices.IndexFunc(rows, func(row []string) bool { return slices.Contains(row, name) })
}

func TestImportsPointToLowerRows(t *testing.T) {
	for _, p := range modulePackages(t) {
		name := local(p.ImportPath)
		if rowOf(name) < 0 {
			t.Errorf("%s has no row: give it one", name)
			continue
		}
		for _, path := range p.Imports {
			if row := rowOf(local(path)); within(path, module) && row >= 0 && row <= rowOf(name) {
				t.Errorf("%s imports %s, which is not in a lower row", name, local(path))
			}
		}
	}
}

// A command prints its own results, so that the formats of a Report know of no command.
func TestReportImportsLittle(t *testing.T) {
	allowed := []string{
		"internal/cfn/diag", "internal/cli/terminal", "internal/cli/violation",
		"internal/engine", "internal/eval", "internal/eval/settings",
	}
	for _, p := range list(t, "./internal/cli/report") {
		for _, path := range p.Imports {
			if within(path, module) && !slices.Contains(allowed, local(path)) {
				t.Errorf("report imports %s, which is not among %q", local(path), allowed)
			}
		}
	}
}

// Tests may import these anywhere.
func TestLibrariesStayBehindOnePackage(t *testing.T) {
	packages := modulePackages(t)
	for library, want := range map[string][]string{
		"github.com/aws/aws-lambda-go":         {"cmd/cfngate-hook"},
		"github.com/open-policy-agent/opa":     {"internal/engine/rego", "internal/engine/rego/regotest"},
		"github.com/tetratelabs/wazero":        {"internal/engine/guard"},
		module + "/internal/dev/evaluatortest": nil,
		module + "/internal/dev/mutate":        nil,
		module + "/internal/dev/testenv":       nil,
	} {
		if got := importers(packages, library); !slices.Equal(got, want) {
			t.Errorf("%s is imported by %q, want %q", library, got, want)
		}
	}
}

func TestLambdaLinksNothingBanned(t *testing.T) {
	packages := list(t, "-deps", "-tags=lambda.norpc", "./cmd/cfngate-hook")
	for banned, why := range map[string]string{
		module + "/internal/cli/report":              "only the CLI needs it",
		module + "/internal/cli/refactor":            "only the CLI needs it",
		module + "/internal/cli/timing":              "only the CLI needs it",
		module + "/internal/cli/deploy":              "only the CLI needs it",
		module + "/internal/cli/policytest":          "only the CLI needs it",
		"github.com/open-policy-agent/opa/tester":    "only the CLI needs it",
		"github.com/open-policy-agent/opa/v1/tester": "only the CLI needs it",
		"gopkg.in/yaml.v3":                           "OPA already links it as go.yaml.in/yaml/v3",
		"net/rpc":                                    "the lambda.norpc tag should leave it out",
		// OPA does link text/template/parse, which executes nothing.
		"text/template": "executing a template stops the linker from dropping unused methods",
		"html/template": "executing a template stops the linker from dropping unused methods",
	} {
		for _, p := range packages {
			if slices.Contains(p.Imports, banned) {
				t.Errorf("%s brings %s into the Lambda: %s", local(p.ImportPath), banned, why)
			}
		}
	}
}

// importers names the packages that import a library or any part of it.
func importers(packages []goPackage, library string) []string {
	var names []string
	for _, p := range packages {
		if slices.ContainsFunc(p.Imports, func(path string) bool { return within(path, library) }) {
			names = append(names, local(p.ImportPath))
		}
	}
	return names
}

func within(path, root string) bool { return path == root || strings.HasPrefix(path, root+"/") }

func local(path string) string {
	if path == module {
		return "."
	}
	return strings.TrimPrefix(path, module+"/")
}
