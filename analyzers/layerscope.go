package analyzers

import (
	"fmt"
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/prose"
	"github.com/ownlint/ownlint/internal/wildcard"
)

var layerScope = &Analyzer{Name: "layer-scope", Group: groupLayers, Run: func(pass *Pass) {
	if !pass.layersDeclared() {
		return
	}
	for _, unit := range pass.Graph.Units() {
		reportReservedClasses(pass, unit)
		reportUnlistedEngine(pass, unit)
	}
}}

// A trespass is a declaration of something that an upstream layer reserves.
type trespass struct {
	edge            *graph.Edge
	layer, reserved string
}

func reportReservedClasses(pass *Pass, unit *graph.Unit) {
	edges := pass.Graph.EdgesOf(unit)
	var found []trespass
	for _, declared := range lists.Group(edges, func(e *graph.Edge) string { return e.Address }) {
		if t, ok := trespassOf(pass, declared); ok {
			found = append(found, t)
		}
	}
	for _, group := range lists.Group(found, func(t trespass) graph.Location { return t.edge.At() }) {
		ReportEach(pass, group, func(some []trespass) Finding { return trespassFinding(pass.Graph, some) })
	}
}

func trespassFinding(g *graph.Graph, group []trespass) Finding {
	t := group[0]
	does := map[graph.Verb]string{graph.Owns: "declares", graph.Mutates: "changes"}[t.edge.Verb]
	edges := lists.Map(group, func(instance trespass) *graph.Edge { return instance.edge })
	finding := Finding{
		Severity: Error,
		Message: fmt.Sprintf("layer %s %s %s, but layer %s reserves %s", t.edge.Layer, does, t.edge.Title(),
			t.layer, t.reserved),
		Fix: append(letGo(g, t.edge).after("declare it in layer "+t.layer+", then here "),
			handoffStep("it", t.layer, t.edge.Layer)),
		Parties: []Party{declarationParty(g, t.edge, does+" it")},
		causes:  causesIn(edges...),
	}
	finding.name(lists.Map(edges, (*graph.Edge).Resource))
	if t.edge.Maybe {
		finding.Severity = Warning
		finding.Why = "this assumes that the declaration takes effect, which depends on values that the " +
			"files do not give"
	}
	return finding
}

// trespassOf judges the edges of one declaration together, so that a handoff for a route table also
// covers the route that is added to it.
func trespassOf(pass *Pass, declared []*graph.Edge) (trespass, bool) {
	for _, edge := range declared {
		if edge.Verb == graph.Reads || edge.Leaving() || edge.IsImplied() || edge.CreateOnly && edge.Indirect {
			continue
		}
		for _, layer := range pass.Config.Layers {
			if !pass.isBelow(edge.Layer, layer.Name) {
				continue
			}
			i := slices.IndexFunc(layer.Reserves, func(reserved string) bool { return isReserved(edge, reserved) })
			if i >= 0 && !pass.mayMutate(layer.Name, edge.Layer, withOwners(pass.Graph, declared)...) {
				return trespass{edge, layer.Name, layer.Reserves[i]}, true
			}
		}
	}
	return trespass{}, false
}

func isReserved(edge *graph.Edge, reserved string) bool {
	return edge.InClass(reserved) || wildcard.Match(reserved, edge.Key.Kind) ||
		edge.Key.Group != "" && wildcard.Match(reserved, edge.Key.Group+"/"+edge.Key.Kind) ||
		matchResource(reserved, edge.Resource())
}

// withOwners adds the owners of what the edges change, which know the resources' names best.
func withOwners(g *graph.Graph, edges []*graph.Edge) []*graph.Edge {
	all := slices.DeleteFunc(slices.Clone(edges), func(e *graph.Edge) bool { return e.Verb == graph.Reads })
	for _, edge := range edges {
		if edge.Verb == graph.Mutates {
			for _, owner := range g.Owners(edge) {
				all = append(all, owner.Edge)
			}
		}
	}
	return all
}

func reportUnlistedEngine(pass *Pass, unit *graph.Unit) {
	g := pass.Graph
	name, at := workingLayer(g, unit)
	i := g.Rank(name)
	if i < 0 || len(pass.Config.Layers[i].Engines) == 0 {
		return
	}
	listed := pass.Config.Layers[i].Engines
	if usesEngine(listed, unit.Engine) || runsUnderListedEngine(g, unit, listed) {
		return
	}
	finding := Finding{
		Severity: Error,
		Message:  fmt.Sprintf("%s is in layer %s, which lists only %s", unit, name, prose.Series(listed, len(listed))),
		Fix: Do("move the unit to a layer that lists " + unit.Engine + ", or add " + unit.Engine +
			" to this layer's engines"),
		Parties: []Party{placeParty(g, unit, at, "is applied by "+catalog.EngineNamed(unit.Engine).Title)},
	}
	if unit.Standalone && slices.ContainsFunc(listed, func(engine string) bool {
		return catalog.EngineNamed(catalog.EngineCalled(engine)).Reconciles
	}) {
		finding.Severity = Warning
		finding.Why = "nothing here deploys it, so this assumes that no controller in another repository does"
	}
	pass.Report(finding)
}

// workingLayer returns the layer in which a unit's engine is at work. A claim only asks: the engine
// works in the layer of the template that answers it.
func workingLayer(g *graph.Graph, unit *graph.Unit) (string, graph.Location) {
	edges := g.EdgesOf(unit)
	if i := slices.IndexFunc(edges, func(e *graph.Edge) bool { return e.ComposedBy != "" }); i >= 0 {
		return edges[i].Layer, edges[i].At()
	}
	if unit.Parent != "" && lists.All(edges, func(e *graph.Edge) bool { return e.Indirect }) {
		return "", unit.At
	}
	return unit.Layer.Value, unit.At
}

// runsUnderListedEngine accepts a library that a listed engine calls, and a standalone source that
// holds the objects of a controller, which is then the engine at work.
func runsUnderListedEngine(g *graph.Graph, unit *graph.Unit, listed []string) bool {
	if parent := g.Unit(unit.Parent); parent != nil {
		return !hasController(unit) && usesEngine(listed, parent.Engine)
	}
	if !unit.Standalone {
		return false
	}
	return len(g.Children(unit)) > 0 || slices.ContainsFunc(g.EdgesOf(unit), func(edge *graph.Edge) bool {
		return slices.ContainsFunc(listed, func(engine string) bool {
			return matchesAny(catalog.EngineNamed(catalog.EngineCalled(engine)).Groups, edge.Key.Group)
		})
	})
}
