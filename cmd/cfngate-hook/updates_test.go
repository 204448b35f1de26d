package main

import (
	"bytes"
	"crypto/ed25519"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cfngate/cfngate/bundles"
	"github.com/cfngate/cfngate/hook"
	"github.com/cfngate/cfngate/internal/aws/account/accounttest"
	"github.com/cfngate/cfngate/internal/aws/lambdazip"
	"github.com/cfngate/cfngate/internal/aws/published"
	"github.com/cfngate/cfngate/internal/dev/evaluatortest"
)

var (
	signingKey  = ed25519.NewKeyFromSeed(bytes.Repeat([]byte{1}, ed25519.SeedSize))
	trustedKeys = []ed25519.PublicKey{signingKey.Public().(ed25519.PublicKey)}
)

// bundleNamed has one rule, which fails every event with the bundle's name.
func bundleNamed(t *testing.T, name string) *published.Checked { return bundleWithSerial(t, name, 5) }

func bundleWithSerial(t *testing.T, name string, serial uint64) *published.Checked {
	t.Helper()
	rule := fmt.Sprintf("package main\ndeny contains \"judged by %s\" if input.Resources[_].Type", name)
	file := evaluatortest.Sign(t, evaluatortest.Files{"a.rego": rule}, signingKey, serial)
	checked, err := published.Trust{Keys: trustedKeys}.Check(t.Context(), file)
	if err != nil {
		t.Fatal(err)
	}
	return checked
}

func expectUpdatesFollowed(t *testing.T, a *fakeAccount, binary string) {
	bucket := accounttest.StartBucket(t)
	store := published.Store{Client: bucket.Client(), Bucket: "policies", Prefix: "cfngate"}
	publish := func(channel published.Channel, name string) published.Ref {
		pointer, err := store.Publish(t.Context(), channel, bundleNamed(t, name))
		if err != nil {
			t.Fatal(err)
		}
		return pointer.Current
	}
	entries, err := lambdazip.SignedPolicies(t.Context(), bundleNamed(t, "zip").File, trustedKeys)
	if err != nil {
		t.Fatal(err)
	}
	zip := map[string]string{}
	for _, entry := range entries {
		zip["../"+entry.Name] = string(entry.Body)
	}
	start := func(policies map[string]string, more ...string) *lambdaRuntime {
		return startRuntime(t, binary, slices.Concat(a.environment, []string{
			"AWS_ENDPOINT_URL_S3=" + bucket.URL,
			"AWS_LAMBDA_FUNCTION_NAME=gate",
			"TMPDIR=" + t.TempDir(),
			envBucket + "=policies",
			envPrefix + "=cfngate",
			envTrustedKeys + "=" + bundles.FormatPublicKey(trustedKeys[0]),
			envPollSeconds + "=1",
			envAccount + "=111122223333",
			envCanaryAccounts + "=",
			envBucketOwner + "=" + accounttest.BucketOwner,
		}, more), 30*time.Second, policies)
	}
	event := a.event(t, "resource", "good")
	expectJudge := func(function *lambdaRuntime, name string) *lambdaRuntime {
		t.Helper()
		response := function.invoke(event)
		if response.ErrorCode != hook.NonCompliant || !strings.Contains(response.Message, "judged by "+name) {
			t.Errorf("want the verdict of %s, got %+v", name, response)
		}
		return function
	}

	publish(published.Stable, "first")
	publish(published.Canary, "canary")
	expectChecks(t, expectJudge(start(zip, envCanaryAccounts+"=444455556666,111122223333"), "canary"), "current")
	warm := expectJudge(start(zip), "first")
	publish(published.Stable, "second")
	time.Sleep(time.Second)
	expectJudge(warm, "second")

	bucket.Set("policies/cfngate/bundles/"+publish(published.Stable, "third").SHA256+".tar.gz",
		bundleNamed(t, "swapped").File)
	expectChecks(t, expectJudge(start(zip), "second"), "previous with alarm")
	expectChecks(t, expectJudge(start(zip, envTrustedKeys+"="), "zip"), "zip with alarm")

	expectChecks(t, expectJudge(start(zip, envBucketOwner+"="), "zip"), "zip with alarm")

	bucket.GiveTo("999999999999")
	squatted := expectJudge(start(zip), "zip")
	expectChecks(t, squatted, "zip with alarm")
	if !strings.Contains(squatted.stop(), "account "+accounttest.BucketOwner+" does not own the bucket") {
		t.Errorf("the log does not name the owner:\n%s", squatted.stop())
	}
	bucket.GiveTo(accounttest.BucketOwner)

	// A cold start remembers nothing, and still refuses what is older than its zip.
	if _, err := store.Publish(t.Context(), published.Canary, bundleWithSerial(t, "withdrawn", 4)); err != nil {
		t.Fatal(err)
	}
	expectChecks(t, expectJudge(start(zip, envCanaryAccounts+"=111122223333"), "canary"), "previous with alarm")

	bucket.Intercept(accounttest.Deny)
	time.Sleep(time.Second)
	expectChecks(t, expectJudge(warm, "second"), "current", "last-good with alarm")
	expectChecks(t, expectJudge(start(zip), "zip"), "zip with alarm")
	empty := start(nil)
	expectInternalFailure(t, empty.invoke(event), "AccessDenied")
	expectChecks(t, empty, "none with alarm")
}

// expectChecks stops a function, and compares what it logged of its policies, less repeats.
func expectChecks(t *testing.T, function *lambdaRuntime, want ...string) {
	t.Helper()
	var got []string
	for line := range strings.Lines(function.stop()) {
		var entry struct {
			Msg, Using, FunctionName string
			BundleFallback           int
			Metadata                 json.RawMessage `json:"_aws"`
		}
		if err := json.Unmarshal([]byte(line), &entry); err != nil {
			t.Errorf("not JSON: %s", line)
		}
		if entry.BundleFallback == 1 && entry.FunctionName == "gate" &&
			bytes.Contains(entry.Metadata, []byte(published.FallbackMetric)) {
			entry.Using += " with alarm"
		}
		if entry.Msg == "policies" {
			got = append(got, entry.Using)
		}
	}
	got = slices.Compact(got)
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q; the log is:\n%s", got, want, function.stop())
	}
}

func TestBadSettingsAreAnErrorOfTheSource(t *testing.T) {
	accounttest.Start(t).Setenv(t)
	t.Setenv(envBucket, "policies")
	t.Setenv(envTrustedKeys, bundles.FormatPublicKey(trustedKeys[0]))
	for _, seconds := range []string{"0", "3601", "1.5", "soon"} {
		t.Setenv(envPollSeconds, seconds)
		var follower published.Follower
		followChannel(&follower, os.Getenv)
		_, err := follower.Source.Pointer(t.Context(), follower.Channel)
		if err == nil || !strings.Contains(err.Error(), envPollSeconds) {
			t.Errorf("%s seconds: %v", seconds, err)
		}
	}
}
