package secret

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
	"github.com/cfngate/cfngate/internal/cfn/parse"
)

// maxPerText bounds the certain exposures of one text, and the others. One is enough to have it rewritten.
const maxPerText = 20

// text searches a scalar, or a text that functions put together.
func (s *search) text(node *cfn.Node, at place) {
	if node.IsScalar() && at.role.weight == weightless && !mayHoldSecret(node.Text) {
		return
	}
	first := len(s.holes)
	t := s.spell(node)
	last := len(s.holes)
	earlier := len(s.found)
	if !s.embedded(t, at) {
		s.wholeAndParts(t, at)
	}
	if t.removed != nil && len(s.found) == earlier && (at.role.weight >= ofVague || mayHaveLostSecret(t, at)) {
		if at.role.weight >= ofVague {
			s.removedSecret = t.removed
		}
		s.report(Exposure{
			Kind: at.kind, IsCertain: true, Pos: node.Pos, Message: s.message(at, "a secret"), Removed: t.removed,
		})
	}
	at.role = role{}
	for hole := first; hole < last; hole++ {
		s.fill(hole, at)
	}
}

// mayHaveLostSecret reports whether what a record took out of a text could be a secret. What it takes out whole, or out
// of a description or an ARN, is as a rule a write-only value or a copy of one.
func mayHaveLostSecret(t *text, at place) bool {
	_, literal := splitHoles(t.spelt, "")
	return !at.isProse && !strings.HasPrefix(literal, "arn:") && strings.ContainsFunc(literal, isWordRune)
}

// mayHoldSecret spares most strings any further work.
func mayHoldSecret(text string) bool {
	return strings.ContainsAny(text, " \t\n=@\"'>") || len(text) >= shortestToken && shapesIn(text) != nil ||
		decode(text) != ""
}

// fill searches the call that a hole stands for, unless that has been done.
func (s *search) fill(hole int, at place) {
	if hole >= len(s.holes) {
		return
	}
	call := s.holes[hole]
	s.holes[hole] = nil
	at.holder, at.inCall = nil, true
	if !call.Is(cfn.Unknown) || call.IsChoice() {
		s.value(call, at)
	}
}

// embedded searches the JSON that a text holds, or the text that its base64 stands for.
func (s *search) embedded(t *text, at place) bool {
	inner := at
	inner.holder, inner.inCall, inner.shape = cmp.Or(at.holder, t), true, nil
	if trimmed := strings.TrimSpace(t.spelt); startsAsJSON(trimmed) && !intrinsic.StartsDynamicReference(trimmed) {
		document, err := parse.JSON([]byte(trimmed))
		if err == nil {
			inner.inSecret = at.inSecret || at.role.weight >= ofVague
			inner.role = role{}
			s.value(document, inner)
		}
		return err == nil
	}
	decoded := decode(t.spelt)
	if decoded == "" || at.role.weight >= ofKey {
		return false
	}
	earlier := len(s.found)
	inner.role = role{}
	s.value(cfn.NewString(decoded, cfn.Pos{}), inner)
	return len(s.found) > earlier
}

func (s *search) wholeAndParts(t *text, at place) {
	whole := span{to: len(t.spelt)}
	sureness := s.weigh(t, whole, at)
	if sureness != certain && s.parts(t, at) {
		return
	}
	if sureness != cleared {
		exposure := t.exposure(whole, at, sureness, s.message(at, at.role.name))
		exposure.isWhole = true
		if at.holder == nil {
			exposure.values = t.values(whole)
		}
		s.report(exposure)
	}
}

// parts searches within a text, and reports whether it found anything.
func (s *search) parts(t *text, at place) bool {
	searched := t.spelt
	if at.key == "BuildSpec" {
		searched = withoutStoreSections(searched)
	}
	var reported []span
	var counts [certain + 1]int
	for _, candidate := range spansIn(searched) {
		if candidate.form != ofToken && candidate.form != ofPrivateKey && at.isProse {
			continue
		}
		candidate = candidate.trimmed(searched)
		if slices.ContainsFunc(reported, candidate.overlaps) {
			continue
		}
		sureness := s.weighPart(t, candidate, at)
		if sureness == cleared || counts[sureness] == maxPerText {
			continue
		}
		counts[sureness]++
		reported = append(reported, candidate)
		s.report(t.exposure(candidate, at, sureness, candidate.subject()+" is written in "+s.container(at)))
	}
	return reported != nil
}

func (s *search) weighPart(t *text, candidate span, at place) certainty {
	value := t.spelt[candidate.from:candidate.to]
	switch candidate.form {
	case ofToken:
		return weighToken(value, at.isPolicy)
	case ofPrivateKey:
		return weighPrivateKey(value)
	default:
		var most certainty
		at.role, most = candidate.role(t.spelt)
		return min(s.weigh(t, candidate, at), most)
	}
}

// weigh says how surely a part of a text, in its role, is a secret that is written out. If a function or a dynamic
// reference gives the part its value, it follows that instead.
func (s *search) weigh(t *text, part span, at place) certainty {
	value := t.spelt[part.from:part.to]
	if at.role.weight == weightless || len(value) > longestCredential {
		return cleared
	}
	if intrinsic.MentionsDynamicReference(value) {
		if sureness := at.role.weighEntry(value); sureness != cleared {
			exposure := t.exposure(part, at, sureness, at.role.name+plainStoreMessage)
			exposure.Kind, exposure.text, exposure.values = ByPlainStore, "", nil
			s.report(exposure)
		}
		return cleared
	}
	holes, literal := splitHoles(value, "")
	switch {
	case holes == nil:
		return at.role.weigh(value)
	case literal == "" && len(holes) == 1:
		s.fill(holes[0], at)
		return cleared
	case len(literal) < LongText || !hasDigit(literal) || at.role.weight < ofKey:
		return cleared
	}
	// Such as Passw0rd-${Stage}, but not ${Stage}-db-2.
	if _, sample := splitHoles(value, "word"); !isWordy(sample) {
		return at.role.weigh(sample)
	}
	return cleared
}

const plainStoreMessage = " comes from an entry of Parameter Store that is not encrypted"

// message words the exposure of a whole value. Baselines hold digests of these sentences.
func (s *search) message(at place, subject string) string {
	switch {
	case at.holder != nil && at.inSecret && at.kind == InTemplate:
		return s.container(at) + " is written in the template"
	case at.holder != nil:
		return subject + " is written in " + s.container(at)
	case at.kind == InEnvironment && at.role.name == subject:
		return "the value of " + subject + " is written in the template"
	default:
		return subject + " is written in the template"
	}
}

// container names the property or the variable that holds a text.
func (s *search) container(at place) string {
	if at.kind == InDefault {
		return "the default of parameter " + s.path[1].Key
	}
	for _, step := range slices.Backward(s.path) {
		if !step.IsIndex && step.Key != "Value" {
			return step.Key
		}
	}
	return "the template"
}

// withoutStoreSections blanks the sections of a buildspec in YAML that only name secrets. Offsets stay.
func withoutStoreSections(buildspec string) string {
	var kept strings.Builder
	sectionIndent := -1
	for line := range strings.Lines(buildspec) {
		content := strings.TrimSpace(line)
		indent := len(line) - len(strings.TrimLeft(line, " "))
		if content != "" && indent <= sectionIndent {
			sectionIndent = -1
		}
		if key, _, _ := strings.Cut(content, ":"); sectionIndent < 0 && slices.Contains(storeSections, key) {
			sectionIndent = indent
		}
		if sectionIndent >= 0 {
			line = strings.Repeat(" ", len(line)-1) + "\n"
		}
		kept.WriteString(line)
	}
	return kept.String()
}
