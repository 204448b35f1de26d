package published_test

import (
	"bytes"
	"crypto/ed25519"
	"fmt"
	"testing"

	"github.com/cfngate/cfngate/internal/aws/published"
	"github.com/cfngate/cfngate/internal/dev/evaluatortest"
)

var (
	teamKey     = ed25519.NewKeyFromSeed(bytes.Repeat([]byte{1}, ed25519.SeedSize))
	strangerKey = ed25519.NewKeyFromSeed(bytes.Repeat([]byte{2}, ed25519.SeedSize))
	trusted     = []ed25519.PublicKey{teamKey.Public().(ed25519.PublicKey)}
)

// saying is a rule whose finding shows which bundle ran.
func saying(name string) string { return fmt.Sprintf("deny contains %q if input.Resources", name) }

// sign does not check the rule, as a careless or hostile publisher would not.
func sign(t *testing.T, rule string, key ed25519.PrivateKey, serial uint64) *published.Checked {
	t.Helper()
	file := evaluatortest.Sign(t, evaluatortest.Files{"a.rego": "package main\n" + rule}, key, serial)
	checked, err := published.Trust{Keys: []ed25519.PublicKey{key.Public().(ed25519.PublicKey)}}.Verify(file)
	if err != nil {
		t.Fatal(err)
	}
	return checked
}
