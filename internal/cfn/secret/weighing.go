package secret

import (
	"strings"

	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
)

// certainty says how surely a value is a secret.
type certainty uint8

const (
	cleared certainty = iota
	suspected
	certain
)

var (
	// reference matches what says where a secret is kept, or will be replaced by one, or is one in encrypted form.
	reference = lazy(`^arn:|^[a-z][a-z0-9+.-]*:/|^(ssm|secretsmanager|vault|env|kms|alias|rds)[:/!]|` +
		`\$\{|\{\{|#\{|\{%|<%|^\$\$?\.|^ENC[\[(]|^AQIC|^\$(2[aby]|[156y]|argon2\w*|apr1)\$|` +
		`\.(pem|key|crt|p12|pfx|json|ya?ml|txt|env)$`)
	// expression matches what a shell, a program or a mapping template would evaluate.
	expression = lazy("^\\$(\\w+$|[A-Za-z_]\\w*[.:\\[/-])|\\$\\(|^`|^%\\w+%$|" +
		`^[A-Za-z_][\w-]*(\.[A-Za-z_][\w-]*){2,}$`)
	// format matches a string of a program into which a value will be put.
	format = lazy(`%[sv(]|\{\w*\}`)
	// longNumber matches what people add to a password, and seldom to a name.
	longNumber = lazy(`\d{3}$`)
	filePath   = lazy(`^(\.{0,2}|~)/[\w./@+=-]*$|^[A-Za-z]:\\|^[a-z][a-z0-9_-]*(/[a-z][a-z0-9_.:-]*)+$`)
	// blank matches a place that is marked to be filled in.
	blank = lazy(`^(<.*>|\[.*\]|\{.*\}|__.*__|@@.*@@|##.*##)$|(?i:x{6})|^(?i:x+)$|\*{4}|\.\.\.$`)
	// standInWords matches the words of a placeholder, with one space between them.
	standInWords = lazy(`^(your|replace|place ?holder|dummy)|^\D*(change ?(me|it|this)|replace|place ?holder|` +
		`\byour\b|\bhere$|todo|\btbd\b|fix ?me|dummy|example|sample|\bfake\b|redacted|\bnot ?(set|used|needed)|` +
		`\bun(set|used|defined)|\bto ?be|^(insert|enter|put|set|fill|update|add) ?(me|in|this|later|the)|` +
		`^(n a|na|nil|empty|string)$)\D*$`)
	// wordy matches a value that is made of words, as names are.
	wordy = lazy(`^(?:(?:(?:[A-Za-z][a-z]+|[A-Z]{2,})+|[A-Za-z]|\d{1,4}|[a-z]{1,5}\d|[A-Z]{1,5}\d)(?:[-_./:]+|$))+$`)
	// secretsName matches the words of a value that speaks of a secret.
	secretsName  = lazy(`\b(secrets?|pass(word|wd)?|pwd?|credentials?|creds|token|(api)?key|param(eter)?)\b`)
	variableName = lazy(`^[A-Z][A-Z0-9]*(_[A-Z0-9]+)+$`)
	uuid         = lazy(`^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$`)
	keyMaterial  = lazy(`^(?:\s|\\[rn]|["',+]|[\w-]+: [\w,-]+)*[A-Za-z0-9+/]{16}`)
)

// weigh says how surely a literal in the role is a secret.
func (r role) weigh(value string) certainty {
	value = strings.TrimSpace(value)
	if !r.isListed && len(value) > 1 && value[0] == '\'' { // as API Gateway quotes a literal
		value = strings.Trim(value, "'")
	}
	isPassword := r.isListed && r.weight == ofPassword
	switch {
	case r.isNoSecret(value):
		return cleared
	case blank().MatchString(value):
		return suspectedIf(isPassword) // unless it is filled in, it becomes the password
	case r.isConsole:
		return certain
	case strings.Contains(value, "EXAMPLE") && !isWordy(value): // as in the keys of AWS's manuals
		return suspected
	case !isGenerated(value) && (isSettingWord(value) || standInWords().MatchString(strings.Join(wordsOf(value), " "))):
		return suspectedIf(isPassword)
	case isPassword:
		return certain
	case r.isListed && !r.isContainer:
		if isWordy(value) && roleOf(value).weight >= ofVague { // such as MyApiKey
			return suspected
		}
		return certain
	case strings.ContainsAny(value, " \t\n"): // a sentence, unless it is a passphrase
		return suspectedIf(r.weight == ofPassword && !r.inScript && !speaksOfSecret(value))
	case isWordy(value):
		return r.weighWords(value)
	case r.weight >= ofKey:
		return certain
	case r.weight == ofHint:
		return suspectedIf(isGenerated(value))
	case speaksOfSecret(value) && !strings.ContainsAny(value, notInNames):
		return suspectedIf(!r.inScript)
	case isGenerated(value), len(value) >= LongText && (r.isToken || strings.ContainsAny(value, notInNames)):
		return certain
	default:
		return suspectedIf(!r.inScript)
	}
}

// notInNames are marks that passwords have, and that the name of a secret cannot.
const notInNames = "!#$%^&*?~"

func suspectedIf(holds bool) certainty {
	if holds {
		return suspected
	}
	return cleared
}

// isNoSecret reports whether a value is a setting, or says where the secret is.
func (r role) isNoSecret(value string) bool {
	switch {
	case isSwitch(value), !strings.ContainsFunc(value, isWordRune), r.shape.IsEnum(value):
		return true
	case reference().MatchString(value), isUnmistakable(value):
		return true
	case r.isListed && r.weight == ofPassword:
		return false
	case r.isListed && !r.isContainer:
		return isEvident(value) || isPath(value) || r.isToken && isPlainWord(value)
	}
	return len(value) < keyLength || isEvident(value) || isPath(value) || expression().MatchString(value) ||
		r.inScript && format().MatchString(value) || variableName().MatchString(value) && speaksOfSecret(value)
}

// weighWords is for a value that could be the name of a secret, or a poor one.
func (r role) weighWords(value string) certainty {
	isName := speaksOfSecret(value) || strings.ContainsAny(value, "/:")
	switch {
	case r.weight == ofPassword && !isName:
		return certain
	case r.weight >= ofKey && longNumber().MatchString(value) && !strings.ContainsAny(value, "/:"):
		return certain
	case r.weight == ofPassword && !r.inScript && len(wordsOf(value)) > 1 && !strings.ContainsAny(value, "-_./:"):
		return certain // such as SuperSecret
	case r.weight >= ofKey:
		return suspectedIf(!isName || !r.inScript)
	default:
		return suspectedIf(r.isSaid && !r.inScript && !isName && len(wordsOf(value)) == 1)
	}
}

func isPath(value string) bool { return filePath().MatchString(value) && !isGenerated(value) }

func isWordy(value string) bool { return wordy().MatchString(value) && !isGenerated(value) }

func speaksOfSecret(value string) bool {
	return secretsName().MatchString(strings.Join(wordsOf(value), " "))
}

// isGenerated reports whether a value has a long run in which digits, small letters and capitals take turns more
// often than they do in words.
func isGenerated(value string) bool {
	const shortest, charactersPerTurn = 16, 4
	isOutside := func(r rune) bool { return r >= 0x80 || !isAlphanumeric(byte(r)) && r != '+' && r != '/' }
	for run := range strings.FieldsFuncSeq(value, isOutside) {
		turns := 0
		for at := 1; at < len(run); at++ {
			previous, next := classOf(run[at-1]), classOf(run[at])
			isWithinWord := previous == next || previous == upperCase && next == lowerCase
			if !isWithinWord && previous != otherClass && next != otherClass {
				turns++
			}
		}
		if len(run) >= shortest && turns*charactersPerTurn >= len(run) {
			return true
		}
	}
	return len(value) == len("01234567-0123-0123-0123-0123456789ab") && uuid().MatchString(value)
}

// weighToken is for a text with the prefix and the length of some issuer's tokens.
func weighToken(token string, inPolicy bool) certainty {
	const accessKeyLength = 20
	isAccessKey := token[0] == 'A' && len(token) == accessKeyLength && token == strings.ToUpper(token)
	switch {
	case isAccessKey && inPolicy: // a policy names a key to deny it
		return cleared
	case blank().MatchString(token), strings.Contains(strings.ToLower(token), "your") && !isGenerated(token):
		return cleared
	case strings.Contains(token, "EXAMPLE"), strings.HasPrefix(token, "eyJ"): // a JWT may be public, or expired
		return suspected
	case isAccessKey && (hasDigit(token) || strings.HasPrefix(token, "AKIA")):
		return certain
	case isGenerated(token):
		return certain
	case token[0] == 'A' || strings.HasPrefix(token, "dapi") || strings.HasPrefix(token, "SG."):
		return cleared // a name can start so
	case speaksOfSecret(token) && !hasDigit(token):
		return cleared
	default:
		return certain
	}
}

// weighPrivateKey is for what follows a key's first line, which in a program may be code that adds the rest.
func weighPrivateKey(body string) certainty {
	if start := keyMaterial().FindString(body); start != "" && !blank().MatchString(start) {
		return certain
	}
	return cleared
}

const plainEntryStart = "{{resolve:ssm:"

// weighEntry says how surely a dynamic reference in the role reads a secret that is stored in the clear.
func (r role) weighEntry(value string) certainty {
	entry, isPlain := strings.CutPrefix(value, plainEntryStart)
	entry, _, _ = strings.Cut(strings.TrimRight(entry, "}"), ":")
	switch {
	case !isPlain || intrinsic.MentionsDynamicReference(entry):
		return cleared
	case r.isListed && !r.isContainer:
		return certain
	case namesPlace().MatchString(entry) || r.weight < ofKey:
		return cleared
	case r.weight == ofPassword || speaksOfSecret(entry):
		return certain
	default:
		return suspected
	}
}
