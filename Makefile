export CGO_ENABLED := 0

GOLANGCI_LINT_VERSION := v2.15.0
GOLANGCI_LINT := .tools/golangci-lint-$(GOLANGCI_LINT_VERSION)/golangci-lint

.PHONY: build demo test test-engines test-limits test-race vet cross lint docs catalog bench dist

build:
	go build -o bin/ownlint ./cmd/ownlint

demo: build
	bin/ownlint check --fail-on never testdata/demo/faulty

test:
	go test -timeout 30m ./...

# Compares ownlint with the real tools, which must be on PATH. docs/architecture.md lists them.
test-engines:
	go test -tags engines -run TestEngine -timeout 30m ./...

# The limits that take seconds or gigabytes to reach.
test-limits:
	go test ./internal/e2e -run Limit -slow

test-race:
	CGO_ENABLED=1 go test -race -timeout 30m ./internal/e2e/cases ./internal/load ./internal/worker ./internal/lsp ./internal/parsers/kustomize ./internal/parsers/helm

vet:
	go vet -tags engines ./...

# Links and vets for the other systems. Nothing runs what it builds, so it is neither optimised nor given symbols.
CROSS_FLAGS := -gcflags='all=-N -l -dwarf=false'
cross:
	for target in darwin/arm64 windows/amd64; do \
		export GOOS=$${target%/*} GOARCH=$${target#*/}; \
		go build $(CROSS_FLAGS) -ldflags='-s -w' -o /dev/null ./cmd/ownlint && go vet $(CROSS_FLAGS) ./... || exit; \
	done

lint: $(GOLANGCI_LINT)
	$(GOLANGCI_LINT) run

$(GOLANGCI_LINT):
	GOBIN=$(abspath $(dir $@)) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION)

# Writes the rule pages, the tutorial's output and the configuration's schema.
docs:
	go test ./internal/e2e ./internal/e2e/cases ./rules -run 'AreCurrent|IsCurrent|Tutorial' -update

# Refreshes the catalogue's generated tables; ONLY=REGEXP narrows the types whose replacements are planned. It needs
# tofu, micromamba and, to keep the providers off the network, unshare and ip. PLUGINS and CFN_SCHEMAS name local copies.
CATALOG := .tools/catalog
PROVIDERS := internal/tools/recatalog/providers.tf
PLUGINS ?= $(CATALOG)/providers/plugins
CFN_SCHEMAS ?= $(CATALOG)/cfn-lint/cfnlint/data/schemas/resources
catalog: $(PLUGINS) $(CFN_SCHEMAS)
	mkdir -p $(CATALOG) && cp $(PROVIDERS) $(CATALOG)/
	rm -rf $(CATALOG)/.terraform $(CATALOG)/.terraform.lock.hcl
	tofu -chdir=$(CATALOG) init -input=false -plugin-dir=$(abspath $(PLUGINS))
	go build -o $(CATALOG)/recatalog ./internal/tools/recatalog
	unshare -rn sh -c 'ip link set lo up && tofu -chdir=$(CATALOG) providers schema -json | $(CATALOG)/recatalog \
		-plugins $(PLUGINS) -cloudformation $(CFN_SCHEMAS) -only "$$PATTERN" internal/catalog/data/schema'

# The shell gets the pattern as it was typed: make would take the $| of '^a$|^b$' for a variable.
catalog: export PATTERN := $(value ONLY)

$(CATALOG)/providers/plugins: $(PROVIDERS)
	rm -rf $(@D) && micromamba create -qy -p $(abspath $(@D)) -c conda-forge \
		$$(sed -nE 's|.*/(.*)", version = "(.*)".*|terraform-provider-\1=\2|p' $(PROVIDERS))
	touch $@

$(CATALOG)/cfn-lint/%:
	micromamba create -qy -p $(abspath $(CATALOG))/cfn-lint --no-deps -c conda-forge cfn-lint=1.47.1

# Prints the table of docs/performance.md for a generated platform, and for the folders in DIRS.
bench: build
	go build -o bin/bench ./internal/tools/bench
	bin/bench $(BENCHFLAGS) $(DIRS)

# Writes the release archives to dist, and publishes nothing.
dist:
	goreleaser release --snapshot --clean
