package replay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"

	"github.com/cfngate/cfngate/internal/aws/account"
	"github.com/cfngate/cfngate/internal/aws/decisionlog"
)

// objectsAt calls found for each object under s3://BUCKET/PREFIX that is recent enough to matter.
func (r *run) objectsAt(ctx context.Context, address string, found func(log)) error {
	bucket, prefix, _ := strings.Cut(strings.TrimPrefix(address, "s3://"), "/")
	if bucket == "" {
		return errors.New("name a bucket, as in s3://BUCKET/records/")
	}
	client, err := clientFor(ctx, bucket, prefix, r.BucketOwner)
	if err != nil {
		return err
	}
	listing := &s3.ListObjectsV2Input{Bucket: &bucket, Prefix: &prefix}
	for pages := s3.NewListObjectsV2Paginator(client, listing); pages.HasMorePages(); {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return fmt.Errorf("ListObjectsV2: %w", account.WithoutDetail(err))
		}
		for _, object := range page.Contents {
			// An object holds nothing that is newer than itself.
			if object.LastModified != nil && object.LastModified.Before(r.Since) {
				continue
			}
			key := aws.ToString(object.Key)
			open := func(ctx context.Context) (io.ReadCloser, error) {
				reply, err := client.GetObject(ctx, &s3.GetObjectInput{Bucket: &bucket, Key: &key})
				if err != nil {
					return nil, fmt.Errorf("GetObject: %w", account.WithoutDetail(err))
				}
				return reply.Body, nil
			}
			found(log{name: "s3://" + bucket + "/" + key, account: decisionlog.AccountOf(key), open: open})
		}
	}
	return nil
}

// clientFor returns a client in the bucket's own Region, which S3 names when it is asked in another.
func clientFor(ctx context.Context, bucket, prefix, owner string) (*s3.Client, error) {
	settings, err := account.SettingsInAnyRegion()
	if err != nil {
		return nil, err
	}
	probe := &s3.ListObjectsV2Input{Bucket: &bucket, Prefix: &prefix, MaxKeys: aws.Int32(1)}
	_, err = account.S3(settings, owner).ListObjectsV2(ctx, probe)
	settings.Region = cmp.Or(account.BucketRegion(err), settings.Region)
	return account.S3(settings, owner), nil
}
