package analyzers

import (
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
)

// Severity says how sure and how serious a finding is.
type Severity int

// The severities, least first. Notes never fail a run.
const (
	Note Severity = iota + 1
	Warning
	Error
)

// String returns "note", "warning" or "error".
func (s Severity) String() string { return [...]string{"", "note", "warning", "error"}[s] }

// severityOf maps how sure a match is to how loudly it is reported.
func severityOf(confidence graph.Confidence) Severity { return Severity(confidence) }

// A Finding is one fault.
type Finding struct {
	Rule     string
	Severity Severity
	// Resource is the resource at fault, as users spell it. It is empty for a finding about a unit.
	Resource string
	// Also lists the further resources that the one fault concerns.
	Also    []string
	Message string
	// Why gives the reason or the assumption, and Fix a sequence of steps that loses nothing.
	Why, Fix string
	// Parties are the declarations involved, the one most at fault first.
	Parties []Party
	// Repeats are the same declarations as other units or variants bring them in, through other files.
	Repeats []Party
	// Identity survives moved lines and renamed files and folders, and changes when a party joins. The
	// same fault in other units shares it. Fingerprint is unique in a run, and equals it where it can.
	Identity, Fingerprint string
	// Unproven lists the parts of the scope that the finding assumes, such as "account".
	Unproven []string
	// Foldable findings are alike enough to be counted, not listed, in text output.
	Foldable bool

	// detail tells apart findings of one rule that have the same resource and parties.
	detail string
	// Where several rules fit one fault, the finding of the lowest rank reports it. The fault lies in
	// the declarations of causes. Findings without causes take no part.
	rank   int
	causes []*graph.Edge
}

// The ranks of findings that compete for one fault.
const (
	rankMultiOwner = iota
	rankDeclaredReverseMutation
	rankLayerScope
	rankFieldConflict
	rankInferredReverseMutation
)

// A Party is one declaration's or one unit's part in a finding.
type Party struct {
	// Unit is nil for a place outside all units, such as the configuration.
	Unit    *graph.Unit
	Address string
	Note    string
	// Chain holds the place itself, then each place that brought it in.
	Chain []graph.Location
	// AtBase is true when the places are those of the base revision.
	AtBase bool

	// incidental parties are examples or context. They are no part of the fingerprint.
	incidental bool
}

// At returns the finding's main location.
func (f *Finding) At() graph.Location { return f.Parties[0].Chain[0] }

// Concerned returns the parties and their repeats.
func (f *Finding) Concerned() []Party { return append(slices.Clip(f.Parties), f.Repeats...) }

// Units returns the families of the units at fault, sorted.
func (f *Finding) Units() []string {
	var families []string
	for _, party := range f.Parties {
		if party.Unit != nil && !party.incidental {
			families = lists.AppendNew(families, party.Unit.Family())
		}
	}
	slices.Sort(families)
	return families
}

// edgeParty describes a declaration. does completes the sentence that begins with its unit.
func edgeParty(g *graph.Graph, edge *graph.Edge, does string) Party {
	unit := g.Unit(edge.Unit)
	return Party{Unit: unit, Address: edge.Address, Note: describeUnit(unit, edge.Layer) + " " + does, Chain: g.Chain(edge)}
}

// placeParty describes a place in a unit that is no declaration of a resource.
func placeParty(g *graph.Graph, unit *graph.Unit, at graph.Location, does string) Party {
	return edgeParty(g, &graph.Edge{Unit: unit.ID, Layer: unit.Layer.Value, Locations: []graph.Location{at}}, does)
}

func describeUnit(unit *graph.Unit, layer string) string {
	if layer == "" {
		return unit.String()
	}
	return unit.String() + " (" + layer + ")"
}

// as names an edge's address, unless that only repeats the resource or the object that asks for it.
func as(edge *graph.Edge) string {
	if edge.Address == edge.Key.String() || strings.Contains(edge.Unit, ":"+edge.Address+"@") {
		return ""
	}
	return " as " + edge.Address
}

func (p Party) asContext() Party {
	p.incidental = true
	return p
}
