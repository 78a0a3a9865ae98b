// Package view decides what a picture of the graph shows: which units, folded how, joined by which
// arrows. It knows no output format.
package view

import (
	"cmp"
	"slices"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
)

// A Kind is what an arrow says.
type Kind string

// The kinds. All but Conflicts read from the arrow's tail to its head.
const (
	Owns      Kind = "owns"
	Deploys   Kind = "deploys"
	Reads     Kind = "reads"
	Follows   Kind = "follows" // is applied after, and takes nothing from
	Mutates   Kind = "mutates"
	Conflicts Kind = "conflicts"
)

// Kinds lists the kinds in the order of a legend.
var Kinds = []Kind{Owns, Deploys, Reads, Follows, Mutates, Conflicts}

// A Relation is one reason for an arrow between two units.
type Relation struct {
	From, To *graph.Unit
	Kind     Kind
	// Edge and Owner are the two declarations, when the relation runs through a resource.
	Edge, Owner *graph.Edge
	Outputs     []string
}

// An Atlas is a graph with its findings, and the relations between its units.
type Atlas struct {
	*graph.Graph
	// Name is what the platform is called.
	Name      string
	Findings  []analyzers.Finding
	Relations []Relation
	// Baselined counts the findings that the baseline leaves out. Unjudged is true when no rule was run.
	Baselined int
	Unjudged  bool

	faults []analyzers.Fault
}

// NewAtlas relates the units of a graph.
func NewAtlas(name string, g *graph.Graph, faults []analyzers.Fault) *Atlas {
	a := &Atlas{Graph: g, Name: name, Findings: analyzers.Merge(faults), faults: faults}
	for _, unit := range g.Units() {
		if parent := g.Unit(unit.Parent); parent != nil {
			a.Relations = append(a.Relations, Relation{From: parent, To: unit, Kind: Deploys, Owner: g.Deployer(unit)})
		}
	}
	for _, link := range g.Links() {
		relation := Relation{From: link.From, To: link.To, Kind: Reads, Edge: link.Read, Owner: link.Owner}
		if link.Need != nil {
			relation.Outputs = link.Need.Outputs
			if len(relation.Outputs) == 0 {
				relation.Kind = Follows
			}
		}
		a.Relations = append(a.Relations, relation)
	}
	for _, edge := range g.Edges() {
		if edge.Verb == graph.Mutates {
			a.relateMutation(edge)
		}
	}
	return a
}

func (a *Atlas) relateMutation(edge *graph.Edge) {
	owners := a.Owners(edge)
	if slices.ContainsFunc(owners, func(m graph.Match) bool { return m.Edge.Unit == edge.Unit }) {
		return
	}
	for _, owner := range owners {
		if owner.Confidence >= graph.Assumed {
			a.Relations = append(a.Relations, Relation{
				From: a.Unit(edge.Unit), To: a.Unit(owner.Edge.Unit), Kind: Mutates, Edge: edge, Owner: owner.Edge,
			})
		}
	}
}

// Target returns the key of the resource that an edge leads to. A read or write by another name, or
// in a scope that is only assumed, leads to the resource of its one owner.
func (a *Atlas) Target(edge *graph.Edge) graph.Key {
	if edge.Verb == graph.Owns {
		return edge.Key
	}
	owners := a.Owners(edge)
	if len(owners) == 0 || owners[0].Confidence < graph.Assumed ||
		slices.ContainsFunc(owners, func(m graph.Match) bool { return m.Edge.Key != owners[0].Edge.Key }) {
		return edge.Key
	}
	return owners[0].Edge.Key
}

// noLayer names the band of the units that match no layer.
const noLayer = "(no layer)"

// LayerOf returns the name of a unit's band.
func LayerOf(unit *graph.Unit) string { return cmp.Or(unit.Layer.Value, noLayer) }

// Bands returns the layers, then the place for units that have none.
func (a *Atlas) Bands() []graph.Layer {
	return append(slices.Clone(a.Layers()), graph.Layer{Name: noLayer, Declared: true})
}

// EngineTitle spells an engine as its makers do.
func EngineTitle(engine string) string { return cmp.Or(catalog.EngineNamed(engine).Title, engine) }
