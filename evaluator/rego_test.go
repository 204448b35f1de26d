package evaluator_test

import (
	"fmt"
	"strings"
	"testing"
)

const regoHelpers = `package main
p := input.Resources.R.Properties
names contains p.DBName
names contains p.Engine
by_name[name] := 1 if some name in names
ports[22] := "ssh"
ports[5432] := "postgres"
lowered := [lower(group) | some group in p.VPCSecurityGroups]
starred contains group if { some group in p.VPCSecurityGroups; contains(group, "*") }
either := p.DBName
either := p.Engine
is_postgres(5432) := true
same(x, x) := true
`

// judgeBodies judges a template by each body of a deny rule, and compares the outcome.
func judgeBodies(t *testing.T, template string, wants map[string][]string, facts ...fact) {
	t.Helper()
	for want, bodies := range wants {
		for _, body := range bodies {
			t.Run(body, func(t *testing.T) {
				t.Parallel()
				policy := files{
					"cfngate.yaml": "policies: [p.rego]\ndata: [data.json]",
					"data.json":    `{"banned": {"x": true, "acme-y": false}, "limits": {"5432": 1}}`,
					"p.rego":       fmt.Sprintf("%sdeny contains \"no\" if { %s }", regoHelpers, body),
				}
				decision := decide(t, compile(t, policy), request(template, nil, facts...))
				if string(decision.Outcome) != want {
					t.Errorf("got %s, want %s\n%s", decision.Outcome, want, output(decision))
				}
			})
		}
	}
}

func databaseWith(properties ...string) string {
	return `Parameters:
		  A: {Type: String}
		  B: {Type: String}
		  L: {Type: CommaDelimitedList}
		  Ids: {Type: 'List<AWS::EC2::SecurityGroup::Id>'}
		  N: {Type: Number, MinValue: 1024}
		  Team: {Type: String, Default: sales}
		Conditions: {Always: !Equals [a, a]}
		Resources: {R: {Type: AWS::RDS::DBInstance, Properties: {` + strings.Join(properties, ", ") + "}}}"
}

func TestRegoSeesEveryUseOfAnUnknown(t *testing.T) {
	t.Parallel()
	judgeBodies(t, databaseWith("DBName: !Ref A", "Engine: !Ref B", "Domain: !Sub 'acme-${A}'"), map[string][]string{
		"unknown": {
			`data.banned[p.DBName]`, `not data.banned[p.DBName]`, `names.x`, `by_name.x`, `{p.DBName: 1}.x`,
			`count(names) == 1`, `count([name | some name in names]) == 1`, `count(by_name) == 1`,
			`[name | some name in names][0] == p.DBName`, `sprintf("%v", [names]) == sprintf("{%q}", [p.DBName])`,
			`walk({p.DBName: 1}, [["x"], _])`, `same(p.DBName, p.Engine)`, `[p.DBName, _] = ["x", 1]`,
			`{p.DBName: 1, p.Engine: 2}; false`, `{name: i | some i, name in [p.DBName, p.Engine]}; false`,
			`either`, `input.x with input as {p.DBName: true}`, `sprintf("%3s", [p.DBName]) == "  x"`,
			`regex.match(p.DBName, "x"); false`, `to_number(p.DBName); false`,
			`p.DBName == "x"; 1 / (count(p.DBName) - 1)`, `x := [to_number(p.DBName)]; p.Other == x`,
		},
		"pass": {
			`data.banned[p.Domain]`, `count(names) > 2`, `count([name | some name in names]) > 2`,
			`{p.Domain: 1}.x`, `data.banned[p.DBName]; p.Domain == "x"`, `p.Domain == concat("", [p.Domain, "/*"])`,
			`p.DBName == "x"; split(p.DBName, "-") != ["x"]`, `count(p.Domain) < 5`,
		},
		"fail":  {`p.DBName in names`, `count(names) > 0`, `same(p.DBName, p.DBName)`, `by_name[p.Engine] == 1`},
		"error": {`regex.match("(", p.DBName)`, `x := [1 | p.DBName == "x"]; 1 / (count(x) * 0)`},
	})
}

func TestAnUnknownListHasAnyLengthInRego(t *testing.T) {
	t.Parallel()
	judgeBodies(t, databaseWith("VPCSecurityGroups: !Ref L", "DBSecurityGroups: !Ref Ids"), map[string][]string{
		"unknown": {
			`"a" in lowered; "b" in lowered`, `count(lowered) > 1`, `count([1 | some _ in p.VPCSecurityGroups]) < 2`,
			`some a in p.DBSecurityGroups; some b in p.DBSecurityGroups; a != b`, `p.VPCSecurityGroups[3]`,
			`"a*" in starred; "b*" in starred`, `some i, _ in p.VPCSecurityGroups; [i] == [2]`,
			`[_] = p.VPCSecurityGroups`, `walk(p, [["VPCSecurityGroups", 1], _])`,
			`"a" in lowered; not concat(",", lowered) == "a"`,
			`"a" in p.VPCSecurityGroups; not all_a(p.VPCSecurityGroups) } ` +
				"\nall_a(list) if { every x in list { x == \"a\" }",
		},
		"pass": {
			`count(p.VPCSecurityGroups) == 0`, `count(lowered) == 0`, `lowered == []`, `not p.VPCSecurityGroups[0]`,
			`some id in p.DBSecurityGroups; id == "*"`, `count({id | some id in p.DBSecurityGroups; id == "*"}) > 0`,
			`some i, x in p.VPCSecurityGroups; p.VPCSecurityGroups[i] != x`,
			`count(array.concat(p.VPCSecurityGroups, ["a"])) < 2`, `is_string(p.VPCSecurityGroups)`,
		},
		"fail": {
			`count(lowered) > 0`, `every id in p.DBSecurityGroups { id != "" }`,
			`"a" in array.concat(p.DBSecurityGroups, ["a"])`,
		},
	})
}

func TestRegoTakesATextForTheNumberThatItSpells(t *testing.T) {
	t.Parallel()
	known := databaseWith("Port: 5432", "AllocatedStorage: 900", "Iops: 1000", "EngineVersion: '5.70'")
	judgeBodies(t, known, map[string][]string{
		"fail": {
			`p.Port == 5432`, `p.Port = 5432`, `p.Port == "5432"`, `p.Iops == "1000"`, `p.Port in {5432}`,
			`p.Port in [5432]`, `{5432}[p.Port]`, `ports[p.Port] == "postgres"`, `data.limits[5432]`,
			`is_postgres(p.Port)`, `p.AllocatedStorage < p.Iops`, `p.AllocatedStorage < p.Port`,
			`p.AllocatedStorage < "1000"`, `p.Port + 1 == 5433`, `sum([p.Port, p.Iops]) == 6432`,
			`max([p.AllocatedStorage, p.Port]) == 5432`, `sort([p.Port, p.AllocatedStorage])[0] == 900`,
			`count({p.Port} & {5432}) == 1`, `{p.Port} - {5432} == set()`, `count({p.Port, 5432}) == 1`,
			`[p.Port] == [5432]`, `object.subset(p, {"Port": 5432})`, `object.get({5432: 1}, p.Port, 0) == 1`,
			`sprintf("%d", [p.Port]) == "5432"`, `startswith(p.Port, "54")`, `count(p.Port) == 4`,
			`p.Port in numbers.range(p.Port, 5440)`, `[p.Port, 1] < [10000, 1]`, `object.subset([1, 5432], [p.Port])`,
			`object.subset([p.Port], {5432})`, `object.remove({5432: 1}, {p.Port}) == {}`,
			`object.filter(data.limits, [5432]) == data.limits`,
		},
		"pass": {`p.Port != 5432`, `p.AllocatedStorage > 1000`, `p.EngineVersion == "5.7"`, `not p.Port in {5432}`},
	})
	judgeBodies(t, databaseWith("Port: '5432'"), map[string][]string{
		"pass": {`p.Port == 5432`, `p.Port in {5432}`, `p.Port + 1`},
		"fail": {`p.Port < "900"`},
	}, asWritten)
	judgeBodies(t, databaseWith("Port: !Ref N", "Iops: !Ref N", "AllocatedStorage: !Ref A"), map[string][]string{
		"unknown": {
			`p.Port == 5432`, `p.Port in {5432}`, `ports[p.Port]`, `p.Iops == "5432"`, `p.Port + 1 > 2000`,
			`p.AllocatedStorage == 5; p.AllocatedStorage != "5"`, `not abs(p.AllocatedStorage)`,
		},
		"pass": {
			`p.Port == 22`, `p.Port < "100"`, `p.Iops == "ssh"`, `p.Port == 5432; p.Port > 6000`,
			`to_number(p.Port) < 1000`,
		},
		"fail": {`p.Port == p.Iops`, `p.Port > 1000`},
	})
}

func TestRegoGetsTheWrittenFormOfAFunction(t *testing.T) {
	t.Parallel()
	template := databaseWith(
		"DBName: !Sub '${Team}-db'", "Engine: !Ref Team", "Domain: !Sub 'a-${A}'", "VPCSecurityGroups: !Ref L",
		"DBSecurityGroups: !Split [',', 'a,b']", "KmsKeyId: !If [Always, !Ref Team, other]",
		"MultiAZ: !If [Always, false, true]")
	judgeBodies(t, template, map[string][]string{
		"fail": {
			`p.DBName["Fn::Sub"] == "${Team}-db"`, `p.DBName["Fn::Sub"]; p.DBName == "sales-db"`,
			`p.DBName == {"Fn::Sub": "${Team}-db"}`, `p.Engine == {"Ref": "Team"}`, `p.Engine in {{"Ref": "Team"}}`,
			`{"Ref": name} = p.Engine; name == "Team"`, `p.Domain["Fn::Sub"] == "a-${A}"`,
			`p.VPCSecurityGroups.Ref == "L"`, `p.VPCSecurityGroups == {"Ref": "L"}`,
			`p.DBSecurityGroups["Fn::Split"][1] == "a,b"; "b" in p.DBSecurityGroups`,
			`p.KmsKeyId["Fn::If"][0] == "Always"; p.KmsKeyId.Ref == "Team"`, `p.MultiAZ["Fn::If"]; not p.MultiAZ`,
			`"Fn::Sub" in object.keys(p.DBName)`, `walk(p, [[_, "Fn::Sub"], "${Team}-db"])`,
			`contains(json.marshal(p), "Fn::Split")`, `text := yaml.marshal(p.DBName); contains(text, "Fn::Sub")`,
		},
		"pass": {
			`contains(json.marshal(p.Engine), "Fn::Sub")`,
			`p.Engine != {"Ref": "Team"}`, `p.Engine["Fn::Sub"]`, `p.Engine.Ref; walk(p.KmsKeyId, [_, "other"])`,
		},
	})
}

func TestWhatRegoKnowsOfAnUnknownListFollowsFromItsSourceAndSchema(t *testing.T) {
	t.Parallel()
	const template = `Parameters: {L: {Type: CommaDelimitedList}}
		Resources:
		  Lookup: {Type: Custom::Lookup}
		  R: {Type: AWS::EC2::TrafficMirrorFilter, Properties: {NetworkServices: !GetAtt Lookup.Services}}
		  Site:
		    Type: AWS::CloudFront::Distribution
		    Properties:
		      DistributionConfig: {OriginGroups: {Items: [{FailoverCriteria: {StatusCodes: {Items: !Ref L}}}]}}`
	const codes = "some code in input.Resources.Site.Properties.DistributionConfig.OriginGroups.Items[0]" +
		".FailoverCriteria.StatusCodes.Items; "
	judgeBodies(t, template, map[string][]string{
		"unknown": {`count(p.NetworkServices) == 0`, codes + `is_number(code); code == 500`},
		"pass":    {codes + `is_string(code)`},
	})
}

func TestACustomResourceMayGiveAPolicyAList(t *testing.T) {
	t.Parallel()
	const template = `Resources:
		  Lookup: {Type: Custom::Lookup}
		  R:
		    Type: AWS::IAM::ManagedPolicy
		    Properties: {PolicyDocument: {Statement: [{Action: !GetAtt Lookup.Actions, Resource: !Ref Lookup}]}}`
	const statement = "some s in p.PolicyDocument.Statement; "
	judgeBodies(t, template, map[string][]string{
		"unknown": {statement + `"a" in s.Action; "b" in s.Action`, statement + `s.Action == "*"`},
		"pass":    {statement + `is_array(s.Resource)`, statement + `not s.Action`},
		"fail":    {statement + `s.Action["Fn::GetAtt"][0] == "Lookup"`},
	})
}

func TestANumberParameterIsTextWhereNoSchemaTypesIt(t *testing.T) {
	t.Parallel()
	template := databaseWith("Other: !Ref N, Iops: !Ref N")
	wants := map[string][]string{"fail": {`is_string(p.Other)`, `p.Other > 1000`, `is_number(p.Iops)`}}
	judgeBodies(t, template, wants)
	judgeBodies(t, template, wants, parameter("N", "2000"))
}

func TestAParameterWithAllowedValuesKeepsItsNameInsideAFunction(t *testing.T) {
	t.Parallel()
	const template = `Parameters: {Stage: {Type: String, AllowedValues: [a, b]}}
		Conditions: {Always: !Equals [a, a]}
		Resources:
		  R:
		    Type: AWS::RDS::DBInstance
		    Properties: {Engine: !If [Always, !Ref Stage, c], DBName: !Select [0, [!Ref Stage]]}`
	wants := map[string][]string{"fail": {`p.Engine.Ref == "Stage"`, `p.DBName.Ref == "Stage"`}}
	judgeBodies(t, template, wants)
	judgeBodies(t, template, wants, parameter("Stage", "a"))
}

// Lowering must leave alone what these forms mean on known values.
func TestLoweredRegoKeepsItsMeaning(t *testing.T) {
	t.Parallel()
	judgeBodies(t, databaseWith("Engine: mysql"), map[string][]string{
		"fail": {
			`upper("ab") == "ba" with upper as strings.reverse`, `same(5, "5") with same as equal`,
			`count([1]) == 5 with count as 5`, `same(1, 2) with same as true`, `ports[n] == "ssh"; n == 22`,
			`[a, [b, "c"]] = [1, [2, "c"]]; a < b`, `[x, 1] = [2, y]; x > y`, `some {"k": v} in [{"k": 1}]; v == 1`,
			`some [a, _] in {[1, 2]}; a == 1`, `every k, v in {"a": 1} { k == "a"; v == 1 }`,
			`not input.x == 2 with input.x as 1`, `data[name].by_name.mysql; name == "main"`, `0, "a" in ["a"]`,
			`[x | some x in {"b", "a"}] == ["a", "b"]`, `walk(p, pair); pair == [["Engine"], "mysql"]`,
		},
		"pass": {`same(1, 2)`, `[_, _] = [x | some x in names]`, `every x in p.Engine { x }`, `{"Other": _} = p`},
	})
}

func TestWithOpensNoWayOutOfTheSandbox(t *testing.T) {
	t.Parallel()
	_, err := newEvaluator(files{"r.rego": `package main
		deny contains "x" if { opa := {"runtime": 1}; true with input.a as opa.runtime; cfngate_opa_opa_runtime() }`})
	if err == nil || !strings.Contains(err.Error(), "undefined function") {
		t.Errorf("got %v", err)
	}
}
