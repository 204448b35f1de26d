package lint_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/cfngate/cfngate/internal/engine/lint"
)

func TestOnlyANearMissOfATypeIsWarnedOf(t *testing.T) {
	t.Parallel()
	for text, suggested := range map[string]string{
		"AWS::S3::Buckett":          "AWS::S3::Bucket",
		"AWS:SQS:Queue":             "AWS::SQS::Queue",
		"AWS::S3::Bucket":           "",
		"AWS::Unreleased::Teleport": "",
		"Custom::Bucket":            "",
		"AWS::ApiGatewayV3::Api":    "",
		"aws:sqs:queue":             "",
		"":                          "",
	} {
		warning := lint.ResourceType(text, nil)
		if ok := warning != nil; ok != (suggested != "") ||
			ok && !strings.Contains(warning.Message, strconv.Quote(suggested)) {
			t.Errorf("%q: got %v", text, warning)
		}
	}
}
