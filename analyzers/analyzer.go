// Package analyzers holds ownlint's rules, in the manner of go/analysis: each is an [Analyzer] value
// whose Run function inspects a graph through a [Pass] and reports findings.
//
// An analyzer sees units, resources and edges. It knows no engine and no file format; what it needs
// to know about them comes from the graph and from the catalogue.
package analyzers

import (
	"embed"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/rules"
)

// An Analyzer is one rule.
type Analyzer struct {
	Name  string
	Group string
	// Doc is the rule's page in Markdown: a title, a one-line summary, and then the rest.
	Doc string
	// OffByDefault rules run only when the configuration or a flag enables them.
	OffByDefault bool
	// AboutChange rules judge a plan, a preview or the difference from the base, not the graph as it is.
	AboutChange bool
	// Run may be called concurrently with other analyzers, on the same graph.
	Run func(*Pass)
}

// Summary returns the first paragraph of the rule's page.
func (a *Analyzer) Summary() string {
	_, body, _ := strings.Cut(a.Doc, "\n\n")
	summary, _, _ := strings.Cut(body, "\n\n")
	return strings.Join(strings.Fields(summary), " ")
}

//go:embed pages/*.md
var pages embed.FS

// rule returns a built-in analyzer with its page.
func rule(group, name string, run func(*Pass)) *Analyzer {
	page, err := pages.ReadFile("pages/" + name + ".md")
	if err != nil {
		panic(err)
	}
	return &Analyzer{Name: name, Group: group, Doc: string(page), Run: run}
}

// A Pass is one run of one analyzer.
type Pass struct {
	Graph *graph.Graph
	// Base is the graph before the change under review, or nil.
	Base    *graph.Graph
	Config  *rules.Config
	Catalog *catalog.Catalog

	analyzer *Analyzer
	enabled  []*Analyzer
	// comparison is worked out once, for all the rules about a change.
	comparison func() *comparison
	findings   []Finding
}

// Report records a finding. The runner fills in its rule and fingerprint.
func (p *Pass) Report(finding Finding) {
	finding.Rule = p.analyzer.Name
	p.findings = append(p.findings, finding)
}

// isEnabled reports whether another rule runs too, and so takes the faults that fit it better.
func (p *Pass) isEnabled(name string) bool {
	return slices.ContainsFunc(p.enabled, func(a *Analyzer) bool { return a.Name == name })
}
