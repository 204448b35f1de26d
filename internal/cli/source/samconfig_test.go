package source_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/cfngate/cfngate/internal/cli/source"
)

const deploySection = "[default.deploy.parameters]\n"

func TestSAMOverrides(t *testing.T) {
	for overrides, want := range map[string]values{
		`"A=1 B=x=y,z"`: {"A": "1", "B": "x=y,z"},
		`'A="two words" B=two\ words C="say \"hi\"" D=""'`: {
			"A": "two words",
			"B": "two words",
			"C": `say "hi"`,
			"D": "",
		},
		`"A='single quoted' \"B\"=it's C=back\\slash"`: {
			"A": "single quoted",
			"B": "it's",
			"C": `back\slash`,
		},
		`'ParameterKey=A,ParameterValue="a b" ParameterKey=B,ParameterValue=,'`: {"A": "a b", "B": ","},
		`["A=1 B=2", ["ParameterKey=C,ParameterValue=3"], "A=last"]`:            {"A": "last", "B": "2", "C": "3"},
		"\"\"\"\n  A=\"1\"\n  B=2\n\"\"\"":                                      {"A": "1", "B": "2"},
		`{A = 8.0, B = [1, "b"], C = true}`:                                     {"A": "8.0", "B": "1,b", "C": "True"},
		`""`:                                                                    {},
	} {
		enter(t, values{"c.toml": deploySection + "parameter_overrides = " + overrides})
		if got, err := parameters(source.ParameterSources{File: "c.toml"}); err != nil || !maps.Equal(got, want) {
			t.Errorf("%s gives %q, %v", overrides, got, err)
		}
	}
}

func TestSAMSections(t *testing.T) {
	enter(t, values{"c.yaml": `
default:
  global: {parameters: {parameter_overrides: A=global B=global}}
  deploy: {parameters: {parameter_overrides: A=deploy}}
shared:
  global: {parameters: {parameter_overrides: [{A: 010}, {B: yes}, {C: }]}}
  deploy: {parameters: {stack_name: shop}}
local:
  build: {parameters: {parameter_overrides: A=build}}
`})
	for environment, want := range map[string]values{
		"":       {"A": "deploy"},
		"shared": {"A": "010", "B": "yes", "C": ""},
		"local":  {},
	} {
		if got, err := parameters(source.ParameterSources{
			File:           "c.yaml",
			SAMEnvironment: environment,
		}); err != nil || !maps.Equal(got, want) {
			t.Errorf("%q gives %q, %v", environment, got, err)
		}
	}
}

func TestSAMErrorsShowNoValue(t *testing.T) {
	const set = deploySection + "parameter_overrides = "
	for content, want := range map[string]string{
		set + `"A=a hunter2"`:                                      "samconfig.toml:2:1: assignment 2 is not KEY=VALUE",
		set + `"A= B=hunter2"`:                                     "assignment 1 is not KEY=VALUE",
		set + `'A="hunter2'`:                                       "assignment 1 is not KEY=VALUE",
		set + `"A=hunter2 ParameterKey=B,ParameterValue=b"`:        "use one spelling",
		set + `"file://hunter2.yaml"`:                              "names another file",
		set + `hunter2`:                                            "samconfig.toml:2:23: invalid TOML",
		set + "''\nparameter_overrides = 'A=hunter2'":              "given twice",
		deploySection + `parameter-overrides = "A=hunter2"`:        "samconfig.toml:2:1: SAM would ignore this",
		"[default.deploy]\nparameter_overrides = 'A=hunter2'":      "no section such as default.deploy.parameters",
		"[dev.deploy.parameters]\n[prod.global.parameters]\na = 1": "choose one of dev, prod with --sam-env",
	} {
		enter(t, values{"samconfig.toml": content})
		_, err := parameters(source.ParameterSources{File: "samconfig.toml"})
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s\ngot  %v\nwant %s", content, err, want)
		}
	}
}

func TestTOMLHasTheDepthLimitOfOtherFiles(t *testing.T) {
	key := strings.Repeat("a.", 200) + "a"
	for _, content := range []string{key + " = 1", "[" + key + "]", "a = [{" + key + " = 1}]"} {
		enter(t, values{"c.toml": "# deep\n" + content})
		_, err := parameters(source.ParameterSources{File: "c.toml"})
		const want = "c.toml:2:1: values are nested deeper than the limit of 128"
		if err == nil || err.Error() != want {
			t.Errorf("%.12s gives %v", content, err)
		}
	}
}
