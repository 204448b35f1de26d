package access_test

import (
	"testing"

	"github.com/cfngate/cfngate/internal/cfn/access"
	"github.com/cfngate/cfngate/internal/cfn/parse"
	"github.com/cfngate/cfngate/internal/cfn/symbolic"
)

// readerOf returns the role R, which reads a bucket that is named by some properties.
func readerOf(properties string) string {
	return resource("B", "S3::Bucket", properties) + roleR(own(may("s3:GetObject", `!Sub "${B.Arn}/*"`)))
}

func TestAnUnknownNameMayBeAForbiddenOne(t *testing.T) {
	t.Parallel()
	ask := func(s *access.Stack, pc *symbolic.PathCondition, id string) []access.Grant {
		grants, err := s.Allows(pc, id, []string{"s3:GetObject"}, []string{objects})
		if err != nil {
			t.Error(err)
		}
		return grants
	}
	shares := func(name string) string {
		return resource("R", "S3::BucketPolicy", "Bucket: !Sub '"+name+"'",
			documentOf(may("s3:*", `!Sub "arn:aws:s3:::`+name+`/*"`, partner)))
	}
	check(t, ask, "@", map[string][]string{
		"yes": {readerOf("BucketName: data"), shares("data")},
		"no": {
			readerOf(""), readerOf("BucketName: !If [Maybe, logs, other]"), readerOf("BucketName: " + perhaps("logs")),
			shares("logs-${Text}"),
		},
		"unknown": {readerOf("BucketName: !If [Maybe, data, other]"), shares("${Text}")},
	})
}

func TestAnUnknownNameIsFoundAfterDigits(t *testing.T) {
	t.Parallel()
	ask := func(s *access.Stack, pc *symbolic.PathCondition, id string) []access.Grant {
		grants, err := s.Allows(pc, id, []string{"s3:GetObject"}, []string{"arn:aws:s3:::pay2019-x/*"})
		if err != nil {
			t.Error(err)
		}
		return grants
	}
	check(t, ask, roleR(own(may("s3:GetObject", `!Sub "arn:aws:s3:::@/*"`))), map[string][]string{
		"no":      {"pay3${Name}"},
		"unknown": {"pay${Name}", "pay2${Name}", "pay2019${Name}"},
	})
}

func TestAnUnknownNameMayBeOneThatTheMaximumDenies(t *testing.T) {
	t.Parallel()
	maximum, err := parse.Document([]byte(statements(may("s3:*", "*"), mayNot("s3:*", "arn:aws:s3:::1111*"))))
	if err != nil {
		t.Fatal(err)
	}
	ask := func(s *access.Stack, pc *symbolic.PathCondition, id string) []access.Grant {
		grants, err := s.Exceeds(pc, id, maximum)
		if err != nil {
			t.Error(err)
		}
		return grants
	}
	check(t, ask, "@", map[string][]string{
		"no":      {readerOf(""), readerOf(`BucketName: !Sub "logs-${Digits}"`)},
		"unknown": {readerOf(`BucketName: !Sub "${Digits}-logs"`)},
	})
}

func TestWhoMayReadABucketThatAConditionNames(t *testing.T) {
	t.Parallel()
	for names, want := range map[string]int{"data, other": 1, "logs, other": 0} {
		s := access.NewStack(resolve(t, readerOf("BucketName: !If [Maybe, "+names+"]")), nil)
		if got := s.Who("s3:GetObject", access.TargetARN("arn:aws:s3:::data")); len(got) != want {
			t.Errorf("%s: got %+v", names, got)
		}
	}
}
