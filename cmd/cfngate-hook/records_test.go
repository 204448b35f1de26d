package main

import (
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cfngate/cfngate/evaluator"
	"github.com/cfngate/cfngate/hook"
	fake "github.com/cfngate/cfngate/internal/aws/account/accounttest"
	"github.com/cfngate/cfngate/internal/cli/replay"
	"github.com/cfngate/cfngate/internal/dev/evaluatortest"
)

// The bucket is not in the function's own Region.
const (
	recordsAddress = "s3://central/records/"
	recordsRegion  = "us-west-2"
)

// recording is an account whose function stores inputs. This process can read them too.
type recording struct {
	*fakeAccount
	binary string
	bucket *fake.Bucket
}

func newRecording(t *testing.T, binary string) *recording {
	r := &recording{fakeAccount: newAccount(t), binary: binary, bucket: fake.StartBucket(t)}
	r.cloudFormation.Setenv(t)
	r.cloudFormation.Answer(fake.Describe())
	r.bucket.ListIn(recordsRegion)
	t.Setenv("AWS_ENDPOINT_URL_S3", r.bucket.URL)
	return r
}

func (r *recording) start(t *testing.T, timeout time.Duration, policies map[string]string) *lambdaRuntime {
	recorded := []string{
		"AWS_ENDPOINT_URL_S3=" + r.bucket.URL,
		envFailureMode + "=FAIL",
		envRecordBucket + "=central",
		envRecordRegion + "=" + recordsRegion,
		envBucketOwner + "=" + fake.BucketOwner,
	}
	return startRuntime(t, r.binary, slices.Concat(r.environment, recorded), timeout, policies)
}

func replayWith(t *testing.T, policies map[string]string, paths ...string) *replay.Result {
	t.Helper()
	options := replay.Options{Paths: paths, BucketOwner: fake.BucketOwner}
	if policies != nil {
		options.Candidate = evaluatortest.New(t, policies)
	}
	result, err := replay.Run(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func stackNames(stacks []replay.StackCount) (names []string) {
	for _, each := range stacks {
		names = append(names, fmt.Sprintf("%s:%d", each.Name, each.Events))
	}
	return names
}

func TestRecords(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("Go ignores SSL_CERT_FILE here, so the function cannot trust the payload server")
	}
	binary := builtFunction(t)
	for name, test := range map[string]func(*recording, *testing.T){
		"replay":                       (*recording).expectReplay,
		"listings":                     (*recording).expectListingsReplayed,
		"templates":                    (*recording).expectTemplatesReplayed,
		"planted secrets":              (*recording).expectNoPlantedSecret,
		"a bucket that fails or hangs": (*recording).expectVerdictsWithoutTheBucket,
		"another account's bucket":     (*recording).expectNothingGivenToAnotherOwner,
	} {
		t.Run(name, func(t *testing.T) { test(newRecording(t, binary), t) })
	}
}

func (r *recording) expectListingsReplayed(t *testing.T) {
	const template = "Parameters: {Make: {Type: String}}\nConditions: {Made: !Equals [!Ref Make, 'yes']}\n" +
		"Resources: {Orders: {Type: AWS::DynamoDB::Table, Condition: Made}}"
	function := r.start(t, 30*time.Second, baseline)
	event := r.eventOf(t, deployment{target: "stack", operation: "UPDATE", template: template})
	table := []fake.Resource{{ID: "Orders", Type: "AWS::DynamoDB::Table"}}
	for _, x := range []struct {
		stack fake.Deployed
		want  hook.ErrorCode
	}{
		{fake.Deployed{Name: "orders"}, ""},
		{fake.Deployed{Name: "orders", Resources: table}, hook.NonCompliant},
		{fake.Deployed{Name: "orders", Denied: "ListStackResources"}, hook.NonCompliant},
	} {
		r.cloudFormation.Answer(fake.Account(x.stack))
		if response := function.invoke(event); response.ErrorCode != x.want {
			t.Errorf("with %+v the response is %+v", x.stack, response)
		}
	}
	log := function.stop()
	if strings.Count(log, `"resourcesUnlisted":"ListStackResources: AWS answered AccessDenied"`) != 1 {
		t.Errorf("the log is:\n%s", log)
	}
	if c := replayWith(t, baseline, recordsAddress).Candidate; c.Identical != 3 {
		t.Errorf("the same bundle gives %+v", c)
	}
}

func (r *recording) expectTemplatesReplayed(t *testing.T) {
	const password = "hunter2-Zq8vK1xw"
	const role = `{"Policies": [{"PolicyName": "all", "PolicyDocument":
		{"Statement": [{"Effect": "Allow", "Action": "*", "Resource": "*"}]}}]}`
	const template = `{"Resources": {"Role": {"Type": "AWS::IAM::Role", "Properties": ` + role + `},
		"Limit": {"Type": "AWS::IAM::Policy", "Properties": {"PolicyName": "limit", "Roles": [{"Ref": "Role"}],
			"PolicyDocument": {"Statement": [{"Effect": "Deny", "NotAction": "logs:*", "Resource": "*"}]}}},
		"Db": {"Type": "AWS::RDS::DBInstance", "Properties": {"MasterUserPassword": "` + password + `"}}}}`
	const event = `{"clientRequestToken": "1", "awsAccountId": "111122223333", "stackId": "` + fake.StackID + `",
		"actionInvocationPoint": "CREATE_PRE_PROVISION", "requestData": {"targetName": "AWS::IAM::Role",
		"targetLogicalId": "Role", "targetModel": {"resourceProperties": ` + role + `}}}`
	function := r.start(t, 30*time.Second, baseline)
	for denied, want := range map[string]hook.ErrorCode{"": "", "GetTemplate": hook.NonCompliant} {
		r.cloudFormation.Answer(fake.Account(fake.Deployed{Name: "orders", Template: template, Denied: denied}))
		if response := function.invoke(event); response.ErrorCode != want {
			t.Errorf("with %q denied the response is %+v", denied, response)
		}
	}
	log := function.stop()
	if strings.Count(log, `"templateUnread":"GetTemplate: AWS answered AccessDenied"`) != 1 {
		t.Errorf("the log is:\n%s", log)
	}
	kept := fmt.Sprintf("%s", r.bucket.Objects())
	if strings.Contains(kept+log, password) || len(kept) < len(template) {
		t.Errorf("the records are:\n%s", kept)
	}
	if c := replayWith(t, baseline, recordsAddress).Candidate; c.Identical != 2 {
		t.Errorf("the same bundle gives %+v", c)
	}
}

func (r *recording) expectReplay(t *testing.T) {
	function := r.start(t, 30*time.Second, baseline)
	r.expectVerdicts(t, []string{"resource", "cloud-control", "stack", "change-set"}, function.invoke)
	in := func(stack, event string) {
		function.invoke(strings.ReplaceAll(event, "stack/orders/", "stack/"+stack+"/"))
	}
	narrow := strings.ReplaceAll(r.event(t, "resource", "good"), "10.0.0.0/8", "10.1.2.0/24")
	in("narrow", narrow)
	in("deleted", strings.ReplaceAll(r.event(t, "resource", "good"), "CREATE_PRE", "DELETE_PRE"))
	const previous = `"previousResourceProperties": {"GroupDescription": "Bastion"}, `
	update := strings.ReplaceAll(r.event(t, "resource", "good"), "CREATE_PRE", "UPDATE_PRE")
	in("updated", strings.Replace(update, `"resourceProperties"`, previous+`"resourceProperties"`, 1))
	in("deferred", r.eventOf(t, deployment{target: "stack", operation: "UPDATE", template: goodDefaultTemplate}))
	in("nested", r.eventOf(t, deployment{target: "stack", operation: "UPDATE", template: nestedTemplate}))
	in("unreadable", r.eventOf(t, deployment{target: "stack", operation: "UPDATE", template: "Resources: ["}))
	r.cloudFormation.Answer(fake.Describe(fake.StoreEntry("AdminCidr", "/admin", "10.0.0.0/8")))
	function.invoke(r.eventOf(t, deployment{target: "change-set", operation: "CREATE", template: storeTemplate}))
	const events = 15

	log := filepath.Join(t.TempDir(), "function.log")
	writeFile(t, log, []byte(function.stop()))
	key := regexp.MustCompile(`^central/records/111122223333/eu-west-1/\d{4}/\d\d/\d\d/\d{6}-\w+\.json$`)
	keys := slices.Collect(maps.Keys(r.bucket.Objects()))
	if len(keys) != events || slices.ContainsFunc(keys, func(k string) bool { return !key.MatchString(k) }) {
		t.Fatalf("the bucket holds %q", keys)
	}

	same := replayWith(t, baseline, recordsAddress)
	logged := replayWith(t, nil, log)
	// The two deferred events, and whatever the pack warns about.
	warned := float64(max(same.Outcomes[evaluator.OutcomeWarn], 2))
	expectMetrics(t, function.stop(), map[string]float64{
		"Decisions":      events,
		"Blocked":        5,
		"Warned":         warned,
		"Errors":         0,
		"RecordFailures": 0,
	})
	c := same.Candidate
	if c.Identical != events || same.Decision.Outcome != evaluator.OutcomePass ||
		len(same.Bundles) != 1 || same.Bundles[0].Digest != c.Digest {
		t.Errorf("the same bundle gives %+v and %+v", same, c)
	}
	if fmt.Sprint(logged.Rules, logged.Outcomes, logged.Damaged) != fmt.Sprint(same.Rules, same.Outcomes, 0) {
		t.Errorf("the log gives %+v, and the bucket %+v", logged, same)
	}
	both := replayWith(t, baseline, log, recordsAddress)
	if both.Records != events || both.Copies != events || both.Candidate.Identical != events ||
		both.Decision.Outcome != evaluator.OutcomePass {
		t.Errorf("the log and the bucket together give %+v", both)
	}

	stricter := replayWith(t,
		map[string]string{"cfngate.yaml": "policies: [builtin:baseline, wide.rego]", "wide.rego": `package wide
deny contains "too wide" if endswith(input.Resources[_].Properties.SecurityGroupIngress[_].CidrIp, "/8")`},
		recordsAddress)
	c = stricter.Candidate
	if !slices.Equal(stackNames(c.NewlyBlocked), []string{":1", "orders:4", "updated:1"}) ||
		len(c.NewlyAllowed)+len(c.Undecided) > 0 || stricter.Decision.Outcome != evaluator.OutcomeFail {
		t.Errorf("a stricter bundle gives %+v and %+v", c, stricter.Decision)
	}
	looser := replayWith(t, map[string]string{
		"cfngate.yaml": "{policies: ['builtin:baseline'], rules: [{ids: [ec2-no-open-ssh], mode: warn}]}",
	}, recordsAddress)
	c = looser.Candidate
	if !slices.Equal(stackNames(c.NewlyAllowed), []string{":1", "orders:3"}) || len(c.NewlyBlocked) > 0 ||
		!looser.Decision.Allows() {
		t.Errorf("a looser bundle gives %+v and %+v", c, looser.Decision)
	}
}

// expectMetrics reads each line as CloudWatch would, and compares the sums.
func expectMetrics(t *testing.T, log string, want map[string]float64) {
	t.Helper()
	sums := map[string]float64{}
	for line := range strings.Lines(log) {
		var values map[string]any
		var embedded struct {
			AWS struct {
				CloudWatchMetrics []struct {
					Dimensions [][]string
					Metrics    []struct{ Name string }
				}
			} `json:"_aws"`
		}
		if json.Unmarshal([]byte(line), &values) != nil || json.Unmarshal([]byte(line), &embedded) != nil ||
			values["input"] != nil ||
			len(embedded.AWS.CloudWatchMetrics) != 1 ||
			fmt.Sprint(embedded.AWS.CloudWatchMetrics[0].Dimensions) != "[[FunctionName]]" {
			t.Fatalf("a line is %s", line)
		}
		for _, metric := range embedded.AWS.CloudWatchMetrics[0].Metrics {
			sums[metric.Name] += values[metric.Name].(float64)
		}
	}
	delete(sums, "Duration")
	if !maps.Equal(sums, want) {
		t.Errorf("the metrics are %v, want %v", sums, want)
	}
}

func (r *recording) expectVerdictsWithoutTheBucket(t *testing.T) {
	const timeout = 2 * time.Second
	function := r.start(t, timeout, baseline)
	hang := func(w http.ResponseWriter, request *http.Request) bool {
		_, _ = io.Copy(io.Discard, request.Body) // until then the server does not notice that the caller has gone
		fake.Hang(w, request)
		return true
	}
	for _, writer := range []func(http.ResponseWriter, *http.Request) bool{fake.Deny, hang} {
		r.bucket.Intercept(writer)
		r.expectVerdicts(t, []string{"resource"}, func(event string) hook.Response {
			start := time.Now()
			response := function.invoke(event)
			took := time.Since(start)
			if took > timeout {
				t.Errorf("the answer took %v", took)
			}
			return response
		})
	}
	log := function.stop()
	expectMetrics(t, log, map[string]float64{
		"Decisions":      4,
		"Blocked":        2,
		"Warned":         0,
		"Errors":         0,
		"RecordFailures": 4,
	})
	if strings.Count(log, `"recordError":"PutObject: AWS answered AccessDenied: `) != 2 ||
		strings.Count(log, errStoreLate.Error()) != 2 {
		t.Errorf("the log is:\n%s", log)
	}
}

func (r *recording) expectNothingGivenToAnotherOwner(t *testing.T) {
	r.bucket.GiveTo("999999999999")
	function := r.start(t, 30*time.Second, baseline)
	r.expectVerdicts(t, []string{"resource"}, function.invoke)
	log := function.stop()
	if len(r.bucket.Objects()) > 0 || strings.Count(log, "account "+fake.BucketOwner+" does not own the bucket") != 2 {
		t.Errorf("the bucket holds %d objects, and the log is:\n%s", len(r.bucket.Objects()), log)
	}
}

type writerFunc func() error

func (w writerFunc) Write([]byte) (int, error) { return 0, w() }

func TestAFaultyLogChangesNoVerdict(t *testing.T) {
	a := newAccount(t)
	root := t.TempDir()
	writeFile(t, filepath.Join(root, "policies", "cfngate.yaml"), []byte(baseline["cfngate.yaml"]))
	t.Setenv(envRecordBucket, "")
	noSettings := func(string) string { return "" }
	policies := newPolicies(root, noSettings, slog.New(slog.DiscardHandler))
	<-policies.Start()
	for _, writer := range []writerFunc{
		func() error { return io.ErrClosedPipe },
		func() error { panic(os.ErrInvalid) },
		func() error { <-t.Context().Done(); return nil },
	} {
		f := newFunction(policies, slog.New(slog.NewJSONHandler(writer, nil)))
		a.expectVerdicts(t, []string{"resource"}, func(event string) hook.Response {
			body, err := f.Invoke(t.Context(), []byte(event))
			if err != nil {
				t.Fatal(err)
			}
			return decodeResponse(t, body)
		})
	}
}
