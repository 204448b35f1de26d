package policies_test

import (
	"path"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/cfngate/cfngate/internal/cfn/schema"
	"github.com/cfngate/cfngate/internal/engine"
	"github.com/cfngate/cfngate/internal/engine/rego"
)

// A misspelt name would pass every template, and so would a test that copied the spelling.

func analysed(t *testing.T) []*engine.Check {
	t.Helper()
	var sources []engine.Source
	for _, name := range glob(t, "*/*.rego") {
		if !strings.HasSuffix(name, "_test.rego") {
			sources = append(sources, engine.Source{Name: name, Text: read(t, name)})
		}
	}
	compiled, err := rego.New(sources)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range compiled.Empty {
		t.Errorf("no rule uses %s", name)
	}
	return compiled.Checks
}

func TestEveryTypeAndPropertyExists(t *testing.T) {
	t.Parallel()
	checks := analysed(t)
	t.Run("types", func(t *testing.T) { checkTypes(t, checks) })
	t.Run("paths", func(t *testing.T) { checkPaths(t, checks) })
	t.Run("keys", func(t *testing.T) { checkKeys(t, checks) })
}

func typesOf(check *engine.Check) []string {
	types := slices.Concat(check.Reads.Judged().List, check.Reads.Related)
	for _, text := range check.Reads.Keys.List {
		if strings.HasPrefix(text, "AWS::") && strings.Count(text, "::") == 2 && schema.IsTypeName(text) {
			types = append(types, text)
		}
	}
	return types
}

func checkTypes(t *testing.T, checks []*engine.Check) {
	for _, check := range checks {
		for _, kind := range typesOf(check) {
			if !schema.Has(kind) && kind != "AWS::S3::Object" { // what CloudTrail calls the contents of a bucket
				t.Errorf("%s: %s is not a resource type", check.File, kind)
			}
		}
	}
}

func checkPaths(t *testing.T, checks []*engine.Check) {
	for _, check := range checks {
		for _, warning := range check.Warnings {
			t.Error(check.ID, warning.Format(check.File))
		}
	}
}

// beyondSchemas are the keys of cfngate's input, of a template's own structure, and of documents
// that the schemas leave open.
var beyondSchemas = strings.Fields(`
	Resource Properties Type LogicalId With Change Related NamesSubject NamedBySubject Written Stack Name Account Region
	Schema Stateful Snapshots SnapshotsByDefault RetainedByDefault TagProperty
	Template ResourceCount TreeResourceCount Macros OutputConditions
	DeletionPolicy UpdateReplacePolicy UpdatePolicy Parameters Conditions Outputs
	Default NoEcho AllowedValues AllowedPattern Description Key Value
	Version Statement Sid Effect Principal NotPrincipal Action NotAction NotResource Condition
	AWS Service Federated CanonicalUser Null Bool
	SourceAccount SourceArn PrincipalOrgID EventSourceToken InvokedViaFunctionUrl
	Logging EnableLogging LogComponents Id Severity KAFKA_SSL_ENABLED JDBC_ENFORCE_SSL
	EncryptionConfiguration EnableInTransitEncryption EnableAtRestEncryption AtRestEncryptionConfiguration
	LocalDiskEncryptionConfiguration`)

// checkKeys covers the values that reach a rule through a helper's result, whose paths the analysis loses.
func checkKeys(t *testing.T, checks []*engine.Check) {
	known := map[string]map[string]bool{}
	for _, check := range checks {
		for _, file := range []string{check.File, "lib"} {
			if known[file] == nil {
				known[file] = map[string]bool{}
			}
			types := typesOf(check)
			if file != "lib" && check.Reads.Judged().All && !check.Reads.EachChange && len(known[file]) == 0 {
				types = schema.Types()
			}
			for _, kind := range types {
				addNames(known[file], schema.Set{}.Properties(kind), map[*schema.Shape]bool{})
			}
		}
	}
	for name, module := range parseModules(t) {
		names := known[name]
		if path.Dir(name) == "lib" && !strings.HasSuffix(name, "_test.rego") {
			names = known["lib"]
		}
		ast.WalkRefs(module, func(ref ast.Ref) bool {
			for _, step := range ref[1:] {
				text, _ := step.Value.(ast.String)
				key := string(text)
				if names != nil && key != "" && unicode.IsUpper(rune(key[0])) && !names[key] &&
					!engine.NamesFunction(key) &&
					!slices.Contains(beyondSchemas, key) {
					t.Errorf("%s:%d: %s is nowhere in the rule's types", name, step.Location.Row, key)
				}
			}
			return false
		})
	}
}

func addNames(names map[string]bool, shape *schema.Shape, seen map[*schema.Shape]bool) {
	if shape == nil || seen[shape] {
		return
	}
	seen[shape] = true
	for _, name := range shape.Fields() {
		names[name] = true
		addNames(names, shape.Field(name), seen)
	}
	addNames(names, shape.Item(), seen)
	addNames(names, shape.Field(""), seen)
}
