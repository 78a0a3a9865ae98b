package change

import (
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/value"
)

// An identityPair pairs the resources of an engine that knows them by their identity, as Azure Resource Manager does.
// Its methods accept nil, which stands for an engine that goes by address.
type identityPair struct {
	owners []*graph.Edge
	byKey  map[graph.Key][]*graph.Edge
	// newcomers holds the owners whose keys the unit did not have before, by kind.
	newcomers map[string][]*graph.Edge
}

func newIdentityPair(before, owners []*graph.Edge) *identityPair {
	p := &identityPair{owners, map[graph.Key][]*graph.Edge{}, map[string][]*graph.Edge{}}
	owned := map[graph.Key]bool{}
	for _, edge := range before {
		owned[edge.Key] = owned[edge.Key] || edge.Verb == graph.Owns
	}
	for _, edge := range owners {
		p.byKey[edge.Key] = append(p.byKey[edge.Key], edge)
		if !owned[edge.Key] {
			p.newcomers[edge.Key.Kind] = append(p.newcomers[edge.Key.Kind], edge)
		}
	}
	return p
}

// successorOf returns the owner of the same resource, or the declaration at the same address if that may be it.
func (p *identityPair) successorOf(edge *graph.Edge) *graph.Edge {
	same := p.byKey[edge.Key]
	for _, now := range slices.Concat(same, p.namesakes(edge)) {
		if now.Address == edge.Address {
			return now
		}
	}
	if len(same) > 0 {
		return same[0]
	}
	return nil
}

// namesakes returns the new owners whose resources are not provably others.
func (p *identityPair) namesakes(edge *graph.Edge) []*graph.Edge {
	if p == nil {
		return nil
	}
	return lists.Filter(p.newcomers[edge.Key.Kind], func(now *graph.Edge) bool {
		verdict, _ := now.Key.Compare(edge.Key)
		return verdict != graph.Different && !value.DifferInKnownText(now.Key.Name.Text, edge.Key.Name.Text) &&
			!value.DifferInKnownText(now.Key.Parent.Text, edge.Key.Parent.Text) &&
			!value.DifferInKnownText(now.Key.Namespace.Text, edge.Key.Namespace.Text)
	})
}

// asDeployedNow returns an edge of the base with the delete paths that the head gives resources in its place. It is
// the new deployment's mode that decides.
func (p *identityPair) asDeployedNow(edge *graph.Edge) *graph.Edge {
	if p == nil || edge.Opaque {
		return edge
	}
	deletes := func(e *graph.Edge) bool { return len(e.Paths) > 0 }
	beside := slices.IndexFunc(p.owners, func(now *graph.Edge) bool {
		return deletes(now) && slices.Equal(now.Within, edge.Within) && (now.Holds == nil) == (edge.Holds == nil)
	})
	changed := *edge
	switch {
	case !deletes(edge) && beside >= 0:
		changed.Paths = p.owners[beside].Paths
	case deletes(edge) && !slices.ContainsFunc(p.owners, deletes) &&
		slices.ContainsFunc(p.owners, func(now *graph.Edge) bool { return len(now.Within) == len(edge.Within) }):
		changed.Paths = nil
	default:
		return edge
	}
	return &changed
}
