package secret

import (
	"strings"
)

// form is the way in which a span was found.
type form uint8

const (
	// ofAssignment follows a name, as in PASSWORD=x.
	ofAssignment form = iota
	ofToken
	ofPrivateKey
	// ofURL is the password in a URL, and ofCommand one that a command or a settings file takes.
	ofURL
	ofCommand
	// ofCredentialInText is a text after a word such as Bearer, or in a URL, that is a secret if it looks like one.
	ofCredentialInText
	// ofSignature is a part of a signed URL, which is often meant to be handed out.
	ofSignature
)

func (s span) overlaps(other span) bool { return s.from < other.to && other.from < s.to }

// subject says what the span is, for a message.
func (s span) subject() string {
	if s.form == ofAssignment {
		return "the value of " + s.label
	}
	return s.label
}

// trimmed ends a value that has no quotes where a shell, a connection string or the text around it would.
func (s span) trimmed(text string) span {
	value := text[s.from:s.to]
	if !s.isLoose {
		return s
	}
	if end := strings.IndexAny(value, `;&"'\,)|<>`); end >= 0 {
		value = value[:end]
	}
	if !strings.Contains(value, "{") {
		value = strings.TrimRight(value, ":}]")
	}
	s.to = s.from + len(value)
	return s
}

var (
	// code matches a value without quotes that is an expression of some program, or an operator in one.
	code = lazy(`^[-+=!|>&*({\[<@,.:%]|[(\[]|\?\?|^(self|this)\.|^[A-Za-z_]\w*(\??\.[A-Za-z_]\w*)+!?$`)
	// variable matches one that may be a name in a program.
	variable = lazy(`^[A-Za-z_]\w*$`)
	// betweenStrings matches what seems to be in quotes, but stands between two strings of a program.
	betweenStrings = lazy(`^[+,.)].*[+,.(]$`)
	// afterURLPassword matches what follows a URL's password if that is only for trying things, or is an image's tag.
	afterURLPassword = lazy(`^@(localhost\b|127\.0\.0\.1|host(name)?[:/]|sha256:)`)
)

// role returns the role of a span that is no token or private key, and the most that its setting lets it weigh.
func (s span) role(text string) (found role, most certainty) {
	value := text[s.from:s.to]
	found = role{name: s.label, weight: ofPassword, inScript: true}
	switch s.form {
	case ofURL:
		if strings.ContainsAny(value, "?,'") {
			return role{}, cleared
		}
		if afterURLPassword().MatchString(text[s.to:min(s.to+16, len(text))]) {
			return found, suspectedIf(!strings.HasPrefix(text[s.to:], "@sha256:"))
		}
	case ofCredentialInText:
		found.weight = ofVague
		if !isGenerated(value) && !hasDigit(value) {
			return role{}, cleared
		}
	case ofSignature:
		return role{name: s.label, weight: ofHint, inScript: true}, suspected
	case ofAssignment:
		found = roleOf(s.label)
		found.inScript = true
	}
	// In a program a variable stands where a script has a literal.
	isShell := strings.Contains(value, "$") && !strings.HasSuffix(text[:s.from], "'")
	switch {
	case isShell && shellVariable().MatchString(value), betweenStrings().MatchString(value):
		return role{}, cleared
	case !s.isLoose, strings.HasPrefix(value, "{{resolve:"):
		return found, certain
	case code().MatchString(value):
		return role{}, cleared
	case variable().MatchString(value):
		return found, s.weighVariable(text)
	default:
		return found, certain
	}
}

var shellVariable = lazy(`^\$|\$[A-Z_{(]`)

// weighVariable says how surely a word without quotes is a literal, by the way that it is assigned.
func (s span) weighVariable(text string) certainty {
	value := text[s.from:s.to]
	before := text[:s.from]
	isTight := strings.HasSuffix(before, s.label+"=")
	isArgument := s.to < len(text) && strings.IndexByte(",)}", text[s.to]) >= 0
	switch {
	case isGenerated(value):
		return certain
	case isArgument:
		return cleared
	case strings.HasSuffix(before, " = "): // a program, or a settings file
		return suspectedIf(hasDigit(value) && !strings.Contains(value, "_") && !speaksOfSecret(value))
	case strings.HasPrefix(s.label, "--") && !isTight && isPlainWord(value) && !strings.HasPrefix(text[s.to:], " -"):
		return suspectedIf(!strings.HasPrefix(text[s.to:], " ")) // a sentence may name the flag
	case strings.HasPrefix(s.label, "--"), isTight && s.label == strings.ToUpper(s.label):
		return certain
	case isTight && strings.HasSuffix(before, ";"+s.label+"="): // a connection string
		return certain
	case hasDigit(value) && !strings.Contains(value, "_") && len(value) >= LongText-1:
		return certain
	default:
		return suspectedIf(isTight && !speaksOfSecret(value) && !strings.Contains(value, "_"))
	}
}
