package discover

import (
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
)

// clusterSets maps a term to a better name for the same cluster.
type clusterSets map[graph.Term]graph.Term

func (s clusterSets) best(term graph.Term) graph.Term {
	for better, ok := s[term]; ok; better, ok = s[term] {
		term = better
	}
	return term
}

// join ignores a proof that would make two provably different clusters one.
func (s clusterSets) join(a, b graph.Term) {
	a, b = s.best(a), s.best(b)
	switch {
	case a.Compare(b) != graph.Unknown:
	case a.IsLiteral() || b.IsSymbol():
		s[b] = a
	default:
		s[a] = b
	}
}

func (s clusterSets) rewrite(keys []graph.Key) []graph.Key {
	if len(keys) == 0 {
		return keys
	}
	rewritten := make([]graph.Key, len(keys))
	for i, key := range keys {
		rewritten[i] = key
		rewritten[i].Cluster = s.best(key.Cluster)
	}
	return rewritten
}

func (s clusterSets) rewriteEdge(edge *graph.Edge) {
	if len(s) == 0 {
		return
	}
	edge.Key.Cluster = s.best(edge.Key.Cluster)
	edge.AlsoKnownAs, edge.Grants = s.rewrite(edge.AlsoKnownAs), s.rewrite(edge.Grants)
	if edge.Release != nil {
		edge.Release = &s.rewrite([]graph.Key{*edge.Release})[0]
	}
}

// mergeClusters gives every cluster of a unit one name, so that equal keys are equal terms.
func mergeClusters(results []*load.Result) clusterSets {
	sets := clusterSets{}
	for _, result := range results {
		for _, pair := range result.SameClusters {
			sets.join(pair[0], pair[1])
		}
	}
	for _, result := range results {
		unit := result.Unit
		unit.Target.Cluster = sets.best(unit.Target.Cluster)
		unit.DeployedAs.Cluster = sets.best(unit.DeployedAs.Cluster)
		unit.RunsAs = sets.rewrite(unit.RunsAs)
	}
	return sets
}
