package fix

import (
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/cdk"
	"github.com/cfngate/cfngate/internal/cfn/parse"
	"github.com/cfngate/cfngate/internal/cli/source"
)

// outputFolders are where tools put the templates that they make.
var outputFolders = map[string]string{
	"cdk.out": "the CDK", ".aws-sam": "the SAM CLI", ".serverless": "the Serverless Framework",
}

// notice matches a comment at the top of a file that says that it is generated.
var notice = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(
		`(?i)\A(?:\s*(?:#|//|---).*\n)*?\s*(?:#|//).*(?:do not (?:edit|modify)|auto-?generated|@generated)`)
})

// generatorOf names the tool that writes a template, and would overwrite an edit. It is empty if none does.
func generatorOf(name string, content []byte, template *cfn.Node) string {
	for folder := range strings.SplitSeq(filepath.ToSlash(source.RealPath(name)), "/") {
		if outputFolders[folder] != "" {
			return outputFolders[folder]
		}
	}
	for _, resource := range template.Get("Resources").Entries() {
		switch {
		case cdk.PathOf(resource.Value) != "", resource.Value.Get("Type").Scalar() == "AWS::CDK::Metadata":
			return outputFolders["cdk.out"]
		case resource.Value.Get("Metadata").Get("SamResourceId") != nil:
			return outputFolders[".aws-sam"]
		case resource.Key == "ServerlessDeploymentBucket":
			return outputFolders[".serverless"]
		}
	}
	switch {
	case template.Get("Rules").Get("CheckBootstrapVersion") != nil:
		return outputFolders["cdk.out"]
	case notice().Match(parse.Text(content)):
		return "a generator"
	default:
		return ""
	}
}
