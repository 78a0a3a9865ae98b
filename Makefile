export CGO_ENABLED := 0

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64

GOLANGCI_LINT_VERSION := v2.15.0
GOLANGCI_LINT := .tools/golangci-lint-$(GOLANGCI_LINT_VERSION)/golangci-lint

.PHONY: build demo test test-engines test-limits test-race vet lint docs catalog bench dist

build:
	go build -o bin/ownlint ./cmd/ownlint

demo: build
	bin/ownlint check --fail-on never testdata/demo/faulty

test:
	go test ./...

# Compares ownlint with the real tools, which must be on PATH. docs/architecture.md lists them.
test-engines:
	go test -tags engines -run TestEngine -timeout 30m ./...

# The limits that take seconds or gigabytes to reach.
test-limits:
	go test ./internal/e2e -run Limit -slow

test-race:
	CGO_ENABLED=1 go test -race -timeout 30m ./internal/e2e/cases ./internal/load ./internal/worker ./internal/parsers/kustomize ./internal/parsers/helm

vet:
	go vet -tags engines ./...

lint: $(GOLANGCI_LINT)
	$(GOLANGCI_LINT) run

$(GOLANGCI_LINT):
	GOBIN=$(abspath $(dir $@)) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION)

# Writes the rule pages and the configuration's schema.
docs:
	go test ./internal/e2e/cases ./rules -run 'AreCurrent|IsCurrent' -update

# Refreshes the catalogue's generated tables; ONLY=REGEXP narrows the types whose replacements are planned. It needs
# tofu, pip and, to keep the providers off the network, unshare and ip. PLUGINS and CFN_SCHEMAS name local copies.
CATALOG := .tools/catalog
CFN_SCHEMAS ?= $(CATALOG)/cfnlint/data/schemas/resources
catalog: $(CFN_SCHEMAS)
	mkdir -p $(CATALOG) && cp internal/tools/recatalog/providers.tf $(CATALOG)/
	rm -rf $(CATALOG)/.terraform $(CATALOG)/.terraform.lock.hcl
	tofu -chdir=$(CATALOG) init -input=false $(if $(PLUGINS),-plugin-dir=$(abspath $(PLUGINS)))
	go build -o $(CATALOG)/recatalog ./internal/tools/recatalog
	unshare -rn sh -c 'ip link set lo up && tofu -chdir=$(CATALOG) providers schema -json | $(CATALOG)/recatalog \
		-plugins $(CATALOG)/.terraform/providers -cloudformation $(CFN_SCHEMAS) -only "$(ONLY)" internal/catalog/data/schema'

$(CFN_SCHEMAS):
	pip install --no-deps --target $(CATALOG) cfn-lint==1.47.1

# Prints the table of docs/performance.md for a generated platform, and for the folders in DIRS.
bench: build
	go build -o bin/bench ./internal/tools/bench
	bin/bench $(BENCHFLAGS) $(DIRS)

dist:
	.ci/dist $(VERSION) $(PLATFORMS)
