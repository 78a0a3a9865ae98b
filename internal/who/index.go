package who

import (
	"slices"

	"github.com/ownlint/ownlint/graph"
)

// An Index finds the declarations that may concern a resource, under any of its names.
type Index struct {
	graph  *graph.Graph
	byName map[kindName][]*graph.Edge
}

type kindName struct {
	kind string
	name graph.Term
}

// NewIndex indexes a graph.
func NewIndex(g *graph.Graph) *Index {
	x := &Index{graph: g, byName: map[kindName][]*graph.Edge{}}
	for _, edge := range g.Edges() {
		for _, name := range namesOf(edge) {
			x.byName[name] = append(x.byName[name], edge)
		}
	}
	return x
}

func namesOf(edge *graph.Edge) []kindName {
	names := []kindName{{edge.Key.Kind, edge.Key.Name}}
	for _, alias := range edge.AlsoKnownAs {
		if name := (kindName{alias.Kind, alias.Name}); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// Declarations returns a resource's own edges, then the others that are at least assumed to lead to it.
func (x *Index) Declarations(r *graph.Resource) []graph.Match {
	var matches []graph.Match
	seen := map[*graph.Edge]bool{}
	for _, edge := range r.Edges {
		matches, seen[edge] = append(matches, graph.Match{Edge: edge, Confidence: graph.Proven}), true
	}
	for _, edge := range r.Edges {
		for _, name := range namesOf(edge) {
			for _, other := range x.byName[name] {
				if seen[other] {
					continue
				}
				if match := x.graph.Relate(edge, other); match.Confidence >= graph.Assumed && x.leadsTo(other, r) {
					matches, seen[other] = append(matches, match), true
				}
			}
		}
	}
	return matches
}

// leadsTo is false for a reader or writer that has a likelier owner than those of the resource.
func (x *Index) leadsTo(edge *graph.Edge, r *graph.Resource) bool {
	if edge.Verb == graph.Owns {
		return true
	}
	owners := x.graph.Owners(edge)
	return len(owners) == 0 || slices.ContainsFunc(owners, func(m graph.Match) bool { return m.Edge.Key == r.Key() })
}
