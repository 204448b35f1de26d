# `make release` builds these archives as a snapshot, in dist/release, and publishes nothing.
version: 2
project_name: cfngate
dist: dist/release

before:
  hooks:
    - go run ./internal/dev/dist -release v{{ .Version }} -library .tools/hook-library -o dist/packed/cfngate-hook.zip
    - go run ./internal/dev/precompile
    - bash .ci/licenses.sh dist/packed/THIRD-PARTY-LICENSES

builds:
  - main: ./cmd/cfngate
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    # Guard's machine code can be made only for the kind of machine that builds the release.
    tags: ["{{ if and (eq .Os .Runtime.Goos) (eq .Arch .Runtime.Goarch) }}precompiled{{ end }}"]
    ldflags: ["-s -w -X main.version=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
    targets: [linux_amd64, linux_arm64, darwin_arm64, darwin_amd64, windows_amd64]

archives:
  - formats: [tar.gz]
    format_overrides:
      - {goos: windows, formats: [zip]}
    wrap_in_directory: cfngate
    files:
      - LICENSE
      - NOTICE
      - README.md
      - docs/*.md
      - examples/*
      - template.yaml
      - deploy/*.yaml
      - hook/registered/template.yaml
      - {src: dist/packed/THIRD-PARTY-LICENSES, strip_parent: true}
      # `cfngate deploy` looks for the function's code beside the program.
      - {src: dist/packed/cfngate-hook.zip, strip_parent: true}
      - {src: dist/packed/cfngate-registered-hook.zip, strip_parent: true}

checksum:
  name_template: checksums.txt

snapshot:
  version_template: "{{ incpatch .Version }}-{{ .ShortCommit }}"
