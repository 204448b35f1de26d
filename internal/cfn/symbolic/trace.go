package symbolic

// Trace is the dependency trace of one evaluation: what it asked, and what it derived. Without it, n unknowns that
// a rule tests and then finds irrelevant would take 2^n runs. An engine that records nothing is merely slower.
type Trace struct {
	asks []ask
	// current is where the next questions are asked.
	current site
	// derived counts the solutions of each body.
	derived map[site]int
}

// site is a point in a rule.
type site struct {
	id any
	// isGuard is set when what happens there only decides whether evaluation goes on.
	isGuard bool
}

type ask struct {
	question string
	site
	isIrrelevant bool
}

// At says where the next questions are asked; id is any comparable value. With isGuard, their answers only decide
// whether evaluation goes on from there.
func (t *Trace) At(id any, isGuard bool) { t.current = site{id, isGuard} }

// Derived records that a body had a solution. That of a guard only lets its caller go on, or stops it.
func (t *Trace) Derived(id any, isGuard bool) {
	if t.derived == nil {
		t.derived = map[site]int{}
	}
	t.derived[site{id, isGuard}]++
}

// Asked returns how many times a Branch's question has been asked so far.
func (t *Trace) Asked() int { return len(t.asks) }

// MarkIrrelevant records that the answers to a range of those asks could not have changed anything.
func (t *Trace) MarkIrrelevant(from, to int) {
	for i := from; i < to; i++ {
		t.asks[i].isIrrelevant = true
	}
}

func (t *Trace) recordAsk(question string) {
	t.asks = append(t.asks, ask{question: question, site: t.current})
}

func (t *Trace) relevantQuestions() map[string]bool {
	questions := map[string]bool{}
	for _, a := range t.asks {
		questions[a.question] = questions[a.question] || !a.isIrrelevant
	}
	return questions
}

// AddsOnlyDeadEnds reports whether this evaluation, which answered the question otherwise than the one before,
// asked nothing new, lost no solution, and gained only those of guards.
func (t *Trace) AddsOnlyDeadEnds(before *Trace, question string) bool {
	remaining := map[ask]int{}
	for _, a := range before.asks {
		if a.question == question && !a.isGuard {
			return false
		}
		remaining[a]++
	}
	for _, a := range t.asks {
		remaining[a]--
		if remaining[a] < 0 && (a.question != question || !a.isGuard) {
			return false
		}
	}
	for body, count := range before.derived {
		if t.derived[body] < count {
			return false
		}
	}
	for body, count := range t.derived {
		if !body.isGuard && count > before.derived[body] {
			return false
		}
	}
	return true
}
