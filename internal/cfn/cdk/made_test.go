package cdk_test

import (
	"testing"

	"github.com/cfngate/cfngate/internal/cfn/cdk"
	"github.com/cfngate/cfngate/internal/cfn/parse"
	"github.com/cfngate/cfngate/internal/cfn/stack"
)

func TestABucketOfTheParentStackIsOutOfSight(t *testing.T) {
	t.Parallel()
	const parent = `Resources:
  Bucket: {Type: AWS::S3::Bucket}
  Child: {Type: AWS::CloudFormation::Stack, Properties: {TemplateURL: child.yaml, Parameters: {Name: !Ref Bucket}}}`
	const child = `Parameters: {Name: {Type: String}}
Resources:
  Bucket: {Type: AWS::S3::Bucket}
  Theirs: {Type: Custom::S3BucketNotifications, Properties: {BucketName: !Ref Name}}
  Ours: {Type: Custom::S3BucketNotifications, Properties: {BucketName: !Ref Bucket}}`
	template, err := parse.Document([]byte(parent))
	if err != nil {
		t.Fatal(err)
	}
	read := func(string) ([]byte, error) { return []byte(child), nil }
	root, err := stack.Resolve(template, stack.Inputs{File: "parent.yaml", Read: read})
	if err != nil {
		t.Fatal(err)
	}
	resources := root.Children[0].Root.Get("Resources")
	for id, completes := range map[string]string{"Theirs": "", "Ours": "Bucket"} {
		made := cdk.NewReader(resources, nil).Read(id, resources.Get(id))
		if made.Completes != completes || (made.Rest != nil) != (completes == "") {
			t.Errorf("%s: got %+v, want it to complete %q", id, made, completes)
		}
	}
}
