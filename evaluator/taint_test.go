package evaluator_test

import (
	"encoding/base64"
	"strings"
	"testing"

	"github.com/cfngate/cfngate/evaluator"
	"github.com/cfngate/cfngate/internal/eval/ruleset"
)

// saying compiles a rule whose message and fix are an expression, in which p stands for a queue's properties.
func saying(t *testing.T, expression string) *evaluator.Evaluator {
	t.Helper()
	return compile(t, files{"r.rego": "package main\n" + `deny contains {"msg": said, "fix": said} if {
		some r in input.Resources
		p := r.Properties
		said := sprintf("it is %v here", [` + expression + `])
	}`})
}

func TestMessagesMaskASecretThatARuleHasTakenApart(t *testing.T) {
	t.Parallel()
	template := declare("Type: String, NoEcho: true") + resource("Custom::Thing", "Setting: !Ref P")
	for _, x := range []struct{ secret, expression, want string }{
		{password, `split(p.Setting, "-")`, `["****", "****", "****"]`},
		{password, `split(p.Setting, "-")[1]`, "****"},
		{password, `substring(p.Setting, 0, 5)`, "****"},
		{password, `upper(substring(p.Setting, 9, 8))`, "****"},
		{password, `replace(p.Setting, "-", "_")`, "****"},
		{password, `strings.reverse(p.Setting)`, "****"},
		{password, `substring(p.Setting, 0, 2)`, "****"},
		{password, `sprintf("%.3s", [p.Setting])`, "****"},
		{password, `sprintf("%x", [p.Setting])`, "****"},
		{password, `concat("", ["ends", substring(p.Setting, 1, 3)])`, "ends****"},
		{password, `crypto.md5(p.Setting)`, "****"},
		{"qz-7k-vw", `split(p.Setting, "-")[1]`, "****"},
		{"$%^&-abc123", `substring(p.Setting, 0, 4)`, "****"},
		{password, `sprintf("%.3f", [p.Setting])`, "****"},
		{password, `json.marshal({"start": substring(p.Setting, 0, 1)})`, `{"start":"****"}`},
		{password, `$"<{substring(p.Setting, 0, 1)}>"`, "<****>"},
		{"48151623", `to_number(p.Setting) + 1`, "****"},
		{"Custom-Zx81kk", `split(p.Setting, "-")[0]`, "****"},
		{"correct horse battery", `replace(p.Setting, " ", "_")`, "****"},
		{password, `[substring(p.Setting, 0, 2) | some _ in numbers.range(1, 300)][299]`, "****"},
		{"481516", `numbers.range(to_number(p.Setting), 481518)[1]`, "****"},
		{"hunter2", `concat("", ["a", p.Setting, "b"])`, "a****b"},
		{"hunter2", `upper(sprintf("x%sy", [p.Setting]))`, "****"},
		{"Zx81%kk-Qw7", `sprintf(concat(" ", ["bad", p.Setting]), [])`, "bad ****"},
		{"00123456", `sprintf("%d", [p.Setting])`, "****"},
		{"hunter2", `upper(p.Setting)`, "****"},
		{"zq8", `split(p.Setting, "")`, `["****", "****", "****"]`},
		{"Überraschung", `upper(substring(p.Setting, 0, 6))`, "****"},
	} {
		t.Run(x.expression, func(t *testing.T) {
			for _, r := range []evaluator.Request{
				request(template, nil, parameter("P", x.secret)),
				resourceEvent("Custom::Thing", `{"Setting": `+asJSON(x.secret)+`}`),
			} {
				d := decide(t, saying(t, x.expression), r)
				want := "it is " + x.want + " here"
				if f := d.Findings[0]; !strings.HasPrefix(f.Message, want) || f.Fix != want {
					t.Errorf("want %s in:\n%s", want, output(d))
				}
			}
		})
	}
}

func TestOrdinaryMessagesStayBesideASecret(t *testing.T) {
	t.Parallel()
	const properties = `{"Password": "here-21-large-billing", "TableName": "billing-jobs", ` +
		`"InstanceType": "m5.large", "Size": 7}`
	for expression, want := range map[string]string{
		`p.TableName`:                   "billing-jobs",
		`upper(p.TableName)`:            "BILLING-JOBS",
		`substring(p.TableName, 0, 4)`:  "bill",
		`split(p.InstanceType, ".")[1]`: "large",
		`concat(",", {p.TableName, "a"} - {substring(p.Password, 0, 2)})`: "a,billing-jobs",
		`p.Size * 3`:        "21",
		`count(p.Password)`: "21",

		`[lower(p.Password), split(p.TableName, "-")[1]][1]`:    "jobs",
		`[upper(p.Password), p.Size / 2][1]`:                    "3.5",
		`[trim(p.Password, "h"), sprintf("%03d", [p.Size])][1]`: "007",
	} {
		t.Run(expression, func(t *testing.T) {
			for _, r := range []evaluator.Request{
				request("Resources: {R: {Type: 'Custom::Thing', Properties: "+properties+"}}", nil),
				resourceEvent("Custom::Thing", properties),
			} {
				expectSaid(t, decide(t, saying(t, expression), r), "it is "+want+" here")
			}
		})
	}
}

func TestNothingThatARuleSaysShowsWhatItHasMadeOfASecret(t *testing.T) {
	t.Parallel()
	const loop = "some id, r in input.Resources; backwards := strings.reverse(r.Properties.Setting)\n" +
		"piece := substring(backwards, 10, 6)"
	for _, rule := range []string{
		`deny contains "n" if { @; to_number(backwards) > 1 }`,
		`deny contains "n" if { @; net.cidr_contains(piece, "10.0.0.1") }`,
		`deny contains "n" if { @; part(backwards) == "a" }` + "\n" + `part(s) := x if some x in split(s, "-")`,
		`deny contains piece if { @; not r.Properties.Name.Ref }`,
		`deny contains {"bad": backwards} if { @ }`,
		`deny contains {"msg": "weak", "fix": sprintf("weak: drop %s", [piece])} if { @ }`,
		`deny contains {"msg": "bad", "resource": id, "path": backwards} if { @ }`,
		`deny contains {"msg": "bad", "resource": id, "path": sprintf("Properties.Tags[%s]", [piece])} if { @ }`,
		`deny contains {"msg": "bad", "path": ["Resources", id, concat(".", ["a", piece])]} if { @ }`,
		`deny contains sprintf("same %s", [r.Properties.Other]) if { @; r.Properties.Other == piece }`,
		`deny contains m if { m := f(input.Resources[_].Properties.Setting) with lower as strings.reverse }` +
			"\nf(x) := lower(x)",
	} {
		properties := "Setting: !Ref P"
		if strings.Contains(rule, "Other") {
			properties += ", Other: !ImportValue other"
		}
		template := declare("Type: String, NoEcho: true") + resource("Custom::Thing", properties)
		e := compile(t, files{"r.rego": "package main\n" + strings.Replace(rule, "@", loop, 1)})
		said := output(decide(t, e, request(template, nil, parameter("P", "qwerty-zx81-uiop"))))
		if strings.Contains(said, "ytrewq") || strings.Contains(said, "18xz") || !strings.Contains(said, "****") {
			t.Errorf("%s gives:\n%s", rule, said)
		}
	}
}

func TestTheWordsOfADescriptionStayInTheHooksMessages(t *testing.T) {
	t.Parallel()
	event := resourceEvent("Custom::Thing", `{"Description": "Reads each object once", "Code": {}}`)
	expectSaid(t, decide(t, saying(t, "type_name(p.Code)"), event), "it is object here")
}

func TestAShortPieceOfASecretReachesNoErrorAndNoFingerprint(t *testing.T) {
	t.Parallel()
	template := declare("Type: String, NoEcho: true") + resource("Custom::Thing", "Setting: !Ref P")
	const start = "package main\ndeny contains said if { said := substring(input.Resources[_].Properties.Setting, 0, 3)"
	judge := func(rule, secret string) evaluator.Decision {
		e, err := newEvaluator(files{"r.rego": rule}, ruleset.WithFingerprints)
		if err != nil {
			t.Fatal(err)
		}
		return decide(t, e, request(template, nil, parameter("P", secret)))
	}
	if said := output(judge(start+"; to_number(said) > 1 }", "zqx-81-uiop")); strings.Contains(said, "zqx") {
		t.Errorf("the error shows a piece:\n%s", said)
	}
	inVariable := strings.Replace(start, "contains said", `contains "bad"`, 1) + `; o := {"k": said}; o.k != "" }`
	for _, rule := range []string{start + " }", inVariable} {
		one, other := judge(rule, "zqx-81-uiop").Findings[0], judge(rule, "vwk-81-uiop").Findings[0]
		if one.Fingerprint == "" || one.Fingerprint != other.Fingerprint {
			t.Errorf("%s: the fingerprints %q and %q tell the pieces apart", rule, one.Fingerprint, other.Fingerprint)
		}
	}
}

func TestWhatDoesNotComeOfASecretStaysBesideWhatDoes(t *testing.T) {
	t.Parallel()
	const url = "postgres://app:Xk29fjq81mz@orders.example.com/main"
	event := request(resource("Custom::Thing", "Address: '"+url+"'"), nil)
	expectSaid(t, decide(t, saying(t, `split(p.Address, "@")`), event),
		`it is ["postgres://app:****", "orders.example.com/main"] here`)
	expectSaid(t, decide(t, saying(t, `split(split(p.Address, "://")[1], "@")[1]`), event), "it is orders.example.com/")
	expectSaid(t, decide(t, saying(t, `count(lower(p.Address)) / 0`), event), "div: divide by zero (r.rego:")
}

func TestAnEditIsWithdrawnOnlyIfItComesOfASecret(t *testing.T) {
	t.Parallel()
	template := declare("Type: String, NoEcho: true") + resource("Custom::Thing", "Setting: !Ref P, Size: 8")
	for value, isKept := range map[string]bool{"p.Size / 2": true, "start": false} {
		e, err := newEvaluator(files{"r.rego": `package main
			deny contains {"msg": "bad", "path": "Properties.Size", "edit": {"set": ` + value + `}} if {
				p := input.Resources[_].Properties
				start := substring(p.Setting, 0, 2)
			}`}, ruleset.WithEdits)
		if err != nil {
			t.Fatal(err)
		}
		proposal := decide(t, e, request(template, nil, parameter("P", "zqx-81-uiop"))).Findings[0].Edit
		if (proposal.Err == nil) != isKept {
			t.Errorf("%s gives %+v", value, proposal)
		}
	}
}

func TestTheScriptAroundASecretStays(t *testing.T) {
	t.Parallel()
	const (
		secret = "Zq7-Wint3r"
		fetch  = "curl http://mirror.example.com/install.sh"
		script = "base64.decode(p.UserData)"
	)
	for _, userData := range []string{
		`{Fn::Base64: !Sub "login ${P}\n` + fetch + `"}`,
		`{Fn::Base64: !Join ["", ["login ", !Ref P, "\n` + fetch + `"]]}`,
		`{Fn::Base64: !Sub ["${Start}\n` + fetch + `", {Start: !Sub "login ${P}"}]}`,
		`{Fn::Base64: "DB_PASSWORD=` + secret + `\n` + fetch + `"}`,
		base64.StdEncoding.EncodeToString([]byte("DB_PASSWORD=" + secret + "\n" + fetch)),
	} {
		template := declare("Type: String, NoEcho: true") + resource("Custom::Thing", "UserData: "+userData)
		given := secret
		if !strings.Contains(userData, "P}") && !strings.Contains(userData, "Ref P") {
			given = "unused-9Kq"
		}
		for expression, want := range map[string]string{
			"regex.find_n(`http://\\S+`, " + script + ", 1)[0]": "http://mirror.example.com/install.sh",
			"regex.find_n(`W\\w+r`, " + script + ", 1)[0]":      "****",
			"substring(p.UserData, 8, 16)":                      "****",
		} {
			d := decide(t, saying(t, expression), request(template, nil, parameter("P", given)))
			expectSaid(t, d, "it is "+want+" here")
		}
	}
}

func TestTheTextAroundASecretIsMaskedWhereItIsSecretToo(t *testing.T) {
	t.Parallel()
	const parameters = "Parameters: {P: {Type: String, NoEcho: true}, Q: {Type: String, Default: Vkw9}}\n"
	for _, properties := range []string{
		`MasterUserPassword: !Sub "${P}-Vkw9-"`,
		`MasterUserPassword: !Sub "${P}-${Q}-"`,
		`MasterUserPassword: !Join ["-", [!Ref P, Vkw9, ""]]`,
		`Address: !Join ["", ["postgres://bob:", !Ref P, "-", Vkw9, "-@db.example.com/main"]]`,
	} {
		e := saying(t, `[split(value, "-")[1] | some value in p][0]`)
		template := parameters + resource(database, properties)
		expectSaid(t, decide(t, e, request(template, nil, parameter("P", "Zq7int3r"))), "it is **** here")
	}
}

func TestATextThatBecomesANoEchoParameterIsSecretThroughout(t *testing.T) {
	t.Parallel()
	parent := declare("Type: String, NoEcho: true") +
		resource("AWS::CloudFormation::Stack", `TemplateURL: child.yaml, Parameters: {P: !Sub "${P}-Vkw9"}`)
	child := declare("Type: String, NoEcho: true") + resource("Custom::Thing", "Setting: !Ref P")
	r := request(parent, files{"child.yaml": child}, parameter("P", "Zq7int3r"))
	expectSaid(t, decide(t, saying(t, `split(p.Setting, "-")[1]`), r), "it is **** here")
}

func TestTheHookTakesAllOfAScriptForAPossibleSecret(t *testing.T) {
	t.Parallel()
	script := base64.StdEncoding.EncodeToString([]byte("register Zq7Wint3rXk29\nexport DB_PASSWORD=Vkw9Xr2mQp"))
	event := resourceEvent("AWS::EC2::Instance", `{"UserData": "`+script+`"}`)
	expectSaid(t, decide(t, saying(t, `split(base64.decode(p.UserData), "\n")[0]`), event), "it is **** here")
}

func TestAWordThatTheRuleSpellsOutStaysOnlyIfItIsOfCode(t *testing.T) {
	t.Parallel()
	const listed = `[word | some word in split(p.Code.ZipFile, " "); word in {"pickle", "telnetlib"}][0]`
	for code, want := range map[string]string{"import pickle": "pickle", "!Ref P": "****"} {
		template := declare("Type: String, NoEcho: true") +
			resource("AWS::Lambda::Function", "Code: {ZipFile: "+code+"}")
		d := decide(t, saying(t, listed), request(template, nil, parameter("P", "bob pickle")))
		expectSaid(t, d, "it is "+want+" here")
	}
}

func TestThePartsOfAnImagesNameStayInTheHooksMessages(t *testing.T) {
	t.Parallel()
	event := resourceEvent("AWS::ECS::TaskDefinition", `{"ContainerDefinitions": [{"Image": "docker.io/nginx:1.27"}]}`)
	expectSaid(t, decide(t, saying(t, `split(p.ContainerDefinitions[0].Image, "/")[0]`), event), "it is docker.io here")
}
