package secret

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
)

// lazy compiles an expression when it is first used, since a run with no finding needs none.
func lazy(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// pattern matches a secret by its own form or by the command around it. The one group is the secret.
type pattern struct {
	form  form
	label string
	// hint is a text that every match holds, and spares most texts the expression.
	hint string
	// also, unless empty, has characters of which every match holds one.
	also       string
	expression func() *regexp.Regexp
}

// shapes are secrets wherever they turn up.
var shapes = []pattern{
	{ofURL, "the password of a URL", "://", "@", lazy(`://[^/\s:@]*:([^\s/"]+)@`)},
	{ofCredentialInText, "the token of a URL", "://", "@", lazy(`https?://([\w-]{20,})@`)},
	{
		ofSignature, "the signature of a URL", "=", "?&",
		lazy(`[?&](?i:X-Amz-[\w-]+|Signature|sig|AWSAccessKeyId)=([^\s"']+)`),
	},
	{
		ofCredentialInText, "a Slack webhook", "hooks.slack.com/", "",
		lazy(`hooks\.slack\.com/(?:services|workflows|triggers)/([^\s"']+)`),
	},
	{ofCredentialInText, "a Teams webhook", "/webhookb2/", "", lazy(`\.webhook\.office\.com/webhookb2/([^\s"']+)`)},
	{ofCredentialInText, "a Discord webhook", "/api/webhooks/", "", lazy(`discord\w*\.com/api/webhooks/([^\s"']+)`)},
}

// privateKey is the one shape that runs across lines.
var privateKey = pattern{
	ofPrivateKey, "a private key", "PRIVATE KEY", "",
	lazy(`-----BEGIN [A-Z0-9 ]*PRIVATE KEY[A-Z ]*-----((?s:.*?))(?:-----END|$)`),
}

// commands take a secret in a script or a settings file. In a sentence the same words may mean something else.
var commands = []pattern{
	{ofCredentialInText, "a bearer token", "Bearer ", "", lazy(`\bBearer ([\w.~+/=-]{8,})`)},
	{ofCredentialInText, "a password for HTTP", "Basic ", "", lazy(`\bBasic ([A-Za-z0-9+/]{8,}={0,2})`)},
	command("mysql", "mysql", `\bmysql\w* (?:[^\n;|]* )?-p['"]?([^\s;'"]+)`),
	command("mysqladmin", "mysqladmin ", `\bmysqladmin (?:[^\n;|]* )?password ['"]?([^\s;'"]+)`),
	command("curl", "curl ", `\bcurl (?:[^\n;|]* )?(?:-u|--user) ['"]?[^\s:]+:([^\s;'"]+)`),
	command("chpasswd", "chpasswd", `\becho ['"]?[^\s:]+:([^\s'"|]+)['"]? *\| *(?:sudo )?chpasswd`),
	command("chpasswd", "chpasswd", `\bchpasswd *<<< *['"]?[^\s:]+:([^\s'"]+)`),
	command("passwd", "--stdin", `\becho ['"]?([^\s'"|]+)['"]? *\| *(?:sudo )?passwd [^|]*--stdin`),
	command("htpasswd", "htpasswd -",
		`\bhtpasswd (?:-\w+ )*-[A-Za-mo-z]*b\w* (?:-\w+ )*[^\s-]\S* \S+ ['"]?([^\s;'"]+)`),
	command("sshpass", "sshpass ", `\bsshpass -p ?['"]?([^\s;'"]+)`),
	command("docker login", "docker login", `\bdocker login (?:[^\n;|]* )?-p ['"]?([^\s;'"]+)`),
	command("docker login", "--password-stdin", `\becho ['"]?([^\s'"|]+)['"]? *\|[^|]*--password-stdin`),
	command("redis-cli", "redis-cli ", `\bredis-cli (?:[^\n;|]* )?-a ['"]?([^\s;'"]+)`),
	command("Redis", "requirepass ", `(?:^\s*|['"/])requirepass ['"]?([^\s;'"/]+)`),
	command("net user", "net user ", `\bnet user (?:/add )?[^\s/]+ ['"]?([^\s;'"/|>][^\s;'"]*)`),
	command("ConvertTo-SecureString", "-AsPlainText", `ConvertTo-SecureString (?:-\w+ )*['"]([^\n'"]+)`),
	command("aws configure", "configure set",
		`\bconfigure set \S*(?:secret_access_key|session_token) ['"]?([^\s;'"]+)`),
	command("a database user", "IDENTIFIED ", `IDENTIFIED (?:WITH \w+ )?BY ['"]([^\n'"]+)`),
	command("a database user", "identified by ", `identified by '([^\n']+)`),
	command("a database user", " PASSWORD '", ` PASSWORD '([^\n']+)`),
	command("a database user", " password '", `(?i:user|role) \S+ (?i:with |login |encrypted )*password '([^\n']+)`),
	command("a constant", "define(", `\bdefine\( *['"]\w*PASSWORD['"], *['"]([^\n'"]+)`),
	command("an XML element", "word>", `<\w*[Pp]assword>([^\n<]+)</`),
}

func command(name, hint, expression string) pattern {
	return pattern{ofCommand, "the password of " + name, hint, "", lazy(expression)}
}

// span is a range of bytes.
type span struct {
	from, to int
	// isShape is set for a secret that its own form reveals, and isLoose for one with no quotes after its name.
	isShape, isLoose bool
	form             form
	// label says what the secret is. For an assignment it is the name.
	label string
}

// shapesIn finds the secrets whose own form reveals them, such as tokens and the passwords of URLs.
func shapesIn(text string) []span {
	if len(text) < LongText {
		return nil
	}
	spans := tokensIn(text)
	if privateKey.mayMatch(text) {
		spans = append(spans, privateKey.matches(text, 0)...)
	}
	spans = append(spans, matchLines(shapes, text)...)
	for i := range spans {
		spans[i].isShape = true
	}
	return spans
}

// spansIn also finds secrets by what comes before them: in a URL, a script, or JSON that does not parse.
func spansIn(text string) []span {
	spans := shapesIn(text)
	if len(text) < LongText || !strings.ContainsAny(text, "= \t\"'>") {
		return spans
	}
	return slices.Concat(spans, matchLines(commands, text), assignmentsIn(text))
}

// matchLines runs each expression on only those lines that could match it, since a script is long.
func matchLines(patterns []pattern, text string) []span {
	var spans []span
	for i := range patterns {
		each := &patterns[i]
		if !each.mayMatch(text) {
			continue
		}
		offset := 0
		for line := range strings.Lines(text) {
			if each.mayMatch(line) {
				spans = append(spans, each.matches(line, offset)...)
			}
			offset += len(line)
		}
	}
	return spans
}

func (p *pattern) mayMatch(text string) bool {
	return strings.Contains(text, p.hint) && (p.also == "" || strings.ContainsAny(text, p.also))
}

// matches returns the secrets of a text that starts at an offset.
func (p *pattern) matches(text string, offset int) []span {
	var spans []span
	for _, match := range p.expression().FindAllStringSubmatchIndex(withoutPlaceholders(text), -1) {
		spans = append(spans, span{from: offset + match[2], to: offset + match[3], form: p.form, label: p.label})
	}
	return spans
}

// filler stands for each byte of a placeholder.
const filler = "\x00"

// withoutPlaceholders blanks variables and dynamic references, whose colons are no part of a form. Offsets stay.
func withoutPlaceholders(text string) string {
	if !strings.Contains(text, "${") && !intrinsic.MentionsDynamicReference(text) {
		return text
	}
	blanked := []byte(text)
	for _, match := range intrinsic.Placeholders(text, true) {
		copy(blanked[match[0]:], strings.Repeat(filler, match[1]-match[0]))
	}
	return string(blanked)
}

// literals returns the parts of a span that are a secret's own text, and not code that fetches one.
func (s span) literals(text string) []span {
	value := withoutPlaceholders(text[s.from:s.to])
	if s.isLoose {
		value = strings.TrimRight(value, `,;}"'`)
	}
	isCode := strings.IndexAny(value, "$`{[<") == 0 ||
		s.isLoose && (strings.IndexAny(value, "!|>") == 0 || callOrIndex().MatchString(value))
	if isCode && !s.isShape || intrinsic.StartsDynamicReference(value) {
		return nil
	}
	var literals []span
	at := s.from
	for piece := range strings.SplitSeq(value, filler) {
		isWhole := len(piece) == len(value)
		isSetting := isEvident(piece) || isSettingWord(piece) || strings.HasPrefix(piece, "arn:")
		if piece != "" && (s.isShape && isWhole || !isSetting) {
			literal := span{from: at, to: at + len(piece)}
			literal.isShape, literal.isLoose = s.isShape && isWhole, s.isLoose || !isWhole
			literals = append(literals, literal)
		}
		at += len(piece) + len(filler)
	}
	return literals
}

// callOrIndex matches the start of an expression such as os.environ["TOKEN"].
var callOrIndex = lazy(`^[A-Za-z_][A-Za-z_]*(\d?\.[A-Za-z_]+)*[(\[]`)
