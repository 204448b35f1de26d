package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/cfngate/cfngate/evaluator"
	fake "github.com/cfngate/cfngate/internal/aws/account/accounttest"
	"github.com/cfngate/cfngate/internal/cli/report"
)

const openSSHRule = `package ssh
deny contains {"msg": sprintf("open: %v", [resource.Properties]), "resource": id} if {
	some id, resource in input.Resources
	resource.Properties.SecurityGroupIngress[_].CidrIp == "0.0.0.0/0"
}`

// firewallFrom returns a template whose one security group admits a source.
func firewallFrom(source string) string {
	return `Parameters:
  Cidr: {Type: String, Default: 10.0.0.0/8}
Resources:
  Firewall:
    Type: AWS::EC2::SecurityGroup
    Properties:
      GroupDescription: Bastion
      SecurityGroupIngress: [{IpProtocol: tcp, FromPort: 22, ToPort: 22, CidrIp: ` + source + `}]
`
}

func nesting(ids ...string) (resources string) {
	for _, id := range ids {
		url := "https://templates.example.com/" + id + ".yaml"
		resources += "  " + id + ": {Type: AWS::CloudFormation::Stack, Properties: {TemplateURL: '" + url + "'}}\n"
	}
	return resources
}

// inAccount has AWS stood in for, and the working folder hold ssh.rego and the files.
func inAccount(t *testing.T, reply http.HandlerFunc, files ...string) *fake.Server {
	t.Helper()
	server := fake.Start(t)
	server.Setenv(t)
	server.Answer(reply)
	t.Chdir(t.TempDir())
	t.Setenv("CFNGATE_CACHE_DIR", sharedCache)
	for pair := range slices.Chunk(append(files, "ssh.rego", openSSHRule, ".git", ""), 2) {
		if err := os.WriteFile(filepath.FromSlash(pair[0]), []byte(pair[1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return server
}

func runHere(t *testing.T, wantCode int, command string) string {
	t.Helper()
	var output bytes.Buffer
	code := run(t.Context(), strings.Fields(command), nil, &output, &output)
	if code != wantCode {
		t.Errorf("cfngate %s: exit code %d, want %d\n%s", command, code, wantCode, &output)
	}
	return output.String()
}

// expectAudit compares each finding's stack, status and resource, and returns the report.
func expectAudit(t *testing.T, wantCode int, flags string, want ...string) string {
	t.Helper()
	output := runHere(t, wantCode, "audit --policy ssh.rego --format json "+flags)
	var decision evaluator.Decision
	if err := json.Unmarshal([]byte(output), &decision); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	var got []string
	for _, f := range decision.Findings {
		got = append(got, strings.TrimSpace(fmt.Sprintf("%s %s %s", f.StackName, f.Status, f.Resource)))
	}
	if !slices.Equal(got, want) {
		t.Errorf("audit %s: got %q, want %q\n%s", flags, got, want, output)
	}
	return output
}

func expectPhrases(t *testing.T, output string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(output, phrase) {
			t.Errorf("%q is not in\n%s", phrase, output)
		}
	}
}

func cidr(value string) []fake.Parameter { return []fake.Parameter{fake.Value("Cidr", value)} }

func TestAuditJudgesWhatIsDeployed(t *testing.T) {
	byParameter := firewallFrom("!Ref Cidr")
	server := inAccount(t, fake.Account(
		fake.Deployed{
			Name:       "closed",
			Template:   byParameter,
			Parameters: cidr("10.1.0.0/16"),
			Outputs:    map[string]string{"Cidr": "0.0.0.0/0"},
		},
		fake.Deployed{Name: "hidden", Template: byParameter, Parameters: cidr("****")},
		fake.Deployed{Name: "importer", Template: firewallFrom("!ImportValue closed-Cidr")},
		fake.Deployed{Name: "macro", Template: "Transform: Mine\nResources: {}", Processed: firewallFrom("0.0.0.0/0")},
		fake.Deployed{Name: "pending", Status: "REVIEW_IN_PROGRESS"},
		fake.Deployed{
			Name:     "root",
			Template: firewallFrom("!GetAtt C.Outputs.Cidr") + nesting("A", "B", "C"),
			Children: map[string]string{"A": "x-a", "B": "x-b", "C": "x-c"},
		},
		fake.Deployed{
			Name:       "stored",
			Template:   strings.Replace(byParameter, "Type: String", "Type: 'AWS::SSM::Parameter::Value<String>'", 1),
			Parameters: []fake.Parameter{fake.StoreEntry("Cidr", "/admin", "0.0.0.0/0")},
		},
		fake.Deployed{
			Name:     "x-a",
			Template: byParameter + nesting("Deep"),
			Children: map[string]string{"Deep": "x-deep"},
		},
		fake.Deployed{Name: "x-b", Template: byParameter},
		fake.Deployed{Name: "x-c", Template: byParameter, Outputs: map[string]string{"Cidr": "10.2.0.0/16"}},
		fake.Deployed{Name: "x-deep", Template: byParameter, Parameters: cidr("0.0.0.0/0")},
	))
	output := expectAudit(t, exitFail, "",
		"hidden unknown Firewall", "importer fail Firewall", "macro fail Firewall", "stored fail Firewall",
		"x-deep fail Firewall")
	expectPhrases(t, output, "pending (REVIEW_IN_PROGRESS)", "the deployed value of parameter Cidr",
		`"account":"111122223333"`, `"templates":10`)
	calls := server.Actions()
	if strings.Count(calls, "GetTemplate") != 10 || strings.Count(calls, "ListStackResources") != 3 ||
		strings.Contains(calls, "Drift") {
		t.Errorf("the calls were %s", calls)
	}
	expectAudit(t, exitFail, "ro*", "x-deep fail Firewall")
	expectAudit(t, exitPass, "closed")
	expectPhrases(t, expectAudit(t, exitError, "closed rot", "error"), `no stack in eu-west-1 matches \"rot\"`)
	for _, format := range report.Formats() {
		expectPhrases(t, runHere(t, exitFail, "audit root --policy ssh.rego --format "+format), "x-deep")
	}
}

func TestAuditNeverPassesWhatItCouldNotRead(t *testing.T) {
	good := firewallFrom("10.0.0.0/8")
	account := fake.Account(
		fake.Deployed{Name: "broken", Template: "Resources: ["},
		fake.Deployed{Name: "denied", Template: good, Denied: "GetTemplate"},
		fake.Deployed{Name: "open", Template: firewallFrom("0.0.0.0/0")},
		fake.Deployed{Name: "orphaned", Template: good + nesting("Gone"), Children: map[string]string{"Gone": "gone"}},
		fake.Deployed{Name: "unlisted", Template: good + nesting("Child"), Denied: "ListStackResources"},
	)
	server := inAccount(t, account)
	output := expectAudit(t, exitError, "",
		"broken error", "denied error", "open fail Firewall", "orphaned error", "orphaned unknown Gone",
		"unlisted error", "unlisted unknown Child")
	expectPhrases(t, output, "GetTemplate: AWS answered AccessDenied",
		"nested stack Gone: DescribeStacks: there is no such stack")

	server.Answer(func(w http.ResponseWriter, r *http.Request) {
		if r.PostForm.Get("NextToken") == "4" {
			r.PostForm.Set("NextToken", "2")
		}
		account(w, r)
	})
	expectPhrases(t, expectAudit(t, exitError, "open", "error", "open fail Firewall"), "the same page twice")
	server.Answer(fake.Account())
	expectPhrases(t, expectAudit(t, exitError, "", "error"), "nothing was checked")
	expectPhrases(t, runHere(t, exitError, "audit --regions europe"), "--regions takes names")
}

func TestAuditRefusesAnEmptyListOfRegions(t *testing.T) {
	inAccount(t, nil)
	expectPhrases(t, runHere(t, exitError, "audit --regions="), "--regions is empty")
}

func TestAuditWaitsOutThrottling(t *testing.T) {
	var calls atomic.Int32
	account := fake.Account(fake.Deployed{Name: "open", Template: firewallFrom("0.0.0.0/0")})
	server := inAccount(t, func(w http.ResponseWriter, r *http.Request) {
		if calls.Add(1) <= 3 { // as many as the SDK alone would try
			fake.Refuse(http.StatusBadRequest, "Throttling", "Rate exceeded")(w, r)
			return
		}
		account(w, r)
	})
	expectAudit(t, exitFail, "", "open fail Firewall")

	server.Answer(fake.Refuse(http.StatusServiceUnavailable, "ServiceUnavailable", "Down."))
	expectAudit(t, exitError, "", "error")
	if server.Actions() != "DescribeStacks DescribeStacks DescribeStacks" {
		t.Errorf("a fault that is no throttling led to %s", server.Actions())
	}
}

func TestAuditOfDrift(t *testing.T) {
	const unmarked = "planted-NoEcho-7"
	firewall := func(status, expected, actual string) fake.Drift {
		const properties = `{"GroupDescription":"` + unmarked +
			`","SecurityGroupIngress":[{"IpProtocol":"tcp","CidrIp":%q}]}`
		expected = fmt.Sprintf(properties, expected)
		actual = fmt.Sprintf(properties, actual)
		return fake.Drift{
			ID:       "Firewall",
			Type:     "AWS::EC2::SecurityGroup",
			Status:   status,
			Expected: expected,
			Actual:   actual,
		}
	}
	queue := func(id string) fake.Drift {
		return fake.Drift{ID: id, Type: "AWS::SQS::Queue", Status: "IN_SYNC", Expected: "{}", Actual: "{}"}
	}
	const (
		open   = "0.0.0.0/0"
		closed = "10.0.0.0/8"
	)
	noEcho := []fake.Parameter{fake.Value("Cidr", "****")}
	server := inAccount(t, fake.Account(
		fake.Deployed{
			Name:     "a-root",
			Template: "Resources:\n" + nesting("Child"),
			Children: map[string]string{"Child": "child"},
		},
		fake.Deployed{
			Name:       "always-open",
			Template:   firewallFrom(open),
			Parameters: noEcho,
			Drifts:     []fake.Drift{firewall("IN_SYNC", open, open)},
		},
		fake.Deployed{
			Name:     "child",
			Template: strings.Replace(firewallFrom(closed), "Bastion", "'{{resolve:secretsmanager:note}}'", 1),
			Drifts:   []fake.Drift{queue("A"), queue("B"), firewall("MODIFIED", closed, open)},
		},
		fake.Deployed{Name: "denied", Template: firewallFrom(closed), Denied: "DetectStackDrift"},
		fake.Deployed{
			Name:       "hidden",
			Template:   firewallFrom("!Ref Cidr"),
			Parameters: noEcho,
			Drifts:     []fake.Drift{firewall("IN_SYNC", open, open)},
		},
		fake.Deployed{
			Name:       "partly",
			Template:   firewallFrom(closed),
			DriftFails: true,
			Drifts:     []fake.Drift{firewall("UNKNOWN", "", "")},
		},
	))
	output := expectAudit(t, exitError, "--drift",
		"always-open fail Firewall", "child fail Firewall", "denied error", "hidden fail Firewall", "partly error",
		"partly unknown Firewall")
	expectPhrases(t, output, `"causedByDrift":true`, `"compared":3,"drifted":1`, `"compared":0,"drifted":0`,
		"covers no resource of a-root")
	if strings.Contains(output, unmarked) || strings.Count(server.Actions(), "DetectStackDrift ") != 6 {
		t.Errorf("the calls were %s, and the report is\n%s", server.Actions(), output)
	}
	expectAudit(t, exitFail, "a-root --drift", "child fail Firewall")
	expectAudit(t, exitPass, "a-root")
}

func TestADeployedStackIsThePreviousSide(t *testing.T) {
	const head = `Parameters:
  Name: {Type: String, Default: fallback}
  Password: {Type: String, NoEcho: true, Default: fallback-password}
Resources:
  Db:
    Type: AWS::RDS::DBInstance
    DeletionPolicy: Delete
    UpdateReplacePolicy: Delete
    Properties: {DBName: !Ref Name, MasterUserPassword: !Ref Password}
`
	table := func(key string) string {
		return "Resources:\n  Table: {Type: AWS::DynamoDB::Table, Properties: {TableName: " + key + "}}\n"
	}
	local := func(file string) string {
		return head + "  Data: {Type: AWS::CloudFormation::Stack, Properties: {TemplateURL: " + file + "}}\n"
	}
	inAccount(t, fake.Account(
		fake.Deployed{
			Name: "orders", Template: head + nesting("Data"), Children: map[string]string{"Data": "orders-data"},
			Parameters: []fake.Parameter{
				fake.Value("Name", "orders"),
				fake.Value("Password", "****"),
				fake.Value("Dropped", "x"),
			},
		},
		fake.Deployed{Name: "orders-data", Template: table("first")},
		fake.Deployed{Name: "pending", Status: "REVIEW_IN_PROGRESS"},
		fake.Deployed{Name: "denied", Template: head, Denied: "GetTemplate"},
	),
		"same.yaml", local("first.yaml"),
		"first.yaml", table("first"),
		"renamed.yaml", local("second.yaml"),
		"second.yaml", table("second"),
		"kept.json", `[{"ParameterKey": "Name", "UsePreviousValue": true}]`,
		"loss.rego", "package loss\ndeny contains \"data is lost\" if input.Changes[_].dataLoss")

	for flags, want := range map[string]string{
		"same.yaml --stack orders":                         "",
		"same.yaml --stack " + fake.ARN("orders"):          "",
		"same.yaml --stack orders --parameters kept.json":  "",
		"same.yaml --stack orders --param Name=other":      "Modify Db True true",
		"same.yaml --stack orders --param Password=s3cret": "Modify Db False false",
		"renamed.yaml --stack orders":                      "Modify Table True true, Modify Data False true",
		"first.yaml --stack pending":                       "Add Table  true",
	} {
		var plan struct {
			Changes []struct {
				Action, Resource, Replacement string
				Certain                       bool
			}
		}
		output := runHere(t, exitPass, "plan --format json "+flags)
		if err := json.Unmarshal([]byte(output), &plan); err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, c := range plan.Changes {
			got = append(got, fmt.Sprint(c.Action, " ", c.Resource, " ", c.Replacement, " ", c.Certain))
		}
		if strings.Join(got, ", ") != want || strings.Contains(output, "s3cret") ||
			strings.Contains(output, "fallback") {
			t.Errorf("plan %s: got %q, want %q\n%s", flags, got, want, output)
		}
	}
	runHere(t, exitPass, "check same.yaml --stack orders --policy loss.rego")
	output := runHere(t, exitFail, "check renamed.yaml --stack orders --policy loss.rego")
	expectPhrases(t, output, "Table", "data is lost")
	for flags, phrase := range map[string]string{
		"--stack order":                         "stack order in eu-west-1: DescribeStacks: there is no such stack",
		"--stack denied":                        "GetTemplate: AWS answered AccessDenied",
		"--stack=":                              "--stack takes the name",
		"--stack orders --previous first.yaml":  "name the deployed side once",
		"--stack orders --account 999999999999": "--account says 999999999999, but --stack found 111122223333",
	} {
		expectPhrases(t, runHere(t, exitError, "check same.yaml "+flags), phrase)
	}
}

func TestReportsHoldNoPlantedSecret(t *testing.T) {
	planted, err := os.ReadFile("../cfngate-hook/testdata/planted.yaml")
	if err != nil {
		t.Fatal(err)
	}
	deployed := strings.ReplaceAll(string(planted), "planted-", "planted-old-")
	inAccount(t, fake.Account(fake.Deployed{Name: "orders", Template: deployed, Parameters: []fake.Parameter{
		fake.Value("Hidden", "****"), fake.Value("ApiToken", "planted-value"), fake.Value("Plain", "planted-plain"),
		fake.StoreEntry("Stored", "/login", "planted-stored"),
	}}), "new.yaml", string(planted))
	commands := []string{"plan new.yaml --stack orders", "plan new.yaml --stack orders --format json"}
	for _, command := range []string{"audit", "check new.yaml --stack orders"} {
		commands = append(commands, command+" --policy builtin:all --output html=report.html --output json=report.json")
	}
	for _, command := range commands {
		var output bytes.Buffer
		code := run(t.Context(), strings.Fields(command), nil, &output, &output)
		if code == exitError {
			t.Errorf("%s: %s", command, &output)
		}
		for _, name := range []string{"report.html", "report.json"} {
			text, _ := os.ReadFile(name) // plan writes none
			output.Write(text)
		}
		planted := regexp.MustCompile(`.{0,60}(planted|4242424242|ZXhwb3J0).{0,40}`)
		for _, found := range planted.FindAllString(output.String(), 20) {
			t.Errorf("%s: %s", command, found)
		}
	}
}

func TestAPlanHidesOnlyWhatAnUnseenTemplateCouldTakeForASecret(t *testing.T) {
	parent := func(url, stage, region, text string) string {
		return "Parameters: {Stage: {Type: String, Default: " + stage + "}}\nResources:\n  Child:\n" +
			"    Type: AWS::CloudFormation::Stack\n    Properties:\n" +
			"      TemplateURL: " + url + "\n" +
			"      Parameters: {Stage: !Ref Stage, Where: " + region + ", Text: " + text + ", " +
			"Made: !Sub '" + text + "-${AWS::Region}'}\n"
	}
	const remote = "https://templates.example.com/child.yaml"
	inAccount(t, nil,
		"child.yaml", `
Parameters: {Stage: {Type: String}, Where: {Type: String}, Text: {Type: String}, Made: {Type: String}}
Resources: {Queue: {Type: AWS::SQS::Queue}}`,
		"old.yaml", parent(remote, "dev", "eu-west-1", "old-literal"),
		"new.yaml", parent(remote, "prod", "eu-west-2", "new-literal"),
		"old-local.yaml", parent("child.yaml", "dev", "eu-west-1", "old-literal"),
		"new-local.yaml", parent("child.yaml", "prod", "eu-west-2", "new-literal"))
	for _, flags := range []string{"", " --region us-east-1 --format json"} {
		output := runHere(t, exitPass, "plan old.yaml new.yaml"+flags)
		expectPhrases(t, output, `"prod"`, `"eu-west-2"`)
		if strings.Contains(output, "literal") {
			t.Error(output)
		}
	}
	expectPhrases(t, runHere(t, exitPass, "plan old-local.yaml new-local.yaml"), `"old-literal" -> "new-literal"`)
}

func TestQuestionMarksInADeployedTemplateAreNoChange(t *testing.T) {
	groups := func(first, second string) string {
		const group = "    Type: AWS::EC2::SecurityGroup\n    Properties:\n      GroupDescription: "
		return "Parameters: {Note: {Type: String, Default: a}}\nResources:\n  A:\n" + group + first + "\n  B:\n" +
			group + second + "\n  C:\n" + group + "!Ref Note\n"
	}
	const child = "  Child: {Type: AWS::CloudFormation::Stack, Properties: {TemplateURL: child.yaml}}\n"
	inAccount(t, fake.Account(
		fake.Deployed{
			Name:       "web",
			Template:   groups("x??", "x??") + nesting("Child"),
			Children:   map[string]string{"Child": "child"},
			Parameters: []fake.Parameter{fake.Value("Note", "caf?")},
		},
		fake.Deployed{Name: "child", Template: groups("M?nchen", "why?")},
	),
		"same.yaml", groups("x日本", "x東京")+child,
		"child.yaml", groups("München", "why?"),
		"edited.yaml", groups("y日本", "y東京")+child)
	output := runHere(t, exitPass, "plan same.yaml --stack web --param Note=café --format json")
	if !strings.Contains(output, `"changes": []`) {
		t.Error(output)
	}
	expectPhrases(t, runHere(t, exitPass, "plan edited.yaml --stack web"), "2 to replace")
}

func TestQuestionMarksAreReadInAnyLayout(t *testing.T) {
	const local = `Parameters: {Stage: {Type: String}}
Resources:
  A: {Type: AWS::EC2::SecurityGroup, Properties: {GroupDescription: À propos}}
  B: {Type: AWS::EC2::SecurityGroup, Properties: {GroupDescription: !Ref Stage}}`
	const group = `{"Type":"AWS::EC2::SecurityGroup","Properties":{"GroupDescription":`
	stage := []fake.Parameter{fake.Value("Stage", "produ??o")}
	inAccount(t, fake.Account(
		fake.Deployed{Name: "yaml", Parameters: stage, Template: strings.ReplaceAll(local, "À", "?")},
		fake.Deployed{Name: "minified", Parameters: stage, Template: `{"Parameters":{"Stage":{"Type":"String"}},` +
			`"Resources":{"A":` + group + `"? propos"}},"B":` + group + `{"Ref":"Stage"}}}}}`},
	), "local.yaml", local)
	runHere(t, exitPass, "audit --policy ssh.rego")
	for _, name := range []string{"yaml", "minified"} {
		expectPhrases(t, runHere(t, exitPass, "plan local.yaml --format json --stack "+name), `"changes": []`)
	}
}

func TestAnAliasNamesAStackButNeverRelaxesARule(t *testing.T) {
	inAccount(t, fake.Account(fake.Deployed{Name: "old", Alias: "prod-web", Template: firewallFrom("0.0.0.0/0")}),
		"web.yaml", firewallFrom("0.0.0.0/0"),
		"strict.yaml", "{policies: [ssh.rego], rules: [{mode: warn}, {stacks: 'prod-*', mode: fail}]}",
		"lax.yaml", "{policies: [ssh.rego], rules: [{stacks: 'prod-*', mode: off}]}")
	runHere(t, exitFail, "audit prod-web --config strict.yaml")
	expectPhrases(t, runHere(t, exitFail, "audit prod-* --config lax.yaml"), "only the stack's alias")
	runHere(t, exitFail, "check web.yaml --stack prod-web --stack-name prod-web --config strict.yaml")
}

func TestADeployedStacksTagsCount(t *testing.T) {
	const queue = "Resources: {Jobs: {Type: AWS::SQS::Queue}}"
	inAccount(t, fake.Account(
		fake.Deployed{Name: "tagged", Template: queue, Tags: map[string]string{"Owner": "web"}},
		fake.Deployed{Name: "bare", Template: queue},
	), "queue.yaml", queue,
		"cfngate.yaml", "{policies: ['builtin:tags-required'], rules: [{scope: new, with: {keys: [Owner]}}]}")
	runHere(t, exitPass, "audit tagged")
	runHere(t, exitFail, "audit bare")
	runHere(t, exitPass, "check queue.yaml --stack tagged")
	// Tags that are given replace the deployed ones, so the violation is new.
	runHere(t, exitFail, "check queue.yaml --stack tagged --tags Stage=dev")
	expectPhrases(t, runHere(t, exitPass, "check queue.yaml --stack bare --tags Stage=dev"), "missing: Owner")
}

func TestAuditCoversAUnitThroughARole(t *testing.T) {
	const own, prod, closed = "111122223333", "222233334444", "333344445555"
	inAccount(t, func(w http.ResponseWriter, r *http.Request) {
		role := r.PostForm.Get("RoleArn")
		switch {
		case r.PostForm.Get("Action") == "GetCallerIdentity":
			fake.Result("<Arn>arn:aws:iam::"+own+":user/me</Arn>")(w, r)
		case role == "arn:aws:iam::"+prod+":role/Reader":
			fake.Result("<Credentials><AccessKeyId>dummy-prod</AccessKeyId><SecretAccessKey>dummy</SecretAccessKey>"+
				"<SessionToken>dummy</SessionToken><Expiration>2100-01-01T00:00:00Z</Expiration></Credentials>")(w, r)
		case role != "":
			fake.Refuse(http.StatusForbidden, "AccessDenied", "No.")(w, r)
		case strings.Contains(r.Header.Get("Authorization"), "=dummy-prod/"):
			fake.Account(fake.Deployed{Name: "open", Template: firewallFrom("0.0.0.0/0")})(w, r)
		default:
			fake.Account(fake.Deployed{Name: "shut", Template: firewallFrom("10.0.0.0/8")})(w, r)
		}
	}, "cfngate.yaml", "organization: org.yaml", "org.yaml", "{id: o-1, accounts: {'"+own+"': {unit: Root/Admin}, '"+
		prod+"': {unit: Root/Prod/Shop}, '"+closed+"': {unit: Root/Old}}}")
	runHere(t, exitPass, "audit --role Reader --units Root/Admin")
	expectPhrases(t, runHere(t, exitFail, "audit --role Reader --units Root/Prod"), "1 deployed stack")
	expectPhrases(t, runHere(t, exitError, "audit --role Reader"), "2 deployed stacks", closed, "AccessDenied")
	expectPhrases(t, runHere(t, exitError, "audit --role Reader --units Root/Prd"), `did you mean "Root/Prod"`)
	expectPhrases(t, runHere(t, exitError, "audit --units Root/Prod"), "--role NAME")
}

func TestAuditOfOneRuleDoesNotPassWhatItCannotSee(t *testing.T) {
	const unseen = `Resources:
  Set: {Type: AWS::CloudFormation::StackSet, Properties: {TemplateURL: "https://templates.example.com/a.yaml"}}`
	inAccount(t, fake.Account(fake.Deployed{Name: "sets", Template: unseen}))
	expectAudit(t, 3, "--rules ssh*", "sets unknown Set")
}
