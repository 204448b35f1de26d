package decisionlog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/cfngate/cfngate/evaluator"
	"github.com/cfngate/cfngate/hook"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/redact"
	"github.com/cfngate/cfngate/internal/eval/ruleset"
)

// These keep a line well below the 256 KB that CloudWatch Logs takes everywhere.
const (
	maxFindings = 200
	maxPath     = 256
)

// Policies lends the Evaluator that is in force until release is called.
type Policies func(context.Context) (e *evaluator.Evaluator, release func(), err error)

// Observer watches a hook.Handler answer one event.
type Observer struct {
	policies Policies
	start    time.Time
	// now and region are the Handler's, for an event that never became a Request.
	now    func() time.Time
	region string

	// The Handler abandons work that runs out of time, and that work may still write here afterwards.
	mutex sync.Mutex
	seen  seen
}

type seen struct {
	request  *eval.Request
	rules    *ruleset.Set
	decision eval.Decision
	// err is the Evaluator's error. The others say why there were no parameter values, no listing, no template
	// and no description of the stack.
	err, unread, unlisted, templateUnread, stackUnread error
}

// Observe sets the Evaluator, and the callbacks for errors, of a Handler that is about to answer one event.
func Observe(handler *hook.Handler, policies Policies) *Observer {
	o := &Observer{policies: policies, start: time.Now(), now: handler.Now, region: handler.Region}
	if o.now == nil {
		o.now = time.Now
	}
	handler.Evaluator = o
	handler.OnUnread = func(err error) { o.note(func(s *seen) { s.unread = err }) }
	handler.OnUnlisted = func(err error) { o.note(func(s *seen) { s.unlisted = err }) }
	handler.OnTemplateUnread = func(err error) { o.note(func(s *seen) { s.templateUnread = err }) }
	handler.OnStackUnread = func(err error) { o.note(func(s *seen) { s.stackUnread = err }) }
	return o
}

func (o *Observer) note(change func(*seen)) seen {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	change(&o.seen)
	return o.seen
}

func (o *Observer) snapshot() seen { return o.note(func(*seen) {}) }

// Evaluate judges a Request, and keeps it.
func (o *Observer) Evaluate(ctx context.Context, r eval.Request) (eval.Decision, error) {
	e, release, err := o.policies(ctx)
	if err != nil {
		return eval.Decision{}, err
	}
	defer release()
	o.note(func(s *seen) {
		s.request = &r
		s.rules = (*ruleset.Set)(e)
	})
	decision, err := e.Evaluate(ctx, r)
	o.note(func(s *seen) {
		s.decision = decision
		s.err = err
	})
	return decision, err
}

// Record returns the Record, without Input, of the response and error that the event got.
func (o *Observer) Record(event hook.Event, response hook.Response, err error) Record {
	s := o.snapshot()
	r := s.request
	if r == nil {
		facts, _ := event.Facts() // its error is the response's
		facts.Now = o.now()
		facts.Region = cmp.Or(facts.Region, o.region)
		r = &facts
	}
	record := Record{
		Time:            r.Now.UTC(),
		Kind:            Kind,
		Version:         Version,
		Account:         r.Account,
		Region:          r.Region,
		Stack:           r.StackName,
		Target:          r.Target,
		Operation:       r.Operation,
		Outcome:         eval.OutcomeError,
		Status:          string(response.HookStatus),
		ErrorCode:       string(response.ErrorCode),
		Rules:           []string{},
		Findings:        []Finding{},
		ParametersKnown: len(r.Template.Parameters),
		Milliseconds:    float64(time.Since(o.start).Microseconds()) / 1000,
	}
	if r.Resource != nil {
		record.Type = r.Resource.Type
		record.Resource = r.Resource.LogicalID
	}
	if s.unread != nil {
		record.ParametersUnread = s.unread.Error()
	}
	if s.unlisted != nil {
		record.ResourcesUnlisted = s.unlisted.Error()
	}
	if s.templateUnread != nil {
		record.TemplateUnread = s.templateUnread.Error()
	}
	if s.stackUnread != nil {
		record.StackUnread = s.stackUnread.Error()
	}
	if s.rules != nil {
		record.Digest = s.rules.Bundle().Digest
	}
	switch {
	case err == nil:
		record.Outcome = s.decision.Outcome
		record.Applied = s.decision.Applied
		record.WarnOnly = s.rules.WarnOnly(*r, s.decision.Applied)
		record.setFindings(s.decision.Findings)
	case s.err != nil && errors.Is(err, s.err):
		record.Error = errorPosition(err)
	default:
		record.Error = response.Message
	}
	return record
}

// errorPosition says where an error in the input is, and not what it is, since that may quote the input.
func errorPosition(err error) string {
	if located, ok := errors.AsType[*diag.Error](err); ok && located.File != "" && located.Pos.Line > 0 {
		return fmt.Sprintf("%s has a fault on line %d, which the response describes", located.File, located.Pos.Line)
	}
	return "the input has a fault, which the response describes"
}

// setFindings keeps the worst, and past the limit still one of each rule that fired, which must not look quiet.
func (r *Record) setFindings(findings []eval.Finding) {
	findings = slices.Clone(findings)
	slices.SortStableFunc(findings, func(a, b eval.Finding) int {
		return slices.Index(eval.Outcomes, b.Outcome()) - slices.Index(eval.Outcomes, a.Outcome())
	})
	fired := map[string]bool{}
	for _, f := range findings {
		finding := FindingOf(f)
		isFirst := finding.Fired() && !fired[f.Rule]
		if isFirst {
			fired[f.Rule] = true
			r.Rules = append(r.Rules, f.Rule)
		}
		if isFirst || len(r.Findings) < maxFindings {
			r.Findings = append(r.Findings, finding)
		} else {
			r.Omitted++
		}
	}
}

// Input returns what was judged, without its secrets. It is nil if the event never got that far.
func (o *Observer) Input() (*Input, error) {
	s := o.snapshot()
	if s.request == nil {
		return nil, nil
	}
	in, err := inputOf(redact.Request(*s.request, s.rules.Reading(s.request)))
	if err == nil {
		in.TagsUnknown = s.decision.AwaitsTags
	}
	return in, err
}
