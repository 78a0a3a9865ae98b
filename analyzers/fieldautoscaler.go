package analyzers

import (
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
)

// autoscalerFights finds the sizes that an autoscaler moves merely by running in their cluster, so
// that no declaration ties the two together.
func autoscalerFights(pass *Pass) []fight {
	g := pass.Graph
	releases := map[graph.Term][]*graph.Edge{}
	for _, edge := range g.Edges() {
		if edge.Verb == graph.Owns && edge.Key.Kind == catalog.ReleaseKind && !edge.Leaving() {
			releases[edge.Key.Cluster] = append(releases[edge.Key.Cluster], edge)
		}
	}
	var fights []fight
	for _, owner := range g.Edges() {
		if owner.Verb != graph.Owns || len(owner.Writes) == 0 || owner.Leaving() || releases[owner.Key.Parent] == nil {
			continue
		}
		for _, collection := range pass.Catalog.Type(owner.Key.Kind).Sets {
			size := slices.IndexFunc(owner.Writes, func(w graph.Write) bool { return w.Field == collection.Field })
			release := autoscalerOf(g, owner, releases[owner.Key.Parent], collection.MovedByChart)
			if size < 0 || release == nil || hasOtherWriter(g, owner, collection.Field) {
				continue
			}
			mover := *release
			mover.Verb, mover.Indirect = graph.Mutates, true
			fights = append(fights, fight{
				setter: owner, match: graph.Match{Edge: &mover, Confidence: graph.Assumed}, rivals: []*graph.Edge{&mover},
				clashes: [][2]graph.Write{{owner.Writes[size], {Field: collection.Field, Member: release.Content}}},
				assumes: "this assumes that " + release.Content + " finds the groups of its cluster, as it does by default",
			})
		}
	}
	return fights
}

func autoscalerOf(g *graph.Graph, owner *graph.Edge, releases []*graph.Edge, chart string) *graph.Edge {
	own := g.Unit(owner.Unit).Environment.Value
	for _, release := range releases {
		if theirs := g.Unit(release.Unit).Environment.Value; chart != "" && release.Content == chart && (own == "" || theirs == "" || own == theirs) {
			return release
		}
	}
	return nil
}

func hasOtherWriter(g *graph.Graph, owner *graph.Edge, field string) bool {
	return slices.ContainsFunc(g.Resource(owner.Key).Edges, func(e *graph.Edge) bool {
		return e.Verb != graph.Owns && slices.ContainsFunc(e.Writes, func(w graph.Write) bool { return w.Field == field })
	})
}
