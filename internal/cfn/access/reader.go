package access

import (
	"cmp"
	"fmt"
	"hash/maphash"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/cfngate/cfngate/internal/base/hint"
	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
	"github.com/cfngate/cfngate/internal/cfn/parse"
	"github.com/cfngate/cfngate/internal/cfn/symbolic"
)

// reader turns a policy document into statements, under a view. It forgives what IAM would refuse, since some
// services are more lenient, and takes what it cannot read for unknown.
type reader struct {
	*view
	// isOnResource is set for a resource's own policy, which has principals.
	isOnResource bool
	hasVariables bool
	policy       *policy
}

func (r reader) document(document *cfn.Node, at place) {
	// JSON text is left unparsed only when a template is read as written.
	if document.Is(cfn.String) {
		parsed, err := parse.JSON([]byte(document.Text))
		if document.Text == "" || err != nil {
			return
		}
		document = parsed
	}
	if document.Is(cfn.Unknown) {
		r.opaque(document, at)
		return
	}
	r.hasVariables = document.Get("Version").Scalar() != "2008-10-17"
	r.eachItem(document.Get("Statement"), at.below(cfn.Key("Statement")), r.statement)
}

// opaque takes a statement that cannot be seen for one that allows, or denies, everything.
func (r reader) opaque(value *cfn.Node, at place) {
	all := element{entries: []entry{{text: "*", kind: awsKind, path: at.path}}, path: at.path}
	s := &statement{place: at, isDeny: !r.isWidest, actions: all, resources: all, written: hashAt(value, at)}
	if r.isOnResource {
		s.principals = all
	}
	s.unknowns = unknowns{at.guards, value.Symbols()}
	r.policy.limits.add(s.unknowns)
	r.policy.add(s)
}

func (r reader) statement(written *cfn.Node, at place) {
	if written.Is(cfn.Unknown) {
		r.opaque(written, at)
		return
	}
	r.each(written.Get("Effect"), at, func(effect *cfn.Node, at place) {
		if effect.Is(cfn.Unknown) || strings.EqualFold(effect.Text, "Allow") || strings.EqualFold(effect.Text, "Deny") {
			r.withEffect(written, effect, at)
		}
	})
}

func (r reader) withEffect(written, effect *cfn.Node, at place) {
	key := statementKey{written, r.reading, r.isOnResource, r.hasVariables, at.path.String()}
	read, isRead := r.statements[key]
	if !isRead {
		read.statement = &statement{place: at.unguarded(), hasVariables: r.hasVariables}
		read.isDeny = strings.EqualFold(effect.Text, "Deny") || effect.Is(cfn.Unknown) && !r.isWidest
		read.unknowns = unknownsIn(effect)
		read.applies = statementReader{r, read.statement, r.isWidest != read.isDeny}.read(written)
		if !hasChoice(written) && written.Get("Principal").Symbols() == nil && written.Get("NotPrincipal") == nil {
			r.statements[key] = read
		}
	}
	s := *read.statement
	s.place = at
	s.unknowns = unknowns{choices: at.guards}
	s.unknowns.add(read.unknowns)
	if r.compares {
		s.written = hashAt(written, at)
	}
	if s.isDeny || effect.Is(cfn.Unknown) {
		r.policy.limits.add(s.unknowns)
	}
	if read.applies && (r.isWidest != s.isDeny || !at.isOptional()) {
		r.policy.add(&s)
	}
}

// statementKey is equal for statements without choices that are read alike.
type statementKey struct {
	written *cfn.Node
	reading
	isOnResource, hasVariables bool
	path                       string
}

type readStatement struct {
	*statement
	// applies is false if it covers no request.
	applies bool
}

// hashAt is equal for values that are the same, and are there in the same cases.
func hashAt(value *cfn.Node, at place) uint64 {
	sum := cfn.Hash(value)
	for i, guard := range at.guards {
		chooser := maphash.String(hashSeed, guard.Symbolic.Key())
		when := cfn.Hash(guard.Symbolic.When)
		sum = maphash.Comparable(hashSeed, [...]uint64{sum, chooser, when, uint64(at.options[i])})
	}
	return sum
}

var hashSeed = maphash.MakeSeed()

// statementReader fills in one statement.
type statementReader struct {
	reader
	*statement
	// isLarge is set where the unknowns are to make the statement cover as many requests as they can.
	isLarge bool
}

// read reports false for a statement that covers no request.
func (r statementReader) read(written *cfn.Node) bool {
	hasActions := r.element(&r.actions, written, "Action", r.action)
	hasResources := r.element(&r.resources, written, "Resource", r.resourceEntry)
	hasPrincipals := !r.isOnResource || r.element(&r.principals, written, "Principal", r.principal)
	mayHold := r.conditionBlock(written.Get("Condition"))
	return hasActions && hasResources && hasPrincipals && mayHold && r.isValid()
}

// entryReader returns the entries for one value. isLarge says that they are to match as much as they can.
type entryReader func(value *cfn.Node, at place, isLarge bool) []entry

// element reads one, or its negation. It reports false if that leaves the statement nothing to cover.
func (r statementReader) element(e *element, statement *cfn.Node, name string, read entryReader) bool {
	plain := statement.Get(name).Pick(r.picks.decided)
	not := statement.Get("Not" + name).Pick(r.picks.decided)
	value := cmp.Or(plain, not)
	e.negated = plain == nil && not != nil
	at := r.place.unguarded().below(cfn.Key(e.key(name)))
	e.path = at.path
	all := element{entries: []entry{{text: "*", kind: awsKind, path: at.path}}, path: at.path}
	switch {
	case value.IsAbsent():
		*e = all
		return name != "Principal"
	case r.mayBeAbsent(value):
		r.unknowns.add(unknowns{choices: []*cfn.Node{value}})
		*e = all
		return r.isLarge
	}
	e.entries = r.list(value, at, r.isLarge != e.negated, read)
	if e.entries == nil && e.negated {
		*e = all
	}
	return e.entries != nil
}

func (r statementReader) list(value *cfn.Node, at place, isLarge bool, read entryReader) []entry {
	var entries []entry
	r.eachItem(value, at, func(item *cfn.Node, at place) {
		r.unknowns.add(unknowns{choices: at.guards})
		if !isLarge && at.isOptional() {
			return
		}
		for _, each := range read(item, at, isLarge) {
			if each.guards == nil {
				each.guards = at.guards
			}
			entries = append(entries, each)
		}
	})
	return entries
}

// pattern reads a text in which wildcards count.
func (r statementReader) pattern(value *cfn.Node, at place, isLarge bool) []entry {
	isWild := func(symbol *cfn.Symbol) bool {
		if r.compares || !mayHoldWildcard(symbol) {
			return false
		}
		r.unknowns.add(unknowns{symbols: []*cfn.Symbol{symbol}})
		return isLarge
	}
	return []entry{{text: r.reader.names.textWith(asText(value), isWild), path: at.path, value: value}}
}

func (r statementReader) name(value *cfn.Node, at place, _ bool) []entry {
	return []entry{{text: r.reader.names.text(asText(value)), path: at.path, value: value}}
}

func mayHoldWildcard(symbol *cfn.Symbol) bool {
	return symbol.Class == cfn.AnyText && symbol.Range == nil && symbolic.MayMatch(valueOf(symbol), `\*`)
}

// asText takes a function that was left as written for a name, and gives back the zeros that YAML drops from the
// start of an account.
func asText(value *cfn.Node) *cfn.Node {
	switch {
	case intrinsic.IsCall(value):
		symbol := &cfn.Symbol{Key: value.JSON(), Name: value.JSON(), Class: cfn.Label}
		return cfn.NewSymbolText(symbol, nil, value.Pos)
	case value.Is(cfn.Number) && shortAccount.MatchString(value.Text):
		return cfn.NewString(fmt.Sprintf("%012s", value.Text), value.Pos)
	default:
		return value
	}
}

var shortAccount = regexp.MustCompile(`^\d{11}$`)

// action takes any unknown in it for a wildcard, since a plain name could be that of any action.
func (r statementReader) action(value *cfn.Node, at place, isLarge bool) []entry {
	if !value.Is(cfn.Unknown) || r.compares {
		return r.name(value, at, isLarge)
	}
	r.unknowns.add(unknownsIn(value))
	if !isLarge {
		return nil
	}
	text := r.reader.names.textWith(value, func(*cfn.Symbol) bool { return true })
	return []entry{{text: text, path: at.path, value: value}}
}

// resourceEntry minds no wildcard in a resource's own policy, which reaches only that resource anyway.
func (r statementReader) resourceEntry(value *cfn.Node, at place, isLarge bool) []entry {
	if r.isOnResource {
		return r.name(value, at, isLarge)
	}
	return r.pattern(value, at, isLarge)
}

const (
	awsKind       = "AWS"
	serviceKind   = "Service"
	federatedKind = "Federated"
	canonicalKind = "CanonicalUser"
)

var principalKinds = []string{awsKind, serviceKind, federatedKind, canonicalKind}

func (r statementReader) principal(value *cfn.Node, at place, isLarge bool) []entry {
	if !value.Is(cfn.Map) || intrinsic.IsCall(value) {
		return r.principalOf(awsKind)(value, at, isLarge)
	}
	var entries []entry
	for _, kind := range principalKinds {
		entries = append(entries, r.list(value.Get(kind), at.below(cfn.Key(kind)), isLarge, r.principalOf(kind))...)
	}
	return entries
}

// principalOf reads a principal, in which only a whole * is a wildcard.
func (r statementReader) principalOf(kind string) entryReader {
	return func(value *cfn.Node, at place, isLarge bool) []entry {
		read := r.name(value, at, isLarge)
		read[0].kind = kind
		isEveryone := kind == awsKind && strings.Contains(read[0].text, "*")
		if kind == awsKind && !r.compares && value.Is(cfn.Unknown) && cfn.CouldEqual(value.TextParts(), "*") {
			test := isAsterisk(value).Pick(r.picks.decided)
			isEveryone = test.Text == "true" || test.IsChoice() && isLarge
			if test.IsChoice() {
				r.unknowns.add(unknowns{choices: []*cfn.Node{test}})
			}
		}
		if isEveryone {
			read[0].text = "*"
		}
		return read
	}
}

// isAsterisk returns the choice between false and true that a comparison of an unknown with * comes to.
func isAsterisk(value *cfn.Node) *cfn.Node {
	return cfn.NewUnknown(cfn.Symbolic{
		Written:  value.Symbolic.Written,
		Chooser:  cfn.Derive("is an asterisk", value),
		Compared: []*cfn.Node{value, cfn.NewString("*", value.Pos)},
		Options:  []*cfn.Node{cfn.NewBool(false, value.Pos), cfn.NewBool(true, value.Pos)},
	}, value.Pos)
}

// conditionBlock reports false if the conditions cannot hold.
func (r statementReader) conditionBlock(block *cfn.Node) bool {
	at := r.place.unguarded().below(cfn.Key("Condition"))
	return r.mapping(block, at, func(operator cfn.Field, at place) bool {
		return r.mapping(operator.Value, at, func(test cfn.Field, at place) bool {
			return r.condition(condition{operator: spelledOperator(operator.Key), key: test.Key}, test.Value, at)
		})
	})
}

// mapping reads each field of a part of Condition. One that cannot be seen holds if the statement is to be large.
func (r statementReader) mapping(value *cfn.Node, at place, read func(cfn.Field, place) bool) bool {
	value = value.Pick(r.picks.decided)
	if value.Is(cfn.Unknown) {
		return r.undecided(value)
	}
	mayHold := true
	for _, field := range value.Entries() {
		mayHold = read(field, at.below(cfn.Key(field.Key))) && mayHold
	}
	return mayHold
}

func (r statementReader) undecided(value *cfn.Node) bool {
	if value.IsChoice() {
		r.unknowns.add(unknowns{choices: []*cfn.Node{value}})
	} else {
		r.unknowns.add(unknownsIn(value))
	}
	return r.isLarge
}

func (r statementReader) condition(c condition, value *cfn.Node, at place) bool {
	value = value.Pick(r.picks.decided)
	isText := strings.Contains(c.operator, "String") || strings.Contains(c.operator, "Arn")
	read := r.name
	switch {
	case value.IsAbsent():
		return true
	case r.mayBeAbsent(value):
		return r.undecided(value)
	case strings.Contains(c.operator, "IpAddress"):
		read = r.network
	case !isText && value.Symbols() != nil:
		return r.undecided(value)
	case strings.Contains(c.operator, "Like"), strings.Contains(c.operator, "Arn"):
		read = r.pattern
	}
	c.values = r.list(value, at, r.isLarge != c.isNegated(), read)
	if c.values == nil {
		return r.emptyCondition(c)
	}
	r.conditions = append(r.conditions, c)
	return true
}

// emptyCondition reads a condition with no values, which can depend only on whether its key is there.
func (r statementReader) emptyCondition(c condition) bool {
	ifPresent := c.isNegated()
	ifAbsent := strings.HasSuffix(c.operator, "IfExists") || strings.HasPrefix(c.operator, "ForAllValues:") ||
		c.isNegated() && !strings.HasPrefix(c.operator, "ForAnyValue:")
	if ifPresent != ifAbsent {
		r.conditions = append(r.conditions, when("Null", c.key, strconv.FormatBool(ifAbsent)))
	}
	return ifPresent || ifAbsent
}

// network takes an unknown range for all addresses, or for one that no other unknown is.
func (r statementReader) network(value *cfn.Node, at place, isLarge bool) []entry {
	read := r.name(value, at, isLarge)
	if !value.Is(cfn.Unknown) {
		return read
	}
	hash := hashOf(read[0].text)
	read[0].text = fmt.Sprintf("198.18.%d.%d/32", byte(hash>>8), byte(hash))
	if !r.compares && mayBeWideNetwork(value) {
		r.unknowns.add(unknownsIn(value))
		if isLarge {
			read[0].text = "0.0.0.0/0"
		}
	}
	return read
}

// mayBeWideNetwork reports whether an unknown range could be wider than isNarrowNetwork allows.
func mayBeWideNetwork(value *cfn.Node) bool {
	const wideMask = `/[0-7]$`
	couldBe := func(all string) bool { return cfn.CouldEqual(value.TextParts(), all) }
	return symbolic.MustMatch(value, wideMask) ||
		symbolic.MayMatch(value, wideMask) && (couldBe("0.0.0.0/0") || couldBe("::/0"))
}

// spelledOperator gives an operator the case that IAM's reference has.
func spelledOperator(operator string) string { return operatorWords.Replace(strings.ToLower(operator)) }

var operatorWords = func() *strings.Replacer {
	var pairs []string
	for word := range strings.FieldsSeq("ForAllValues ForAnyValue String Arn Numeric Date Binary Bool Null IpAddress " +
		"Not Equals Like LessThan GreaterThan IgnoreCase IfExists") {
		pairs = append(pairs, strings.ToLower(word), word)
	}
	return strings.NewReplacer(pairs...)
}()

// isValid drops the conditions that IAM would refuse, as unknown ones, and reports whether the statement is left.
func (r statementReader) isValid() bool {
	if r.parse() == nil {
		return true
	}
	r.conditions = slices.DeleteFunc(r.conditions, func(c condition) bool {
		err := allowWhen(c).parse()
		if err != nil {
			// The error could quote a secret.
			name := "how AWS reads the invalid condition " + c.operator + " on " + c.key
			symbol := &cfn.Symbol{Key: name, Name: name, Hidden: true, Supply: hint.Text("correct the condition")}
			r.unknowns.add(unknowns{symbols: []*cfn.Symbol{symbol}})
		}
		return err != nil
	})
	if len(r.conditions) == 0 {
		r.conditions = nil
	}
	// What is still refused cannot be deployed.
	return r.isLarge && r.parse() == nil
}
