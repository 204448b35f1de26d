package deploy

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	s3types "github.com/aws/aws-sdk-go-v2/service/s3/types"

	"github.com/cfngate/cfngate/internal/aws/account"
	"github.com/cfngate/cfngate/internal/aws/lambdazip"
	"github.com/cfngate/cfngate/internal/aws/published"
)

const (
	// artifactsFolder is where template.yaml has the function look for bundles.
	artifactsFolder = published.DefaultPrefix + "/"
	recordsFolder   = "records/"
)

// bucket is an S3 bucket that the caller's account owns.
type bucket struct {
	client       *s3.Client
	name, region string
}

func (s *Session) bucket(name, region string) bucket {
	settings := s.config
	settings.Region = region
	return bucket{account.S3(settings, s.account), name, region}
}

func (b bucket) store() published.Store {
	return published.Store{Client: b.client, Bucket: b.name, Prefix: artifactsFolder}
}

func (b bucket) url(key string) string { return "s3://" + b.name + "/" + key }

func codeKey(zip []byte) string {
	return fmt.Sprintf("%scode/%x.zip", artifactsFolder, sha256.Sum256(zip))
}

func (b bucket) has(ctx context.Context, key string) (bool, error) {
	_, err := b.client.HeadObject(ctx, &s3.HeadObjectInput{Bucket: &b.name, Key: &key})
	if hasCode(err, "NotFound") {
		return false, nil
	}
	return err == nil, failed("look for "+b.url(key), err)
}

func (b bucket) putCode(ctx context.Context, zip []byte) error {
	key := codeKey(zip)
	_, err := b.client.PutObject(ctx, &s3.PutObjectInput{
		Bucket:      &b.name,
		Key:         &key,
		Body:        bytes.NewReader(zip),
		ContentType: new("application/zip"),
	})
	return failed("write "+b.url(key), err)
}

func (b bucket) getCode(ctx context.Context, key string) ([]byte, error) {
	object, err := b.client.GetObject(ctx, &s3.GetObjectInput{Bucket: &b.name, Key: &key})
	if err != nil {
		return nil, failed("read "+b.url(key), err)
	}
	defer func() { _ = object.Body.Close() }()
	zip, err := io.ReadAll(io.LimitReader(object.Body, lambdazip.MaxBytes))
	if err == nil && codeKey(zip) != key {
		return nil, fmt.Errorf("%s does not have the hash in its name; upload the function again with --function",
			b.url(key))
	}
	return zip, failed("read "+b.url(key), err)
}

// empty deletes every version of every object in the folder, a page at a time, and returns how many it deleted.
func (b bucket) empty(ctx context.Context, folder string) (int, error) {
	deleted := 0
	for {
		// Always the first page, since a marker could name a version that has just been deleted.
		page, err := b.client.ListObjectVersions(ctx, &s3.ListObjectVersionsInput{Bucket: &b.name, Prefix: &folder})
		if hasCode(err, "NoSuchBucket") {
			return deleted, nil
		} else if err != nil {
			return deleted, failed("list "+b.url(folder), err)
		}
		var objects []s3types.ObjectIdentifier
		for _, version := range page.Versions {
			objects = append(objects, s3types.ObjectIdentifier{Key: version.Key, VersionId: version.VersionId})
		}
		for _, marker := range page.DeleteMarkers {
			objects = append(objects, s3types.ObjectIdentifier{Key: marker.Key, VersionId: marker.VersionId})
		}
		if len(objects) == 0 {
			return deleted, nil
		}
		reply, err := b.client.DeleteObjects(ctx, &s3.DeleteObjectsInput{
			Bucket: &b.name,
			Delete: &s3types.Delete{Objects: objects, Quiet: new(true)},
		})
		if err != nil {
			return deleted, failed("empty "+b.url(folder), err)
		}
		// S3 answers 200 even if it deleted none of them.
		if len(reply.Errors) > 0 {
			first := reply.Errors[0]
			url := b.url(aws.ToString(first.Key))
			code := aws.ToString(first.Code)
			return deleted, fmt.Errorf("cannot delete %s: %s: %s", url, code, aws.ToString(first.Message))
		}
		deleted += len(objects)
	}
}
