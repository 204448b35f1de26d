package bundles_test

import (
	"bytes"
	"crypto/ed25519"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/cfngate/cfngate/bundles"
)

// shell runs a script in the working folder, and returns its output and whether it succeeded.
func shell(t *testing.T, script string) (string, bool) {
	output, err := exec.CommandContext(t.Context(), "sh", "-ec", script).CombinedOutput()
	return string(output), err == nil
}

// TestOpenSSLChecksASignature runs the commands that doc.go shows, as they are written there.
func TestOpenSSLChecksASignature(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	doc, err := os.ReadFile("doc.go")
	must(err)
	var recipes []string
	for _, block := range regexp.MustCompile(`(?m)(^//\t.*\n)+`).FindAllString(string(doc), -1) {
		recipes = append(recipes, strings.NewReplacer("//\t", "", "\r", "").Replace(block))
	}
	if len(recipes) != 2 {
		t.Fatalf("doc.go has the recipes %q, want one for a key file and one for KMS", recipes)
	}

	t.Chdir(t.TempDir())
	if version, _ := shell(t, "openssl version"); !regexp.MustCompile(`^OpenSSL [3-9]`).MatchString(version) {
		t.Skipf("the recipes need OpenSSL 3 or later: %s", version)
	}
	const keygen = "openssl genpkey -algorithm ed25519 -out own.key; openssl pkey -in own.key -pubout -out own.pub"
	if output, ok := shell(t, keygen); !ok {
		t.Fatal(output)
	}
	privateFile, err := os.ReadFile("own.key")
	must(err)
	private, err := bundles.ParsePrivateKey(privateFile)
	must(err)
	publicFile, err := os.ReadFile("own.pub")
	must(err)
	public, err := bundles.ParsePublicKeys(publicFile)
	must(err)

	bundle, err := bundles.Load(wholeProject)
	must(err)
	var byFile, byKMS bytes.Buffer
	must(bundle.Pack(&byFile, private))
	sign := func(message []byte) ([]byte, error) { return ed25519.Sign(private, message), nil }
	must(bundle.PackRemotely(&byKMS, bundles.RemoteKey{Public: public[0], Sign: sign}, 0))

	for i, file := range [][]byte{byFile.Bytes(), byKMS.Bytes()} {
		must(os.WriteFile("policies.tar.gz", file, 0o600))
		must(os.WriteFile("security.pub", bundles.PublicKeyFile(public[0]), 0o600))
		if output, ok := shell(t, recipes[i]); !ok || !strings.Contains(output, "Signature Verified Successfully") {
			t.Errorf("with the signer's key,\n%sgives %s", recipes[i], output)
		}
		must(os.WriteFile("security.pub", bundles.PublicKeyFile(otherKey), 0o600))
		if output, ok := shell(t, recipes[i]); ok || !strings.Contains(output, "Signature Verification Failure") {
			t.Errorf("with another key,\n%sgives %s", recipes[i], output)
		}
	}
}
