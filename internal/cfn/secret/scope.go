package secret

import (
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
	"github.com/cfngate/cfngate/internal/cfn/schema"
)

// scope is what a walk knows about the surroundings of a value.
type scope struct {
	// key is the nearest key above the value that names no function.
	key    string
	shape  *schema.Shape
	secret bool
	// secretPlace is set when a value would be secret there even if nothing NoEcho had gone into it.
	secretPlace bool
	// throughout is set when everything below is secret, whatever its key.
	throughout bool
	// credential tells a secret by name or by NoEcho from one that is only write-only.
	credential bool
	// guess is set when only a name that suggests a secret makes it one.
	guess bool
	// listed is set when the schema names the key.
	listed bool
	// inLocation is set for the parts of a property such as BodyS3Location.
	inLocation bool
	// passesOn is set within a resource that gives parameters to another template, and passedOn within those.
	passesOn, passedOn bool
	// These say that the value is within a resource's properties, its tags, a policy's statement,
	// an Fn::Sub or an Fn::Join.
	inProperties, tag, statement, sub, joined bool

	// tagKey is the key of the tag whose value this is.
	tagKey string
	// unmarked says that any value may be a NoEcho one, with nothing to show it.
	unmarked bool
	// resolved says that no key names a function.
	resolved bool

	// resource is the logical ID of the resource that holds the value, if one does.
	resource string
	// holder is the string whose text holds the value, if one does, and decoded says that it does so in base64.
	holder  *cfn.Node
	decoded bool

	// schemas and firstRelease stay the same throughout a walk. Only FirstRelease sets the latter.
	schemas      schema.Set
	firstRelease bool
	// shadowedRead holds the mappings whose shadowed values have been read. Without it, a walk leaves those out.
	shadowedRead map[*cfn.Origin]bool
}

// naming says how strongly a name tells of a secret. A name that the schema lists is taken at its word.
func (in scope) naming(name string) naming {
	told := namingOf(name)
	if told != says && (in.firstRelease || told == mentions && in.shape.Lists(name)) {
		return silent
	}
	return told
}

// guessed returns the scope of a value whose name suggests a secret.
func (in scope) guessed() scope {
	in.secret = true
	in.credential = true
	in.guess = true
	return in
}

// grade is that of a secret in the scope.
func (in scope) grade() grade {
	switch {
	case in.guess:
		return suggested
	case in.credential:
		return credential
	default:
		return writeOnly
	}
}

func (in scope) isSecret(scalar *cfn.Node) bool {
	switch {
	case scalar.Secret:
		return true
	case scalar.Kind == cfn.Bool:
		return false
	case scalar.Text == "arn:", scalar.Text == "arn:aws": // a secret's ARN starts as any other does
		return false
	case in.secret && in.credential, scalar.Kind != cfn.String:
		return in.secret
	default:
		mayBeSigned := in.shape.WriteOnly() && strings.Contains(scalar.Text, "?")
		return (in.secret || in.isWriteOnly() || mayBeSigned) && !isHarmless(scalar.Text, in)
	}
}

// locationKey matches the properties that say where code or a template is stored.
var locationKey = lazy(`^(S3(Bucket|Key|ObjectVersion)|TemplateU(RL|rl)|ImageUri|Bucket|ObjectVersion)$`)

// isWriteOnly leaves out locations, which are write-only because AWS keeps a copy of the content and not the address.
func (in scope) isWriteOnly() bool {
	if !in.shape.WriteOnly() {
		return false
	}
	return in.firstRelease || !in.listed || !in.inLocation && !locationKey().MatchString(in.key)
}

// after returns the scope of an item, which is a secret if the item before it ends with a name such as --password.
func (in scope) after(previous *cfn.Node, separator string, item *cfn.Node) scope {
	// Another flag, a shell expansion or white space is not that name's value.
	if !previous.Is(cfn.String) || strings.IndexAny(item.Scalar(), "-$`{ \n") == 0 {
		return in
	}
	told := in.naming(trailingName(previous.Text, separator))
	if told == silent {
		return in
	}
	next := in.guessed()
	next.guess = told != says && (in.guess || !in.secret)
	return next
}

// parentTypes give parameters to another template.
var parentTypes = []string{
	"AWS::CloudFormation::Stack", "AWS::CloudFormation::StackSet", "AWS::Serverless::Application",
}

// below returns the scope of a field that is no function's argument.
func (in scope) below(parent *cfn.Node, key string, value *cfn.Node) scope {
	next := in
	next.key = key
	next.shape = in.shape.Field(key)
	next.listed = in.shape.Lists(key)
	next.inLocation = strings.HasSuffix(in.key, "S3Location")
	next.tag = in.tag || in.listed && strings.HasSuffix(in.key, "Tags")
	next.tagKey = ""
	if next.tag && key == "Value" {
		next.tagKey = parent.Get("Key").Scalar()
	} else if next.tag && parent.Get("Value") == nil { // some types have a mapping of tags
		next.tagKey = key
	}
	next.statement = in.statement || key == "Statement"
	told := silent
	switch {
	case !in.firstRelease && !in.inProperties && slices.Contains(sections, in.key) && value.Kind != cfn.String:
		if in.holder == nil && (in.key == "Resources" || in.key == "Previous") {
			next.resource = key
		}
	case key == "Default" || key == "AllowedValues":
		told = in.naming(in.key)
		if IsNoEcho(parent) {
			told = says
		}
	case key == "Key" && value.IsScalar() && parent.Get("Value") != nil:
		// Inside a write-only property, a tag's key would have a word such as Name masked everywhere.
		next.shape = nil
	case key == "Properties" && parent.Get("Type").Is(cfn.String):
		next.shape = in.schemas.Properties(parent.Get("Type").Text)
		next.inProperties = true
		next.passesOn = slices.Contains(parentTypes, parent.Get("Type").Text)
	default:
		// An object may be called Secret without everything in it being one.
		if value.Kind != cfn.Map || intrinsic.IsCall(value) {
			told = in.fieldNaming(parent, key)
		}
	}
	// Which of another template's parameters are NoEcho cannot be told from here.
	next.passedOn = in.passedOn || in.passesOn && (key == "Parameters" || key == "ParameterOverrides")
	next.unmarked = in.unmarked || next.passedOn
	next.secret = told != silent
	next.credential = next.secret || in.credential && in.throughout
	next.guess = next.secret && told != says
	if in.throughout && in.credential {
		next.guess = in.guess && told != says
	}
	return next
}

// sections are those whose keys name a condition or the like, which says nothing of the values in it.
var sections = []string{"Conditions", "Rules", "Mappings", "Resources", "Previous"}

func (in scope) fieldNaming(parent *cfn.Node, key string) naming {
	if in.inProperties && !in.listed && isSecretGroup(in.key) {
		return says
	}
	told := in.naming(key)
	if strings.HasSuffix(key, "Value") || key == "value" {
		return max(told, in.labelNaming(parent))
	}
	return told
}

// labelKeys hold the name of a name-and-value pair.
var labelKeys = []string{"Name", "Key", "name", "key", "ParameterKey", "ParameterName", "OptionName"}

// labelNaming recognises {Name: DB_PASSWORD, Value: ...}, and an output called DbPassword.
func (in scope) labelNaming(pair *cfn.Node) naming {
	told := in.naming(in.key)
	if told != says && (in.listed || in.inProperties) {
		told = silent
	}
	for _, key := range labelKeys {
		label := pair.Get(key)
		if label == nil {
			continue
		}
		if sub, ok := intrinsic.SubArguments(label.Get(intrinsic.Sub)); ok {
			label = sub.Text
		}
		if parts := label.TextParts(); len(parts) > 0 {
			told = max(told, in.naming(parts[len(parts)-1].Text))
		}
	}
	return told
}
