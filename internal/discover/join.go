package discover

import (
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/rules"
)

// Join makes one graph of the results of units. It settles what no single unit can: which clusters are
// proven the same, and each unit's environment, team and layer. Parents must come before their
// children, and the results are modified. gaps are those that belong to no unit.
func Join(results []*load.Result, config *rules.Config, gaps ...graph.Gap) *graph.Graph {
	mergeClusters(results)
	var (
		units []*graph.Unit
		edges []*graph.Edge
	)
	byID := map[string]*graph.Unit{}
	for _, result := range results {
		unit := result.Unit
		byID[unit.ID] = unit
		parent := byID[unit.Parent]
		if parent == nil {
			parent = &graph.Unit{}
		}
		unit.Environment, unit.Team = environmentOf(result, parent), teamOf(result, parent)
		units, edges, gaps = append(units, unit), append(edges, result.Edges...), append(gaps, result.Gaps...)
	}
	markEntryPoints(units, byID)
	hintClusters(results, byID)
	for _, unit := range units {
		unit.Noun = nounOf(unit)
	}
	applyLocks(edges)
	assignRoles(units, edges, byID)
	assignLayers(results, config)
	edges = append(edges, impliedWrites(edges, byID, catalog.New(config.Catalog))...)
	edges = append(edges, sweptResources(edges, byID)...)
	edges = append(edges, runTimeReads(edges, byID)...)
	return graph.New(layersOf(config), units, edges, gaps)
}
