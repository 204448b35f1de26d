package access

import (
	"slices"

	"github.com/cfngate/cfngate/internal/cfn"
)

// reading is a way to fill in the unknowns.
type reading struct {
	// isWidest has each unknown grant all that it could, where the narrowest reading has it grant the least.
	isWidest bool
	// compares takes every unknown text for a name, since it is the same text on both sides of an update.
	compares bool
	// chains is for a question whose answer may lead through other identities.
	chains bool
}

func (how reading) opposite() reading {
	how.isWidest = !how.isWidest
	return how
}

// view is a Stack under one reading. It remembers what it has read.
type view struct {
	*Stack
	reading
	picks *picks
	// scope lists the resources whose policies are read. It is nil for all of them.
	scope []string

	other       *view
	before      *view
	held        *holdings
	resourced   map[string][]*resourcePolicy
	escalations map[*identity]*route
}

func (s *Stack) newView(how reading, picks *picks) *view {
	return &view{Stack: s, reading: how, picks: picks, resourced: map[string][]*resourcePolicy{}}
}

func (s *Stack) sharedView(how reading) *view {
	if s.views[how] == nil {
		s.views[how] = s.newView(how, nil)
	}
	return s.views[how]
}

// with returns a view in which some choices are decided, and which reads no more than bears on one resource.
func (v *view) with(d decisions, id string, chains bool) *view {
	if chains && v.mayStartChain(id) {
		return v.wholeView(v.reading, d)
	}
	decided := v.newView(v.reading, newPicks(d))
	decided.scope = v.holdings().bearingOn(id)
	return decided
}

// maxRecent is enough for the runs that the few conditions of a real template make.
const maxRecent = 16

// wholeView reads all resources. Runs that decide alike share one, or each identity would cost as much as all.
func (s *Stack) wholeView(how reading, d decisions) *view {
	at := slices.IndexFunc(s.recent, func(v *view) bool { return v.reading == how && v.picks.follow(d) })
	if at >= 0 {
		return s.recent[at]
	}
	whole := s.newView(how, newPicks(d))
	s.recent = slices.Insert(s.recent[:min(len(s.recent), maxRecent-1)], 0, whole)
	return whole
}

// opposite returns the narrowest view for the widest, and the other way round.
func (v *view) opposite() *view {
	if v.other == nil {
		v.other = v.newView(v.reading.opposite(), v.picks)
		v.other.scope = v.scope
	}
	return v.other
}

// old returns the stack before the update, read so that the update grants the most in the widest view.
func (v *view) old() *view {
	if v.before == nil {
		v.before = v.previous.newView(v.reading.opposite(), v.picks)
		held := v.previous.sharedView(reading{isWidest: true, compares: v.compares}).holdings
		for _, id := range v.scope {
			v.before.scope = append(v.before.scope, held().bearingOn(id)...)
		}
		slices.Sort(v.before.scope)
		v.before.scope = slices.Compact(v.before.scope)
	}
	return v.before
}

// unknowns are what a reading has had to fill in.
type unknowns struct {
	choices []*cfn.Node
	symbols []*cfn.Symbol
}

func (u *unknowns) isEmpty() bool { return len(u.choices) == 0 && len(u.symbols) == 0 }

func (u *unknowns) add(more unknowns) {
	u.choices = append(slices.Clip(u.choices), more.choices...)
	u.symbols = cfn.AddSymbols(slices.Clip(u.symbols), more.symbols...)
}

func unknownsIn(node *cfn.Node) unknowns { return unknowns{symbols: node.Symbols()} }

// valueOf returns an unknown text that is made of some symbols.
func valueOf(symbols ...*cfn.Symbol) *cfn.Node {
	parts := make([]cfn.Part, len(symbols))
	for i, symbol := range symbols {
		parts[i].Symbol = symbol
	}
	return cfn.NewText(parts, nil, cfn.Pos{})
}

// place is where a value stands in a resource.
type place struct {
	resource string
	path     cfn.Path
	// guards are the undecided choices on the way there. Where there are any, the value may be absent.
	guards []*cfn.Node
	// options holds the option that each guard must take.
	options []int
}

func (p place) below(step cfn.Step) place {
	p.path = p.path.Append(step)
	return p
}

// within adds the guards of another place, without which this one is not reached.
func (p place) within(outer place) place {
	p.guards, p.options = slices.Concat(outer.guards, p.guards), slices.Concat(outer.options, p.options)
	return p
}

// under adds the guards on which a resource's existence depends.
func (p place) under(existence []*cfn.Node) place {
	return p.within(place{guards: existence, options: make([]int, len(existence))})
}

func (p place) isOptional() bool { return len(p.guards) > 0 }

// unguarded starts a new count of guards, for the parts of something that is known to be there.
func (p place) unguarded() place { return place{resource: p.resource, path: p.path} }

// visitor takes a value that is neither absent nor a choice.
type visitor func(value *cfn.Node, at place)

// each visits every value that a node can take.
func (v *view) each(node *cfn.Node, at place, visit visitor) {
	node = node.Pick(v.picks.decided)
	switch {
	case node.IsChoice():
		for i, option := range node.Symbolic.Options {
			guarded := at
			guarded.guards = append(slices.Clip(at.guards), node)
			guarded.options = append(slices.Clip(at.options), i)
			v.each(option, guarded, visit)
		}
	case !node.IsAbsent():
		visit(node, at)
	}
}

// eachItem visits the items of a value that may be one item or a list. Paths count only the items that are present.
func (v *view) eachItem(node *cfn.Node, at place, visit visitor) {
	v.each(node, at, func(value *cfn.Node, at place) {
		if !value.Is(cfn.List) {
			visit(value, at)
			return
		}
		index := 0
		for _, item := range value.Items {
			if item.Pick(v.picks.decided) != nil {
				v.eachItem(item, at.below(cfn.Index(index)), visit)
				index++
			}
		}
	})
}

// eachAt visits what some keys lead to, through any lists on the way. It stops at an unknown, and visits that.
func (v *view) eachAt(node *cfn.Node, at place, keys []string, visit visitor) {
	if len(keys) == 0 {
		v.each(node, at, visit)
		return
	}
	v.eachItem(node, at, func(value *cfn.Node, at place) {
		if value.Is(cfn.Unknown) {
			visit(value, at)
			return
		}
		v.eachAt(value.Get(keys[0]), at.below(cfn.Key(keys[0])), keys[1:], visit)
	})
}

// eachProperty visits a property of a resource that is taken to exist.
func (v *view) eachProperty(id string, keys []string, visit visitor) {
	at := place{resource: id, path: cfn.PathOf("Properties")}
	v.eachAt(v.resource(id).Get("Properties"), at, keys, visit)
}

// existence returns the undecided choices that a resource needs in order to exist, and false if it cannot.
func (v *view) existence(id string) (guards []*cfn.Node, mayExist bool) {
	v.each(v.resources[id], place{}, func(_ *cfn.Node, at place) {
		guards = at.guards
		mayExist = true
	})
	return guards, mayExist
}

// addTo gives a policy a statement. If that may be absent, the widest view keeps it only as an Allow, and the
// narrowest only as a Deny.
func (v *view) addTo(p *policy, s *statement, mayBeAbsent bool) {
	if s.isDeny {
		p.limits.add(s.unknowns)
	}
	if !mayBeAbsent || v.isWidest != s.isDeny {
		p.add(s)
	}
}

// mayBeAbsent reports whether a value is a choice of which some option is no value at all.
func (v *view) mayBeAbsent(node *cfn.Node) bool {
	node = node.Pick(v.picks.decided)
	return node.IsAbsent() || node.IsChoice() && slices.ContainsFunc(node.Symbolic.Options, v.mayBeAbsent)
}
