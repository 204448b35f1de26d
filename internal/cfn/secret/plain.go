package secret

import (
	"net/netip"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
	"github.com/cfngate/cfngate/internal/cfn/schema"
)

var (
	// unmistakable matches what no one would choose as a secret: ARNs, service and type names, policy versions,
	// Regions, instance types, devices and the ids of an organization.
	unmistakable = lazy(`^(arn:[a-z*-]+:[a-z0-9*-]+:[a-z0-9*-]*:[\w*-]*:[\w*?/:.+=,@${}-]*|` +
		`[a-z0-9.*-]+\.amazonaws\.com(\.cn)?|AWS(::\w+)+|20(08|12)-10-17|` +
		`[a-z]{2,4}(-[a-z]{2,4})?-(central|north|south|(north|south)?(east|west))-\d[a-z]?|` +
		`([a-z]+\.)?[a-z]{1,4}-?\d[a-z0-9-]*\.(nano|micro|small|medium|large|\d*xlarge|metal)(\.search)?|` +
		`/dev/(sd|xvd)[a-z]+\d*|o-[a-z0-9]{10}|ou-[a-z0-9]{4}-[a-z0-9]{8})$`)
	// idOrNumber matches AWS's ids, accounts and small numbers. A poor password may have the same form.
	idOrNumber = lazy(`^([a-z]{1,12}(-[a-z]{1,12})?-([0-9a-f]{8}|[0-9a-f]{17})|\d{12}|-?\d{1,5}(\.\d{1,3}){0,2})$`)
	// commonPiece matches the words that enums take, and the pieces from which an ARN is joined.
	commonPiece = lazy(`^((?i:default|required|optional|enabled|disabled|true|false|none|auto|standard|` +
		`\$?latest|instance|volume)|:[a-z0-9-]+:+)$`)
	settingWord = lazy(`^(?i:yes|no|on|off|none|null|auto|default|required|optional|enabled?|disabled?|always|never|` +
		`dev|development|test|qa|staging|prod|production|bearer|basic)$`)
	plainWord  = lazy(`^([A-Za-z][a-z]{0,13}|[A-Z]{1,14})$`)
	identifier = lazy(`^[A-Za-z_.]+$`)
	// standIn matches what AWS itself shows in place of a value.
	standIn = lazy(`^(\{\{changeSet:\w+\}\}|\(Truncated-Signature\):\w*)$`)

	// The expressions that end in Key sort a property by its name.
	freeTextKey = lazy(`(?i)(description|comment|value|data|user|username|content|body|text|message|command|` +
		`script|string|args|arguments|url|uri|endpoint|header|externalid|referer|useragent)s?$`)
	kindKey    = lazy(`(Type|Class|Version|Engine|Protocol|Mode|Method|Runtime|Family|Algorithm)s?$`)
	nameKey    = lazy(`(Name|Policy|Identifier|Window|KeyId|Handler|Image)s?$|^(Parameter)?Key$`)
	idKey      = lazy(`(Id|Account|Group|Size|Port|Count|Limit)s?$`)
	policyKey  = lazy(`^(Effect|Sid|(Not)?Action)$|^[\w-]+:[\w/:-]+$`)
	oneToken   = lazy(`^[\w*?][\w*?./:-]{0,127}$`)
	shortWords = lazy(`^([A-Za-z][a-z]{0,13}|[A-Z]{1,14})([_-]([a-z]{1,14}|[A-Z]{1,14})){0,2}$`)
)

const maxTagWord = 12

func isLetter(c byte) bool { return 'a' <= lower(c) && lower(c) <= 'z' }

func isAlphanumeric(c byte) bool { return isLetter(c) || '0' <= c && c <= '9' }

func lower(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c + 'a' - 'A'
	}
	return c
}

func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }

// isPlainWord reports whether a text is spelt as an ordinary word is.
func isPlainWord(text string) bool { return plainWord().MatchString(text) }

// isIdentifier reports whether a text could be the name of a variable.
func isIdentifier(text string) bool { return identifier().MatchString(text) }

// isCommon reports whether a text could well turn up by chance, so that a guess must not mask it everywhere.
func isCommon(text string) bool { return len(text) < keyLength || isPlainWord(text) || isEvident(text) }

// isSettingWord reports whether a text is one of the words that switches and stages take.
func isSettingWord(text string) bool {
	return len(text) <= maxTagWord && settingWord().MatchString(text)
}

func isStandIn(text string) bool {
	return (strings.HasPrefix(text, "{{") || strings.HasPrefix(text, "(")) && standIn().MatchString(text)
}

// isARN reports whether a value, however it is put together, is an ARN. That may name a secret, and is none.
func isARN(node *cfn.Node) bool {
	if sub, ok := intrinsic.SubArguments(node.Get(intrinsic.Sub)); ok {
		node = sub.Text
	}
	if join, ok := intrinsic.JoinArguments(node.Get(intrinsic.Join)); ok && len(join.Pieces.Items) > 0 {
		node = join.Pieces.Items[0]
	}
	parts := node.TextParts()
	return len(parts) > 0 && strings.HasPrefix(parts[0].Text, "arn:") && !strings.ContainsAny(parts[0].Text, " \n")
}

// isSetting reports whether a parameter that is given to another template is plainly no secret.
func isSetting(node *cfn.Node, in scope) bool {
	isNamed := nameKey().MatchString(in.key) || kindKey().MatchString(in.key)
	return isPlain(node, in) || isSettingWord(node.Text) || isARN(node) || isNamed && oneToken().MatchString(node.Text)
}

func isUnmistakable(text string) bool { return isCIDR(text) || unmistakable().MatchString(text) }

func isCIDR(text string) bool {
	if !strings.Contains(text, "/") {
		return false
	}
	_, err := netip.ParsePrefix(text)
	return err == nil
}

// isEvident reports whether a text's own form shows that it is no secret.
func isEvident(text string) bool {
	isMarks := !strings.ContainsFunc(text, isWordRune) && len(strings.Trim(text, "* ")) < keyLength
	return isSwitch(text) || isMarks || isUnmistakable(text) || idOrNumber().MatchString(text)
}

// isHarmless reports whether a string that is write-only, and has nothing else against it, is plainly no secret.
// Masking one would take an instance type, or a word such as default, out of every message.
func isHarmless(text string, in scope) bool {
	isWord := len(text) <= maxTagWord && !strings.ContainsFunc(text, func(r rune) bool { return r < 'a' || r > 'z' })
	switch {
	case len(text) < keyLength, in.shape.IsEnum(text), in.tag && isWord:
		return true
	case isUnmistakable(text), commonPiece().MatchString(text):
		return true
	case in.key == "allowOrigins": // an API tells these to every browser
		return webOrigin().MatchString(text)
	case strings.HasSuffix(in.key, "Name"):
		return len(text) < LongText && shortWords().MatchString(text)
	case !in.listed || freeTextKey().MatchString(in.key):
		return false
	default:
		return kindKey().MatchString(in.key) && oneToken().MatchString(text) ||
			idKey().MatchString(in.key) && idOrNumber().MatchString(text)
	}
}

var webOrigin = lazy(`^https?://[-*.a-z0-9]+(:\d+)?$`)

func isSwitch(text string) bool {
	return strings.EqualFold(text, "true") || strings.EqualFold(text, "false")
}

// isPlain reports whether a resolved value can be kept, where a NoEcho value would have nothing to
// mark it. It takes a reason to keep one: its form, or a property that the schema has for a name or an enum.
func isPlain(node *cfn.Node, in scope) bool {
	kind := in.shape.Kind()
	text := node.Text
	isNumeric := kind == schema.Integer || kind == schema.Number
	switch {
	case isEvident(text), isNumeric && cfn.ParseNumber(text, node.Pos) != nil:
		return true
	case in.tag && in.key != "Key":
		return len(text) <= maxTagWord && shortWords().MatchString(text)
	case freeTextKey().MatchString(in.key):
		return false
	case in.tag,
		in.listed && (kindKey().MatchString(in.key) || nameKey().MatchString(in.key)),
		in.statement && policyKey().MatchString(in.key):
		return oneToken().MatchString(text)
	default:
		return in.listed && shortWords().MatchString(text)
	}
}
