package secret_test

import (
	"encoding/base64"
	"fmt"
	"strings"
	"testing"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/parse"
	"github.com/cfngate/cfngate/internal/cfn/schema"
	"github.com/cfngate/cfngate/internal/cfn/secret"
)

// The tokens are put together here, so that no scanner takes this file for a leak.
var (
	fakeRun       = strings.Repeat("Fake0", 8)
	fakeAccessKey = "AKIA" + strings.Repeat("FAK3", 4)
	fakeKey       = "-----BEGIN RSA PRIVATE" + " KEY-----\n" + fakeRun + "\n-----END RSA PRIVATE KEY-----"
)

const madeUp = "made-up-Passw0rd"

func parsed(t testing.TB, text string) *cfn.Node {
	t.Helper()
	template, _, err := parse.Template([]byte(text))
	if err != nil {
		t.Fatal(err, "\n", text)
	}
	return template
}

func quote(text string) string { return cfn.NewString(text, cfn.Pos{}).JSON() }

func withResource(kind, properties string) string {
	return "Resources: {It: {Type: '" + kind + "', Properties: {" + properties + "}}}\n"
}

func withScript(script string) string {
	return withResource("AWS::EC2::Instance", "UserData: !Base64 "+quote("#!/bin/sh\n"+script+"\nexit\n"))
}

func withVariable(name, value string) string {
	return withResource("AWS::Lambda::Function", "Environment: {Variables: {"+name+": "+quote(value)+"}}")
}

func withPassword(value string) string {
	return withResource("AWS::RDS::DBInstance", "MasterUserPassword: "+value)
}

// summary gives the kind of each exposure, with a question mark if it is not certain.
func summary(template *cfn.Node) string {
	var kinds []string
	for _, exposure := range secret.Exposures(template, schema.Set{}) {
		kinds = append(kinds, string(exposure.Kind)+map[bool]string{false: "?"}[exposure.IsCertain])
	}
	return strings.Join(kinds, " ")
}

func expectExposures(t *testing.T, want string, templates ...string) {
	t.Helper()
	for _, text := range templates {
		template := parsed(t, text)
		if got := summary(template); got != want {
			t.Errorf("got %q, want %q in\n%s", got, want, text)
		}
		finder := secret.NewFinder(schema.Set{})
		finder.Read(template)
		finder.ReadExposed(secret.Exposures(template, schema.Set{}))
		shown := secret.Blank(text, finder.Set().CoveredInSource(text))
		for _, exposure := range secret.Exposures(template, schema.Set{}) {
			shown += exposure.Message
		}
		if want != "" && (strings.Contains(shown, madeUp) || strings.Contains(shown, fakeRun)) {
			t.Errorf("the secret shows in\n%s", shown)
		}
	}
}

func each(wrap func(string) string, texts ...string) []string {
	for i, text := range texts {
		texts[i] = wrap(strings.ReplaceAll(text, "§", madeUp))
	}
	return texts
}

func asIs(text string) string { return text }

func TestSecretsInScripts(t *testing.T) {
	t.Parallel()
	expectExposures(t, "literal", each(withScript,
		"export DB_PASSWORD=§", "DB_PASSWORD='§' ./run", "PGPASSWORD=hunter psql", "MYSQL_PWD=§; mysql",
		"export AWS_SECRET_ACCESS_KEY="+fakeRun, "echo "+fakeAccessKey,
		"git clone https://ghp_"+fakeRun+"@github.com/a/b",
		"cat > key <<END\n"+fakeKey+"\nEND", "psql postgres://app:§@db.internal/app", "mysql -u root -p§ < a.sql",
		"curl -u admin:§ https://a.internal", "curl -H 'Authorization: Bearer "+fakeRun+"' a", "run --password §",
		"curl -H 'X-Api-Key: "+fakeRun+"' a", "echo 'root:§' | chpasswd", "echo § | passwd --stdin ec2-user",
		"net user Administrator § /add",
		`$p = ConvertTo-SecureString "§" -AsPlainText -Force`, "htpasswd -bc f joe §",
		"CREATE USER app IDENTIFIED BY '§';", "alter user app with password '§';", "requirepass §",
		`password = "§"`, `connect(user="app", password="§")`, `const apiKey = '`+fakeRun+`';`, `{ password: '§' }`,
		`os.environ["DB_PASSWORD"] = "§"`, "password: §", "spring.datasource.password=§", `$password = "§"`,
		"Server=db;User Id=app;Password=hunter;", "<password>§</password>", "define('DB_PASSWORD', '§');",
		`echo "DB_PASSWORD=§" >> .env`, "//registry.internal/:_authToken="+fakeRun, "docker run -e DB_PASS=§ app",
		"curl https://a.internal/v1?api_key="+fakeRun+"&b=c", "curl https://hooks.slack.com/services/T0/B0/"+fakeRun,
		"aws configure set aws_secret_access_key "+fakeRun, "SECRET_KEY_BASE="+fakeRun, "TOKEN="+fakeRun,
	)...)
}

func TestScriptsThatHoldNoSecret(t *testing.T) {
	t.Parallel()
	expectExposures(t, "", each(withScript,
		"DB_PASSWORD=$(aws secretsmanager get-secret-value --secret-id db --query SecretString)", "PASSWORD=$1",
		`mysql -p"$DB_PASSWORD"`, "mysql -p${PASSWORD}", "PASSWORD=`cat /run/p`", "psql postgres://app:$PW@db/app",
		"password = event['Password']", "connect(user=user, password=password)", "connect(password=db_password2)",
		"password = secret.password", "token = None", "password: string;", "def f(password: str, token=None):",
		`print("password: " + password + "!")`, `url = "a?password="+password+"&b"`, `"password=%s" % password`,
		`f"postgres://{user}:{password}@{host}/db"`, `"postgres://%s:%s@%s" % parts`, "if password == other:",
		"ec2-user ALL=(ALL) NOPASSWD: ALL", "PasswordAuthentication=yes", "passwd: files sss", "lock_passwd: false",
		"PASSWORD=<your-password>", "API_KEY=YOUR_API_KEY", "PASSWORD=changeme", "TOKEN=ghp_"+strings.Repeat("x", 36),
		"SECRET=prod/db", "SECRET_ID=orders", "DB_SECRET=orders-db", "PASSWORD_FILE=/run/secrets/db",
		"PASSWORD={{resolve:secretsmanager:db:SecretString:password}}", "PASSWORD={{ssm-secure:/db}}",
		`key = "-----BEGIN PRIVATE`+` KEY-----\n" + body + "\n-----END PRIVATE KEY-----"`, "PWD=/home/app",
		`PASSWORD_VARIABLE = "DB_PASSWORD"`, `{"password": "password"}`, "docker pull docker://app:v1@sha256:0a1b",
		"NextToken='"+fakeRun+"'", "# Token: the name of the queue", "echo Basic authentication is off",
		"curl -H \"Authorization: Bearer $TOKEN\" a", "docker login --password-stdin", "net user joe /delete",
		"def load(key, password=None):", "f(password=pw1,user=u)", "password: string|null",
		`KEY = {ACCESS_KEY: 'AccessKeyId'}`,
		"# use the --password option here", "password = new_password2", "const password = await fetchPassword();",
		"password = b64decode(text)",
	)...)
}

func TestSecretsInProperties(t *testing.T) {
	t.Parallel()
	encoded := base64.StdEncoding.EncodeToString([]byte("#!/bin/sh\nexport PASSWORD=" + madeUp))
	expectExposures(t, "literal", each(asIs,
		withPassword("§"), withPassword("password"), withPassword("12345678"), withPassword("'two words'"),
		withPassword("!Sub '§-${AWS::Region}'"), withPassword("!Join ['', [made-up, -Passw0rd]]"),
		withPassword("!Sub ['${P}', {P: §}]"), withPassword("!If [A, !Ref AWS::NoValue, !If [B, §, '']]"),
		withPassword("!Select [0, [§]]"),
		withPassword("!FindInMap [M, !Ref S, Login]")+"Mappings: {M: {a: {Login: §}}}",
		withResource("AWS::IAM::User", "LoginProfile: {Password: ChangeMe, PasswordResetRequired: true}"),
		withResource("Custom::Setup", "Admin: {Password: §}"), withResource("Acme::Db::User", "ApiKey: §"),
		withResource("AWS::CloudFormation::Stack", "Parameters: {DbPassword: §}"),
		withResource("AWS::ApiGateway::ApiKey", "Value: §"),
		withResource("AWS::Pinpoint::APNSChannel", "TokenKey: §"),
		withResource("AWS::SSM::Parameter", "Name: !Sub '/${Stage}/db/password', Value: §"),
		withResource("AWS::SecretsManager::Secret", `SecretString: '{"username": "app", "password": "§"}'`),
		withResource("AWS::SecretsManager::Secret", "SecretString: !ToJsonString {username: app, password: §}"),
		withResource("AWS::ElasticBeanstalk::Environment", "OptionSettings: [{OptionName: DBPassword, Value: §}]"),
		withResource("AWS::Glue::Job", "DefaultArguments: {--db_password: §}"),
		withResource("AWS::ECS::TaskDefinition", "ContainerDefinitions: [{Command: [run, --password, §]}]"),
		withResource("AWS::EC2::Instance", "UserData: "+encoded),
		withResource("AWS::EC2::Instance", "UserData: !Join ['', ['mysql://app:', §, '@', !Ref Host]]"),
		withResource("AWS::CodeBuild::Project", `Source: {BuildSpec: "env:\n  variables:\n    DB_PASSWORD: §\n"}`),
		withResource("AWS::SNS::Topic", "DisplayName: xoxb-"+fakeRun),
		"Resources: {It: {Metadata: {'AWS::CloudFormation::Init': {config: {commands: {a: {env: {PASSWORD: §}}}}}}}}",
		"Resources: {It: {Metadata: {'AWS::CloudFormation::Authentication': {a: {secretKey: "+fakeRun+"}}}}}",
		"Outputs: {Url: {Value: !Sub 'https://app:§@${Host}/'}}",
	)...)
	expectExposures(t, "environment",
		withVariable("DB_PASSWORD", "admin"), withVariable("DB_PASSWORD_PROD", madeUp), withVariable("JWT_SECRET",
			madeUp),
		withVariable("DB_PASSWORD", "SuperSecret"), withVariable("API_KEY", "super-secret-123"),
		withVariable("SECRET_KEY", "a8(f$)k2%s1_x@zq"), withVariable("STORAGE", "AccountName=a;AccountKey="+fakeRun),
		withVariable("SECRET", fakeRun), withVariable("A", "glpat-"+fakeRun), withVariable("KEY", fakeKey),
		withVariable("DATABASE_URL", "postgres://app:"+madeUp+"@db/app"),
		withVariable("SETTINGS", `{"db": [{"name": "DB_PASSWORD", "value": "`+madeUp+`"}]}`))
}

func TestValuesInDoubt(t *testing.T) {
	t.Parallel()
	expectExposures(t, "literal?", withPassword("CHANGE_ME"), withPassword("<password>"),
		withScript("echo AKIAIOSFODNN7"+"EXAMPLE"), withScript("psql postgres://app:hunter2@localhost/app"))
	expectExposures(t, "environment?", withVariable("API_KEY", "openai-prod"), withVariable("DB_PASSWORD",
		"db-password"))
}

func TestPropertiesThatHoldNoSecret(t *testing.T) {
	t.Parallel()
	expectExposures(t, "",
		withPassword("'{{resolve:secretsmanager:db:SecretString:password}}'"),
		withPassword("'{{resolve:ssm-secure:db}}'"),
		withPassword("!Sub '{{resolve:secretsmanager:${Name}::password}}'")+"Parameters: {Name: {Type: String}}",
		withPassword("!Join ['', ['{{resolve:secretsmanager:', !Ref S, ':SecretString:password::}}']]"),
		withPassword("!ImportValue db-password-2"), withPassword("!GetAtt Maker.Password"), withPassword("''"),
		withVariable("DB_SECRET", "orders-db"), withVariable("DB_SECRET",
			"arn:aws:secretsmanager:a:1:secret:db-A1b2C3"),
		withVariable("DB_PASSWORD", "/orders/Db/password"), withVariable("API_KEY", "REPLACE_ME"),
		withVariable("API_KEY", "your-api-key-here"), withVariable("SECRET_NAME", fakeRun),
		withVariable("MAX_TOKEN", "4096"), withVariable("TOKEN", "enabled"), withVariable("RESET_PASSWORD", "page"),
		withVariable("DB_PASSWORD", "AQICAH"+fakeRun), withVariable("PASSWORD_HASH", fakeRun),
		withVariable("GOOGLE_APPLICATION_CREDENTIALS", "account.json"), withVariable("REGION", "ASIAPACIFICSINGAPORE"),
		withResource("AWS::Events::Rule", "EventPattern: {detail: {password: [reset]}}"),
		withResource("AWS::ApiGateway::RestApi", "Body: {Login: {example: {password: hunter22}}}"),
		withResource("AWS::EFS::AccessPoint", "ClientToken: "+fakeRun),
		withResource("AWS::Cognito::UserPoolClient", "TokenValidityUnits: {AccessToken: minutes, RefreshToken: days}"),
		withResource("AWS::SecretsManager::Secret", `SecretString: '{"username": "app", "host": "db-1.internal"}'`),
		withResource("AWS::SecretsManager::Secret", `SecretString: '{"password": "placeholder"}'`),
		withResource("AWS::StepFunctions::StateMachine",
			`Definition: {Password.$: $.p, ApiKey: '{% $states.input.k %}'}`),
		withResource("AWS::ApiGateway::Method",
			"Integration: {RequestParameters: {integration.request.header.x-api-key: method.request.header.key}}"),
		withResource("AWS::CodeBuild::Project",
			`Source: {BuildSpec: "env:\n  secrets-manager:\n    DB_PASSWORD: Orders2024:pw1\nphases: {}"}`),
		withResource("AWS::IAM::Policy", "PolicyDocument: {Statement: [{Condition: {a: {b: "+fakeAccessKey+"}}}]}"),
		withResource("AWS::SNS::Topic", "Description: 'such as mysql://app:hunter2@db'"),
	)
}

func TestWhereASecretComesFrom(t *testing.T) {
	t.Parallel()
	declared := func(declaration, resources string) string {
		return "Parameters: {" + strings.ReplaceAll(declaration, "§", madeUp) + "}\n" + resources
	}
	login := withPassword("!Ref Login")
	script := withResource("AWS::EC2::Instance", "UserData: !Sub 'mysql -u ${User} -p${Login}'")
	url := withResource("Custom::A", "Url: !Join ['', ['mysql://', !Ref User, ':', !Ref Login, '@db']]")
	variable := withResource("AWS::Lambda::Function", "Environment: {Variables: {DB_PASSWORD: !Ref Login}}")
	for _, use := range []string{login, script, url, variable} {
		expectExposures(t, "parameter", declared("User: {Type: String, Default: app}, Login: {Type: String}", use))
		expectExposures(t, "parameter default", declared("Login: {Type: String, Default: §}", use))
		expectExposures(t, "default", declared("Login: {Type: String, NoEcho: true, Default: §}", use))
		expectExposures(t, "ssm", declared("Login: {Type: 'AWS::SSM::Parameter::Value<String>', Default: /db}", use))
		expectExposures(t, "", declared("Login: {Type: String, NoEcho: true}", use),
			declared("Login: {Type: String, Default: '{{resolve:secretsmanager:db}}'}", use))
	}
	expectExposures(t, "", declared("Login: {Type: String, Description: The ARN of the secret}", variable))
	expectExposures(t, "parameter", declared("Login: {Type: String, Description: Password for the name of it}",
		variable))
	expectExposures(t, "parameter? default?", declared("Login: {Type: String, Default: db-secret}", variable))
	expectExposures(t, "parameter?", declared("DbPassword: {Type: String}", ""))
	expectExposures(t, "ssm", withPassword("'{{resolve:ssm:/db:2}}'"), withPassword("!Sub '{{resolve:ssm:/${S}/db}}'"),
		withScript("export PASSWORD={{resolve:ssm:/db}}"))
}

func TestAnExposureIsLocatedWithinItsScript(t *testing.T) {
	t.Parallel()
	template := parsed(t, `Resources:
  Box:
    Properties:
      UserData: !Sub |
        echo ${AWS::Region}
        HOST=${Host} PASSWORD=`+madeUp+"\n")
	found := secret.Exposures(template, schema.Set{})
	if len(found) != 1 || found[0].Pos != (cfn.Pos{Line: 6, Column: 31}) ||
		found[0].Path.String() != "Resources.Box.Properties.UserData" {
		t.Errorf("%+v", found)
	}
}

// BenchmarkExposures has scripts on which a careless search would be quadratic. Their MB/s should not fall with size.
func BenchmarkExposures(b *testing.B) {
	for _, unit := range []string{
		"PASSWORD=%d-Aa1 ", `password="%d`, "mysql -%d ", "://a:%d", "{{resolve:${a%d} ",
		"PASSWORD={{resolve:ssm:%d}}\n",
		"-----BEGIN PRIVATE" + " KEY-----%d", "PASSWORD=${P%d}\n", "echo %d --password-stdin ", "password: a%d b ",
		"eyJ%d-", "password=a;%d", "curl -u a%d ",
	} {
		for _, count := range []int{1000, 16000} {
			b.Run(fmt.Sprintf("%q×%d", unit, count), func(b *testing.B) {
				var script strings.Builder
				for i := range count {
					fmt.Fprintf(&script, unit, i)
				}
				template := parsed(b, withResource("AWS::EC2::Instance", "UserData: !Sub "+quote(script.String())))
				b.SetBytes(int64(script.Len()))
				for b.Loop() {
					secret.Exposures(template, schema.Set{})
				}
			})
		}
	}
}
