package replay_test

import (
	"bytes"
	"compress/gzip"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/cfngate/cfngate/bundles"
	"github.com/cfngate/cfngate/evaluator"
	"github.com/cfngate/cfngate/internal/aws/account/accounttest"
	"github.com/cfngate/cfngate/internal/aws/decisionlog"
	"github.com/cfngate/cfngate/internal/cli/replay"
	"github.com/cfngate/cfngate/internal/dev/evaluatortest"
	"github.com/cfngate/cfngate/internal/eval"
)

// frozen holds a record of each target, as the first version wrote them under openSSH. It must never be written again.
const frozen = "testdata/version-1.jsonl"

const openSSH = `package ssh
deny contains "open" if input.Resources[_].Properties.SecurityGroupIngress[_].CidrIp == "0.0.0.0/0"`

func candidate(t *testing.T, rego string) *evaluator.Evaluator {
	t.Helper()
	return evaluatortest.New(t, evaluatortest.Files{"p.rego": rego})
}

func run(t *testing.T, log string, options replay.Options) *replay.Result {
	t.Helper()
	if options.Paths == nil {
		options.Paths = []string{"-"}
		options.Stdin = strings.NewReader(log)
	}
	result, err := replay.Run(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func frozenLog(t *testing.T) string {
	t.Helper()
	text, err := os.ReadFile(frozen)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func TestRecordsOfTheFirstVersionStillReplay(t *testing.T) {
	t.Parallel()
	result := run(t, "", replay.Options{Paths: []string{frozen}, Candidate: candidate(t, openSSH)})
	want := map[eval.Outcome]int{eval.OutcomeFail: 2, eval.OutcomePass: 1, eval.OutcomeWarn: 1}
	if result.Candidate.Identical != 4 || !reflect.DeepEqual(result.Outcomes, want) ||
		result.Decision.Outcome != eval.OutcomeFail { // they do not say that the Hook was in FAIL mode
		t.Errorf("%+v %+v", result, result.Candidate)
	}
}

func TestANewerVersionIsRefused(t *testing.T) {
	t.Parallel()
	result := run(t, frozenLog(t)+`{"record":"cfngate.decision","version":2,"time":17}`, replay.Options{})
	d := result.Decision
	if d.Outcome != eval.OutcomeError || !strings.Contains(d.Findings[0].Message, "version 2") || result.Records != 4 {
		t.Errorf("%+v", result)
	}
}

func compressed(text string) string {
	var archive bytes.Buffer
	writer := gzip.NewWriter(&archive)
	_, _ = writer.Write([]byte(text))
	_ = writer.Close()
	return archive.String()
}

func TestEveryFormOfALogGivesTheSameResult(t *testing.T) {
	t.Parallel()
	plain := frozenLog(t)
	lambda := "INIT_START Runtime Version: provided:al2023\nSTART RequestId: 1 Version: $LATEST\n" + plain +
		`{"level":"INFO","msg":"policies"}` + "\nEND RequestId: 1\nREPORT RequestId: 1\tDuration: 2 ms\t\n"
	var export, tail, prettyTail, columns, table, wideTable strings.Builder
	var insights []map[string]any
	var events []map[string]any
	rows := csv.NewWriter(&table)
	_ = rows.Write([]string{"timestamp", "message"})
	wideRows := csv.NewWriter(&wideTable)
	wideRows.Comma = ';'
	_ = wideRows.Write([]string{"@logStream", "@message", "@timestamp"})
	for line := range strings.Lines(lambda) {
		export.WriteString("2027-03-01T00:00:00.000Z " + line + "\n")
		tail.WriteString("2027-03-01T00:00:00.000000+00:00 2027/03/01/[$LATEST]0a1b " + line)
		events = append(events, map[string]any{"timestamp": 1, "message": line})
		_ = rows.Write([]string{"1", line})
		_ = wideRows.Write([]string{"2027/03/01/[$LATEST]0a1b", line, "2027-03-01 00:00:00.000"})
		columns.WriteString("EVENTS\t3771\t1803859200001\t2027/03/01/[$LATEST]0a1b\t" + line + "\t1803859200000\n")
		var message any = line
		shown := bytes.NewBufferString("\n")
		if json.Indent(shown, []byte(line), "", "    ") == nil {
			message = json.RawMessage(line)
			line = shown.String()
		}
		prettyTail.WriteString("2027-03-01T00:00:00.000000+00:00 2027/03/01/[$LATEST]0a1b " + line)
		insights = append(insights, map[string]any{"@message": message, "@timestamp": "2027-03-01 00:00:00.000"})
	}
	rows.Flush()
	wideRows.Flush()
	indented, _ := json.MarshalIndent(map[string]any{"events": events, "searchedLogStreams": []string{}}, "", "    ")
	subscription := func(events []map[string]any) string {
		text, _ := json.Marshal(map[string]any{"messageType": "DATA_MESSAGE", "logEvents": events})
		return compressed(string(text))
	}
	nested, _ := json.MarshalIndent(insights, "", "  ")
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)

	options := replay.Options{Candidate: candidate(t, strings.Replace(openSSH, "0.0.0.0/0", "10.0.0.0/8", 1))}
	want := run(t, plain, options)
	for name, log := range map[string]string{
		"Lambda's log":                lambda,
		"export to S3":                compressed(export.String()),
		"aws logs tail":               tail.String(),
		"aws logs filter-log-events":  string(indented),
		"subscription":                subscription(events[:4]) + subscription(events[4:]),
		"CSV":                         table.String(),
		"compressed again":            compressed(subscription(events[:4]) + subscription(events[4:])),
		"aws logs tail --format json": prettyTail.String(),
		"--output text":               columns.String(),
		"objects in indented JSON":    string(nested),
		"tabs":                        strings.ReplaceAll(plain, "\n", "\t"),
		"CSV with other columns":      wideTable.String(),
		"an array on one line":        "[" + strings.ReplaceAll(strings.TrimSpace(plain), "\n", ",") + "]",
		"BOM and CRLF":                "\ufeff" + strings.ReplaceAll(plain, "\n", "\r\n"),
		"UTF-16":                      wide,
		"no last line feed":           strings.TrimSpace(plain),
	} {
		got := run(t, log, options)
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}

func TestADamagedLineIsReportedAndTheRestIsUsed(t *testing.T) {
	t.Parallel()
	plain := frozenLog(t)
	first, _, _ := strings.Cut(plain, "\n")
	for cut := 1; cut < len(first); cut += 7 {
		for name, log := range map[string]string{
			"start":                    first[:cut] + "\n" + plain,
			"end":                      first[cut:] + "\n" + plain,
			"start, with no line feed": first[:cut] + plain,
		} {
			// A lone brace is a part of indented JSON.
			rest := strings.Trim(strings.SplitN(log, "\n", 2)[0], "{}[]")
			if rest == "" {
				continue
			}
			result := run(t, log, replay.Options{})
			d := result.Decision
			if result.Records != 4 || result.Damaged != 1 || d.Outcome != eval.OutcomeWarn || d.Findings[0].Line != 1 {
				t.Fatalf("the %s of a line, cut at %d: %+v", name, cut, result)
			}
		}
	}
	var indented bytes.Buffer
	_ = json.Indent(&indented, []byte(first), "", "  ")
	lines := strings.SplitAfter(indented.String(), "\n")
	for cut := 2; cut < len(lines); cut++ {
		result := run(t, plain+strings.Join(lines[:cut], "")+indented.String(), replay.Options{})
		if result.Records != 5 || result.Damaged != 1 ||
			result.Decision.Findings[0].Line != 5 {
			t.Fatalf("an indented record, cut after %d lines: %+v", cut, result)
		}
	}
	archive := compressed(numbered(plain, 2000))
	if result := run(t, archive[:len(archive)/2], replay.Options{}); result.Damaged != 1 || result.Records < 3000 {
		t.Errorf("half of an archive: %+v", result)
	}
	result := run(t, plain+strings.Repeat("noise\n", 50), replay.Options{})
	if result.Damaged != 50 || len(result.Decision.Findings) != 20 || result.Decision.Findings[0].Line != 5 {
		t.Errorf("much noise: %+v", result)
	}
}

// event is a record of a stack on some day, whose rules are each quiet, fired or enforced.
func event(day int, account, stack, digest string, rules map[string]string) string {
	record := decisionlog.Record{
		Kind:    decisionlog.Kind,
		Version: 1,
		Time:    time.Date(2027, 3, day, 0, 0, 0, 0, time.UTC),
		Outcome: eval.OutcomeWarn,
		Account: account,
		Region:  "eu-west-1",
		Stack:   stack,
		Digest:  digest,
	}
	for id, state := range rules {
		record.Applied = append(record.Applied, id)
		if state != "enforced" {
			record.WarnOnly = append(record.WarnOnly, id)
		}
		if state == "fired" {
			record.Rules = append(record.Rules, id)
		}
	}
	line, _ := record.Line()
	return string(line)
}

func TestRulesAreReadyOnlyWithEvidence(t *testing.T) {
	t.Parallel()
	lines := []string{
		event(1, "1", "web", "old",
			map[string]string{
				"calm":     "quiet",
				"fixed":    "fired",
				"noisy":    "fired",
				"unused":   "quiet",
				"promoted": "quiet",
				"partly":   "quiet",
			}),
		event(2, "2", "api", "old", map[string]string{"noisy": "fired", "partly": "enforced"}),
		event(10, "1", "web", "new", map[string]string{"noisy": "fired", "young": "quiet", "promoted": "enforced"}),
		event(20, "1", "db", "new",
			map[string]string{
				"calm":     "quiet",
				"fixed":    "quiet",
				"noisy":    "quiet",
				"young":    "quiet",
				"promoted": "enforced",
				"partly":   "quiet",
			}),
	}
	const want = "noisy warn 3 in 2, quiet 10 false; fixed warn 1 in 1, quiet 19 true; calm warn 0 in 0, " +
		"quiet 19 true; partly mixed 0 in 0, quiet 19 true; " +
		"promoted fail 0 in 0, quiet 0 false; unused warn 0 in 0, quiet 0 false; young warn 0 in 0, quiet 10 false; " +
		"1 new 2 true; 1 old 1 false; 2 old 1 true; "
	for seed := range uint64(8) {
		rand.New(rand.NewPCG(seed, 0)).Shuffle(len(lines), reflect.Swapper(lines))
		result := run(t, strings.Join(lines, ""), replay.Options{Quiet: 14 * 24 * time.Hour})
		got := ""
		for _, r := range result.Rules {
			got += fmt.Sprintf("%s %s %d in %d, quiet %d %t; ",
				r.ID, r.Mode, r.Fired, len(r.Stacks), r.QuietDays, r.Ready)
		}
		for _, b := range result.Bundles {
			got += fmt.Sprintf("%s %s %d %t; ", b.Account, b.Digest, b.Events, b.InUse)
		}
		if got != want {
			t.Fatalf("got %s\nwant %s", got, want)
		}
	}
}

func TestAQuietRuleIsNotReadyOnThinEvidence(t *testing.T) {
	t.Parallel()
	in := func(day int, stack, state string, edits ...string) string {
		return strings.NewReplacer(edits...).Replace(event(day, "1", stack, "d", map[string]string{"r": state}))
	}
	const outcome = `"outcome"`
	calm := in(1, "web", "quiet") + in(10, "web", "quiet")
	for name, x := range map[string]struct{ log, want string }{
		"enough":     {calm + in(20, "web", "quiet"), "19 days, 3 checks, [] true"},
		"two events": {in(1, "web", "quiet") + in(20, "web", "quiet"), "19 days, 2 checks, [] false"},
		"checked where it blocks": {
			calm + in(5, "api", "enforced") + in(20, "api", "enforced") + in(9, "web", "quiet"),
			"9 days, 3 checks, [] false",
		},
		"a delete": {
			calm + in(20, "web", "quiet", outcome, `"operation":"DELETE",`+outcome), "9 days, 2 checks, [] false",
		},
		"deferred": {
			calm + in(20, "web", "quiet", `"findings":null`, `"findings":[{"rule":"r","deferred":true}]`),
			"9 days, 2 checks, [] false",
		},
		"checks before the firing": {
			calm + in(11, "web", "fired") + in(30, "web", "quiet"), "19 days, 1 checks, [] false",
		},
		"a stack left as it was": {
			in(1, "api", "fired") + calm + in(11, "web", "quiet") + in(20, "web", "quiet"),
			"19 days, 3 checks, [{1 eu-west-1 api}] false",
		},
		"another resource since": {
			in(1, "web", "fired", outcome, `"resource":"A",`+outcome) +
				strings.Repeat(in(20, "web", "quiet", outcome, `"resource":"B",`+outcome), 3),
			"19 days, 3 checks, [{1 eu-west-1 web}] false",
		},
		"the stack since": {
			in(1, "web", "fired", outcome, `"resource":"A",`+outcome) + strings.Repeat(in(20, "web", "quiet"), 3),
			"19 days, 3 checks, [] true",
		},
	} {
		r := run(t, x.log, replay.Options{Quiet: 14 * 24 * time.Hour, QuietChecks: 3}).Rules[0]
		got := fmt.Sprintf("%d days, %d checks, %v %t", r.QuietDays, r.QuietChecks, r.Unfixed, r.Ready)
		if got != x.want {
			t.Errorf("%s: got %s, want %s", name, got, x.want)
		}
	}
}

// numbered repeats a log, and gives each record a request id of its own.
func numbered(log string, times int) string {
	var all strings.Builder
	for i, line := range slices.Repeat(slices.Collect(strings.Lines(log)), times) {
		all.WriteString(strings.Replace(line, `"version":1,`, fmt.Sprintf(`"version":1,"requestId":"%d",`, i), 1))
	}
	return all.String()
}

func TestADecisionCountsOnceHoweverOftenItIsGiven(t *testing.T) {
	t.Parallel()
	bucket := numbered(frozenLog(t), 1)
	log := regexp.MustCompile(`(?m),"input":.*$`).ReplaceAllString(bucket, "}")
	options := replay.Options{Candidate: candidate(t, strings.Replace(openSSH, "0.0.0.0/0", "10.0.0.0/8", 1))}
	want := run(t, bucket, options)
	alone := run(t, log, options)
	if alone.Records != 4 || alone.Candidate.Replayed > 0 || len(want.Candidate.NewlyBlocked) == 0 {
		t.Fatalf("the log gives %+v, and the bucket %+v", alone, want)
	}
	want.Copies = 8
	for _, all := range []string{log + bucket + bucket, bucket + log + log, log + log + bucket} {
		got := run(t, all, options)
		if !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v %+v, want %+v %+v", got, got.Candidate, want, want.Candidate)
		}
	}
}

func TestCopiesAreFoundPastWhatMemoryHolds(t *testing.T) {
	const decisions = 140_000
	log := numbered(`{"time":"2027-03-01T00:00:00Z","record":"cfngate.decision","version":1,"outcome":"pass"}`+"\n",
		decisions)
	folder := t.TempDir()
	for _, name := range []string{"TMPDIR", "TMP"} {
		t.Setenv(name, folder)
	}
	result := run(t, log+log, replay.Options{})
	left, _ := os.ReadDir(folder)
	if result.Records != decisions || result.Copies != decisions || len(left) > 0 {
		t.Errorf("%+v, leaving %v", result, left)
	}
	if err := os.Remove(folder); err != nil {
		t.Fatal(err)
	}
	d := run(t, log, replay.Options{}).Decision
	if d.Outcome != eval.OutcomeError || !strings.Contains(d.Findings[0].Message, "temporary file") {
		t.Errorf("with no temporary folder: %+v", d)
	}
}

// Firehose puts no line feed between batches, so a line may be longer than any limit.
func TestBatchesWithoutLineFeedsAreReadOneByOne(t *testing.T) {
	t.Parallel()
	first, _, _ := strings.Cut(frozenLog(t), "\n")
	batch, _ := json.Marshal(struct {
		Type   string `json:"messageType"`
		Events any    `json:"logEvents"`
	}{"DATA_MESSAGE", []map[string]string{{"message": first}, {"message": strings.Repeat("x", 1<<20)}}})
	var batches []io.Reader
	for range 70 {
		batches = append(batches, bytes.NewReader(batch))
	}
	result := run(t, "", replay.Options{Paths: []string{"-"}, Stdin: io.MultiReader(batches...)})
	if result.Records != 70 || result.Damaged > 0 {
		t.Errorf("%+v", result)
	}
}

func TestAnExemptionCoversOneStackOnly(t *testing.T) {
	t.Parallel()
	options := replay.Options{Candidate: candidate(t, `package all
deny contains {"msg": "no", "resource": id} if input.Resources[id]`)}
	for name, log := range map[string]string{
		"a wildcard": regexp.MustCompile(`"stack":"\w+"`).ReplaceAllString(frozenLog(t), `"stack":"*"`),
		"no account": strings.ReplaceAll(frozenLog(t), `"account":"111122223333",`, ""),
	} {
		settings, written, unwritable, err := run(t, log, options).Exemptions(bundles.Settings{}, time.Now())
		if written > 0 ||
			unwritable == 0 || err != nil {
			t.Errorf("%s: %d unwritable, %v\n%s", name, unwritable, err, settings)
		}
	}
}

func TestAnAccountCannotSpeakForAnother(t *testing.T) {
	accounttest.Start(t).Setenv(t)
	bucket := accounttest.StartBucket(t)
	bucket.ListIn("us-west-2")
	t.Setenv("AWS_ENDPOINT_URL_S3", bucket.URL)
	for i, writer := range []string{"111122223333", "111122223333", "444455556666"} {
		bucket.Set(fmt.Sprintf("central/records/%s/%d.json", writer, i),
			[]byte(event(1, "111122223333", "web", "d", nil)))
	}
	bucket.Set("central/export/000000.gz", []byte(compressed(frozenLog(t))))
	options := replay.Options{Paths: []string{"s3://central"}, BucketOwner: accounttest.BucketOwner}
	result := run(t, "", options)
	if result.Records != 6 || result.Damaged != 1 ||
		!strings.Contains(result.Decision.Findings[0].Message, "account 444455556666") {
		t.Errorf("%+v", result)
	}
	bucket.Intercept(accounttest.Deny)
	d := run(t, "", options).Decision
	if d.Outcome != eval.OutcomeError || !strings.Contains(d.Findings[0].Message, "AccessDenied") {
		t.Errorf("%+v", d)
	}
}
