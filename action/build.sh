#!/usr/bin/env bash
# Builds the program as `make build` does, with Guard's machine code, into the folder that the Action caches.
set -euo pipefail
cd "$GITHUB_ACTION_PATH"
export CGO_ENABLED=0 GOWORK=off

go run -buildvcs=false ./internal/dev/precompile
go build -tags precompiled -buildvcs=false -o "$RUNNER_TEMP/cfngate-program/" ./cmd/cfngate
