package cdk_test

import (
	"testing"

	"github.com/cfngate/cfngate/internal/cfn/cdk"
	"github.com/cfngate/cfngate/internal/cfn/parse"
	"github.com/cfngate/cfngate/internal/cfn/stack"
)

func TestAResourceOfTheParentStackIsOutOfSight(t *testing.T) {
	t.Parallel()
	const parent = `Resources:
  Bucket: {Type: AWS::S3::Bucket}
  Domain: {Type: AWS::OpenSearchService::Domain}
  Child:
    Type: AWS::CloudFormation::Stack
    Properties: {TemplateURL: child.yaml, Parameters: {Name: !Ref Bucket, Search: !Ref Domain}}`
	const child = `Parameters: {Name: {Type: String}, Search: {Type: String}}
Resources:
  Domain: {Type: AWS::OpenSearchService::Domain}
  TheirPolicy:
    Type: Custom::OpenSearchAccessPolicy
    Properties: {Create: !Sub '{"action": "updateDomainConfig", "parameters": {"DomainName": "${Search}"}}'}
  OurPolicy:
    Type: Custom::OpenSearchAccessPolicy
    Properties: {Create: !Sub '{"action": "updateDomainConfig", "parameters": {"DomainName": "${Domain}"}}'}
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
	want := map[string]string{"Theirs": "", "Ours": "Bucket", "TheirPolicy": "", "OurPolicy": "Domain"}
	for id, completes := range want {
		made := cdk.NewReader(resources, root.Children[0].IDPrefix(), nil).Read(id, resources.Get(id))
		if made.Completes != completes || (made.Rest != nil) != (completes == "") {
			t.Errorf("%s: got %+v, want it to complete %q", id, made, completes)
		}
	}
}
