package access

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/symbolic"
)

// names writes unknown texts as plain ones. Each symbol becomes a stand-in of twelve digits, which is as good an
// account as it is a name, and is the same wherever the symbol stands.
type names struct {
	stack           *Stack
	region, account string
	// unknownAccount is the stack's account, if that is not known.
	unknownAccount *cfn.Symbol
	// shown holds what each stand-in stands for.
	shown map[string]*standIn
}

type standIn struct {
	symbol *cfn.Symbol
	// wholes are the longer texts that are made around it, such as an ARN, with what a reader is shown for each.
	wholes map[string]string
	// choice is set where a condition decides the name of a resource. name is what is written for it meanwhile.
	choice *cfn.Node
	name   string
}

func newNames(stack *Stack) *names {
	identity := stack.template.Identity
	n := &names{stack: stack, shown: map[string]*standIn{}}
	n.account = cmp.Or(n.text(identity.Get("Account")), n.named("AWS::AccountId"))
	n.region = cmp.Or(n.text(identity.Get("Region")), n.named("AWS::Region"))
	if symbols := identity.Get("Account").Symbols(); symbols != nil {
		n.unknownAccount = symbols[0]
	}
	return n
}

// standInLength is that of an account id. Each stand-in starts with a 9.
const standInLength = 12

// hashOf is the same in every run, so that examples are too.
func hashOf(text string) uint64 {
	hash := fnv.New64a()
	hash.Write([]byte(text))
	return hash.Sum64()
}

func (n *names) standIn(key string, symbol *cfn.Symbol) string {
	text := fmt.Sprintf("9%011d", hashOf(key)%1e11)
	if n.shown[text] == nil {
		n.shown[text] = &standIn{symbol: symbol, wholes: map[string]string{}}
	}
	return text
}

// named returns a stand-in for something that has a name but no symbol.
func (n *names) named(name string) string {
	return n.standIn(name, &cfn.Symbol{Key: name, Name: name, Class: cfn.Generated})
}

// text takes each symbol in a value for a name.
func (n *names) text(value *cfn.Node) string {
	return n.textWith(value, func(*cfn.Symbol) bool { return false })
}

// textWith writes a wildcard for the symbols that isWild picks, and takes the others for names.
func (n *names) textWith(value *cfn.Node, isWild func(*cfn.Symbol) bool) string {
	var text string
	for _, part := range value.TextParts() {
		text += part.Text
		switch symbol := part.Symbol; {
		case symbol == nil, symbol.Class == cfn.Suffix: // the rest of the partition's name
		case symbol.Name == "AWS::URLSuffix":
			text += "amazonaws.com"
		case symbol.Class == cfn.Generated:
			text = n.withGenerated(text, symbol)
		case isWild(symbol):
			text += "*"
		default:
			text += n.standIn(symbol.Key, symbol)
		}
	}
	return inMainPartition(text)
}

// inMainPartition moves an ARN to the partition aws, since a policy only ever meets the ARNs of one.
func inMainPartition(text string) string {
	if !strings.HasPrefix(text, "arn:aws-") {
		return text
	}
	return otherPartition.ReplaceAllString(text, "arn:aws:")
}

var otherPartition = regexp.MustCompile(`^arn:aws-[a-z-]+:`)

// withGenerated appends an id or the end of an ARN, spelled as any other way of naming that resource would spell it.
func (n *names) withGenerated(text string, symbol *cfn.Symbol) string {
	id, isHere := strings.CutPrefix(symbol.Resource, n.stack.template.IDPrefix)
	isHere = isHere && n.stack.Has(id)
	kind := n.stack.typeOf(id)
	form, hasForm := arnForms[kind]
	attribute, isAttribute := strings.CutPrefix(symbol.Name, path.Base(id)+".")
	isRef := !isAttribute
	start := strings.LastIndex(text, "arn:aws")
	switch {
	case isHere && hasForm && (isRef && form.isRef || attribute == "Arn" || attribute == form.attribute):
		if start < 0 || !form.isRef && strings.Count(text[start:], ":") > arnColons {
			start = len(text)
		}
		return text[:start] + n.arn(id)
	case isHere && hasForm && (isRef && !form.refIsOther || attribute == form.name):
		return text + n.name(id)
	case start >= 0 && strings.HasSuffix(strings.ToLower(symbol.Name), "arn"):
		return text[:start] + n.otherARN(text[start:], symbol)
	default:
		return text + n.standIn(symbol.Key, symbol)
	}
}

const (
	regionSegment  = 3
	accountSegment = 4
	// arnColons is how many colons come before the resource part of an ARN.
	arnColons = 5
)

// otherARN completes an ARN of which only the start is known.
func (n *names) otherARN(start string, symbol *cfn.Symbol) string {
	name := n.standIn(symbol.Key, symbol)
	segments := strings.Split(strings.TrimSuffix(start, ":"), ":")
	rest := []string{"arn", "aws", name, n.region, n.account}
	if len(segments) > len(rest) {
		return start + name
	}
	arn := strings.Join(append(segments, rest[len(segments):]...), ":") + ":" + name
	n.shown[name].wholes[arn] = symbol.Name
	return arn
}

// arnForm says how the ARN of a type is made.
type arnForm struct {
	service, kind string
	// name is the property that names the resource, and attribute gives its ARN if that is not called Arn.
	name, attribute string
	// isRef is set where Ref gives the ARN, and refIsOther where it gives neither that nor the name.
	isRef, refIsOther bool
}

var arnForms = map[string]arnForm{
	roleType:                     {service: "iam", kind: "role/", name: "RoleName"},
	userType:                     {service: "iam", kind: "user/", name: "UserName"},
	groupType:                    {service: "iam", kind: "group/", name: "GroupName"},
	managedPolicyType:            {"iam", "policy/", "ManagedPolicyName", "PolicyArn", true, false},
	"AWS::IAM::OIDCProvider":     {service: "iam", kind: "oidc-provider/", name: "Url", isRef: true},
	"AWS::IAM::SAMLProvider":     {service: "iam", kind: "saml-provider/", name: "Name", isRef: true},
	"AWS::S3::Bucket":            {service: "s3", name: "BucketName"},
	"AWS::SQS::Queue":            {service: "sqs", name: "QueueName", refIsOther: true},
	"AWS::SNS::Topic":            {service: "sns", name: "TopicName", attribute: "TopicArn", isRef: true},
	"AWS::KMS::Key":              {service: "kms", kind: "key/", name: "KeyId"},
	"AWS::DynamoDB::Table":       {service: "dynamodb", kind: "table/", name: "TableName"},
	"AWS::Kinesis::Stream":       {service: "kinesis", kind: "stream/", name: "Name"},
	"AWS::ECR::Repository":       {service: "ecr", kind: "repository/", name: "RepositoryName"},
	"AWS::Lambda::Function":      {service: "lambda", kind: "function:", name: "FunctionName"},
	"AWS::CodeBuild::Project":    {service: "codebuild", kind: "project/", name: "Name"},
	"AWS::Glue::Job":             {service: "glue", kind: "job/", name: "Name"},
	"AWS::Events::EventBus":      {service: "events", kind: "event-bus/", name: "Name"},
	"AWS::DynamoDB::GlobalTable": {service: "dynamodb", kind: "table/", name: "TableName"},
}

// name returns the physical name of a resource that has an arnForm.
func (n *names) name(id string) string {
	form := arnForms[n.stack.typeOf(id)]
	given := n.stack.property(id, form.name)
	if given.Is(cfn.String) || given.WillBe(cfn.String) && !given.IsChoice() {
		return strings.TrimPrefix(n.text(given), "https://")
	}
	name := n.named(n.stack.template.IDPrefix + id)
	made := n.shown[name]
	if form.service == "iam" || form.service == "lambda" {
		// Policies rely on this form, as in role/${AWS::StackName}-*.
		name = n.startOfName(id) + name
		made.wholes[name] = id
	}
	if given.IsChoice() {
		made.choice, made.name = given, name
	}
	return name
}

// pseudoPatterns match the values of the pseudo parameters that have a fixed shape.
var pseudoPatterns = map[string]string{"AWS::AccountId": "????????????", "AWS::Region": "??-*-?"}

// possibilities returns patterns for all that a text can turn out to be, and the unknowns on which that depends.
// What CloudFormation makes up stays as it is, since no one can write it beforehand.
func (n *names) possibilities(text string) (patterns []string, symbols []*cfn.Symbol) {
	patterns, symbols = n.variants(text)
	for i, pattern := range patterns {
		for _, digits := range n.standInsOf(pattern) {
			if symbol := n.shown[digits].symbol; symbol.Class != cfn.Generated {
				symbols = cfn.AddSymbols(symbols, symbol)
				patterns[i] = strings.ReplaceAll(patterns[i], digits, cmp.Or(pseudoPatterns[symbol.Name], "*"))
			}
		}
	}
	return patterns, symbols
}

// variants returns some texts, and then each again for every name that a condition can give a resource in it.
func (n *names) variants(texts ...string) (all []string, symbols []*cfn.Symbol) {
	all = slices.Clone(texts)
	for _, text := range texts {
		for _, digits := range n.standInsOf(text) {
			if each := n.shown[digits]; each.choice != nil {
				symbols = cfn.AddSymbols(symbols, each.choice.Symbols()...)
				for _, option := range optionsOf(each.choice) {
					all = append(all, strings.ReplaceAll(text, each.name, n.text(option)))
				}
			}
		}
	}
	return all, symbols
}

// optionsOf lists the values that a node can come to, if it is there at all.
func optionsOf(node *cfn.Node) (values []*cfn.Node) {
	switch {
	case node.IsChoice():
		for _, option := range node.Symbolic.Options {
			values = append(values, optionsOf(option)...)
		}
	case !node.IsAbsent():
		values = append(values, node)
	}
	return values
}

// startOfName returns what CloudFormation puts before the random part of a name that it makes up.
func (n *names) startOfName(id string) string {
	identity := cmp.Or(n.stack.template.Nested[path.Dir(id)], n.stack.template.Identity)
	return n.text(identity.Get("Name")) + "-" + path.Base(id) + "-"
}

// arn returns that of a resource that has an arnForm.
func (n *names) arn(id string) string {
	form := arnForms[n.stack.typeOf(id)]
	region, account, folder := n.region, n.account, ""
	switch form.service {
	case "s3":
		region, account = "", ""
	case "iam":
		region = ""
		if given := n.stack.property(id, "Path"); given != nil && !given.IsChoice() {
			folder = strings.TrimPrefix(n.text(given), "/")
		}
	}
	resource := form.kind + folder + n.name(id)
	return strings.Join([]string{"arn", "aws", form.service, region, account, resource}, ":")
}

// anyName stands for the name of a resource that no policy has in mind, since only a wildcard matches it.
var anyName = strings.Repeat("\ue002", 24)

var twelveDigits = regexp.MustCompile(`\d{12}`)

// standInsOf lists the stand-ins in a text. One may follow other digits, as in ec2${Name}.
func (n *names) standInsOf(text string) (found []string) {
	for at := 0; at+standInLength <= len(text); at++ {
		if digits := text[at : at+standInLength]; digits[0] == '9' && n.shown[digits] != nil {
			found = append(found, digits)
			at += standInLength - 1
		}
	}
	return found
}

// withPlainRegion puts a word for each stand-in in the Region of an ARN, where its digits would pass for an account.
// One that may be meant for an account stays, since a wildcard before it may span two segments.
func (n *names) withPlainRegion(arn string) string {
	segments := strings.Split(arn, ":")
	if len(segments) <= regionSegment || segments[0] != "arn" {
		return arn
	}
	for _, digits := range n.standInsOf(segments[regionSegment]) {
		symbol := n.shown[digits].symbol
		before, _, _ := strings.Cut(arn, digits)
		followsSpan := len(segments) <= arnColons && strings.Contains(before, "*") && symbol.Class == cfn.AnyText
		if digits != n.account && !followsSpan && symbolic.MayMatch(valueOf(symbol), `\D`) {
			segments[regionSegment] = strings.ReplaceAll(segments[regionSegment], digits, "region")
		}
	}
	return strings.Join(segments, ":")
}

// display puts the names of symbols in the place of their stand-ins.
func (n *names) display(text string) string {
	var replacements [][2]string
	for _, digits := range n.standInsOf(text) {
		replacements = append(replacements, [2]string{digits, n.shown[digits].symbol.Name})
		for whole, name := range n.shown[digits].wholes {
			replacements = append(replacements, [2]string{whole, name})
		}
	}
	slices.SortFunc(replacements, func(a, b [2]string) int {
		return cmp.Or(len(b[0])-len(a[0]), strings.Compare(a[0], b[0]))
	})
	for _, each := range replacements {
		text = strings.ReplaceAll(text, each[0], "<"+each[1]+">")
	}
	return strings.ReplaceAll(text, anyName, "<any>")
}
