package access

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/iam/catalog"
	"github.com/cfngate/cfngate/internal/cfn/iam/glob"
)

// location says by which ARNs policies name a resource.
type location struct {
	// id is its logical ID, if it is in the template.
	id string
	// arns are patterns for it and its parts, and aliases other spellings of the same.
	arns, aliases []string
}

// partSeparators follow the ARN of a resource in those of its objects, indexes, versions and the like.
var partSeparators = map[string]string{
	"s3": "/", "s3express": "/", "dynamodb": "/", "es": "/", "kinesis": "/", "execute-api": "/",
	"lambda": ":", "logs": ":",
}

func withParts(arn string) []string {
	if separator := partSeparators[catalog.ServiceOf(arn)]; separator != "" {
		return []string{arn, arn + separator + "*"}
	}
	return []string{arn}
}

func (s *Stack) locate(id string) location {
	if _, hasForm := arnForms[s.typeOf(id)]; hasForm {
		return location{id: id, arns: withParts(s.names.arn(id))}
	}
	all := append(slices.Clip(s.spelled()[id]), s.likelyARN(id))
	at := location{id: id, arns: withParts(all[0])}
	for _, alias := range all[1:] {
		at.aliases = append(at.aliases, withParts(alias)...)
	}
	return at
}

// spelled lists, by logical ID, the ARNs that the template's references to a resource come to.
func (s *Stack) spelled() map[string][]string {
	if s.spellings != nil {
		return s.spellings
	}
	s.spellings = map[string][]string{}
	s.template.Resources.Walk(func(node *cfn.Node) bool {
		if id := s.referredTo(node); id != "" {
			if text := s.names.text(node); strings.HasPrefix(text, "arn:") {
				s.spellings[id] = appendNew(s.spellings[id], text)
			}
		}
		return true
	})
	return s.spellings
}

// referredTo returns the logical ID of the resource whose generated id or ARN ends a text, or "".
func (s *Stack) referredTo(value *cfn.Node) string {
	if !value.Is(cfn.Unknown) || len(value.TextParts()) == 0 {
		return ""
	}
	symbol := value.TextParts()[len(value.TextParts())-1].Symbol
	if symbol == nil {
		return ""
	}
	if id, isHere := strings.CutPrefix(symbol.Resource, s.template.IDPrefix); isHere && s.Has(id) {
		return id
	}
	return ""
}

// arnServices has the services whose ARNs do not go by the name in their resource types.
var arnServices = map[string]string{
	"apigateway": "execute-api", "apigatewayv2": "execute-api", "certificatemanager": "acm", "cognito": "cognito-idp",
	"docdb": "rds", "efs": "elasticfilesystem", "elasticloadbalancingv2": "elasticloadbalancing", "elasticsearch": "es",
	"emr": "elasticmapreduce", "kinesisfirehose": "firehose", "msk": "kafka", "opensearchservice": "es",
	"stepfunctions": "states",
}

var formWithOneName = regexp.MustCompile(`^(arn:.*:/?([a-zA-Z-]+)[:/])\$\{[^}]*\}$`)

// likelyARN makes one from AWS's reference, for a type that has no arnForm.
func (s *Stack) likelyARN(id string) string {
	kind := s.typeOf(id)
	words := append(strings.Split(kind, "::"), "", "")
	service, noun := strings.ToLower(words[1]), words[2]
	service = cmp.Or(arnServices[service], service)
	if kind == "AWS::Lambda::Alias" || kind == "AWS::Lambda::Version" {
		if function := s.property(id, "FunctionName"); function != nil && !function.IsChoice() {
			arn := s.arnOfName("AWS::Lambda::Function", s.names.text(asText(function)))
			return arn + ":" + cmp.Or(s.property(id, "Name").Scalar(), s.names.named(id))
		}
	}
	start, longest := "arn:aws:"+service+":${Region}:${Account}:", 0
	for _, form := range catalog.FormsOf(service) {
		if match := formWithOneName.FindStringSubmatch(string(form)); match != nil {
			word, lower := strings.ToLower(strings.ReplaceAll(match[2], "-", "")), strings.ToLower(noun)
			if len(word) > longest && (strings.HasPrefix(lower, word) || strings.HasSuffix(lower, word)) {
				start, longest = match[1], len(word)
			}
		}
	}
	known := strings.NewReplacer("${Partition}", "aws", "${Region}", s.names.region, "${Account}", s.names.account)
	start = placeholder.ReplaceAllString(known.Replace(start), "*")
	given := cmp.Or(s.property(id, noun+"Name"), s.property(id, noun+"Identifier"), s.property(id, "Name"))
	if given == nil || given.IsChoice() || longest == 0 || !namedServices[service] {
		return start + s.names.named(s.template.IDPrefix+id)
	}
	name := s.names.text(asText(given))
	if service == "secretsmanager" {
		name += "-??????"
	}
	if strings.HasSuffix(start, "/") {
		name = strings.TrimPrefix(name, "/")
	}
	return start + name
}

// namedServices end an ARN with the name that a template gives, where many others have an id.
var namedServices = map[string]bool{
	"athena": true, "backup": true, "cloudtrail": true, "cloudwatch": true, "codecommit": true, "ecs": true,
	"eks": true, "es": true, "events": true, "firehose": true, "glue": true, "logs": true, "rds": true,
	"sagemaker": true, "secretsmanager": true, "ssm": true, "states": true,
}

// arnOfName returns the ARN for a text that names a resource of a type with an arnForm, or is an ARN already.
func (s *Stack) arnOfName(kind, name string) string {
	form := arnForms[kind]
	switch {
	case strings.HasPrefix(name, "arn:"):
		return name
	case form.service == "s3":
		return "arn:aws:s3:::" + name
	case form.service == "sqs":
		name = name[strings.LastIndex(name, "/")+1:] // of a URL
	}
	return strings.Join([]string{"arn", "aws", form.service, s.names.region, s.names.account, form.kind + name}, ":")
}

// meeting is how a pattern stands to a location.
type meeting struct {
	// isPlain says that it matches some of the ARNs, and isAlias that it matches another spelling.
	isPlain, isAlias bool
	// symbols are set if it does neither, but would for some of their values.
	symbols []*cfn.Symbol
}

func asARN(text string) glob.Pattern { return glob.Parse(text).AsARN() }

func (s *Stack) meet(pattern string, at location) meeting {
	if m := s.meetAsNamed(pattern, at); m.isPossible() {
		return m
	}
	patterns, ofPattern := s.names.variants(pattern)
	arns, ofLocation := s.names.variants(at.arns...)
	symbols := cfn.AddSymbols(ofPattern, ofLocation...)
	at.arns = arns
	if symbols != nil {
		for _, each := range patterns {
			if m := s.meetAsNamed(each, at); m.isPossible() {
				return meeting{symbols: cfn.AddSymbols(symbols, m.symbols...)}
			}
		}
	}
	return meeting{}
}

func (m meeting) isPossible() bool { return m.isPlain || m.isAlias || m.symbols != nil }

// meetAsNamed takes a name that a condition decides for one of its own.
func (s *Stack) meetAsNamed(pattern string, at location) meeting {
	meets := func(arn string) bool { return arn == pattern || asARN(pattern).Meets(asARN(arn)) }
	if slices.ContainsFunc(at.arns, meets) {
		return meeting{isPlain: true}
	}
	if slices.ContainsFunc(at.aliases, meets) {
		return meeting{isAlias: true}
	}
	for _, arn := range slices.Concat(at.arns, at.aliases) {
		// What AWS generates for one resource is not what it generates for another.
		if s.hasGenerated(pattern) && (at.id != "" || s.hasGenerated(arn)) {
			continue
		}
		left, ofLeft := s.loosely(pattern, true)
		right, ofRight := s.loosely(arn, false)
		if len(ofLeft)+len(ofRight) > 0 && left.Meets(right) {
			isShared := func(symbol *cfn.Symbol) bool {
				return slices.Contains(ofLeft, symbol) && slices.Contains(ofRight, symbol)
			}
			if symbols := slices.DeleteFunc(slices.Concat(ofLeft, ofRight), isShared); len(symbols) > 0 {
				return meeting{symbols: symbols}
			}
		}
	}
	return meeting{}
}

func (s *Stack) hasGenerated(text string) bool {
	return slices.ContainsFunc(s.names.standInsOf(text), func(digits string) bool {
		return s.names.shown[digits].symbol.Class == cfn.Generated
	})
}

// loosely returns a pattern for all that an ARN can turn out to be, and the symbols on which that depends.
// A generated id counts only withIDs, since no one can write into a policy the id that a new resource will get.
func (s *Stack) loosely(arn string, withIDs bool) (pattern glob.Pattern, symbols []*cfn.Symbol) {
	for _, digits := range s.names.standInsOf(arn) {
		id := strings.TrimPrefix(s.names.shown[digits].symbol.Name, s.template.IDPrefix)
		form, hasForm := arnForms[s.typeOf(id)]
		if s.names.shown[digits].symbol.Class != cfn.Generated || !hasForm || form.service == "kms" {
			continue
		}
		name := "the generated name of " + id
		made := s.names.standIn(name, &cfn.Symbol{Key: name, Name: name, Class: cfn.Label})
		if !strings.Contains(arn, "-"+path.Base(id)+"-"+digits) {
			made = s.names.startOfName(id) + made
		}
		if form.service == "s3" {
			made = strings.ToLower(made)
		}
		arn = strings.ReplaceAll(arn, digits, made)
	}
	for _, digits := range s.names.standInsOf(arn) {
		symbol := s.names.shown[digits].symbol
		if symbol.Class == cfn.Generated && !withIDs {
			continue
		}
		before, after, _ := strings.Cut(arn, digits)
		set := glob.InName
		if symbol.Class == cfn.Generated || pattern == nil && before == "" {
			set = glob.Any
		}
		pattern = slices.Concat(pattern, glob.Parse(before), glob.Many(set))
		symbols, arn = append(symbols, symbol), after
	}
	return append(pattern, glob.Parse(arn)...).AsARN(), symbols
}

// respelled returns a statement that names a location by its own ARNs wherever it names it in another way, or nil if
// it is about other resources. isLarge says what to make of an entry that only may name it.
func (s *Stack) respelled(written *statement, at location, isLarge bool) *statement {
	if at.arns == nil || written.resources.negated {
		return written
	}
	var all meeting
	for _, resource := range written.resources.entries {
		if resource.text == "*" {
			return written
		}
		m := s.meet(policyVariable.ReplaceAllString(resource.text, "*"), at)
		all = meeting{all.isPlain || m.isPlain, all.isAlias || m.isAlias, cfn.AddSymbols(all.symbols, m.symbols...)}
	}
	if !all.isAlias && all.symbols == nil {
		if !all.isPlain {
			return nil
		}
		return written
	}
	edited := written.edited()
	if all.isAlias || isLarge {
		edited.resources.entries = slices.Concat(written.resources.entries, entriesOf(at.arns...))
	}
	if !all.isAlias {
		edited.unknowns.add(unknowns{symbols: all.symbols})
	}
	return edited
}
