name: cfngate

on:
  pull_request:
  # A run on the default branch fills the cache that every pull request reads.
  push:
    branches: [main, master]

permissions:
  contents: read

jobs:
  policies:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version: "1.26"
          cache: false
      - id: release
        run: go list -m -f 'version={{.Version}}' github.com/cfngate/cfngate@latest >>"$GITHUB_OUTPUT"
      - id: cached
        uses: actions/cache/restore@v4
        with:
          key: cfngate-${{ runner.os }}-${{ runner.arch }}-${{ steps.release.outputs.version }}
          path: |
            ~/go/bin/cfngate
            ~/.cache/cfngate
      - name: Install cfngate
        if: steps.cached.outputs.cache-hit != 'true'
        env:
          VERSION: ${{ steps.release.outputs.version }}
        run: go install "github.com/cfngate/cfngate/cmd/cfngate@$VERSION"
      - name: Test the policies
        run: cfngate test --coverage-threshold 100 --format github
      - name: Check the templates
        run: cfngate check --format github
      - name: Keep cfngate and its compiled code for later runs
        if: ${{ !cancelled() && steps.cached.outputs.cache-hit != 'true' }}
        uses: actions/cache/save@v4
        with:
          key: ${{ steps.cached.outputs.cache-primary-key }}
          path: |
            ~/go/bin/cfngate
            ~/.cache/cfngate
