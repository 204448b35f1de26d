package replay

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/cfngate/cfngate/internal/aws/decisionlog"
	"github.com/cfngate/cfngate/internal/eval"
)

const day = 24 * time.Hour

// history is what the records say of one rule.
type history struct {
	// warning and blocking divide the checked events by the rule's mode in them.
	checked, warning, blocking, fired period
	// passed spans the events that the rule let through while it only warned, and passedOn counts them by day.
	passed   period
	passedOn map[int64]int
	exempt   int
	stacks   stackCounts
	firedAt  latest
}

// target is what an event is about: a resource of a stack or, with no resource, the whole stack.
type target struct {
	stack    Stack
	resource string
}

// latest holds the time of each target's last event.
type latest map[target]time.Time

// add leaves out a Cloud Control call, which has no stack by which to recognize a later one.
func (l latest) add(record *decisionlog.Record) {
	at := target{stackOf(record), record.Resource}
	if record.Stack != "" && record.Time.After(l[at]) {
		l[at] = record.Time
	}
}

func dayOf(at time.Time) int64 { return at.Unix() / int64(day/time.Second) }

func (t *tally) history(id string) *history {
	if t.rules[id] == nil {
		t.rules[id] = &history{passedOn: map[int64]int{}, stacks: stackCounts{}, firedAt: latest{}}
	}
	return t.rules[id]
}

func (t *tally) addRules(record *decisionlog.Record) {
	if record.Outcome != eval.OutcomeError {
		t.judgedAt.add(record)
	}
	var exempt, deferred []string
	for _, finding := range record.Findings {
		if finding.Deferred {
			deferred = append(deferred, finding.Rule)
		} else if finding.Status == eval.StatusExempt && !slices.Contains(exempt, finding.Rule) {
			exempt = append(exempt, finding.Rule)
			t.history(finding.Rule).exempt++
		}
	}
	for _, id := range record.Applied {
		rule := t.history(id)
		rule.checked.add(record.Time)
		if !slices.Contains(record.WarnOnly, id) {
			rule.blocking.add(record.Time)
		} else if record.Operation != eval.Delete { // there a built-in rule only warns, whatever its mode
			rule.warning.add(record.Time)
			if !slices.Contains(record.Rules, id) && !slices.Contains(deferred, id) {
				rule.passed.add(record.Time)
				rule.passedOn[dayOf(record.Time)]++
			}
		}
	}
	for _, id := range record.Rules {
		rule := t.history(id)
		rule.fired.add(record.Time)
		rule.stacks.add(record)
		if record.Operation != eval.Delete {
			rule.firedAt.add(record)
		}
	}
}

func (h *history) mode() string {
	warns := h.warning.events > 0
	blocks := h.blocking.events > 0
	switch {
	case !warns && !blocks:
		return ""
	case !blocks, warns && h.blocking.last.Before(h.warning.first):
		return "warn"
	case !warns, h.warning.last.Before(h.blocking.first):
		return "fail"
	default:
		return "mixed"
	}
}

// quiet returns how long the rule has gone without firing, and how many events it has passed since. The span ends
// at the last event that it passed, and not today, since a rule with nothing to check has shown nothing. Events
// where the rule blocks already say nothing of those where it warns.
func (h *history) quiet() (span time.Duration, checks int) {
	start := h.passed.first
	if h.fired.events > 0 {
		start = h.fired.last
	}
	if h.passed.events == 0 || h.passed.last.Before(start) {
		return 0, 0
	}
	for on, count := range h.passedOn {
		if h.fired.events == 0 || on > dayOf(h.fired.last) {
			checks += count
		}
	}
	// The time after a firing counts only from when the rule is known to have warned.
	return h.passed.last.Sub(slices.MaxFunc([]time.Time{start, h.warning.first}, time.Time.Compare)), checks
}

// unfixed lists the stacks in which the rule fired on something that has not been judged since.
func (h *history) unfixed(judgedAt latest) []Stack {
	stacks := map[Stack]bool{}
	for at, fired := range h.firedAt {
		if !judgedAt[at].After(fired) && !judgedAt[target{stack: at.stack}].After(fired) {
			stacks[at.stack] = true
		}
	}
	return append([]Stack{}, slices.SortedFunc(maps.Keys(stacks), compareStacks)...)
}

func (t *tally) ruleList(options Options) []Rule {
	list := []Rule{}
	for id, h := range t.rules {
		if !t.filter.HasRule(id) {
			continue
		}
		span, checks := h.quiet()
		rule := Rule{
			ID:          id,
			Mode:        h.mode(),
			Checked:     h.checked.events,
			Fired:       h.fired.events,
			Exempt:      h.exempt,
			LastFired:   h.fired.last,
			QuietDays:   int(span / day),
			QuietChecks: checks,
			Unfixed:     h.unfixed(t.judgedAt),
			Stacks:      h.stacks.list(),
		}
		rule.Quiet = (rule.Mode == "warn" || rule.Mode == "mixed") && h.passed.last.After(h.fired.last) &&
			span >= options.Quiet
		rule.Ready = rule.Quiet && checks >= options.QuietChecks && len(rule.Unfixed) == 0
		list = append(list, rule)
	}
	slices.SortFunc(list, func(a, b Rule) int { return cmp.Or(b.Fired-a.Fired, strings.Compare(a.ID, b.ID)) })
	return list
}
