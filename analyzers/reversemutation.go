package analyzers

import (
	"fmt"
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/prose"
)

var reverseMutation = &Analyzer{
	Name: "reverse-mutation", Group: groupLayers, Supersedes: []*Analyzer{layerScope, fieldConflict},
	Run: findReverseMutations,
}

func findReverseMutations(pass *Pass) {
	var found []mutation
	for _, edge := range pass.Graph.Edges() {
		if edge.Verb != graph.Mutates || edge.IsImplied() {
			continue
		}
		if owner, ok := upstreamOwner(pass, edge); ok {
			found = append(found, mutation{edge, owner})
		}
	}
	type pair struct {
		unit  string
		owner graph.Location
		sure  graph.Confidence
	}
	for _, group := range lists.Group(found, func(m mutation) pair {
		return pair{m.edge.Unit, m.owner.Edge.At(), m.owner.Confidence}
	}) {
		ReportEach(pass, group, func(some []mutation) Finding { return reverseMutationFinding(pass, some) })
	}
}

type mutation struct {
	edge  *graph.Edge
	owner graph.Match
}

func upstreamOwner(pass *Pass, edge *graph.Edge) (graph.Match, bool) {
	owners := pass.Graph.Owners(edge)
	// A unit that owns the resource in the same layer is only changing its own.
	if slices.ContainsFunc(owners, func(m graph.Match) bool {
		return m.Edge.Unit == edge.Unit && m.Edge.Layer == edge.Layer
	}) {
		return graph.Match{}, false
	}
	for _, owner := range owners {
		if !owner.Edge.CreateOnly && isDownstream(pass, edge, owner.Edge) &&
			!pass.mayMutate(owner.Edge.Layer, edge.Layer, edge, owner.Edge) {
			return owner, true
		}
	}
	return graph.Match{}, false
}

// isDownstream also holds, among inferred layers, for a unit that reads the other's outputs.
func isDownstream(pass *Pass, edge, owner *graph.Edge) bool {
	if pass.layersDeclared() || edge.Layer != owner.Layer {
		return pass.isBelow(edge.Layer, owner.Layer)
	}
	return readsOutputsOf(pass.Graph, edge.Unit, owner.Unit) && !readsOutputsOf(pass.Graph, owner.Unit, edge.Unit)
}

func readsOutputsOf(g *graph.Graph, reader, producer string) bool {
	reached := []string{reader}
	for i := 0; i < len(reached); i++ {
		if unit := g.Unit(reached[i]); unit != nil && !unit.Delivers {
			for _, need := range unit.Needs {
				reached = lists.AppendNew(reached, need.Unit)
			}
		}
	}
	return slices.Contains(reached[1:], producer)
}

func reverseMutationFinding(pass *Pass, group []mutation) Finding {
	g, edge, match := pass.Graph, group[0].edge, group[0].owner
	owner := match.Edge
	allow := Step{Text: "if it is meant to stay, add an exception for reverse-mutation with a reason", Otherwise: true}
	if pass.layersDeclared() {
		allow = handoffStep(owner.Resource(), owner.Layer, edge.Layer)
	}
	finding := Finding{
		Severity: pass.layerSeverity(match.Confidence),
		Message:  fmt.Sprintf("%s changes %s, which %s owns", g.Unit(edge.Unit), owner.Title(), g.Unit(owner.Unit)),
		Why: pass.layerWhy(joinClauses(mutationHarm(owner, edge), inferredOrder(pass, owner, edge)),
			assumption(g, edge, match)),
		Fix: append(
			letGo(g, edge).after("declare the change beside the resource, then in "+g.Unit(edge.Unit).String()+" "),
			allow,
		),
		Confidence: match.Confidence, Unproven: match.Open,
		yields: !pass.layersDeclared(),
	}
	finding.name(lists.Map(group, func(m mutation) string { return m.owner.Edge.Resource() }))
	var places []graph.Location
	for _, m := range group {
		finding.causes = append(finding.causes, causesIn(m.edge)...)
		if !slices.Contains(places, m.edge.At()) {
			places = append(places, m.edge.At())
			finding.Parties = append(finding.Parties, declarationParty(g, m.edge, "changes "+fieldsOf(m.edge)))
		}
	}
	finding.Parties = append(finding.Parties, declarationParty(g, owner, "owns it"))
	return finding
}

// mutationHarm says that the owner undoes the change only where it is known to write the same field.
func mutationHarm(owner, edge *graph.Edge) string {
	if clash, undone := firstClash(owner, edge); undone {
		return "the owner sets " + fieldOf(clash[0]) + " too, so its next apply undoes the change"
	}
	return "the owner's code no longer says all that the resource does, and its authors do not see the change"
}

func inferredOrder(pass *Pass, owner, edge *graph.Edge) string {
	switch {
	case pass.layersDeclared():
		return ""
	case owner.Layer == edge.Layer:
		return "the owner is upstream, since the other reads its outputs"
	default:
		return "the owner's layer, " + owner.Layer + ", is upstream of " + edge.Layer
	}
}

func fieldsOf(edge *graph.Edge) string {
	var fields []string
	for _, write := range edge.Writes {
		if write.Implied == "" {
			fields = lists.AppendNew(fields, write.Field)
		}
	}
	if len(fields) == 0 {
		return "it"
	}
	return "its " + prose.Series(fields, 3)
}
