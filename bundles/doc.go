package bundles

// A signed bundle of version 1 is a tar.gz with these entries:
//
// cfngate-bundle.json is the manifest: the version, the key's id, the digest, the serial, and each other file's path,
// kind and SHA-256. The digest is that of the unpacked project, and depends on neither the key nor the serial.
//
// cfngate-bundle.sig is the ed25519 signature of the manifest's bytes, which OpenSSL 3 can check:
//
//	tar -xzf policies.tar.gz cfngate-bundle.json cfngate-bundle.sig
//	openssl pkeyutl -verify -pubin -inkey security.pub -rawin -in cfngate-bundle.json -sigfile cfngate-bundle.sig
//
// KMS takes at most 4 KB, and so signs a short text with the manifest's hash instead:
//
//	tar -xzf policies.tar.gz cfngate-bundle.json cfngate-bundle.sig
//	printf 'cfngate-bundle sha256:%.64s' "$(openssl dgst -sha256 -r cfngate-bundle.json)" >signed.txt
//	openssl pkeyutl -verify -pubin -inkey security.pub -rawin -in signed.txt -sigfile cfngate-bundle.sig
//
// settings.json has the settings without their lists of paths, and with the organization.
//
// project/ has the rules, data and schemas, with those from outside the project's folder in _external/N/. builtin/
// has the text of the built-in rules in use, so that another release runs the same rules. Tests are left out.
//
// A newer version, an unknown setting, a link, a repeated entry and a path that leads outside are refused. A bundle
// is unpacked in memory only. The same project, key, serial and build of cfngate give the same bytes. Keys are PEM
// files, PKCS #8 for the private one, so those from `openssl genpkey -algorithm ed25519` work too.
