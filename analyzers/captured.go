package analyzers

import (
	"slices"

	"github.com/ownlint/ownlint/graph"
)

// reportCaptures reports the built-in resources that a controller has adopted and would delete. One
// that takes data along, or has a rival owner, is reported for that.
func reportCaptures(pass *Pass, ways *wayFinder, exposed []exposure) {
	g := pass.Graph
	for _, edge := range g.Edges() {
		if !edge.BuiltIn || edge.Verb != graph.Owns || edge.CreateOnly || edge.Leaving() || !g.Unit(edge.Unit).Reconciles {
			continue
		}
		open := ways.firstRoute(edge)
		holdsData := slices.ContainsFunc(exposed, func(e exposure) bool { return e.holder() == edge })
		hasRival := slices.ContainsFunc(g.Owners(edge), func(m graph.Match) bool { return m.Confidence >= graph.Assumed && !m.Edge.CreateOnly })
		if open == nil || holdsData || hasRival {
			continue
		}
		pass.Report(Finding{
			Severity: min(exposureSeverity(g, edge), Warning), Resource: edge.Resource(),
			Message: "an ordinary change sets out to delete the built-in " + edge.Resource(),
			Why:     open.describe() + "; where the platform refuses that, the sync fails",
			Fix:     open.guardedStep().way.Fix + ". Let that sync before you remove the declaration",
			Parties: []Party{edgeParty(g, edge, "adopts it"+as(edge))},
		})
	}
}
