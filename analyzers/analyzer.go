// Package analyzers holds ownlint's rules, in the manner of go/analysis: each is an [Analyzer] value
// whose Run function inspects a graph through a [Pass] and reports findings.
//
// An analyzer sees units, resources and edges. It knows no engine and no file format; what it needs
// to know about them comes from the graph and from the catalogue.
//
// What a rule reports is kept as one [Fault] for each resource in each unit. Exceptions, the baseline and
// filters judge faults, and [Merge] joins those that remain into findings for a reader.
package analyzers

import (
	"cmp"
	"embed"
	"io/fs"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/change"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/rules"
)

// An Analyzer is one rule.
type Analyzer struct {
	Name  string
	Group string
	// Doc is the rule's page in Markdown: a title, a one-line summary, and then the rest. A built-in rule
	// leaves it out, and has its page under pages.
	Doc string
	// OffByDefault rules run only when the configuration or a flag enables them.
	OffByDefault bool
	// AboutChange rules judge a plan, a preview or the difference from the base, not the graph as it is.
	AboutChange bool
	// Supersedes lists the rules that stay silent about a declaration which this one reports.
	Supersedes []*Analyzer
	// Run may be called concurrently with other analyzers, on the same graph.
	Run func(*Pass)

	// word is set for a governance rule.
	word wording
}

// The groups of rules.
const (
	groupOwnership  = "ownership"
	groupLayers     = "layers"
	groupLabels     = "labels"
	groupDeletes    = "deletes"
	groupGovernance = "governance"
	groupHygiene    = "hygiene"
)

// All returns the built-in analyzers, in the order of their groups.
func All() []*Analyzer {
	return []*Analyzer{
		multiOwner, sharedState, fieldConflict,
		reverseMutation, layerScope, layerCycle, undeclaredHandoff, brokenReference, unassignedLayer,
		missingLabels, labelMismatch,
		unguardedDelete, destructiveChange, unsafeMove, guardRemoved, uncheckedChange,
		localState, unlockedState, unencryptedState, unpinnedVersion, implicitDeletionPolicy,
		floatingComposition, unscopedProject, plaintextSecret, sideEffects,
		staleException, staleConfig,
	}
}

//go:embed pages/*.md
var pages embed.FS

// Page returns the rule's page.
func (a *Analyzer) Page() string {
	page, _ := fs.ReadFile(pages, "pages/"+a.Name+".md") // a test holds that each built-in rule has one
	return cmp.Or(a.Doc, string(page))
}

// Summary returns the first paragraph of the rule's page.
func (a *Analyzer) Summary() string {
	_, body, _ := strings.Cut(a.Page(), "\n\n")
	summary, _, _ := strings.Cut(body, "\n\n")
	return strings.Join(strings.Fields(summary), " ")
}

// A Pass is one run of one analyzer.
type Pass struct {
	Graph   *graph.Graph
	Config  *rules.Config
	Catalog *catalog.Catalog

	analyzer *Analyzer
	change   func() *change.Change
	evidence *evidence
	groups   []*group
}

// Change returns what the change under review does. It is worked out once, for all rules.
func (p *Pass) Change() *change.Change { return p.change() }

// Report records a finding that is one fault. The runner fills in its rule and fingerprint.
func (p *Pass) Report(finding Finding) {
	p.groups = append(p.groups, &group{analyzer: p.analyzer, faults: []Finding{finding}})
}

// ReportEach records one fault for each item, which a reader sees as one finding. describe words any
// part of the items, since an exception or the baseline may take some of them away.
func ReportEach[T any](p *Pass, items []T, describe func([]T) Finding) {
	if len(items) == 1 {
		p.Report(describe(items))
		return
	}
	reportFaults(p, items, func(item T) Finding { return describe([]T{item}) }, describe)
}

// reportFaults is ReportEach for a rule whose faults are too many to word one by one.
func reportFaults[T any](p *Pass, items []T, faultOf func(T) Finding, describe func([]T) Finding) {
	describeSome := func(indexes []int) Finding {
		return describe(lists.Map(indexes, func(i int) T { return items[i] }))
	}
	p.groups = append(p.groups, &group{analyzer: p.analyzer, faults: lists.Map(items, faultOf), describe: describeSome})
}

// EdgeParty describes a declaration. does completes the sentence that begins with its unit.
func (p *Pass) EdgeParty(edge *graph.Edge, does string) Party { return edgeParty(p.Graph, edge, does) }

// PlaceParty describes a place in a unit that is no declaration of a resource.
func (p *Pass) PlaceParty(unit *graph.Unit, at graph.Location, does string) Party {
	return placeParty(p.Graph, unit, at, does)
}
