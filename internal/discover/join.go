package discover

import (
	"slices"
	"sync"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/cache"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/parallel"
	"github.com/ownlint/ownlint/rules"
)

// Join makes one graph of the results of units. It settles what no single unit can: which clusters are
// proven the same, and each unit's environment, team and layer. Parents must come before their
// children, and the results are modified. gaps are those that belong to no unit.
func Join(results []*load.Result, config *rules.Config, gaps ...graph.Gap) *graph.Graph {
	j := &joiner{
		results: results, config: config, clusters: mergeClusters(results),
		units: make(map[string]*graph.Unit, len(results)), finished: make(map[*load.Result]func(), len(results)),
	}
	units, gapsOf := make([]*graph.Unit, len(results)), append(make([][]graph.Gap, 0, len(results)+1), gaps)
	for i, result := range results {
		units[i], j.units[result.Unit.ID], gapsOf = result.Unit, result.Unit, append(gapsOf, result.Gaps)
		j.finished[result] = sync.OnceFunc(func() { j.finish(result) })
	}
	markEntryPoints(units, j.units)
	j.hints = clusterHints(units, j.units)
	j.digest = cache.Key(j.clusters) + cache.Key(j.hints)
	assignLayers(results, config, j.yield)
	paths := pathEnvironments{}
	for _, result := range results {
		unit, parent := result.Unit, j.units[result.Unit.Parent]
		if parent == nil {
			parent = &graph.Unit{}
		}
		unit.Environment, unit.Team = environmentOf(result, parent, paths), teamOf(result, parent)
		unit.Noun = nounOf(unit)
	}
	assignRoles(results, j.clusters, j.units)
	return graph.Lazy(layersOf(config), units, j.edges, func() []graph.Gap { return slices.Concat(gapsOf...) })
}

type joiner struct {
	results  []*load.Result
	config   *rules.Config
	units    map[string]*graph.Unit
	clusters clusterSets
	hints    map[graph.Term]string
	// digest covers the clusters and the hints.
	digest   string
	finished map[*load.Result]func()
}

// finish gives a unit's edges their cluster and layer. The unit must have its own.
func (j *joiner) finish(result *load.Result) {
	layer := result.Unit.Layer.Value
	result.Finish([2]string{j.digest, layer}, func(edge *graph.Edge) {
		j.clusters.rewriteEdge(edge)
		if edge.ScopeHint == "" {
			edge.ScopeHint = j.hints[edge.Key.Cluster]
		}
		edge.Layer = layerOfEdge(edge, layer, j.config)
	})
}

// yield handles a root that something below it deploys again. The root was applied by hand once, so it is no second
// owner of what its descendant now applies.
func (j *joiner) yield(root *load.Result) {
	parallel.Each(len(root.YieldsTo), func(i int) { j.finished[root.YieldsTo[i]]() })
	takenOver := map[graph.Location]bool{}
	for _, below := range root.YieldsTo {
		for _, edge := range below.Edges {
			takenOver[edge.At()] = true
		}
	}
	root.OwnEdges()
	root.Edges = slices.DeleteFunc(root.Edges, func(edge *graph.Edge) bool { return takenOver[edge.At()] })
	root.Traits = load.TraitsOf(root.Edges)
}

// edges returns those of all units, and those that follow from several together.
func (j *joiner) edges() []*graph.Edge {
	parallel.Each(len(j.results), func(i int) { j.finished[j.results[i]]() })
	edges := slices.Concat(lists.Map(j.results, func(result *load.Result) []*graph.Edge { return result.Edges })...)
	applyLocks(edges)
	edges = append(edges, impliedWrites(edges, j.units, catalog.New(j.config.Catalog))...)
	edges = append(edges, sweptResources(edges, j.units)...)
	return append(edges, runTimeReads(edges, j.units)...)
}
