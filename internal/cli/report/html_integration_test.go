//go:build integration

package report_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/cfngate/cfngate/bundles"
	"github.com/cfngate/cfngate/evaluator"
	"github.com/cfngate/cfngate/internal/cli"
	"github.com/cfngate/cfngate/internal/cli/planview"
	"github.com/cfngate/cfngate/internal/cli/report"
	"github.com/cfngate/cfngate/internal/cli/terminal"
	"github.com/cfngate/cfngate/internal/cli/timing"
	"github.com/cfngate/cfngate/internal/dev/testenv"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/plan"
	"github.com/cfngate/cfngate/internal/eval/ruleset"
)

// checked judges the update from one file to another, by the given policies or else all built-in rules.
func checked(t *testing.T, file, previous string, policies ...string) report.Report {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	if len(policies) == 0 {
		policies = []string{"builtin:all"}
	}
	bundle, err := bundles.LoadPaths("", policies)
	must(err)
	compiled, err := evaluator.New(t.Context(), bundle, ruleset.WithFingerprints)
	must(err)
	defer func() { must(compiled.Close(t.Context())) }()
	request := eval.Request{Template: eval.Template{Name: file}, Previous: eval.Template{Name: previous}}
	for _, template := range []*eval.Template{&request.Template, &request.Previous} {
		template.Body, err = os.ReadFile(template.Name)
		must(err)
	}
	decision, err := compiled.Evaluate(t.Context(), request)
	must(err)
	p, err := plan.New(request, bundle, cli.Flags)
	must(err)
	estimate, err := timing.New(p, nil)
	must(err)
	shown := planview.ForReport(planview.Plan{Prediction: p.Prediction, Timing: estimate})
	return report.Report{Decision: decision, Rules: compiled.Rules(request), Plan: shown}
}

// tab is a page in headless Chromium.
type tab struct {
	*testing.T
	ctx context.Context
}

func newBrowser(t *testing.T) context.Context {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(testenv.Tool(t, "chromium")),
		chromedp.DisableGPU, chromedp.WindowSize(1280, 900))
	for _, flag := range []string{
		"disable-background-networking", "disable-component-update", "disable-quic", "disable-sync",
	} {
		options = append(options, chromedp.Flag(flag, true))
	}
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, stop := context.WithTimeout(context.Background(), 5*time.Minute)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(func() { closeTab(); stopBrowser(); stop() })
	return ctx
}

// open shows a Report, and fails the test if the page asks for anything more.
func open(ctx context.Context, t *testing.T, r report.Report) tab {
	page := rendered(t, report.HTML, r, terminal.Style{})
	var others atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if request.URL.Path == "/" {
			_, _ = w.Write([]byte(page))
		} else if request.URL.Path != "/favicon.ico" {
			others.Add(1)
		}
	}))
	t.Cleanup(func() {
		server.Close()
		if others.Load() > 0 {
			t.Errorf("the page made %d more requests", others.Load())
		}
	})
	opened := tab{t, ctx}
	opened.do(chromedp.Navigate(server.URL))
	return opened
}

func (p tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	if err := chromedp.Do(p.ctx, steps...); err != nil {
		p.Fatal(err)
	}
}

func (p tab) value(expression string) string {
	p.Helper()
	got, err := chromedp.Run(p.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	if err != nil {
		p.Fatal(err)
	}
	return got
}

func (p tab) expect(expression, want string) {
	p.Helper()
	got := p.value(expression)
	if got != want {
		p.Errorf("%s is %q, want %q", expression, got, want)
	}
}

func (p tab) choose(name, value string) {
	p.Helper()
	p.value(fmt.Sprintf(`(s => (s.value = %q, s.dispatchEvent(new Event("input", {bubbles: `+
		`true}))))(document.querySelector("[name=%s]"))`, value, name))
}

const (
	visible = `[...document.querySelectorAll("article")].filter(a => a.checkVisibility()).length`
	count   = `document.getElementById("count").textContent`
)

func TestPageInChromium(t *testing.T) {
	browser := newBrowser(t)
	for name, test := range map[string]func(context.Context, *testing.T){
		"markup":  markupStaysText,
		"filters": tenThousandFindingsFilter,
		"graph":   graphIsReadable,
		"dark":    followsTheColourScheme,
	} {
		t.Run(name, func(t *testing.T) { test(browser, t) })
	}
}

func markupStaysText(browser context.Context, t *testing.T) {
	const id, value, message = "<img src=/id>", "</pre><script>document.title=1</script>", "<iframe " +
		"src=/message></iframe>"
	folder := t.TempDir()
	for name, text := range map[string]string{
		"old.yaml": "Resources: {Queue: {Type: AWS::SQS::Queue}}",
		"new.yaml": fmt.Sprintf(
			"Resources:\n  %q:\n    Type: AWS::SNS::Topic\n    Properties:\n      DisplayName: %q\n", id, value),
		"rules.rego": fmt.Sprintf(`package main
deny contains {"msg": %q, "resource": id, "path": "Properties.DisplayName"} if
	input.Resources[id].Properties.DisplayName != "a"`, message),
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	page := open(browser, t,
		checked(t, filepath.Join(folder, "new.yaml"), filepath.Join(folder, "old.yaml"),
			filepath.Join(folder, "rules.rego")))
	page.expect(`document.querySelectorAll("body :is(img, script, iframe)").length`, "0")
	page.expect(`document.title`, "cfngate: fail")
	page.expect(`document.querySelector(".where b").innerText`, id)
	page.expect(`document.querySelector("mark").innerText`, `"`+value+`"`)
	page.expect(`document.querySelector(".message").innerText`, message)
	page.expect(`document.querySelector("svg .name").textContent`, id)

	text := `"><img src=/x>' </script></title><svg onload=1>`
	page = open(browser, t, saturated(text))
	page.expect(`document.querySelectorAll("body :is(img, script, [onload])").length`, "0")
	page.choose("rule", text)
	page.expect(visible, "1")
}

func tenThousandFindingsFilter(browser context.Context, t *testing.T) {
	findings := slices.Repeat([]eval.Finding{openSSH}, 10_000)
	for i := range findings {
		f := &findings[i]
		f.Rule = fmt.Sprintf("rule-%d", i%5)
		f.Resource = fmt.Sprintf("Group%05d", i)
		f.Excerpt = "CidrIp: 0.0.0.0/0"
		if i%2 == 1 {
			f.Status = eval.StatusWarn
		}
		if i < 1000 {
			f.Severity = "low"
		}
	}
	start := time.Now()
	page := open(browser, t, reportOf(findings...))
	page.expect(count, "10,000 of 10,000")
	t.Logf("opened in %v", time.Since(start))
	page.expect(visible, "0")
	page.expect(`document.querySelector(".totals tbody tr").innerText.replace(/\s+/g, " ")`, "rule-0 1000 1000")
	page.do(chromedp.Click(chromedp.CSS("summary")))
	page.expect(visible, "2000")
	page.do(chromedp.Click(chromedp.CSS(`input[value="fail"]`)))
	page.expect(count, "5,000 of 10,000")
	page.choose("severity", "low")
	page.expect(count, "500 of 10,000")
	page.choose("rule", "rule-3")
	page.expect(count, "100 of 10,000")
	page.expect(visible, "100")
	page.do(chromedp.SendKeys(chromedp.CSS(`[name="text"]`), "group00013"))
	page.expect(visible, "1")
	page.expect(`document.querySelector("article:not([hidden]) .where b").textContent`, "Group00013")
	page.choose("rule", "rule-4")
	page.expect(visible+`+ " " + document.getElementById("nothing").checkVisibility()`, "0 true")
}

func graphIsReadable(browser context.Context, t *testing.T) {
	r := saturated("plain")
	var steps []*timing.Step
	for i := range 40 {
		step := &timing.Step{
			Resource: fmt.Sprint(i, strings.Repeat("W", 40)),
			Type:     "AWS::ElasticLoadBalancingV2::ListenerRule",
			Work:     timing.Create,
		}
		for _, need := range slices.Compact([]int{i / 7, i / 2}) {
			if need < i {
				step.Nearest = append(step.Nearest, steps[need].Resource)
			}
		}
		steps = append(steps, step)
	}
	steps = append(steps, &timing.Step{Resource: "Far", Work: timing.None})
	r.Plan = planview.ForReport(planview.Plan{Timing: &timing.Estimate{Schedule: timing.Schedule{Steps: steps}}})
	page := open(browser, t, r)
	page.expect(`document.querySelectorAll(".graph rect").length`, "40")
	page.expect(`document.getElementById("plan").innerText.includes("Not drawn: 1 unchanged resource")`, "true")
	page.expect(`(boxes => boxes.some(a => boxes.some(b => a !== b &&
		a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)))(
		[...document.querySelectorAll(".graph g")].map(g => g.getBoundingClientRect()))`, "false")
	page.expect(`[...document.querySelectorAll(".graph text")].every(t => t.getBBox().width < `+
		`t.parentNode.querySelector("rect").getBBox().width)`, "true")
	page.do(chromedp.EmulateViewport(390, 800))
	defer page.do(chromedp.EmulateViewport(1280, 900))
	page.expect(`document.documentElement.scrollWidth <= innerWidth`, "true")
}

func followsTheColourScheme(browser context.Context, t *testing.T) {
	page := open(browser, t, ofEveryStatus())
	for scheme, want := range map[string]string{"light": "rgb(245, 246, 248)", "dark": "rgb(16, 20, 27)"} {
		features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
		if _, err := chromedp.Call(browser, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
			Features: features,
		}); err != nil {
			t.Fatal(err)
		}
		page.expect(`getComputedStyle(document.body).backgroundColor`, want)
	}
}
