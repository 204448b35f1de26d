package deploy_test

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/ratelimit"
	"github.com/aws/aws-sdk-go-v2/aws/retry"
	"github.com/aws/aws-sdk-go-v2/credentials"

	"github.com/cfngate/cfngate/internal/aws/published"
	"github.com/cfngate/cfngate/internal/cli/deploy"
	"github.com/cfngate/cfngate/internal/cli/deploy/deploytest"
	"github.com/cfngate/cfngate/internal/dev/evaluatortest"
)

const (
	admin                     = deploytest.Admin
	canary, second, third     = "333333333333", "111111111111", "222222222222"
	outsider                  = "999999999999"
	unit, childUnit, spareOne = "ou-ab12-11111111", "ou-ab12-22222222", "ou-ab12-33333333"
	home, away, further       = "us-east-1", "eu-west-1", "ap-south-1"
	prefix                    = "cfngate-" + admin
)

var (
	teamKey = ed25519.NewKeyFromSeed(bytes.Repeat([]byte{1}, ed25519.SeedSize))
	nextKey = ed25519.NewKeyFromSeed(bytes.Repeat([]byte{2}, ed25519.SeedSize))
)

type world = deploytest.World

// fixture runs each command with only the IAM actions that its policy in access.yaml grants.
type fixture struct {
	*testing.T
	*deploytest.Cloud
	ctx            context.Context
	caller, region string
	progress       []string
	onEvent        func(deploy.Event)
	// needed holds the actions that were used under each policy.
	needed map[string]map[string]bool
}

func newFixture(t *testing.T) *fixture {
	t.Parallel()
	return startFixture(t, map[string]map[string]bool{})
}

func startFixture(t *testing.T, needed map[string]map[string]bool) *fixture {
	f := &fixture{T: t, Cloud: deploytest.Start(t), ctx: t.Context(), caller: "dummy", region: home, needed: needed}
	f.Do(func(w *world) {
		w.Units = map[string][]string{
			unit:      {admin, second, canary, childUnit},
			childUnit: {third},
			spareOne:  {outsider},
		}
	})
	return f
}

func (f *fixture) under(policy string, do func(*deploy.Session) error) error {
	f.Helper()
	f.Do(func(w *world) {
		w.Allowed = grantedBy(f.T, policy)
		w.Actions[admin] = nil
		w.Log = nil
	})
	defer f.Do(func(w *world) {
		if f.needed[policy] == nil {
			f.needed[policy] = map[string]bool{}
		}
		maps.Copy(f.needed[policy], w.Actions[admin])
	})
	f.progress = nil
	session, err := deploy.Connect(f.ctx, f.settings(), deploy.DefaultName, func(event deploy.Event) {
		f.progress = append(f.progress, event.Text)
		if f.onEvent != nil {
			f.onEvent(event)
		}
	})
	if err != nil {
		return err
	}
	return do(session)
}

func (f *fixture) settings() aws.Config {
	return aws.Config{
		Region:       f.region,
		BaseEndpoint: &f.URL,
		Credentials:  credentials.NewStaticCredentialsProvider(f.caller, "dummy", ""),
		HTTPClient:   uninterruptedClient{},
		Retryer: func() aws.Retryer {
			return retry.NewStandard(func(o *retry.StandardOptions) {
				o.MaxAttempts = 30
				o.RateLimiter = ratelimit.None
				o.Backoff = retry.BackoffDelayerFunc(func(int, error) (time.Duration, error) { return 0, nil })
			})
		},
	}
}

// uninterruptedClient loses the answer to an interrupted request only once it has been served, so that none arrives
// during the next command.
type uninterruptedClient struct{}

func (uninterruptedClient) Do(r *http.Request) (*http.Response, error) {
	ctx := r.Context()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	response, err := http.DefaultTransport.RoundTrip(r.WithContext(context.WithoutCancel(ctx)))
	if err == nil && ctx.Err() != nil {
		return nil, errors.Join(ctx.Err(), response.Body.Close())
	}
	return response, err
}

// outcome is a plan, and the error from making or running it.
type outcome struct {
	*deploy.Plan
	f   *fixture
	err error
}

func (f *fixture) run(policy string, check error, makePlan func(*deploy.Session) (*deploy.Plan, error)) outcome {
	f.Helper()
	o := outcome{f: f, err: check}
	if check != nil {
		return o
	}
	o.err = f.under(policy, func(s *deploy.Session) (err error) {
		o.Plan, err = makePlan(s)
		log := f.log("")
		if len(log) > 0 {
			f.Errorf("planning changed something: %q", log)
		}
		if err != nil {
			return err
		}
		return o.Run(f.ctx)
	})
	return o
}

func (o outcome) works() *deploy.Plan {
	o.f.Helper()
	if o.err != nil {
		o.f.Fatal(o.err)
	}
	return o.Plan
}

func (o outcome) fails(words ...string) {
	o.f.Helper()
	for _, part := range words {
		if o.err == nil || !strings.Contains(o.err.Error(), part) {
			o.f.Fatalf("want an error with %q, got: %v", part, o.err)
		}
	}
}

// isRefused is fails, with nothing changed.
func (o outcome) isRefused(words ...string) {
	o.f.Helper()
	o.fails(words...)
	o.f.expectLog("")
}

func (f *fixture) deploy(r deploy.Request) outcome {
	f.Helper()
	if r.Pace == (deploy.Pace{}) {
		r.Pace = deploy.DefaultPace
	}
	code := map[bool]string{false: "old code", true: "new code"}[r.NewFunction]
	r.Pack = func(_ context.Context, bundle []byte, _ []ed25519.PublicKey) ([]byte, string, error) {
		return append([]byte(code), bundle...), "arm64", nil
	}
	return f.run("Deploy", r.Check(), func(s *deploy.Session) (*deploy.Plan, error) { return s.PlanDeploy(f.ctx, r) })
}

func (f *fixture) destroy(r deploy.Removal) outcome {
	f.Helper()
	return f.run("Deploy", r.Check(), func(s *deploy.Session) (*deploy.Plan, error) { return s.PlanDestroy(f.ctx, r) })
}

func (f *fixture) publish(r deploy.Publication) outcome {
	f.Helper()
	return f.run("Publish", nil, func(s *deploy.Session) (*deploy.Plan, error) { return s.PlanPublish(f.ctx, r) })
}

func (f *fixture) setStatus(r deploy.Switch) outcome {
	f.Helper()
	r.Pace = deploy.DefaultPace
	return f.run("BreakGlass", r.Check(), func(s *deploy.Session) (*deploy.Plan, error) {
		return s.PlanSwitch(f.ctx, r)
	})
}

func (f *fixture) status(q deploy.Inquiry) *deploy.Status {
	var status *deploy.Status
	f.Helper()
	err := f.under("Status", func(s *deploy.Session) (err error) {
		status, err = s.Status(f.ctx, q)
		return err
	})
	if err != nil {
		f.Fatal(err)
	}
	return status
}

// expectStates takes "ACCOUNT REGION: STATE" for each instance that is not current.
func (f *fixture) expectStates(q deploy.Inquiry, want ...string) *deploy.Status {
	f.Helper()
	status := f.status(q)
	var got []string
	for _, one := range status.Instances {
		if one.State != deploy.Current {
			got = append(got, fmt.Sprintf("%s: %s", one.Place, one.State))
		}
	}
	if !slices.Equal(got, want) || len(want) == 0 && !status.IsHealthy() {
		f.Errorf("the states are %q, want %q\n%+v", got, want, status)
	}
	return status
}

// log returns the last command's changes that contain the words.
func (f *fixture) log(words string) []string {
	var lines []string
	f.Do(func(w *world) {
		lines = slices.DeleteFunc(slices.Clone(w.Log), func(line string) bool { return !strings.Contains(line, words) })
	})
	return lines
}

func (f *fixture) expectLog(words string, want ...string) {
	f.Helper()
	got := f.log(words)
	if !slices.Equal(got, want) {
		f.Errorf("the changes are\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

// expectHooks takes what every Hook is, such as "WARN ENABLED", and how many there are.
// Each exception is a place and what it is.
func (f *fixture) expectHooks(count int, usual string, exceptions ...string) {
	f.Helper()
	f.Do(func(w *world) {
		f.Helper()
		if len(w.Hooks) != count {
			f.Errorf("there are Hooks in %q, want %d", slices.Sorted(maps.Keys(w.Hooks)), count)
		}
		for place := range w.Hooks {
			want := usual
			i := slices.Index(exceptions, place)
			if i >= 0 {
				want = exceptions[i+1]
			}
			got := w.Hook(place)
			if got != want {
				f.Errorf("the Hook in %s is %s, want %s", place, got, want)
			}
		}
	})
}

func (f *fixture) pointer(region string, channel published.Channel) published.Pointer {
	var pointer published.Pointer
	f.Do(func(w *world) {
		_ = json.Unmarshal(w.Buckets[prefix+"-"+region].Latest("cfngate/channels/"+string(channel)+".json"), &pointer)
	})
	return pointer
}

func (f *fixture) expectChannels(canaries, stable []byte, regions ...string) {
	f.Helper()
	for _, region := range regions {
		for channel, want := range map[published.Channel][]byte{published.Canary: canaries, published.Stable: stable} {
			var got []byte
			key := "cfngate/bundles/" + f.pointer(region, channel).Current.SHA256 + ".tar.gz"
			f.Do(func(w *world) { got = w.Buckets[prefix+"-"+region].Latest(key) })
			if !bytes.Equal(got, want) {
				f.Errorf("the %s channel of %s has the wrong bundle", channel, region)
			}
		}
	}
}

func expectText(t testing.TB, lines []string, words string) {
	t.Helper()
	text := strings.Join(lines, "\n")
	if !strings.Contains(text, words) {
		t.Errorf("%q is not in:\n%s", words, text)
	}
}

func at(account, region string) string { return account + " " + region }

func public(keys ...ed25519.PrivateKey) []ed25519.PublicKey {
	var all []ed25519.PublicKey
	for _, key := range keys {
		all = append(all, key.Public().(ed25519.PublicKey))
	}
	return all
}

func (f *fixture) sign(rule string, key ed25519.PrivateKey, serial uint64) []byte {
	f.Helper()
	return evaluatortest.Sign(f.T, evaluatortest.Files{"a.rego": "package main\n" + rule}, key, serial)
}

func denying(name string) string {
	return fmt.Sprintf("deny contains %q if input.Resources.%s", name, name)
}

// bundle returns the same file for the same name.
func (f *fixture) bundle(name string) []byte { return f.sign(denying(name), teamKey, 5) }

func (f *fixture) inOneAccount() deploy.Request {
	return deploy.Request{
		Bundle:  f.bundle("first"),
		Trusted: public(teamKey),
		Scope:   deploy.Scope{Regions: []string{home, away}},
	}
}

func (f *fixture) inUnit() deploy.Request {
	r := f.inOneAccount()
	r.Units = []string{unit}
	r.Canaries = []string{canary}
	return r
}

func (f *fixture) inAccounts() deploy.Request {
	r := f.inOneAccount()
	r.Accounts = []string{second, third, canary}
	r.Canaries = []string{canary}
	return r
}
