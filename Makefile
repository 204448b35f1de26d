# `make test`, `make build` and `make dist` need only Go. The other targets install what they
# need into .tools, by the rules in .ci/tools.mk.

# The folder of public test data. It is only read.
SHARED ?= ../shared
# For `make dist`: the policy folder to pack (default: builtin:baseline), and x86_64 or arm64.
POLICIES ?=
ARCH = x86_64
# Or a signed bundle in place of the folder, and the public key to verify it with.
BUNDLE =
TRUST =
# For `make bench`, such as BENCHFLAGS='-seed 7 -repeats 3'.
BENCHFLAGS ?=
# The folders of $(SHARED)/cases that `make integration` scores. Every case in them must pass.
CASES = released soundness update-safety access exposure real-apps organization authoring

SHIM := internal/engine/guard/shim
PRECOMPILED := internal/engine/guard/precompiled

.DEFAULT_GOAL := build
.PHONY: build test dist lint lint-go lint-rego lint-rust lint-shell tools integration bench guard-wasm rules schema shared clean

include .ci/tools.mk
include $(filter-out .ci/tools.mk,$(wildcard .ci/*.mk))

# The program carries Guard's machine code, so that its first run is nearly as fast as the next.
build: $(PRECOMPILED)
	go build -tags precompiled -o bin/cfngate ./cmd/cfngate

$(PRECOMPILED): internal/engine/guard/guard.wasm go.mod
	go run ./internal/dev/precompile

test:
	go test ./...

# The registered Hook's package carries AWS's Python library. Where pip cannot install it, only the zip is built.
dist: build
	@rm -f dist/cfngate-registered-hook.zip
	@$(MAKE) --silent --no-print-directory $(need-hook-library) || echo 'Leaving out the registered Hook, whose library needs python3 with pip.' >&2
	go run ./internal/dev/dist -arch '$(ARCH)' -release "$$(bin/cfngate --version | cut -d' ' -f2)" $(if $(POLICIES),-policies '$(POLICIES)') $(if $(BUNDLE),-bundle '$(BUNDLE)') $(if $(TRUST),-trust '$(TRUST)') \
		$$(test -e $(need-hook-library) && echo -library $(TOOLS)/hook-library)

lint: lint-go lint-rego lint-rust lint-shell

lint-go: $(need-golangci-lint)
	go vet -tags integration ./...
	$(BIN)/golangci-lint run ./...

lint-rego: $(need-opa) $(need-regal)
	go run ./internal/dev/capabilities >$(TOOLS)/capabilities.json
	$(BIN)/opa check --strict --capabilities $(TOOLS)/capabilities.json policies
	$(BIN)/regal lint policies

lint-rust: $(need-rust)
	$(WITH_RUST) bash $(SHIM)/patch/apply.sh
	cd $(SHIM) && $(WITH_RUST) rustfmt --check --edition 2024 patch/embed.rs
	cd $(SHIM) && $(WITH_RUST) cargo fmt --all --check
	cd $(SHIM) && $(WITH_RUST) cargo clippy --workspace --quiet --locked --target wasm32-unknown-unknown --target-dir "$(CURDIR)/$(TOOLS)/clippy" -- -D warnings

lint-shell: $(need-shellcheck)
	$(BIN)/shellcheck .ci/run $(shell git ls-files '*.sh')

integration bench: export CFNGATE_TOOLS = $(CURDIR)/$(BIN)
integration bench: export CFNGATE_SHARED = $(abspath $(SHARED))

INTEGRATION_PACKAGES = $(sort $(dir $(shell git grep -l --untracked '^//go:build.*integration' -- '*_test.go')))

tools: $(need-cfn-guard) $(need-conftest) $(need-opa) $(need-python) $(need-emulator)

# Go's test cache cannot see the tools or the shared data, hence -count=1.
integration: shared build tools
	go test -tags integration -count=1 -timeout 40m $(addprefix ./,$(INTEGRATION_PACKAGES))
	python3 '$(SHARED)/tools/cases' bin/cfngate $(foreach group,$(CASES),'$(SHARED)/cases/$(group)')
	python3 '$(SHARED)/tools/conformance' ssh bin/cfngate
	python3 '$(SHARED)/tools/conformance' verdicts bin/cfngate
	python3 '$(SHARED)/tools/conformance' changesets bin/cfngate

bench: shared build $(need-cfn-guard) $(need-conftest) $(need-cfn-guard-crate) $(need-cloudformation-diff) $(need-cloudformation-validate) $(need-checkov)
	go run ./internal/dev/bench $(BENCHFLAGS)

guard-wasm: $(need-rust)
	$(WITH_RUST) bash $(SHIM)/build.sh

rules:
	go run ./policies/generate

schema: $(need-python)
	go run ./internal/cfn/schema/generate "$$($(BIN)/python -c 'import cfnlint; print(cfnlint.__path__[0])')" internal/cfn/schema/table.bin

shared:
	@test -d '$(SHARED)/corpus' || { echo 'The public test data is not in $(SHARED). Name its folder with SHARED=DIR.' >&2; exit 1; }

clean:
	rm -rf bin dist $(TOOLS) $(SHIM)/target $(PRECOMPILED)
