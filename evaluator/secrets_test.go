package evaluator_test

import (
	"encoding/base64"
	"fmt"
	"strings"
	"testing"

	"github.com/cfngate/cfngate/evaluator"
	"github.com/cfngate/cfngate/internal/eval/input"
)

const password = "correct-horse-battery"

// echoesProperties fails every resource with a message that holds all its properties.
var echoesProperties = rule{
	guard: `rule tells { Resources.*.Properties.* == "nothing" }`,
	rego:  `deny contains sprintf("%s has %v", [name, r.Properties]) if some name, r in input.Resources`,
}

func expectHidden(t *testing.T, text, secret string) {
	t.Helper()
	for _, form := range []string{secret, base64.StdEncoding.EncodeToString([]byte(secret))} {
		if strings.Contains(strings.ToLower(text), strings.ToLower(form)) {
			t.Errorf("%s is shown in:\n%s", form, text)
		}
	}
}

func TestReportsAndInputMaskSecrets(t *testing.T) {
	t.Parallel()
	hidden := declare("Type: String, NoEcho: true, Default: " + password)
	unset := declare("Type: String, NoEcho: 'true'")
	supplied := []fact{parameter("P", password)}
	named := func(value string) string { return resource(queue, "QueueName: "+value) }
	secret := map[string]evaluator.Value{"name": {Text: password, Secret: true}}
	offered := input.Offers(request(hidden+named("a")+"Outputs: {O: {Value: !Ref P, Export: {Name: name}}}", nil))
	for _, x := range []example{
		{name: "NoEcho default", template: hidden + named("!Ref P")},
		{name: "NoEcho value", template: unset + named("!Ref P"), given: supplied},
		{
			name: "unused default on the same line",
			template: `{"Parameters": {"P": {"Type": "String", "NoEcho": true, "Default": "` + password + `"}}, ` +
				`"Resources": {"R": ` +
				`{"Type": "AWS::SQS::Queue", "Properties": {"QueueName": {"Ref": "P"}}}}}`,
			given: []fact{parameter("P", "another-value")},
		},
		{
			name: "AllowedValues",
			template: declare("Type: String, NoEcho: true, AllowedValues: [other-value, "+password+"]") +
				named("!Ref P"),
		},
		{name: "in Sub", template: hidden + named("!Sub 'a-${P}-b'")},
		{name: "in Base64", template: hidden + named("{'Fn::Base64': !Ref P}")},
		{
			name:     "a piece",
			template: unset + named("!Select [1, !Split [':', !Ref P]]"),
			given:    []fact{parameter("P", "admin:"+password)},
		},
		{
			name:     "an item",
			template: declare("Type: CommaDelimitedList, NoEcho: true") + named("!Select [1, !Ref P]"),
			given:    []fact{parameter("P", "a,"+password)},
		},
		{name: "as written", template: hidden + named("!Ref P"), given: []fact{asWritten}},
		{
			name:     "passed to a child",
			template: hidden + nested("child.yaml", "{P: !Ref P}"),
			beside:   files{"child.yaml": unsetP + named("!Ref P")},
		},
		{
			name:     "NoEcho only in the child",
			template: nested("child.yaml", "{P: "+password+"}"),
			beside:   files{"child.yaml": unset + named("!Ref P")},
		},
		{name: "in the previous template", template: named("a"), given: []fact{previous(hidden + named("!Ref P"))}},
		{
			name:     "secret export",
			template: named("!ImportValue name"),
			given:    []fact{values(evaluator.Values{Exports: secret})},
		},
		{name: "another stack's NoEcho", template: named("!ImportValue name"), given: []fact{values(offered)}},
		{
			name:     "NoEcho in a StackSet's body",
			template: resource("AWS::CloudFormation::StackSet", "TemplateBody: "+asJSON(hidden+named("!Ref P"))),
		},
		{
			name: "read back from a resource",
			template: named("!GetAtt Entry.Value") +
				"  Entry: {Type: AWS::SSM::Parameter, Properties: {Value: !Ref P}}" + hidden,
		},
		{name: "write-only", template: resource("AWS::SecretsManager::Secret", "SecretString: "+password)},
		{name: "secret-named", template: resource("Custom::Thing", "AdminPassword: "+password)},
		{
			name:     "secret-named variable",
			template: resource("AWS::Lambda::Function", "Environment: {Variables: {API_TOKEN: "+password+"}}"),
		},
		{
			name: "secret-named pair",
			template: resource("AWS::ECS::TaskDefinition",
				"ContainerDefinitions: [{Environment: [{Name: DB_PASSWORD, Value: "+password+"}]}]"),
		},
		{
			name:     "shadowed by a duplicate key",
			template: resource(database, "MasterUserPassword: "+password+", MasterUserPassword: x, DBName: "+password),
		},
		{
			name:     "a shadowed NoEcho default",
			template: declare("Type: String, NoEcho: true, Default: "+password+", Default: other") + named(password),
		},
		{
			name: "a shadowed default that a secret is taken from",
			template: declare("Type: String, Default: "+password+", Default: other") +
				resource(database, "MasterUserPassword: !Ref P, Timezone: "+password),
		},
		{
			name: "a pair that runs into the next",
			template: resource("AWS::ECS::TaskDefinition", "Family: "+password+", ContainerDefinitions: "+
				"[{Environment: [{Name: A, Value: a, Name: DB_PASSWORD, Value: "+password+", Name: B, Value: b}]}]"),
		},
		{
			name: "shadowed in a StackSet's body",
			template: resource("AWS::CloudFormation::StackSet", "TemplateBody: "+
				asJSON(hidden+"Parameters: {}"+named("a"))),
		},
		{
			name: "secret-named in an untaken branch",
			template: "Conditions: {C: !Equals [a, a]}" +
				resource(database, "MasterUserPassword: !If [C, other, "+password+"]"),
		},
	} {
		t.Run(x.name, func(t *testing.T) {
			r := request(x.template, x.beside, x.given...)
			expectHidden(t, inputOf(t, r), password)
			echoesProperties.inBothLanguages(t, func(t *testing.T, e *evaluator.Evaluator) {
				d := decide(t, e, r)
				if d.Outcome != evaluator.OutcomeFail {
					t.Fatalf("got %s\n%s", d.Outcome, output(d))
				}
				expectHidden(t, output(d), password)
			})
		})
	}
}

func TestErrorsMaskSecrets(t *testing.T) {
	t.Parallel()
	hidden := declare("Type: String, NoEcho: true")
	for name, template := range map[string]string{
		"constraint":  declare("Type: String, NoEcho: true, MaxLength: 4") + plainVolume,
		"number":      declare("Type: Number, NoEcho: true") + plainVolume,
		"mapping key": hidden + "Mappings: {M: {a: {b: c}}}" + resource(volume, "Encrypted: !FindInMap [M, !Ref P, b]"),
		"index":       hidden + resource(volume, "Encrypted: !Select [!Ref P, [a]]"),
		"in a child":  hidden + resource(stackSet, "TemplateBody: !Sub "+asJSON(resource(volume, "Size: !Ref '${P}'"))),
	} {
		t.Run(name, func(t *testing.T) {
			d := decide(t, compile(t, builtinAll), request(template, nil, parameter("P", password)))
			if d.Outcome != evaluator.OutcomeError {
				t.Fatalf("got %s\n%s", d.Outcome, output(d))
			}
			expectHidden(t, output(d), password)
		})
	}
}

func TestHookErrorsInAStackSetsTemplateMaskTheEventsStrings(t *testing.T) {
	t.Parallel()
	body := declare("Type: String") + "Mappings: {M: {a: {b: c}}}" +
		resource(volume, "Encrypted: !FindInMap [M, !Ref P, b]")
	properties := `{"TemplateBody": ` + asJSON(body) + `, "Parameters": [{"ParameterKey": "P", "ParameterValue": ` +
		asJSON(password) + `}]}`
	d := decide(t, compile(t, builtinAll), resourceEvent(stackSet, properties, inHook))
	if d.Outcome != evaluator.OutcomeUnknown {
		t.Fatalf("got %s\n%s", d.Outcome, output(d))
	}
	expectSaid(t, d, "mapping M has no key")
	expectHidden(t, output(d), password)
}

func TestSecretsAreMaskedHoweverAMessageEscapesThem(t *testing.T) {
	t.Parallel()
	template := declare("Type: String, NoEcho: true") + resource(queue, "QueueName: !Ref P")
	echoesProperties.inBothLanguages(t, func(t *testing.T, e *evaluator.Evaluator) {
		for _, secret := range []string{
			`horse"battery`, `horse\battery`, "horse\nbattery", "horse<&>battery", "horse'battery",
			"horse" + strings.Repeat("x", 500),
		} {
			d := decide(t, e, request(template, nil, parameter("P", secret)))
			expect(t, d, "fail R")
			expectHidden(t, output(d), "horse")
		}
	})
}

func TestReportsShowWhatIsNoSecret(t *testing.T) {
	t.Parallel()
	runExamples(t, []example{
		{
			name:     "plain value",
			rule:     echoesProperties,
			template: resource(queue, "QueueName: nightly-jobs"),
			want:     "fail R",
			says:     []string{"nightly-jobs"},
		},
	})
}

// A resource event does not mark NoEcho values, so any string could be one.
func TestHookMessagesMaskTheInputsStrings(t *testing.T) {
	t.Parallel()
	echoesProperties.inBothLanguages(t, func(t *testing.T, e *evaluator.Evaluator) {
		for _, properties := range []string{
			`{"GroupDescription": "@"}`,
			`{"Tags": [{"Key": "a", "Value": "@"}]}`,
			`{"Unheard": "{\"a\": \"@\"}"}`,
		} {
			d := decide(t, e, resourceEvent(firewall, strings.ReplaceAll(properties, "@", password)))
			expect(t, d, "fail R")
			expectHidden(t, output(d), password)
		}
		stack := decide(t, e, request(resource(firewall, "GroupDescription: "+password), nil, inHook))
		expect(t, stack, "fail R")
		expectHidden(t, output(stack), password)

		expectSaid(t, decide(t, e, resourceEvent("AWS::EC2::VPC", `{"CidrBlock": "10.0.0.0/16"}`)), "10.0.0.0/16")
		expectSaid(t, decide(t, e, resourceEvent(bucket, `{"AccessControl": "PublicRead"}`)), "PublicRead")
		expectSaid(t, decide(t, e, resourceEvent(bucket, `{"BucketName": "acme-logs"}`)), "acme-logs")
	})

	update := resourceEvent(firewall, "{}")
	update.Operation = evaluator.Update
	update.Resource.PreviousProperties = []byte(`{"GroupDescription": "` + password + `"}`)
	rule{
		guard: `rule tells { Previous.*.Properties.* == "nothing" }`,
		rego:  `deny contains sprintf("was %v", [input.Previous])`,
	}.inBothLanguages(t, func(t *testing.T, e *evaluator.Evaluator) {
		d := decide(t, e, update)
		if d.Outcome != evaluator.OutcomeFail {
			t.Fatalf("got %s\n%s", d.Outcome, output(d))
		}
		expectHidden(t, output(d), password)
	})
}

func TestGuardErrorsAndNumbersShowNoPieceOfASecret(t *testing.T) {
	t.Parallel()
	template := resource(database, "MasterUsername: admin, MasterUserPassword: qzjvk-48151-x")
	for expression, says := range map[string]string{
		"parse_int(substring(@, 0, 5))":     "a computed text into an integer",
		"parse_float(substring(@, 0, 5))":   "a computed text into a float",
		"parse_boolean(substring(@, 0, 5))": "a computed text into a boolean",
		"parse_char(substring(@, 0, 5))":    "a computed text into a char",
		"parse_epoch(substring(@, 0, 5))":   "datetime: a computed text: premature",
		"parse_int(substring(@, 6, 11))":    "comes to a computed number, but must be 1",

		"parse_int(Properties.MasterUsername)": "admin into an integer",

		"json_parse(regex_replace(@, '^(.{5}).*$', '{${1}: 1, ${1}: 2}'))": "with key a computed text",
	} {
		made := strings.Replace(expression, "@", "Properties.MasterUserPassword", 1)
		e := compile(t, files{"r.guard": "rule r { Resources.* { let made = " + made + "\n%made == 1 } }"})
		d := decide(t, e, request(template, nil))
		expectSaid(t, d, says)
		expectHidden(t, output(d), "qzjvk")
		expectHidden(t, output(d), "48151")
	}
}

func TestGuardMessagesQuoteNothingThatAFunctionMadeOfASecret(t *testing.T) {
	t.Parallel()
	for _, function := range []string{"to_upper(%s)", "substring(%s, 0, 18)", "regex_replace(%s, '^(.*)y$', '${1}')"} {
		for clause, says := range map[string]string{
			`%made == 'it\'s'`:                   "comes to a computed text, but must be 'it's'",
			"Properties.MasterUsername == %made": "a computed text",
			"Properties.MasterUsername in %made": "is 'admin', but must be in a computed text",
		} {
			made := fmt.Sprintf(function, "Properties.MasterUserPassword")
			e := compile(t, files{"r.guard": "rule r { Resources.* { let made = " + made + "\n" + clause + " } }"})
			d := decide(t, e, request(resource(database, "MasterUsername: admin, MasterUserPassword: "+password), nil))
			expect(t, d, "fail R", says)
			expectHidden(t, output(d), password[:18])
		}
	}
}
