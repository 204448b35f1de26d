// Package kmskey signs bundles with an ed25519 key that never leaves AWS KMS.
package kmskey

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"crypto/x509"
	"fmt"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/arn"
	"github.com/aws/aws-sdk-go-v2/service/kms"
	"github.com/aws/aws-sdk-go-v2/service/kms/types"

	"github.com/cfngate/cfngate/bundles"
	"github.com/cfngate/cfngate/internal/aws/account"
)

// Open reads the public half of a key that is named by its id, alias or ARN. The key signs only while ctx lasts.
func Open(ctx context.Context, id string) (bundles.RemoteKey, error) {
	settings, err := account.PatientSettings()
	if err != nil {
		return bundles.RemoteKey{}, err
	}
	named, _ := arn.Parse(id) // an id or an alias has no Region
	settings.Region = cmp.Or(named.Region, settings.Region)
	client := kms.NewFromConfig(settings)
	described, err := client.GetPublicKey(ctx, &kms.GetPublicKeyInput{KeyId: &id})
	if err != nil {
		return bundles.RemoteKey{}, fmt.Errorf("kms:GetPublicKey of %s: %w", id, account.WithoutDetail(err))
	}
	parsed, _ := x509.ParsePKIXPublicKey(described.PublicKey)
	public, isEd25519 := parsed.(ed25519.PublicKey)
	if !isEd25519 {
		return bundles.RemoteKey{}, fmt.Errorf("%s has the key spec %s, and bundles need %s",
			id, described.KeySpec, types.KeySpecEccNistEdwards25519)
	}
	sign := func(message []byte) ([]byte, error) {
		signed, err := client.Sign(ctx, &kms.SignInput{
			KeyId:            aws.String(cmp.Or(aws.ToString(described.KeyId), id)), // an alias may have moved
			Message:          message,
			MessageType:      types.MessageTypeRaw,
			SigningAlgorithm: types.SigningAlgorithmSpecEd25519Sha512,
		})
		if err != nil {
			return nil, fmt.Errorf("kms:Sign with %s: %w", id, account.WithoutDetail(err))
		}
		return signed.Signature, nil
	}
	return bundles.RemoteKey{Public: public, Sign: sign}, nil
}
