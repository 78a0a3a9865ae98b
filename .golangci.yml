version: "2"

run:
  build-tags: [engines]
  allow-parallel-runners: true

linters:
  default: standard
  enable: [copyloopvar, depguard, errorlint, gocognit, gocritic, lll, misspell, nolintlint, revive, unconvert, unparam]
  settings:
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln, (*os.File).Close, (io.Closer).Close]
    lll: {line-length: 120, tab-width: 4}
    gocognit:
      min-complexity: 30
    # Data flows one way: source, parsers, graph, analyzers, report.
    depguard:
      rules:
        graph:
          files: ["**/graph/*.go", "!$test"]
          deny:
            - {pkg: github.com/ownlint/ownlint, desc: the model imports nothing of ours}
        rules:
          files: ["**/rules/*.go", "**/internal/catalog/*.go", "**/internal/convention/*.go", "!$test"]
          deny:
            - {pkg: github.com/ownlint/ownlint/analyzers, desc: facts and settings do not judge}
            - {pkg: github.com/ownlint/ownlint/internal/load, desc: facts and settings read no repository}
        analyzers:
          files: ["**/analyzers/*.go", "!$test"]
          list-mode: lax
          allow:
            - github.com/ownlint/ownlint/graph
            - github.com/ownlint/ownlint/rules
            - github.com/ownlint/ownlint/internal/address
            - github.com/ownlint/ownlint/internal/catalog
            - github.com/ownlint/ownlint/internal/change
            - github.com/ownlint/ownlint/internal/convention
            - github.com/ownlint/ownlint/internal/lists
            - github.com/ownlint/ownlint/internal/parallel
            - github.com/ownlint/ownlint/internal/prose
            - github.com/ownlint/ownlint/internal/value
            - github.com/ownlint/ownlint/internal/wildcard
          deny:
            - {pkg: github.com/ownlint/ownlint, desc: an analyzer sees only the graph and the rulebook}
            - {pkg: github.com/hashicorp, desc: engine knowledge ends at the parsers}
            - {pkg: go.yaml.in, desc: engine knowledge ends at the parsers}
        parsers:
          files: ["**/internal/parsers/**", "!$test"]
          deny:
            - {pkg: github.com/ownlint/ownlint/analyzers, desc: parsers give facts and do not judge}
            - {pkg: github.com/ownlint/ownlint/internal/report, desc: parsers give facts and do not print}
            - {pkg: os$, desc: parsers read through load.Reader}
            - {pkg: os/exec, desc: nothing from the repository is run}
            - {pkg: net/http, desc: ownlint opens no socket}
        # An engine imports no other. Crossplane runs Terraform, and the renderers serve all.
        engines:
          files: ["**/internal/parsers/**", "!**/parsers/crossplane/**", "!**/parsers/terraform/**", "!**/parsers/arm/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/ownlint/ownlint/internal/parsers/cloud$
            - github.com/ownlint/ownlint/internal/parsers/kube$
            - github.com/ownlint/ownlint/internal/parsers/managed$
            - github.com/ownlint/ownlint/internal/parsers/helm$
            - github.com/ownlint/ownlint/internal/parsers/kustomize$
            - github.com/ownlint/ownlint/internal/parsers/jsonnet$
          deny: &other-engines
            - {pkg: github.com/ownlint/ownlint/internal/parsers, desc: an engine imports no other engine}
        arm:
          files: ["**/parsers/arm/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/ownlint/ownlint/internal/parsers/cloud$
            - github.com/ownlint/ownlint/internal/parsers/arm
          deny: *other-engines
        terraform:
          files: ["**/parsers/terraform/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/ownlint/ownlint/internal/parsers/cloud$
            - github.com/ownlint/ownlint/internal/parsers/kube$
            - github.com/ownlint/ownlint/internal/parsers/helm$
            - github.com/ownlint/ownlint/internal/parsers/terraform
          deny: *other-engines
        crossplane:
          files: ["**/parsers/crossplane/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/ownlint/ownlint/internal/parsers/cloud$
            - github.com/ownlint/ownlint/internal/parsers/kube$
            - github.com/ownlint/ownlint/internal/parsers/managed$
            - github.com/ownlint/ownlint/internal/parsers/helm$
            - github.com/ownlint/ownlint/internal/parsers/crossplane
            - github.com/ownlint/ownlint/internal/parsers/terraform$
          deny: *other-engines
        readers:
          files: ["**/internal/{source,load,discover,cache,workspace,value,change}/*.go", "!$test"]
          deny:
            - {pkg: github.com/ownlint/ownlint/analyzers, desc: nothing that reads judges}
        cli:
          files: ["**/internal/cli/*.go", "!$test"]
          deny:
            - {pkg: github.com/ownlint/ownlint/internal/parsers, desc: the command line knows no engine}
        helm:
          files: ["!**/internal/parsers/helm/**", "!$test"]
          deny:
            - {pkg: helm.sh/helm, desc: Helm stays behind one package}
  exclusions:
    rules:
      - {path: _test\.go, linters: [lll]} # tests quote whole files and messages

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
