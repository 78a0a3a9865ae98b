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

# Refreshes the catalogue's schema tables. It needs tofu, and downloads the providers.
catalog:
	mkdir -p .tools/catalog && cp internal/tools/recatalog/providers.tf .tools/catalog/
	tofu -chdir=.tools/catalog init -upgrade -input=false
	tofu -chdir=.tools/catalog providers schema -json | go run ./internal/tools/recatalog internal/catalog/data/schema

# Prints the table of docs/performance.md for a generated platform, and for the folders in DIRS.
bench: build
	go build -o bin/bench ./internal/tools/bench
	bin/bench $(BENCHFLAGS) $(DIRS)

dist:
	.ci/dist $(VERSION) $(PLATFORMS)
